package format

import (
	"context"
	"fmt"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"

	"github.com/qagen/qagen/internal/gherkinparse"
	"github.com/qagen/qagen/internal/lists"
)

// meaning is what the parser must take a line for. It holds the feature's own
// texts, before any keyword or escape. The zero value is a blank line.
type meaning struct {
	kind gherkin.TokenType
	text string
	// items are tags or cells.
	items []string
	// prose is true for a line of a description, whose indentation does not count.
	prose bool
}

func (m meaning) is(token *gherkin.Token) bool {
	switch {
	case m.kind == gherkin.TokenTypeNone:
		return token.Type == gherkin.TokenTypeEmpty || token.Type == gherkin.TokenTypeOther && token.Text == ""
	case m.kind != token.Type:
		return false
	case m.kind == gherkin.TokenTypeComment:
		return true
	case m.prose:
		return strings.TrimSpace(token.Text) == strings.TrimSpace(m.text)
	}
	return token.Text == m.text && slices.EqualFunc(token.Items, m.items, func(found *gherkin.LineSpan, wanted string) bool {
		if m.kind == gherkin.TokenTypeTagLine {
			return strings.TrimPrefix(found.Text, gherkin.TagPrefix) == wanted
		}
		return found.Text == wanted
	})
}

// readBack fails unless the official parser accepts the text, and takes each line for what was meant.
func readBack(ctx context.Context, text string, meanings []meaning) error {
	for line := range strings.Lines(text) {
		if len(line) > maxLine {
			return fmt.Errorf("a line of test data has %d bytes, and godog reads at most %d; shorten %q",
				len(line), maxLine, excerpt(strings.TrimSpace(line)))
		}
	}
	var misread error
	read := 0
	err := gherkinparse.Tokens(ctx, text, func(token *gherkin.Token) {
		if misread == nil && read < len(meanings) && !meanings[read].is(token) {
			misread = misreading(meanings[read], token)
		}
		read++
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case misread != nil:
		return misread
	case err != nil:
		return fmt.Errorf("the parser refuses it: %w", err)
	case read != len(meanings):
		return fmt.Errorf("its %d lines would be read as %d", len(meanings), read)
	}
	return nil
}

func misreading(wanted meaning, found *gherkin.Token) error {
	items := lists.Map(found.Items, func(item *gherkin.LineSpan) string { return item.Text })
	return fmt.Errorf("%s %q would be read as %s %q", wanted.kind.Name(), wanted.text+strings.Join(wanted.items, " | "),
		found.Type.Name(), found.Text+strings.Join(items, " | "))
}
