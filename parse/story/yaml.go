package story

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	// goccy/go-yaml, which reads the settings, takes time with the square of a
	// mapping's size. That will not do for whatever file lies in a folder.
	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/textenc"
)

type yamlReader struct {
	// size counts the bytes read, again for each alias.
	size int
}

func decodeYAML(text string) ([]*value, error) {
	if err := bounded.Entries(text, bounded.MaxEntries); err != nil {
		return nil, intake.TooLarge(err)
	}
	var roots []*value
	var r yamlReader
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return roots, nil
		case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
			return nil, errTooDeep
		case err != nil:
			return nil, fmt.Errorf(`it is not valid YAML: %s; indent with spaces, and put a text that holds ": " or starts with a sign in quotes`,
				strings.TrimPrefix(err.Error(), "yaml: "))
		}
		for _, node := range document.Content {
			root, err := r.value(node, 0)
			if err != nil {
				return nil, err
			}
			if root.kind != scalar || root.text != "" {
				roots = append(roots, root)
			}
		}
	}
}

func (r *yamlReader) value(node *yaml.Node, depth int) (*value, error) {
	const overhead, mostMebibytes = 16, 4 * maxMebibytes
	switch r.size += overhead + len(node.Value); {
	case depth > maxDepth:
		return nil, errTooDeep
	case r.size > mostMebibytes<<20:
		return nil, intake.TooLarge(fmt.Errorf("its values and aliases expand to more than %d MiB; split it into smaller files", mostMebibytes))
	case node.Kind == yaml.AliasNode:
		return r.value(node.Alias, depth+1)
	}
	v := &value{line: node.Line}
	for _, child := range node.Content {
		item, err := r.value(child, depth+1)
		if err != nil {
			return nil, err
		}
		v.items = append(v.items, item)
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		v.kind = sequence
	case node.Kind == yaml.MappingNode:
		v.kind, v.fields, v.items = mapping, pairs(v.items), nil
	case node.Tag != "!!null":
		v.text, v.literal = textenc.Clean(node.Value), node.Style&yaml.LiteralStyle != 0
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			v.line++
		}
	}
	return v, nil
}

// pairs lets the keys of a mapping win over those that "<<" merges into it.
func pairs(keysAndValues []*value) []field {
	var fields, merged []field
	own := map[string]bool{}
	for pair := range slices.Chunk(keysAndValues, 2) {
		key, content := pair[0], pair[1]
		if key.text != "<<" {
			fields, own[key.text] = append(fields, field{key.text, key.line, content}), true
			continue
		}
		for _, source := range append(content.items, content) {
			merged = append(merged, source.fields...)
		}
	}
	return append(fields, slices.DeleteFunc(merged, func(f field) bool { return own[f.key] })...)
}
