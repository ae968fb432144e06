package scenario

import "context"

// Memory knows the tests that a team has had. Package store implements it. It is
// safe for concurrent use.
type Memory interface {
	// Recall gives, for each text, its precedents, the most useful first: by how
	// like it they are, and by how they fared.
	Recall(ctx context.Context, query RecallQuery) ([][]Precedent, error)
	// Twins gives, for each case, the stored one that it duplicates, or nil. A stored
	// version of the case itself is no twin.
	Twins(ctx context.Context, query TwinQuery) ([]*Twin, error)
}

// RecallQuery asks a [Memory] for the precedents of one run.
type RecallQuery struct {
	// Texts are those of the run's criteria.
	Texts []string
	// Documents are the keys of the run's documents. Their output, where nobody has
	// changed it, must not affect the answer: a second run would ask a model anew.
	Documents []string
	// Limit is the most precedents for one text.
	Limit int
}

// Precedent is a past case, or a pattern for cases, that a model may learn from.
type Precedent struct {
	Name string
	// Advice is a pattern's, and empty for a case.
	Advice string
	Steps  []Step
}

// TwinQuery asks a [Memory] which cases of one document it already has.
type TwinQuery struct {
	// Document is the key of their document. What was generated from it is no twin.
	Document string
	Cases    []Case
}

// Twin is a stored case that another duplicates.
type Twin struct {
	Case Case
	// Similarity is from 0 to 1.
	Similarity float64
}
