package parse

import (
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/mdblocks"
	"github.com/qagen/qagen/internal/textenc"
)

// maxTextBytes is far above real documents, which rarely reach 1 MB.
const maxTextBytes = 16 << 20

// Markdown is the Parser for Markdown and plain text, in UTF-8, UTF-16 or
// Windows-1252. The zero value is ready to use.
type Markdown struct{}

// Parse finds the requirements in source. Their IDs are unique within the
// document; AssignIDs makes them so across documents. The error wraps ErrEmpty,
// ErrBinary, ErrTooLarge, ErrNoRequirements or the context's error.
func (Markdown) Parse(ctx context.Context, source Source) (Document, []Diagnostic, error) {
	if err := ctx.Err(); err != nil {
		return Document{}, nil, named(source.Name, err)
	}
	if len(source.Content) > maxTextBytes {
		return Document{}, nil, named(source.Name,
			fmt.Errorf("%w: it holds more than %d MiB of text; split it into smaller files", ErrTooLarge, maxTextBytes>>20))
	}
	decoded, isText := textenc.Decode(source.Content)
	if !isText {
		return Document{}, nil, named(source.Name, ErrBinary)
	}
	if strings.TrimSpace(decoded.Text) == "" {
		return Document{}, nil, named(source.Name, ErrEmpty)
	}
	tree, err := mdblocks.Read(decoded.Text)
	if err != nil {
		return Document{}, nil, named(source.Name, fmt.Errorf("%w: %w", ErrTooLarge, err))
	}
	document, diagnostics, err := fromBlocks(ctx, source.Name, tree)
	if decoded.Guessed {
		guess, severity := textenc.GuessOf(source.Content), SeverityNote
		if guess.Wrong {
			severity, err = SeverityWarning, guess.Explain(err)
		}
		diagnostics = append([]Diagnostic{{
			Position: Position{File: source.Name}, Severity: severity, Code: "encoding", Message: guess.Message, Hint: guess.Hint,
		}}, diagnostics...)
	}
	return document, diagnostics, err
}

func named(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
