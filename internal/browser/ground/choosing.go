package ground

import (
	"slices"
)

// best gives the items with the highest score above zero.
func best[T any, S ~int](items []T, score func(T) S) []T {
	var found []T
	var top S
	for _, item := range items {
		switch s := score(item); {
		case s > top:
			found, top = []T{item}, s
		case s == top && s > 0:
			found = append(found, item)
		}
	}
	return found
}

// preferring keeps the items with a quality, if any has it.
func preferring[T any](items []T, has func(T) bool) []T {
	if kept := those(items, has); len(kept) > 0 {
		return kept
	}
	return items
}

func those[T any](items []T, has func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !has(item) })
}
