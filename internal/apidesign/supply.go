package apidesign

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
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
	if o.Method != "POST" || !o.declares("409") || o.supplies() {
		return nil
	}
	wanted := goodsIn(o.prose() + " " + o.conflicts())
	if len(wanted) == 0 || !o.prepare() {
		return nil
	}
	for _, other := range o.suppliers {
		if !slices.ContainsFunc(other.goods, func(word string) bool { return slices.Contains(wanted, word) }) || !other.prepare() {
			continue
		}
		if len(other.needs) == 0 || slices.ContainsFunc(other.needs, func(name string) bool { return !slices.Contains(o.needs, name) }) {
			continue
		}
		return other.supplied()
	}
	return nil
}

func goodsIn(text string) []string {
	return slices.DeleteFunc(apishape.Words(text), func(word string) bool { return !goods[word] })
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
