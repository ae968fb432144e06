package syntax

import "github.com/qagen/qagen/internal/lexer"

func (p *parser) scriptStatements() []*Node {
	var statements []*Node
	for !p.done() && !p.is("}") {
		if !p.take(";") {
			statements = append(statements, p.scriptStatement())
		}
	}
	return statements
}

func (p *parser) braces(members func() []*Node) *Node {
	return p.block(func() []*Node {
		p.expect("{")
		defer p.expect("}")
		return members()
	})
}

func (p *parser) atStatementEnd() bool { return p.done() || p.is(";", "}") || p.onNewLine(0) }

func (p *parser) ended(n *Node) *Node {
	if !p.atStatementEnd() {
		p.fail("expected the end of the statement")
	}
	return n
}

func (p *parser) scriptStatement() *Node {
	defer p.descend()()
	first := p.at
	named := p.peek(1).Kind == lexer.Name && !p.onNewLine(1)
	switch {
	case p.is("{"):
		return p.braces(p.scriptStatements)
	case p.is(";"):
		return p.node(Other, "", first)
	case p.take("@"):
		return p.node(Statement, "@", first, p.unary())
	case p.is("import") && !p.peek(1).Is("(", "."), p.is("export") && (p.peek(1).Is("{", "*") || p.peek(1).Is("type") && p.peek(2).Is("{", "*")):
		return p.scriptImport()
	case p.is("export") && p.peek(1).Is("default", "="):
		p.next()
		target := p.leaf(Other)
		target.Kind, target.Name = Name, "default"
		p.take("abstract")
		return p.node(Assign, "const", first, target, p.expression())
	case p.is("export"), named && p.is("abstract"), p.is("const") && p.peek(1).Is("enum"):
		return p.node(Statement, p.next().Text, first, p.scriptStatement())
	case named && p.is("interface", "type", "declare"):
		return p.typeDeclaration()
	case named && p.is("enum"):
		p.next()
		return p.node(Assign, "const", first, p.leaf(Name), p.enumeration())
	case named && p.is("namespace"):
		p.at += 2
		return p.node(Statement, "namespace", first, p.braces(p.scriptStatements))
	case p.is("function", "class"), p.is("async") && p.peek(1).Is("function"):
		return p.scriptPrimary()
	case p.is("const", "let", "var"), named && p.is("using"), p.is("await") && p.peek(1).Is("using"):
		return p.ended(p.declaration())
	case p.is("return", "throw", "break", "continue"):
		keyword := p.next().Text
		if p.atStatementEnd() {
			return p.node(Unary, keyword, first)
		}
		return p.ended(p.node(Unary, keyword, first, p.sequence()))
	case p.take("case"):
		defer p.expect(":")
		return p.node(Statement, "case", first, p.expression())
	case p.peek(0).Kind == lexer.Name && p.peek(1).Is(":"):
		p.at += 2
		return p.node(Other, "", first)
	case p.is("if", "else", "for", "while", "do", "switch", "try", "catch", "finally"):
		return p.control()
	}
	return p.ended(p.sequence())
}

func (p *parser) sequence() *Node {
	first := p.at
	items := []*Node{p.expression()}
	for p.take(",") {
		items = append(items, p.expression())
	}
	if len(items) == 1 {
		return items[0]
	}
	return p.node(Statement, ",", first, items...)
}

// control reads one clause. An "else" or a "catch" is a statement of its own, after the one that it belongs to.
func (p *parser) control() *Node {
	first := p.at
	keyword := p.next().Text
	var kids []*Node
	if keyword == "for" {
		p.take("await")
	}
	if keyword != "else" && keyword != "do" && p.take("(") {
		for !p.done() && !p.is(")") {
			if !p.take(";") {
				kids = append(kids, p.header())
			}
		}
		p.expect(")")
	}
	if keyword != "while" || !p.is("}") {
		kids = append(kids, p.scriptStatement())
	}
	return p.node(Statement, keyword, first, kids...)
}

func (p *parser) header() *Node {
	first := p.at
	var n *Node
	if p.is("const", "let", "var") {
		n = p.declaration()
	} else {
		n = p.sequence()
		p.annotation()
	}
	if p.take("of", "in") {
		return p.node(Each, "", first, n, p.expression())
	}
	return n
}

func (p *parser) declaration() *Node {
	first := p.at
	p.take("await")
	keyword := p.next().Text
	var declared []*Node
	for more := true; more; more = p.take(",") {
		start := p.at
		declared = append(declared, p.declarator(Assign, keyword, start, p.primary()))
	}
	return p.node(Statement, keyword, first, declared...)
}

// declarator reads the type and the value after a target.
func (p *parser) declarator(kind Kind, name string, first int, target *Node) *Node {
	p.take("?", "!")
	kids, annotation := []*Node{target}, p.annotation()
	if p.take("=") {
		kids = append(kids, p.expression())
	}
	n := p.node(kind, name, first, kids...)
	n.Type = annotation
	return n
}

// scriptImport also reads a list of exports, which binds no name.
func (p *parser) scriptImport() *Node {
	first := p.at
	exports := p.next().Is("export")
	var aliases []*Node
	for listed := false; !p.done() && p.peek(0).Kind != lexer.String; {
		start, t := p.at, p.peek(0)
		switch {
		case t.Is("}") && !p.peek(1).Is("from"):
			p.next()
			return p.node(Import, "", first, aliases...)
		case t.Is("{", "}", ",", "=", "("), t.Is("type") && !p.peek(1).Is(",", "}", "from"), t.Is("*") && !p.peek(1).Is("as"),
			t.Is("from") && p.peek(1).Kind == lexer.String, t.Is("require") && p.peek(1).Is("("):
			listed = p.next().Is("{") || listed
		case exports && !p.peek(1).Is("as"):
			p.next()
		default:
			imported := t.Text
			if !listed && imported != "*" {
				imported = "default"
			}
			if p.peek(1).Is("as") {
				p.at += 2
			}
			aliases = append(aliases, p.node(Alias, imported, start, p.leaf(Name)))
		}
	}
	module := p.next().Value
	if p.take(")"); p.is("with", "assert") && p.peek(1).Is("{") {
		p.next()
		p.skipBrackets()
	}
	return p.node(Import, module, first, aliases...)
}
