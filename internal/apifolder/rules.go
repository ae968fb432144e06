package apifolder

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

var reference = lazy.Regexp(`"ref":("(?:[^"\\]|\\.)*")`)

// RequestRules gives a function that digests what an operation of the API demands of a
// request, and the statuses that it answers with. Prose and examples do not count. The
// API may be nil, and the function is not safe for concurrent use.
func RequestRules(api *parse.API) func(parse.Operation) string {
	known := map[string]rules{}
	return func(operation parse.Operation) string {
		o := bareOperation(operation)
		o.Name, o.Responses = "", each(o.Responses, func(r parse.Response) parse.Response { return parse.Response{Status: r.Status} })
		own := rulesOf(o)
		reached := map[string]bool{}
		for queue := own.references; len(queue) > 0 && api != nil; queue = queue[1:] {
			if name := queue[0]; !reached[name] {
				if _, found := known[name]; !found {
					known[name] = rulesOf(bareSchema(api.Schemas[name]))
				}
				reached[name], queue = true, append(queue, known[name].references...)
			}
		}
		digests := own.digest[:]
		for _, name := range slices.Sorted(maps.Keys(reached)) {
			schema := known[name]
			digests = append(digests, schema.digest[:]...)
		}
		return fmt.Sprintf("%x", sha256.Sum256(digests))
	}
}

// rules stand for one operation or schema, without those that it refers to.
type rules struct {
	digest     [sha256.Size]byte
	references []string
}

func rulesOf[T any](bare T) rules {
	encoded, _ := json.Marshal(bare) // WriteDescription reports what cannot be encoded.
	r := rules{digest: sha256.Sum256(encoded)}
	for _, found := range reference.FindAllSubmatch(encoded, -1) {
		var name string
		if json.Unmarshal(found[1], &name) == nil {
			r.references = append(r.references, name)
		}
	}
	return r
}
