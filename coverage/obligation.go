package coverage

import "github.com/qagen/qagen/parse"

// Obligation is one thing that a suite must check.
type Obligation struct {
	// ID comes from content, so it outlives a renumbering of the document.
	ID        string `json:"id"`
	Criterion string `json:"criterion"`
	// Reading counts, from 0, among the criterion's readings.
	Reading   int            `json:"reading"`
	Technique Technique      `json:"technique"`
	Kind      Kind           `json:"kind"`
	Priority  parse.Priority `json:"priority"`
	Expect    Expectation    `json:"expect"`
	// Summary says in a few words what is checked.
	Summary string `json:"summary"`
	// Words are the author's words that gave rise to the obligation.
	Words string `json:"words"`
	// Assumed is true where the document implies the outcome but does not state it.
	Assumed bool `json:"assumed,omitempty"`
	// Probe is the value that a boundary tries, in the unit as written.
	Probe *float64 `json:"probe,omitempty"`
	// Conditions says, for a decision row, which of the reading's conditions hold.
	Conditions []bool `json:"conditions,omitempty"`
	// Values are the inputs of a class, a table row or a combination, by name.
	Values map[string]parse.Value `json:"values,omitempty"`
}

// Technique is the test-design method that an obligation comes from.
type Technique string

// The techniques.
const (
	ByExample   Technique = "example"
	ByBoundary  Technique = "boundary"
	ByPartition Technique = "partition"
	ByDecision  Technique = "decision"
	ByState     Technique = "state"
	ByPairwise  Technique = "pairwise"
	ByContract  Technique = "contract"
	ByDomain    Technique = "domain"
)

// Kind is the sort of test that an obligation asks for.
type Kind string

// The kinds.
const (
	Functional Kind = "functional"
	Negative   Kind = "negative"
	Boundary   Kind = "boundary"
	EdgeCase   Kind = "edge_case"
)

// Expectation is what must come of the test's input.
type Expectation string

// The expectations.
const (
	// Success means that the input is taken and the stated outcome follows.
	Success Expectation = "success"
	// Refusal means that the input is turned down.
	Refusal Expectation = "refusal"
	// Absence means that nothing is refused, and the stated outcome does not follow.
	Absence Expectation = "absence"
)
