package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Aliases share nodes, and whoever walks the tree sees them expanded. These
// bound that, in nodes, for one alias and for all of a file.
const (
	maxAliasWeight   = 100_000
	maxAliasesWeight = 2_000_000
)

type yamlReader struct {
	treeBuilder
	anchors map[*yaml.Node]anchored
	// weight counts the nodes so far as if aliases were expanded; aliased is their share.
	weight, aliased int
}

type anchored struct {
	node   *node
	weight int
}

func readYAML(b treeBuilder, content string) (*node, error) {
	document, err := loadYAML(b, content)
	if err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return &node{file: b.file}, nil
	}
	r := yamlReader{treeBuilder: b, anchors: map[*yaml.Node]anchored{}}
	return r.value(document.Content[0], nil, 0)
}

func (r *yamlReader) value(source *yaml.Node, parent *node, depth int) (*node, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	n := &node{line: source.Line, parent: parent, file: r.file}
	before := r.weight
	r.weight += 1 + len(source.Value)/32
	switch source.Kind {
	case yaml.AliasNode:
		return cmp.Or(r.alias(source), n), nil
	case yaml.MappingNode:
		n.kind = object
		if err := r.mapping(n, source, depth); err != nil {
			return nil, err
		}
	case yaml.SequenceNode:
		n.kind = list
		for _, child := range source.Content {
			item, err := r.value(child, n, depth+1)
			if err != nil {
				return nil, err
			}
			n.items = append(n.items, item)
		}
	default:
		n.kind, n.text = scalarKind(source), source.Value
	}
	if source.Anchor != "" {
		r.anchors[source] = anchored{n, r.weight - before}
	}
	return n, nil
}

func (r *yamlReader) alias(source *yaml.Node) *node {
	target, complete := r.anchors[source.Alias]
	switch {
	case !complete:
		r.warn(source.Line, "alias-not-expanded", fmt.Sprintf("the alias *%.60s stands inside its own anchor, and was left out", source.Value), "use $ref for a schema that holds itself")
	case target.weight > maxAliasWeight || r.aliased+target.weight > maxAliasesWeight:
		r.warn(source.Line, "alias-not-expanded", "an alias expands to too many values, and was left out", "use $ref for large shared parts")
	default:
		r.weight += target.weight
		r.aliased += target.weight
		return target.node
	}
	return nil
}

// mapping lets a mapping's own keys win over those that "<<" merges into it.
func (r *yamlReader) mapping(n *node, source *yaml.Node, depth int) error {
	var merged map[string]bool
	for i := 0; i+1 < len(source.Content); i += 2 {
		key := source.Content[i]
		value, err := r.value(source.Content[i+1], n, depth+1)
		if err != nil {
			return err
		}
		f := field{cmp.Or(key.Alias, key).Value, key.Line, value}
		switch {
		case key.ShortTag() == "!!merge":
			if merged == nil {
				merged = map[string]bool{}
			}
			for _, from := range append([]*node{value}, value.items...) {
				for _, f := range from.fields {
					if n.find(f.key) < 0 {
						merged[f.key] = n.set(f)
					}
				}
			}
		case merged[f.key]:
			merged[f.key] = n.set(f)
		default:
			r.set(n, f)
		}
	}
	return nil
}

// scalarKind leaves dates as the text that they were written as.
func scalarKind(source *yaml.Node) kind {
	switch source.ShortTag() {
	case "!!null":
		return null
	case "!!bool":
		if strings.EqualFold(source.Value, "true") || strings.EqualFold(source.Value, "false") {
			return boolean
		}
	case "!!int", "!!float":
		return numberOrText(source.Value)
	}
	return text
}
