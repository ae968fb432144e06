package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
)

// index finds operations and resources without a pass over all of them, which for each
// operation would take time with the square of a description's size. Lists keep the
// description's order, and of equals the first counts.
type index struct {
	byRoute, byTitle map[string]*operation
	// collections holds the places that a parameter follows in some path.
	collections map[string]bool
	suppliers   []*operation

	byName map[string]*resource
	byNoun map[string][]*resource
	// numbered holds the last number that a repeated name of a resource got.
	numbered map[string]int

	// byTarget and byKey are filled once the resources have been inferred.
	byTarget map[*resource][]*operation
	byKey    map[string][]*resource
}

func placeOf(segments []string) string { return strings.Join(segments, "/") }

func indexOf(all []*operation) index {
	x := index{
		byRoute: map[string]*operation{}, byTitle: map[string]*operation{}, collections: map[string]bool{},
		byName: map[string]*resource{}, byNoun: map[string][]*resource{}, numbered: map[string]int{},
		byTarget: map[*resource][]*operation{}, byKey: map[string][]*resource{},
	}
	for _, o := range all {
		route, title := o.Method+" "+placeOf(o.segments), o.String()
		x.byRoute[route], x.byTitle[title] = cmp.Or(x.byRoute[route], o), cmp.Or(x.byTitle[title], o)
		for i, segment := range o.segments {
			if segment == "{}" {
				x.collections[placeOf(o.segments[:i])] = true
			}
		}
		if o.supplies() {
			x.suppliers, o.goods = append(x.suppliers, o), goodsIn(o.Path+" "+o.prose())
		}
	}
	return x
}

func (d *designer) indexTargetsAndKeys() {
	for _, o := range d.all {
		d.byTarget[o.target] = append(d.byTarget[o.target], o)
	}
	for _, r := range d.resources {
		if r.key != nil {
			key := apishape.Key(r.key[0])
			d.byKey[key] = append(d.byKey[key], r)
		}
	}
}

func (x *index) find(method string, segments []string) *operation {
	return x.byRoute[method+" "+placeOf(segments)]
}

func (x *index) resourceCalled(noun string) *resource {
	called := x.byNoun[apishape.Key(noun)]
	at := slices.IndexFunc(called, func(r *resource) bool { return !r.attached })
	if at < 0 {
		return nil
	}
	return called[at]
}
