package unit

import (
	"fmt"
	"go/types"
	"slices"
)

func (c *call) eitherWay(output *column, what, same, opposite string) error {
	return fmt.Errorf("the names do not show whether %s means %q or the opposite; say which, as in %s or %s", what, output.name, c.example("return="+same), c.example("return="+opposite))
}

// resultExample gives a "return=" that suits the type of a reading, or "" where none can tell the output.
func (c *call) resultExample(output *column, readings []*reading) string {
	if at := slices.IndexFunc(readings, func(r *reading) bool { return r.gives(output) }); at >= 0 {
		return ", as in " + c.example("return="+readings[at].path)
	}
	for _, r := range readings {
		if output.kind != truthKind {
			break
		}
		other := zeroComparison(r.typ)
		if at := slices.IndexFunc(c.table.inputs, func(input *column) bool { return input.kind == textKind }); at >= 0 && types.Identical(r.typ, types.Typ[types.String]) {
			other = "!=" + c.parameter(c.table.inputs[at])
		}
		if other != "" {
			return ", as in " + c.example("return="+r.path+other)
		}
	}
	return ""
}

// zeroComparison compares a value with the zero of its type, or is "" where that takes more than a word.
func zeroComparison(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return ""
	case *types.Basic:
		return map[bool]string{true: `!=""`, false: "==0"}[isKind(t, types.IsString)]
	}
	return "!=nil"
}
