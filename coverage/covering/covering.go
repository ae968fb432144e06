// Package covering builds covering arrays: short lists of rows in which every
// combination of the values of any two, three or four parameters appears.
//
// Describe the parameters in a [Model], rule out combinations with an
// [Exclusion], and call [Build]. Parameters and values are indexes from 0, so
// the caller keeps their names and types.
package covering

import (
	"context"
	"errors"
	"fmt"
)

var (
	// ErrTooLarge is wrapped, with the figures, when a model is over a size
	// limit or its exclusions cannot be decided within the step limit.
	ErrTooLarge = errors.New("model is too large")
	// ErrUnsatisfiable is wrapped when the exclusions allow no row at all.
	ErrUnsatisfiable = errors.New("model allows no row")
)

// Model describes the combinations to cover.
type Model struct {
	// Levels holds the number of values of each parameter, 1 or more.
	Levels []int
	// Strength is how many parameters are combined at a time: 2, 3 or 4.
	// Zero means 2. It is clamped to the number of parameters.
	Strength int
	// Excluded lists the combinations that no row may hold.
	Excluded []Exclusion
	// Brief ends the search for a smaller array after far fewer steps, for a
	// caller with many models. The array is as complete, and may have more rows.
	Brief bool
}

// Choice gives one parameter one value. Both count from 0.
type Choice struct {
	Parameter, Value int
}

// Exclusion is a set of choices that no row holds all of. It names at least
// one choice, and at most one value for each parameter.
type Exclusion []Choice

// Array is a complete covering array. Its slices belong to the caller.
type Array struct {
	// Rows holds one value for each parameter, in the model's order. The rows
	// are distinct and sorted.
	Rows [][]int
	// Unreachable counts the tuples that no allowed row can hold, whether an
	// exclusion names them or only implies them. Every other tuple is in Rows.
	Unreachable int
}

// Build returns an array that covers every reachable tuple of m and breaks no
// exclusion. It never returns a partial array: a model that cannot be finished
// gives an error that wraps [ErrTooLarge], [ErrUnsatisfiable] or ctx's error.
//
// The array is small, but not always the smallest possible. The search takes a
// number of steps that grows with the model, up to a second or two of work, and
// in one release the same model gives the same rows on every platform. The process
// keeps up to 16 MiB of recent arrays, which changes nothing but the time taken.
//
// Build does not change or keep m, and is safe for concurrent use.
func Build(ctx context.Context, m Model) (Array, error) {
	array, err := build(ctx, m, recent)
	if err != nil {
		return Array{}, fmt.Errorf("build covering array: %w", err)
	}
	return array, nil
}

func build(ctx context.Context, m Model, solved *cache) (Array, error) {
	if err := ctx.Err(); err != nil {
		return Array{}, err
	}
	if err := m.validate(); err != nil {
		return Array{}, err
	}
	s, order := m.shape()
	if err := s.checkSize(); err != nil {
		return Array{}, err
	}
	excluded := order.exclusions(m.Excluded)
	key := newCacheKey(s, excluded, m.Brief)
	array, ok := solved.get(key)
	if !ok {
		var err error
		if array, err = solve(ctx, s, excluded, m.Brief); err != nil {
			return Array{}, err
		}
		solved.put(key, array)
	}
	return Array{Rows: order.restore(array.Rows), Unreachable: array.Unreachable}, nil
}
