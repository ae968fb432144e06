package pdfengine

import (
	"context"
	"errors"
	"fmt"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/qagen/qagen/internal/pdflayout"
)

// The reasons that a file does not open, or a page is not read.
var (
	ErrPassword   = errors.New("the password does not open the file")
	ErrEncryption = errors.New("the kind of encryption is not supported")
	ErrDamaged    = errors.New("the file is damaged")
	ErrPageSize   = fmt.Errorf("it has more than %d characters", maxPageCharacters)
)

// maxPageCharacters is some thirty times what a dense page holds.
const maxPageCharacters = 300_000

// maxHandles bounds the handles of page objects, which go-pdfium frees only with
// its instance.
const maxHandles = 150_000

// Document is an open file. It is not safe for concurrent use, but several may be.
type Document struct {
	// Pages is how many it has.
	Pages int

	content  []byte
	password string
	engine   pdfium.Pdfium
	handle   references.FPDF_DOCUMENT
	handles  int
	styles   fontStyles
}

// Page is a page as it is read: turned so that most of its text is upright.
type Page struct {
	pdflayout.Page
	// Pictures is true where it has an image or a drawing.
	Pictures bool
	// Sideways counts the characters that run in another direction, and are left out.
	Sideways int
	// Unmapped counts the characters whose font does not say which they are.
	Unmapped int
}

// Open starts the engine if need be. The caller must close the document.
func Open(ctx context.Context, content []byte, password string) (*Document, error) {
	d := &Document{content: content, password: password, styles: fontStyles{}}
	if err := d.open(ctx); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Document) open(ctx context.Context) error {
	pool, err := sharedPool()
	if err != nil {
		return err
	}
	if d.engine, err = pool.GetInstanceWithContext(ctx); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("start the PDF engine: %w", err))
	}
	opened, err := d.engine.OpenDocument(&requests.OpenDocument{File: &d.content, Password: &d.password})
	if err != nil {
		d.Close()
		return reason(err)
	}
	count, err := d.engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		d.Close()
		return reason(err)
	}
	d.handle, d.Pages, d.handles = opened.Document, count.PageCount, 0
	return nil
}

func reason(err error) error {
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword):
		return ErrPassword
	case errors.Is(err, pdfiumerrors.ErrSecurity):
		return ErrEncryption
	}
	return ErrDamaged
}

// Close frees the engine's memory.
func (d *Document) Close() {
	if d.engine != nil {
		_ = d.engine.Kill() // It drops the whole instance, and fails only for a closed one.
		d.engine = nil
	}
}

// Page reads the page of a number, which counts from 1. After an error, other
// pages can still be read.
func (d *Document) Page(ctx context.Context, number int) (Page, error) {
	if d.handles > maxHandles {
		d.Close()
	}
	if d.engine == nil {
		if err := d.open(ctx); err != nil {
			return Page{}, err
		}
	}
	r := pageReader{Document: d, page: requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: number - 1}}}
	page, err := r.read(ctx)
	switch {
	case err == nil:
		return page, nil
	case ctx.Err() != nil:
		return Page{}, ctx.Err()
	case errors.Is(err, ErrPageSize):
		return Page{}, err
	case !errors.Is(err, pdfiumerrors.ErrPage):
		d.Close() // The engine stopped in mid-call, so its memory is in no known state.
	}
	return Page{}, ErrDamaged
}

// pageReader reads one page.
type pageReader struct {
	*Document
	page requests.Page
	text references.FPDF_TEXTPAGE
	// described is the last character whose look is known.
	described character
}

func (r *pageReader) read(ctx context.Context) (Page, error) {
	bounds, err := r.engine.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: r.page})
	if err != nil {
		return Page{}, err
	}
	characters, err := r.characters(ctx)
	if err != nil {
		return Page{}, err
	}
	view := newView(bounds.Rect, commonDirection(characters))
	page := Page{Page: pdflayout.Page{Width: view.width, Height: view.height}}
	page.addGlyphs(characters, view)
	shapes := shapeReader{pageReader: r, result: &page}
	err = shapes.readPage(ctx, view.matrix)
	return page, err
}
