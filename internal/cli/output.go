package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/jsontext"
)

// output is a stream on which a document's text cannot act on the terminal. Each
// write must hold whole characters, as those of package fmt do.
type output struct {
	w io.Writer
	// err is the first failure, which Run reports.
	err error
}

func (o *output) Write(text []byte) (int, error) {
	if o.err == nil {
		_, o.err = io.WriteString(o.w, visible(string(text)))
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(text), nil
}

// visible spells out control characters other than line feed and tab, the marks
// that reorder text, and bytes that are not UTF-8.
func visible(text string) string {
	var shown strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case size == 1 && r != '\n' && r != '\t' && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&shown, `\x%02x`, text[0])
		case size > 1 && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)):
			fmt.Fprintf(&shown, `\u%04x`, r)
		default:
			shown.WriteString(text[:size])
		}
		text = text[size:]
	}
	return shown.String()
}

func writeJSON[T any](w io.Writer, value T) error {
	encoded, err := jsontext.Marshal(value)
	if err != nil {
		return err
	}
	_, err = w.Write(encoded)
	return err
}

// printTextOrJSON prints a result as text or as JSON. With JSON, the summary goes to standard error.
func printTextOrJSON[T any](a *app, value T, text, summary string) error {
	if !a.settings.json {
		fmt.Fprintln(a.stdout, text+summary)
		return nil
	}
	fmt.Fprintln(a.stderr, summary)
	return writeJSON(a.stdout, value)
}
