package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// source is what the rules need to know of a file, in any language. Places are byte offsets.
type source struct {
	format.File
	language codegen.Language
	lines    []int
	// fault is the first syntax error. A file with one gets no other finding.
	fault *parse.Diagnostic
	// compiled is true once Python itself has judged the syntax.
	compiled bool
	// hasTestPath and usesTestTool are signs that it belongs to the tests.
	hasTestPath, usesTestTool bool

	comments []comment
	// functions are in the order in which they start.
	functions []*function
	uses      []use
	allowed   []allowance
	// steps are the registrations of functions, by name, as step definitions.
	steps []step
	// script is nil for Go.
	script *script
}

type step struct {
	function, pattern string
	isMethod, isThen  bool
}

// comment has its text without the marks that open and close it.
type comment struct {
	offset int
	text   string
}

func (c comment) marksUnwritten() bool { return c.text == codegen.Unwritten }
func (c comment) marksModel() bool     { return strings.HasPrefix(c.text, codegen.ByModel) }

type role int

const (
	helper role = iota
	test
	// thenStep defines a Then step.
	thenStep
	fixture
)

// function covers the functions within it too.
type function struct {
	in                   *source
	name, owner, pattern string
	role                 role
	// start and end enclose all of it, and body is where the header ends.
	start, body, end int
	references       []reference

	// asserts is true for an assertion that can fail, and raises for a throw or a panic.
	asserts, raises bool
	// returnsError is for Go, where it fails a step, but not a test.
	returnsError bool
	// works is true where it touches its object's state, or calls more than built-in functions.
	works bool
	// results counts the returns of a value, and fixedResults those of a constant.
	results, fixedResults int
	// inputs are the parameters, besides a context, a receiver and the like.
	inputs []string
	// skips is true where it always does.
	skips, byModel bool
}

// reference is a name that may be that of a function in the folder.
type reference struct {
	name     string
	isMember bool
	// token is the index of the name in a script.
	token int
	// folder is the last part of the path of a Go package that qualifies the name.
	folder string
	// presumed counts as an assertion if the folder has no such function.
	presumed bool
	// waits is for a call that fails unless something appears, and isLast for one that no action follows.
	waits, isLast bool
	// isMuted is true where no failure is a check: in a fixture's set-up, or where it is swallowed.
	isMuted bool
	// returned is true where the call's result is the caller's error.
	returned bool
	// isFixture is true for a parameter.
	isFixture bool
}

var checkName = lazy.Regexp(`^_*(?i:assert|expect|verify|should|validate|ensure|require|must|check)s?([A-Z_]|$)`)

// assertionName leaves out the words that an application's functions have too.
var assertionName = lazy.Regexp(`^_*(?i:assert|expect|verify|should)s?([A-Z_]|$)`)

// strictCheckName leaves out the words that also name actions, as in checkOut.
var strictCheckName = lazy.Regexp(`^_*(assert|expect|should|then)([A-Z_0-9]|$)`)

func (f *function) mustAssert() bool {
	isNamedSo := f.role == helper && f.pattern == "" && strictCheckName.MatchString(f.name) && (f.results == 0 || f.returnsError)
	return f.role == test || f.role == thenStep || isNamedSo
}

func newSource(file format.File, language codegen.Language) *source {
	s := &source{File: file, language: language, lines: []int{0}, hasTestPath: testPath.MatchString(file.Path)}
	for i, b := range file.Content {
		if b == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

func (s *source) read() {
	switch s.language {
	case codegen.Go:
		readGo(s)
	case codegen.Python:
		readPython(s)
	default:
		readTypeScript(s)
	}
	for _, c := range s.comments {
		f := s.functionAt(c.offset)
		if f != nil && c.marksModel() {
			f.byModel = true
		}
		if c.marksUnwritten() {
			for _, outer := range s.functions {
				outer.skips = outer.skips || outer.holds(c.offset)
			}
		}
	}
}

func (s *source) addComment(offset int, text string) {
	for _, opening := range []string{"//", "/*", "#"} {
		if rest, found := strings.CutPrefix(text, opening); found {
			s.comments = append(s.comments, comment{offset, strings.TrimSpace(strings.TrimSuffix(rest, "*/"))})
		}
	}
}

func (s *source) syntaxError(line, column int, message, hint string) {
	if s.fault == nil {
		s.fault = &parse.Diagnostic{
			Position: parse.Position{File: s.Path, Line: line, Column: column}, Severity: parse.SeverityError, Code: "syntax", Message: message, Hint: hint,
		}
	}
}

func (s *source) syntaxErrorAt(offset int, message string) {
	at := s.position(offset)
	s.syntaxError(at.Line, at.Column, message, "")
}

func (s *source) line(offset int) int {
	line, _ := slices.BinarySearch(s.lines, offset+1)
	return line
}

func (s *source) position(offset int) parse.Position {
	offset = min(max(offset, 0), len(s.Content))
	return parse.Position{File: s.Path, Line: s.line(offset), Column: 1 + utf8.RuneCountInString(s.before(offset))}
}

// before gives a line's text up to an offset.
func (s *source) before(offset int) string {
	return strings.TrimPrefix(string(s.Content[s.lines[s.line(offset)-1]:offset]), "\uFEFF")
}

func (f *function) holds(offset int) bool { return f.start <= offset && offset < f.end }

// functionAt gives the innermost function, or nil.
func (s *source) functionAt(offset int) *function {
	for _, f := range slices.Backward(s.functions) {
		if f.holds(offset) {
			return f
		}
	}
	return nil
}

// modelFunctionAt gives the function by a model that holds an offset, or nil.
func (s *source) modelFunctionAt(offset int) *function {
	for _, f := range s.functions {
		if f.byModel && f.holds(offset) && offset >= f.body {
			return f
		}
	}
	return nil
}

var noCode = lazy.Regexp(`^\s*(//.*|#.*)?\s*$`)

func (s *source) bodyAt(offset int) Body {
	body := Body{Position: s.position(offset)}
	f := s.functionAt(offset)
	if f == nil {
		return body
	}
	body.Name, body.Owner, body.Pattern, body.Check = f.name, f.owner, f.pattern, f.mustAssert()
	body.FirstLine, body.LastLine = s.line(f.start), s.line(f.end-1)
	end := f.end
	if s.language != codegen.Python {
		end-- // The closing brace.
	}
	first := s.line(f.body)
	body.Alone = first < body.Position.Line
	for i, text := range strings.Split(string(s.Content[f.body:max(end, f.body)]), "\n") {
		body.Alone = body.Alone && (first+i == body.Position.Line || noCode.MatchString(text))
	}
	return body
}
