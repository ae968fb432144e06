package syntax

import (
	"fmt"
	"slices"
	"sort"

	"github.com/qagen/qagen/internal/lexer"
)

// maxDepth bounds the height of a tree, and so the stack of all who walk it.
const maxDepth = 400

// File is a source file.
type File struct {
	Path   string
	Source string
	Python bool
	// Root is a Block. It is empty if there is an Err.
	Root     *Node
	Comments []lexer.Token
	Err      error
	// lines holds the offset at which each line starts.
	lines []int
}

// Parse reads a file in the language of its extension.
func Parse(name string, content []byte) *File {
	language, known := lexer.LanguageOf(name)
	f := &File{Path: name, Source: string(content), Python: known && language == lexer.Python, lines: []int{0}}
	for i, c := range content {
		if c == '\n' || c == '\r' && (i+1 == len(content) || content[i+1] != '\n') {
			f.lines = append(f.lines, i+1)
		}
	}
	if !known {
		f.Err = fmt.Errorf("%s is not TypeScript, JavaScript or Python", name)
	} else if tokens, faults := lexer.Scan(language, content); len(faults) > 0 {
		f.Err = fmt.Errorf("%s:%w", name, faults[0])
	} else {
		p := newParser(f, tokens, 0)
		f.Root = p.node(Block, "", 0, p.statements()...)
		p.finish()
	}
	if f.Err != nil {
		f.Root = &Node{Kind: Block, File: f}
	}
	f.Root.Start, f.Root.End = 0, len(content)
	return f
}

// LineAt gives the line of an offset, from 1.
func (f *File) LineAt(offset int) int { return sort.SearchInts(f.lines, offset+1) }

// LineStart gives the offset at which a line begins, or the file's length for a line past its end.
func (f *File) LineStart(line int) int {
	if line > len(f.lines) {
		return len(f.Source)
	}
	return f.lines[max(line, 1)-1]
}

// CommentsAbove gives the comments that have the lines just above a line to themselves, the nearest first.
func (f *File) CommentsAbove(line int) []lexer.Token {
	var above []lexer.Token
	for _, comment := range slices.Backward(f.Comments) {
		if f.LineAt(comment.Offset+len(comment.Text)-1) == line-1 && f.StartsLine(comment.Offset) {
			above, line = append(above, comment), comment.Line
		}
	}
	return above
}

// StartsLine tells whether only indentation stands before an offset on its line.
func (f *File) StartsLine(offset int) bool {
	for _, c := range f.Source[f.LineStart(f.LineAt(offset)):offset] {
		if c != ' ' && c != '\t' && c != '\uFEFF' {
			return false
		}
	}
	return true
}

type parser struct {
	file      *File
	tokens    []lexer.Token
	at, depth int
}

func newParser(f *File, tokens []lexer.Token, depth int) *parser {
	p := &parser{file: f, depth: depth}
	for _, t := range tokens {
		if t.Kind == lexer.Comment {
			f.Comments = append(f.Comments, t)
		} else {
			p.tokens = append(p.tokens, t)
		}
	}
	return p
}

func (p *parser) done() bool { return p.at >= len(p.tokens) || p.file.Err != nil }

func (p *parser) peek(ahead int) lexer.Token {
	if i := p.at + ahead; i >= 0 && i < len(p.tokens) && p.file.Err == nil {
		return p.tokens[i]
	}
	return lexer.Token{}
}

func (p *parser) is(texts ...string) bool { return p.peek(0).Is(texts...) }

func (p *parser) next() lexer.Token {
	t := p.peek(0)
	p.at = min(p.at+1, len(p.tokens))
	return t
}

func (p *parser) take(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.at++
	}
	return found
}

func (p *parser) takeKind(kind lexer.Kind) bool {
	found := p.peek(0).Kind == kind
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.fail("expected " + text)
	}
}

func (p *parser) finish() {
	if !p.done() {
		p.fail("unexpected " + p.peek(0).Text)
	}
}

// fail keeps the first error, after which the parser sees no more tokens.
func (p *parser) fail(message string) {
	if p.file.Err != nil {
		return
	}
	at := lexer.Token{Line: 1, Column: 1}
	if len(p.tokens) > 0 {
		at = p.tokens[min(p.at, len(p.tokens)-1)]
	}
	p.file.Err = fmt.Errorf("%s:%d:%d: %s", p.file.Path, at.Line, at.Column, message)
}

// descend goes one level down, and gives the way back up.
func (p *parser) descend() func() {
	depth := p.depth
	if p.depth++; p.depth > maxDepth {
		p.fail("the nesting is too deep")
	}
	return func() { p.depth = depth }
}

// onNewLine tells whether a line ends before the token that is so far ahead.
func (p *parser) onNewLine(ahead int) bool {
	last := p.peek(ahead - 1)
	return p.peek(ahead).Line > p.file.LineAt(last.Offset+len(last.Text))
}

// node spans the tokens from first to the cursor.
func (p *parser) node(kind Kind, name string, first int, kids ...*Node) *Node {
	n := &Node{Kind: kind, Name: name, File: p.file, Kids: kids, tokens: p.tokens[first:max(first, p.at)]}
	if first > 0 {
		n.Start = p.tokens[first-1].Offset + len(p.tokens[first-1].Text)
	}
	if len(n.tokens) > 0 {
		n.Start = n.tokens[0].Offset
	}
	n.End = n.Start
	for _, t := range slices.Backward(n.tokens) {
		if t.Text != "" {
			n.End = t.Offset + len(t.Text)
			break
		}
	}
	for _, kid := range kids {
		kid.Parent = n
	}
	return n
}

// leaf makes a node of the next token.
func (p *parser) leaf(kind Kind) *Node {
	first := p.at
	t := p.next()
	if kind == String || kind == Regexp {
		return p.node(kind, t.Value, first)
	}
	if kind == Name && t.Kind != lexer.Name {
		p.fail("expected a name")
	}
	return p.node(kind, t.Text, first)
}

// list reads items between commas, and the closing bracket.
func (p *parser) list(closing string, item func() *Node) []*Node {
	var items []*Node
	for !p.done() && !p.is(closing) {
		if items = append(items, item()); !p.take(",") {
			break
		}
	}
	p.expect(closing)
	return items
}

// skipBrackets passes the bracket at the cursor and all that it holds.
func (p *parser) skipBrackets() {
	for depth := 0; !p.done(); {
		if t := p.next(); t.Is("(", "[", "{") {
			depth++
		} else if t.Is(")", "]", "}") {
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

func (p *parser) statements() []*Node {
	if p.file.Python {
		return p.pythonStatements()
	}
	return p.scriptStatements()
}
