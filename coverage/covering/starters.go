package covering

// starterSearch anneals a few rows until they hold a tuple of every orbit.
type starterSearch struct {
	space    *tupleSpace
	effort   *effort
	random   random
	starters [][]int
	orbitOf  []int32
	// held counts the starters' tuples in each orbit.
	held    []int32
	missing int
}

func newStarterSearch(space *tupleSpace, r rotation, count int, e *effort) *starterSearch {
	s := &starterSearch{space: space, effort: e}
	s.orbitOf, s.missing = r.orbits(space)
	s.held = make([]int32, s.missing+1)
	s.held[0] = 1 // never missing: other rows will hold these tuples
	for range count {
		row := s.random.row(space.levels)
		s.starters = append(s.starters, row)
		for i := range space.sets {
			s.hold(space.sets[i].tuple(row))
		}
	}
	e.spend(count * len(space.sets))
	return s
}

func (s *starterSearch) hold(tuple int) {
	held := &s.held[s.orbitOf[tuple]]
	// Written without a branch, which the processor could not predict.
	s.missing -= int(uint32(*held-1) >> 31)
	*held++
}

func (s *starterSearch) release(tuple int) {
	held := &s.held[s.orbitOf[tuple]]
	*held--
	s.missing += int(uint32(*held-1) >> 31)
}

func (s *starterSearch) dropStarter() {
	last := len(s.starters) - 1
	for i := range s.space.sets {
		s.release(s.space.sets[i].tuple(s.starters[last]))
	}
	s.starters = s.starters[:last]
}

func (s *starterSearch) change(row []int, column, value int) {
	shift := value - row[column]
	sets := s.space.through[column]
	for i := range sets {
		tuple := sets[i].tuple(row)
		s.release(tuple)
		s.hold(tuple + shift*int(sets[i].strides[0]))
	}
	row[column] = value
	s.effort.spend(4 + 2*len(sets))
}

// uphillOdds makes each further missing orbit so many times less likely to be
// accepted.
const uphillOdds = 24

// cover reports whether it reached every orbit before the steps ran out.
func (s *starterSearch) cover() bool {
	level := s.space.levels[0]
	for s.missing > 0 && !s.effort.exhausted() {
		row := s.starters[s.random.below(len(s.starters))]
		column := s.random.below(len(row))
		old, before := row[column], s.missing
		s.change(row, column, (old+1+s.random.below(level-1))%level)
		for range s.missing - before {
			if s.random.below(uphillOdds) != 0 {
				s.change(row, column, old)
				break
			}
		}
	}
	return s.missing == 0
}
