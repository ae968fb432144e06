package suite

import (
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// basisOf names what a file of tests is made from: a requirement or, where that is empty, a whole document.
type basisOf struct{ document, requirement string }

// bases gives a digest of the criteria of each requirement, and of each document by its key.
func bases(requirements []*identity.Requirement) map[basisOf]string {
	parts := map[basisOf][]string{}
	for _, r := range requirements {
		for _, c := range r.Criteria {
			for _, of := range []basisOf{{r.Document, r.ID}, {r.Document, ""}} {
				parts[of] = append(parts[of], c.ID, c.Reading())
			}
		}
	}
	digests := map[basisOf]string{}
	for of, texts := range parts {
		digests[of] = identity.Digest(8, texts...)
	}
	return digests
}

// staleTests warns, once for each producer, of tests whose requirements have changed since.
func (p place) staleTests(records []*record, plan coverage.Plan, requirements []*identity.Requirement) []parse.Diagnostic {
	records = slices.DeleteFunc(slices.Clone(records), func(r *record) bool {
		return r.lockErr != nil || r.lock.Basis == "" || r.isAbsent() || !p.inRun[r.lock.Document] || isFiltered(plan, r.lock.Key)
	})
	if len(records) == 0 {
		return nil
	}
	current, stale := map[string]bool{}, map[string][]string{}
	for _, digest := range bases(requirements) {
		current[digest] = true
	}
	for _, r := range records {
		if !current[r.lock.Basis] {
			stale[r.lock.Producer] = append(stale[r.lock.Producer], r.path)
		}
	}
	var diagnostics []parse.Diagnostic
	for _, producer := range slices.Sorted(maps.Keys(stale)) {
		files := stale[producer]
		diagnostics = append(diagnostics, parse.Diagnostic{
			Position: parse.Position{File: p.shown(files[0])}, Severity: parse.SeverityWarning, Code: "stale-tests",
			Message: fmt.Sprintf("the requirements have changed since the %s were written (%s)", producer, words.Count(len(files), "file")),
			Hint:    "generate again with their --type and --lang",
		})
	}
	return diagnostics
}
