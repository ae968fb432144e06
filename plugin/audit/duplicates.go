package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
)

// smallestDuplicate is in tokens: about three short statements. Less is not worth sharing.
const smallestDuplicate = 28

// stepComment stands above a method that a generated spec calls. Each requirement has its own on purpose.
var stepComment = lazy.Regexp(`^Step( \([a-z, ]+\))?:`)

func (v *policyReview) judgeDuplicates(scripts []*script) {
	first := map[string]*scope{}
	for _, p := range scripts {
		if p.isGenerated() {
			continue
		}
		reportedUntil := -1
		for _, s := range p.scopes {
			shape := p.shapeOf(s)
			if shape == "" || s.params < reportedUntil {
				continue
			}
			original := first[shape]
			if original == nil {
				first[shape] = s
				continue
			}
			reportedUntil = s.close
			at := original.in.position(original.start)
			message := fmt.Sprintf("%s has the same body as %s in %s:%d", s.fullName(), original.fullName(), at.File, at.Line)
			v.flag(breach{place{p, p.headerOf(s)}, duplicateHelper, message, "keep one, and share it"})
		}
	}
}

func (f *function) fullName() string { return strings.TrimPrefix(f.owner+"."+f.name, ".") }

// headerOf gives the first token of a function.
func (p *script) headerOf(s *scope) int {
	first := s.params
	for first > 0 && p.at(first-1).Offset >= s.start && p.at(first-1).Line > 0 && !p.startsLine(first) {
		first--
	}
	return first
}

func (p *script) isStepMethod(s *scope) bool {
	line := p.line(s.start) - 1
	for ; p.isCommentLine(line); line-- {
		if slices.ContainsFunc(p.comments, func(c comment) bool { return p.line(c.offset) == line && stepComment.MatchString(c.text) }) {
			return true
		}
	}
	return false
}

// shapeOf gives a helper's body with its own names numbered, and without layout. It is empty for what is no helper, or too small.
func (p *script) shapeOf(s *scope) string {
	if s.name == "" || s.role == test || s.role == thenStep || s.name == "constructor" || s.name == "__init__" || s.close-s.open < smallestDuplicate {
		return ""
	}
	numbers := map[string]int{}
	for i := s.params; i < s.close; i++ {
		if _, known := numbers[p.at(i).Value]; !known && p.isName(i) && slices.Contains(p.bindings[p.at(i).Value], i) && !p.is(i, "self", "cls") {
			numbers[p.at(i).Value] = -1
		}
	}
	shape, used := []string{string(p.language)}, 0
	for i := s.open + 1; i < s.close || i == s.close && p.is(s.open, "=>"); i++ {
		t := p.at(i)
		isLabel := p.isMember(i) || p.isKey(i) || p.isPython() && p.is(i+1, "=") && p.is(i-1, "(", ",")
		switch number, isOwn := numbers[t.Value]; {
		case t.Kind == lexer.Newline, t.Is(";"), t.Is(",") && p.is(i+1, ")", "]", "}"):
		case t.Kind == lexer.Indent, t.Kind == lexer.Dedent:
			if i > s.open+2 {
				shape = append(shape, fmt.Sprint("block", t.Kind))
			}
		case t.Kind == lexer.Name && isOwn && !isLabel:
			if number < 0 {
				number, numbers[t.Value], used = used, used, used+1
			}
			shape = append(shape, fmt.Sprint("$", number))
		case t.Kind == lexer.String:
			shape = append(shape, `"`+t.Value)
		case t.Kind == lexer.Template:
			for _, part := range t.Parts { // What it embeds follows as tokens.
				shape = append(shape, "`"+part.Text)
			}
		case t.Is("let", "var"):
			shape = append(shape, "const")
		default:
			shape = append(shape, t.Text)
		}
	}
	if len(shape) <= smallestDuplicate || p.isStepMethod(s) {
		return ""
	}
	return strings.Join(shape, "\x00")
}
