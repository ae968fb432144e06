package covering

// indexSet holds numbers below a bound. Every operation takes constant time,
// and the order of members depends only on the operations so far.
type indexSet struct {
	members []int32
	places  []int32
}

func newIndexSet(bound int) indexSet {
	return indexSet{places: make([]int32, bound)}
}

// add takes a number that is not a member.
func (s *indexSet) add(n int) {
	s.places[n] = int32(len(s.members))
	s.members = append(s.members, int32(n))
}

// remove takes a number that is a member.
func (s *indexSet) remove(n int) {
	last := s.members[len(s.members)-1]
	s.members[s.places[n]] = last
	s.places[last] = s.places[n]
	s.members = s.members[:len(s.members)-1]
}
