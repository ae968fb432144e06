package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	sortNames     = apishape.Of("sort sortby sortfield sortkey orderby order ordering sortorder direction dir sortdirection sortdir")
	rising        = apishape.Of("asc ascending")
	falling       = apishape.Of("desc descending")
	fallsByCustom = lazy.Regexp(`(?i)descending|newest|latest|highest`)
)

// direction is a value that says which way a list is sorted.
type direction struct {
	change     jsonvalue.Value
	descending bool
}

func (o *operation) checkSorting() {
	var by, way node
	var directions []direction
	paged := false
	for _, n := range o.roots() {
		switch values := n.flat.Values; {
		case n.input[0] == "query" && n.flat.Kind() == "boolean" && (rising[apishape.Key(n.name)] || falling[apishape.Key(n.name)]):
			way = n
			for _, truth := range []bool{true, false} {
				directions = append(directions, direction{changes(n.label, jsonvalue.Bool(truth)), truth == falling[apishape.Key(n.name)]})
			}
		case n.input[0] != "query" || !sortNames[apishape.Key(n.name)] || len(values) == 0:
		case rising[strings.ToLower(values[0].Text)] || falling[strings.ToLower(values[0].Text)]:
			way = n
		default:
			by = n
		}
	}
	if by.flat == nil {
		return
	}
	if way.flat != nil {
		for _, value := range way.flat.Values {
			directions = append(directions, direction{changes(way.label, placeholder.Escape(value)), falling[strings.ToLower(value.Text)]})
		}
	}
	signed := slices.ContainsFunc(by.flat.Values, func(value jsonvalue.Value) bool { return strings.HasPrefix(value.Text, "-") || falling.In(value.Text) })
	for _, value := range capped(o.designer, by.flat.Values, mostValues, by.position, "the lists sorted by "+o.where(by)) {
		words := apishape.Words(value.Text)
		field := o.fieldNamed(o.item, strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return rising[word] || falling[word] }), ""))
		own := directions
		if way.flat == nil && (signed || !fallsByCustom.MatchString(by.flat.Description+o.Description)) {
			own = []direction{{descending: strings.HasPrefix(value.Text, "-") || falling.Any(words)}}
		}
		for _, d := range own {
			title := quote(by.label) + " of " + spell(value)
			for _, changed := range d.change.Fields {
				title += " and " + quote(changed.Name) + " of " + spell(changed.Value)
			}
			o.checkOrder(title+" sorts the list", field, merged(changes(by.label, placeholder.Escape(value)), d.change), d.descending, false)
			if size, valid := o.paged(o.paging.Size, 1); valid && !paged && o.paging != (apishape.Paging{Size: o.paging.Size}) {
				paged = o.checkOrder(title+" sorts across pages", field, merged(merged(changes(by.label, placeholder.Escape(value)), d.change), size), d.descending, true)
			}
			if isDefault(by, value) && (way.flat == nil || isDefault(way, d.change.Fields[0].Value)) {
				o.checkOrder("the list has the default order", field, jsonvalue.Value{}, d.descending, false)
			}
		}
	}
}

func isDefault(n node, value jsonvalue.Value) bool {
	return n.flat.Default != nil && jsonvalue.From(*n.flat.Default).Equal(value)
}

// checkOrder tells whether it could make instances that rise in the field. Without
// those it checks the order of one page, unless it must look across pages.
func (o *operation) checkOrder(title, name string, changed jsonvalue.Value, descending, across bool) bool {
	f := o.set.At(o.item, name)
	if name == "" || f == nil {
		return false
	}
	names, way := jsonvalue.Texts("low", "middle", "high"), "ascending"
	if descending {
		slices.Reverse(names)
		way = "descending"
	}
	var expected []Step
	// A list of values may be sorted by rank, and a person's text by any of many rules.
	if f.IsNumeric() || f.Kind() == "string" && f.Values == nil && (len(f.Patterns) > 0 || f.Format == "date" || f.Format == "date-time") {
		expected = do(then(apistep.Sorted, way, jsonvalue.JoinPath([]string{name})))
	}
	if field, settable := o.settable(name); settable {
		if values := o.ordered(field); values != nil {
			o.checkListing(title, o.three(field, values), changed, append(expected, then(apistep.Ordered, spell(jsonvalue.ListOf(names...))))...)
			return true
		}
	}
	if expected != nil && !across {
		o.checkListing(title, o.several(3), changed, expected...)
	}
	return false
}
