package syntax

import (
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

var (
	scriptPrecedence = precedence("??", "||", "&&", "|", "^", "&", "== != === !==", "< > <= >= instanceof in", "<<", "+ -", "* / %", "**")
	pythonPrecedence = precedence("or", "and", "== != < > <= >= in is not", "|", "^", "&", "<< >>", "+ -", "* / // % @", "**")
	assignments      = strings.Fields("= += -= *= /= %= &= |= ^= **= <<= >>= //= @= &&= ||= ??=")
)

func precedence(levels ...string) map[string]int {
	table := map[string]int{}
	for i, level := range levels {
		for operator := range strings.FieldsSeq(level) {
			table[operator] = i + 1
		}
	}
	return table
}

// expression reads one expression, which ends at a comma.
func (p *parser) expression() *Node {
	defer p.descend()()
	if p.file.Python {
		return p.pythonExpression()
	}
	return p.scriptExpression()
}

// binary reads operators that bind tighter than a level.
func (p *parser) binary(level int) *Node {
	defer p.descend()()
	table := scriptPrecedence
	if p.file.Python {
		table = pythonPrecedence
	}
	first := p.at
	left := p.unary()
	for {
		t := p.peek(0)
		switch {
		case !p.file.Python && t.Is("as", "satisfies") && !p.onNewLine(0):
			p.next()
			p.skipType()
			left = p.node(Group, "", first, left)
		case t.Is(t.Text) && table[t.Text] > level:
			operator := p.next().Text
			for t.Is("is") && p.is("not") || t.Is("not") && p.is("in") || t.Is(">") && p.is(">", ">=") {
				operator += " " + p.next().Text
			}
			left = p.node(Binary, operator, first, left, p.binary(table[t.Text]))
		default:
			return left
		}
		p.descend()
	}
}

func (p *parser) unary() *Node {
	defer p.descend()()
	first := p.at
	switch {
	case p.file.Python && p.take("not"):
		return p.node(Unary, "not", first, p.binary(pythonPrecedence["and"]))
	case p.is("await", "-", "+", "~"), !p.file.Python && p.is("!", "typeof", "void", "delete", "++", "--"):
		return p.node(Unary, p.next().Text, first, p.unary())
	}
	return p.postfix(first, p.primary(), true)
}

func (p *parser) postfix(first int, n *Node, calls bool) *Node {
	defer p.descend()()
	for script := !p.file.Python; ; p.descend() {
		switch {
		case p.is("?.") && p.peek(1).Is("(", "["):
			p.next()
		case p.take(".", "?."):
			n = p.node(Member, p.leaf(Name).Name, first, n)
		case p.take("["):
			n = p.node(Index, "", first, append([]*Node{n}, p.list("]", p.subscript)...)...)
		case calls && p.take("("):
			n = p.node(Call, "", first, append([]*Node{n}, p.list(")", p.argument)...)...)
		case script && p.is("!") && !p.onNewLine(0):
			p.next()
			n = p.node(Group, "", first, n)
		case script && p.is("++", "--") && !p.onNewLine(0):
			n = p.node(Unary, p.next().Text, first, n)
		case script && strings.HasPrefix(p.peek(0).Text, "`"):
			n = p.node(Statement, "tag", first, n, p.primary())
		case script && p.skipTypeArguments():
		default:
			return n
		}
	}
}

func (p *parser) argument() *Node {
	first := p.at
	if p.file.Python && p.peek(0).Kind == lexer.Name && p.peek(1).Is("=") {
		name := p.next().Text
		p.next()
		return p.node(Pair, name, first, p.expression())
	}
	return p.element()
}

// element reads a member of a list: an expression, a spread or a comprehension.
func (p *parser) element() *Node {
	first := p.at
	switch {
	case p.is(",") && !p.file.Python:
		return p.node(Other, "", first)
	case p.file.Python && p.take("*", "**"), !p.file.Python && p.take("..."):
		return p.node(Unary, "...", first, p.expression())
	}
	return p.comprehension(first, p.expression())
}

func (p *parser) subscript() *Node {
	first := p.at
	var bounds []*Node
	for !p.done() && !p.is(",", "]") {
		if !p.take(":") {
			bounds = append(bounds, p.element())
		}
	}
	if len(bounds) == 1 && len(bounds[0].tokens) == p.at-first {
		return bounds[0]
	}
	return p.node(Statement, "slice", first, bounds...)
}

func (p *parser) primary() *Node {
	first, t := p.at, p.peek(0)
	switch {
	case t.Kind == lexer.String || t.Kind == lexer.Template:
		text := p.text()
		for kind := p.peek(0).Kind; p.file.Python && (kind == lexer.String || kind == lexer.Template); kind = p.peek(0).Kind {
			text = p.node(Binary, "+", first, text, p.text())
		}
		return text
	case t.Kind == lexer.Number:
		return p.leaf(Number)
	case t.Kind == lexer.Regexp:
		return p.leaf(Regexp)
	case p.take("("):
		items := p.list(")", p.element)
		if len(items) == 1 && !p.peek(-2).Is(",") {
			return p.node(Group, "", first, items...)
		}
		if !p.file.Python {
			return p.node(Statement, ",", first, items...)
		}
		return p.node(Array, "", first, items...)
	case p.take("["):
		return p.node(Array, "", first, p.list("]", p.element)...)
	case p.take("{"):
		if p.file.Python {
			return p.node(Object, "", first, p.list("}", p.pythonEntry)...)
		}
		return p.node(Object, "", first, p.list("}", p.property)...)
	case p.file.Python && t.Is("..."):
		return p.leaf(Other)
	case !p.file.Python && (t.Is("function", "class", "new") || t.Is("async") && p.peek(1).Is("function")):
		return p.scriptPrimary()
	}
	return p.leaf(Name)
}

func (p *parser) text() *Node {
	first, t := p.at, p.peek(0)
	if t.Kind == lexer.String {
		return p.leaf(String)
	}
	p.next()
	var fields []*Node
	for _, part := range t.Parts {
		if part.Tokens == nil {
			continue
		}
		if inner := newParser(p.file, part.Tokens, p.depth); !inner.done() {
			fields = append(fields, inner.element())
			inner.take("=")
			inner.finish()
		}
	}
	return p.node(Template, "", first, fields...)
}
