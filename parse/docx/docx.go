// Package docx reads requirements from Word files.
//
// It reads the body as Word shows it with all tracked changes accepted. A Word
// file has no lines, so a position's line is the number of the paragraph.
package docx

import (
	"context"
	"errors"
	"fmt"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/office"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Parser is the [parse.Parser] for .docx files. The zero value is ready to use.
type Parser struct {
	// Columns names unusual headers in tables of requirements.
	Columns parse.Columns
}

// Sniff is true for the content of a .docx file, also one that is cut short.
func Sniff(content []byte) bool { return office.IsWord(content) }

// Parse finds the requirements in a Word file. Where one of the errors of
// package parse is the cause, the error wraps it.
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	return intake.Parse(ctx, source, func(reading *intake.Reading) (blocks.Document, error) {
		r, body, err := open(ctx, source.Content)
		if err != nil {
			return blocks.Document{}, err
		}
		entries := withoutCover(withoutListedContents(withoutTypedContents(r.entries(body))))
		promoteLargeText(entries)
		content := compose.SettleTitle(assemble(entries))
		r.report(reading)
		switch {
		case r.cells > compose.MaxCells:
			err = intake.TooLarge(compose.ErrTooManyCells)
		case r.bytes > maxMebibytes<<20:
			err = intake.TooMuchText(maxMebibytes)
		case len(content) == 0 && r.imports > 0:
			err = intake.NothingFound("its text is embedded in another format; " + resave)
		case len(content) == 0 && r.pictures > 0:
			err = intake.NothingFound("it holds pictures and no text; if they are scans, run OCR on them first")
		case len(content) == 0:
			err = parse.ErrEmpty
		}
		return blocks.Document{Blocks: content, Columns: blocks.Columns(p.Columns)}, err
	})
}

const (
	// maxMebibytes of text are some thousands of pages.
	maxMebibytes = 16
	resave       = "open it in Word and save it again"
)

func open(ctx context.Context, content []byte) (*reader, *office.Element, error) {
	archive, err := office.Open(content, "a Word file")
	if err != nil {
		return nil, nil, err
	}
	links, err := archive.Relations(ctx, "")
	if err != nil {
		return nil, nil, err
	}
	main := links.Target("officeDocument", "word/document.xml")
	if links, err = archive.Relations(ctx, main); err != nil {
		return nil, nil, err
	}
	var parts [3]*office.Element
	for i, name := range []string{main, links.Target("styles", "word/styles.xml"), links.Target("numbering", "word/numbering.xml")} {
		if parts[i], err = archive.Tree(ctx, name); err != nil {
			return nil, nil, err
		}
	}
	body := parts[0].Child("body")
	if body == nil {
		return nil, nil, errors.New("it is a ZIP archive, and no Word file; unpack it, or save the document as .docx")
	}
	styles := readStyles(parts[1])
	return &reader{styles: styles, numbering: readNumbering(parts[2], styles), fieldsClose: openFields(body) == 0}, body, nil
}

// report names what the body holds beside the text that was read.
func (r *reader) report(reading *intake.Reading) {
	for _, finding := range []struct {
		count                     int
		severity                  parse.Severity
		code, noun, message, hint string
	}{
		{r.changes, parse.SeverityNote, "tracked-changes", "tracked change", "read %s as accepted", ""},
		{r.hidden, parse.SeverityNote, "skipped", "run", "skipped %s of hidden text", "to have it read, make it visible"},
		{r.footnotes, parse.SeverityNote, "skipped", "footnote", "skipped %s", "to have one tested, move it into the text"},
		{r.objects, parse.SeverityNote, "skipped", "embedded object", "skipped %s", "if one holds requirements, save it as a file of its own"},
		{r.imports, parse.SeverityWarning, "skipped", "part", "skipped %s embedded in another format", resave},
	} {
		if finding.count > 0 {
			reading.Report(finding.severity, 0, finding.code, fmt.Sprintf(finding.message, words.Count(finding.count, finding.noun)), finding.hint)
		}
	}
}
