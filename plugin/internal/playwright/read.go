package playwright

import (
	"bytes"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// reader holds what the two languages' readers of a page object share.
type reader struct {
	source []byte
	// tokens leave out the comments. Above has the patterns of those that stand before a token.
	tokens  []lexer.Token
	above   map[int][]*pattern
	classes []*class
	// current has the last method, once for each of its patterns.
	current []*method
	fault   *parse.Diagnostic
}

func newReader(language lexer.Language, source []byte) *reader {
	r := &reader{source: source, above: map[int][]*pattern{}}
	tokens, errs := lexer.Scan(language, source)
	if len(errs) > 0 {
		r.fail(errs[0].Line, errs[0].Message)
		return r
	}
	var waiting []*pattern
	for _, token := range tokens {
		switch token.Kind {
		case lexer.Comment:
			waiting = append(waiting, r.patternsOf(token)...)
			continue
		case lexer.Newline, lexer.Indent, lexer.Dedent:
		default:
			if waiting != nil {
				r.above[len(r.tokens)], waiting = waiting, nil
			}
		}
		r.tokens = append(r.tokens, token)
	}
	if waiting != nil {
		r.fail(tokens[len(tokens)-1].Line, strayComment)
	}
	return r
}

const strayComment = "a Step comment must stand right above a public method of an exported class"

func (r *reader) patternsOf(comment lexer.Token) []*pattern {
	var patterns []*pattern
	for i, text := range strings.Split(comment.Text, "\n") {
		if found, err := readPattern(text); err != nil {
			r.fail(comment.Line+i, err.Error())
		} else if found != nil {
			patterns = append(patterns, found)
		}
	}
	return patterns
}

func (r *reader) fail(line int, message string) {
	if r.fault == nil {
		r.fault = &parse.Diagnostic{Position: parse.Position{Line: line}, Message: message}
	}
}

// at gives the zero token outside the file.
func (r *reader) at(i int) lexer.Token {
	if i < 0 || i >= len(r.tokens) {
		return lexer.Token{}
	}
	return r.tokens[i]
}

// closing gives the index of the bracket that closes the one at i.
func (r *reader) closing(i int) int {
	for depth := 0; i < len(r.tokens); i++ {
		if r.tokens[i].Is("(", "[", "{") {
			depth++
		} else if r.tokens[i].Is(")", "]", "}") {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

// addMethod records the method whose name is at i, followed by its parameters.
func (r *reader) addMethod(to *class, patterns []*pattern, i int) {
	var params []string
	for k, end := i+2, r.closing(i+1); k < end; k = r.closing(k) + 1 {
		if r.at(k-1).Is("(", ",") && r.at(k).Kind == lexer.Name && !r.at(k).Is("self") {
			params = append(params, r.at(k).Text)
		}
	}
	r.current = nil
	for _, p := range patterns {
		r.current = append(r.current, &method{pattern: p, name: r.at(i).Text, params: params})
	}
	to.methods = append(to.methods, r.current...)
}

// noteUnwritten looks for the call that stands in for a body, between two tokens.
func (r *reader) noteUnwritten(from, to int) {
	for i := from; i <= to; i++ {
		if r.at(i).Is("unwritten") && r.at(i-1).Is(".") && r.at(i-2).Is("this", "self") {
			for _, m := range r.current {
				m.unwritten = true
			}
		}
	}
}

// notePlace records where the last method stands, from its first token and those around its body.
func (r *reader) notePlace(first, bodyStart, bodyEnd, last int) {
	opening, _, _ := r.lineStart(r.at(first))
	at := place{start: bytes.LastIndexByte(r.source[:max(opening-1, 0)], '\n') + 1, end: r.lineEnd(r.at(last))}
	body := ""
	for i := bodyStart + 1; i < bodyEnd; i++ {
		body += r.at(i).Text
	}
	if start, _, isFirst := r.lineStart(r.at(bodyStart + 1)); isFirst && stubCall.MatchString(body) {
		if end := r.lineEnd(r.at(bodyStart + 1)); bytes.HasSuffix(bytes.TrimSpace(r.source[start:end]), []byte(codegen.Unwritten)) {
			at.stub = [2]int{start, end}
		}
	}
	for _, m := range r.current {
		m.place = at
	}
}

var stubCall = lazy.Regexp(`^(?:this|self)\.unwritten\(\);?\s*$`)

// lineEnd gives the offset after a token's line.
func (r *reader) lineEnd(token lexer.Token) int {
	if length := bytes.IndexByte(r.source[token.Offset:], '\n'); length >= 0 {
		return token.Offset + length + 1
	}
	return len(r.source)
}

// lineStart gives the offset of a token's line and what stands before it there, if that is all blank.
func (r *reader) lineStart(token lexer.Token) (offset int, indent string, isFirst bool) {
	offset = bytes.LastIndexByte(r.source[:token.Offset], '\n') + 1
	indent = string(r.source[offset:token.Offset])
	return offset, indent, strings.TrimSpace(indent) == ""
}

// take removes the patterns above a token, so that those which no method took can be reported.
func (r *reader) take(i int) []*pattern {
	defer delete(r.above, i)
	return r.above[i]
}

func (r *reader) result() ([]*class, *parse.Diagnostic) {
	for i, token := range r.tokens {
		if r.above[i] != nil {
			r.fail(token.Line, strayComment)
		}
	}
	if len(r.classes) == 0 {
		r.fail(1, "it has no exported class with a body")
	}
	return r.classes, r.fault
}

// afterDecorators passes over each "@name.name(arguments)" from i on.
func (r *reader) afterDecorators(i int) int {
	for r.at(i).Is("@") {
		for i += 2; r.at(i).Is("."); {
			i += 2
		}
		if r.at(i).Is("(") {
			i = r.closing(i) + 1
		}
		if r.at(i).Kind == lexer.Newline {
			i++
		}
	}
	return i
}
