package node

import (
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

var this = &script.Ident{Name: "this"}

func (p *parser) decorators() []script.Node {
	var decorators []script.Node
	for p.Take("@") {
		n := p.primary()
		for p.Take(".") {
			n = &script.Member{Of: n, Name: p.Next().Text}
		}
		if p.skipTypeArguments(); p.Is("(") {
			n = p.call(n)
		}
		decorators = append(decorators, n)
	}
	return decorators
}

func (p *parser) function() *script.Func {
	p.Take("async")
	p.Next()
	p.Take("*")
	name := ""
	if p.Peek(0).Kind == lexer.Name {
		name = p.Next().Text
	}
	return p.method(name)
}

// method reads from the parameters on. A signature without a body has a nil Body.
func (p *parser) method(name string) *script.Func {
	start := p.At
	f := &script.Func{Name: name, Params: p.params()}
	if p.annotation(); p.Is("{") {
		f.Body = []script.Node{p.block()}
	}
	f.Tokens = p.Tokens[start:p.At]
	return f
}

func (p *parser) params() []script.Param {
	var params []script.Param
	if p.skipTypeArguments(); !p.Is("(") {
		return nil
	}
	p.Separated(func() {
		param := script.Param{Decorators: p.decorators()}
		for p.Peek(1).Kind == lexer.Name && p.Take("private", "public", "protected", "readonly", "override") {
			param.Property = true
		}
		param.Rest, param.Target = p.Take("..."), p.primary()
		p.Take("?")
		if param.Type = p.annotation(); p.Take("=") {
			param.Default = p.assignment()
		}
		if param.Name() != "this" {
			params = append(params, param)
		}
	})
	return params
}

// startsArrow looks past parameters and a result type for "=>".
func (p *parser) startsArrow() bool {
	start := p.At
	defer func() { p.At = start }()
	if !p.Peek(1).Is("=>") {
		p.Take("async")
	}
	if p.skipTypeArguments(); p.Peek(0).Kind == lexer.Name {
		return p.Peek(1).Is("=>")
	}
	if !p.Next().Is("(") {
		return false
	}
	if p.typed {
		p.annotation()
	}
	return p.Is("=>")
}

func (p *parser) arrow() script.Node {
	start, f := p.At, &script.Func{Arrow: true}
	if !p.Peek(1).Is("=>") {
		p.Take("async")
	}
	if p.Peek(0).Kind == lexer.Name {
		f.Params = []script.Param{{Target: p.primary()}}
	} else {
		f.Params = p.params()
		p.annotation()
	}
	if p.Take("=>"); p.Is("{") {
		f.Body = []script.Node{p.block()}
	} else {
		f.Body = []script.Node{&script.Return{Value: p.assignment()}}
	}
	f.Tokens = p.Tokens[start:p.At]
	return f
}

func (p *parser) class(decorators []script.Node) *script.ClassDef {
	p.Take("abstract")
	p.Next()
	class := &script.ClassDef{Decorators: decorators}
	if p.Peek(0).Kind == lexer.Name && !p.Is("extends", "implements") {
		class.Name = p.Next().Text
	}
	if p.skipTypeArguments(); p.Take("extends") {
		class.Bases = []script.Node{p.Nested(p.postfix)}
	}
	for !p.Done() && !p.Is("{") {
		if !p.skipTypeArguments() {
			p.Next()
		}
	}
	p.Inside(func() { p.Each(func() { p.classMember(class) }) })
	return class
}

// memberHead is the modifiers and the name of a member of a class or an object.
type memberHead struct {
	key            script.Node
	name           string
	static, getter bool
	setter         bool
}

func (p *parser) memberHead() memberHead {
	var head memberHead
	for p.Is("static", "get", "set", "async", "private", "public", "protected", "readonly", "abstract", "override", "declare", "*") {
		if next := p.Peek(1); next.Kind == 0 || next.Kind == lexer.Punct && !next.Is("[", "*") {
			break
		}
		t := p.Next()
		head.static, head.getter, head.setter = head.static || t.Is("static"), t.Is("get"), t.Is("set")
	}
	if p.Is("[") {
		p.Inside(func() { head.key = p.assignment() })
		return head
	}
	t := p.Next()
	if head.name = t.Value; t.Kind == lexer.Number {
		head.name = t.Text
	}
	head.key = script.Quoted(head.name)
	return head
}

func (p *parser) classMember(class *script.ClassDef) {
	if p.Take(";") {
		return
	}
	decorators := p.decorators()
	if p.Is("static") && p.Peek(1).Is("{") {
		p.Next()
		class.Body = append(class.Body, p.block())
		return
	}
	head := p.memberHead()
	member := &script.Assign{Target: &script.Index{Of: this, Key: head.key}}
	if p.Take("?", "!"); p.Is("(", "<") {
		f := p.method(head.name)
		f.Decorators, f.Getter, f.Static = decorators, head.getter, head.static
		if member.Value = f; f.Body != nil && !head.setter {
			class.Body = append(class.Body, member)
		}
		return
	}
	if p.annotation(); !p.Take("=") {
		return
	}
	member.Value = p.assignment()
	if f, ok := member.Value.(*script.Func); ok {
		f.Name = head.name
	}
	if head.static {
		class.Body = append(class.Body, member)
	} else {
		class.Fields = append(class.Fields, member)
	}
}
