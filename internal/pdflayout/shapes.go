package pdflayout

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/qagen/qagen/internal/blocks"
)

// rule is a horizontal or vertical line: at is its y or x.
type rule struct {
	at, from, to float64
}

const (
	// thickest is the widest shape, in points, that is a rule.
	thickest = 4.6
	// snap is how far apart, in points, rules may be and still meet.
	snap = 2.5
	// maxRules is far above a page of tables. A page with more is a drawing.
	maxRules = 3000
)

// findRules joins thin shapes into rules, sorted by their place.
func findRules(shapes []Box) (across, down []rule) {
	for _, b := range shapes {
		if !plausible(b.Left, b.Top, b.Right, b.Bottom) {
			continue
		}
		switch {
		case b.height() <= thickest && b.width() > b.height():
			across = append(across, rule{(b.Top + b.Bottom) / 2, b.Left, b.Right})
		case b.width() <= thickest && b.height() > b.width():
			down = append(down, rule{(b.Left + b.Right) / 2, b.Top, b.Bottom})
		}
	}
	across, down = joinRules(across), joinRules(down)
	if len(across)+len(down) > maxRules {
		return nil, nil
	}
	return across, down
}

func joinRules(pieces []rule) []rule {
	const shortest = 5
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for i := 1; i < len(pieces); i++ {
		if pieces[i].at-pieces[i-1].at < 1 {
			pieces[i].at = pieces[i-1].at
		}
	}
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.from, b.from)) })
	var rules []rule
	for _, piece := range pieces {
		if last := len(rules) - 1; last >= 0 && rules[last].at == piece.at && piece.from <= rules[last].to+snap {
			rules[last].to = max(rules[last].to, piece.to)
		} else {
			rules = append(rules, piece)
		}
	}
	return slices.DeleteFunc(rules, func(r rule) bool { return r.to-r.from < shortest })
}

func firstRuleFrom(rules []rule, at float64) int {
	return sort.Search(len(rules), func(i int) bool { return rules[i].at >= at })
}

// applyDecorations marks the words that are struck out, and gives the rules that
// neither strike nor underline: those do not start and end with the text.
func applyDecorations(words []word, across []rule) []rule {
	touched := make([][]int, len(across))
	for i, w := range words {
		x, _ := w.centre()
		for k := firstRuleFrom(across, w.baseline-0.45*w.size); k < len(across) && across[k].at < w.baseline+0.2*w.size; k++ {
			if x >= across[k].from && x <= across[k].to {
				touched[k] = append(touched[k], i)
			}
		}
	}
	var rules []rule
	for k, r := range across {
		left, right, em, covered := math.Inf(1), math.Inf(-1), 0.0, 0.0
		for _, i := range touched[k] {
			w := words[i]
			left, right, em, covered = min(left, w.left), max(right, w.right), max(em, w.size), covered+w.right-w.left
		}
		if !near(left, r.from, 0.4*em) || !near(right, r.to, 0.7*em) || covered < 0.6*(r.to-r.from) {
			rules = append(rules, r)
			continue
		}
		for _, i := range touched[k] {
			if r.at < words[i].baseline-0.15*words[i].size {
				words[i].style |= blocks.Struck
			}
		}
	}
	return rules
}

// drawnBullets gives a word for each dot or box that is drawn before a line, as
// browsers draw bullets and checkboxes.
func drawnBullets(words []word, shapes []Box) []word {
	marks := slices.DeleteFunc(slices.Clone(shapes), func(b Box) bool {
		return !(b.width() >= 1.5 && b.width() <= 14 && near(b.width(), b.height(), 0.25*b.width()))
	})
	if len(marks) == 0 {
		return nil
	}
	slices.SortStableFunc(marks, func(a, b Box) int { return cmp.Compare(a.Top+a.Bottom, b.Top+b.Bottom) })
	var bullets []word
	for i, w := range words {
		reach := w.left - 2.5*w.size
		if i > 0 && near(words[i-1].baseline, w.baseline, 0.5*w.size) && words[i-1].left < w.left {
			reach = max(reach, words[i-1].right+0.3*w.size)
		}
		from := sort.Search(len(marks), func(k int) bool { return (marks[k].Top+marks[k].Bottom)/2 >= w.baseline-0.6*w.size })
		for _, mark := range marks[from:min(len(marks), from+50)] {
			if (mark.Top+mark.Bottom)/2 > w.baseline-0.1*w.size {
				break
			}
			if mark.Left >= reach && mark.Right <= w.left && mark.width() >= 0.2*w.size && mark.width() <= 1.2*w.size {
				bullet := word{text: "•", left: mark.Left, right: mark.Right, baseline: w.baseline, size: w.size, order: w.order}
				if mark.width() > 0.65*w.size {
					bullet.text = "☐"
				}
				bullets = append(bullets, bullet)
				break
			}
		}
	}
	return bullets
}
