package pdf

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/pdfengine"
	"github.com/qagen/qagen/internal/pdflayout"
	"github.com/qagen/qagen/parse"
)

// losses lists the pages that were not read in full, by cause.
type losses struct {
	// pictured pages have pictures and no text, and blank ones have neither.
	pictured, blank               []int
	unreadable, garbled, sideways []int
	rightToLeft                   []int
	truncated                     bool
}

// check notes what a page lacks, and empties one whose text is nonsense.
func (l *losses) check(page *pdfengine.Page, number int) {
	// A scan may bear a page number, and a drawing a few turned labels.
	const fewLetters, fewTurned, manyMarks = 8, 40, 100
	letters, visible, rightToLeft := 0, 0, 0
	for _, g := range page.Glyphs {
		if unicode.IsLetter(g.Rune) {
			letters++
		}
		if g.Rune >= 0x590 && unicode.In(g.Rune, unicode.Arabic, unicode.Hebrew) {
			rightToLeft++
		}
		if g.Rune != ' ' {
			visible++
		}
	}
	switch {
	case page.Unmapped > fewLetters && page.Unmapped*2 > visible && !readsAsLatin(page.Glyphs):
		l.garbled, page.Glyphs = append(l.garbled, number), nil
	case letters <= fewLetters && (page.Pictures || len(page.Shapes) > manyMarks):
		l.pictured = append(l.pictured, number)
	case visible == 0:
		l.blank = append(l.blank, number)
	}
	if rightToLeft > fewLetters {
		l.rightToLeft = append(l.rightToLeft, number)
	}
	if page.Sideways > fewTurned {
		l.sideways = append(l.sideways, number)
	}
}

// readsAsLatin is true where a font's codes are those of the letters, as in TeX's
// bitmap fonts, though the font does not say so.
func readsAsLatin(glyphs []pdflayout.Glyph) bool {
	letters, lower, vowels := 0, 0, 0
	for _, g := range glyphs {
		if unicode.IsLetter(g.Rune) {
			letters++
		}
		if g.Rune >= 'a' && g.Rune <= 'z' {
			lower++
		}
		if strings.ContainsRune("aeiou", g.Rune) {
			vowels++
		}
	}
	return lower*2 > letters && vowels*10 > lower*3 && vowels*10 < lower*6
}

// failure gives an error where no page was read.
func (l *losses) failure(pages int) error {
	switch {
	case len(l.pictured)+len(l.blank)+len(l.unreadable)+len(l.garbled) < pages:
		return nil
	case l.truncated:
		return ErrTruncated
	case len(l.garbled) > 0:
		return fmt.Errorf("%w: its fonts do not say which letters they draw; export it again, or run OCR on it", ErrDamaged)
	case len(l.unreadable) > 0 || pages == 0:
		return fmt.Errorf("%w: none of its pages opens; export it again", ErrDamaged)
	case len(l.pictured) == 0:
		return fmt.Errorf("%w: its pages show neither text nor pictures, so it is blank or damaged; download or export it again", ErrDamaged)
	}
	return ErrNoText
}

func (l *losses) diagnostics(file string) []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	if l.truncated {
		diagnostics = append(diagnostics, parse.Diagnostic{
			Position: parse.Position{File: file}, Severity: parse.SeverityWarning, Code: "truncated",
			Message: "the PDF is cut short, so its last pages or latest edits may be missing", Hint: "download or export it again",
		})
	}
	add := func(pages []int, severity parse.Severity, code, message, hint string) {
		if len(pages) > 0 {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: parse.Position{File: file, Page: pages[0]}, Severity: severity, Code: code,
				Message: fmt.Sprintf(message, pageList(pages)), Hint: hint,
			})
		}
	}
	add(l.unreadable, parse.SeverityError, "unreadable-page", "%s could not be read: damaged, or too large for the PDF engine", "export the PDF again")
	add(l.garbled, parse.SeverityWarning, "unreadable-font", "the fonts on %s do not say which letters they draw, so that text was left out",
		"export the PDF again, or run OCR on it")
	add(l.rightToLeft, parse.SeverityWarning, "right-to-left", "the Arabic or Hebrew script on %s is not put in reading order", "use the original document")
	add(l.pictured, parse.SeverityWarning, "no-text", "there are pictures and no text on %s", "if they show requirements, run OCR on the PDF")
	add(l.blank, parse.SeverityNote, "blank-page", "there is no text on %s", "if there should be, the PDF is damaged; download or export it again")
	add(l.sideways, parse.SeverityNote, "turned-text", "text that is turned or slanted was left out on %s", "if it holds requirements, set it upright")
	return diagnostics
}

// pageList gives "page 3" or "pages 3, 5-9".
func pageList(pages []int) string {
	if len(pages) == 1 {
		return fmt.Sprint("page ", pages[0])
	}
	var ranges []string
	for from, to := 0, 0; from < len(pages); to++ {
		if to+1 < len(pages) && pages[to+1] == pages[to]+1 {
			continue
		}
		text := fmt.Sprint(pages[from])
		if to > from {
			text += fmt.Sprint("-", pages[to])
		}
		ranges, from = append(ranges, text), to+1
	}
	return "pages " + strings.Join(ranges, ", ")
}
