package guard

import (
	"slices"
	"sort"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	// directive matches a comment that qagen, an interpreter or a checker acts on.
	directive = lazy.Regexp(`qagen:\w|^#!|^#.*coding[:=]|^///|` +
		`^(//|#|/\*+)\s*(Step( \(.*\))?:|The steps of:|@ts-|@jsx|type: ?ignore|noqa|eslint-)`)
	doNotEdit  = lazy.Regexp(`(?i)\bdo not edit\b|@generated\b`)
	hypothesis = lazy.Regexp(`^(//|#) HYPOTHESIS:`)
)

// marker is a comment that is more than prose.
type marker struct {
	text string
	// owner is the name of the function that holds or follows it.
	owner string
}

func (c *checker) compareComments(a, b *syntax.File) {
	for _, comment := range b.Comments {
		// In JavaScript, what follows one of these on the comment's line is code.
		if strings.ContainsAny(comment.Text, "\u2028\u2029\x00") && !slices.ContainsFunc(a.Comments, func(t lexer.Token) bool { return t.Text == comment.Text }) {
			c.rejectFile(b.Path, Unreadable, "a comment holds a hidden line break")
		}
	}
	kept := map[marker]int{}
	for _, comment := range b.Comments {
		kept[markerOf(b, comment)]++
	}
	for _, comment := range a.Comments {
		m := markerOf(a, comment)
		if kept[m]--; kept[m] >= 0 {
			continue
		}
		if isProse := !hypothesis.MatchString(m.text); directive.MatchString(m.text) || isProse && doNotEdit.MatchString(m.text) {
			c.add(Violation{a.Path, comment.Line, MarkerChanged, "the marker " + brief(m.text) + " is removed, changed or moved"})
		} else if isProse && speaksOfTime(m.text) {
			c.add(Violation{a.Path, comment.Line, TimeIsExpected, "the comment " + brief(m.text) + " states a time, and is removed or changed"})
		}
	}
	for _, comment := range b.Comments {
		// This marker only makes the audit stricter.
		if m := markerOf(b, comment); kept[m] > 0 && directive.MatchString(strings.Replace(m.text, codegen.ByModel, "", 1)) {
			c.add(Violation{a.Path, comment.Line, MarkerChanged, "the marker " + brief(m.text) + " is added"})
		}
	}
}

func markerOf(f *syntax.File, comment lexer.Token) marker {
	m := marker{text: words.OneLine(comment.Text)}
	for n := f.Root; n != nil; {
		n = n.Kid(sort.Search(len(n.Kids), func(i int) bool { return n.Kids[i].End >= f.LineStart(comment.Line) }))
		if n.Is(syntax.Func) && n.Kid(0).Is(syntax.Name) {
			m.owner = n.Kid(0).Name
		}
	}
	return m
}
