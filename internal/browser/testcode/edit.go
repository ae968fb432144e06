package testcode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// edit replaces a range of a file.
type edit struct {
	// near is a node of the statement that gets the comment.
	near       *syntax.Node
	start, end int
	text       string
}

func replacing(n *syntax.Node, text string) edit { return edit{n, n.Start, n.End, text} }

func languageOf(f *syntax.File) codegen.Language {
	if f.Python {
		return codegen.Python
	}
	return codegen.TypeScript
}

// apply makes the edits, each with the hypothesis above it, and gives the files that change.
func apply(edits []edit, hypothesis string) (Files, error) {
	byFile := map[*syntax.File][]edit{}
	for _, e := range edits {
		if Generated([]byte(e.near.File.Source)) {
			return nil, fmt.Errorf("%s is generated, so an edit there would be lost: change what it is generated from", e.near.File.Path)
		}
		byFile[e.near.File] = append(byFile[e.near.File], comment(e.near, hypothesis), e)
	}
	changed := Files{}
	for file, edits := range byFile {
		slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
		var content []byte
		at := 0
		for _, e := range slices.CompactFunc(edits, func(a, b edit) bool { return a.start == b.start && a.end == b.end && a.text == b.text }) {
			if e.start < at {
				return nil, errors.New("two places need different edits of the same source")
			}
			content, at = append(append(content, file.Source[at:e.start]...), e.text...), e.end
		}
		changed[file.Path] = append(content, file.Source[at:]...)
	}
	return changed, nil
}

// nextLineDirective matches a comment that must stay just above its line.
var nextLineDirective = lazy.Regexp(`qagen:allow|Step[ :]|-next-line|@ts-|-ignore`)

func comment(near *syntax.Node, hypothesis string) edit {
	file, anchor := near.File, near
	for anchor.Parent != nil && (!file.StartsLine(anchor.Start) || !anchor.Parent.Is(syntax.Block) && !isTableEntry(anchor)) {
		anchor = anchor.Parent
	}
	start := anchor.Start
	if anchor.Parent == nil {
		// The statement shares its line with one before it, or with a comment.
		start = startOfLeader(file, near)
	}
	text := languageOf(file).Comment("HYPOTHESIS: " + hypothesis)
	above := file.CommentsAbove(file.LineAt(start))
	for _, c := range above {
		if hypothesisLine.MatchString(c.Text) {
			return edit{near, c.Offset, c.Offset + len(c.Text), text}
		}
	}
	for ; len(above) > 0 && nextLineDirective.MatchString(above[0].Text); above = above[1:] {
		start = above[0].Offset
	}
	return edit{near, start, start, text + lineBreakAt(file, start)}
}

// startOfLeader gives the start of the last statement of a file that begins a line before a node.
func startOfLeader(file *syntax.File, n *syntax.Node) int {
	for _, statement := range slices.Backward(file.Root.Kids) {
		if statement.Start <= n.Start && file.StartsLine(statement.Start) {
			return statement.Start
		}
	}
	return file.Root.Kids[0].Start
}

func isTableEntry(n *syntax.Node) bool {
	return n.Parent.Is(syntax.Object) && (!n.Parent.Parent.Is(syntax.Call) || n.Parent.Parent.Callee() == "freeze")
}

// lineBreakAt gives the file's line end, and the indentation of the line that holds an offset.
func lineBreakAt(file *syntax.File, offset int) string {
	line := file.Source[file.LineStart(file.LineAt(offset)):offset]
	line = strings.TrimPrefix(line, "\uFEFF")
	indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.Contains(file.Source, "\r\n") {
		return "\r\n" + indentation
	}
	return "\n" + indentation
}

// withOption sets an option of a call.
func withOption(l link, name, value string) edit {
	if old := l.Option(name); old != nil {
		if old.Parent.Start == old.Start {
			value = name + ": " + value
		}
		return replacing(old, value)
	}
	option, last := name+": "+value, l.Node.Kid(-1)
	switch {
	case l.Node.File.Python:
		option = name + "=" + value
	case len(l.Options) > 0:
		last = l.Options[len(l.Options)-1]
	case last.Is(syntax.Object) && len(last.Kids) == 0:
		return replacing(last, "{ "+option+" }")
	default:
		option = "{ " + option + " }"
	}
	if len(l.Node.Kids) == 1 {
		return edit{l.Node, l.Node.End - 1, l.Node.End - 1, option}
	}
	if last.File.StartsLine(last.Start) {
		return edit{l.Node, last.End, last.End, "," + lineBreakAt(last.File, last.Start) + option}
	}
	return edit{l.Node, last.End, last.End, ", " + option}
}
