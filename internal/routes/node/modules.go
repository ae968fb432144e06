package node

import (
	"slices"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

// exportsName holds a file's exports under a name that its code cannot hide.
const exportsName = "*exports"

var exports = &script.Ident{Name: exportsName}

// specifier is "name as alias". The whole module has no name.
type specifier struct{ name, alias string }

func (p *parser) specifiers() []specifier {
	var all []specifier
	one := func(name string) {
		alias := name
		if p.Take("as") {
			alias = p.Next().Value
		}
		all = append(all, specifier{name, alias})
	}
	for ok := true; ok; ok = p.Take(",") {
		switch {
		case p.Is("{"):
			p.Separated(func() {
				if p.Peek(1).Kind == lexer.Name && !p.Peek(1).Is("as") {
					p.Take("type")
				}
				one(p.Next().Value)
			})
		case p.Take("*"):
			one("")
		case p.Peek(0).Kind == lexer.Name:
			all = append(all, specifier{"default", p.Next().Text})
		}
	}
	return all
}

func (p *parser) importDeclaration() script.Node {
	p.Next()
	if !p.Peek(1).Is("from", ",", "=") {
		p.Take("type")
	}
	names := p.specifiers()
	if len(names) == 1 && p.Take("=") {
		return declare(names[0].alias, p.assignment())
	}
	p.Take("from")
	module := p.Next().Value
	for _, s := range names {
		p.hoisted = append(p.hoisted, declare(s.alias, &script.Deferred{Value: &script.Import{Module: module, Name: s.name}}))
	}
	if p.Is("with", "assert") && p.Peek(1).Is("{") {
		p.Next()
		p.Next()
	}
	return nil
}

func (p *parser) publish(name string, value script.Node) {
	p.hoisted = append(p.hoisted, &script.Assign{Target: &script.Member{Of: exports, Name: name}, Value: &script.Deferred{Value: value}})
}

func (p *parser) export(decorators []script.Node) script.Node {
	p.Next()
	if p.Peek(1).Is("{", "*") {
		p.Take("type")
	}
	switch {
	case p.Take("="):
		return &script.Assign{Target: &script.Member{Of: &script.Ident{Name: "module"}, Name: "exports"}, Value: p.assignment()}
	case p.Is("{", "*"):
		p.exportList()
		return nil
	}
	isDefault := p.Take("default")
	n, names, ok := p.declaration(append(decorators, p.decorators()...))
	if isDefault && !ok {
		n, names = declare("*default", p.assignment()), []string{"*default"}
	}
	for _, name := range names {
		if isDefault {
			p.publish("default", &script.Ident{Name: name})
		} else {
			p.publish(name, &script.Ident{Name: name})
		}
	}
	return n
}

func (p *parser) exportList() {
	names, module := p.specifiers(), ""
	if p.Take("from") {
		module = p.Next().Value
	}
	for _, s := range names {
		switch {
		case module == "":
			p.publish(s.alias, &script.Ident{Name: s.name})
		case s.alias == "":
			p.hoisted = append(p.hoisted, &script.Include{Into: exports, From: &script.Import{Module: module}})
		default:
			p.publish(s.alias, &script.Import{Module: module, Name: s.name})
		}
	}
}

// namespace reads one of TypeScript's as a module within the file.
func (p *parser) namespace() script.Node {
	p.Next()
	name, outer := p.Next().Text, p.hoisted
	p.hoisted = nil
	body := p.block()
	body.Body = slices.Concat([]script.Node{declare(exportsName, &script.Ident{Name: name})}, p.hoisted, body.Body)
	p.hoisted = outer
	return &script.Block{Body: []script.Node{declare(name, &script.Mapping{}), body}}
}
