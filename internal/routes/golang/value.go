package golang

import (
	"cmp"
	"go/ast"
	"go/token"
)

// value is what an expression is known to be. A pointer is the value that it points to.
type value interface{ isValue() }

type (
	// text is a known string.
	text struct {
		s string
		// soft marks a default, which a setting may change at run time.
		soft bool
		// unset names a setting with no default, which stands as the empty start of s.
		unset string
		// at is where its last part is written.
		at token.Pos
	}
	number int
	truth  struct{ is, soft bool }

	// object is a struct.
	object struct {
		typ    typeRef
		fields map[string]value
		// open marks one that was made out of sight, and row an element of a table.
		open, row bool
		// key is the setting that holds it, if it is a field of another.
		key string
	}
	// list is a slice, an array, or with keys a map.
	list  struct{ keys, items []value }
	tuple []value

	function struct {
		name      string
		signature *ast.FuncType
		body      *ast.BlockStmt
		scope     *scope
		// These are for a method, which has a receiver once it is selected.
		owner         *namedType
		receiverField *ast.Field
		receiver      value
	}
	// selection is a method of a router, or of something unknown.
	selection struct {
		of   value
		name string
	}
	// imported is a package. Only one in the tree has a pkg.
	imported struct {
		path string
		pkg  *pkg
	}
	// foreign is a name from a package outside the tree, or with no path a built-in one.
	foreign struct{ path, name string }

	unknown struct {
		typ typeRef
		// zero marks what is nil, unless something out of sight has set it.
		zero bool
		// wraps holds the handlers that it was made from, as middleware is, and strips
		// is the prefix that it takes from the path before they see it.
		wraps  []value
		strips value
	}
)

func (text) isValue()      {}
func (number) isValue()    {}
func (truth) isValue()     {}
func (*object) isValue()   {}
func (*list) isValue()     {}
func (tuple) isValue()     {}
func (*function) isValue() {}
func (selection) isValue() {}
func (imported) isValue()  {}
func (foreign) isValue()   {}
func (unknown) isValue()   {}
func (typeRef) isValue()   {}
func (*router) isValue()   {}

// longestText and longestList keep code that doubles a value from filling the memory.
const (
	longestText = 2048
	longestList = 5000
)

// compose gives a string that was made from some parts the marks of those parts.
func compose(s string, parts ...text) value {
	if len(s) > longestText {
		return unknown{}
	}
	whole, begun := text{s: s}, false
	for _, part := range parts {
		if part.unset != "" && part.s == "" && begun {
			return unknown{} // Only a prefix can be taken for empty.
		}
		begun = begun || len(part.s) > 1 && part.s[0] == '/'
		whole.soft, whole.unset = whole.soft || part.soft, cmp.Or(whole.unset, part.unset)
		if len(part.s) > 1 || whole.at == token.NoPos {
			whole.at = cmp.Or(part.at, whole.at)
		}
	}
	return whole
}

// texts gives the values as texts, if they all are.
func texts(values []value) ([]text, bool) {
	all := make([]text, len(values))
	for i, v := range values {
		var ok bool
		if all[i], ok = v.(text); !ok {
			return nil, false
		}
	}
	return all, true
}

func softened(v value) value {
	switch v := v.(type) {
	case text:
		v.soft = true
		return v
	case truth:
		return truth{v.is, true}
	case number:
		return unknown{}
	}
	return v
}

// worth ranks what is known of a value: nothing, its type or that it is empty, or more.
func worth(v value) int {
	switch v := v.(type) {
	case nil:
		return 0
	case unknown:
		if v.wraps == nil {
			return 0
		}
	case selection:
		if !isRouter(v.of) && v.name != "ServeHTTP" {
			return 0
		}
	case *object:
		if v.open || len(v.fields) == 0 {
			return 1
		}
	case *router:
		if v.origin != made {
			return 1
		}
	}
	return 2
}

func first(v value) value {
	if several, ok := v.(tuple); ok {
		return nth(several, 0)
	}
	return v
}

func nth(values []value, i int) value {
	if i < 0 || i >= len(values) || values[i] == nil {
		return unknown{}
	}
	return values[i]
}

// scope holds the variables of a block.
type scope struct {
	file      *file
	outer     *scope
	variables map[string]value
}

func (s *scope) inner() *scope { return &scope{file: s.file, outer: s} }

func (s *scope) define(name string, v value) {
	if s.variables == nil {
		s.variables = map[string]value{}
	}
	s.variables[name] = v
}

func (s *scope) holder(name string) *scope {
	for ; s != nil; s = s.outer {
		if _, found := s.variables[name]; found {
			return s
		}
	}
	return nil
}

func (fn *function) boundTo(receiver value) *function {
	bound := *fn
	bound.receiver = receiver
	return &bound
}

// label is the name that a person knows a function by.
func (fn *function) label() string {
	if fn.owner != nil {
		return fn.owner.name + "." + fn.name
	}
	return fn.name
}

// parameter is a parameter, a result or a field. Its name is empty where it has none.
type parameter struct {
	name  string
	typ   typeRef
	field *ast.Field
}

func parameters(fields *ast.FieldList, in *file) []parameter {
	var all []parameter
	for _, field := range cmp.Or(fields, &ast.FieldList{}).List {
		if len(field.Names) == 0 {
			all = append(all, parameter{"", typeRef{field.Type, in}, field})
		}
		for _, name := range field.Names {
			all = append(all, parameter{name.Name, typeRef{field.Type, in}, field})
		}
	}
	return all
}

func (fn *function) parameters() []parameter { return parameters(fn.signature.Params, fn.scope.file) }
func (fn *function) results() []parameter    { return parameters(fn.signature.Results, fn.scope.file) }

// either gives the first value that is not nil.
func either(a, b value) value {
	if a == nil {
		return b
	}
	return a
}
