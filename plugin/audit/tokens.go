package audit

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/plugin/codegen"
)

// script is a file of Python or TypeScript, as tokens. Places in it are their indexes.
type script struct {
	*source
	// tokens have no comments. The code within a template follows it, in parentheses.
	tokens []lexer.Token
	// partner gives the other end of a bracket or of an indented block, and parent the
	// opening of the one that encloses a token, or -1.
	partner, parent []int
	// imports are by their local name, and starred are the modules that give all their names.
	imports map[string]imported
	starred []imported
	// inImport marks the tokens that declare imports.
	inImport map[int]bool
	scopes   []*scope
	classes  []*class
	// bindings are the places that give a name a type or a value.
	bindings map[string][]int
}

// imported is a module, or one name from it.
type imported struct {
	module, name string
	offset       int
	// isNamespace is true for TypeScript's "* as name".
	isNamespace bool
}

func (i imported) qualified() string { return strings.TrimSuffix(i.module+"."+i.name, ".") }

// scope is a function among the tokens.
type scope struct {
	*function
	// params is the opening parenthesis, or the one parameter. The body is from open to close.
	params, open, close int
	class               *class
}

var stepWords = setOf("Given When Then Step")

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

func newScript(s *source, language lexer.Language) (*script, []lexer.Error) {
	tokens, faults := lexer.Scan(language, s.Content)
	p := &script{source: s, imports: map[string]imported{}, inImport: map[int]bool{}, bindings: map[string][]int{}}
	s.script = p
	p.flatten(tokens)
	p.partner, p.parent = make([]int, len(p.tokens)), make([]int, len(p.tokens))
	open := []int{-1}
	for i, t := range p.tokens {
		if last := len(open) - 1; last > 0 && (t.Is(")", "]", "}") || t.Kind == lexer.Dedent) {
			p.partner[i], p.partner[open[last]], open = open[last], i, open[:last]
		} else {
			p.partner[i] = i
		}
		if p.parent[i] = open[len(open)-1]; t.Is("(", "[", "{") || t.Kind == lexer.Indent {
			open = append(open, i)
		}
	}
	return p, faults
}

func (p *script) flatten(tokens []lexer.Token) {
	for _, t := range tokens {
		if t.Kind == lexer.Comment {
			p.addComment(t.Offset, t.Text)
			continue
		}
		if t.Kind == lexer.Name && p.isPython() { // Python reads a name in its compatible form.
			t.Value = norm.NFKC.String(t.Value)
		}
		p.tokens = append(p.tokens, t)
		for _, part := range t.Parts {
			if len(part.Tokens) > 0 {
				p.tokens = append(p.tokens, lexer.Token{Kind: lexer.Punct, Text: "(", Offset: part.Tokens[0].Offset, Line: t.Line})
				p.flatten(part.Tokens)
				p.tokens = append(p.tokens, lexer.Token{Kind: lexer.Punct, Text: ")", Offset: t.Offset + len(t.Text) - 1, Line: t.Line})
			}
		}
	}
}

func (p *script) isPython() bool { return p.language == codegen.Python }

// at gives the zero token beyond either end.
func (p *script) at(i int) lexer.Token {
	if i < 0 || i >= len(p.tokens) {
		return lexer.Token{Offset: len(p.Content)}
	}
	return p.tokens[i]
}

func (p *script) is(i int, texts ...string) bool { return p.at(i).Is(texts...) }
func (p *script) isName(i int) bool              { return p.at(i).Kind == lexer.Name }
func (p *script) isMember(i int) bool            { return p.is(i-1, ".", "?.") }

// next gives the token after i, or after the whole bracket that opens there.
func (p *script) next(i int) int {
	if i < 0 || i >= len(p.tokens) {
		return i + 1
	}
	return max(i, p.partner[i]) + 1
}

// find gives the first token from i that is wanted or closes the enclosing bracket.
func (p *script) find(i int, wanted func(int) bool) int {
	for i < len(p.tokens) && p.partner[i] >= i && !wanted(i) {
		i = p.next(i)
	}
	return min(i, len(p.tokens))
}

// until is find for one of some texts, or the end of Python's line.
func (p *script) until(i int, texts ...string) int {
	return p.find(i, func(i int) bool { return p.is(i, texts...) || p.at(i).Kind == lexer.Newline })
}

// span is the tokens from one index up to another.
type span struct{ from, to int }

// items splits the bracket that opens at an index, at its commas.
func (p *script) items(open int) []span {
	var items []span
	for i := open + 1; p.is(open, "(", "[", "{") && i < p.partner[open]; {
		end := p.until(i, ",")
		items, i = append(items, span{i, end}), end+1
	}
	return items
}

// literal gives the text of a span that is one string.
func (p *script) literal(s span) (string, bool) {
	return p.at(s.from).Value, s.to == s.from+1 && p.at(s.from).Kind == lexer.String
}

func (p *script) text(s span) string {
	var text strings.Builder
	for i := s.from; i < s.to; i++ {
		text.WriteString(p.at(i).Text)
	}
	return text.String()
}

// chain reads a.b["c"] from a name, and gives the token after it.
func (p *script) chain(i int) (names []string, end int) {
	names = []string{p.at(i).Value}
	for end = i + 1; ; {
		switch {
		case p.is(end, ".", "?.") && p.isName(end+1):
			names, end = append(names, p.at(end+1).Value), end+2
		case !p.isPython() && p.is(end, "[") && p.at(end+1).Kind == lexer.String && p.is(end+2, "]"):
			names, end = append(names, p.at(end+1).Value), end+3
		default:
			return names, end
		}
	}
}

var constantWords = setOf("true false null undefined True False None not and or is in")

// isConstant tells whether an expression's value is known without running anything.
func (p *script) isConstant(s span) bool {
	if middle := p.until(s.from, "==", "===", "is"); middle < s.to && p.isSame(span{s.from, middle}, span{middle + 1, s.to}) {
		return true
	}
	if p.is(s.from, "(") && p.next(s.from) == s.to {
		return p.isConstant(span{s.from + 1, s.to - 1})
	}
	if p.is(s.to-2, "or", "||") && p.is(s.to-1, "True", "true") {
		return true
	}
	return !slices.ContainsFunc(p.tokens[s.from:max(s.from, s.to)], func(t lexer.Token) bool { return t.Kind == lexer.Name && !constantWords[t.Text] })
}

func (p *script) isSame(a, b span) bool {
	return p.text(a) == p.text(b) && !strings.Contains(p.text(a), "(")
}

// originalName undoes the "as" of an import.
func (p *script) originalName(name string) string {
	if original := p.imports[name].name; original != "" {
		return original
	}
	return name
}

func (p *script) addScope(s *scope, first int) {
	last := p.at(s.close)
	s.in, s.start, s.body, s.end = p.source, p.at(first).Offset, p.at(s.open).Offset+len(p.at(s.open).Text), last.Offset+len(last.Text)
	p.scopes, p.functions = append(p.scopes, s), append(p.functions, s.function)
}

// scopesAt gives the functions around a token, the innermost first.
func (p *script) scopesAt(i int) []*scope {
	var around []*scope
	for _, s := range slices.Backward(p.scopes) {
		if s.params <= i && i <= s.close {
			around = append(around, s)
		}
	}
	return around
}

// isOwnToken is false for a token of a function within the given one.
func (p *script) isOwnToken(s *scope, i int) bool {
	around := p.scopesAt(i)
	return len(around) > 0 && around[0] == s
}

// readBodies comes once all imports, classes and functions are known.
func (p *script) readBodies() {
	for _, from := range p.imports {
		p.usesTestTool = p.usesTestTool || testTool.MatchString(from.module)
	}
	p.readBindings()
	p.readUses()
	for _, s := range p.scopes {
		p.readBody(s)
	}
}
