// Package bookshop is a small in-memory API with faults that can be switched
// on, for measuring how many real mistakes an API test suite finds.
//
// With no fault, the handler from [New] does exactly what openapi.yaml says.
// Each of the [Faults] departs from that description, or from ordinary REST
// conventions, in one way. Search the source for a fault's name to see how.
//
// To try it by hand:
//
//	go run ./examples/bookshop/serve -fault title-counts-bytes
//
// To run the benchmark, on every fault or on some:
//
//	BENCH_FAULTS=1 go test ./examples/bookshop -v -timeout 0 -run Mutation
//	BENCH_FAULTS=1 go test ./examples/bookshop -v -timeout 0 -run Mutation/qagen/auth
//
// Set SCHEMATHESIS to the path of that program to measure it in the same run.
package bookshop

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// The bearer tokens of the two callers that the service knows. They have the
// same rights, and each has its own orders and reviews.
const (
	Token      = "bookshop-token-ada"
	OtherToken = "bookshop-token-ben"
)

type shop struct {
	faults []string

	mu      sync.Mutex // held for the whole of each operation
	authors table[author]
	books   table[book]
	reviews table[review]
	orders  []order
	// ghosts are deleted books that a fault keeps in the list.
	ghosts []book
}

// New returns a shop with its own data and the named faults switched on. The
// handler is safe for concurrent use. An unknown name is an error.
func New(faults ...string) (http.Handler, error) {
	var known []string
	for _, f := range Faults() {
		known = append(known, f.Name)
	}
	for _, name := range faults {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown fault %q; the faults are %s", name, strings.Join(known, ", "))
		}
	}
	s := &shop{faults: slices.Clone(faults)}
	s.seed()
	return s.router(), nil
}

func (s *shop) has(fault string) bool { return slices.Contains(s.faults, fault) }

// pick returns wrong if the fault is switched on, and right otherwise.
func pick[T any](s *shop, right T, fault string, wrong T) T {
	if s.has(fault) {
		return wrong
	}
	return right
}

// crashIf stands in for a failure that the code does not handle, such as a
// database error.
func (s *shop) crashIf(fault string, triggered bool) {
	if triggered && s.has(fault) {
		panic(fault)
	}
}
