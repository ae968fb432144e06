package emittertest

import (
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

// injected is the call that the hostile samples try to get out of every kind of string and comment.
const injected = " injected ( 7731 ) "

func keepsText(ctx context.Context, t *trial) error {
	for _, file := range t.output.Files {
		if strings.Contains(" "+strings.Join(codeOf(file), " ")+" ", injected) {
			return fmt.Errorf("in %s, a requirement's text became code", file.Path)
		}
	}
	return review(ctx, t.output.Files)
}

// codeOf gives a file's tokens. Those of a template are its embedded expressions.
func codeOf(file format.File) []string {
	var texts []string
	var add func([]lexer.Token)
	add = func(tokens []lexer.Token) {
		for _, t := range tokens {
			if slices.Contains([]lexer.Kind{lexer.Name, lexer.Number, lexer.Punct}, t.Kind) {
				texts = append(texts, t.Text)
			}
			for _, part := range t.Parts {
				add(part.Tokens)
			}
		}
	}
	switch codegen.LanguageOf(file.Path) {
	case codegen.Go:
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(file.Content)), file.Content, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind != token.IDENT && kind != token.INT {
				text = kind.String()
			}
			texts = append(texts, text)
		}
	case codegen.Python, codegen.TypeScript:
		language, _ := lexer.LanguageOf(file.Path)
		tokens, _ := lexer.Scan(language, file.Content)
		add(tokens) // review reports the errors.
	}
	return texts
}

// review gives the errors that "qagen audit" would.
func review(ctx context.Context, files []format.File) error {
	report, err := audit.Review(ctx, files, audit.Options{})
	for _, diagnostic := range report.Diagnostics {
		if diagnostic.Severity == parse.SeverityError {
			err = errors.Join(err, errors.New(diagnostic.String()))
		}
	}
	return err
}
