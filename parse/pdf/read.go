package pdf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/pdfengine"
	"github.com/qagen/qagen/internal/pdflayout"
	"github.com/qagen/qagen/parse"
)

// reading is a file as a tree of blocks, with what could not be read of it.
type reading struct {
	tree        blocks.Document
	diagnostics []parse.Diagnostic
	err         error
}

func (p Parser) read(ctx context.Context, source parse.Source) (r reading) {
	// No caller could recover from a panic in this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			r = reading{err: fmt.Errorf("%w: the reader crashed on it (%v); export it again", ErrDamaged, cause)}
		}
	}()
	if err := cmp.Or(ctx.Err(), checkEnvelope(source.Content)); err != nil {
		return reading{err: err}
	}
	structure := inspect(ctx, source.Content, p.Password)
	if err := cmp.Or(ctx.Err(), p.checkPages(structure.pages)); err != nil {
		return reading{err: err}
	}
	document, err := p.open(ctx, source.Content)
	if err != nil {
		return reading{err: err}
	}
	defer document.Close()
	if err := p.checkPages(document.Pages); err != nil {
		return reading{err: err}
	}
	layout, found, err := readPages(ctx, document)
	if err != nil {
		return reading{err: err}
	}
	document.Close()
	found.truncated = isTruncated(source.Content)
	if err := found.failure(document.Pages); err != nil {
		return reading{err: err}
	}
	tree, err := layout.Document(ctx, structure.bookmarks)
	return reading{tree, found.diagnostics(source.Name), err}
}

// checkEnvelope refuses what needs no engine to refuse.
func checkEnvelope(content []byte) error {
	// Viewers accept a header anywhere in the first kilobyte.
	const headerWithin = 1024
	switch {
	case len(bytes.TrimSpace(content)) == 0:
		return parse.ErrEmpty
	case len(content) > maxFileBytes:
		return fmt.Errorf("%w: the PDF is larger than %d MiB; split it, or export it with smaller images", parse.ErrTooLarge, maxFileBytes>>20)
	case intake.IsLFSPointer(content):
		return fmt.Errorf(`%w: it is a Git LFS pointer; fetch the file with "git lfs pull"`, ErrDamaged)
	case !bytes.Contains(content[:min(len(content), headerWithin)], []byte("%PDF-")):
		return fmt.Errorf("%w: it does not start as one; export it again, or give it the extension of its format", ErrDamaged)
	}
	return nil
}

// isTruncated is true where no end marker follows the last object.
func isTruncated(content []byte) bool {
	end := bytes.LastIndex(content, []byte("%%EOF"))
	return end < 0 || bytes.Contains(content[end:], []byte(" obj"))
}

func (p Parser) checkPages(pages int) error {
	if limit := cmp.Or(p.MaxPages, defaultMaxPages); pages > limit {
		return fmt.Errorf("%w: the PDF has %d pages, and the most is %d; split it into smaller files", parse.ErrTooLarge, pages, limit)
	}
	return nil
}

func (p Parser) open(ctx context.Context, content []byte) (*pdfengine.Document, error) {
	document, err := pdfengine.Open(ctx, content, p.Password)
	if errors.Is(err, pdfengine.ErrPassword) && p.Password != "" {
		// The password may be for another file of the run, and this one only restricted.
		document, err = pdfengine.Open(ctx, content, "")
	}
	switch {
	case errors.Is(err, pdfengine.ErrPassword) && p.Password == "":
		return nil, ErrPasswordNeeded
	case errors.Is(err, pdfengine.ErrPassword):
		return nil, ErrWrongPassword
	case errors.Is(err, pdfengine.ErrEncryption):
		return nil, fmt.Errorf("%w: it is protected by a certificate or by rights management; save a copy without that", ErrDamaged)
	case errors.Is(err, pdfengine.ErrDamaged) && isTruncated(content):
		return nil, ErrTruncated
	case errors.Is(err, pdfengine.ErrDamaged):
		return nil, fmt.Errorf("%w: its structure is damaged; export it again", ErrDamaged)
	}
	return document, err
}

func readPages(ctx context.Context, document *pdfengine.Document) (*pdflayout.Layout, losses, error) {
	// Each failure may have cost the engine all its memory, and seconds.
	const maxUnreadable = 20
	var layout pdflayout.Layout
	var found losses
	characters := 0
	for number := 1; number <= document.Pages; number++ {
		page, err := document.Page(ctx, number)
		switch {
		case errors.Is(err, pdfengine.ErrPageSize):
			return nil, found, fmt.Errorf("%w: page %d: %w; remove that page", parse.ErrTooLarge, number, err)
		case errors.Is(err, pdfengine.ErrDamaged) && len(found.unreadable) >= maxUnreadable:
			return nil, found, fmt.Errorf("%w: more than %d of its pages are damaged; download or export it again", ErrDamaged, maxUnreadable)
		case errors.Is(err, pdfengine.ErrDamaged):
			found.unreadable = append(found.unreadable, number)
		case err != nil:
			return nil, found, err
		default:
			found.check(&page, number)
		}
		if characters += len(page.Glyphs); characters > maxCharacters {
			return nil, found, fmt.Errorf("%w: the PDF has more than %d characters; split it into smaller files", parse.ErrTooLarge, maxCharacters)
		}
		layout.Add(page.Page)
	}
	return &layout, found, nil
}
