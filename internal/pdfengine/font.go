package pdfengine

import (
	"encoding/binary"

	"github.com/klippa-app/go-pdfium/requests"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

// fontStyles holds the style of each font by its name.
type fontStyles map[string]blocks.Style

// Names are surer than the weights and flags that producers write. The short ones
// are TeX's.
var (
	boldName      = lazy.Regexp(`(?i)bold|black|heavy|demi(?:bold|$|[^a-z])|-medi(?:ital)?$|[-,]bd|(?:^|\+)(?:cm|sf|ec)(?:ss)?(?:bx|sx|b\d)|(?-i:TB)$|-W[6-9]`)
	italicName    = lazy.Regexp(`(?i)ital|oblique|-it$|(?:^|\+)(?:cm|sf|ec)(?:bx)?(?:ti|sl|bi)`)
	monospaceName = lazy.Regexp(`(?i)mono(?:[^t]|$)|courier|consol|menlo|monaco|typewriter|(?-i:Code)|nimbusmon|(?:^|\+)(?:cm|sf|ec)tt`)
)

// styleOf gives no style where the engine knows no font.
func (r *pageReader) styleOf(index int) blocks.Style {
	font, err := r.engine.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: r.text, Index: index})
	if err != nil {
		return 0
	}
	style, known := r.styles[font.FontName]
	if !known {
		if style = styleByName(font.FontName); style == 0 && font.FontName != "" {
			style = styleByHeader(r.fontProgram(index))
		}
		r.styles[font.FontName] = style
	}
	return style
}

func styleByName(name string) blocks.Style {
	var style blocks.Style
	if boldName.MatchString(name) {
		style |= blocks.Bold
	}
	if italicName.MatchString(name) {
		style |= blocks.Italic
	}
	if monospaceName.MatchString(name) {
		style |= blocks.Monospace
	}
	return style
}

// fontProgram gives the embedded font of a character, or nil.
func (r *pageReader) fontProgram(index int) []byte {
	object, err := r.engine.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: r.text, Index: index})
	if err != nil {
		return nil
	}
	font, err := r.engine.FPDFTextObj_GetFont(&requests.FPDFTextObj_GetFont{PageObject: object.TextObject})
	if err != nil {
		return nil
	}
	program, err := r.engine.FPDFFont_GetFontData(&requests.FPDFFont_GetFontData{Font: font.Font})
	if err != nil {
		return nil
	}
	return program.FontData
}

// styleByHeader reads a TrueType font's own word on its style, for the printer
// drivers that name their fonts F1 and F2.
func styleByHeader(font []byte) blocks.Style {
	const directory, entrySize, macStyle = 12, 16, 44
	if len(font) < directory || binary.BigEndian.Uint32(font) != 0x00010000 {
		return 0
	}
	entries := font[directory:]
	for range min(int(binary.BigEndian.Uint16(font[4:])), len(entries)/entrySize) {
		if at := uint64(binary.BigEndian.Uint32(entries[8:])) + macStyle; string(entries[:4]) == "head" && at+2 <= uint64(len(font)) {
			return [...]blocks.Style{0, blocks.Bold, blocks.Italic, blocks.Bold | blocks.Italic}[font[at+1]&3]
		}
		entries = entries[entrySize:]
	}
	return 0
}
