package coverage

import (
	"crypto/sha256"
	"fmt"
)

// identities hands out IDs that come from content, and are unique in a run.
type identities map[string]int

// next numbers the repeats of the same content, in the order in which they are asked for.
func (ids identities) next(content ...string) string {
	id := digest(content...)
	if ids[id]++; ids[id] > 1 {
		return ids.next(id, fmt.Sprint(ids[id]))
	}
	return id
}

func digest(content ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", content))
	return fmt.Sprintf("%x", sum[:5])
}
