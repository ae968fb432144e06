// Package selector reads Playwright's selector text, in which traces name a locator:
//
//	form >> internal:has-text="Billing"i >> internal:role=button[name="Save"i]
package selector

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Kind is a way of finding or filtering elements.
type Kind string

// The kinds of [Part].
const (
	CSS   Kind = "css"
	XPath Kind = "xpath"
	Role  Kind = "role"
	Label Kind = "label"
	Text  Kind = "text"
	// TestID and Attribute compare the attribute Name with Text.
	TestID     Kind = "testid"
	Attribute  Kind = "attr"
	Nth        Kind = "nth"
	HasText    Kind = "has-text"
	HasNotText Kind = "has-not-text"
	// Has, HasNot, And, Or and Chain have an Inner selector.
	Has     Kind = "has"
	HasNot  Kind = "has-not"
	And     Kind = "and"
	Or      Kind = "or"
	Chain   Kind = "chain"
	Visible Kind = "visible"
	// Frame goes on in the document of the iframe found so far.
	Frame Kind = "frame"
)

// Part is one step of a selector.
type Part struct {
	Kind Kind
	// Name is the role, the attribute, the CSS or the XPath; for Visible, "true" or "false".
	Name string
	// Text is nil where the part asks for none.
	Text *Pattern
	// Options are those of a role beside its name: level, checked, include-hidden and so on.
	Options map[string]string
	Index   int
	Inner   []Part
}

const maxLength = 10_000

// Parse cuts a selector into its parts. Descriptions, which find nothing, are left out.
func Parse(selector string) ([]Part, error) {
	if len(selector) > maxLength {
		return nil, fmt.Errorf("the selector is longer than %d bytes", maxLength)
	}
	var parts []Part
	for _, text := range Split(selector) {
		if strings.HasPrefix(text, "internal:describe=") {
			continue
		}
		part, err := parsePart(text)
		if err != nil {
			return nil, fmt.Errorf("reading the selector part %q: %w", text, err)
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return nil, errors.New("the selector is empty")
	}
	return parts, nil
}

// Split cuts at each ">>" outside quotes. As in Playwright, a quote within "text=it's" is a letter.
func Split(selector string) []string {
	var parts []string
	var quote byte
	start := 0
	for i := 0; i < len(selector); i++ {
		switch c := selector[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			if text, plain := strings.CutPrefix(strings.TrimSpace(selector[start:i]), "text="); !plain || text == "" {
				quote = c
			}
		case strings.HasPrefix(selector[i:], ">>"):
			parts, start = append(parts, strings.TrimSpace(selector[start:i])), i+2
			i++
		}
	}
	return append(parts, strings.TrimSpace(selector[start:]))
}

func parsePart(text string) (Part, error) {
	engine, body := engineOf(text)
	if body == "" {
		return Part{}, errors.New("it is empty")
	}
	switch kind := Kind(strings.TrimPrefix(engine, "internal:")); kind {
	case CSS, XPath, Visible:
		return Part{Kind: kind, Name: body}, nil
	case Nth:
		index, err := strconv.Atoi(body)
		return Part{Kind: Nth, Index: index}, err
	case Text, Label, HasText, HasNotText:
		pattern, err := parsePattern(body)
		return Part{Kind: kind, Text: pattern}, err
	case Role, TestID, Attribute:
		return parseBrackets(kind, body)
	case Has, HasNot, And, Or, Chain:
		inner, _, err := unquote(body)
		if err != nil {
			return Part{}, err
		}
		parts, err := Parse(inner)
		return Part{Kind: kind, Inner: parts}, err
	case "id", "data-testid", "data-test-id", "data-test":
		return Part{Kind: CSS, Name: "[" + engine + "=" + Quote(strings.Trim(body, `"'`)) + "]"}, nil
	case "control":
		if body == "enter-frame" {
			return Part{Kind: Frame}, nil
		}
	}
	return Part{}, fmt.Errorf("the engine %q is not known", engine)
}

func engineOf(text string) (engine, body string) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+:*"
	name, rest, found := strings.Cut(text, "=")
	switch name = strings.TrimSpace(name); {
	case found && name != "" && strings.Trim(name, letters) == "":
		return name, strings.TrimSpace(rest)
	case strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'"):
		return string(Text), text
	case strings.HasPrefix(strings.TrimLeft(text, "("), "//") || strings.HasPrefix(text, ".."):
		return string(XPath), text
	}
	return string(CSS), text
}

// parseBrackets reads `button[name="Save"i][pressed=true]` and `[placeholder="Search"i]`.
func parseBrackets(kind Kind, body string) (Part, error) {
	name, rest, more := strings.Cut(body, "[")
	part := Part{Kind: kind, Name: strings.TrimSpace(name)}
	for more {
		end := strings.IndexAny(rest, "=]")
		if end < 0 {
			return Part{}, errors.New("a bracket is not closed")
		}
		key, value := strings.TrimSpace(rest[:end]), "true"
		if rest = rest[end:]; rest[0] == '=' {
			end = valueEnd(rest)
			value, rest = rest[1:end], rest[end:]
		}
		if err := part.set(key, value); err != nil {
			return Part{}, err
		}
		if !strings.HasPrefix(rest, "]") {
			return Part{}, errors.New("a bracket is not closed")
		}
		_, rest, more = strings.Cut(rest, "[")
	}
	if kind != Role && part.Text == nil {
		return Part{}, errors.New("it names no attribute")
	}
	return part, nil
}

func (p *Part) set(key, value string) (err error) {
	switch {
	case p.Kind != Role:
		p.Name = key
	case key != "name":
		if p.Options == nil {
			p.Options = map[string]string{}
		}
		p.Options[key] = value
		return nil
	}
	p.Text, err = parsePattern(value)
	return err
}

// valueEnd finds the bracket that ends "=value", which may be quoted or a regular expression.
func valueEnd(text string) int {
	var quote byte
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case i == 1 && (c == '"' || c == '\'' || c == '/'):
			quote = c
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == quote && !inClass:
			quote = 0
		case c == ']' && quote == 0:
			return i
		}
	}
	return len(text)
}
