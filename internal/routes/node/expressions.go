package node

import (
	"strings"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

var null script.Node = &script.Literal{Value: script.Scalar{}}

func (p *parser) expression() script.Node {
	n := p.assignment()
	for p.Take(",") {
		n = &script.Binary{Op: ",", Left: n, Right: p.assignment()}
	}
	return n
}

func (p *parser) assignment() script.Node {
	return p.Nested(func() script.Node {
		if p.startsArrow() {
			return p.arrow()
		}
		n := p.Operators(1, p.operand, p.operator)
		switch {
		case p.Take("?"):
			choice := &script.Choice{Test: n, Then: p.assignment()}
			p.Take(":")
			choice.Else = p.assignment()
			return choice
		case p.Take("="):
			return &script.Assign{Target: n, Value: p.assignment()}
		case p.Is("+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "||=", "&&=", "??="):
			op := strings.TrimSuffix(p.Next().Text, "=")
			return &script.Assign{Target: n, Value: &script.Binary{Op: op, Left: n, Right: p.assignment()}}
		}
		return n
	})
}

var strengths = map[string]int{
	"??": 1, "||": 1, "&&": 2, "|": 3, "^": 3, "&": 3, "==": 4, "!=": 4, "===": 4, "!==": 4,
	"<": 5, ">": 5, "<=": 5, ">=": 5, "in": 5, "instanceof": 5, "<<": 6, "+": 7, "-": 7, "*": 8, "/": 8, "%": 8, "**": 9,
}

func (p *parser) operator(weakest int) (string, int) {
	op := p.Peek(0).Text
	strength := strengths[op]
	if strength < weakest {
		return "", 0
	}
	for p.Next(); op == ">" && p.Take(">", ">="); {
		continue
	}
	if op == "===" || op == "!==" {
		op = op[:2]
	}
	return op, strength
}

func (p *parser) operand() script.Node {
	switch {
	case p.Is("!", "typeof"):
		return &script.Unary{Op: p.Next().Text, Of: p.Nested(p.operand)}
	case p.Is("-") && p.Peek(1).Kind == lexer.Number:
		return &script.Literal{Value: script.Scalar{Kind: script.NumberKind, Text: p.Next().Text + p.Next().Text}}
	case p.Take("await", "yield", "void", "delete", "+", "-", "~", "++", "--"), p.skipTypeArguments():
		return p.Nested(p.operand)
	}
	n := p.postfix()
	for !p.onNewLine() && p.Take("as", "satisfies") {
		p.typeName()
	}
	return n
}

func (p *parser) postfix() script.Node {
	isNew := !p.Peek(1).Is(".") && p.Take("new")
	n := p.primary()
	for {
		switch {
		case p.Is("?.") && p.Peek(1).Is("(", "["), p.Is("!", "++", "--") && !p.onNewLine():
			p.Next()
		case p.Take(".", "?."):
			n = &script.Member{Of: n, Name: p.Next().Text}
		case p.Is("["):
			p.Inside(func() { n = &script.Index{Of: n, Key: p.expression()} })
		case p.Is("("):
			call := p.call(n)
			n, call.New, isNew = call, isNew, false
		case strings.HasPrefix(p.Peek(0).Text, "`"):
			if text := p.primary(); script.Describe(n) == "String.raw" {
				n = text
			} else {
				n = nil
			}
		case p.skipCallTypes():
		case isNew:
			return &script.Apply{Callee: n, New: true, Line: p.Peek(-1).Line}
		default:
			return n
		}
	}
}

func (p *parser) skipCallTypes() bool {
	start := p.At
	if p.typed && p.skipTypeArguments() && (p.Done() || p.Is("(", "{", "implements", ",", ";")) {
		return true
	}
	p.At = start
	return false
}

func (p *parser) call(callee script.Node) *script.Apply {
	return &script.Apply{Callee: callee, Line: p.Peek(0).Line, Args: p.items()}
}

func (p *parser) items() []script.Item {
	var items []script.Item
	p.Separated(func() { items = append(items, script.Item{Spread: p.Take("..."), Value: p.assignment()}) })
	return items
}

func (p *parser) primary() script.Node {
	switch t := p.Peek(0); {
	case t.Is("("):
		return p.parenthesised()
	case t.Is("["):
		return &script.Sequence{Items: p.items()}
	case t.Is("{"):
		return p.object()
	case t.Is("function") || t.Is("async") && p.Peek(1).Is("function"):
		return p.function()
	case t.Is("class"):
		return p.class(nil)
	case t.Is("true", "false"):
		return &script.Literal{Value: script.Bool(p.Next().Text == "true")}
	case p.Take("null", "undefined"):
		return null
	case t.Kind == lexer.Name:
		return &script.Ident{Name: p.Next().Text}
	case t.Kind == lexer.Punct:
		return nil
	case strings.HasPrefix(t.Text, "<"):
		p.Next()
		return nil
	}
	return script.Constant(p.Next(), func(c script.Cursor) script.Node {
		return (&parser{Cursor: c, typed: p.typed}).expression()
	})
}

func (p *parser) object() script.Node {
	object := &script.Mapping{}
	p.Separated(func() {
		if p.Take("...") {
			object.Items = append(object.Items, script.Item{Spread: true, Value: p.assignment()})
			return
		}
		head := p.memberHead()
		item := script.Item{Key: head.key, Value: &script.Ident{Name: head.name}}
		switch {
		case p.Is("(", "<"):
			f := p.method(head.name)
			item.Value, f.Getter = f, head.getter
		case p.Take(":"):
			item.Value = p.assignment()
		case p.Take("="):
			item.Value = &script.Assign{Target: item.Value, Value: p.assignment()}
		}
		if !head.setter {
			object.Items = append(object.Items, item)
		}
	})
	return object
}
