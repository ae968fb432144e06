package golang

import (
	"slices"
	"strings"
)

const humaModule = "github.com/danielgtaylor/huma"

// callHuma reads Huma, which adds its operations to another library's router. Its API is
// taken for that router. The result is nil for a function that concerns no route.
func (m *machine) callHuma(function string, c site) value {
	api := c.arg(0)
	if wrapper, ok := api.(*object); ok && wrapper.fields["API"] != nil {
		api = wrapper.fields["API"]
	}
	r, known := api.(*router)
	switch method := strings.ToUpper(function); {
	case !known:
		return nil
	case function == "New":
		return r
	case function == "NewWithGroup":
		return c.arg(1)
	case function == "NewWithPrefix", function == "NewGroup" && len(c.args) > 1:
		return m.group(r, site{expr: c.expr, args: slices.Clone(c.from(1))})
	case function == "NewGroup":
		return r
	case function == "Register":
		operation := c.arg(1)
		m.register(r, site{expr: c.expr, args: []value{nil, m.selectFrom(operation, "Path")}}, m.selectFrom(operation, "Method"), 1, c.arg(2))
	case allMethods[method]:
		m.register(r, c, text{s: method}, 1, c.arg(2))
	default:
		return nil
	}
	return unknown{}
}
