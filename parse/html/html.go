// Package html reads requirements from HTML pages, such as Confluence, Google
// Docs and Word export, and from the web archives (MHTML) that Confluence calls
// Word files. It runs no script, and fetches nothing.
package html

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/htmlblocks"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

const (
	// maxMebibytes leaves room for pictures that are embedded as text.
	maxMebibytes = 64
	headSize     = 4096
)

var (
	// A page is told by how it starts, since Markdown may hold any other tag.
	pageStart       = lazy.Regexp(`(?is)^(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|meta)[\s>]`)
	declaredCharset = lazy.Regexp(`(?i)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w:.-]+)`)
)

// Parser is the [parse.Parser] for HTML. The zero value is ready to use.
type Parser struct {
	// Columns names unusual headers in tables of requirements.
	Columns parse.Columns
}

// Sniff is true for the content of a whole page or a web archive.
func Sniff(content []byte) bool {
	start := intake.Start(content, headSize)
	return pageStart.MatchString(start) || isArchive(start)
}

// Parse finds the requirements in a page. Where one of the errors of package
// parse is the cause, the error wraps it.
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	return intake.Parse(ctx, source, func(reading *intake.Reading) (blocks.Document, error) {
		text, err := decode(reading)
		if err != nil {
			return blocks.Document{}, err
		}
		page, err := htmlblocks.Read(text)
		if err != nil {
			return blocks.Document{}, intake.TooLarge(err)
		}
		if len(page.Blocks) == 0 {
			return blocks.Document{}, intake.NothingFound("the page holds no text; if a script fills it in, open it in a browser and save it from there")
		}
		if isCutShort(text) {
			reading.Report(parse.SeverityWarning, 0, "truncated", "the page ends before its closing tags, so it may be cut short", "export or download it again")
		}
		tree := blocks.Document{Blocks: page.Blocks, Columns: blocks.Columns(p.Columns)}
		if !slices.ContainsFunc(page.Blocks, func(block blocks.Block) bool { return block.Kind == blocks.Heading && block.Level == 1 }) {
			tree.Title = page.Title
		}
		return tree, nil
	})
}

var (
	openingTag = lazy.Regexp(`(?i)<html[\s>]`)
	closingTag = lazy.Regexp(`(?i)</(?:html|body)\s*>`)
)

// isCutShort relies on exporters writing the closing tags, which HTML does not demand.
func isCutShort(text string) bool {
	return openingTag.MatchString(text[:min(len(text), headSize)]) && !closingTag.MatchString(text[max(0, len(text)-headSize):])
}

// decode trusts valid UTF-8 over any declaration, as editors convert a page and
// leave its declaration alone.
func decode(reading *intake.Reading) (string, error) {
	content, charset := reading.Content, ""
	if start := intake.Start(content, headSize); isArchive(start) {
		var err error
		if content, charset, err = pageOfArchive(content); err != nil {
			return "", err
		}
	}
	if parts := declaredCharset.FindSubmatch(content[:min(len(content), headSize)]); parts != nil && charset == "" {
		charset = string(parts[1])
	}
	if encoding, err := htmlindex.Get(charset); err == nil && !utf8.Valid(content) && len(content) <= maxMebibytes<<20 {
		// UTF-16 shows in the bytes themselves, and a false claim of UTF-8 gets a note.
		if name, _ := htmlindex.Name(encoding); !strings.HasPrefix(name, "utf-") {
			if decoded, err := encoding.NewDecoder().Bytes(content); err == nil {
				content = decoded
			}
		}
	}
	return reading.Text(content, maxMebibytes)
}
