package flow

import (
	"slices"

	"github.com/qagen/qagen/parse"
)

// longestJourney is in requirements.
const longestJourney = 6

// journeys groups the legs that handle the same things, and cuts each group into journeys.
// Legs keep the order of their document, except that one precedes any that it is done for.
func journeys(legs []*leg) [][]*leg {
	groups, before := link(legs)
	var order []int
	members := map[int][]*leg{}
	placed := make([]bool, len(legs))
	var place func(at int)
	place = func(at int) {
		if placed[at] {
			return
		}
		placed[at] = true
		for _, earlier := range before[at] {
			place(earlier)
		}
		group := groups.find(at)
		if members[group] == nil {
			order = append(order, group)
		}
		members[group] = append(members[group], legs[at])
	}
	for at := range legs {
		place(at)
	}
	var all [][]*leg
	for _, group := range order {
		all = append(all, cut(members[group])...)
	}
	return all
}

// link joins two legs of a document where the later mentions the earlier's thing, or the earlier's
// benefit names the later's. Between documents, or against their order, a benefit must name the verb too.
func link(legs []*leg) (groups partition, before map[int][]int) {
	groups, before = make(partition, len(legs)), map[int][]int{}
	type topic struct{ document, term string }
	handled, wanted, done := map[topic]int{}, map[topic]int{}, map[[2]string]int{}
	for at, l := range legs {
		groups[at] = at
		join := func(terms []string, earlier map[topic]int) {
			for _, term := range terms {
				if other, found := earlier[topic{l.document, term}]; found {
					groups.join(other, at)
				}
			}
		}
		join(l.mentions, handled)
		join(l.things, wanted)
		for _, term := range l.things {
			handled[topic{l.document, term}] = at
			if _, found := done[[2]string{l.verb, term}]; !found {
				done[[2]string{l.verb, term}] = at
			}
		}
		for _, term := range l.benefit {
			wanted[topic{l.document, term}] = at
		}
	}
	for at, l := range legs {
		for i := 1; i < len(l.benefit); i++ {
			if later, found := done[[2]string{l.benefit[i-1], l.benefit[i]}]; found && later != at && legs[later].language == l.language {
				groups.join(at, later)
				before[later] = append(before[later], at)
			}
		}
	}
	return groups, before
}

// cut opens each journey with the group's first leg, which makes what the others work on.
func cut(group []*leg) [][]*leg {
	group = slices.Clone(group)
	for len(group) > 0 && group[0].ends {
		group = group[1:]
	}
	var all [][]*leg
	for next := 1; next < len(group); {
		journey := []*leg{group[0]}
		for ; next < len(group) && len(journey) < longestJourney && !journey[len(journey)-1].ends; next++ {
			if !slices.ContainsFunc(journey, group[next].repeats) {
				journey = append(journey, group[next])
			}
		}
		for len(journey) > 1 && !journey[len(journey)-1].checks() {
			journey = journey[:len(journey)-1]
		}
		if len(journey) > 1 {
			all = append(all, journey)
		}
	}
	return all
}

func (l *leg) checks() bool { return l.steps[len(l.steps)-1].Keyword == parse.Then }

// repeats tells whether two legs have the same first action.
func (l *leg) repeats(other *leg) bool { return l.action() == other.action() }

func (l *leg) action() string {
	for _, step := range l.steps {
		if step.Keyword == parse.When {
			return step.Text
		}
	}
	return ""
}

// partition has, for each index, another of its group. That of a group's head is itself.
type partition []int

func (p partition) find(at int) int {
	for p[at] != at {
		p[at] = p[p[at]]
		at = p[at]
	}
	return at
}

func (p partition) join(a, b int) { p[p.find(b)] = p.find(a) }
