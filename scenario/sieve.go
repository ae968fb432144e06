package scenario

import (
	"cmp"
	"slices"
)

// sieve spares a case from being held against every obligation of a large plan.
// It files each demand under the rarest mark of its heart.
type sieve struct {
	byMark    map[string][]*demand
	heartless []*demand
}

func newSieve(demands []*demand) sieve {
	uses := map[string]int{}
	for _, d := range demands {
		for _, mark := range d.heart() {
			uses[mark]++
		}
	}
	s := sieve{byMark: map[string][]*demand{}}
	for _, d := range demands {
		if len(d.heart()) == 0 {
			s.heartless = append(s.heartless, d)
			continue
		}
		rarest := slices.MinFunc(d.heart(), func(a, b string) int { return cmp.Compare(uses[a], uses[b]) })
		s.byMark[rarest] = append(s.byMark[rarest], d)
	}
	return s
}

// passing gives, in order, the demands whose whole heart is among the marks.
func (s sieve) passing(marks map[string]bool) []*demand {
	filed := slices.Clone(s.heartless)
	for mark := range marks {
		filed = append(filed, s.byMark[mark]...)
	}
	return withHeartIn(marks, filed)
}

// withHeartIn filters and sorts the demands in place.
func withHeartIn(marks map[string]bool, demands []*demand) []*demand {
	demands = slices.DeleteFunc(demands, func(d *demand) bool {
		return slices.ContainsFunc(d.heart(), func(mark string) bool { return !marks[mark] })
	})
	slices.SortFunc(demands, func(a, b *demand) int { return cmp.Compare(a.order, b.order) })
	return demands
}
