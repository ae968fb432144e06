package covering

import (
	"math"
	"slices"
)

// linearDraft expands blocks, each of which gives the first columns a vector.
// A block has a row for every vector x, whose cells are the products of x with
// the columns' vectors. Columns with independent vectors get all their tuples.
func (s shape) linearDraft(f *field, blocks [][]vector) [][]int {
	var rows [][]int
	for _, block := range blocks {
		for n := range power(f.order, s.strength) {
			x, row := f.vector(n), s.blankRow()
			for column, v := range block {
				if value := int(f.dot(x, v)); value < s.levels[column] {
					row[column] = value
				}
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// power stops at the largest int32, which is beyond every limit on a model.
func power(base, exponent int) int {
	result := int64(1)
	for range exponent {
		result = min(result*int64(base), math.MaxInt32)
	}
	return int(result)
}

// maxBlocks is the number of bits in blockSearch.coveredBy.
const maxBlocks = 32

// blockSearch looks for blocks such that each set of columns is independent in
// one of them, which is known as a covering perfect hash family. That is a far
// smaller search than one over cells.
type blockSearch struct {
	space  *tupleSpace
	field  *field
	effort *effort
	random random
	// affine keeps every first coordinate at 1. There are fewer such vectors,
	// but the blocks then share their constant rows.
	affine bool
	blocks [][]vector
	// coveredBy has a bit for each block in which a set is independent.
	coveredBy []uint32
	uncovered indexSet
	// weights grow while a set is uncovered.
	weights []int64
	// through lists the sets that include each column.
	through [][]int
}

// searchBlocks returns the best blocks that it finds before e is spent, and
// whether they cover every set.
func searchBlocks(space *tupleSpace, f *field, count int, affine bool, e *effort) (best [][]vector, complete bool) {
	b := &blockSearch{
		space: space, field: f, effort: e, affine: affine,
		coveredBy: make([]uint32, len(space.sets)),
		uncovered: newIndexSet(len(space.sets)),
		weights:   slices.Repeat([]int64{1}, len(space.sets)),
		through:   make([][]int, len(space.levels)),
	}
	curve := f.curve(space.strength)
	if affine {
		curve = curve[:f.order]
	}
	for range count {
		block := make([]vector, len(space.levels))
		for column := range block {
			block[column] = b.randomVector()
		}
		if len(b.blocks) == 0 {
			copy(block, curve)
		}
		b.blocks = append(b.blocks, block)
	}
	for set := range space.sets {
		b.uncovered.add(set)
		for _, column := range space.sets[set].columns[:space.strength] {
			b.through[column] = append(b.through[column], set)
		}
		for block := range count {
			b.review(block, set)
		}
	}
	for fewest := math.MaxInt; ; b.move() {
		if left := len(b.uncovered.members); left < fewest {
			fewest, best = left, cloneAll(b.blocks)
		}
		if fewest == 0 || e.exhausted() {
			return best, fewest == 0
		}
	}
}

func cloneAll[T any](lists [][]T) [][]T {
	clones := make([][]T, len(lists))
	for i, list := range lists {
		clones[i] = slices.Clone(list)
	}
	return clones
}

func (b *blockSearch) randomVector() vector {
	v := b.field.vector(1 + b.random.below(power(b.field.order, b.space.strength)-1))
	if b.affine {
		v[0] = 1
	}
	return v
}

func (b *blockSearch) independent(block, set int) bool {
	strength := b.space.strength
	b.effort.spend(strength*strength*strength + 4)
	var vectors [maxStrength]vector
	for i, column := range b.space.sets[set].columns[:strength] {
		vectors[i] = b.blocks[block][column]
	}
	return b.field.independent(vectors[:strength])
}

// review brings the books up to date for one set in one block.
func (b *blockSearch) review(block, set int) {
	before := b.coveredBy[set]
	after := before &^ (1 << block)
	if b.independent(block, set) {
		after |= 1 << block
	}
	b.coveredBy[set] = after
	if before == 0 && after != 0 {
		b.uncovered.remove(set)
	} else if before != 0 && after == 0 {
		b.uncovered.add(set)
	}
}

// move takes a column of an uncovered set, and replaces its vector in the
// block where one of a few random vectors does most good.
func (b *blockSearch) move() {
	vectorsTried := min(24, power(b.field.order, b.space.strength-1)+2)
	target := int(b.uncovered.members[b.random.below(len(b.uncovered.members))])
	b.weights[target]++
	column := b.space.sets[target].columns[b.random.below(b.space.strength)]
	bestBlock, bestVector, bestGain := unset, vector{}, int64(-1)
	var exposed []int
	for block, vectors := range b.blocks {
		// Only the sets that no other block covers depend on this vector.
		var lostNow int64
		exposed = exposed[:0]
		for _, set := range b.through[column] {
			if by := b.coveredBy[set]; by == 0 {
				exposed = append(exposed, set)
				lostNow += b.weights[set]
			} else if by == 1<<block {
				exposed = append(exposed, set)
			}
		}
		b.effort.spend(len(b.through[column]))
		current := vectors[column]
		for range vectorsTried {
			vectors[column] = b.randomVector()
			if !b.independent(block, target) {
				continue
			}
			gain := lostNow
			for i := 0; i < len(exposed) && gain > bestGain; i++ {
				if !b.independent(block, exposed[i]) {
					gain -= b.weights[exposed[i]]
				}
			}
			if gain > bestGain {
				bestBlock, bestVector, bestGain = block, vectors[column], gain
			}
		}
		vectors[column] = current
	}
	if bestBlock != unset {
		b.blocks[bestBlock][column] = bestVector
		for _, set := range b.through[column] {
			b.review(bestBlock, set)
		}
	}
}

// blockDraft returns the smallest draft from blocks over a field that it finds
// with fewer than toBeat rows, or nil. If no blocks cover every set, the draft
// is the closest attempt.
func blockDraft(space *tupleSpace, order, toBeat int, e *effort) (draft [][]int) {
	perBlock := power(order, space.strength) - order
	count := min((toBeat-1-order)/perBlock, maxBlocks)
	if order > maxFieldOrder || count < 1 {
		return nil
	}
	f := newField(order)
	for ; count > 0 && !e.exhausted(); count-- {
		blocks, complete := searchBlocks(space, f, count, true, e.share(2))
		if !complete {
			if general, ok := searchBlocks(space, f, count, false, e.share(1)); ok {
				blocks, complete = general, true
			}
		}
		if complete || draft == nil {
			draft = space.linearDraft(f, blocks)
		}
		if !complete {
			break
		}
	}
	return draft
}
