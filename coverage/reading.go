package coverage

// Reading is what the engine understood of one statement of a criterion.
type Reading struct {
	Criterion string `json:"criterion"`
	// Text is the statement that was read.
	Text   string  `json:"text"`
	Limits []Limit `json:"limits"`
	// Conditions are the states and events that decide the outcome, in the
	// author's order.
	Conditions []string `json:"conditions"`
	Logic      Logic    `json:"logic"`
	// Outcome is what happens when the conditions are met.
	Outcome string `json:"outcome,omitempty"`
}

// Logic says how a reading's conditions are joined.
type Logic string

// The ways to join conditions.
const (
	LogicNone   Logic = "none"
	LogicSingle Logic = "single"
	LogicAnd    Logic = "and"
	LogicOr     Logic = "or"
	LogicMixed  Logic = "mixed"
)

// Limit is a comparison with a number, as the sentence makes it.
type Limit struct {
	Subject string `json:"subject"`
	// Op is <, <=, >, >= or ==.
	Op string `json:"op"`
	// Value is in the unit as written.
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}
