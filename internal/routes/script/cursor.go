package script

import (
	"slices"

	"github.com/qagen/qagen/internal/lexer"
)

const maxSyntaxDepth = 300

// Cursor is a parser's place in tokens. It knows which brackets belong together, so what
// a parser does not understand spoils no more than the brackets around it.
type Cursor struct {
	Tokens []lexer.Token
	At     int
	end    int
	closer []int
	depth  int
}

// NewCursor drops the comments from tokens.
func NewCursor(tokens []lexer.Token) Cursor {
	tokens = slices.DeleteFunc(tokens, func(t lexer.Token) bool { return t.Kind == lexer.Comment })
	c := Cursor{Tokens: tokens, end: len(tokens), closer: make([]int, len(tokens))}
	var open []int
	for i, t := range tokens {
		c.closer[i] = i
		switch {
		case t.Kind == lexer.Indent || t.Is("(", "[", "{"):
			open, c.closer[i] = append(open, i), len(tokens)
		case len(open) > 0 && (t.Kind == lexer.Dedent || t.Is(")", "]", "}")):
			c.closer[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	return c
}

// Done is true at the end of the current brackets.
func (c *Cursor) Done() bool { return c.At >= c.end }

// Peek gives the zero token outside the current brackets.
func (c *Cursor) Peek(ahead int) lexer.Token {
	if i := c.At + ahead; i >= 0 && i < c.end {
		return c.Tokens[i]
	}
	return lexer.Token{}
}

// Is tests the next token.
func (c *Cursor) Is(texts ...string) bool { return c.At < c.end && c.Tokens[c.At].Is(texts...) }

// Take passes the next token, if it is one of the texts.
func (c *Cursor) Take(texts ...string) bool {
	if !c.Is(texts...) {
		return false
	}
	c.At++
	return true
}

// Next passes one token or, at an opening bracket, all up to its end.
func (c *Cursor) Next() lexer.Token {
	t := c.Peek(0)
	c.At += c.Width()
	return t
}

// Width is the number of tokens that Next would pass.
func (c *Cursor) Width() int {
	if c.Done() {
		return 0
	}
	return min(c.closer[c.At]+1, c.end) - c.At
}

// Inside calls read within the brackets that open here, and then passes them.
func (c *Cursor) Inside(read func()) {
	if c.Done() {
		return
	}
	outer, after := c.end, c.At+c.Width()
	c.end = min(c.closer[c.At], outer)
	c.At++
	c.Nested(func() Node { read(); return nil })
	c.At, c.end = after, outer
}

// Each calls read until the current brackets end, and passes any token at which it sticks.
func (c *Cursor) Each(read func()) {
	for !c.Done() {
		before := c.At
		if read(); c.At == before {
			c.Next()
		}
	}
}

// Separated calls read for each of the items in the brackets that open here.
func (c *Cursor) Separated(read func()) {
	c.Inside(func() {
		for !c.Done() {
			for read(); !c.Done() && !c.Take(","); {
				c.Next()
			}
		}
	})
}

// Nested bounds a parser's recursion.
func (c *Cursor) Nested(read func() Node) Node {
	if c.depth >= maxSyntaxDepth {
		c.Next()
		return nil
	}
	c.depth++
	n := read()
	c.depth--
	return n
}

// Operators reads operands with the binary operators between them. operator passes the next one
// if its strength is at least the given, and returns its spelling and strength, or else 0.
func (c *Cursor) Operators(weakest int, operand func() Node, operator func(weakest int) (string, int)) Node {
	left := c.Nested(operand)
	for {
		op, strength := operator(weakest)
		if strength == 0 {
			return left
		}
		left = &Binary{Op: op, Left: left, Right: c.Operators(strength+1, operand, operator)}
	}
}

// Constant gives the node of a literal token. parse reads the expressions within a template.
func Constant(t lexer.Token, parse func(Cursor) Node) Node {
	switch t.Kind {
	case lexer.String:
		return Quoted(t.Value)
	case lexer.Number:
		return &Literal{Value: Scalar{Kind: NumberKind, Text: t.Text}}
	case lexer.Regexp:
		return &Literal{Value: Scalar{Kind: RegexpKind, Text: t.Text}}
	case lexer.Template:
		concat := &Concat{}
		for _, part := range t.Parts {
			if part.Tokens == nil {
				concat.Parts = append(concat.Parts, Quoted(part.Text))
			} else {
				concat.Parts = append(concat.Parts, parse(NewCursor(slices.Clone(part.Tokens))))
			}
		}
		return concat
	}
	return nil
}
