// Package pdf reads requirements from PDF files that have a text layer.
//
// It links PDFium as WebAssembly, which needs no cgo. The engine starts with the
// first file that is read. Its machine code is kept in qagen/pdf-engine under
// [os.UserCacheDir], if that can be written, which makes later starts quick.
//
// pdfcpu only validates a file and gives its bookmarks; PDFium decides whether it
// can be read. A cancelled [Parser.Parse] returns at once, but the engine's current
// call runs to its end and holds up the garbage collector meanwhile. A service
// should therefore read untrusted files in a process that it can end.
package pdf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/parse"
)

// The reasons that a PDF cannot be read, beside those of package parse. Match
// them with errors.Is. No message holds the password.
var (
	// ErrPasswordNeeded is for an encrypted file, where Password is empty.
	ErrPasswordNeeded = errors.New("the PDF is encrypted; give its password with --password or QAGEN_PASSWORD")
	// ErrWrongPassword is for an encrypted file that Password does not open.
	ErrWrongPassword = errors.New("the password does not open the PDF; check it, or save a copy without one")
	// ErrNoText is for a scan, or another file that has pictures and no text.
	ErrNoText = errors.New("the PDF has no text layer, as is usual for a scan; run OCR on it (with ocrmypdf, for one), or use the original document")
	// ErrTruncated is for a file that lacks its end.
	ErrTruncated = errors.New("the PDF is cut short; download or export it again")
	// ErrDamaged is for any other file that does not open as a PDF.
	ErrDamaged = errors.New("the file cannot be read as a PDF")
)

const (
	defaultMaxPages = 5000
	maxFileBytes    = 256 << 20
	maxCharacters   = 16_000_000
)

// Parser is the [parse.Parser] for PDF. The zero value is ready to use, and it is
// safe for concurrent use.
type Parser struct {
	// Password opens encrypted files, as their user or owner password. Files that
	// need none are read as usual.
	Password string
	// MaxPages is the most pages that a file may have. 0 means 5,000.
	MaxPages int
}

// Sniff tells whether content is a PDF file.
func Sniff(content []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(content, "\uFEFF \t\r\n"), []byte("%PDF-"))
}

// Parse finds the requirements in source. A position gives the page, and the line
// on it in reading order. The error wraps one of this package's, parse.ErrEmpty,
// parse.ErrTooLarge, parse.ErrNoRequirements or the context's error.
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	// Starting the engine and loading a page cannot be interrupted, so the caller
	// does not wait for them once its context has ended.
	done := make(chan reading, 1)
	go func() { done <- p.read(ctx, source) }()
	var r reading
	select {
	case r = <-done:
	case <-ctx.Done():
		r.err = ctx.Err()
	}
	if r.err != nil {
		return parse.Document{}, nil, intake.Named(source, r.err)
	}
	document, diagnostics, err := intake.FromBlocks(ctx, source.Name, r.tree)
	diagnostics = append(r.diagnostics, diagnostics...)
	slices.SortStableFunc(diagnostics, func(a, b parse.Diagnostic) int { return cmp.Compare(a.Position.Page, b.Position.Page) })
	return document, diagnostics, err
}
