// Package syntax reads TypeScript, JavaScript and Python into one kind of tree.
//
// The tree knows the forms through which a value can travel. All else, such as a type, stays as
// tokens in [Node.Shape], so two trees are alike only if all of their tokens are.
package syntax

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// Kind is the form of a node.
type Kind int

// The kinds, each with the meaning of its Name and its Kids.
const (
	Other     Kind = iota // what no value travels through
	Block                 // statements
	Statement             // Name is the keyword, or "@" for a decorator
	Import                // Name is the module; aliases
	Alias                 // Name is what is imported, or "*"; the local name
	Class                 // its name, its bases, a block
	Func                  // its name, its parameters, its body. Name is "get" for a getter
	Param                 // a name or a pattern, perhaps a default
	Assign                // a target, perhaps a value. Name is the operator or the declaring keyword
	Each                  // the target and the collection of a loop
	Name                  // an identifier
	String                // Name is the decoded text
	Template              // the embedded expressions
	Regexp                // Name is the pattern
	Number                // Name is as written
	Member                // the receiver. Name is the member's
	Index                 // the receiver, the key
	Call                  // the callee, the arguments. Name is "new" for a construction
	Object                // pairs and spreads
	Pair                  // perhaps a computed key, a value. Name is the key, also of a keyword argument
	Array                 // the elements
	Unary                 // Name is the operator, such as "await", "return" or "..."
	Binary                // Name is the operator
	Choice                // a conditional's two results, and its condition, in source order
	Group                 // an expression in parentheses, or with a cast
)

// Node is a piece of source.
type Node struct {
	Kind   Kind
	Name   string
	Kids   []*Node
	Parent *Node
	File   *File
	// Start and End count bytes.
	Start, End int
	// Type is the first name in the annotation of a Param or an Assign.
	Type   string
	tokens []lexer.Token
}

// Is tells whether the node exists and has the kind and, if any are given, one of the names.
func (n *Node) Is(kind Kind, names ...string) bool {
	return n != nil && n.Kind == kind && (len(names) == 0 || slices.Contains(names, n.Name))
}

// Kid gives nil where there is none. A negative index counts from the end.
func (n *Node) Kid(i int) *Node {
	if n != nil && i < 0 {
		i += len(n.Kids)
	}
	if n == nil || i < 0 || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// Text is the node as written.
func (n *Node) Text() string { return n.File.Source[n.Start:n.End] }

// Line is that of the node's start.
func (n *Node) Line() int { return n.File.LineAt(n.Start) }

// Tokens are the node's, without comments.
func (n *Node) Tokens() []lexer.Token { return n.tokens }

// Holds tells whether another node is this one or within it.
func (n *Node) Holds(other *Node) bool {
	return n.File == other.File && n.Start <= other.Start && other.End <= n.End
}

// All yields the node and all below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Kids, func(kid *Node) bool { return !kid.walk(yield) })
}

// Within gives the nearest ancestor of a kind, or nil.
func (n *Node) Within(kind Kind) *Node {
	for n = n.Parent; n != nil && n.Kind != kind; {
		n = n.Parent
	}
	return n
}

// Statement gives the innermost member of a block that holds the node.
func (n *Node) Statement() *Node {
	for n.Parent != nil && n.Parent.Kind != Block {
		n = n.Parent
	}
	return n
}

// Inner looks through parentheses, casts and "await".
func (n *Node) Inner() *Node {
	for n.isWrapper() {
		n = n.Kid(0)
	}
	return n
}

// Outer gives the widest node of which this is the [Node.Inner].
func (n *Node) Outer() *Node {
	for n.Parent.isWrapper() {
		n = n.Parent
	}
	return n
}

func (n *Node) isWrapper() bool { return (n.Is(Group) || n.Is(Unary, "await")) && len(n.Kids) == 1 }

// Callee gives the name of the function or method of a call, or "".
func (n *Node) Callee() string {
	if callee := n.Kid(0); n.Is(Call) && (callee.Is(Name) || callee.Is(Member)) {
		return callee.Name
	}
	return ""
}

// Shape gives the node's own tokens, with a mark in the place of each kid. It leaves out
// the choice of quotes, and the separators of lists and blocks.
func (n *Node) Shape() string {
	var shape strings.Builder
	shape.WriteString(strconv.Itoa(int(n.Kind)) + strconv.Quote(n.Name))
	if n.Kind == Template {
		at := n.Start
		for _, kid := range n.Kids {
			shape.WriteString(strconv.Quote(n.File.Source[at:kid.Start]))
			at = kid.End
		}
		return shape.String() + strconv.Quote(n.File.Source[at:n.End])
	}
	kids := n.Kids
	isList := n.Kind == Call || n.Kind == Object || n.Kind == Array || n.Kind == Block
	for _, t := range n.tokens {
		for len(kids) > 0 && kids[0].End <= t.Offset {
			kids = kids[1:]
			shape.WriteString(" •")
		}
		switch {
		case len(kids) > 0 && kids[0].Start <= t.Offset, t.Text == "", isList && t.Is(",", ";"):
		case t.Kind == lexer.String:
			prefix := t.Text[:strings.IndexAny(t.Text, "'\"`")]
			shape.WriteString(" " + strings.Trim(prefix, "rRfFuU") + strconv.Quote(t.Value))
		default:
			shape.WriteString(" " + t.Text)
		}
	}
	return shape.String() + strings.Repeat(" •", len(kids))
}

// Alike tells whether two trees differ at most in layout, comments and quotes.
func Alike(a, b *Node) bool {
	return a.Kind == b.Kind && len(a.Kids) == len(b.Kids) &&
		(a.Text() == b.Text() || a.Shape() == b.Shape() && slices.EqualFunc(a.Kids, b.Kids, Alike))
}
