package script

import (
	"slices"
	"strconv"
	"strings"
)

// Bounds on values, which code could otherwise double without end.
const (
	maxText  = 2000
	maxItems = 5000
)

// Value is a Scalar, *List, *Object, *Closure, *Class or *Unknown. A nil Value is an absent one.
type Value interface{ value() }

func (Scalar) value()   {}
func (*List) value()    {}
func (*Object) value()  {}
func (*Unknown) value() {}
func (thunk) value()    {}

// ScalarKind is the type of a Scalar.
type ScalarKind int

// The kinds of scalars.
const (
	NullKind ScalarKind = iota
	TextKind
	NumberKind
	BoolKind
	RegexpKind
)

// Scalar is a constant. The zero Scalar is None, null and undefined.
type Scalar struct {
	Kind ScalarKind
	// Text may have holes. For an environment variable that is not set, it is what to use
	// if the code has no default: a sample's value, or a hole.
	Text string
	// Setting is true for a value that a deployment may change.
	Setting bool
}

// Text makes a string.
func Text(text string) Scalar {
	if len(text) > maxText {
		text = Hole("a long text")
	}
	return Scalar{Kind: TextKind, Text: text}
}

// Bool makes a truth value.
func Bool(b bool) Scalar { return Scalar{Kind: BoolKind, Text: strconv.FormatBool(b)} }

// Number makes a whole number.
func Number(n int) Scalar { return Scalar{Kind: NumberKind, Text: strconv.Itoa(n)} }

// AsSetting marks a scalar as one that a deployment may change.
func AsSetting(v Value) Value {
	if s, ok := v.(Scalar); ok {
		s.Setting = true
		return s
	}
	return v
}

// List is any sequence.
type List struct {
	Items []Value
	// Names are those of the items of a named tuple.
	Names []string
}

// Add appends, up to a bound.
func (l *List) Add(items ...Value) {
	l.Items = append(l.Items, items[:max(0, min(len(items), maxItems-len(l.Items)))]...)
}

// Object is a dictionary, an instance, a module, or something of a library.
type Object struct {
	keys   []string
	fields map[string]Value
	// includes are searched for what fields lacks.
	includes  []Value
	searching []string
	// Plain is true for a literal, whose missing members are known to be missing.
	Plain bool
	Class *Class
	// Base is the part of an instance that a library's class made.
	Base   Value
	Router *Router
	// Call makes the object a function.
	Call func(Call) Value
	// Iterate gives the list that a loop sees, if that is not the keys.
	Iterate func() Value
	// Missing gives other members, or nil.
	Missing func(name string) Value
}

// Builtin makes a function.
func Builtin(call func(Call) Value) *Object { return &Object{Call: call} }

// Set adds or replaces a member.
func (o *Object) Set(name string, v Value) {
	if o.fields == nil {
		o.fields = map[string]Value{}
	}
	if _, ok := o.fields[name]; !ok {
		o.keys = append(o.keys, name)
	}
	o.fields[name] = v
}

// Include makes the members of another object visible, which is asked for only when one is needed.
func (o *Object) Include(from func() Value) { o.includes = append(o.includes, thunk(from)) }

// Closure is a function with its scope.
type Closure struct {
	*Object
	Func  *Func
	scope *scope
	self  Value
	owner *Class
	// onClass is true for a classmethod, and unbound for a staticmethod.
	onClass, unbound, getter bool
}

// Class is a class of the project. Its Object holds methods and static members.
type Class struct {
	*Object
	Def   *ClassDef
	Bases []Value
	File  string
	// Used is true once any code has named it.
	Used     bool
	scope    *scope
	instance *Object
}

// Unknown is a value that is not followed.
type Unknown struct {
	// Origin spells how it was reached: "fastapi.APIRouter", "express.json()".
	Origin string
	// External is true for what comes from a library.
	External bool
	// Undeclared is true for a name that no scope has.
	Undeclared bool
	// Args are those of the call that gave it.
	Args []Value
	// Default is what a schema, such as z.string().default("/api"), falls back to.
	Default Value
	// later looks again, for a name of a module that had not reached it yet.
	later thunk
}

// Name is the last part of the origin.
func (u *Unknown) Name() string { return u.Origin[strings.LastIndexByte(u.Origin, '.')+1:] }

func (u *Unknown) derive(suffix string) *Unknown {
	origin := u.Origin + suffix
	return &Unknown{Origin: origin[max(0, len(origin)-200):], External: u.External, Default: u.Default}
}

type thunk func() Value

const holeStart, holeEnd = "\x00", "\x01"

// Hole stands in a text for a part that is not known.
func Hole(what string) string { return holeStart + what + holeEnd }

// HasHole tells whether a part of the text is not known.
func HasHole(text string) bool { return strings.ContainsAny(text, holeStart+holeEnd) }

// String gives a value as a template would, with a hole for what is not known.
func String(v Value) string {
	switch v := v.(type) {
	case Scalar:
		if v.Kind == RegexpKind {
			return Hole(v.Text)
		}
		if v.Kind != NullKind || v.Text != "" {
			return v.Text
		}
	case *Unknown:
		return Hole(v.Origin)
	}
	return Hole("")
}

// StringOr is String, with a fallback for a value that is absent or null.
func StringOr(v Value, fallback string) string {
	if s, ok := v.(Scalar); v == nil || ok && s.Kind == NullKind && s.Text == "" {
		return fallback
	}
	return String(v)
}

// IsText tells whether a value is a string.
func IsText(v Value) bool {
	s, ok := v.(Scalar)
	return ok && s.Kind == TextKind
}

// IsNull tells whether a value is absent or null.
func IsNull(v Value) bool {
	s, ok := v.(Scalar)
	return v == nil || ok && s.Kind == NullKind
}

// IsUnknown tells whether a value is not followed.
func IsUnknown(v Value) bool {
	_, ok := v.(*Unknown)
	return ok
}

// Flatten gives the values with all lists among them opened, and without absent ones.
func Flatten(values ...Value) []Value {
	var flat, seen []Value
	var walk func([]Value)
	walk = func(values []Value) {
		for _, v := range values {
			if list, ok := v.(*List); !ok && v != nil {
				flat = append(flat, v)
			} else if ok && !slices.Contains(seen, v) {
				seen = append(seen, v)
				walk(list.Items)
			}
		}
	}
	walk(values)
	return flat
}

func objectOf(v Value) *Object {
	switch v := v.(type) {
	case *Object:
		return v
	case *Closure:
		return v.Object
	case *Class:
		return v.Object
	}
	return nil
}

// Call is the arguments of one call, and its place.
type Call struct {
	Args []Value
	// Named is nil, or holds the keyword arguments.
	Named *Object
	Place
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

// Arg gives the argument with one of the names, or else at the position, or else nil.
func (c Call) Arg(position int, names ...string) Value {
	for _, name := range names {
		if c.Named != nil && c.Named.fields[name] != nil {
			return c.Named.fields[name]
		}
	}
	if position < 0 || position >= len(c.Args) {
		return nil
	}
	return c.Args[position]
}

// From gives the positional arguments from a position on.
func (c Call) From(position int) []Value { return c.Args[min(position, len(c.Args)):] }

// With gives a call at the same place with other arguments.
func (c Call) With(args ...Value) Call { return Call{Args: args, Place: c.Place} }
