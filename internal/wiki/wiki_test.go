package wiki_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/wiki"
)

// sketch writes each block on a line, and a styled span as <style:text>.
func sketch(content []blocks.Block) []string {
	var lines []string
	compose.Walk(content, func(block *blocks.Block) {
		var parts []string
		for _, line := range block.Lines {
			text := ""
			for _, span := range line.Spans {
				if name := map[blocks.Style]string{blocks.Bold: "b", blocks.Italic: "i", blocks.Monospace: "code", blocks.Struck: "s"}[span.Style]; name != "" {
					span.Text = "<" + name + ":" + span.Text + ">"
				}
				text += span.Text
			}
			parts = append(parts, text)
		}
		for _, item := range block.Items {
			parts = append(parts, "item"+item.Marker)
		}
		for _, row := range block.Rows {
			parts = append(parts, fmt.Sprint(len(row.Cells), " cells"))
		}
		prefix := map[blocks.Kind]string{blocks.Heading: fmt.Sprint("h", block.Level, " "), blocks.Code: block.Language + " code ", blocks.Rule: "rule"}[block.Kind]
		lines = append(lines, prefix+strings.Join(parts, " / "))
	})
	return lines
}

var samples = map[string][]string{
	"h3. *Rules*\n----\nbq. Be kind.":                                          {"h3 <b:Rules>", "rule", "Be kind."},
	"# one\n#* inner\n# two\ngoes on\n*Notes:*\n# new":                         {"item1. / item2.", "one", "item", "inner", "two / goes on", "<b:Notes:>", "item1.", "new"},
	"a\n{code:gherkin}Given *x*\n  Then y{code}\nb":                            {"a", "gherkin code Given *x* /   Then y", "b"},
	"{panel:title=Rules|bgColor=#fff}\n* a\n{panel}":                           {"<b:Rules>", "item", "a"},
	"||A||B||\n|[x|http://e.example]| |":                                       {"2 cells / 2 cells", "A", "B", "x"},
	"_i_ -old- +u+ {{a_b*}} {*}x{*}y":                                          {"<i:i> <s:old> u <code:a_b*> <b:x>y"},
	"{color:red}Red{color} !a.png|width=2! [~sam]":                             {"Red sam"},
	`one\\ two \*not bold\*`:                                                   {"one / two *not bold*"},
	`2*3*4, -5 to 5-, a_b_c, [TBD], [a|b], \\host\share, a - b - c, --dry-run`: {`2*3*4, -5 to 5-, a_b_c, [TBD], [a|b], \\host\share, a - b - c, --dry-run`},
}

func TestRead(t *testing.T) {
	for source, want := range samples {
		assert.Equal(t, want, sketch(wiki.Read(source)), source)
	}
}

func FuzzRead(f *testing.F) {
	for source := range samples {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		compose.Walk(wiki.Read(source), func(block *blocks.Block) {
			assert.Positive(t, block.Position.Line)
			assert.LessOrEqual(t, block.Position.Line, strings.Count(source, "\n")+1)
		})
	})
}
