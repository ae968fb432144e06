package apidesign

import (
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/parse"
)

// cancellation finds the action that takes back what cannot be deleted, or nil.
func (d *designer) cancellation(r *resource) *operation {
	for _, o := range d.byTarget[r] {
		if r.remove == nil && o.isAction() && apishape.Key(o.segments[len(o.segments)-1]) == "cancel" {
			return o
		}
	}
	return nil
}

func (d *designer) fixtures() []Resource {
	call := func(o *operation) *Call {
		if o == nil || !o.prepare() || o.body != nil && o.encoding == apishape.Unsupported {
			return nil
		}
		c := &Call{Request: o.String()}
		for _, p := range o.parameterValues() {
			c.Set = append(c.Set, Datum{p.Name, p.Value.Public()})
		}
		if body, found := o.stocked(); found {
			c.Body = new(body.Public())
		}
		return c
	}
	var resources []Resource
	for i := 0; i < len(d.resources); i++ { // Preparing a call may add a resource.
		r := d.resources[i]
		fixture := Resource{Name: r.name, Key: r.keyPath(), Create: call(r.create), Read: call(r.read), List: call(r.list), Delete: call(r.remove), Cancel: call(d.cancellation(r))}
		if fixture.Create != nil {
			if supplier := r.create.supplier(); supplier != nil {
				fixture.Needs = []string{supplier.name}
			}
		} else if fixture.List == nil {
			d.leave(gapResource, parse.Position{File: d.document.Path}, quote(r.name))
		}
		resources = append(resources, fixture)
	}
	return resources
}
