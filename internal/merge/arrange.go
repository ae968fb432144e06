package merge

import (
	"container/list"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// arrange puts the sections in the plan's order, unless a person gave them another, and
// finds a place for each new one. Earlier has the criteria's places in the old lock.
func (s *Sheet) arrange(earlier map[*lockfile.Criterion]int, today map[*lockfile.Criterion]*identity.Criterion) {
	s.sections = slices.DeleteFunc(s.sections, func(sec *section) bool { return sec.heading == nil && len(sec.items) == 0 })
	arrivals := slices.DeleteFunc(slices.Clone(s.sections), func(sec *section) bool { return sec.placed })
	s.sections = slices.DeleteFunc(s.sections, func(sec *section) bool { return !sec.placed })
	for _, headed := range []bool{false, true} {
		ranked := func(sec *section) bool { return (sec.heading != nil) == headed && today[sec.criterion] != nil }
		own := slices.DeleteFunc(slices.Clone(s.sections), func(sec *section) bool { return !ranked(sec) })
		if !slices.IsSortedFunc(own, func(a, b *section) int { return earlier[a.criterion] - earlier[b.criterion] }) {
			continue
		}
		slices.SortStableFunc(own, func(a, b *section) int { return today[a.criterion].Rank - today[b.criterion].Rank })
		for i, sec := range s.sections {
			if ranked(sec) {
				s.sections[i], own = own[0], own[1:]
			}
		}
	}
	if len(arrivals) > 0 {
		s.sections = withArrivals(s.sections, arrivals, today)
	}
	// All that follows a Rule belongs to it, so scenarios outside rules must come first.
	var outside, rules []*section
	for _, sec := range s.sections {
		if sec.isRule() || len(rules) > 0 && sec.heading == nil && !slices.ContainsFunc(sec.items, func(it *item) bool { return it.Role != featuretext.Remark }) {
			rules = append(rules, sec)
		} else {
			outside = append(outside, sec)
		}
	}
	s.sections = slices.Concat(outside, rules)
}

// landmark is a section behind which no other of its sort, with or without a heading, comes as early in the plan.
type landmark struct {
	rank int
	at   *list.Element
}

// withArrivals puts each new section behind the last of the same sort that the plan has no later. That is
// always a landmark, and those are in the plan's order however a person has arranged the file.
func withArrivals(sections, arrivals []*section, today map[*lockfile.Criterion]*identity.Criterion) []*section {
	all, landmarks := list.New(), map[bool][]landmark{}
	for _, sec := range sections {
		at, headed := all.PushBack(sec), sec.heading != nil
		if now := today[sec.criterion]; now != nil {
			marks := landmarks[headed]
			landmarks[headed] = append(marks[:firstLater(marks, now.Rank-1)], landmark{now.Rank, at})
		}
	}
	for _, arrival := range arrivals {
		headed, now := arrival.heading != nil, today[arrival.criterion]
		if now == nil {
			insertBehind(all, arrival, findSort(all.Back(), (*list.Element).Prev, headed))
			continue
		}
		marks := landmarks[headed]
		var behind *list.Element
		later := firstLater(marks, now.Rank)
		if later > 0 {
			behind = marks[later-1].at
		}
		landmarks[headed] = slices.Insert(marks, later, landmark{now.Rank, insertBehind(all, arrival, behind)})
	}
	arranged := make([]*section, 0, all.Len())
	for at := all.Front(); at != nil; at = at.Next() {
		arranged = append(arranged, at.Value.(*section))
	}
	return arranged
}

func firstLater(marks []landmark, rank int) int {
	at, _ := slices.BinarySearchFunc(marks, rank+1, func(mark landmark, rank int) int { return mark.rank - rank })
	return at
}

// insertBehind takes nil for a section that is to be the first of its sort.
func insertBehind(all *list.List, sec *section, behind *list.Element) *list.Element {
	switch {
	case behind != nil:
		return all.InsertAfter(sec, behind)
	case sec.heading == nil:
		return all.PushFront(sec)
	}
	if before := findSort(all.Front(), (*list.Element).Next, true); before != nil {
		return all.InsertBefore(sec, before)
	}
	return all.PushBack(sec)
}

// findSort walks to the nearest section with or without a heading, and gives nil if there is none.
func findSort(at *list.Element, step func(*list.Element) *list.Element, headed bool) *list.Element {
	for at != nil && (at.Value.(*section).heading != nil) != headed {
		at = step(at)
	}
	return at
}
