package script

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
)

// Caller is one wording of a step that a method's pattern matches.
type Caller struct {
	// Arguments has the text of each of the method's parameters.
	Arguments []string
	// Body is nil where the walk found none. Refused then tells that it tried.
	Body    *Body
	Refused bool
}

// Method is a body that holds for all callers with certain arguments.
type Method struct {
	// Pinned is true for each parameter that the method no longer takes, since it is for one argument only.
	Pinned []bool
	// Caller is the first of its callers, and Code the statements.
	Caller Caller
	Code   string
}

// mostFreeParams bounds the search, which tries each subset of the parameters.
const mostFreeParams = 8

// Share gives the fewest methods that serve the callers that have a body, and none that was refused.
// A parameter stays where it only carries a value. One that chooses an element or an operation is
// pinned, so that each locator is a literal that was seen to match.
func (w *Writer) Share(callers []Caller) []Method {
	count := len(w.Params)
	if count <= mostFreeParams {
		masks := make([]uint, 1<<count)
		for i := range masks {
			masks[i] = uint(i)
		}
		slices.SortStableFunc(masks, func(a, b uint) int { return bits.OnesCount(a) - bits.OnesCount(b) })
		for _, mask := range masks {
			if methods, whole := w.shareWith(callers, func(at int) bool { return mask>>at&1 == 1 }); whole {
				return methods
			}
		}
	}
	methods, _ := w.shareWith(callers, func(int) bool { return true })
	return methods
}

// shareWith tells whether its methods serve every caller that has a body.
func (w *Writer) shareWith(callers []Caller, isPinned func(int) bool) (methods []Method, whole bool) {
	pinned := make([]bool, len(w.Params))
	for i := range pinned {
		pinned[i] = isPinned(i)
	}
	var order []string
	groups := map[string][]Caller{}
	for _, c := range callers {
		key := ""
		for i, argument := range c.Arguments {
			if pinned[i] {
				key += fmt.Sprintf("%q", argument)
			}
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], c)
	}
	whole = true
	for _, key := range order {
		if !slices.ContainsFunc(groups[key], func(c Caller) bool { return c.Body != nil }) {
			continue
		}
		method, fits := w.methodFor(groups[key], pinned)
		if whole = whole && fits; fits {
			methods = append(methods, method)
		}
	}
	return methods, whole
}

func (w *Writer) methodFor(group []Caller, pinned []bool) (Method, bool) {
	var start []Op
	byModel := false
	for _, c := range group {
		switch {
		case c.Refused, c.Body != nil && start != nil && c.Body.Start != nil && !reflect.DeepEqual(start, c.Body.Start):
			return Method{}, false
		case c.Body == nil:
			continue
		case c.Body.Start != nil:
			start = c.Body.Start
		}
		byModel = byModel || c.Body.ByModel
	}
	method := Method{Pinned: pinned}
	for _, c := range group {
		if c.Body == nil {
			continue
		}
		own := Writer{Language: w.Language, Table: w.Table, DocString: w.DocString, RestName: w.RestName}
		for i, param := range w.Params {
			if param.Argument = c.Arguments[i]; !pinned[i] {
				own.Params = append(own.Params, param)
			}
		}
		code := own.Body(Body{Start: start, Ops: c.Body.Ops, ByModel: byModel})
		if len(own.used) < len(own.Params) || method.Code != "" && code != method.Code {
			return Method{}, false
		}
		if method.Code == "" {
			method.Caller, method.Code = c, code
		}
	}
	return method, true
}
