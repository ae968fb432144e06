package audit

import (
	"slices"

	"github.com/qagen/qagen/internal/lexer"
)

// expression is a span of some script.
type expression struct {
	in *script
	span
	// guessed is true where only a name led here, so that it may be another thing of that name.
	guessed bool
}

// tracer follows a value back through variables, fields, imports, parameters and results.
type tracer struct {
	index *classIndex
	// fields are the places that set a field, a key or a module's variable, and calls those that call a name.
	fields, calls map[string][]place
	functions     map[string][]*scope
}

func newTracer(scripts []*script, classes *classIndex) *tracer {
	t := &tracer{index: classes, fields: map[string][]place{}, calls: map[string][]place{}, functions: map[string][]*scope{}}
	for _, p := range scripts {
		headers := map[int]bool{}
		for _, s := range p.scopes {
			t.functions[s.name], headers[s.params] = append(t.functions[s.name], s), true
		}
		for i, token := range p.tokens {
			switch {
			case token.Kind == lexer.Name && p.is(i+1, "(") && !headers[i+1]:
				t.calls[token.Value] = append(t.calls[token.Value], place{p, i})
			case p.setsField(i):
				t.fields[token.Value] = append(t.fields[token.Value], place{p, i})
			}
		}
	}
	return t
}

func (p *script) setsField(i int) bool {
	switch {
	case p.isKey(i):
		return true
	case !p.isName(i) || !p.is(i+1, "=", ":", "!", "?"):
		return false
	case p.isMember(i):
		return p.is(i-2, "self", "this", "cls") && (p.is(i+1, "=") || p.isPython() && p.startsLine(i-2))
	}
	return p.parent[i] < 0 || p.is(p.parent[i]-2, "enum") || p.is(i-1, "private", "public", "protected", "readonly") || p.classAround(i, true) != nil
}

func (p *script) isKey(i int) bool {
	return (p.isName(i) || p.at(i).Kind == lexer.String) && p.is(i+1, ":") && p.is(p.parent[i], "{") && p.is(i-1, "{", ",") && p.classAround(i, true) == nil
}

// classAround gives the innermost class that holds a token, or with directly the one in whose own body it stands.
func (p *script) classAround(i int, directly bool) *class {
	for _, c := range slices.Backward(p.classes) {
		if c.open == p.parent[i] || !directly && c.open < i && i < c.close {
			return c
		}
	}
	return nil
}

// origins gives the expressions that a value may come from, and that lead no further. A type stands
// for the values that it declares. Those in seen are left out, and the rest are added to it.
func (t *tracer) origins(e expression, seen map[expression]bool) []expression {
	if e.span = e.in.bare(e.span); e.from >= e.to || seen[e] {
		return nil
	}
	seen[e] = true
	sources, leadsOn := t.sourcesOf(e)
	if !leadsOn {
		return []expression{e}
	}
	var origins []expression
	for _, source := range sources {
		source.guessed = source.guessed || e.guessed
		origins = append(origins, t.origins(source, seen)...)
	}
	return origins
}

// bare takes off what does not change a value.
func (p *script) bare(s span) span {
	for s.to = min(s.to, len(p.tokens)); s.from < s.to; {
		switch cast := p.until(s.from, "as", "satisfies"); {
		case p.is(s.from, "await"):
			s.from++
		case p.is(s.to-1, "!"):
			s.to--
		case cast < s.to && cast > s.from && p.is(cast, "as", "satisfies"):
			s.to = cast
		case p.is(s.from, "(") && p.next(s.from) == s.to && len(p.items(s.from)) == 1:
			s = p.items(s.from)[0]
		default:
			return s
		}
	}
	return s
}

// sourcesOf takes one step back.
func (t *tracer) sourcesOf(e expression) (sources []expression, leadsOn bool) {
	p, last := e.in, e.to-1
	if parts := p.alternatives(e.span); parts != nil {
		for _, part := range parts {
			sources = append(sources, expression{in: p, span: part})
		}
		return sources, true
	}
	name := last
	if p.is(last, ")", "]") {
		name = p.partner[last] - 1
	}
	switch {
	case name < e.from || !p.isName(name) || p.chainStart(name) != e.from:
		return nil, false
	case p.is(last, "]"):
		if p.at(last-1).Kind == lexer.String && name+2 == last-1 {
			return t.fieldValues(p, last-1, name), true
		}
		return nil, false
	case p.is(last, ")") && p.isMember(name) && p.is(name, "format", "replace", "replaceAll", "strip", "trim"),
		name == last && p.isMember(name) && p.is(name, "value") && p.isPython():
		return []expression{{in: p, span: span{e.from, name - 1}}}, true
	case locatorMethods[plain(p.at(name).Value)] && p.isMember(name) && (name < last || p.isPython() && p.is(name, "first", "last", "content_frame")),
		p.is(name, "Locator", "FrameLocator"):
		return nil, false
	case p.is(last, ")"):
		return t.results(p, name), true
	case p.isMember(name):
		return append(t.fieldValues(p, name, name-2), t.results(p, name)...), true // A getter is called without parentheses.
	}
	return t.variableValues(p, name), true
}

// alternatives gives the branches of a condition or the items of a list, or nil.
func (p *script) alternatives(s span) []span {
	if p.is(s.from, "[", "(") && p.next(s.from) == s.to {
		return p.items(s.from)
	}
	question, otherwise := "?", ":"
	if p.isPython() {
		question, otherwise = "if", "else"
	}
	at := p.until(s.from, question, "??", "||", "or")
	if at >= s.to || !p.is(at, question, "??", "||", "or") {
		return nil
	}
	if !p.is(at, question) {
		return []span{{s.from, at}, {at + 1, s.to}}
	}
	end := min(p.until(at, otherwise), s.to)
	if p.isPython() {
		return []span{{s.from, at}, {end + 1, s.to}}
	}
	return []span{{at + 1, end}, {end + 1, s.to}}
}

// valuesAt gives the type and the value that follow a name where it is declared or set.
func (p *script) valuesAt(name int) []expression {
	upTo := func(from int) span {
		if p.isPython() && p.is(p.parent[name], "(", "{", "[") {
			return span{from, p.until(from, ",")}
		}
		return span{from, p.statementEnd(from)}
	}
	at := name + 1
	if p.is(at, "!", "?") {
		at++
	}
	var values []expression
	if p.is(at, ":") && !p.isKey(name) {
		if p.is(at+1, "Locator", "FrameLocator") {
			values = append(values, expression{in: p, span: span{at + 1, at + 2}})
		}
		if rest := upTo(at + 1); p.until(at, "=") < rest.to {
			at = p.until(at, "=")
		} else {
			return values
		}
	}
	switch {
	case p.is(at, "=", ":=", ":", "of"):
		values = append(values, expression{in: p, span: upTo(at + 1)})
	case p.is(at, "in") && p.isPython():
		values = append(values, expression{in: p, span: span{at + 1, p.until(at, ":", "if")}})
	}
	return values
}
