package coverage

import (
	"slices"

	"github.com/qagen/qagen/parse"
)

// CriterionKeys gives, by a criterion's ID, the key under which [Answers] reword or withdraw it.
// A requirement with no criteria stands for its first. Like a question's ID, a key comes from
// the document's name and the author's words, so it outlives a renumbering.
func CriterionKeys(documents []parse.Document) map[string]string {
	keys, names := map[string]string{}, identities{}
	for i := range documents {
		for _, t := range newTasks(&documents[i], nil, names) {
			keys[t.criterion.ID] = t.key()
		}
	}
	return keys
}

func (t *task) key() string { return "C-" + t.identity }

func (s *settlement) withdraws(t *task) bool {
	if !slices.Contains(s.Withdrawn, t.key()) {
		return false
	}
	s.used[t.key()], s.gone[t.criterion.ID] = true, true
	return true
}

// leaveOutWithdrawn gives the plan documents without the withdrawn criteria, and without the
// requirements that have lost all of theirs. The caller's documents stay as they are.
func (s *settlement) leaveOutWithdrawn(plan *Plan) {
	if len(s.gone) == 0 {
		return
	}
	leaves := func(id string, position parse.Position) bool {
		if s.gone[id] {
			plan.Diagnostics = append(plan.Diagnostics, parse.Diagnostic{
				Position: position, Severity: parse.SeverityNote, Code: "withdrawn", Message: id + " is left out, since the answers withdraw it",
			})
		}
		return s.gone[id]
	}
	plan.Documents = slices.Clone(plan.Documents)
	for i, document := range plan.Documents {
		kept := []parse.Requirement{}
		for _, r := range document.Requirements {
			had := len(r.Criteria)
			r.Criteria = slices.DeleteFunc(slices.Clone(r.Criteria), func(c parse.Criterion) bool { return leaves(c.ID, c.Position) })
			if len(r.Criteria) > 0 || had == 0 && !leaves(r.ID, r.Position) {
				kept = append(kept, r)
			}
		}
		plan.Documents[i].Requirements = kept
	}
}
