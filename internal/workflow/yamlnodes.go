package workflow

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

// reader takes values from the YAML nodes of one file. It keeps the first error, and reads nothing after it.
type reader struct {
	files *fileSet
	name  string
	err   error
}

// fields say what to do with the value of each key.
type fields map[string]func(*yaml.Node)

func into[T any](target *T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) { *target = read(n) }
}

// intoList takes a lone item for a list of one.
func intoList[T any](r *reader, target *[]T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) {
		items := n.Content
		if n.Kind != yaml.SequenceNode {
			items = []*yaml.Node{n}
		}
		for _, item := range items {
			if item = r.resolve(item); r.err == nil {
				*target = append(*target, read(item))
			}
		}
	}
}

func (r *reader) fail(n *yaml.Node, format string, args ...any) {
	r.err = cmp.Or(r.err, r.position(n.Line, n.Column).errorf(format, args...))
}

func (r *reader) place(n *yaml.Node) place {
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 {
		return r.position(n.Line, n.Column)
	}
	at := r.position(n.Line+1, 0)
	at.block = n.Style&yaml.LiteralStyle != 0
	return at
}

func (r *reader) document(content []byte) *yaml.Node {
	start := &yaml.Node{Line: 1}
	decoded, isText := textenc.Decode(content)
	if !isText {
		r.fail(start, "the file is not text")
		return nil
	}
	if err := bounded.Entries(decoded.Text, bounded.MaxEntries); err != nil {
		r.fail(start, "%v", err)
	}
	var found *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(decoded.Text)); r.err == nil; {
		var document yaml.Node
		err := decoder.Decode(&document)
		syntax, located := errors.AsType[*yaml.LoadError](err)
		switch {
		case errors.Is(err, io.EOF) && found == nil:
			r.fail(start, `the file is empty; a workflow starts with "version: %d" and "steps:"`, fileVersion)
		case errors.Is(err, io.EOF):
			return found
		case located:
			r.failSyntax(syntax)
		case err != nil:
			r.fail(start, "this is not YAML: %v", err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case found != nil:
			r.fail(document.Content[0], `a second YAML document starts here; remove the "---", or nest it as a file of its own`)
		default:
			found = document.Content[0]
		}
	}
	return nil
}

func (r *reader) failSyntax(syntax *yaml.LoadError) {
	var begun string
	if line := syntax.ContextMark.Line; line > 0 && line != syntax.Mark.Line {
		begun = " (in what begins on line " + strconv.Itoa(line) + ")"
	}
	r.fail(&yaml.Node{Line: max(1, syntax.Mark.Line), Column: syntax.Mark.Column},
		`this is not YAML: %s%s; indent with spaces, and put a text that has ": " or "\" in it, or starts with a sign, in single quotes`, syntax.Message, begun)
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// resolve follows an alias. Every value that is read passes here, and so counts toward the limit.
func (r *reader) resolve(n *yaml.Node) *yaml.Node {
	const overhead = 4
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if err := r.files.count(overhead + len(n.Value)); err != nil {
		r.fail(n, "%v", err)
	}
	if n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" || n.Tag == "!" {
		r.fail(n, `YAML takes a value that starts with "!" for a tag; put it in quotes, or write "not"`)
	}
	return n
}

// mapping reads the known keys, passes over those without a value, and gives the place of each.
func (r *reader) mapping(n *yaml.Node, what string, known fields) places {
	at := places{"": r.place(n)}
	if n.Kind != yaml.MappingNode {
		r.fail(n, `expected %s, in lines of the form "key: value"`, what)
		return at
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := r.text(r.resolve(pair[0])), r.resolve(pair[1])
		switch read := known[key]; {
		case r.err != nil:
			return at
		case read == nil && n.Style&yaml.FlowStyle != 0 && isNull(value):
			r.fail(pair[0], `between { and }, a text with a comma in it must stand in quotes`)
		case read == nil:
			r.fail(pair[0], "in %s: %v", what, words.Unknown("key", key, slices.Sorted(maps.Keys(known))))
		case seen[key] > 0:
			r.fail(pair[0], `the key %q is already on line %d; is the "-" of a new item missing?`, key, seen[key])
		case !isNull(value):
			at[key] = r.place(value)
			read(value)
		}
		seen[key] = pair[0].Line
	}
	return at
}

// verbatim keeps a scalar as written, so that 007 is not 7.
func (r *reader) verbatim(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		r.fail(n, `expected one text; put it in quotes if it has ": " in it, or starts with "{" or "["`)
	}
	return n.Value
}

func (r *reader) text(n *yaml.Node) string { return strings.TrimSpace(r.verbatim(n)) }

func (r *reader) truth(n *yaml.Node) bool {
	truth, err := truthOf(r.text(n))
	if err != nil {
		r.fail(n, "expected true or false")
	}
	return truth
}

func (r *reader) whole(n *yaml.Node) *int {
	number, err := strconv.Atoi(strings.TrimSuffix(r.text(n), ".0"))
	if err != nil {
		r.fail(n, "expected a whole number in digits alone, such as 1200")
	}
	return &number
}
