package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

func readPython(s *source) {
	p, faults := newScript(s, lexer.Python)
	if !s.compiled {
		p.checkPythonSyntax(faults)
	}
	allSkipped := false
	for i, t := range p.tokens {
		switch {
		case t.Is("pytestmark") && p.parent[i] < 0:
			allSkipped = isSkipMark(p.text(span{i + 2, p.until(i)}))
		case t.Is("def") && p.isName(i+1):
			p.readDef(i)
		case t.Is("class") && p.isName(i+1):
			p.readPythonClass(i)
		case t.Is("import", "from") && p.startsStatement(i):
			p.readPythonImport(i)
		}
	}
	for _, f := range p.functions {
		f.skips = f.skips || allSkipped && f.role == test
	}
	p.readBodies()
}

func (p *script) startsLine(i int) bool {
	kind := p.at(i - 1).Kind
	return i == 0 || kind == lexer.Newline || kind == lexer.Indent || kind == lexer.Dedent
}

func (p *script) startsStatement(i int) bool { return p.startsLine(i) || p.is(i-1, ";", ":") }

// block gives the last token of what follows a colon: the Newline of its last line.
func (p *script) block(colon int) int {
	if p.at(colon+2).Kind != lexer.Indent {
		return p.until(colon)
	}
	last := p.partner[colon+2]
	for p.at(last).Kind == lexer.Dedent {
		last--
	}
	return last
}

// decorators gives the lines that start with "@" above a statement.
func (p *script) decorators(i int) []span {
	var found []span
	for p.at(i-1).Kind == lexer.Newline {
		start := i - 1
		for !p.startsLine(start) {
			start = min(start-1, p.partner[start-1])
		}
		if !p.is(start, "@") {
			break
		}
		found, i = append(found, span{start + 1, i - 1}), start
	}
	return found
}

func isSkipMark(text string) bool {
	name, _, _ := strings.Cut(text, "(")
	return name == "skip" || strings.HasSuffix(name, ".skip")
}

func (p *script) readDef(def int) {
	first, colon := def, p.until(def, ":")
	if p.is(def-1, "async") {
		first--
	}
	s := &scope{function: &function{name: p.at(def + 1).Value}, params: p.until(def, "("), open: colon, close: p.block(colon)}
	if at := slices.IndexFunc(p.classes, func(c *class) bool { return c.open == p.parent[def] }); at >= 0 {
		s.class = p.classes[at]
		s.owner, s.skips = s.class.name, s.class.skips
	}
	file := path.Base(p.Path)
	inTestFile := strings.HasPrefix(file, "test") || strings.HasSuffix(file, "_test.py")
	if inTestFile && strings.HasPrefix(s.name, "test") && len(p.scopesAt(def)) == 0 && (s.class == nil || s.class.holdsTests) {
		s.role = test
	}
	for _, decorator := range p.decorators(first) {
		names, end := p.chain(decorator.from)
		s.skips = s.skips || isSkipMark(p.text(decorator))
		switch names[len(names)-1] {
		case "fixture":
			s.role = fixture
		case "then":
			s.role = thenStep
		case "scenario": // Its steps make the checks.
			s.asserts = true
		case "xfail": // It is there to raise.
			s.raises = true
		case "usefixtures":
			for _, item := range p.items(end) {
				s.references = append(s.references, reference{name: p.at(item.from).Value, isFixture: true})
			}
		}
	}
	if p.at(colon+3).Kind == lexer.String && p.at(colon+4).Kind == lexer.Newline && colon+4 < s.close {
		s.open = colon + 3 // The docstring is no part of the body.
	}
	p.addScope(s, first)
}

func (p *script) readPythonClass(at int) {
	colon := p.until(at, ":")
	c := &class{in: p, name: p.at(at + 1).Value, open: colon + 2, close: p.block(colon), members: map[string]int{}}
	c.holdsTests = strings.HasPrefix(c.name, "Test")
	for _, base := range p.items(p.until(at, "(", ":")) {
		if !p.is(base.from, "object", "ABC", "Generic", "Protocol") {
			c.bases, c.holdsTests = append(c.bases, base.from), c.holdsTests || strings.Contains(p.text(base), "Test")
		}
	}
	for _, decorator := range p.decorators(at) {
		text := p.text(decorator)
		c.skips, c.dynamic = c.skips || isSkipMark(text), c.dynamic || !strings.Contains(text, "dataclass") && !strings.HasPrefix(text, "pytest.")
	}
	for i := c.open; i < c.close; i++ {
		c.dynamic = c.dynamic || p.is(i, "__getattr__", "__getattribute__", "setattr", "__dict__")
		isSet := p.is(i+1, "=", ":") || p.is(i+1, ",") && !p.is(p.parent[i], "(", "[", "{") && p.is(p.until(i, "="), "=")
		isOwn := p.parent[i] == c.open && p.startsLine(i) || p.isMember(i) && p.is(i-2, "self", "cls")
		if p.isName(i) && (isSet && isOwn || p.is(i-1, "def", "class", "import")) {
			c.addMember(i)
		}
	}
	p.classes = append(p.classes, c)
}

func (p *script) readPythonImport(start int) {
	keyword, end := p.until(start, "import"), p.until(start, ";")
	if keyword >= end {
		return
	}
	module, offset := p.text(span{start + 1, keyword}), p.at(start).Offset+1
	for i := start; i < end; i++ {
		p.inImport[i] = true
		if i <= keyword || !p.is(i-1, "import", ",", "(") || !p.isName(i) && !p.is(i, "*") {
			continue
		}
		names, after := p.chain(i)
		local, whole := names[0], imported{module: strings.Join(names, "."), offset: offset}
		if module != "" {
			whole = imported{module: module, name: names[0], offset: offset}
		}
		switch {
		case p.is(i, "*"):
			whole.name = ""
			p.starred = append(p.starred, whole)
		case p.is(after, "as"):
			p.imports[p.at(after+1).Value] = whole
		case module == "":
			p.imports[local] = imported{module: local, offset: offset}
		default:
			p.imports[local] = whole
		}
		p.useImport(whole)
	}
}
