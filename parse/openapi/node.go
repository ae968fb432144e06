package openapi

import (
	"strconv"

	"github.com/qagen/qagen/parse"
)

type kind uint8

const (
	null kind = iota
	text
	number
	boolean
	list
	object
)

func (k kind) String() string {
	return [...]string{"null", "a text", "a number", "true or false", "a list", "an object"}[k]
}

// node is a value of a JSON or YAML file. It keeps the lines and the order of
// keys, which kin-openapi's maps lose. A nil node reads as an empty one.
type node struct {
	kind kind
	line int
	// text is a scalar as written, without quotes.
	text   string
	items  []*node
	fields []field
	// index gives the place in fields by key, once there are many.
	index  map[string]int
	parent *node
	file   *file
}

type field struct {
	key   string
	line  int
	value *node
}

func (n *node) is(k kind) bool { return n != nil && n.kind == k }

func (n *node) absent() bool { return n == nil || n.kind == null }

func (n *node) isScalar() bool { return n.is(text) || n.is(number) || n.is(boolean) }

func (n *node) position() parse.Position { return parse.Position{File: n.file.shown, Line: n.line} }

// positionOf gives the place of one of the node's keys.
func (n *node) positionOf(f field) parse.Position {
	return parse.Position{File: n.file.shown, Line: f.line}
}

func (n *node) entries() []field {
	if n == nil {
		return nil
	}
	return n.fields
}

func (n *node) find(key string) int {
	if n != nil && n.index != nil {
		if i, found := n.index[key]; found {
			return i
		}
		return -1
	}
	for i, f := range n.entries() {
		if f.key == key {
			return i
		}
	}
	return -1
}

func (n *node) get(key string) *node {
	if i := n.find(key); i >= 0 {
		return n.fields[i].value
	}
	return nil
}

// child is get for a step of a JSON pointer, which may also be an index.
func (n *node) child(step string) *node {
	if !n.is(list) {
		return n.get(step)
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.items) {
		return n.items[i]
	}
	return nil
}

// count gives the number of values in a node, with aliases expanded. It stops once that is past most.
func (n *node) count(most int) int {
	count := 1
	for i := 0; i < len(n.items) && count <= most; i++ {
		count += n.items[i].count(most - count)
	}
	for i := 0; i < len(n.fields) && count <= most; i++ {
		count += n.fields[i].value.count(most - count)
	}
	return count
}

// scalar gives "" for what is none.
func (n *node) scalar() string {
	if !n.isScalar() {
		return ""
	}
	return n.text
}

// set adds a field. Where the key is there already, it takes that place and reports false.
func (n *node) set(f field) bool {
	const manyFields = 16
	if i := n.find(f.key); i >= 0 {
		n.fields[i] = f
		return false
	}
	n.fields = append(n.fields, f)
	switch {
	case n.index != nil:
		n.index[f.key] = len(n.fields) - 1
	case len(n.fields) > manyFields:
		n.index = make(map[string]int, 2*manyFields)
		for i, f := range n.fields {
			n.index[f.key] = i
		}
	}
	return true
}
