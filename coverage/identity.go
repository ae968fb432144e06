package coverage

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/qagen/qagen/parse"
)

// identities hands out IDs that come from content, and are unique in a run.
type identities map[string]int

// next numbers the repeats of the same content, in the order in which they are asked for.
func (ids identities) next(content ...string) string { return ids.unique(digest(content...)) }

func (ids identities) unique(id string) string {
	if ids[id]++; ids[id] > 1 {
		return ids.next(id, strconv.Itoa(ids[id]))
	}
	return id
}

// digest hashes the content as the verb %q prints it. Lock files and answers hold the results,
// so they must never change.
func digest(content ...string) string {
	printed := append(make([]byte, 0, 512), '[')
	for i, part := range content {
		if i > 0 {
			printed = append(printed, ' ')
		}
		printed = appendQuoted(printed, part)
	}
	sum := sha256.Sum256(append(printed, ']'))
	return hex.EncodeToString(sum[:5])
}

// appendQuoted is [strconv.AppendQuote], with a short way for printable ASCII.
func appendQuoted(printed []byte, text string) []byte {
	start := len(printed)
	printed = append(printed, '"')
	for i := range len(text) {
		switch b := text[i]; {
		case b < ' ' || b > '~':
			return strconv.AppendQuote(printed[:start], text)
		case b == '"' || b == '\\':
			printed = append(printed, '\\', b)
		default:
			printed = append(printed, b)
		}
	}
	return append(printed, '"')
}

// draftIDs gives each check the digest that [task.settle] makes its ID of. That comes from what
// the check tries, so it outlives a change in how its steps are worded.
func (t *task) draftIDs() {
	var trial []byte
	for i := range t.checks {
		trial = t.checks[i].appendTrial(trial[:0])
		t.checks[i].ID = digest(t.identity, string(trial))
	}
}

// appendTrial spells out what a check tries. Its form, that of JSON with some keys left empty,
// is fixed by the IDs that users have stored.
func (c *check) appendTrial(trial []byte) []byte {
	trial = strconv.AppendInt(append(trial, `{"id":"","criterion":"","reading":`...), int64(c.Reading), 10)
	for _, part := range []string{`,"technique":"`, string(c.Technique), `","kind":"`, string(c.Kind), `","priority":"","expect":"","summary":"","words":""`} {
		trial = append(trial, part...)
	}
	if c.Probe != nil {
		trial = appendField(trial, "probe", *c.Probe)
	}
	if len(c.Conditions) > 0 {
		trial = appendField(trial, "conditions", c.Conditions)
	}
	if len(c.Values) > 0 {
		trial = appendField(trial, "values", c.Values)
	}
	return append(trial, '}')
}

func appendField[V float64 | []bool | map[string]parse.Value](trial []byte, name string, value V) []byte {
	encoded, _ := json.Marshal(value) // Only an endless probe fails, and the other fields then tell the check.
	return append(append(append(append(trial, `,"`...), name...), `":`...), encoded...)
}

// settle makes the checks' IDs unique, and applies the answers that name them.
func (t *task) settle(names identities, settled *settlement) {
	priority := cmp.Or(t.criterion.Priority, t.requirement.Priority, parse.Medium)
	for i := range t.checks {
		c := &t.checks[i]
		c.ID, c.Criterion, c.Priority = "O-"+names.unique(c.ID), t.criterion.ID, priority
		if c.deep {
			c.Priority = priorities[min(slices.Index(priorities, priority)+1, len(priorities)-1)]
		}
		c.Assumed = !settled.confirms(c.ID) && c.Assumed
		if outcome := settled.outcomeOf(c.ID); outcome != "" {
			t.restate(c, outcome)
		}
	}
}
