package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// node is one input, at any depth, in a valid request that has room for it.
type node struct {
	input apishape.Input
	// name is what the value is chosen by, and label what steps call the input.
	name, label string
	// form names the options of the choices on the way: "card".
	form     string
	flat     *apischema.Flat
	required bool
	// parameter is nil within the body.
	parameter *parse.Parameter
	examples  []parse.Value
	position  parse.Position
	// request holds the node's parent. It differs from the valid request only under anchor.
	request jsonvalue.Value
	anchor  apishape.Input
	// siblings are the properties of the object that the node is one of.
	siblings []parse.Property
	// open are the named schemas on the way, and depth counts the objects.
	open  []string
	depth int
}

func (n node) wish() apisample.Wish {
	wish := apisample.Wish{Name: n.name}
	for _, example := range n.examples {
		wish.Examples = append(wish.Examples, jsonvalue.From(example))
	}
	return wish
}

// title is the node in a scenario's name.
func (n node) title() string {
	title := quote(n.label)
	if len(n.input) == 1 {
		title = "The body"
	}
	if n.form != "" {
		title += " (" + n.form + ")"
	}
	return title
}

// holding gives the node with a value of its own in the request.
func (n node) holding(value jsonvalue.Value) node {
	if n.request = n.request.With(n.input, value); n.anchor == nil {
		n.anchor = n.input
	}
	return n
}

var ownHeaders = apishape.Of("accept contenttype contentlength authorization host connection transferencoding acceptencoding contentencoding")

func isConditional(p *parse.Parameter) bool {
	return p.In == "header" && (strings.HasPrefix(strings.ToLower(p.Name), "if-") || strings.EqualFold(p.Name, "range"))
}

// roots lists the parameters and the body.
func (o *operation) roots() []node {
	var roots []node
	for i := range o.Parameters {
		if p := &o.Parameters[i]; p.In != "header" || !ownHeaders[apishape.Key(p.Name)] {
			input := apishape.Input{p.In, p.Name}
			roots = append(roots, node{
				input: input, name: p.Name, label: o.label(input), flat: o.set.Flat(p.Schema), required: p.Required || p.In == "path",
				parameter: p, examples: p.Examples, position: cmp.Or(p.Position, o.position), request: o.valid,
			})
		}
	}
	if o.body != nil {
		input := apishape.Input{apishape.InBody}
		roots = append(roots, node{
			input: input, label: o.label(input), flat: o.set.Flat(o.body.Schema), required: o.BodyRequired,
			examples: o.body.Examples, position: o.position, request: o.valid,
		})
	}
	return roots
}

// fields lists the top-level fields that a request may set, inside any envelope. Callers leave the list unchanged.
func (o *operation) fields() []node {
	if o.sentEntity == nil {
		return nil
	}
	if o.settled != nil {
		return o.settled
	}
	parent := node{input: append(apishape.Input{apishape.InBody}, o.sentAt...), flat: o.sentEntity, request: o.valid, position: o.position}
	return slices.DeleteFunc(o.children(parent), func(n node) bool { return n.flat.ReadOnly })
}

func (o *operation) children(n node) []node {
	children := make([]node, len(n.flat.Properties))
	for i, property := range n.flat.Properties {
		child := n
		child.input, child.name = append(slices.Clip(n.input), property.Name), apisample.FieldName(n.name, property.Name)
		child.label, child.flat, child.required = o.label(child.input), o.set.Flat(property.Schema), n.flat.Requires(property.Name)
		child.examples, child.position, child.depth = nil, cmp.Or(property.Position, n.position), n.depth+1
		child.siblings = n.flat.Properties
		children[i] = child
	}
	return children
}
