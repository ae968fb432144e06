package store

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// positions is a set, as the blocks of 64 neighbours that have a member, in order.
type positions []block

type block struct {
	number  int64
	members uint64
}

func (p positions) search(number int64) (at int, found bool) {
	if last := len(p) - 1; last >= 0 && p[last].number == number { // Records are mostly added at the end.
		return last, true
	}
	return slices.BinarySearchFunc(p, number, func(b block, number int64) int { return cmp.Compare(b.number, number) })
}

func (p positions) with(position int64) positions {
	at, found := p.search(position / 64)
	if !found {
		p = slices.Insert(p, at, block{number: position / 64})
	}
	p[at].members |= 1 << (position % 64)
	return p
}

func (p positions) without(position int64) positions {
	at, found := p.search(position / 64)
	if !found {
		return p
	}
	if p[at].members &^= 1 << (position % 64); p[at].members == 0 {
		return slices.Delete(p, at, at+1)
	}
	return p
}

func (p positions) count() (count int) {
	for _, b := range p {
		count += bits.OnesCount64(b.members)
	}
	return count
}

// termIndex has the positions of the records with each term.
type termIndex map[string]positions

func (x termIndex) add(record Record) {
	for _, term := range record.Terms {
		x[term] = x[term].with(record.Position)
	}
}

func (x termIndex) remove(record Record) {
	for _, term := range record.Terms {
		if x[term] = x[term].without(record.Position); len(x[term]) == 0 {
			delete(x, term)
		}
	}
}

// matches goes through the positions that a query selects, in its order, and leaves its Limit to the caller.
func (x termIndex) matches(query Query) iter.Seq[int64] {
	groups := query.AnyGroup
	if len(groups) == 0 {
		groups = [][]string{nil}
	}
	var blocks positions
	for _, group := range groups {
		blocks = union(blocks, x.withAll(slices.Concat(query.All, group), query.After))
	}
	if query.Newest {
		slices.Reverse(blocks)
	}
	return func(yield func(int64) bool) {
		for _, b := range blocks {
			for b.members != 0 {
				bit := bits.TrailingZeros64(b.members)
				if query.Newest {
					bit = bits.Len64(b.members) - 1
				}
				b.members &^= 1 << bit
				if position := b.number*64 + int64(bit); position > query.After && !yield(position) {
					return
				}
			}
		}
	}
}

// withAll may leave out the positions up to after.
func (x termIndex) withAll(terms []string, after int64) positions {
	if len(terms) == 0 {
		return nil
	}
	sets := make([]positions, len(terms))
	for i, term := range terms {
		sets[i] = x[term]
	}
	slices.SortFunc(sets, func(a, b positions) int { return len(a) - len(b) })
	start, _ := sets[0].search(after / 64)
	common := slices.Clone(sets[0][start:])
	for _, set := range sets[1:] {
		common = intersect(common, set)
	}
	return common
}

// intersect changes its first set.
func intersect(a, b positions) positions {
	const skipped = 16
	common := a[:0]
	for _, one := range a {
		for len(b) > skipped && b[skipped].number <= one.number {
			b = b[skipped:]
		}
		for len(b) > 0 && b[0].number < one.number {
			b = b[1:]
		}
		if len(b) > 0 && b[0].number == one.number && one.members&b[0].members != 0 {
			common = append(common, block{one.number, one.members & b[0].members})
		}
	}
	return common
}

func union(a, b positions) positions {
	if len(a) == 0 {
		return b
	}
	all := make(positions, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].number < b[0].number:
			all, a = append(all, a[0]), a[1:]
		case a[0].number > b[0].number:
			all, b = append(all, b[0]), b[1:]
		default:
			all, a, b = append(all, block{a[0].number, a[0].members | b[0].members}), a[1:], b[1:]
		}
	}
	return append(append(all, a...), b...)
}
