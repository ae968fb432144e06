package node

import (
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes/script"
)

// maxTypeArguments bounds the search for a ">", in tokens outside brackets.
const maxTypeArguments = 200

// annotation passes ": Type", and gives the name that the type begins with.
func (p *parser) annotation() script.Node {
	if !p.Take(":") {
		return nil
	}
	return p.typeName()
}

func (p *parser) typeName() script.Node {
	return p.Nested(func() script.Node {
		p.Take("|", "&")
		first := p.typeOperand()
		for p.Take("|", "&", "is") {
			p.typeOperand()
		}
		if !p.onNewLine() && p.Take("extends") {
			if p.typeName(); p.Take("?") {
				p.typeName()
				p.annotation()
			}
		}
		return first
	})
}

func (p *parser) typeOperand() (name script.Node) {
	for p.Is("typeof", "keyof", "readonly", "unique", "infer", "new", "abstract", "asserts", "-") {
		p.Next()
	}
	p.skipTypeArguments()
	switch t := p.Peek(0); {
	case t.Is("("):
		isFunction := p.Width() == 2 || p.Peek(2).Is(":", ",", "?", ")") || p.Peek(1).Is("...", "{")
		if p.Next(); isFunction && p.Take("=>") {
			p.typeName()
		}
	case t.Kind == lexer.Name:
		name = &script.Ident{Name: p.Next().Text}
		if t.Is("import") {
			p.Next()
		}
	case t.Kind != lexer.Punct || t.Is("{", "["):
		p.Next()
	}
	for {
		switch {
		case p.Take("."):
			name = &script.Member{Of: name, Name: p.Next().Text}
		case p.Is("[") && !p.onNewLine():
			p.Next()
			name = nil
		case !p.skipTypeArguments():
			return name
		}
	}
}

// skipTypeArguments passes "<...>", if that can be types.
func (p *parser) skipTypeArguments() bool {
	if !p.Is("<") {
		return false
	}
	start, depth := p.At, 0
	for range maxTypeArguments {
		switch t := p.Next(); {
		case t.Is("<"):
			depth++
		case t.Is(">"):
			if depth--; depth == 0 {
				return true
			}
		case t.Kind == 0 || t.Is(";", "&&", "||", "+", "===", "!==", "==", ">="):
			p.At = start
			return false
		}
	}
	p.At = start
	return false
}

func (p *parser) skipTypeDeclaration() {
	if p.Take("declare") && p.Is("const", "let", "var") {
		p.variables()
		return
	}
	if p.Take("type") {
		p.Next()
		if p.skipTypeArguments(); p.Take("=") {
			p.typeName()
		}
		return
	}
	for !p.Done() {
		if !p.skipTypeArguments() && p.Next().Is("{", ";") {
			return
		}
	}
}
