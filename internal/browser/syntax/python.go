package syntax

import "github.com/qagen/qagen/internal/lexer"

func (p *parser) pythonStatements() []*Node {
	defer p.descend()()
	var statements []*Node
	for !p.done() && p.peek(0).Kind != lexer.Dedent {
		if compound := p.compound(); compound != nil {
			statements = append(statements, compound)
		} else {
			statements = append(statements, p.simpleStatements()...)
		}
	}
	return statements
}

func (p *parser) atLineEnd() bool { return p.done() || p.is(";") || p.peek(0).Kind == lexer.Newline }

func (p *parser) simpleStatements() []*Node {
	statements := []*Node{p.simpleStatement()}
	for p.take(";") && !p.atLineEnd() {
		statements = append(statements, p.simpleStatement())
	}
	if !p.takeKind(lexer.Newline) {
		p.fail("expected the end of the line")
	}
	return statements
}

func (p *parser) simpleStatement() *Node {
	first := p.at
	switch {
	case p.is("import", "from"):
		return p.pythonImport()
	case p.take("return"):
		if p.atLineEnd() {
			return p.node(Unary, "return", first)
		}
		return p.node(Unary, "return", first, p.tuple(p.element))
	case p.is("assert", "raise", "del", "global", "nonlocal", "pass", "break", "continue", "@"),
		p.is("type") && p.peek(1).Kind == lexer.Name && p.peek(2).Is("=", "["):
		keyword := p.next().Text
		var operands []*Node
		for more := !p.atLineEnd(); more; more = p.take(",", "from", "=") {
			operands = append(operands, p.expression())
		}
		return p.node(Statement, keyword, first, operands...)
	}
	return p.pythonAssignment()
}

func (p *parser) pythonAssignment() *Node {
	defer p.descend()()
	first := p.at
	kids, operator := []*Node{p.tuple(p.element)}, "="
	annotation := p.annotation()
	if p.is(assignments...) {
		operator = p.next().Text
		kids = append(kids, p.pythonAssignment())
	} else if annotation == "" {
		return kids[0]
	}
	n := p.node(Assign, operator, first, kids...)
	n.Type = annotation
	return n
}

// annotation passes ": Type", if that is next, and gives its first name.
func (p *parser) annotation() string {
	if !p.take(":") {
		return ""
	}
	t := p.peek(0)
	if p.file.Python {
		p.expression()
	} else {
		p.skipType()
	}
	if t.Value != "" {
		return t.Value
	}
	return t.Text
}

// tuple reads one item, or several between commas.
func (p *parser) tuple(item func() *Node) *Node {
	first := p.at
	items := []*Node{item()}
	if !p.is(",") {
		return items[0]
	}
	for p.take(",") && !p.atLineEnd() && !p.is("=", ":", "in", ")") {
		items = append(items, item())
	}
	return p.node(Array, "", first, items...)
}

func (p *parser) pythonImport() *Node {
	first, module := p.at, ""
	from := p.take("from")
	for from && !p.done() && !p.is("import") {
		module += p.next().Text
	}
	p.expect("import")
	var aliases []*Node
	for !p.atLineEnd() {
		if p.take("(", ")", ",", "*") {
			continue
		}
		start := p.at
		local := p.leaf(Name)
		imported := local.Name
		for p.take(".") {
			p.next()
		}
		if p.take("as") {
			local = p.leaf(Name)
		}
		if !from {
			imported = "*"
		}
		aliases = append(aliases, p.node(Alias, imported, start, local))
	}
	return p.node(Import, module, first, aliases...)
}

// opensBlock tells a soft keyword from a name.
func (p *parser) opensBlock() bool {
	defer func(at int) { p.at = at }(p.at)
	if p.next(); p.is(":", "=", ".") {
		return false
	}
	for !p.atLineEnd() && !p.is(":", "=", "lambda") {
		p.skipBrackets()
	}
	return p.is(":")
}

func (p *parser) compound() *Node {
	first := p.at
	if !p.is("async", "def", "class", "if", "elif", "else", "for", "while", "try", "except", "finally", "with") &&
		(!p.is("match", "case") || !p.opensBlock()) {
		return nil
	}
	p.take("async")
	keyword, kind := p.next().Text, Statement
	var kids []*Node
	switch keyword {
	case "def", "class":
		kids, kind = []*Node{p.leaf(Name)}, Class
		if p.is("[") {
			p.skipBrackets()
		}
		item := p.argument
		if keyword == "def" {
			item, kind = func() *Node { return p.pythonParameter(true) }, Func
		}
		if p.take("(") {
			kids = append(kids, p.list(")", item)...)
		}
		if p.take("->") {
			p.expression()
		}
	case "for":
		kids = append(kids, p.each(func() *Node { return p.tuple(p.element) }))
	default:
		for p.take("*"); !p.done() && !p.is(":"); p.take(",", "if") {
			kids = append(kids, p.binary(0))
			for p.is("as", ":=", "else") {
				p.next()
				kids = append(kids, p.binary(0))
			}
		}
	}
	p.expect(":")
	return p.node(kind, keyword, first, append(kids, p.suite())...)
}

func (p *parser) suite() *Node {
	if !p.takeKind(lexer.Newline) {
		return p.block(p.simpleStatements)
	}
	if !p.takeKind(lexer.Indent) {
		p.fail("expected an indented block")
	}
	defer p.takeKind(lexer.Dedent)
	return p.block(p.pythonStatements)
}

func (p *parser) block(statements func() []*Node) *Node {
	first := p.at
	return p.node(Block, "", first, statements()...)
}

func (p *parser) each(collection func() *Node) *Node {
	first := p.at
	target := p.tuple(func() *Node { p.take("*"); return p.unary() })
	p.expect("in")
	return p.node(Each, "", first, target, collection())
}

func (p *parser) pythonParameter(annotated bool) *Node {
	first, rest := p.at, ""
	if p.take("*", "**", "/") {
		if rest = "..."; p.peek(0).Kind != lexer.Name {
			return p.node(Other, "", first)
		}
	}
	kids, annotation := []*Node{p.leaf(Name)}, ""
	if annotated {
		annotation = p.annotation()
	}
	if p.take("=") {
		kids = append(kids, p.expression())
	}
	n := p.node(Param, rest, first, kids...)
	n.Type = annotation
	return n
}
