package apidesign

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// An order needs stock, and a payment a balance. No schema says so, but the prose
// of a 409 does, and the description has a field or an operation that supplies it.
var (
	goods       = apishape.Of("stock inventory balance funds credit credits copies capacity seats")
	supplyVerbs = apishape.Of("adjust adjustment adjustments add adds receive receipt receipts restock replenish deposit deposits top topup")
)

// stocked gives the valid body with its optional supplies filled in, which would default to none.
func (o *operation) stocked() (jsonvalue.Value, bool) {
	request := o.valid
	for _, field := range o.fields() {
		if field.flat.IsNumeric() && goods.Ends(field.name) && !request.Has(field.input...) {
			if value, found := o.sampler.Value(field.flat, field.wish()); found && value.Float() > 0 {
				request = request.With(field.input, value)
			}
		}
	}
	return request.Get(apishape.InBody)
}

// supplier finds what must be created for the things that a request names before
// it can draw on them. It is nil for most operations.
func (o *operation) supplier() *resource {
	prose := apishape.Words(o.prose() + " " + o.conflicts())
	if o.Method != "POST" || !o.declares("409") || !goods.Any(prose) || o.supplies() || !o.prepare() {
		return nil
	}
	named := placeholder.Resources(o.valid)
	for _, other := range o.all {
		sameGoods := func(word string) bool { return goods[word] && slices.Contains(prose, word) }
		if !other.supplies() || !slices.ContainsFunc(apishape.Words(other.Path+" "+other.prose()), sameGoods) || !other.prepare() {
			continue
		}
		supplied := placeholder.Resources(other.valid)
		if len(supplied) == 0 || slices.ContainsFunc(supplied, func(name string) bool { return !slices.Contains(named, name) }) {
			continue
		}
		return other.supplied()
	}
	return nil
}

// supplied gives the resource that stands for one call of an operation which supplies.
func (o *operation) supplied() *resource {
	if o.creates == nil && o.supply == nil {
		o.supply = o.newResource(nounOf(apishape.Words(o.segments[len(o.segments)-1])), o.parentNoun())
		o.supply.create, o.supply.attached = o, true
	}
	return cmp.Or(o.creates, o.supply)
}

func (o *operation) supplies() bool {
	return o.Method == "POST" && len(o.segments) > 0 && (supplyVerbs.In(o.segments[len(o.segments)-1]) || supplyVerbs.In(o.Summary) && goods.In(o.Summary))
}
