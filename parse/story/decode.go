package story

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/qagen/qagen/internal/intake"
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
var fence = regexp.MustCompile("\\A(\\s*)```(?:json|ya?ml)?((?s:\\n.*\\n))```\\s*\\z")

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

type yamlReader struct {
	anchors map[string]ast.Node
	// size counts the bytes read, again for each alias.
	size int
}

func decodeYAML(text string) (roots []*value, err error) {
	defer func() {
		if cause := recover(); cause != nil { // The parser crashes on some broken input.
			roots, err = nil, errors.New("it is not valid YAML; correct it")
		}
	}()
	tokens := lexer.Tokenize(text)
	if err := checkNesting(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	var syntax yaml.Error
	if errors.As(err, &syntax) && syntax.GetToken() != nil {
		return nil, fmt.Errorf(`line %d: it is not valid YAML: %s; indent with spaces, and put a text that holds ": " or starts with a sign in quotes`,
			syntax.GetToken().Position.Line, syntax.GetMessage())
	} else if err != nil {
		return nil, fmt.Errorf("it is not valid YAML: %w", err)
	}
	r := yamlReader{anchors: map[string]ast.Node{}}
	for _, document := range file.Docs {
		root, err := r.value(document.Body, 0)
		if err != nil {
			return nil, err
		}
		if root.kind != scalar || root.text != "" {
			roots = append(roots, root)
		}
	}
	return roots, nil
}

// checkNesting comes before the parser, whose work grows with the square of the depth.
func checkNesting(tokens token.Tokens) error {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType:
			if dashes++; t.Prev == nil || t.Prev.Position.Line != t.Position.Line {
				dashes = 1
			}
		default:
		}
		if brackets+dashes > maxDepth {
			return errTooDeep
		}
	}
	return nil
}

func (r *yamlReader) value(node ast.Node, depth int) (*value, error) {
	const overhead = 16
	if node == nil || node.GetToken() == nil {
		return &value{}, nil
	}
	switch r.size += overhead + len(node.GetToken().Value); {
	case depth > maxDepth:
		return nil, errTooDeep
	case r.size > 4*maxMebibytes<<20:
		return nil, intake.TooLarge(fmt.Errorf("its aliases expand to more than %d MiB; write them out, and split the file", 4*maxMebibytes))
	}
	v := &value{line: node.GetToken().Position.Line}
	switch node := node.(type) {
	case *ast.AnchorNode:
		r.anchors[node.Name.GetToken().Value] = node.Value
		return r.value(node.Value, depth+1)
	case *ast.AliasNode:
		name := node.Value.GetToken().Value
		if r.anchors[name] == nil {
			return nil, fmt.Errorf("line %d: *%s names no anchor; put a text that starts with * in quotes", v.line, name)
		}
		return r.value(r.anchors[name], depth+1)
	case *ast.TagNode:
		return r.value(node.Value, depth+1)
	case *ast.SequenceNode:
		v.kind = sequence
		for _, child := range node.Values {
			item, err := r.value(child, depth+1)
			if err != nil {
				return nil, err
			}
			v.items = append(v.items, item)
		}
	case *ast.MappingNode:
		return v, r.fill(v, node.Values, depth)
	case *ast.MappingValueNode:
		return v, r.fill(v, []*ast.MappingValueNode{node}, depth)
	case *ast.LiteralNode:
		r.size += len(node.Value.Value)
		v.text, v.line, v.literal = node.Value.Value, v.line+1, node.Start.Type == token.LiteralType
	case *ast.NullNode, *ast.CommentGroupNode, *ast.DirectiveNode:
	default:
		v.text = textenc.Clean(node.GetToken().Value)
	}
	return v, nil
}

// fill lets the keys of a mapping win over those that "<<" merges into it.
func (r *yamlReader) fill(v *value, pairs []*ast.MappingValueNode, depth int) error {
	var merged []field
	v.kind = mapping
	for _, pair := range pairs {
		content, err := r.value(pair.Value, depth+1)
		if err != nil {
			return err
		}
		if key := pair.Key.GetToken(); !pair.Key.IsMergeKey() {
			v.fields = append(v.fields, field{key.Value, key.Position.Line, content})
			continue
		}
		for _, source := range append(content.items, content) {
			merged = append(merged, source.fields...)
		}
	}
	own := map[string]bool{}
	for _, f := range v.fields {
		own[f.key] = true
	}
	v.fields = append(v.fields, slices.DeleteFunc(merged, func(f field) bool { return own[f.key] })...)
	return nil
}
