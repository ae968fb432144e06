package office

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/qagen/qagen/internal/intake"
)

const (
	maxDepth    = 256
	maxElements = 5_000_000
	// mostProperties is above the number of children and attributes that the schemas
	// allow an element of properties. It keeps each look-up short.
	mostProperties = 100
)

// Element is an XML element, known by its name without a namespace, so that the
// strict and the transitional form of a file read alike. A nil Element is empty.
type Element struct {
	Name     string
	Children []*Element
	// Text is the character data of an element that has no children.
	Text  string
	attrs []xml.Attr
}

// Attr gives an attribute's value, or "".
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attr := range e.attrs {
			if attr.Name.Local == name {
				return attr.Value
			}
		}
	}
	return ""
}

// Number gives an attribute's value as a whole number, or else the fallback.
func (e *Element) Number(name string, fallback int) int {
	if n, err := strconv.ParseInt(e.Attr(name), 10, 32); err == nil {
		return int(n)
	}
	return fallback
}

// On is true for a switch, such as <b/>, that is there and not turned off.
func (e *Element) On() bool {
	value := e.Attr("val")
	return e != nil && value != "0" && value != "false" && value != "off"
}

// Child follows a path of names, each time to the first child of that name. It
// looks only among the first few children, where properties stand.
func (e *Element) Child(names ...string) *Element {
	for _, name := range names {
		if e == nil {
			break
		}
		first := e.Children[:min(len(e.Children), mostProperties)]
		e = nil
		if i := slices.IndexFunc(first, func(child *Element) bool { return child.Name == name }); i >= 0 {
			e = first[i]
		}
	}
	return e
}

// All gives the children of a name.
func (e *Element) All(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for i := 0; e != nil && i < len(e.Children); i++ {
			if e.Children[i].Name == name && !yield(e.Children[i]) {
				return
			}
		}
	}
}

// Tree reads a whole part. A missing part gives nil.
func (a *Archive) Tree(ctx context.Context, part string) (*Element, error) {
	return a.Stream(ctx, part, func(*Element) bool { return false })
}

// Stream reads a part, and offers each element to take once it is complete. What
// is taken stays out of the tree, which keeps a long part small in memory.
func (a *Archive) Stream(ctx context.Context, part string, take func(*Element) bool) (*Element, error) {
	file := a.parts[partName(part)]
	if file == nil {
		return nil, nil
	}
	if file.UncompressedSize64 > maxXML {
		return nil, errTooMuchXML
	}
	content, err := file.Open()
	if err != nil {
		return nil, Damaged(fmt.Errorf("%s: %w", part, err))
	}
	defer content.Close() //nolint:errcheck // Nothing was written.
	// A part is UTF-8, or UTF-16 with a byte order mark.
	decoder := xml.NewDecoder(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*Element{{}}
	var text []byte
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].Children) > 0 {
			return open[0].Children[0], nil
		} else if err != nil {
			return nil, Damaged(fmt.Errorf("%s: %w", part, err))
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := a.count(ctx, len(open)); err != nil {
				return nil, err
			}
			open, text = append(open, &Element{Name: token.Name.Local, attrs: token.Attr[:min(len(token.Attr), mostProperties)]}), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			element, parent := open[len(open)-1], open[len(open)-2]
			if open = open[:len(open)-1]; len(element.Children) == 0 {
				element.Text = string(text)
			}
			if text = text[:0]; !take(element) {
				parent.Children = append(parent.Children, element)
			}
		}
	}
}

func (a *Archive) count(ctx context.Context, depth int) error {
	const betweenChecks = 4096
	switch a.elements++; {
	case depth > maxDepth:
		return intake.TooLarge(fmt.Errorf("its XML nests more than %d deep; flatten its tables and text boxes", maxDepth))
	case a.elements > maxElements:
		return intake.TooLarge(fmt.Errorf("it has more than %d XML elements; split it into smaller files", maxElements))
	case a.elements%betweenChecks == 0:
		return ctx.Err()
	}
	return nil
}
