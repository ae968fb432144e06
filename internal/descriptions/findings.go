package descriptions

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// shownPerCode is how many different messages of one kind are given in full.
const shownPerCode = 5

// Findings collects diagnostics. A generated description repeats one mistake
// hundreds of times, so like findings are joined. The zero value is ready to use.
type Findings struct {
	groups    []*group
	byMessage map[string]*group
	seen      map[parse.Diagnostic]bool
}

// group is one message, with every place that it is about.
type group struct {
	parse.Diagnostic
	places []parse.Position
}

// Warn adds a warning.
func (f *Findings) Warn(at parse.Position, code, message, hint string) {
	f.add(parse.Diagnostic{Position: at, Severity: parse.SeverityWarning, Code: code, Message: message, Hint: hint})
}

// Note adds a note.
func (f *Findings) Note(at parse.Position, code, message, hint string) {
	f.add(parse.Diagnostic{Position: at, Severity: parse.SeverityNote, Code: code, Message: message, Hint: hint})
}

func (f *Findings) add(d parse.Diagnostic) {
	if f.seen == nil {
		f.seen, f.byMessage = map[parse.Diagnostic]bool{}, map[string]*group{}
	}
	if f.seen[d] {
		return
	}
	f.seen[d] = true
	g := f.byMessage[d.Message]
	if g == nil {
		g = &group{Diagnostic: d}
		f.byMessage[d.Message], f.groups = g, append(f.groups, g)
	}
	g.places = append(g.places, d.Position)
}

// Diagnostics gives the findings in source order, those of the main file first.
func (f *Findings) Diagnostics(main string) []parse.Diagnostic {
	rank := func(at parse.Position) string {
		if at.File == main {
			return ""
		}
		return at.File
	}
	order := func(a, b parse.Position) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line))
	}
	for _, g := range f.groups {
		slices.SortFunc(g.places, order)
		g.Position = g.places[0]
	}
	slices.SortStableFunc(f.groups, func(a, b *group) int { return order(a.Position, b.Position) })

	var shown []*group
	counts, last := map[string]int{}, map[string]*group{}
	others := map[*group][]parse.Position{}
	for _, g := range f.groups {
		if counts[g.Code]++; counts[g.Code] <= shownPerCode {
			shown, last[g.Code] = append(shown, g), g
		} else {
			others[last[g.Code]] = append(others[last[g.Code]], g.places...)
		}
	}
	var diagnostics []parse.Diagnostic
	for _, g := range shown {
		d := g.Diagnostic
		if len(g.places) > 1 {
			d.Message += fmt.Sprintf(" (also at %s)", lines(g.places[1:], d.Position.File))
		}
		if rest := others[g]; len(rest) > 0 {
			slices.SortFunc(rest, order)
			d.Message += fmt.Sprintf("; %d more of this kind at %s", len(rest), lines(rest, d.Position.File))
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func lines(places []parse.Position, file string) string {
	names := make([]string, len(places))
	for i, at := range places {
		if names[i] = strconv.Itoa(at.Line); at.File != file {
			names[i] = at.String()
		}
	}
	if names = slices.Compact(names); len(names) == 1 {
		return "line " + names[0]
	}
	return "lines " + words.Some(names, 4)
}
