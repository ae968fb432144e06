package bookshop

import (
	"maps"
	"slices"
	"time"
)

// A table holds rows under IDs that count up from 1 and are never reused.
type table[T any] struct {
	rows map[int64]T
	last int64
}

func (t *table[T]) nextID() int64 {
	t.last++
	return t.last
}

func (t *table[T]) put(id int64, row T) {
	if t.rows == nil {
		t.rows = map[int64]T{}
	}
	t.rows[id] = row
}

// all returns a new slice of the rows, oldest first.
func (t *table[T]) all() []T {
	rows := make([]T, 0, len(t.rows))
	for _, id := range slices.Sorted(maps.Keys(t.rows)) {
		rows = append(rows, t.rows[id])
	}
	return rows
}

// where returns the rows to keep. The result is never nil, which JSON would
// show as null.
func where[T any](rows []T, keep func(T) bool) []T {
	kept := []T{}
	for _, row := range rows {
		if keep(row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func now() string { return time.Now().UTC().Format("2006-01-02T15:04:05.000000Z") }
