package syntax

func (p *parser) pythonExpression() *Node {
	first := p.at
	switch {
	case p.take("lambda"):
		kids := []*Node{p.node(Other, "", p.at)}
		kids = append(kids, p.list(":", func() *Node { return p.pythonParameter(false) })...)
		return p.node(Func, "", first, append(kids, p.expression())...)
	case p.take("yield"):
		if p.take("from"); p.atLineEnd() || p.is(")") {
			return p.node(Unary, "yield", first)
		}
		return p.node(Unary, "yield", first, p.tuple(p.element))
	}
	n := p.binary(0)
	switch {
	case p.take(":="):
		return p.node(Assign, ":=", first, n, p.expression())
	case p.take("as"):
		return p.node(Statement, "as", first, n, p.expression())
	case p.take("if"):
		condition := p.binary(0)
		p.expect("else")
		return p.node(Choice, "", first, n, condition, p.expression())
	}
	return n
}

// comprehension reads the clauses after a result, if there are any.
func (p *parser) comprehension(first int, result *Node) *Node {
	if !p.file.Python || !p.is("for", "async") {
		return result
	}
	kids := []*Node{result}
	for p.is("for", "async", "if") {
		if p.take("async"); p.take("if") {
			kids = append(kids, p.binary(0))
		} else {
			p.expect("for")
			kids = append(kids, p.each(func() *Node { return p.binary(0) }))
		}
	}
	return p.node(Statement, "for", first, kids...)
}

// pythonEntry reads a member of a dictionary or a set.
func (p *parser) pythonEntry() *Node {
	first := p.at
	key := p.element()
	if !p.take(":") {
		return key
	}
	if key.Kind == String {
		return p.comprehension(first, p.node(Pair, key.Name, first, p.expression()))
	}
	return p.comprehension(first, p.node(Pair, "", first, key, p.expression()))
}
