package check

import (
	"slices"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// Report is the outcome of a check.
type Report struct {
	Summary Summary `json:"summary"`
	// Criteria are in the plan's order. An API operation counts as one.
	Criteria []Criterion `json:"criteria"`
	// Findings of severity error fail the check.
	Findings []Finding `json:"findings"`

	trace Trace
}

// Failed tells whether a finding is an error.
func (r Report) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == parse.SeverityError })
}

// Finding is a gap, or anything else that a person should look at.
type Finding struct {
	parse.Diagnostic
	// Gaps name what is missing, in the form that a [Baseline] lists.
	Gaps []string `json:"gaps,omitempty"`
	// Known is true where the baseline lists all of them. It is then a note.
	Known bool `json:"known,omitempty"`
}

// Criterion says how far one criterion is tested.
type Criterion struct {
	ID       string         `json:"id"`
	Text     string         `json:"text"`
	Position parse.Position `json:"position"`
	Design   Design         `json:"design"`
	// Manual is true where only a person can check it.
	Manual bool `json:"manual,omitempty"`
	// Automated and Passing hold for a criterion with no gap, of which each obligation
	// has a scenario that a runner can run, and all of whose scenarios passed.
	Automated   bool         `json:"automated"`
	Passing     bool         `json:"passing"`
	Obligations []Obligation `json:"obligations"`
}

// Design is how well scenarios cover a criterion.
type Design string

// The designs.
const (
	// Untestable has a question, and no obligation.
	Untestable Design = "untestable"
	// Waived has only obligations that are left out on purpose, or by a cap or a filter.
	Waived Design = "waived"
	// Uncovered has no obligation met, and Partial only some.
	Uncovered Design = "uncovered"
	Partial   Design = "partial"
	// Restated has only scenarios that repeat it as a Then, with nothing to set up or do.
	Restated Design = "restated"
	// Designed has all of its obligations met, by scenarios that a tester can follow.
	Designed Design = "designed"
)

// Obligation says which scenarios meet one.
type Obligation struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
	// Waived is the reason for which it is left out.
	Waived    string     `json:"waived,omitempty"`
	Scenarios []Evidence `json:"scenarios"`
}

// Evidence is a scenario, or one row of an outline, that meets an obligation.
type Evidence struct {
	Name     string         `json:"name"`
	Position parse.Position `json:"position"`
	By       Basis          `json:"by"`
	// Automated is true where it ran, or all of its steps have definitions.
	Automated bool `json:"automated"`
	// Result is empty where no result names it.
	Result results.Status `json:"result,omitempty"`
}

// Basis is why a scenario counts for an obligation.
type Basis string

// The bases.
const (
	// ByLock is a scenario as qagen wrote it, or an edited one that a person accepted.
	ByLock Basis = "lock"
	// ByTag has the criterion's own tag, and steps that bear it out.
	ByTag Basis = "tag"
	// ByWording has only its steps.
	ByWording Basis = "wording"
)

// Summary counts criteria, and then the rest.
type Summary struct {
	Criteria   int `json:"criteria"`
	Untestable int `json:"untestable"`
	Waived     int `json:"waived"`
	Uncovered  int `json:"uncovered"`
	Partial    int `json:"partial"`
	Restated   int `json:"restated"`
	Designed   int `json:"designed"`
	Manual     int `json:"manual"`
	Automated  int `json:"automated"`
	Passing    int `json:"passing"`

	Obligations       int `json:"obligations"`
	MetObligations    int `json:"metObligations"`
	WaivedObligations int `json:"waivedObligations"`
	// Scenarios counts each row of an outline as one. Unmatched ones meet no obligation.
	Scenarios int `json:"scenarios"`
	Unmatched int `json:"unmatched"`
	Stale     int `json:"stale"`
	// Errors and Known count findings.
	Errors int `json:"errors"`
	Known  int `json:"known"`
}
