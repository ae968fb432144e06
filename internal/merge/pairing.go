package merge

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
)

// pair is a possible match, of which the best are taken first.
type pair[A, B comparable] struct {
	a     A
	b     B
	score float64
}

// pairUp takes each side at most once. Equal scores keep their order.
func pairUp[A, B comparable](pairs []pair[A, B], take func(A, B)) {
	slices.SortStableFunc(pairs, func(x, y pair[A, B]) int { return cmp.Compare(y.score, x.score) })
	usedA, usedB := make(map[A]bool, len(pairs)), make(map[B]bool, len(pairs))
	for _, p := range pairs {
		if !usedA[p.a] && !usedB[p.b] {
			usedA[p.a], usedB[p.b] = true, true
			take(p.a, p.b)
		}
	}
}

func points(condition bool, worth float64) float64 {
	if condition {
		return worth
	}
	return 0
}

// pairEqual gives each of as, in order, the first of bs that has its key and is still free.
func pairEqual[A, B any, K comparable](as []A, bs []B, keyOfA func(A) K, keyOfB func(B) K, take func(A, B)) {
	if len(as) == 0 {
		return
	}
	waiting := make(map[K][]B, len(bs))
	for _, b := range bs {
		key := keyOfB(b)
		waiting[key] = append(waiting[key], b)
	}
	for _, a := range as {
		if key := keyOfA(a); len(waiting[key]) > 0 {
			take(a, waiting[key][0])
			waiting[key] = waiting[key][1:]
		}
	}
}

// These bound the search for one partner. Up to mostScored candidates it is exhaustive.
const (
	// rareKey is the number of holders up to which all holders of a key are scored.
	rareKey = 32
	// mostScored counts the candidates that commoner keys add, and mostPassed those that are looked at for them.
	mostScored = 256
	mostPassed = 16 * mostScored
)

// pairAlike is [pairUp] without a list of all pairs, which would grow as the square. Each side is given by
// its keys, and only two that share one are scored. A score of 0 is no match. Where hundreds share even
// the rarest keys, those are scored that have about the same place in their list.
// It stops early once the context has ended.
func pairAlike(ctx context.Context, as, bs [][]string, score func(a, b int) float64, take func(a, b int)) {
	s := partnerSearch{as: as, score: score, holders: map[string][]int{}, taken: make([]bool, len(bs)), scoredIn: make([]int, len(bs))}
	for b, keys := range bs {
		for _, key := range keys {
			s.holders[key] = append(s.holders[key], b)
		}
	}
	var queue offers
	for a := 0; a < len(as) && ctx.Err() == nil; a++ {
		if best := s.best(a); best.score > 0 {
			queue = append(queue, best)
		}
	}
	for heap.Init(&queue); len(queue) > 0 && ctx.Err() == nil; {
		if top := queue[0]; !s.taken[top.b] {
			s.taken[top.b] = true
			take(top.a, top.b)
		} else if queue[0] = s.best(top.a); queue[0].score > 0 {
			heap.Fix(&queue, 0)
			continue
		}
		heap.Pop(&queue)
	}
}

type partnerSearch struct {
	as      [][]string
	score   func(a, b int) float64
	holders map[string][]int
	taken   []bool
	// scoredIn has, for each candidate, the number of the last search that scored it.
	scoredIn []int
	searches int
}

// best gives the free partner with the highest score, and of those the first.
func (s *partnerSearch) best(a int) pair[int, int] {
	best := pair[int, int]{a: a}
	s.searches++
	try := func(b int) (isNew bool) {
		if s.taken[b] || s.scoredIn[b] == s.searches {
			return false
		}
		s.scoredIn[b] = s.searches
		if score := s.score(a, b); score > best.score || score == best.score && b < best.b {
			best.b, best.score = b, score
		}
		return true
	}
	var common [][]int
	for _, key := range s.as[a] {
		holders := s.holders[key]
		if len(holders) > rareKey {
			common = append(common, holders)
			continue
		}
		for _, b := range holders {
			try(b)
		}
	}
	slices.SortStableFunc(common, func(x, y []int) int { return len(x) - len(y) })
	scored, passed := 0, 0
	for _, holders := range common {
		right, _ := slices.BinarySearch(holders, a*len(s.taken)/len(s.as))
		for left := right - 1; (left >= 0 || right < len(holders)) && scored < mostScored && passed < mostPassed; left, right = left-1, right+1 {
			for _, at := range [2]int{left, right} {
				if at >= 0 && at < len(holders) && try(holders[at]) {
					scored++
				}
			}
			passed++
		}
	}
	return best
}

// offers is a heap with the best pair on top, and of equal ones the first.
type offers []pair[int, int]

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }

func (o offers) Less(i, j int) bool {
	return o[i].score > o[j].score || o[i].score == o[j].score && o[i].a < o[j].a
}

func (o *offers) Push(offer any) { *o = append(*o, offer.(pair[int, int])) }

func (o *offers) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}
