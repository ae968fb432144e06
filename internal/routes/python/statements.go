package python

import (
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

type parser struct{ script.Cursor }

func (p *parser) statements() []script.Node {
	var body []script.Node
	p.Each(func() {
		if n := p.Nested(p.statement); n != nil {
			body = append(body, n)
		}
	})
	return body
}

func (p *parser) statement() script.Node {
	var decorators []script.Node
	for p.Take("@") {
		decorators = append(decorators, p.expression())
		p.endLine()
	}
	p.Take("async")
	switch {
	case p.Is("def"):
		return p.function(decorators)
	case p.Take("class"):
		return p.class(decorators)
	case p.Take("if"):
		return p.conditional()
	case p.Take("for"):
		loop := p.forClause()
		loop.Body = p.suite()
		return loop
	case p.Take("try"):
		return p.try()
	case p.Take("with"):
		return &script.Block{Body: []script.Node{p.withItems(), p.suite()}}
	case p.Take("while", "else"), p.Is("match", "case") && p.opensBlock():
		return &script.If{Then: p.suite()}
	}
	return p.simpleLine()
}

func (p *parser) opensBlock() bool {
	start := p.At
	p.endLine()
	opens := p.Peek(0).Kind == lexer.Indent
	p.At = start
	return opens
}

func (p *parser) endLine() {
	for !p.Done() && p.Next().Kind != lexer.Newline {
		continue
	}
}

// suite passes the rest of a header, and reads the block after its colon.
func (p *parser) suite() *script.Block {
	for !p.Done() && p.Peek(0).Kind != lexer.Newline && !p.Take(":") {
		p.Next()
	}
	if p.Peek(0).Kind != lexer.Newline {
		return p.simpleLine()
	}
	p.Next()
	block := &script.Block{}
	if p.Peek(0).Kind == lexer.Indent {
		p.Inside(func() { block.Body = p.statements() })
	}
	return block
}

func (p *parser) conditional() script.Node {
	n := &script.If{Test: p.expression(), Then: p.suite()}
	if p.Take("elif") {
		n.Else = p.Nested(p.conditional)
	} else if p.Take("else") {
		n.Else = p.suite()
	}
	return n
}

func (p *parser) try() script.Node {
	body, rescue := p.suite(), &script.Block{}
	for p.Is("except", "else", "finally") {
		into := body
		if p.Next().Text == "except" {
			into = rescue
		}
		into.Body = append(into.Body, p.suite())
	}
	return &script.Try{Body: body, Rescue: rescue}
}

func (p *parser) withItems() script.Node {
	block := &script.Block{}
	for ok := true; ok; ok = p.Take(",") {
		item := p.expression()
		if p.Take("as") {
			item = assign(p.postfix(), item)
		}
		block.Body = append(block.Body, item)
	}
	return block
}

func assign(target, value script.Node) *script.Assign {
	return &script.Assign{Target: target, Value: value, Binding: script.InFunction}
}

func define(name string, value script.Node) script.Node {
	return assign(&script.Ident{Name: name}, value)
}

func (p *parser) function(decorators []script.Node) script.Node {
	start := p.At
	p.Next()
	f := &script.Func{Name: p.Next().Text, Decorators: decorators}
	if p.Is("[") {
		p.Next()
	}
	if p.Is("(") {
		p.Separated(func() { p.param(f, true) })
	}
	f.Body = p.suite().Body
	f.Tokens = p.Tokens[start:p.At]
	return define(f.Name, f)
}

func (p *parser) param(f *script.Func, annotated bool) {
	param := script.Param{Rest: p.Take("*"), Keywords: p.Take("**")}
	if p.Peek(0).Kind != lexer.Name {
		p.Take("/")
		return
	}
	param.Target = &script.Ident{Name: p.Next().Text}
	if annotated && p.Take(":") {
		param.Type = p.expression()
	}
	if p.Take("=") {
		param.Default = p.expression()
	}
	f.Params = append(f.Params, param)
}

func (p *parser) class(decorators []script.Node) script.Node {
	class := &script.ClassDef{Name: p.Next().Text, Decorators: decorators}
	if p.Is("[") {
		p.Next()
	}
	if p.Is("(") {
		for _, item := range p.items(true) {
			if item.Key == nil {
				class.Bases = append(class.Bases, item.Value)
			}
		}
	}
	class.Body = p.suite().Body
	return define(class.Name, class)
}

func (p *parser) simpleLine() *script.Block {
	block := &script.Block{}
	for ok := true; ok; ok = p.Take(";") {
		block.Body = append(block.Body, p.simple())
	}
	p.endLine()
	return block
}

func (p *parser) simple() script.Node {
	switch {
	case p.Take("import"):
		return p.importModules()
	case p.Take("from"):
		return p.importMembers()
	case p.Take("return"):
		if p.Peek(0).Kind == lexer.Newline {
			return &script.Return{Value: &script.Literal{Value: script.Scalar{}}}
		}
		return &script.Return{Value: p.tuple(p.expression)}
	case p.Is("continue", "break"):
		return &script.Continue{Break: p.Next().Text == "break"}
	case p.Take("global", "nonlocal"):
		n := &script.Global{}
		for ok := true; ok; ok = p.Take(",") {
			n.Names = append(n.Names, p.Next().Text)
		}
		return n
	case p.Take("raise", "pass", "del", "assert"):
		return nil
	}
	return p.assignment()
}

func (p *parser) assignment() script.Node {
	target := p.tuple(p.expression)
	if p.Take(":") {
		if p.expression(); !p.Is("=") {
			// The name of a field matters even without a default.
			return assign(target, nil)
		}
	}
	switch {
	case p.Take("="):
		return assign(target, p.Nested(p.assignment))
	case p.Is("+=", "|=", "/=", "%="):
		return assign(target, &script.Binary{Op: p.Next().Text[:1], Left: target, Right: p.tuple(p.expression)})
	}
	return target
}

// dotted reads the name of a module, with any leading dots.
func (p *parser) dotted() string {
	start, name := p.At, ""
	for p.At-start < 100 && (p.Is(".", "...") || p.Peek(0).Kind == lexer.Name && !p.Is("import", "as")) {
		name += p.Next().Text
	}
	return name
}

func (p *parser) importModules() script.Node {
	block := &script.Block{}
	for ok := true; ok; ok = p.Take(",") {
		name := p.Peek(0).Text
		spec := &script.Import{Module: p.dotted()}
		if p.Take("as") {
			name = p.Next().Text
		} else {
			spec.Module = name
		}
		block.Body = append(block.Body, define(name, &script.Deferred{Value: spec}))
	}
	return block
}

func (p *parser) importMembers() script.Node {
	module, block := p.dotted(), &script.Block{}
	member := func() {
		spec := &script.Import{Module: module, Name: p.Next().Text}
		name := spec.Name
		if p.Take("as") {
			name = p.Next().Text
		}
		block.Body = append(block.Body, define(name, &script.Deferred{Value: spec}))
	}
	switch p.Take("import"); {
	case p.Take("*"):
		return &script.Include{From: &script.Import{Module: module}}
	case p.Is("("):
		p.Separated(member)
	default:
		for member(); p.Take(","); {
			member()
		}
	}
	return block
}
