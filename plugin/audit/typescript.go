package audit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/qagen/qagen/internal/lexer"
)

var (
	// notMethods are followed by parentheses and a block, like a method.
	notMethods = setOf("if for while switch catch with await return super")
	testWords  = setOf("test it xit xtest specify")
	// testModifiers may follow a test's word. Any other name there makes a hook, a group or a step.
	testModifiers = setOf("only skip fixme todo fail fails failing each for concurrent serial")
)

func loaderOf(name string) api.Loader {
	switch path.Ext(name) {
	case ".ts", ".mts", ".cts":
		return api.LoaderTS
	case ".tsx":
		return api.LoaderTSX
	}
	return api.LoaderJSX
}

// maxBrackets bounds the stack of esbuild, which has no limit of its own.
const maxBrackets = 2000

// tooDeepAt gives the offset at which brackets nest past the limit, or -1. Those in texts count too.
func tooDeepAt(content []byte) int {
	depth := 0
	for offset, c := range content {
		switch c {
		case '(', '[', '{':
			if depth++; depth > maxBrackets {
				return offset
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return -1
}

func readTypeScript(s *source) {
	if offset := tooDeepAt(s.Content); offset >= 0 {
		s.syntaxErrorAt(offset, "the nesting is too deep")
		return
	}
	language, _ := lexer.LanguageOf(s.Path)
	result := api.Transform(string(s.Content), api.TransformOptions{
		Loader: loaderOf(s.Path), LogLevel: api.LogLevelSilent, TsconfigRaw: `{"compilerOptions": {"experimentalDecorators": true}}`,
	})
	if len(result.Errors) > 0 {
		at := cmp.Or(result.Errors[0].Location, &api.Location{Line: 1})
		s.syntaxErrorAt(s.lines[min(at.Line, len(s.lines))-1]+at.Column, result.Errors[0].Text)
	}
	p, _ := newScript(s, language) // The faults are esbuild's to find.
	for i, t := range p.tokens {
		switch {
		case p.isMember(i):
		case t.Is("class") && (p.isName(i+1) || p.is(i+1, "{")):
			p.readScriptClass(i)
		case t.Is("import", "require") && p.is(i+1, "("):
			p.readRequire(i)
		case t.Is("import") && !p.is(i+1, ".", ":"), t.Is("export") && p.is(i+1, "{", "*"):
			p.readScriptImport(i)
		case t.Is("("), t.Kind == lexer.Name && p.is(i+1, "=>") && !p.is(i-1, ":", "|"):
			p.readFunction(i)
		}
	}
	p.readBodies()
}

// skipType gives the token after a type, which ends at a body or an arrow.
func (p *script) skipType(start int) int {
	depth := 0
	return p.find(start, func(i int) bool {
		depth += map[string]int{"<": 1, ">": -1}[p.at(i).Text]
		return p.is(i, ";") && depth <= 0 || depth <= 0 && (p.is(i, "=>", ",", "=", "?") || p.is(i, "{") && i > start && !p.is(i-1, "|", "&"))
	})
}

// beforeGenerics steps back from ">" to the token before its "<".
func (p *script) beforeGenerics(i int) int {
	for depth, at := 0, i; p.is(i, ">") && at >= 0 && p.parent[at] == p.parent[i]; at = min(at, p.partner[at]) - 1 {
		if depth += map[string]int{">": 1, "<": -1}[p.at(at).Text]; depth == 0 {
			return at - 1
		}
	}
	return i
}

// readFunction reads the function, if any, whose parameters are at an index.
func (p *script) readFunction(params int) {
	open, before := p.next(params), p.beforeGenerics(params-1)
	if p.is(open, ":") && !p.is(before, "?", "case") {
		open = p.skipType(open + 1)
	}
	s, first := &scope{function: &function{}, params: params, open: open}, before+1
	switch {
	case p.is(open, "=>") && p.is(open+1, "{"):
		s.open, s.close = open+1, p.partner[open+1]
	case p.is(open, "=>"):
		s.close = p.expressionEnd(open+1) - 1
	case p.is(open, "{") && p.isName(before) && !notMethods[p.at(before).Text] && !p.isMember(before) && !p.is(before-1, "extends"):
		s.close, first = p.partner[open], before
		if !p.is(before, "function") {
			s.name = p.at(before).Value
		}
	default:
		return
	}
	for p.is(first-1, "async", "function", "*") {
		first--
	}
	if s.name == "" {
		p.nameFunction(s, first)
	}
	if at := slices.IndexFunc(p.classes, func(c *class) bool { return c.open == p.parent[params] }); at >= 0 {
		s.class, s.owner = p.classes[at], p.classes[at].name
	}
	p.addScope(s, first)
}

// expressionEnd also takes a new line that starts with a name for the end, as code may have no semicolons.
func (p *script) expressionEnd(start int) int {
	return p.find(start, func(i int) bool {
		previous := p.at(i - 1)
		return p.is(i, ",", ";") || i > start && p.isName(i) && p.at(i).Line > previous.Line && (previous.Kind != lexer.Punct || previous.Is(")", "]", "}"))
	})
}

// nameFunction gives a function the name of its variable, property, test or step.
func (p *script) nameFunction(s *scope, first int) {
	call := p.parent[first]
	if p.is(first-1, "[") && p.is(first-2, ":") { // A fixture with options.
		first, call = first-1, p.parent[call]
	}
	switch {
	case p.is(first-1, "=", ":"):
		s.name = p.at(first - 2).Value
		if p.is(first-3, ":") && p.is(first-1, "=") {
			s.name = p.at(first - 4).Value
		}
		if p.is(call, "{") && p.is(call-1, "(") && p.is(p.beforeGenerics(call-2), "extend") {
			s.role = fixture
		}
	case p.is(call, "(") && p.is(first-1, ","):
		names := p.callee(call)
		title := p.at(call + 1)
		isTest := testWords[p.originalName(names[0])] || testWords[names[0]]
		switch {
		case names[0] == "setup" || names[0] == "teardown": // Playwright's name for a test that only prepares others.
			return
		case isTest && !slices.ContainsFunc(names[1:], func(name string) bool { return !testModifiers[name] }):
			s.role, s.skips = test, p.isInSkipped(call)
		case len(names) == 1 && names[0] == "Then":
			s.role = thenStep
		default:
			return
		}
		if s.name = title.Value; title.Kind != lexer.String {
			s.name = strings.Trim(p.text(span{call + 1, call + 2}), "`")
		}
	}
}

// callee gives the names before a call's parenthesis. It sees through the table of test.each(...)(...).
func (p *script) callee(call int) []string {
	at := call - 1
	if p.is(at, ")") && p.is(p.partner[at]-1, "each", "for") {
		at = p.partner[at] - 1
	}
	for p.isMember(at) {
		at -= 2
	}
	names, _ := p.chain(at)
	return names
}

func (p *script) isInSkipped(call int) bool {
	for ; call >= 0; call = p.parent[call] {
		if p.is(call, "(") && slices.ContainsFunc(p.callee(call), func(name string) bool {
			return slices.Contains([]string{"skip", "fixme", "todo", "xit", "xtest", "xdescribe"}, name)
		}) {
			return true
		}
	}
	return false
}

func (p *script) readScriptClass(at int) {
	open := p.skipType(at + 1)
	for p.is(open, ",") {
		open = p.skipType(open + 1)
	}
	if !p.is(open, "{") {
		return
	}
	c := &class{in: p, name: p.at(at + 1).Value, open: open, close: p.partner[open], members: map[string]int{}}
	c.isDefault = p.is(at-1, "default") || p.is(at-2, "exports") || p.exportsAsDefault(c.name)
	for i := at; i < open; i++ {
		if p.is(i, "extends") && !p.is(i-2, "<", ",") {
			c.bases = append(c.bases, i+1)
		}
	}
	for i := open + 1; i < c.close; i++ {
		isDeclared := p.parent[i] == open && !p.isMember(i) && !p.is(i-1, ":", "=", "<", "|", "new", ">", "@") && (!p.isName(i+1) || p.at(i+1).Line > p.at(i).Line)
		isAssigned := p.is(i-2, "this") && p.is(i+1, "=")
		if p.isName(i) && (isDeclared || isAssigned || p.is(i-1, "private", "public", "protected", "readonly")) {
			c.addMember(i)
		}
		isComputed := p.is(i, "[") && (p.parent[i] == open && p.is(i-1, "{", "}", ";") || p.is(i-1, "this"))
		c.dynamic = c.dynamic || isComputed || p.is(i, "Proxy") || p.is(i, "assign", "defineProperty") && p.is(i+2, "this")
	}
	p.classes = append(p.classes, c)
}

func (p *script) exportsAsDefault(name string) bool {
	for i, t := range p.tokens {
		if t.Is(name) && (p.is(i-1, "default") || p.is(i-1, "=") && p.is(i-2, "exports")) && !p.is(i+1, ".", "(") {
			return true
		}
	}
	return false
}

// moduleName gives all the ways to Node's files one name.
func moduleName(specifier string) string {
	name := strings.TrimPrefix(specifier, "node:")
	if name == "fs/promises" || name == "fs-extra" || name == "graceful-fs" {
		return "fs"
	}
	return name
}

func (p *script) readScriptImport(start int) {
	end := p.find(start+1, func(i int) bool { return p.at(i).Kind == lexer.String || p.is(i, ";", "=", "(") })
	if p.at(end).Kind == lexer.String && p.is(end-1, "from", "import") {
		p.bindModule(start, span{start + 1, end - 1}, end)
	}
}

func (p *script) readRequire(at int) {
	if p.at(at+2).Kind != lexer.String || !p.is(at+3, ")") {
		return
	}
	first := at
	if p.is(first-1, "await") {
		first--
	}
	if p.is(first-1, "=") && first > 1 && !p.is(at+4, ".", "[") && !p.isMember(first-2) {
		start := min(first-2, p.partner[first-2])
		p.bindModule(start, span{start, first - 1}, at+2)
	}
}

// bindModule reads the names that take a module, or parts of it.
func (p *script) bindModule(start int, names span, specifier int) {
	whole := imported{module: moduleName(p.at(specifier).Value), offset: p.at(start).Offset + 1}
	for i := start; i <= specifier; i++ {
		p.inImport[i] = true
	}
	if names.from >= names.to || p.is(start, "export") {
		p.useImport(whole)
	}
	for i := names.from; i < names.to; i++ {
		if !p.isName(i) || p.is(i, "type", "as") || p.is(i+1, "as", ":") || p.is(start, "export") {
			continue
		}
		part := whole
		part.isNamespace = p.is(i-2, "*")
		if p.parent[i] != p.parent[start] {
			if part.name = p.at(i).Value; p.is(i-1, "as", ":") {
				part.name = p.at(i - 2).Value
			}
		}
		if part.name == "default" || part.name == "promises" {
			part.name = ""
		}
		p.imports[p.at(i).Value] = part
	}
}
