package apidesign

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// The caps of the standard level. The exhaustive one has four times as much of each.
const (
	manyOperations = 5
	mostInputs     = 120
	mostDepth      = 3
	mostForms      = 8
	mostValues     = 16
	mostFilters    = 4
)

func (d *designer) limit(standard int) int {
	if d.Exhaustive {
		return 4 * standard
	}
	return standard
}

// capped gives as many items as the level allows, and notes that there are more.
func capped[T any](d *designer, items []T, standard int, position parse.Position, what string) []T {
	most := d.limit(standard)
	if len(items) > most {
		d.leave(gapCapped, position, fmt.Sprintf("%s after the first %d", what, most))
	}
	return items[:min(len(items), most)]
}

// sharedKey is the same for one parameter, or one nested schema, in several operations.
func (o *operation) sharedKey(n node) string {
	f := n.flat
	switch b := o.bound[n.name]; {
	case b.resource != nil && n.input[0] == "path":
		return "path " + b.name
	case n.parameter != nil && len(n.input) == 2:
		return fmt.Sprint(n.input, n.required, f.Type, f.Format, f.Patterns, f.Values, f.Minimum, f.Maximum, f.Length.Min, *cmp.Or(f.Length.Max, new(-1)))
	case n.parameter == nil && len(n.input) > 1 && (len(f.Properties) > 0 || f.Kind() == ""):
		return f.Name
	}
	return ""
}

func (o *operation) countUses() {
	// References under a parameter may fan out, and no probe would get that far.
	const mostCounted = 50_000
	seen, counted := map[string]bool{"": true}, 0
	var count func(n node)
	count = func(n node) {
		if counted++; counted > mostCounted {
			return
		}
		key := o.sharedKey(n)
		if key != "" && seen[key] || len(n.input) > 2+mostDepth {
			return
		}
		if !seen[key] {
			seen[key] = true
			o.uses[key]++
		}
		if n.flat.Items != nil {
			count(node{input: append(slices.Clip(n.input), "0"), flat: o.set.Flat(n.flat.Items), parameter: n.parameter})
		}
		for _, property := range n.flat.Properties {
			count(node{input: append(slices.Clip(n.input), property.Name), flat: o.set.Flat(property.Schema), parameter: n.parameter})
		}
	}
	for _, root := range o.roots() {
		count(root)
	}
}

// hadItsTurn tells whether another operation has probed what many share. One that
// a run skips takes no turn.
func (o *operation) hadItsTurn(n node) bool {
	key := o.sharedKey(n)
	if o.Exhaustive || o.uses[key] <= manyOperations {
		return false
	}
	if o.probed[key] {
		o.leave(gapShared, n.position, quote(cmp.Or(n.flat.Name, n.label)))
		return true
	}
	runs := o.feature.Tags == nil && (n.input[0] != "path" || apishape.IsSafe(o.Operation))
	for _, b := range o.bound {
		runs = runs && (b.create != nil || b.list != nil)
	}
	o.probed[key] = runs || o.probed["skipped "+key]
	o.probed["skipped "+key] = !runs
	return false
}

func (o *operation) where(n node) string { return quote(n.label) + " in " + o.String() }

// walk checks an input and all within it.
func (o *operation) walk(n node) {
	if n.flat.ReadOnly && n.parameter == nil && len(n.input) > 1 || n.parameter != nil && isConditional(n.parameter) {
		return
	}
	if !o.hasRoomFor(n) || n.parameter != nil && o.hadItsTurn(n) {
		return
	}
	o.probe(n)
	switch {
	case n.flat.Name != "" && slices.Contains(n.open, n.flat.Name), n.parameter == nil && o.hadItsTurn(n):
	case n.depth >= o.limit(mostDepth) && o.hasFields(n.flat):
		o.leave(gapCapped, n.position, fmt.Sprintf("the fields of %s that are more than %d deep", o, o.limit(mostDepth)))
	default:
		n.open = append(slices.Clip(n.open), n.flat.Name)
		o.descend(n)
	}
}

// hasRoomFor counts an input against the operation's cap.
func (o *operation) hasRoomFor(n node) bool {
	most := o.limit(mostInputs)
	if o.walked++; o.walked > most {
		o.leave(gapCapped, n.position, fmt.Sprintf("the inputs of %s after the first %d", o, most))
	}
	return o.walked <= most
}

func (o *operation) hasFields(f *apischema.Flat) bool {
	return len(f.Properties) > 0 || slices.ContainsFunc(o.set.Branches(f), func(branch *apischema.Flat) bool { return len(branch.Properties) > 0 })
}

func (o *operation) descend(n node) {
	if branches := o.set.Branches(n.flat); branches != nil {
		o.walkForms(n, branches)
		return
	}
	kind := n.flat.Kind()
	if kind != "object" && kind != "array" || n.flat.Values != nil {
		return
	}
	if value, found := n.request.Get(n.input...); !found || kind == "array" && len(value.Items) == 0 || value.Kind == jsonvalue.Null {
		if value, found = o.sampler.Value(n.flat, n.wish()); !found || kind == "array" && len(value.Items) == 0 {
			return
		}
		if n = n.holding(value); !o.isValid(n) {
			o.leave(gapValue, n.position, o.where(n))
			return
		}
	}
	value, _ := n.request.Get(n.input...)
	inner := n
	inner.examples, inner.required, inner.siblings = nil, false, nil
	switch {
	case kind == "array" && !strings.HasPrefix(value.Items[0].Text, "${times("):
		inner.input, inner.flat = append(slices.Clip(n.input), "0"), o.set.Flat(n.flat.Items)
	case kind == "object" && len(n.flat.Properties) == 0 && n.flat.Additional != nil && len(value.Fields) > 0:
		inner.input, inner.flat, inner.name = append(slices.Clip(n.input), value.Fields[0].Name), o.set.Flat(n.flat.Additional), "label"
	default:
		for _, child := range o.children(n) {
			o.walk(child)
		}
		return
	}
	inner.label = o.label(inner.input)
	o.walk(inner)
}

// walkForms tries each option of a choice, and then what is particular to it.
func (o *operation) walkForms(n node, branches []*apischema.Flat) {
	branches = capped(o.designer, branches, mostForms, n.position, "the forms of "+o.where(n))
	seen := map[parse.Property]bool{}
	for i, branch := range branches {
		value, found := o.sampler.Option(n.flat, branch, n.wish())
		form := n.holding(value)
		form.flat, form.form = branch, strings.TrimPrefix(n.form+", "+formName(n.flat, branches, i, value), ", ")
		if !found || !o.isValid(form) || !o.sendable(n, value) {
			o.leave(gapRule, n.position, fmt.Sprintf("form %d of %s", i+1, o.where(n)))
			continue
		}
		if o.mayAccept(n) {
			o.try(n, probe{name: "as " + formName(n.flat, branches, i, value), values: one(value), technique: Partition})
		}
		if branch.Name != "" && slices.Contains(n.open, branch.Name) {
			continue
		}
		if form.open = append(slices.Clip(n.open), branch.Name); len(branch.Properties) == 0 || o.set.Branches(branch) != nil {
			o.walkFormOf(n, form)
			continue
		}
		o.probeObject(form)
		for j, child := range o.children(form) {
			// What the options share is probed with the first of them, or with the one that it marks.
			property := branch.Properties[j]
			marksLater := !child.required && slices.ContainsFunc(branches[i+1:], func(later *apischema.Flat) bool {
				return later.Requires(property.Name) && slices.Contains(later.Properties, property)
			})
			if !seen[property] && !marksLater && property.Name != n.flat.Tag() {
				seen[property] = true
				o.walk(child)
			}
		}
	}
}

func (o *operation) walkFormOf(choice, form node) {
	if o.hasRoomFor(form) {
		rules := form
		rules.request, rules.anchor = choice.request, choice.anchor
		o.probeRules(rules)
		o.descend(form)
	}
}

func formName(f *apischema.Flat, branches []*apischema.Flat, i int, value jsonvalue.Value) string {
	if tag, found := value.Get(f.Tag()); found && f.Tag() != "" {
		return strings.NewReplacer("<", "", ">", "").Replace(tag.Plain())
	}
	nameOf := func(branch *apischema.Flat) string { return cmp.Or(branch.Name, branch.Kind()) }
	name := nameOf(branches[i])
	if name == "" || slices.IndexFunc(branches, func(b *apischema.Flat) bool { return nameOf(b) == name }) < i {
		return "form " + strconv.Itoa(i+1)
	}
	return name
}
