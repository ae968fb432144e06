package syntax

import "github.com/qagen/qagen/internal/lexer"

// skipType passes one of TypeScript's types.
func (p *parser) skipType() {
	for conditions := 0; !p.done(); {
		for p.take("|", "&", "keyof", "typeof", "readonly", "new", "asserts", "unique", "infer", "-") || p.skipAngles() {
			continue
		}
		parameters := p.is("(")
		p.skipBrackets()
		for !p.done() {
			if p.take(".") || p.is("[") && !p.onNewLine(0) || p.is("(") && p.peek(-1).Is("import") {
				p.skipBrackets()
			} else if !p.skipAngles() {
				break
			}
		}
		switch {
		case p.take("extends"):
			conditions++
		case conditions > 0 && p.take(":"):
			conditions--
		case conditions > 0 && p.take("?"), parameters && p.take("=>"), p.take("|", "&", "is"):
		default:
			return
		}
	}
}

// skipAngles passes "<...>", if that is next and could hold types.
func (p *parser) skipAngles() bool {
	start := p.at
	for depth := 0; !p.done() && (depth > 0 || p.is("<")) && !p.is(";", "&&", "||", ")", "]", "}", "+", "===", "await"); {
		if p.is("<") {
			depth++
		} else if p.is(">") {
			depth--
		}
		if p.skipBrackets(); depth == 0 {
			return true
		}
	}
	p.at = start
	return false
}

// skipTypeArguments passes those of a call.
func (p *parser) skipTypeArguments() bool {
	start := p.at
	if p.skipAngles() && p.is("(") {
		return true
	}
	p.at = start
	return false
}

// typeDeclaration reads an interface, a type or an ambient declaration.
func (p *parser) typeDeclaration() *Node {
	first := p.at
	if p.take("type") {
		p.takeKind(lexer.Name)
		p.skipAngles()
		p.expect("=")
		p.skipType()
		return p.node(Other, "", first)
	}
	isInterface := p.next().Is("interface")
	for !p.done() && (isInterface || !p.atStatementEnd()) {
		isBody := p.is("{")
		if !p.skipAngles() {
			p.skipBrackets()
		}
		if isBody && isInterface {
			break
		}
	}
	return p.node(Other, "", first)
}
