package syntax

import "github.com/qagen/qagen/internal/lexer"

var modifiers = []string{"public", "private", "protected", "readonly", "static", "abstract", "override", "declare", "accessor", "async", "get", "set", "*"}

func (p *parser) scriptExpression() *Node {
	first := p.at
	if p.startsArrow() {
		return p.arrow()
	}
	if p.take("yield") {
		if p.take("*"); p.atStatementEnd() || p.is(")") {
			return p.node(Unary, "yield", first)
		}
		return p.node(Unary, "yield", first, p.expression())
	}
	if p.is("<") && p.skipAngles() {
		return p.node(Group, "", first, p.expression())
	}
	n := p.binary(0)
	switch {
	case p.is(assignments...):
		return p.node(Assign, p.next().Text, first, n, p.expression())
	case p.take("?"):
		then := p.expression()
		p.expect(":")
		return p.node(Choice, "", first, n, then, p.expression())
	}
	return n
}

func (p *parser) startsArrow() bool {
	defer func(at int) { p.at = at }(p.at)
	if !p.peek(1).Is("=>") {
		p.take("async")
	}
	if p.takeKind(lexer.Name) {
		return p.is("=>")
	}
	if p.skipAngles(); !p.is("(") {
		return false
	}
	p.skipBrackets()
	p.annotation()
	return p.is("=>")
}

func (p *parser) arrow() *Node {
	first := p.at
	kids := []*Node{p.node(Other, "", p.at)}
	if !p.peek(1).Is("=>") {
		p.take("async")
	}
	if start := p.at; p.peek(0).Kind == lexer.Name {
		kids = append(kids, p.node(Param, "", start, p.leaf(Name)))
	} else {
		kids = append(kids, p.signature()...)
	}
	if p.expect("=>"); p.is("{") {
		return p.node(Func, "", first, append(kids, p.braces(p.scriptStatements))...)
	}
	return p.node(Func, "", first, append(kids, p.expression())...)
}

func (p *parser) signature() []*Node {
	p.skipAngles()
	p.expect("(")
	defer p.annotation()
	return p.list(")", func() *Node {
		first, role := p.at, ""
		for p.is("public", "private", "protected", "readonly", "override") && p.peek(1).Kind == lexer.Name {
			p.next()
			role = "field"
		}
		if p.take("...") {
			role = "..."
		}
		return p.declarator(Param, role, first, p.primary())
	})
}

// function reads what follows a function's name. An overload has an empty body.
func (p *parser) function(first int, role string, name *Node) *Node {
	kids := append([]*Node{name}, p.signature()...)
	if !p.is("{") {
		return p.node(Func, role, first, append(kids, p.node(Block, "", p.at))...)
	}
	return p.node(Func, role, first, append(kids, p.braces(p.scriptStatements))...)
}

// scriptPrimary reads a function, a class or a construction.
func (p *parser) scriptPrimary() *Node {
	defer p.descend()()
	first := p.at
	if p.take("new") {
		if p.is(".") {
			return p.node(Other, "", first)
		}
		start := p.at
		kids := []*Node{p.postfix(start, p.primary(), false)}
		if p.take("(") {
			kids = append(kids, p.list(")", p.argument)...)
		}
		return p.node(Call, "new", first, kids...)
	}
	p.take("async")
	isClass := p.next().Is("class")
	p.take("*")
	name := p.node(Other, "", p.at)
	if p.peek(0).Kind == lexer.Name && !p.is("extends") {
		name = p.leaf(Name)
	}
	if !isClass {
		return p.function(first, "", name)
	}
	kids := []*Node{name}
	if p.skipAngles(); p.take("extends") {
		kids = append(kids, p.unary())
		p.skipAngles()
	}
	for p.take("implements", ",") {
		p.skipType()
	}
	return p.node(Class, "", first, append(kids, p.braces(p.members))...)
}

func (p *parser) members() []*Node {
	var members []*Node
	for !p.done() && !p.is("}") {
		first := p.at
		switch {
		case p.take(";"):
		case p.is("@"):
			members = append(members, p.scriptStatement())
		case p.is("static") && p.peek(1).Is("{"):
			members = append(members, p.node(Statement, p.next().Text, first, p.scriptStatement()))
		default:
			role, key := p.key()
			if p.take("?"); p.is("(", "<") {
				members = append(members, p.function(first, role, key))
			} else {
				members = append(members, p.declarator(Assign, "=", first, key))
			}
		}
	}
	return members
}

// key reads a member's modifiers and name. The role is "get" for a getter.
func (p *parser) key() (role string, key *Node) {
	for p.is(modifiers...) && !p.peek(1).Is("(", ":", "=", ",", "}", ";", "?", "<", "!") {
		if p.next().Is("get") {
			role = "get"
		}
	}
	first := p.at
	switch {
	case p.is("[") && p.peek(2).Is(":"):
		p.skipBrackets()
		return role, p.node(Other, "", first)
	case p.peek(0).Kind == lexer.Name:
		return role, p.leaf(Name)
	}
	return role, p.primary()
}

func (p *parser) enumeration() *Node {
	first := p.at
	p.expect("{")
	return p.node(Object, "", first, p.list("}", func() *Node {
		start := p.at
		key := p.primary()
		if p.take("=") {
			return p.node(Pair, key.Name, start, p.expression())
		}
		return p.node(Other, "", start)
	})...)
}

// property reads a member of an object or a pattern.
func (p *parser) property() *Node {
	first := p.at
	if p.is("...") {
		return p.element()
	}
	role, key := p.key()
	switch {
	case p.is("(", "<"):
		return p.node(Pair, key.Name, first, p.function(first, role, key))
	case !p.take(":", "="):
		return p.node(Pair, key.Name, first, key)
	case p.peek(-1).Is("="):
		return p.node(Pair, key.Name, first, p.node(Assign, "=", first, key, p.expression()))
	case key.Kind == Array:
		return p.node(Pair, "", first, key, p.expression())
	}
	return p.node(Pair, key.Name, first, p.expression())
}
