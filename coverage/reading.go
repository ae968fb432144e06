package coverage

// Reading is what the engine understood of one statement of a criterion.
type Reading struct {
	Criterion string `json:"criterion"`
	// Text is the statement that was read, after any answer, with EARS keywords
	// put into plain words.
	Text   string  `json:"text"`
	Limits []Limit `json:"limits"`
	// Conditions are the states and events that decide the outcome, in the
	// author's order.
	Conditions []string `json:"conditions"`
	Logic      Logic    `json:"logic"`
	// Formula joins the conditions by their numbers, from 1: "1 and (2 or not 3)".
	Formula string `json:"formula,omitempty"`
	// Outcome is what happens when the conditions are met.
	Outcome string `json:"outcome,omitempty"`
	// Otherwise is what the author says happens when they are not.
	Otherwise string `json:"otherwise,omitempty"`
	// Corrected is true where an answer or a correction replaced the author's words.
	Corrected bool `json:"corrected,omitempty"`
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
	Value float64   `json:"value"`
	Unit  string    `json:"unit"`
	Kind  LimitKind `json:"kind,omitempty"`
	// Words are the author's words for the comparison.
	Words string `json:"words,omitempty"`
}

// LimitKind says how a limit is tested.
type LimitKind string

// The kinds of limit.
const (
	// Validity is probed on both sides, and one side is refused.
	Validity LimitKind = "validity"
	// Threshold is probed on both sides, and nothing is refused.
	Threshold LimitKind = "threshold"
	// Capacity is a load that the product must bear. It is checked once.
	Capacity LimitKind = "capacity"
	// OnOutcome is a limit on what the product does. It is checked once.
	OnOutcome LimitKind = "outcome"
)
