// Package gherkinparse runs the official Gherkin parser without its detours: it
// compiles two patterns for each line of tags, and lists the step keywords anew for each line.
package gherkinparse

import (
	"context"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"
	messages "github.com/cucumber/messages/go/v21"
)

// Document gives what [gherkin.ParseGherkinDocument] does, with empty IDs. A line may have any length.
func Document(text string) (*messages.GherkinDocument, error) {
	builder := gherkin.NewAstBuilder(func() string { return "" })
	err := run(gherkin.NewParser(builder), &scanner{ctx: context.Background(), rest: text})
	return builder.GetGherkinDocument(), err
}

// Tokens shows visit what the parser takes each line for, in order, and builds no tree.
// It stops at the first line that the grammar refuses.
func Tokens(ctx context.Context, text string, visit func(*gherkin.Token)) error {
	parser := gherkin.NewParser(visitor(visit))
	parser.StopAtFirstError(true)
	err := run(parser, &scanner{ctx: ctx, rest: text})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func run(parser gherkin.Parser, lines gherkin.Scanner) error {
	m, _ := matchers.Get().(*matcher)
	defer matchers.Put(m)
	return parser.Parse(lines, m)
}

type visitor func(*gherkin.Token)

func (v visitor) Build(token *gherkin.Token) (bool, error) {
	if !token.IsEOF() {
		v(token)
	}
	return true, nil
}

func (visitor) StartRule(gherkin.RuleType) (bool, error) { return true, nil }
func (visitor) EndRule(gherkin.RuleType) (bool, error)   { return true, nil }
func (visitor) Reset()                                   {}

// scanner ends the text early once its context has ended, since the parser crashes on a scanner's error.
type scanner struct {
	ctx    context.Context
	rest   string
	number int
}

func (s *scanner) Scan() (line *gherkin.Line, atEOF bool, err error) {
	const linesPerCheck = 1024
	if s.number++; s.number%linesPerCheck == 0 && s.ctx.Err() != nil {
		s.rest = ""
	}
	var text string
	atEOF = s.rest == ""
	text, s.rest, _ = strings.Cut(s.rest, "\n")
	text = strings.TrimSuffix(text, "\r")
	indent := 0
	for indent < len(text) && (text[indent] == ' ' || text[indent] == '\t') {
		indent++
	}
	return &gherkin.Line{LineText: text, LineNumber: s.number, TrimmedLineText: text[indent:], AtEof: atEOF}, atEOF, nil
}
