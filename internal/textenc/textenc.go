// Package textenc turns the bytes of a text file, as people save it, into UTF-8.
package textenc

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/lazy"
)

// sampleSize is how much of a file is examined to tell text from binary data.
const sampleSize = 8192

// colourCode is what a terminal leaves in text that was copied from it.
var colourCode = lazy.Regexp(`\x1b\[[0-9;]*[mK]`)

// Decoded is the text of a file.
type Decoded struct {
	// Text is UTF-8 in composed form, with "\n" line ends and plain spaces.
	Text string
	// Guessed is true where bytes that are not UTF-8 were read as Windows-1252.
	Guessed bool
}

// Decode reads UTF-8, UTF-16 (with or without a byte order mark) and
// Windows-1252. It reports false for content that is not text.
func Decode(content []byte) (Decoded, bool) {
	var decoded Decoded
	if order := utf16Order(content); order != nil {
		decoded.Text = fromUTF16(content, order)
	} else {
		decoded.Text, decoded.Guessed = fromBytes(content), !utf8.Valid(content)
	}
	if strings.Contains(decoded.Text, "\x1b[") {
		decoded.Text = colourCode.ReplaceAllString(decoded.Text, "")
	}
	if isBinary(decoded.Text) {
		return Decoded{}, false
	}
	decoded.Text = Clean(decoded.Text)
	return decoded, true
}

// Clean unifies line ends and spaces, and drops invisible and control characters.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r' || r == '\u0085':
			return '\n'
		case r == '\f' || r == '\v' || r == '\u00a0' || r == '\u202f' || r == '\u2028' || r == '\u2029',
			r >= '\u2000' && r <= '\u200a':
			return ' '
		case r < ' ' || r == '\u007f' || r == '\ufeff' || r == '\u200b' || r == '\u00ad' || r == '\u2060':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n")))
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

// utf16Order gives nil for content that is not UTF-16. Without a mark, UTF-16
// shows in the zero bytes that fall on one side of its ASCII characters.
func utf16Order(content []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(content, []byte{0xff, 0xfe}):
		return binary.LittleEndian
	case bytes.HasPrefix(content, []byte{0xfe, 0xff}):
		return binary.BigEndian
	}
	sample := content[:min(len(content), sampleSize)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(sample) / 16; {
	case zeros[1] > enough && zeros[1] > 10*zeros[0]:
		return binary.LittleEndian
	case zeros[0] > enough && zeros[0] > 10*zeros[1]:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(content []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(content)/2)
	for i := range units {
		units[i] = order.Uint16(content[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromBytes keeps what is valid UTF-8, since a file edited with two programs can
// mix both encodings.
func fromBytes(content []byte) string {
	if utf8.Valid(content) {
		return string(content)
	}
	var text strings.Builder
	for len(content) > 0 {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		text.WriteRune(r)
		content = content[size:]
	}
	return text.String()
}

func isBinary(text string) bool {
	if strings.HasPrefix(text, "%PDF-") || strings.HasPrefix(text, "PK\x03\x04") {
		return true
	}
	sample := strings.TrimRight(text[:min(len(text), sampleSize)], "\x00\x1a")
	controls := 0
	for _, r := range sample {
		switch {
		case r == 0:
			// One stray zero does not make a page of text binary.
			controls += 3
		case r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", r):
			controls++
		}
	}
	return controls > 1+len(sample)/50 || (sample == "" && text != "")
}
