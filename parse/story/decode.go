package story

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/textenc"
)

const maxDepth = 64

var errTooDeep = intake.TooLarge(fmt.Errorf("it nests more than %d deep; flatten it", maxDepth))

type kind uint8

const (
	scalar kind = iota
	sequence
	mapping
)

// value is JSON or YAML with its lines and the order of its keys. A null is an
// empty scalar, and a number stays as it was typed.
type value struct {
	kind kind
	line int
	text string
	// literal is true where each line of text is a line of the file.
	literal bool
	items   []*value
	fields  []field
}

type field struct {
	key  string
	line int
	*value
}

// fence is what surrounds data that was copied from Markdown. Its line ends stay.
var fence = lazy.Regexp("\\A(\\s*)```(?:json|ya?ml)?((?s:\\n.*\\n))```\\s*\\z")

// decode gives each document of a text. What starts like JSON and is none gets a
// second chance as YAML, unless the file's name says JSON.
func decode(text string, namedJSON bool) ([]*value, error) {
	text = fence.ReplaceAllString(text, "$1$2")
	start := strings.TrimSpace(text)
	if !namedJSON && !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return decodeYAML(text)
	}
	roots, err := decodeJSON(text)
	if err != nil && !namedJSON {
		if roots, err := decodeYAML(text); err == nil {
			return roots, nil
		}
	}
	return roots, err
}

type jsonReader struct {
	*json.Decoder
	text         string
	offset, line int
}

func decodeJSON(text string) ([]*value, error) {
	r := jsonReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	r.UseNumber()
	var roots []*value
	for len(roots) == 0 || strings.TrimLeft(text[r.InputOffset():], " \t\n") != "" {
		root, err := r.value(0)
		switch {
		case errors.Is(err, errTooDeep):
			return nil, err
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil, errors.New("the JSON ends too early; the file is cut short, or a closing bracket is missing")
		case err != nil:
			rest := strings.TrimLeft(text[r.InputOffset():], " \t\n")
			return nil, fmt.Errorf("line %d: it is not valid JSON: %w; correct it", 1+strings.Count(text[:len(text)-len(rest)], "\n"), err)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

func (r *jsonReader) value(depth int) (*value, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	next, err := r.Token()
	if err != nil {
		return nil, err
	}
	end := int(r.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:end], "\n"), end
	v := &value{line: r.line}
	switch next {
	case json.Delim('{'):
		v.kind = mapping
	case json.Delim('['):
		v.kind = sequence
	case nil:
		return v, nil
	default:
		v.text = textenc.Clean(fmt.Sprint(next))
		return v, nil
	}
	for r.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if v.kind == sequence {
			v.items = append(v.items, item)
			continue
		}
		content, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		v.fields = append(v.fields, field{item.text, item.line, content})
	}
	_, err = r.Token()
	return v, err
}
