package pdfengine

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/pdflayout"
)

// lineEndHyphen is what PDFium gives for a hyphen that ends a line.
const lineEndHyphen = 0x02

// texCodes are the signs in TeX's T1 encoding that are not at their Unicode place.
// Its bitmap fonts give no other clue.
var texCodes = map[rune]rune{
	0x10: '“', 0x11: '”', 0x12: '„', 0x15: '–', 0x16: '—', 0x1b: 'ﬀ', 0x1c: 'ﬁ', 0x1d: 'ﬂ', 0x1e: 'ﬃ', 0x1f: 'ﬄ', 0x88: '•', 0xff: 'ß',
}

// character is a glyph in the page's own coordinates.
type character struct {
	index int
	rune  rune
	box   structs.FPDF_FS_RECTF
	look
}

// look is what the characters of a word nearly always share.
type look struct {
	direction direction
	// baseline is the y of horizontal text, and the x of vertical text.
	baseline, size float64
	style          blocks.Style
	unmapped       bool
}

func (r *pageReader) characters(ctx context.Context) ([]character, error) {
	loaded, err := r.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: r.page})
	if err != nil {
		return nil, err
	}
	r.text = loaded.TextPage
	// If closing fails, so does the next call.
	defer func() { _, _ = r.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: r.text}) }()
	count, err := r.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: r.text})
	if err != nil {
		return nil, err
	}
	if count.Count > maxPageCharacters {
		return nil, ErrPageSize
	}
	characters := make([]character, 0, max(count.Count, 0))
	wordStart := 0
	for i := 0; i <= count.Count; i++ {
		c := character{index: i, rune: '\n'}
		if i < count.Count {
			if c, err = r.character(i); err != nil {
				return nil, err
			}
		}
		if last := len(characters) - 1; last >= 0 && utf16.IsSurrogate(characters[last].rune) && utf16.IsSurrogate(c.rune) {
			characters[last].rune = utf16.DecodeRune(characters[last].rune, c.rune)
			continue
		}
		if !unicode.IsSpace(c.rune) {
			characters = append(characters, c)
			continue
		}
		if err := r.describe(characters[wordStart:]); err != nil {
			return nil, err
		}
		// PDFium guesses line ends, also at a superscript; the layout finds its own.
		if c.rune != '\r' && c.rune != '\n' {
			characters = append(characters, c)
		}
		if wordStart = len(characters); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return r.withoutGuessedSpaces(characters), nil
}

// withoutGuessedSpaces drops the spaces that PDFium adds beside Chinese and
// Japanese, where a gap is seldom one.
func (r *pageReader) withoutGuessedSpaces(characters []character) []character {
	const firstIdeographic, firstHangul = 0x3001, 0xac00
	ideographic := func(i int) bool {
		return i >= 0 && i < len(characters) && characters[i].rune >= firstIdeographic && characters[i].rune < firstHangul
	}
	kept := make([]character, 0, len(characters))
	for i, c := range characters {
		if c.rune == ' ' && (ideographic(i-1) || ideographic(i+1)) {
			guess, err := r.engine.FPDFText_IsGenerated(&requests.FPDFText_IsGenerated{TextPage: r.text, Index: c.index})
			if err == nil && guess.IsGenerated {
				continue
			}
		}
		kept = append(kept, c)
	}
	return kept
}

func (r *pageReader) character(index int) (character, error) {
	code, err := r.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: r.text, Index: index})
	if err != nil {
		return character{}, err
	}
	c := character{index: index, rune: rune(code.Unicode)}
	if unicode.IsSpace(c.rune) {
		return c, nil
	}
	box, err := r.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: r.text, Index: index})
	if err != nil {
		return character{}, err
	}
	c.box = box.Rect
	return c, nil
}

// describe gives a word's characters their look. That takes many calls, so it asks
// only where the height of the box changes, and for the font where a word starts.
func (r *pageReader) describe(word []character) (err error) {
	for i := range word {
		c := &word[i]
		if r.described.size == 0 || !c.isInLineWith(r.described) {
			if c.look, err = r.lookOf(c.index); err != nil {
				return err
			}
		} else if c.look = r.described.look; i == 0 || unicode.IsLetter(c.rune) != unicode.IsLetter(r.described.rune) {
			c.style = r.styleOf(c.index)
		}
		r.described = *c
	}
	return nil
}

// isInLineWith is true where the box has the extent of the other's, across the line.
func (c character) isInLineWith(other character) bool {
	if other.direction%2 == 1 {
		return c.box.Left == other.box.Left && c.box.Right == other.box.Right
	}
	return c.box.Top == other.box.Top && c.box.Bottom == other.box.Bottom
}

func (r *pageReader) lookOf(index int) (look, error) {
	transform, err := r.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: r.text, Index: index})
	if err != nil {
		return look{}, err
	}
	size, err := r.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: r.text, Index: index})
	if err != nil {
		return look{}, err
	}
	origin, err := r.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: r.text, Index: index})
	if err != nil {
		return look{}, err
	}
	mapping, err := r.engine.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: r.text, Index: index})
	if err != nil {
		return look{}, err
	}
	m := matrixOf(transform.Matrix)
	if size.FontSize < 0 {
		m.a, m.b = -m.a, -m.b
	}
	l := look{
		direction: m.direction(), baseline: origin.Y, size: math.Abs(size.FontSize) * math.Hypot(m.c, m.d),
		style: r.styleOf(index), unmapped: mapping.HasUnicodeMapError,
	}
	if l.direction%2 == 1 {
		l.baseline = origin.X
	}
	return l, nil
}

func commonDirection(characters []character) direction {
	var counts [slanted + 1]int
	for _, c := range characters {
		if !unicode.IsSpace(c.rune) {
			counts[c.direction]++
		}
	}
	return direction(slices.Index(counts[:slanted], slices.Max(counts[:slanted])))
}

func (p *Page) addGlyphs(characters []character, v view) {
	p.Glyphs = make([]pdflayout.Glyph, 0, len(characters))
	for _, c := range characters {
		if unicode.IsSpace(c.rune) {
			p.Glyphs = append(p.Glyphs, pdflayout.Glyph{Rune: ' '})
			continue
		}
		if c.direction != v.upright {
			p.Sideways++
			continue
		}
		if c.rune == lineEndHyphen {
			c.rune = '-'
		} else if c.unmapped || c.rune == unicode.ReplacementChar {
			p.Unmapped++
			c.rune = cmp.Or(texCodes[c.rune], c.rune)
		}
		box := v.box(c.box.Left, c.box.Top, c.box.Right, c.box.Bottom)
		_, baseline := v.apply(c.baseline, c.baseline)
		p.Glyphs = append(p.Glyphs, pdflayout.Glyph{Rune: c.rune, Left: box.Left, Right: box.Right, Baseline: baseline, Size: c.size, Style: c.style})
	}
}
