package stepdefs

import (
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
)

// script is a source file that is not Go.
type script struct {
	*language
	tokens []token
	// assignments holds where the value of each name begins, or -1 where it has several.
	assignments map[string]int
	// matcher is the notation that a Python file has chosen for its strings, if any.
	matcher notation
	// namesLeft may still be looked up for the pattern that is being read.
	namesLeft int
}

func (l *language) declarations(file sourceFile) []declaration {
	names := l.stepNames(file.text)
	if !slices.ContainsFunc(slices.Collect(maps.Keys(names)), func(name string) bool { return strings.Contains(file.text, name) }) {
		return nil
	}
	s := script{language: l, tokens: l.tokenize(file.text), assignments: map[string]int{}}
	for i, t := range s.tokens {
		if t.kind == nameToken && s.at(i+1).is("=") && !s.at(i+2).is("=", ">") {
			name := t.text
			if s.at(i-1).is(":") && s.at(i-2).kind == nameToken && s.at(i-2).line == t.line { // "name: Type = value"
				name = s.at(i - 2).text
			}
			if _, taken := s.assignments[name]; taken {
				s.assignments[name] = -1
			} else {
				s.assignments[name] = i + 2
			}
		}
	}
	var found []declaration
	for i, t := range s.tokens {
		s.noteMatcher(i)
		keyword, named := names[t.text]
		if !named || t.kind != nameToken {
			continue
		}
		if d, defines := s.declarationAt(i); defines {
			d.position = parse.Position{File: file.name, Line: t.line}
			d.keyword, d.bound = keyword, l.bound
			found = append(found, d)
		}
	}
	return found
}

func (s *script) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{}
	}
	return s.tokens[i]
}

func (s *script) noteMatcher(i int) {
	switch t := s.at(i); {
	case t.is("pytest_bdd"):
		s.matcher = plainText
	case t.is("hypothesis"): // Its @given has nothing to do with steps.
		s.language = &language{}
	case t.is("use_step_matcher", "step_matcher") && s.at(i+2).kind == stringToken:
		s.matcher = map[string]notation{"re": wholeRegexp, "re0": searchRegexp}[s.at(i+2).text]
	case t.is("use_step_matcher_for_cucumber_expressions") && s.at(i+1).is("("):
		s.matcher = cucumberExpression
	}
}

// declarationAt reads what follows one of the language's names.
func (s *script) declarationAt(i int) (d declaration, defines bool) {
	first := i
	for s.at(first-1).is(".") && s.at(first-2).kind == nameToken { // "@behave.given"
		first -= 2
	}
	before := s.at(first - 1)
	marked := before.is("@") || before.kind == signToken && s.marks != "" && strings.Contains(s.marks, before.text)
	if s.notationOf == nil || s.marks != "" && !marked || before.is("function", "def", "fun", "new", "void", "class", ".") {
		return d, false
	}
	start := i + 1
	switch {
	case s.at(start).is("("):
		if start++; s.at(start).kind == nameToken && s.at(start+1).is("=", ":") && marked { // "value = ..."
			start += 2
		}
	case s.language == cSharp:
		return d, before.is("[") && s.at(start).is("]") // The method's name is the pattern.
	case s.language != ruby || s.at(start).kind != stringToken && s.at(start).kind != regexpToken:
		return d, false
	}
	s.namesLeft = mostNames
	d, end := s.value(start, 0)
	// A call is a definition only where a function follows the pattern.
	if !marked && !s.takesFunction(i+1, end) || s.at(start).is(")") {
		return d, false
	}
	if ends := s.at(end).is(")", ",", "do", "{"); !ends {
		d.notation = computed
	}
	if d.notation == plainText {
		d.source, d.notation = s.readString(d.source)
	}
	// And, But and Step are common names, so alone they prove nothing.
	return d, d.notation != computed || marked || s.at(i).is("Given", "When", "Then", "defineStep") && first == i
}

// takesFunction tells whether a call has a second argument, or a block after it.
func (s *script) takesFunction(open, patternEnd int) bool {
	if !s.at(open).is("(") {
		return s.at(patternEnd).is("do", ",", "{")
	}
	depth := 0
	for i := open; i < len(s.tokens); i++ {
		switch t := s.at(i); {
		case t.is("(", "[", "{"):
			depth++
		case t.is(",") && depth == 1:
			return true
		case t.is(")", "]", "}"):
			if depth--; depth == 0 {
				return (s.language == ruby || s.language == kotlin) && s.at(i+1).is("do", "{")
			}
		}
	}
	return false
}

// readString settles how the runner reads a pattern that is a bare string.
func (s *script) readString(pattern string) (string, notation) {
	switch {
	case s.matcher != computed:
		return pattern, s.matcher
	case (s.language == java || s.language == kotlin) && len(pattern) > 2 && pattern[0] == '/' && strings.HasSuffix(pattern, "/"):
		return pattern[1 : len(pattern)-1], wholeRegexp
	}
	return pattern, s.notationOf(pattern)
}

// wrappers are the calls that turn a string into a pattern.
var wrappers = map[string]notation{
	"RegExp": searchRegexp, "Regexp": searchRegexp,
	"parse": parseFormat, "cfparse": parseFormat, "re": wholeRegexp, "compile": wholeRegexp, "string": plainText,
}

// value reads a sum of strings and names, a regular expression, or a wrapped
// string. A string's notation is plainText.
func (s *script) value(i, depth int) (d declaration, end int) {
	d, end = s.operand(i, depth)
	for s.at(end).is("+") || s.adjacentStrings && s.at(end).kind == stringToken && (depth == 0 || s.at(end).line == s.at(end-1).line) {
		if s.at(end).is("+") {
			end++
		}
		var next declaration
		if next, end = s.operand(end, depth); d.notation != plainText || next.notation != plainText {
			return declaration{}, end
		}
		d.source += next.source
	}
	return d, end
}

func (s *script) operand(i, depth int) (d declaration, end int) {
	if s.at(i).is("new") {
		i++
	}
	if s.at(i).is("parsers") && s.at(i+1).is(".") {
		i += 2
	}
	t := s.at(i)
	switch {
	case t.computed:
	case t.kind == stringToken:
		d = declaration{source: t.text, notation: plainText}
	case t.kind == regexpToken:
		d = declaration{source: t.text, notation: searchRegexp, foldCase: t.foldCase}
	case t.kind == nameToken && wrappers[t.text] != computed && s.at(i+1).is("("):
		return s.wrapped(wrappers[t.text], i+2, depth)
	case t.kind == nameToken && s.assignments[t.text] > 0 && s.namesLeft > 0:
		s.namesLeft--
		if d, end = s.value(s.assignments[t.text], depth+1); s.at(end).is(".", "(", "%", "[", "?") {
			d = declaration{}
		}
	}
	return d, i + 1
}

func (s *script) wrapped(wrapper notation, i, depth int) (d declaration, end int) {
	d, end = s.value(i, depth)
	if d.notation != plainText || !s.at(end).is(")", ",") {
		return declaration{}, end
	}
	d.notation = wrapper
	d.foldCase = wrapper == parseFormat || s.at(end).is(",") && s.at(end+1).kind == stringToken && strings.Contains(s.at(end+1).text, "i")
	for open := 1; open > 0 && end < len(s.tokens); end++ {
		if s.at(end).is("(") {
			open++
		} else if s.at(end).is(")") {
			open--
		}
	}
	return d, end
}
