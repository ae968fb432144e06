package unit

import (
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/plugin/codegen"
)

// body is the code of one adapter, with what it needs around it. Nothing reaches the file
// until the whole body is known to be good.
type body struct {
	source *goSource
	// parameters hide any import or declaration of the same name.
	parameters   []string
	names        *codegen.Names
	text         string
	imports      []goImport
	declarations []newDeclaration
}

type newDeclaration struct{ name, doc, code string }

func (g *goSource) newBody(parameters []string) *body {
	return &body{source: g, parameters: parameters, names: codegen.Go.Names(slices.Concat(g.taken(), parameters)...)}
}

func (b *body) say(format string, args ...any) { b.text += fmt.Sprintf(format, args...) + "\n" }

// use gives the name under which a package can be reached, and imports it if need be.
func (b *body) use(importPath, name string) string {
	for _, imported := range b.source.imports[importPath] {
		if imported == path.Base(importPath) { // That was a guess, which is wrong for "example.com/shop/v2".
			imported = name
		}
		if imported != "_" && imported != "." && !slices.Contains(b.parameters, imported) {
			b.names.New(codegen.Snake, imported)
			return imported
		}
	}
	if at := slices.IndexFunc(b.imports, func(i goImport) bool { return i.path == importPath }); at >= 0 {
		return b.imports[at].name
	}
	if keptFree := slices.Contains([]string{"math", "strings", requirePath}, importPath); !keptFree {
		if free := b.names.New(codegen.Snake, name); free != name {
			name = b.names.New(codegen.Snake, name+"pkg")
		}
	}
	b.imports = append(b.imports, goImport{importPath, name})
	return name
}

// helpers are functions that adapters share. The code of "exactly" is a format, for the name of package math.
var helpers = map[string]newDeclaration{
	"unwritten": {doc: "skips the test of an adapter that nobody has written yet.", code: `func unwritten[T any](t *testing.T, reason string) (none T) {
t.Helper()
t.Skip(reason)
return none
}`},
	"exactly": {doc: "converts an amount, and fails where the type cannot hold it.", code: `func exactly[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](t *testing.T, amount float64) T {
t.Helper()
whole := T(%[1]s.Round(amount))
if %[1]s.Abs(float64(whole)-amount) > 1e-9+1e-12*%[1]s.Abs(amount) {
t.Fatalf("%%v does not fit in %%T", amount, whole)
}
return whole
}`},
	"lookUp": {doc: "fails on a value that the adapter does not know yet.", code: `func lookUp[K comparable, V any](t *testing.T, known map[K]V, key K) V {
t.Helper()
value, found := known[key]
if !found {
t.Fatalf("the adapter does not know %#v; add it to its map", key)
}
return value
}`},
	"pointer": {doc: "gives the address of a copy.", code: "func pointer[T any](value T) *T { return &value }"},
	"repeated": {doc: "gives a list of equal items.", code: `func repeated[T any](item T, count int) []T {
list := make([]T, count)
for i := range list {
list[i] = item
}
return list
}`},
}

// helper declares one of the helpers, unless the package has it, and gives its name.
func (b *body) helper(name string) string {
	if b.source.declared[name] == nil && !slices.ContainsFunc(b.declarations, func(d newDeclaration) bool { return d.name == name }) {
		code := helpers[name].code
		if name == "exactly" {
			code = fmt.Sprintf(code, b.use("math", "math"))
		}
		b.declarations = append(b.declarations, newDeclaration{name, name + " " + helpers[name].doc, code + "\n"})
	}
	return name
}
