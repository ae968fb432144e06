package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/parse"
)

const maxDepth = 500

var errTooDeep = intake.TooLarge(fmt.Errorf("its values are nested more than %d deep", maxDepth))

// treeBuilder is what the readers of JSON and of YAML share.
type treeBuilder struct {
	file     *file
	findings *descriptions.Findings
}

func (b treeBuilder) warn(line int, code, message, hint string) {
	b.findings.Warn(parse.Position{File: b.file.shown, Line: line}, code, message, hint)
}

func (b treeBuilder) set(n *node, f field) {
	if !n.set(f) {
		b.warn(f.line, "duplicate-key", fmt.Sprintf("the key %.60q stands twice in one object; the last one counts", f.key), "remove or rename one of them")
	}
}

// jsonReader reads JSON with its lines, several times as fast as a YAML parser
// does. It forgives the slips of editing by hand: commas and comments.
type jsonReader struct {
	treeBuilder
	text     string
	at, line int
}

func readJSON(b treeBuilder, content string) (*node, error) {
	r := jsonReader{treeBuilder: b, text: content, line: 1}
	root, err := r.value(nil, 0)
	if err == nil && r.next() != 0 {
		r.forgive("more follows the closing brace")
	}
	return root, err
}

func (r *jsonReader) fail(what string) error {
	if r.at >= len(r.text) {
		return errors.New("it is not valid JSON: the file is cut short")
	}
	return fmt.Errorf("line %d: it is not valid JSON: %s", r.line, what)
}

func (r *jsonReader) forgive(what string) {
	r.warn(r.line, "invalid-syntax", what+", which JSON does not allow", "other tools may refuse the file")
}

// next skips space and comments, and gives the byte after them, or 0 at the end.
func (r *jsonReader) next() byte {
	for ; r.at < len(r.text); r.at++ {
		switch c := r.text[r.at]; c {
		case '\n':
			r.line++
		case ' ', '\t':
		case '/':
			if !r.skipComment() {
				return c
			}
		default:
			return c
		}
	}
	return 0
}

// skipComment moves to the last byte of a comment.
func (r *jsonReader) skipComment() bool {
	rest := r.text[r.at:]
	var length int
	switch {
	case strings.HasPrefix(rest, "//"):
		comment, _, _ := strings.Cut(rest, "\n")
		length = len(comment)
	case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
		length = strings.Index(rest[2:], "*/") + len("/**/")
	default:
		return false
	}
	r.forgive("there is a comment")
	r.line += strings.Count(rest[:length], "\n")
	r.at += length - 1
	return true
}

func (r *jsonReader) value(parent *node, depth int) (n *node, err error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	first := r.next()
	n = &node{line: r.line, parent: parent, file: r.file}
	switch first {
	case '{':
		n.kind = object
		return n, r.members(n, '}', depth)
	case '[':
		n.kind = list
		return n, r.members(n, ']', depth)
	case '"':
		n.kind = text
		n.text, err = r.quoted()
		return n, err
	}
	start := r.at
	for r.at < len(r.text) && strings.IndexByte(",]} \t\n/", r.text[r.at]) < 0 {
		r.at++
	}
	switch n.text = r.text[start:r.at]; n.text {
	case "null":
	case "true", "false":
		n.kind = boolean
	default:
		// Python writes Infinity and NaN.
		if _, err := strconv.ParseFloat(n.text, 64); errors.Is(err, strconv.ErrSyntax) {
			return nil, r.fail("a value is missing, or lacks its quotes")
		}
		n.kind = numberOrText(n.text)
	}
	return n, nil
}

func (r *jsonReader) members(n *node, closer byte, depth int) error {
	r.at++
	for r.next() != closer {
		if err := r.member(n, depth); err != nil {
			return err
		}
		endLine := r.line
		switch after := r.next(); {
		case after == ',':
			if r.at++; r.next() == closer {
				r.forgive("a comma follows the last entry")
			}
		case after == closer:
		case r.line > endLine && (after == '"' || after == '{'):
			r.forgive("a comma is missing between two entries")
		default:
			return r.fail(fmt.Sprintf("a comma or %q is missing", closer))
		}
	}
	r.at++
	return nil
}

func (r *jsonReader) member(n *node, depth int) (err error) {
	if n.kind == list {
		item, err := r.value(n, depth+1)
		n.items = append(n.items, item)
		return err
	}
	if r.next() != '"' {
		return r.fail("a key in double quotes is missing")
	}
	f := field{line: r.line}
	if f.key, err = r.quoted(); err != nil {
		return err
	}
	if r.next() != ':' {
		return r.fail("a colon is missing after a key")
	}
	r.at++
	if f.value, err = r.value(n, depth+1); err == nil {
		r.set(n, f)
	}
	return err
}

func (r *jsonReader) quoted() (string, error) {
	start, escaped := r.at, false
	for r.at++; r.at < len(r.text); r.at++ {
		switch r.text[r.at] {
		case '\\':
			escaped = true
			r.at++
		case '\n':
			return "", r.fail("a text lacks its closing quote")
		case '"':
			r.at++
			if !escaped {
				return r.text[start+1 : r.at-1], nil
			}
			return r.unescape(r.text[start:r.at]), nil
		}
	}
	return "", r.fail("a text lacks its closing quote")
}

// unescape keeps a text with an unknown escape as written: it is mostly a
// pattern, such as "\d+", whose backslashes were not doubled.
func (r *jsonReader) unescape(literal string) string {
	var decoded string
	if json.Unmarshal([]byte(strings.ReplaceAll(literal, "\t", `\t`)), &decoded) == nil {
		return decoded
	}
	r.forgive("a text has a single backslash")
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(literal[1 : len(literal)-1])
}
