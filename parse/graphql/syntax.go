package graphql

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

const maxDepth = 64

var errExecutable = intake.NothingFound("it holds GraphQL queries, not a schema; name the file that defines the types, such as schema.graphql")

// readSchema only parses. gqlparser's validation would refuse the file at its first flaw.
func readSchema(name string, content []byte, findings *descriptions.Findings) (*ast.SchemaDocument, error) {
	text, err := descriptions.Text(name, content, findings)
	if err != nil {
		return nil, err
	}
	source := &ast.Source{Name: name, Input: text}
	if isTooDeep(source) {
		return nil, intake.TooLarge(fmt.Errorf("its brackets are nested more than %d deep", maxDepth))
	}
	schema, err := parser.ParseSchema(source)
	if err == nil {
		return schema, nil
	}
	if _, queryErr := parser.ParseQuery(source); queryErr == nil {
		return nil, errExecutable
	}
	if schema, err = parser.ParseSchema(&ast.Source{Name: name, Input: modernise(source, findings)}); err == nil {
		return schema, nil
	}
	if failure := (*gqlerror.Error)(nil); errors.As(err, &failure) && len(failure.Locations) > 0 {
		return nil, fmt.Errorf("line %d: it is not a valid GraphQL schema: %.200s", failure.Locations[0].Line, failure.Message)
	}
	return nil, fmt.Errorf("it is not a valid GraphQL schema: %w", err)
}

// isTooDeep guards the parser, which recurses without a limit.
func isTooDeep(source *ast.Source) bool {
	tokens := lexer.New(source)
	for depth := 0; depth <= maxDepth; {
		token, err := tokens.ReadToken()
		switch {
		case err != nil, token.Kind == lexer.EOF:
			return false
		case token.Kind == lexer.BracketL, token.Kind == lexer.BraceL:
			depth++
		case token.Kind == lexer.BracketR, token.Kind == lexer.BraceR:
			depth = max(depth-1, 0)
		}
	}
	return true
}

// oldForms were valid in early drafts of the language, and some servers still take them.
var oldForms = []struct {
	pattern *lazy.Pattern
	flaw    string
	mend    func(string) string
}{
	{
		lazy.Regexp(`(?m)^[ \t]*(?:extend )?(?:type|input|interface|enum) \w+[^{}\n]*\{(?:\s|#.*\n)*\}`),
		"a type has braces with nothing in them",
		strings.NewReplacer("{", " ", "}", " ").Replace,
	},
	{
		lazy.Regexp(`(?m)^[ \t]*(?:extend )?type \w+ implements \w+(?: *, *\w+)+`),
		`interfaces are joined by commas, not by "&"`,
		strings.NewReplacer(",", "&").Replace,
	},
}

func modernise(source *ast.Source, findings *descriptions.Findings) string {
	text := source.Input
	for _, form := range oldForms {
		line, counted := 1, 0
		for _, found := range form.pattern.FindAllStringIndex(text, -1) {
			line, counted = line+strings.Count(text[counted:found[0]], "\n"), found[0]
			findings.Warn(parse.Position{File: source.Name, Line: line}, "invalid-syntax", form.flaw, "other tools may refuse the file")
		}
		text = form.pattern.ReplaceAllStringFunc(text, form.mend)
	}
	return text
}
