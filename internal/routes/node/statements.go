package node

import (
	"slices"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

type parser struct {
	script.Cursor
	// typed is true for TypeScript.
	typed bool
	// hoisted are the imports and exports of the file, which exist before its first statement.
	hoisted []script.Node
}

func (p *parser) statements() []script.Node {
	var functions, others []script.Node
	p.Each(func() {
		n := p.statement()
		if declaration, ok := n.(*script.Assign); ok && declaration.Binding == script.InBlock {
			if _, ok := declaration.Value.(*script.Func); ok {
				functions = append(functions, n)
				return
			}
		}
		if n != nil {
			others = append(others, n)
		}
	})
	return append(functions, others...)
}

func (p *parser) block() *script.Block {
	block := &script.Block{Scoped: true}
	if p.Is("{") {
		p.Inside(func() { block.Body = p.statements() })
	}
	return block
}

func (p *parser) statement() script.Node {
	n := p.Nested(func() script.Node {
		decorators := p.decorators()
		if p.Is("export") && !p.Peek(1).Is(".", "(") {
			return p.export(decorators)
		}
		if n, _, ok := p.declaration(decorators); ok {
			return n
		}
		return p.control()
	})
	p.Take(";")
	return n
}

func declare(name string, value script.Node) script.Node {
	return &script.Assign{Target: &script.Ident{Name: name}, Value: value, Binding: script.InBlock}
}

// declaration also gives the names that it declares.
func (p *parser) declaration(decorators []script.Node) (n script.Node, names []string, ok bool) {
	next := p.Peek(1)
	named := next.Kind == lexer.Name && next.Line == p.Peek(0).Line
	switch {
	case p.Is("function") || p.Is("async") && next.Is("function"):
		f := p.function()
		if f.Body == nil {
			return nil, nil, true
		}
		return declare(f.Name, f), []string{f.Name}, true
	case p.Is("class") || p.Is("abstract") && next.Is("class"):
		class := p.class(decorators)
		return declare(class.Name, class), []string{class.Name}, true
	case p.Is("enum") && named || p.Is("const") && next.Is("enum"):
		p.Take("const")
		p.Next()
		name := p.Next().Text
		return declare(name, p.enum()), []string{name}, true
	case p.Is("const", "let", "var"):
		n, names = p.variables()
		return n, names, true
	case p.Is("namespace", "module") && named && p.Peek(2).Is("{"):
		return p.namespace(), []string{next.Text}, true
	case p.Is("type", "interface", "declare") && named:
		p.skipTypeDeclaration()
		return nil, nil, true
	}
	return nil, nil, false
}

func (p *parser) variables() (script.Node, []string) {
	binding := script.InBlock
	if p.Next().Text == "var" {
		binding = script.InFunction
	}
	block := &script.Block{}
	var names []string
	for ok := true; ok; ok = p.Take(",") {
		n := &script.Assign{Target: p.primary(), Value: null, Binding: binding}
		p.Take("!")
		if p.annotation(); p.Take("=") {
			n.Value = p.assignment()
		}
		if f, ok := n.Value.(*script.Func); ok && f.Name == "" {
			f.Name = script.Param{Target: n.Target}.Name()
		}
		block.Body, names = append(block.Body, n), append(names, boundNames(n.Target)...)
	}
	return block, names
}

func boundNames(target script.Node) []string {
	var items []script.Item
	switch t := target.(type) {
	case *script.Ident:
		return []string{t.Name}
	case *script.Assign:
		return boundNames(t.Target)
	case *script.Mapping:
		items = t.Items
	case *script.Sequence:
		items = t.Items
	}
	var names []string
	for _, item := range items {
		names = append(names, boundNames(item.Value)...)
	}
	return names
}

func (p *parser) enum() script.Node {
	enum := &script.Mapping{}
	p.Separated(func() {
		item := script.Item{Key: script.Quoted(p.Next().Value), Value: &script.Literal{Value: script.Number(len(enum.Items))}}
		if p.Take("=") {
			item.Value = p.assignment()
		}
		enum.Items = append(enum.Items, item)
	})
	return enum
}

func (p *parser) control() script.Node {
	switch {
	case p.Is("{"):
		return p.block()
	case p.Is("import") && !p.Peek(1).Is("(", "."):
		return p.importDeclaration()
	case p.Take("if"):
		n := &script.If{Test: p.parenthesised(), Then: p.statement()}
		if p.Take("else") {
			n.Else = p.statement()
		}
		return n
	case p.Take("for"):
		return p.loop()
	case p.Take("while"):
		p.Next()
		return &script.For{Body: p.statement()}
	case p.Take("do"):
		return &script.For{Body: p.statement()}
	case p.Take("switch"):
		return p.cases()
	case p.Take("try"):
		return p.try()
	case p.Take("return"):
		if p.Done() || p.Is(";") || p.onNewLine() {
			return &script.Return{Value: null}
		}
		return &script.Return{Value: p.expression()}
	case p.Is("break", "continue"):
		return &script.Continue{Break: p.Next().Text == "break"}
	case p.Take("throw"):
		p.expression()
		return nil
	}
	return p.expression()
}

func (p *parser) onNewLine() bool { return p.Peek(0).Line > p.Peek(-1).Line }

func (p *parser) parenthesised() (n script.Node) {
	if p.Is("(") {
		p.Inside(func() { n = p.expression() })
	}
	return n
}

func (p *parser) try() script.Node {
	n := &script.Try{Body: p.block()}
	if p.Take("catch") {
		p.parenthesised()
		n.Rescue = p.block()
	}
	if p.Take("finally") {
		return &script.Block{Body: []script.Node{n, p.block()}}
	}
	return n
}

func (p *parser) loop() script.Node {
	loop := &script.For{}
	p.Take("await")
	p.Inside(func() {
		p.Take("const", "let", "var")
		loop.Target = p.primary()
		if loop.Keys = !p.Is("of"); p.Take("of", "in") {
			loop.Over = p.expression()
			return
		}
		// Of counting loops, only "i = 0; i < list.length" is followed.
		if p.Take("=") && p.Next().Text == "0" && p.Take(";") {
			if test, ok := p.expression().(*script.Binary); ok && test.Op == "<" {
				if length, ok := test.Right.(*script.Member); ok && length.Name == "length" {
					loop.Over = length.Of
				}
			}
		}
	})
	loop.Body = p.statement()
	return loop
}

// cases reads a switch as a chain of conditions. Only empty cases fall through.
func (p *parser) cases() script.Node {
	subject, first := p.parenthesised(), &script.If{Test: null}
	last, body := first, &script.Block{}
	var test, otherwise script.Node
	p.Inside(func() {
		p.Each(func() {
			switch {
			case p.Take("case"):
				var same script.Node = &script.Binary{Op: "==", Left: subject, Right: p.expression()}
				if test != nil && len(body.Body) == 0 {
					same, last.Test = &script.Binary{Op: "||", Left: test, Right: same}, null
				}
				test, body = same, &script.Block{}
				next := &script.If{Test: test, Then: body}
				last.Else, last = next, next
			case p.Take("default"):
				if len(body.Body) > 0 {
					body = &script.Block{}
				}
				otherwise = body
			case !p.Take(":"):
				body.Body = append(body.Body, p.statement())
			}
		})
	})
	last.Else = otherwise
	// A loop of one turn gives "break" its meaning.
	return &script.For{Over: &script.Sequence{Items: []script.Item{{Value: null}}}, Body: first}
}

func (p *parser) file() []script.Node {
	body := p.statements()
	return slices.Concat(p.hoisted, body)
}
