package store

import (
	"context"
	"errors"
)

// The reasons for which a database is refused, and left as it was.
var (
	// ErrNewer is for a database that a later version of qagen has migrated.
	ErrNewer = errors.New("a newer version of qagen wrote the database")
	// ErrForeign is for a database that holds something other than a store.
	ErrForeign = errors.New("the database is not a qagen store")
)

// Backend keeps records, and finds them by their terms. It knows nothing of cases,
// words or ranking: the [Store] does, so all backends give the same answers. It is
// safe for concurrent use, and each call is atomic.
//
// It gains no methods. A later ability will be an interface of its own, which a backend may lack.
type Backend interface {
	// Save adds records, or replaces those of the same Key. No key comes twice. A
	// replaced record keeps its Position, and loses its vectors if its Text changed.
	Save(ctx context.Context, records []Record) error
	// Get gives the records that exist, in any order.
	Get(ctx context.Context, keys []string) ([]Record, error)
	// Delete removes records with their vectors, and counts those that existed.
	Delete(ctx context.Context, keys []string) (int, error)
	// Find gives the first records that match, in order of Position.
	Find(ctx context.Context, query Query) ([]Record, error)
	// Count gives the number of records that have a term, but stops at most.
	Count(ctx context.Context, term string, most int) (int, error)

	// Unembedded gives the first records after a Position that have a Text, and no
	// vector in a space. A space is the name of vectors that can be compared.
	Unembedded(ctx context.Context, space string, after int64, limit int) ([]Record, error)
	// SaveVectors gives each record its vector, unless the record has gone or its Text
	// has changed. A vector has a length of 1.
	SaveVectors(ctx context.Context, space string, records []Record, vectors [][]float32) error
	// Nearest gives, for each vector, the nearest records that have all the terms, the
	// nearest first. There is at least one term.
	Nearest(ctx context.Context, space string, terms []string, vectors [][]float32, limit int) ([][]Neighbour, error)

	Close() error
}

// Record is a case, a pattern or a run, as a backend sees it. All its text is UTF-8
// with no NUL.
type Record struct {
	Key string
	// Position is given by the backend. It is positive, rises with each new record,
	// and is never used again.
	Position int64
	Body     string
	// Terms keep their order, and there is at least one. Each has at most 128 bytes:
	// a to z, digits, "_" and characters outside ASCII. They match only exactly.
	Terms []string
	// Text is what an embedder gets. It may be empty.
	Text string
}

// Query selects records by their terms.
type Query struct {
	// A record must have All of these terms. There is at least one.
	All []string
	// Unless AnyGroup is empty, a record must also have every term of one of its groups.
	AnyGroup [][]string
	// After leaves out the records up to that Position.
	After int64
	// Newest reverses the order.
	Newest bool
	// Limit is positive.
	Limit int
}

// Neighbour is a record whose vector is near another.
type Neighbour struct {
	Key    string
	Cosine float64
}
