// Package script follows Python and JavaScript far enough to see how routers are put together.
//
// Each language is parsed into the one small syntax of this file. A [Machine] then walks it
// with abstract values: text, lists, objects, functions and classes are followed, and all
// else is an [Unknown]. Nothing outside the tree is touched, and the work has a budget. A
// [Dialect] says what imports and libraries mean, and records routes on [Router] values.
package script

import "github.com/qagen/qagen/internal/lexer"

// Node is an expression or a statement. A nil Node is one whose value is not followed.
type Node interface{ node() }

type syntax struct{}

func (syntax) node() {}

// Binding is where an assignment puts a name.
type Binding int

// The bindings.
const (
	// Existing assigns where the name was declared.
	Existing Binding = iota
	InBlock
	InFunction
)

// Item is an argument, an element or an entry.
type Item struct {
	// Key is nil for one that has only a position.
	Key, Value Node
	Spread     bool
}

// Param is a parameter of a function.
type Param struct {
	Target, Default, Type Node
	Decorators            []Node
	// Rest takes the other positional arguments, and Keywords the other named ones.
	Rest, Keywords bool
	// Property is true where a constructor also stores the argument in the instance.
	Property bool
}

// Name is empty for a pattern.
func (p Param) Name() string {
	if ident, ok := p.Target.(*Ident); ok {
		return ident.Name
	}
	return ""
}

type (
	// Literal is a constant.
	Literal struct {
		syntax
		Value Value
	}
	// Ident is a name.
	Ident struct {
		syntax
		Name string
	}
	// Member is an attribute.
	Member struct {
		syntax
		Of   Node
		Name string
	}
	// Index is a subscript.
	Index struct {
		syntax
		Of, Key Node
	}
	// Apply is a call, with or without "new".
	Apply struct {
		syntax
		Callee Node
		Args   []Item
		Line   int
		New    bool
	}
	// Concat is a template.
	Concat struct {
		syntax
		Parts []Node
	}
	// Binary spells its operators as JavaScript does.
	Binary struct {
		syntax
		Op          string
		Left, Right Node
	}
	// Unary is "!" or "typeof".
	Unary struct {
		syntax
		Op string
		Of Node
	}
	// Choice is a conditional expression.
	Choice struct {
		syntax
		Test, Then, Else Node
	}
	// Sequence is a list, a tuple or a set, also as a pattern.
	Sequence struct {
		syntax
		Items []Item
	}
	// Mapping is an object or a dictionary, also as a pattern.
	Mapping struct {
		syntax
		Items []Item
	}
	// Func is a function or a method.
	Func struct {
		syntax
		Name       string
		Params     []Param
		Body       []Node
		Decorators []Node
		// Tokens are its source.
		Tokens                []lexer.Token
		Arrow, Getter, Static bool
	}
	// ClassDef is a class. Body defines its members, and Fields is run for each instance.
	ClassDef struct {
		syntax
		Name              string
		Bases, Decorators []Node
		Body, Fields      []Node
	}
	// Assign is an assignment or a declaration. Within a pattern, it gives a default.
	Assign struct {
		syntax
		Target, Value Node
		Binding       Binding
	}
	// Deferred is evaluated each time that it is read, so that imports may form cycles.
	Deferred struct {
		syntax
		Value Node
	}
	// Import is a module or, with a Name, one of its members.
	Import struct {
		syntax
		Module, Name string
	}
	// Include makes the members of From visible in Into, or in the scope if that is nil.
	Include struct {
		syntax
		From, Into Node
	}
	// Global says that a function assigns these names outside itself.
	Global struct {
		syntax
		Names []string
	}
	// Block is a list of statements, in a scope of its own if Scoped.
	Block struct {
		syntax
		Body   []Node
		Scoped bool
	}
	// If is a conditional statement. With no Test, either branch may run.
	If struct {
		syntax
		Test, Then, Else Node
	}
	// Try runs Rescue as a branch that is unlikely.
	Try struct {
		syntax
		Body, Rescue Node
	}
	// For is a loop over items or, with Keys, over keys and indexes.
	For struct {
		syntax
		Target, Over, Body Node
		Keys               bool
	}
	// Collect is a comprehension: the list of all that its loop yields.
	Collect struct {
		syntax
		Loop Node
	}
	// Yield adds an item to the result of a comprehension or a generator.
	Yield struct {
		syntax
		Value Node
	}
	// Return ends a function.
	Return struct {
		syntax
		Value Node
	}
	// Continue ends one turn of a loop or, with Break, all of them.
	Continue struct {
		syntax
		Break bool
	}
)

// Quoted is the literal of a text.
func Quoted(text string) Node { return &Literal{Value: Text(text)} }

// Describe gives a short spelling of an expression, for messages.
func Describe(n Node) string { return describe(n, 6) }

func describe(n Node, depth int) string {
	if depth == 0 {
		return "..."
	}
	switch n := n.(type) {
	case *Ident:
		return n.Name
	case *Member:
		return describe(n.Of, depth-1) + "." + n.Name
	case *Index:
		return describe(n.Of, depth-1) + "[...]"
	case *Apply:
		return describe(n.Callee, depth-1) + "()"
	case *Unary:
		return describe(n.Of, depth-1)
	case *Binary:
		return describe(n.Left, depth-1) + " " + n.Op + " " + describe(n.Right, depth-1)
	}
	return "..."
}
