package dataflow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

// Holes matches each [Hole] in a text.
var Holes = lazy.Regexp("\uFDD0[a-p]*\uFDD1")

var formatField = lazy.Regexp(`\{\w*\}|%[sd]`)

// Hole gives the mark that stands for an expression within a text. It is the same for the same
// source, and holds no digit and no sign.
func Hole(n *syntax.Node) string {
	var letters []byte
	for _, c := range []byte(n.Text()) {
		letters = append(letters, 'a'+c>>4, 'a'+c&15)
	}
	return "\uFDD0" + string(letters) + "\uFDD1"
}

// Text is what can be known of a text or a pattern without running the code.
type Text struct {
	// Value has a [Hole] for each of Fields.
	Value  string
	Fields []*syntax.Node
	Regexp bool
}

// TextOf reads an expression as it stands. Where that is no literal, the whole of it is one field.
func TextOf(n *syntax.Node) Text {
	var text Text
	add := func(part Text) { text.Value, text.Fields = text.Value+part.Value, append(text.Fields, part.Fields...) }
	switch n = n.Inner(); {
	case n.Is(syntax.String), n.Is(syntax.Number):
		text.Value = n.Name
	case n.Is(syntax.Unary, "-") && n.Kid(0).Is(syntax.Number):
		text.Value = "-" + n.Kid(0).Name
	case n.Is(syntax.Regexp):
		text.Value, text.Regexp = n.Text(), true
	case IsPattern(n):
		add(TextOf(n.Kid(1)))
		text.Value, text.Regexp = "/"+text.Value+"/", true
		for _, flags := range n.Kids[2:] {
			text.Value += strings.NewReplacer("flags=", "", "re.IGNORECASE", "i", "re.I", "i", `"`, "", "'", "").Replace(flags.Text())
		}
	case n.Is(syntax.Template):
		fields := n.Kids
		for _, part := range n.Tokens()[0].Parts {
			if text.Value += part.Text; len(part.Tokens) > 0 && len(fields) > 0 {
				add(field(fields[0]))
				fields = fields[1:]
			}
		}
	case n.Is(syntax.Binary, "+"):
		add(TextOf(n.Kid(0)))
		add(TextOf(n.Kid(1)))
	case n.Callee() == "format" && n.Kid(0).Kid(0).Is(syntax.String) && len(formatField.FindAllString(n.Kid(0).Kid(0).Name, -1)) == len(n.Kids)-1:
		for i, literal := range formatField.Split(n.Kid(0).Kid(0).Name, -1) {
			if text.Value += literal; i+1 < len(n.Kids) {
				add(field(n.Kid(i + 1)))
			}
		}
	default:
		return field(n)
	}
	return text
}

func field(n *syntax.Node) Text { return Text{Value: Hole(n), Fields: []*syntax.Node{n}} }

// IsPattern tells whether a node makes a regular expression from a text.
func IsPattern(n *syntax.Node) bool {
	return n.Is(syntax.Call) && len(n.Kids) > 1 && (n.Kid(0).Is(syntax.Name, "RegExp") || n.Kid(0).Text() == "re.compile")
}

// around gives the texts before and after an operand of a template or a sum.
func around(n *syntax.Node) (before, after string) {
	if n.Parent.Is(syntax.Binary) {
		if n == n.Parent.Kid(0) {
			return "", TextOf(n.Parent.Kid(1)).Value
		}
		return TextOf(n.Parent.Kid(0)).Value, ""
	}
	whole := TextOf(n.Parent).Value
	holes := Holes.FindAllStringIndex(whole, -1)
	at := holes[slices.Index(n.Parent.Kids, n)]
	return whole[:at[0]], whole[at[1]:]
}

// Match compares a text that has holes with one that has none, and gives what fills each hole.
func Match(pattern, text string) (fillings []string, ok bool) {
	literals := Holes.Split(pattern, -1)
	if len(literals) == 1 {
		return nil, pattern == text
	}
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(strings.ToValidUTF8(literal, ""))
	}
	found := regexp.MustCompile("(?s)^" + strings.Join(literals, "(.*?)") + "$").FindStringSubmatch(text)
	if found == nil {
		return nil, false
	}
	return found[1:], true
}
