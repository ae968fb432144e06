package python

import (
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

// tuple reads one element, or several with commas between them.
func (p *parser) tuple(element func() script.Node) script.Node {
	first := script.Item{Spread: p.Take("*"), Value: element()}
	if !p.Is(",") {
		return first.Value
	}
	tuple := &script.Sequence{Items: []script.Item{first}}
	for p.Take(",") && !p.Done() && p.Peek(0).Kind != lexer.Newline && !p.Is("=", "in", ":") {
		tuple.Items = append(tuple.Items, script.Item{Spread: p.Take("*"), Value: element()})
	}
	return tuple
}

func (p *parser) expression() script.Node {
	return p.Nested(func() script.Node {
		switch {
		case p.Is("lambda"):
			return p.lambda()
		case p.Take("yield"):
			return &script.Yield{Value: p.tuple(p.expression)}
		}
		n := p.disjunction()
		switch {
		case p.Take(":="):
			return assign(n, p.expression())
		case p.Take("if"):
			choice := &script.Choice{Then: n, Test: p.disjunction()}
			p.Take("else")
			choice.Else = p.expression()
			return choice
		}
		return n
	})
}

func (p *parser) lambda() script.Node {
	p.Next()
	f := &script.Func{}
	for p.param(f, false); p.Take(","); {
		p.param(f, false)
	}
	p.Take(":")
	f.Body = []script.Node{&script.Return{Value: p.expression()}}
	return f
}

const comparison = 3

var strengths = map[string]int{
	"or": 1, "and": 2, "not": comparison, "in": comparison, "is": comparison, "==": comparison, "!=": comparison,
	"<": comparison, ">": comparison, "<=": comparison, ">=": comparison,
	"|": 4, "^": 4, "&": 4, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6, "@": 6, "**": 7,
}

func (p *parser) disjunction() script.Node { return p.Operators(1, p.operand, p.operator) }

func (p *parser) operator(weakest int) (string, int) {
	op := p.Peek(0).Text
	strength := strengths[op]
	if strength < weakest {
		return "", 0
	}
	p.Next()
	switch {
	case op == "or":
		op = "||"
	case op == "and":
		op = "&&"
	case op == "not" && p.Take("in"):
		op = "not in"
	case op == "is" && p.Take("not"):
		op = "!="
	case op == "is":
		op = "=="
	}
	return op, strength
}

func (p *parser) operand() script.Node {
	switch {
	case p.Take("not"):
		return &script.Unary{Op: "!", Of: p.Operators(comparison, p.operand, p.operator)}
	case p.Is("-") && p.Peek(1).Kind == lexer.Number:
		return &script.Literal{Value: script.Scalar{Kind: script.NumberKind, Text: p.Next().Text + p.Next().Text}}
	case p.Take("await", "-", "+", "~"):
		return p.Nested(p.operand)
	}
	return p.postfix()
}

func (p *parser) postfix() script.Node {
	n := p.atom()
	for {
		switch {
		case p.Take("."):
			n = &script.Member{Of: n, Name: p.Next().Text}
		case p.Is("("):
			n = &script.Apply{Callee: n, Line: p.Peek(0).Line, Args: p.items(true)}
		case p.Is("["):
			p.Inside(func() { n = p.subscript(n) })
		default:
			return n
		}
	}
}

func (p *parser) subscript(of script.Node) script.Node {
	var from script.Node = &script.Literal{Value: script.Scalar{}}
	if !p.Is(":") {
		from = p.tuple(p.expression)
	}
	if !p.Take(":") {
		return &script.Index{Of: of, Key: from}
	}
	slice := &script.Apply{Callee: &script.Member{Of: of, Name: "slice"}, Args: []script.Item{{Value: from}}}
	if !p.Done() && !p.Is(":") {
		slice.Args = append(slice.Args, script.Item{Value: p.expression()})
	}
	return slice
}

func (p *parser) atom() script.Node {
	switch t := p.Peek(0); {
	case t.Is("True", "False"):
		return &script.Literal{Value: script.Bool(p.Next().Text == "True")}
	case p.Take("None"):
		return &script.Literal{Value: script.Scalar{}}
	case t.Kind == lexer.Name:
		return &script.Ident{Name: p.Next().Text}
	case t.Kind == lexer.Number:
		return script.Constant(p.Next(), nil)
	case t.Kind == lexer.String || t.Kind == lexer.Template:
		text := &script.Concat{}
		for p.Peek(0).Kind == lexer.String || p.Peek(0).Kind == lexer.Template {
			text.Parts = append(text.Parts, script.Constant(p.Next(), func(c script.Cursor) script.Node {
				return (&parser{c}).expression()
			}))
		}
		return text
	case t.Is("(", "[", "{"):
		return p.display()
	}
	p.Take("...")
	return nil
}

func (p *parser) display() script.Node {
	open, empty := p.Peek(0).Text, p.Width() == 2
	items := p.items(false)
	keyed := len(items) > 0 && items[0].Key != nil
	switch {
	case open == "{" && (empty || keyed):
		return &script.Mapping{Items: items}
	case open == "(" && len(items) == 1 && !items[0].Spread && !p.Peek(-2).Is(","):
		return items[0].Value
	}
	if len(items) == 1 {
		if _, comprehension := items[0].Value.(*script.Collect); comprehension && !items[0].Spread {
			return items[0].Value
		}
	}
	return &script.Sequence{Items: items}
}

// items reads the arguments of a call, or the contents of a display.
func (p *parser) items(arguments bool) []script.Item {
	var items []script.Item
	p.Separated(func() {
		item := script.Item{Spread: p.Take("*")}
		if p.Take("**") {
			item = script.Item{Spread: true, Key: script.Quoted("**")}
		} else if arguments && p.Peek(1).Is("=") {
			item.Key = script.Quoted(p.Next().Text)
			p.Next()
		}
		if item.Value = p.expression(); p.Take(":") {
			item.Key, item.Value = item.Value, p.expression()
		}
		if p.Is("for", "async") {
			item = p.comprehension(item)
		}
		items = append(items, item)
	})
	return items
}

func (p *parser) comprehension(item script.Item) script.Item {
	if item.Key == nil {
		return script.Item{Value: &script.Collect{Loop: p.clauses(&script.Yield{Value: item.Value})}}
	}
	pair := &script.Sequence{Items: []script.Item{{Value: item.Key}, {Value: item.Value}}}
	pairs := &script.Collect{Loop: p.clauses(&script.Yield{Value: pair})}
	dict := &script.Apply{Callee: &script.Ident{Name: "dict"}, Args: []script.Item{{Value: pairs}}}
	return script.Item{Key: script.Quoted("**"), Value: dict, Spread: true}
}

func (p *parser) clauses(innermost script.Node) script.Node {
	rest := func() script.Node { return p.clauses(innermost) }
	switch p.Take("async"); {
	case p.Take("for"):
		loop := p.forClause()
		loop.Body = p.Nested(rest)
		return loop
	case p.Take("if"):
		return &script.If{Test: p.disjunction(), Then: p.Nested(rest)}
	}
	return innermost
}

func (p *parser) forClause() *script.For {
	target := p.tuple(p.postfix)
	p.Take("in")
	return &script.For{Target: target, Over: p.tuple(p.disjunction)}
}
