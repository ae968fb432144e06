// Package pdftest writes small PDF files for tests, in the standard fonts, which
// need no embedding. Places are in points from the top left of an A4 page.
package pdftest

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// The size of a page.
const (
	Width  = 595
	Height = 842
)

// Font is the name of a font in each page's resources.
type Font string

// The fonts. Bitmap does not say which letters its codes stand for.
const (
	Regular   Font = "R"
	Bold      Font = "B"
	Monospace Font = "M"
	Bitmap    Font = "S"
)

// File is a PDF in the making. The zero value has no pages.
type File struct {
	pages     []*Page
	bookmarks []bookmark
	// Catalog holds further entries of the catalog, as PDF source.
	Catalog string
}

type bookmark struct {
	title string
	page  int
}

// Page is the drawing of one page.
type Page struct {
	content, form bytes.Buffer
	filter        string
}

// AddPage appends an empty page.
func (f *File) AddPage() *Page {
	f.pages = append(f.pages, &Page{})
	return f.pages[len(f.pages)-1]
}

// Bookmark adds an entry to the outline, which points to the last page so far.
func (f *File) Bookmark(title string) {
	f.bookmarks = append(f.bookmarks, bookmark{title, len(f.pages) - 1})
}

// Text draws a line whose baseline starts at x and y.
func (p *Page) Text(x, y float64, font Font, size float64, text string) {
	p.Draw(fmt.Sprintf("BT /%s %g Tf %g %g Td %s Tj ET", font, size, x, Height-y, literal(text)))
}

// Lines draws 11-point lines at the left margin, 14 points apart.
func (p *Page) Lines(y float64, lines ...string) {
	for i, line := range lines {
		p.Text(72, y+14*float64(i), Regular, 11, line)
	}
}

// Grid draws a table's rules as one path.
func (p *Page) Grid(xs, ys []float64) {
	for _, x := range xs {
		p.Draw(fmt.Sprintf("%g %g m %[1]g %[3]g l", x, Height-ys[0], Height-ys[len(ys)-1]))
	}
	for _, y := range ys {
		p.Draw(fmt.Sprintf("%g %g m %g %[2]g l", xs[0], Height-y, xs[len(xs)-1]))
	}
	p.Draw("S")
}

// Picture covers the page with a grey image.
func (p *Page) Picture() {
	p.Draw(fmt.Sprintf("q %d 0 0 %d 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q", Width, Height))
}

// Draw appends operators to the page's content.
func (p *Page) Draw(operators string) { p.content.WriteString(operators + "\n") }

// Deflated makes a raw DEFLATE stream the content of an empty page.
func (p *Page) Deflated(stream []byte) {
	const zlibHeader = "\x78\x9c"
	p.filter = "/Filter /FlateDecode"
	p.content.Write(append([]byte(zlibHeader), stream...))
}

// Transform moves all that is drawn so far into a form, and draws that with a
// matrix such as "0 1 -1 0 595 0". It may be called once.
func (p *Page) Transform(matrix string) {
	p.form, p.content = p.content, bytes.Buffer{}
	p.Draw("q " + matrix + " cm /X Do Q")
}

func literal(text string) string {
	var encoded strings.Builder
	for _, r := range text {
		code, _ := charmap.Windows1252.EncodeRune(r)
		fmt.Fprintf(&encoded, "%02x", code)
	}
	return "<" + encoded.String() + ">"
}

// Bytes gives the file.
func (f *File) Bytes() []byte {
	const catalog, tree, outline = 1, 2, 3
	objects := make([]string, outline)
	add := func(object string) int {
		objects = append(objects, object)
		return len(objects)
	}
	stream := func(entries string, content *bytes.Buffer) int {
		return add(fmt.Sprintf("<< %s /Length %d >>\nstream\n%s\nendstream", entries, content.Len(), content))
	}
	standard := func(name string) int {
		return add("<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /" + name + " >>")
	}
	glyph := stream("", bytes.NewBufferString("500 0 0 0 450 700 d1 0 0 450 700 re f"))
	bitmap := add(fmt.Sprintf("<< /Type /Font /Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [0.001 0 0 0.001 0 0] /CharProcs << /box %d 0 R >> "+
		"/Encoding << /Differences [0 %s] >> /FirstChar 0 /LastChar 127 /Widths [%s] >>", glyph, strings.Repeat("/box ", 128), strings.Repeat("500 ", 128)))
	fonts := fmt.Sprintf("/Font << /R %d 0 R /B %d 0 R /M %d 0 R /S %d 0 R >>",
		standard("Helvetica"), standard("Helvetica-Bold"), standard("Courier"), bitmap)
	var kids []string
	for _, p := range f.pages {
		form := stream(fmt.Sprintf("/Type /XObject /Subtype /Form /BBox [0 0 %d %d] /Resources << %s >>", Width, Height, fonts), &p.form)
		page := add(fmt.Sprintf("<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %d %d] /Resources << %s /XObject << /X %d 0 R >> >> /Contents %d 0 R >>",
			tree, Width, Height, fonts, form, stream(p.filter, &p.content)))
		kids = append(kids, fmt.Sprintf("%d 0 R", page))
	}
	objects[tree-1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(kids), strings.Join(kids, " "))
	objects[outline-1] = "<< /Type /Outlines >>"
	for i, b := range f.bookmarks {
		links := ""
		if i > 0 {
			links = fmt.Sprintf("/Prev %d 0 R", len(objects))
		}
		if i+1 < len(f.bookmarks) {
			links += fmt.Sprintf(" /Next %d 0 R", len(objects)+2)
		}
		last := add(fmt.Sprintf("<< /Title %s /Parent %d 0 R /Dest [%s /Fit] %s >>", literal(b.title), outline, kids[b.page], links))
		objects[outline-1] = fmt.Sprintf("<< /Type /Outlines /Count %d /First %d 0 R /Last %d 0 R >>", i+1, last-i, last)
	}
	objects[catalog-1] = fmt.Sprintf("<< /Type /Catalog /Pages %d 0 R /Outlines %d 0 R %s >>", tree, outline, f.Catalog)
	return assemble(objects)
}

// assemble numbers the objects from 1, and takes the first for the catalog.
func assemble(objects []string) []byte {
	file := bytes.NewBufferString("%PDF-1.7\n")
	var index strings.Builder
	for i, object := range objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, index.String(), file.Len())
	return file.Bytes()
}
