package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

var (
	// globalObjects only lead to the names that need no import.
	globalObjects = setOf("globalThis global window builtins")
	// These are the guarded names that need no import.
	pythonGlobals = setOf("eval exec compile open __import__ __builtins__ breakpoint globals locals vars getattr setattr delattr exit quit SystemExit")
	scriptGlobals = setOf("eval Function require process module Reflect Proxy Object Bun Deno globalThis global window")
	// patchers take a module to change or inspect it, and call nothing in it.
	patchers = setOf("setattr delattr hasattr object spyOn stub mocked")
)

func (p *script) useImport(i imported) {
	if power := guarded[p.language].of(i.qualified()); slices.Contains(allowable, power) && !guarded[p.language].hasExceptions(i.qualified()) {
		p.addUse(use{offset: i.offset, name: i.qualified(), power: power, isImport: true})
	}
}

func (p *script) readUses() {
	for i, t := range p.tokens {
		switch {
		case t.Kind != lexer.Name || p.inImport[i]:
		case t.Is("except", "catch", "finally"):
			p.addUse(use{offset: t.Offset, name: t.Text, power: catching})
		case p.isMember(i):
			p.useMember(i)
		case !p.isPython() && t.Is("import", "require") && p.is(i+1, "("):
			p.useModuleCall(i)
		case !p.isPython() && t.Is("setTimeout", "setInterval") && p.is(i+1, "(") && isText(p.at(i+2)):
			p.addUse(use{offset: t.Offset, name: t.Text + " with a string", power: eval})
		case !p.isLabel(i):
			p.useName(i)
		}
	}
}

// isLabel tells whether a name is being declared, or is that of a key or an argument.
func (p *script) isLabel(i int) bool {
	if p.isPython() {
		return p.is(i-1, "def", "class") || p.is(i+1, "=") && p.is(i-1, "(", ",")
	}
	return p.is(i+1, ":") && p.is(i-1, "{", ",", ";") || p.is(i-1, "typeof", "instanceof") ||
		slices.ContainsFunc(p.scopes, func(s *scope) bool { return s.params == i+1 && s.name == p.at(i).Value })
}

func (p *script) useMember(i int) {
	u := use{offset: p.at(i).Offset, name: p.at(i).Value}
	u.power = guardedMembers[p.language].of(u.name)
	switch module, isImported := p.imports[p.at(i-2).Value]; {
	case u.power == fileSystem && !p.is(i+1, "("), isImported && guarded[p.language].of(module.qualified()+"."+u.name) == u.power:
		return // The name of a module's function is judged with its module.
	case u.name == "open" && p.isPython() && !isImported && p.opensToWrite(i+1, 0) && (p.at(i+2).Kind == lexer.String || p.is(i+2, "mode") && p.is(i+3, "=")),
		p.isPython() && p.is(i, "touch", "rename", "replace") && len(p.items(i+1)) < 2 && p.is(i+1, "(") && p.isPath(i-2):
		u.power = fileSystem
	case p.isUnawaited(i):
		u.power = notAwaiting
	case u.name == "constructor" && p.is(i+1, "(") && isText(p.at(i+2)):
		u.power = eval
	}
	p.addUse(u)
}

// isPath tells whether the expression that ends at a token plainly is one of Python's paths.
func (p *script) isPath(last int) bool {
	makesPath := func(s span) bool {
		return slices.ContainsFunc(p.tokens[s.from:s.to], func(t lexer.Token) bool { return t.Is("Path", "tmp_path", "/") })
	}
	if p.is(last, ")") {
		return makesPath(span{max(p.partner[last]-1, 0), last})
	}
	places, _ := p.bindingsOf(last)
	return p.is(last, "tmp_path") || slices.ContainsFunc(places, func(at int) bool { return makesPath(span{at, p.until(at, ",")}) })
}

// opensToWrite judges the mode of Python's open. One that is computed may write.
func (p *script) opensToWrite(call, position int) bool {
	for n, argument := range p.items(call) {
		isNamed := p.is(argument.from+1, "=")
		if isNamed && p.is(argument.from, "mode") {
			argument.from += 2
		} else if !p.is(argument.from, "*", "**") && (isNamed || n != position) {
			continue
		}
		mode, isLiteral := p.literal(argument)
		if other, found := p.literal(span{p.until(argument.from, "else") + 1, argument.to}); found && p.is(argument.from+1, "if") {
			mode, isLiteral = mode+other, p.at(argument.from).Kind == lexer.String
		}
		return !isLiteral || strings.Trim(mode, "rwaxbt+") == "" && strings.ContainsAny(mode, "wax+")
	}
	return !p.is(call, "(")
}

// useModuleCall judges an import(...) or a require(...) that binds no name.
func (p *script) useModuleCall(i int) {
	if p.at(i+2).Kind != lexer.String || !p.is(i+3, ")", ",") {
		p.addUse(use{offset: p.at(i).Offset, name: p.at(i).Text + " of a computed name", power: eval})
		return
	}
	names, end := p.chain(p.partner[i+1])
	names[0] = moduleName(p.at(i + 2).Value)
	p.useChain(i, names, end, 0)
}

func (p *script) useName(i int) {
	names, end := p.chain(i)
	from, isImported := p.imports[names[0]]
	if isImported {
		names[0] = from.qualified()
		p.useChain(i, names, end, from.offset)
		return
	}
	if p.isShadowed(i) {
		return
	}
	if p.isPython() && pythonGlobals[names[0]] || !p.isPython() && scriptGlobals[names[0]] {
		p.useChain(i, names, end, 0)
	}
	for _, from := range p.starred {
		// Where a whole module is guarded, its import is the finding.
		if guarded[p.language].of(from.module) == harmless {
			p.useChain(i, append([]string{from.module}, names...), end, from.offset)
		}
	}
}

// isShadowed tells whether a name is a parameter, a variable or a function of this file.
func (p *script) isShadowed(i int) bool {
	name := p.at(i).Value
	if !pythonGlobals[name] && !scriptGlobals[name] && len(p.starred) == 0 {
		return false
	}
	places, _ := p.bindingsOf(i)
	return slices.ContainsFunc(places, func(at int) bool { return !strings.Contains(p.text(span{at + 1, p.statementEnd(at + 1)}), "="+name) }) ||
		slices.ContainsFunc(p.scopes, func(s *scope) bool {
			return s.name == name && s.owner == "" && s.role != test && len(p.scopesAt(s.params)) == 1
		})
}

func (p *script) useChain(i int, names []string, end, importOffset int) {
	guards := guarded[p.language]
	if p.is(i-1, "(") && p.is(i-2, "getattr") && p.is(end, ",") && p.at(end+1).Kind == lexer.String && p.is(end+2, ",", ")") {
		names = append(names, p.at(end+1).Value)
	}
	name := strings.Replace(strings.Join(names, "."), "fs.promises", "fs", 1)
	for first, rest, found := strings.Cut(name, "."); found && globalObjects[first]; first, rest, found = strings.Cut(name, ".") {
		name = rest
	}
	u := use{offset: p.at(i).Offset, name: name, power: guards.of(name), imported: importOffset}
	switch isPatched := p.is(i-1, "(") && patchers[p.at(i-2).Text]; {
	case isPatched && slices.Contains(allowable, u.power), name == "Function" && !p.is(end, "(", "."), name == "module" && p.is(end, "."):
		u.power = reflection
	case u.power == fileSystem && strings.HasSuffix(name, "open") && name != "os.open" && p.isPython() && !p.opensToWrite(end, 1):
		u.power = reading
	case name == "importlib.import_module" && p.at(end+1).Kind == lexer.String && p.is(end+2, ")"):
		members, after := p.chain(end + 2)
		members[0], u.power = p.at(end+1).Value, reflection
		p.useChain(i, members, after, importOffset)
	case u.power == environment && p.readsOwnVariable(name, end):
		return
	case globalObjects[name] && name != "window" && p.is(end, "["), name == "sys.modules" && p.is(end, "[") && p.is(p.next(end), "."):
		u.name, u.power = "a computed member of "+name, eval
	case globalObjects[name]:
		u.power = reflection
	case guards.modules[name] && !isPatched && !slices.Contains(allowable, u.power):
		u.name, u.power = "passing "+name+" around as a value", eval
	}
	p.addUse(u)
}

func (p *script) readsOwnVariable(name string, end int) bool {
	if variable, found := strings.CutPrefix(name, "process.env."); found {
		return isOwnVariable(variable) && !p.is(end, "=")
	}
	isRead := name == "os.getenv" || name == "os.environ.get" || name == "os.environ" && !p.is(p.next(end), "=")
	return isRead && p.at(end+1).Kind == lexer.String && isOwnVariable(p.at(end+1).Value) && p.is(end+2, ",", ")", "]")
}
