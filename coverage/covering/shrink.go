package covering

import (
	"math"
	"slices"
)

// shrinker is a local search. It drops a row from a complete array, changes
// cells until the array is complete again, and repeats.
//
// Each move offers one missing tuple to the row where it does least harm, and
// the more harm, the less likely the change. Tuples that stay missing grow
// heavier, which pushes the search out of dead ends, and a cell that has just
// changed is left alone for a few moves.
type shrinker struct {
	*tally
	allowed *solver
	random  random
	// best is the smallest complete array so far.
	best  [][]int
	moves int
	// restsUntil holds, by row and column, the move at which a cell may change.
	restsUntil [][]int

	// Buffers of one move.
	near       rowSet
	candidates []int
	related    []missingTuple
}

// newShrinker takes over rows, which must be complete.
func newShrinker(p *problem, rows [][]int, e *effort) *shrinker {
	s := &shrinker{tally: newTally(p.space, p.unreachable, rows, e), allowed: p.allowed, best: rows}
	s.near = slices.Clone(s.holders[0][0])
	for _, row := range rows {
		s.restsUntil = append(s.restsUntil, make([]int, len(row)))
	}
	return s
}

// run searches until e is spent or best is down to fewest rows. A later call
// carries on from there.
func (s *shrinker) run(e *effort, fewest int) {
	s.effort = e
	for len(s.best) > fewest && !e.exhausted() {
		if len(s.missing) == 0 {
			s.dropCheapestRow()
		} else {
			s.move()
		}
		if len(s.missing) == 0 {
			s.keep()
		}
	}
}

func (s *shrinker) keep() {
	s.best = s.best[:len(s.best)-1]
	kept := 0
	for _, row := range s.rows {
		if row != nil {
			copy(s.best[kept], row)
			kept++
		}
	}
	s.effort.spend(kept * len(s.space.levels))
}

// edit is a change to one cell, with the weight that it gains less the weight
// that it loses.
type edit struct {
	row, column, value int
	score              int64
}

// The odds and rests were chosen by trial on mixed and uniform models.
const (
	// A missing tuple that finds no row grows heavier once in weightOdds.
	weightOdds = 32
	// A row is rebuilt for a tuple that exclusions block once in rebuildOdds.
	rebuildOdds = 4
	// A changed cell rests for shortestRest moves, and up to restSpread more.
	shortestRest, restSpread = 3, 5
)

func (s *shrinker) move() {
	const moveSteps = 40 // what a move costs besides its loops
	s.effort.spend(moveSteps)
	s.moves++
	target := s.missing[s.random.below(len(s.missing))]
	// Each further unit of harm is half as likely to be accepted.
	toBeat := int64(-1)
	for s.random.below(2) == 0 {
		toBeat--
	}
	best := edit{row: unset, score: toBeat}
	blocked, nearRows := false, 0
	for place := range s.space.strength {
		blocked = s.improve(&best, &target, place) || blocked
		nearRows += len(s.candidates)
	}
	needsRebuild := nearRows == 0 || blocked && s.random.below(rebuildOdds) == 0
	switch {
	case needsRebuild && s.rebuildRow(&target, best.score):
	case best.row != unset:
		s.apply(best.row, best.column, best.value)
	case s.random.below(weightOdds) == 0:
		s.tuples[target.tuple].weight++
	}
}

func (s *shrinker) apply(r, column, value int) {
	s.change(r, column, value)
	s.restsUntil[r][column] = s.moves + shortestRest + s.random.below(restSpread)
}

// improve looks for an edit better than best among the rows that lack only the
// target's choice at place. It reports whether an exclusion ruled one out.
func (s *shrinker) improve(best *edit, target *missingTuple, place int) (blocked bool) {
	column, value := int(target.columns[place]), int(target.values[place])
	s.findCandidates(target, place)
	s.findRelated(column, value)
	s.effort.spend(len(s.candidates) * (6 + 3*len(s.related)))
	ties := 1
	for _, r := range s.candidates {
		if s.restsUntil[r][column] > s.moves {
			continue
		}
		row := s.rows[r]
		old := row[column]
		row[column] = value
		score := s.gain(row) - s.loss[r][column]
		broken := false
		if score >= best.score {
			var steps int
			broken, steps = s.allowed.broken(row, column)
			s.effort.spend(2 * steps)
		}
		row[column] = old
		switch {
		case broken:
			blocked = true
		case score > best.score:
			*best, ties = edit{r, column, value, score}, 1
		case score == best.score && best.row != unset:
			if ties++; s.random.below(ties) == 0 {
				*best = edit{r, column, value, score}
			}
		}
	}
	return blocked
}

// findCandidates lists the rows that hold every choice of target but one.
func (s *shrinker) findCandidates(target *missingTuple, lacking int) {
	for i := range s.near {
		s.near[i] = math.MaxUint64
	}
	for place := range s.space.strength {
		if place != lacking {
			for i, word := range s.holders[target.columns[place]][target.values[place]] {
				s.near[i] &= word
			}
		}
	}
	s.candidates = s.near.appendTo(s.candidates[:0])
	s.effort.spend(len(s.near) * s.space.strength)
}

// findRelated lists the missing tuples that have a given choice.
func (s *shrinker) findRelated(column, value int) {
	s.related = s.related[:0]
	for i := range s.missing {
		m := &s.missing[i]
		for place := range s.space.strength {
			if int(m.columns[place]) == column && int(m.values[place]) == value {
				s.related = append(s.related, *m)
			}
		}
	}
	s.effort.spend(len(s.missing) * s.space.strength)
}

// gain sums the weights of the related tuples that row holds.
func (s *shrinker) gain(row []int) (gain int64) {
next:
	for i := range s.related {
		m := &s.related[i]
		for place := range s.space.strength {
			if row[m.columns[place]] != int(m.values[place]) {
				continue next
			}
		}
		gain += int64(s.tuples[m.tuple].weight)
	}
	return gain
}

// rebuildRow puts target into one of a few random rows by changing as many
// cells as the exclusions demand, if that scores above toBeat. Without it,
// parameters that can only change together would never change.
func (s *shrinker) rebuildRow(target *missingTuple, toBeat int64) bool {
	const rowsTried = 8
	var choices [maxStrength]Choice
	for place := range choices {
		choices[place] = Choice{int(target.columns[place]), int(target.values[place])}
	}
	chosen := unset
	var cells []int
	for range rowsTried {
		r := s.random.below(len(s.rows))
		if s.rows[r] == nil {
			continue
		}
		s.effort.spend(4 * len(s.rows[r]))
		if !s.allowed.adapt(s.rows[r], choices[:s.space.strength], s.effort) {
			continue
		}
		score := int64(s.tuples[target.tuple].weight)
		for column, value := range s.allowed.row {
			if value != s.rows[r][column] {
				score -= s.loss[r][column]
			}
		}
		if score > toBeat {
			chosen, toBeat, cells = r, score, append(cells[:0], s.allowed.row...)
		}
	}
	for column, value := range cells {
		if value != s.rows[chosen][column] {
			s.apply(chosen, column, value)
		}
	}
	return chosen != unset
}
