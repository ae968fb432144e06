package golang

import (
	"go/token"
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/routes"
)

// result is what one registration came to.
type result struct {
	routes.Found
	fromMain bool
	call     token.Pos
}

// resultSet holds the best reading of each registration, by its place.
type resultSet map[token.Pos]*result

// add keeps all that programs register. Of the other readings, the one that found
// the longest paths has seen the most prefixes.
func (set resultSet) add(m *machine, all []*registration, fromMain bool) {
	fresh := resultSet{}
	for _, reg := range all {
		if fresh[reg.at] == nil {
			fresh[reg.at] = &result{fromMain: fromMain, call: reg.call}
		}
		r := fresh[reg.at]
		found, problems := m.resolve(reg)
		r.Routes, r.Problems = append(r.Routes, found...), append(r.Problems, problems...)
	}
	for key, r := range fresh {
		switch old := set[key]; {
		case old != nil && fromMain:
			old.Routes, old.Problems = append(old.Routes, r.Routes...), append(old.Problems, r.Problems...)
		case old == nil, !old.fromMain && r.longestPath() > old.longestPath():
			set[key] = r
		}
	}
}

func (r *result) longestPath() int {
	longest := 0
	for _, route := range r.Routes {
		longest = max(longest, len(route.Path))
	}
	return longest
}

func (m *machine) found(results resultSet) routes.Found {
	found := routes.Found{Problems: m.problems}
	resolved := map[token.Pos]bool{}
	for _, r := range results {
		resolved[r.call] = resolved[r.call] || len(r.Routes) > 0
	}
	for _, key := range slices.Sorted(maps.Keys(results)) {
		// A helper that was read on its own knows no path, though its callers gave it some.
		if r := results[key]; r.fromMain || len(r.Routes) > 0 || !resolved[r.call] {
			found.Routes, found.Problems = append(found.Routes, r.Routes...), append(found.Problems, r.Problems...)
		}
	}
	for _, at := range slices.Sorted(maps.Keys(m.lost)) {
		if results[at] == nil {
			found.Problems = append(found.Problems, m.problem(at, m.lost[at]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.unsetAt)) {
		found.Problems = append(found.Problems, m.problem(m.unsetAt[name], "the setting "+name+" has no default, so the routes under it are listed as if it were empty"))
	}
	return found
}
