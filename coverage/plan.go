package coverage

import (
	"context"

	"github.com/qagen/qagen/parse"
)

// CoverageAnalyzer computes what must be tested. It sees all documents of a run
// at once, because one criterion can answer or contradict another. It is safe
// for concurrent use and leaves the documents unchanged.
type CoverageAnalyzer interface { //nolint:revive // The four stages have the same names here and in the root package.
	Analyze(ctx context.Context, documents []parse.Document) (Plan, error)
}

// Plan is what must be tested, and what cannot be. Every list is in source order.
// Its JSON leaves out entries and rows, so a plan read from that gives no test data or unit tests.
type Plan struct {
	Documents   []parse.Document   `json:"documents"`
	Diagnostics []parse.Diagnostic `json:"diagnostics"`
	Readings    []Reading          `json:"readings"`
	Obligations []Obligation       `json:"obligations"`
	Questions   []Question         `json:"questions"`
	// Omitted holds the obligations that a cap, a filter by kind or the type of test left out.
	Omitted []Obligation `json:"omitted,omitempty"`
	// Backgrounds hold what all obligations of an API operation start from.
	Backgrounds []Background `json:"backgrounds,omitempty"`
	// Resources say how a test gets the things that an API's operations name.
	Resources []Resource `json:"resources,omitempty"`
}

// Background is the part of a sketch that all obligations of a requirement share.
type Background struct {
	Requirement string `json:"requirement"`
	Sketch
}

// Resource is a kind of thing that an API holds, with the calls for it. Any call may be nil.
type Resource struct {
	// Document is the key of the description.
	Document string `json:"document"`
	Name     string `json:"name"`
	// Key is the field that identifies one.
	Key string `json:"key,omitempty"`
	// Needs names the resources to create before one, besides those that Create refers to.
	Needs  []string `json:"needs,omitempty"`
	Create *Call    `json:"create,omitempty"`
	Read   *Call    `json:"read,omitempty"`
	List   *Call    `json:"list,omitempty"`
	Delete *Call    `json:"delete,omitempty"`
	// Cancel takes back one that cannot be deleted, such as an order.
	Cancel *Call `json:"cancel,omitempty"`
}

// Call is a valid request. Its values may hold placeholders such as "${author.id}".
type Call struct {
	// Request names the operation: "POST /books".
	Request string `json:"request"`
	// Set holds the parameters.
	Set  []Blank      `json:"set,omitempty"`
	Body *parse.Value `json:"body,omitempty"`
}

// Question asks the author for what a test needs and the document lacks.
type Question struct {
	// ID comes from the criterion's text and the words in doubt.
	ID string `json:"id"`
	// Criterion is the ID of the criterion, or of a requirement that has none.
	Criterion string         `json:"criterion"`
	Reason    Reason         `json:"reason"`
	Text      string         `json:"text"`
	Position  parse.Position `json:"position"`
	// Related is the other criterion in a contradiction, repeat, gap or overlap.
	Related string `json:"related,omitempty"`
	// Doubt is for an interview that asks follow-ups. An analyzer may leave it empty.
	Doubt Doubt `json:"-"`
}

// Doubt says what in a criterion's wording raises a question.
type Doubt struct {
	// Kind refines the reason. For [Vague] it is speed, amount, degree, often, ease, look, manner,
	// quality, which, escape, list or placeholder; for [NoOutcome] trigger, steps, colon, topic or
	// permission; and for [Contradiction] limits, opposite or backward. Otherwise it is empty.
	Kind string
	// Words are the words in doubt, and RelatedWords those that they clash with.
	Words, RelatedWords string
}

// String gives the question in the form of a diagnostic.
func (q Question) String() string {
	return parse.Diagnostic{Position: q.Position, Severity: "question", Code: string(q.Reason), Message: q.Text}.String()
}

// Reason says why a question is asked.
type Reason string

// The reasons for a question.
const (
	// Vague wording has no measure, ends in an open list or holds a placeholder.
	Vague Reason = "vague"
	// NoOutcome marks a criterion that does not say what happens.
	NoOutcome Reason = "no-outcome"
	// NoFormula marks a calculation with neither formula nor example.
	NoFormula Reason = "no-formula"
	// NoCriteria marks a story that has no criteria.
	NoCriteria Reason = "no-criteria"
	// Gap marks values that no range covers.
	Gap Reason = "gap"
	// Overlap marks values that two ranges treat differently.
	Overlap Reason = "overlap"
	// Contradiction marks two demands that cannot both hold.
	Contradiction Reason = "contradiction"
	// Repeat marks a criterion that says what another says.
	Repeat Reason = "repeat"
)
