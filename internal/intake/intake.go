// Package intake holds the steps that the parsers under parse have in common.
package intake

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/blocks/bridge"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/parse"
)

// Reading is one source on its way to a tree of blocks.
type Reading struct {
	parse.Source
	diagnostics []parse.Diagnostic
	guess       textenc.Guess
}

// Parse has read make a tree of the source, and finds the requirements in that.
// The error names the source.
func Parse(ctx context.Context, source parse.Source, read func(*Reading) (blocks.Document, error)) (parse.Document, []parse.Diagnostic, error) {
	reading := Reading{Source: source}
	var tree blocks.Document
	err := ctx.Err()
	if err == nil && len(source.Content) == 0 {
		err = parse.ErrEmpty
	}
	if err == nil {
		tree, err = read(&reading)
	}
	if err != nil {
		return parse.Document{}, reading.diagnostics, Named(source, reading.guess.Explain(err))
	}
	document, diagnostics, err := FromBlocks(ctx, source.Name, tree)
	return document, append(reading.diagnostics, diagnostics...), reading.guess.Explain(err)
}

// FromBlocks finds the requirements in a tree. The error names the source and wraps
// [parse.ErrNoRequirements], [parse.ErrTooLarge] or the context's error. With the first,
// diagnostics say what was skipped, and the document holds its Passages.
func FromBlocks(ctx context.Context, name string, tree blocks.Document) (parse.Document, []parse.Diagnostic, error) {
	return bridge.FromBlocks.(func(context.Context, string, blocks.Document) (parse.Document, []parse.Diagnostic, error))(ctx, name, tree)
}

// Named puts the source's name before an error.
func Named(source parse.Source, err error) error {
	if source.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", source.Name, err)
}

// Report adds a finding about a line, or with line 0 about the whole source.
func (r *Reading) Report(severity parse.Severity, line int, code, message, hint string) {
	r.diagnostics = append(r.diagnostics, parse.Diagnostic{
		Position: parse.Position{File: r.Name, Line: line}, Severity: severity, Code: code, Message: message, Hint: hint,
	})
}

// Text decodes content of at most so many MiB, and notes a guessed encoding.
func (r *Reading) Text(content []byte, mebibytes int) (string, error) {
	if len(content) > mebibytes<<20 {
		return "", TooMuchText(mebibytes)
	}
	decoded, isText := textenc.Decode(content)
	switch {
	case !isText:
		return "", parse.ErrBinary
	case strings.TrimSpace(decoded.Text) == "":
		return "", parse.ErrEmpty
	case decoded.Guessed:
		r.guess = textenc.GuessOf(content)
		r.diagnostics = append(r.diagnostics, GuessedEncoding(r.Name, r.guess))
	}
	return decoded.Text, nil
}

// GuessedEncoding is the finding about a file that was read as Windows-1252.
func GuessedEncoding(name string, guess textenc.Guess) parse.Diagnostic {
	d := parse.Diagnostic{Position: parse.Position{File: name}, Severity: parse.SeverityNote, Code: "encoding", Message: guess.Message, Hint: guess.Hint}
	if guess.Wrong {
		d.Severity = parse.SeverityWarning
	}
	return d
}

// TooLarge marks the breach of a limit as [parse.ErrTooLarge].
func TooLarge(breach error) error {
	return fmt.Errorf("%w: %w", parse.ErrTooLarge, breach)
}

// TooMuchText is the breach of a limit on a file's text.
func TooMuchText(mebibytes int) error {
	return TooLarge(fmt.Errorf("it holds more than %d MiB of text; split it into smaller files", mebibytes))
}

// IsLFSPointer tells whether content only stands in for a file that Git LFS holds.
func IsLFSPointer(content []byte) bool {
	return bytes.HasPrefix(content, []byte("version https://git-lfs"))
}

// NothingFound is [parse.ErrNoRequirements] with advice that suits the format.
type NothingFound string

func (n NothingFound) Error() string { return string(n) }

// Unwrap gives [parse.ErrNoRequirements].
func (NothingFound) Unwrap() error { return parse.ErrNoRequirements }

// Start decodes the first bytes of content, without leading white space, for
// telling its format. It gives "" for what is not text.
func Start(content []byte, size int) string {
	decoded, _ := textenc.Decode(content[:min(len(content), size)])
	return strings.TrimSpace(decoded.Text)
}
