package covering

import (
	"context"
	"slices"
)

// problem is a shape together with what its exclusions allow.
type problem struct {
	space       *tupleSpace
	allowed     *solver
	unreachable []int
	// fewest is a lower bound on the rows. The search stops if it gets there.
	fewest int
}

// solve returns an array in the column order of s.
func solve(ctx context.Context, s shape, excluded []Exclusion, brief bool) (Array, error) {
	allowed, err := newSolver(ctx, newRules(s, excluded))
	if err != nil {
		return Array{}, err
	}
	p := &problem{space: newTupleSpace(s), allowed: allowed}
	if p.unreachable, err = allowed.unreachable(p.space); err != nil {
		return Array{}, err
	}
	p.fewest = p.lowerBound()
	rows, err := p.complete(s.formulaDraft())
	if err != nil {
		return Array{}, err
	}
	if len(rows) > p.fewest {
		rows = p.improve(rows, newEffort(ctx, searchSteps(p.space.size, len(rows), brief)))
	}
	// A search that was cut short would give other rows than a full one.
	if err := ctx.Err(); err != nil {
		return Array{}, err
	}
	return Array{Rows: rows, Unreachable: len(p.unreachable)}, nil
}

// lowerBound counts the reachable tuples of the set of columns that has most.
func (p *problem) lowerBound() int {
	fewest, unreachable := 1, p.unreachable
	end := p.space.size
	for _, set := range slices.Backward(p.space.sets) {
		earlier, _ := slices.BinarySearch(unreachable, int(set.first))
		fewest = max(fewest, end-int(set.first)-len(unreachable[earlier:]))
		end, unreachable = int(set.first), unreachable[:earlier]
	}
	if p.space.strength == 2 && len(p.unreachable) == 0 && p.space.varyingColumns() > 1 {
		fewest = max(fewest, binaryRows(p.space.varyingColumns()))
	}
	return fewest
}

// searchSteps grows with the tuples and with the rows to be improved on, so
// that a small model takes milliseconds, and stops at about a second of work.
func searchSteps(tuples, rows int, brief bool) int64 {
	const perTupleAndRow, most, briefly = 1_200, 300_000_000, 200_000
	if brief {
		return briefly
	}
	return min(perTupleAndRow*int64(tuples)*int64(rows), most)
}

// improve gives rows and each kind of draft a short search, and the one that
// does best the steps that are left.
func (p *problem) improve(rows [][]int, e *effort) [][]int {
	leader := newShrinker(p, rows, e)
	leader.run(e.share(6), p.fewest)
	for _, draft := range []func(toBeat int, e *effort) [][]int{p.draftByBlocks, p.draftByRotation} {
		if len(leader.best) <= p.fewest || e.exhausted() {
			break
		}
		start := p.finishDraft(draft(len(leader.best), e), e)
		if start == nil || len(start) >= len(rows) {
			continue
		}
		challenger := newShrinker(p, start, e)
		challenger.run(e.share(10), p.fewest)
		if len(challenger.best) < len(leader.best) {
			leader = challenger
		}
	}
	leader.run(e, p.fewest)
	return leader.best
}

// finishDraft returns nil if there is no draft, or if the solver runs out of
// steps on it: there is a complete array already, so that is no error.
func (p *problem) finishDraft(draft [][]int, e *effort) [][]int {
	if draft == nil {
		return nil
	}
	rows, err := p.complete(draft)
	if err != nil {
		return nil
	}
	e.spend(len(rows) * len(p.space.sets) * 2)
	return rows
}

func (p *problem) draftByBlocks(toBeat int, e *effort) [][]int {
	// A field with more elements than a column has values leaves cells free,
	// so a somewhat larger draft can still win.
	return blockDraft(p.space, primePowerFrom(p.space.levels[0]), toBeat+toBeat/4, e.share(5))
}

func (p *problem) draftByRotation(toBeat int, e *effort) [][]int {
	even := p.space.evened()
	if even == nil {
		return nil
	}
	return p.space.trim(rotationDraft(even, toBeat, e.share(2)))
}

// evened returns the space in which every column has the largest level, or nil
// if that is too much larger for its arrays to be of use.
func (s *tupleSpace) evened() *tupleSpace {
	switch size := int64(len(s.sets)) * int64(power(s.levels[0], s.strength)); {
	case size == int64(s.size):
		return s
	case 2*size > 3*int64(s.size):
		return nil
	}
	return newTupleSpace(shape{slices.Repeat(s.levels[:1], len(s.levels)), s.strength})
}

// trim unsets the values that their columns do not have.
func (s shape) trim(draft [][]int) [][]int {
	for _, row := range draft {
		for column, value := range row {
			if value >= s.levels[column] {
				row[column] = unset
			}
		}
	}
	return draft
}
