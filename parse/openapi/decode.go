package openapi

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// shape says what the plain keys of one kind of object must hold. kin-openapi
// refuses a whole file for one value of the wrong type, so each object is mended
// to its shape and decoded alone, without the objects inside it.
type shape map[string]rule

type rule uint8

const (
	aText rule = iota + 1
	aFlag
	aNumber
	aCount
	aFlagOrNumber
)

var wanted = map[rule]string{aText: "a text", aFlag: "true or false", aNumber: "a finite number", aCount: "a whole number of 0 or more", aFlagOrNumber: "a number"}

// decode fills one of kin-openapi's types with the plain keys of an object.
func (r *reader) decode(n *node, keys shape, into yaml.Unmarshaler) {
	// The backing array never grows, so pointers into it stay good.
	scalars := make([]yaml.Node, 0, 2*min(len(n.entries()), len(keys)))
	mapping := yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Content: make([]*yaml.Node, 0, cap(scalars))}
	add := func(tag, value string) {
		scalars = append(scalars, yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: value})
		mapping.Content = append(mapping.Content, &scalars[len(scalars)-1])
	}
	for _, f := range n.entries() {
		if rule := keys[f.key]; rule != 0 && !f.value.absent() {
			if tag, value := r.mend(f, rule); tag != "" {
				add("!!str", f.key)
				add(tag, value)
			}
		}
	}
	if len(scalars) == 0 {
		return
	}
	if err := into.UnmarshalYAML(&mapping); err != nil {
		r.warn(n, "invalid-value", fmt.Sprintf("an object was not read in full: %v", err), "")
	}
}

// mend gives a value as its rule wants it, or no tag where it must be left out.
func (r *reader) mend(f field, rule rule) (tag, value string) {
	n := f.value
	if rule == aText {
		// A description may be a $ref to a Markdown file, which says nothing that is tested.
		if n.isScalar() {
			return "!!str", n.text
		} else if n.get("$ref") != nil {
			return "", ""
		}
	}
	truth, isFlag := flagWords[strings.ToLower(n.scalar())]
	spelled, isNumber := jsonNumber(strings.TrimSpace(n.scalar()))
	amount, _ := strconv.ParseFloat(spelled, 64)
	switch {
	case isFlag && (rule == aFlag || rule == aFlagOrNumber):
		tag, value = "!!bool", strconv.FormatBool(truth)
	case isNumber && (rule == aNumber || rule == aFlagOrNumber):
		tag, value = "!!float", strconv.FormatFloat(amount, 'e', -1, 64)
	case isNumber && rule == aCount && amount > math.MaxUint32:
		r.warn(n, "invalid-value", fmt.Sprintf("%q is too large to test, and was left out", f.key), "give the real limit, or none")
		return "", ""
	case isNumber && rule == aCount && amount >= 0 && amount == math.Trunc(amount):
		tag, value = "!!int", strconv.Itoa(int(min(amount, math.MaxInt32)))
	default:
		r.warn(n, "invalid-value", fmt.Sprintf("%q must be %s, and was left out", f.key, wanted[rule]), "")
		return "", ""
	}
	if n.kind == text {
		r.warn(n, "invalid-value", fmt.Sprintf("%q is a text, and was read as %s", f.key, wanted[rule]), "write it without quotes")
	}
	return tag, value
}

var flagWords = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// flag reads a key that kin-openapi's types have no field for.
func flag(n *node, key string) bool { return flagWords[strings.ToLower(n.get(key).scalar())] }

// object gives the object under a key, after any references, or else nil.
func (r *reader) object(parent *node, key string) *node {
	return r.asObject(parent.get(key), strconv.Quote(key))
}

func (r *reader) asObject(n *node, what string) *node {
	switch n = r.follow(n); {
	case n.is(object):
		return n
	case !n.absent() && (n.kind != list || len(n.items) > 0): // PHP writes an empty object as [].
		r.warn(n, "invalid-value", fmt.Sprintf("%s must be an object, not %s, and was left out", what, n.kind), "")
	}
	return nil
}

// list gives the items under a key. It takes a lone value for a list of one.
func (r *reader) list(parent *node, key string) []*node {
	n := parent.get(key)
	if n.get("$ref") != nil {
		if target := r.follow(n); target == nil || target.kind == list {
			n = target
		}
	}
	switch {
	case n.absent() || n.kind == object && len(n.fields) == 0:
		return nil
	case n.kind == list:
		return n.items
	}
	r.warn(n, "invalid-value", fmt.Sprintf("%q must be a list, and was read as a list of one", key), "")
	return []*node{n}
}

// texts gives the scalars in the list under a key, each once.
func (r *reader) texts(parent *node, key string) []string {
	var texts []string
	for _, item := range r.list(parent, key) {
		if item.isScalar() {
			texts = append(texts, item.text)
		} else {
			r.warn(item, "invalid-value", fmt.Sprintf("an entry of %q must be a text, and was left out", key), "")
		}
	}
	return unique(texts)
}

// unique drops repeats in place, and keeps the order.
func unique[T comparable](values []T) []T {
	if len(values) < 2 {
		return values
	}
	kept, seen := values[:0], make(map[T]bool, len(values))
	for _, value := range values {
		if !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}

func isExtension(key string) bool { return strings.HasPrefix(key, "x-") }
