// Package descriptions holds what the parsers of API descriptions have in
// common, and what tells such a file from others without linking those parsers.
package descriptions

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/parse"
)

// MaxMebibytes is the limit on one file. The largest public descriptions have about 40.
const MaxMebibytes = 64

// Text decodes a file, and notes a guessed encoding. It unifies line ends and
// changes nothing else, since patterns and enumerations must stay exact.
func Text(name string, content []byte, findings *Findings) (string, error) {
	if len(content) > MaxMebibytes<<20 {
		return "", intake.TooMuchText(MaxMebibytes)
	}
	if _, isText := textenc.Decode(content[:min(len(content), 1024)]); !isText {
		return "", parse.ErrBinary
	}
	decoded, guessed := toUTF8(content)
	if len(bytes.TrimSpace(decoded)) == 0 {
		return "", parse.ErrEmpty
	}
	if guessed {
		d, report := intake.GuessedEncoding(name, textenc.GuessOf(content)), findings.Note
		if d.Severity == parse.SeverityWarning {
			report = findings.Warn
		}
		report(d.Position, d.Code, d.Message, d.Hint)
	}
	return string(decoded), nil
}

func toUTF8(content []byte) (decoded []byte, guessed bool) {
	var from encoding.Encoding
	// A description starts with an ASCII character, so a zero byte gives UTF-16 away.
	switch {
	case len(content) < 2:
	case content[0] == 0xff && content[1] == 0xfe, content[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case content[0] == 0xfe && content[1] == 0xff, content[0] == 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(content):
		from, guessed = charmap.Windows1252, true
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if from != nil {
		content, _ = from.NewDecoder().Bytes(content) // These decoders replace what they cannot read.
	}
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return bytes.TrimRight(content, "\x00\x1a"), guessed
}

var (
	markup = lazy.Regexp(`</?(?:p|br|b|i|em|strong|code|a|div|span|h\d)(?:\s[^>]*)?/?>|\*\*`)
	link   = lazy.Regexp(`\[([^\]]*)\]\([^)]*\)`)
)

// FirstSentence gives the start of some prose as one short line without markup.
func FirstSentence(prose string) string {
	const examined = 1000
	paragraph, _, _ := strings.Cut(strings.TrimSpace(prose), "\n\n")
	line := plain(strings.ToValidUTF8(paragraph[:min(len(paragraph), examined)], ""))
	for i := 0; i+1 < len(line); i++ {
		if line[i] == '.' && line[i+1] == ' ' && !strings.HasSuffix(line[:i], "e.g") && !strings.HasSuffix(line[:i], "i.e") {
			return shorten(line[:i+1])
		}
	}
	return shorten(line)
}

// ShortLine gives a summary whole where it is short, and else its first sentence.
func ShortLine(summary string) string {
	if len(summary) > longestLine {
		return FirstSentence(summary)
	}
	return plain(summary)
}

const longestLine = 160

func plain(text string) string {
	if strings.ContainsAny(text, "<*[") {
		text = link.ReplaceAllString(markup.ReplaceAllString(text, ""), "$1")
	}
	return strings.TrimLeft(strings.Join(strings.Fields(textenc.Clean(text)), " "), "# ")
}

func shorten(line string) string {
	runes := []rune(line)
	if len(runes) <= longestLine {
		return line
	}
	line = string(runes[:longestLine])
	if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
		line = line[:space]
	}
	return strings.TrimRight(line, ",;:") + "..."
}
