package audit

import (
	"slices"

	"github.com/qagen/qagen/parse"
)

// Health counts the findings of the [Policy]. Each is also among the errors or the warnings.
type Health struct {
	// Violations are those of the selector policy, fixed sleeps among them.
	Violations        int `json:"violations"`
	UnstableSelectors int `json:"unstableSelectors"`
	DuplicateHelpers  int `json:"duplicateHelpers"`
	UnseededData      int `json:"unseededData"`
}

func healthOf(diagnostics []parse.Diagnostic) Health {
	var h Health
	for _, d := range diagnostics {
		switch r := rule(d.Code); {
		case r == unstableSelector:
			h.UnstableSelectors++
		case r == duplicateHelper:
			h.DuplicateHelpers++
		case r == unseededData:
			h.UnseededData++
		case slices.Contains(rules, r):
			h.Violations++
		}
	}
	return h
}
