package covering

import (
	"context"
	"fmt"
	"math/big"
)

// maxSolverSteps bounds all reasoning about one model's exclusions, which is
// NP-complete in general.
const maxSolverSteps = 400_000_000

// solver decides whether some allowed row holds a set of pinned choices.
//
// It keeps one allowed row and repairs only what a new pin breaks, so easy
// questions cost a few steps. The repair is a complete search with
// conflict-directed backjumping: a "no" is a proof.
type solver struct {
	*rules
	effort *effort
	// row is allowed, and holds the pins, between calls.
	row    []int
	pinned []bool
	// unmet counts the choices of each exclusion that row does not hold.
	unmet    []int
	violated indexSet
}

func newSolver(ctx context.Context, r *rules) (*solver, error) {
	s := &solver{
		rules:    r,
		effort:   newEffort(ctx, maxSolverSteps),
		row:      make([]int, len(r.levels)),
		pinned:   make([]bool, len(r.levels)),
		unmet:    make([]int, len(r.exclusions)),
		violated: newIndexSet(len(r.exclusions)),
	}
	for i, exclusion := range r.exclusions {
		for _, c := range exclusion {
			if c.Value != 0 {
				s.unmet[i]++
			}
		}
		if s.unmet[i] == 0 {
			s.violated.add(i)
		}
	}
	if s.repair(new(big.Int)) {
		return s, nil
	}
	if err := s.err(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%w: every combination of its %d parameters holds one of its %d exclusions",
		ErrUnsatisfiable, len(r.levels), len(r.exclusions))
}

// err reports that the solver stopped early. A "no" since then proves nothing.
func (s *solver) err() error {
	if err := s.effort.ctx.Err(); err != nil {
		return err
	}
	if s.effort.exhausted() {
		return fmt.Errorf("%w: its %d exclusions on %d parameters were not decided within the limit of %d steps",
			ErrTooLarge, len(s.exclusions), len(s.levels), maxSolverSteps)
	}
	return nil
}

func (s *solver) unpinAll() { clear(s.pinned) }

// pin adds choices of unpinned columns to the pins, if an allowed row holds
// them all. Otherwise it changes nothing.
func (s *solver) pin(choices ...Choice) bool {
	var before [maxStrength]int
	for i, c := range choices {
		before[i] = s.row[c.Parameter]
		s.pinned[c.Parameter] = true
		s.set(c.Parameter, c.Value)
	}
	if len(s.violated.members) == 0 || s.repair(new(big.Int)) {
		return true
	}
	for i, c := range choices {
		s.pinned[c.Parameter] = false
		s.set(c.Parameter, before[i])
	}
	return false
}

// adapt makes s.row an allowed row that holds choices and stays close to from,
// which must be allowed. It spends e, not the solver's own steps, and gives up
// when they run out.
func (s *solver) adapt(from []int, choices []Choice, e *effort) bool {
	own := s.effort
	s.effort = e
	s.unpinAll()
	for column, value := range from {
		s.set(column, value)
	}
	adapted := s.pin(choices...)
	s.effort = own
	return adapted
}

func (s *solver) set(column, value int) {
	old := s.row[column]
	s.row[column] = value
	if old == value || !s.binds(column) {
		return
	}
	left, entered := s.naming[column][old], s.naming[column][value]
	s.effort.spend(1 + len(left) + len(entered))
	for _, i := range left {
		if s.unmet[i] == 0 {
			s.violated.remove(i)
		}
		s.unmet[i]++
	}
	for _, i := range entered {
		s.unmet[i]--
		if s.unmet[i] == 0 {
			s.violated.add(i)
		}
	}
}

// repair changes unpinned columns until row is allowed. If it cannot, row is
// as before and the bits of culprits are the pinned columns to blame.
func (s *solver) repair(culprits *big.Int) bool {
	if len(s.violated.members) == 0 {
		return true
	}
	culprits.SetInt64(0)
	if s.effort.exhausted() {
		return false
	}
	exclusion, column := s.tightest()
	if column == unset {
		for _, c := range exclusion {
			culprits.SetBit(culprits, c.Parameter, 1)
		}
		return false
	}
	before := s.row[column]
	s.pinned[column] = true
	defer func() { s.pinned[column] = false }()
	var deeper big.Int
	for shift := 1; shift <= s.levels[column]; shift++ {
		s.set(column, (before+shift)%s.levels[column])
		if s.repair(&deeper) {
			return true
		}
		if deeper.Bit(column) == 0 {
			// No other value of this column can help.
			culprits.Set(&deeper)
			break
		}
		culprits.Or(culprits, &deeper)
	}
	culprits.SetBit(culprits, column, 0)
	s.set(column, before)
	return false
}

// tightest returns the violated exclusion with the fewest unpinned columns,
// and one of them, or unset if it has none.
func (s *solver) tightest() (tightest Exclusion, column int) {
	const nodeSteps = 20 // what a call of repair costs besides its loops
	s.effort.spend(nodeSteps)
	fewest := len(s.levels) + 1
	for _, i := range s.violated.members {
		s.effort.spend(len(s.exclusions[i]))
		open, candidate := 0, unset
		for _, c := range s.exclusions[i] {
			if !s.pinned[c.Parameter] {
				open, candidate = open+1, c.Parameter
			}
		}
		if open < fewest {
			fewest, tightest, column = open, s.exclusions[i], candidate
		}
	}
	return tightest, column
}

// unreachable lists the tuples that no allowed row holds.
func (s *solver) unreachable(space *tupleSpace) ([]int, error) {
	if len(s.exclusions) == 0 {
		return nil, nil
	}
	var tuples []int
	var choices []Choice
	known := map[partialTuple]bool{}
	for tuple := range space.size {
		choices = space.choices(tuple, choices)
		bound := choices[:0]
		for _, c := range choices {
			if s.binds(c.Parameter) {
				bound = append(bound, c)
			}
		}
		if !s.reaches(bound, space.strength, known) {
			tuples = append(tuples, tuple)
		}
		if s.effort.exhausted() {
			break
		}
	}
	return tuples, s.err()
}

// partialTuple is a map key for fewer choices than a tuple has.
type partialTuple struct {
	size    int
	choices [maxStrength - 1]Choice
}

// reaches reports whether an allowed row holds choices. Answers for parts of
// tuples are kept in known, as many tuples share a part and one that is
// unreachable settles them all.
func (s *solver) reaches(choices []Choice, strength int, known map[partialTuple]bool) bool {
	if len(choices) == 0 {
		return true
	}
	key := partialTuple{size: len(choices)}
	copy(key.choices[:], choices)
	partial := len(choices) < strength
	if partial {
		if reached, ok := known[key]; ok {
			return reached
		}
	}
	reached := len(choices) == 1 || s.reaches(choices[1:], strength, known) && s.reaches(choices[:len(choices)-1], strength, known)
	if reached && s.pin(choices...) {
		for _, c := range choices {
			s.pinned[c.Parameter] = false
		}
	} else {
		reached = false
	}
	if partial {
		known[key] = reached
	}
	return reached
}
