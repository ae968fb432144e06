package stepdefs

import (
	"iter"
	"slices"
)

// pieceLength is that of the part of its literal under which a definition is listed, in bytes.
const pieceLength = 6

// literalIndex finds the few definitions that may match a step, so that a large library costs no more than a small one.
type literalIndex struct {
	// byPiece lists each definition under the rarest piece of its literals, and the others are those that have none.
	byPiece map[string][]int
	others  []int
}

func indexLiterals(definitions []definition) literalIndex {
	counts := map[string]int{}
	for _, d := range definitions {
		for piece := range pieces(d.literals...) {
			counts[piece]++
		}
	}
	x := literalIndex{byPiece: map[string][]int{}}
	for i, d := range definitions {
		rarest := ""
		for piece := range pieces(d.literals...) {
			if rarest == "" || counts[piece] < counts[rarest] {
				rarest = piece
			}
		}
		if rarest == "" {
			x.others = append(x.others, i)
		} else {
			x.byPiece[rarest] = append(x.byPiece[rarest], i)
		}
	}
	return x
}

// candidates gives, in order, the places of the definitions that a step in lower case may match.
func (x literalIndex) candidates(step string) []int {
	places := slices.Clone(x.others)
	for piece := range pieces(step) {
		places = append(places, x.byPiece[piece]...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func pieces(texts ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range texts {
			for i := range len(text) - pieceLength + 1 {
				if !yield(text[i : i+pieceLength]) {
					return
				}
			}
		}
	}
}
