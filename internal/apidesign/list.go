package apidesign

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/parse"
)

// checkListing adds a check of what a list shows. The request is sent with the changes, after the set-up.
func (o *operation) checkListing(name string, setUp []Step, changed jsonvalue.Value, expected ...Step) {
	sending := send
	switch len(changed.Fields) {
	case 0:
	case 1:
		sending = when(apistep.SendWith, changed.Fields[0].Name, spell(changed.Fields[0].Value))
	default:
		sending = when(apistep.SendChanged, spell(changed))
	}
	o.behave(name, Accepted, setUp, do(sending), o.accepted, expected)
	o.feature.Checks[len(o.feature.Checks)-1].Tags = []string{apistep.TagList}
}

// listed makes an instance that belongs in this list.
func (o *operation) listed(name string, changed jsonvalue.Value) Step {
	return exists(o.lists, name, merged(o.scope, changed))
}

func (o *operation) several(count int) []Step {
	if len(o.scope.Fields) == 0 {
		return do(given(apistep.ExistSeveral, strconv.Itoa(count), o.lists.name))
	}
	return do(given(apistep.ExistMany, strconv.Itoa(count), o.lists.name, spell(o.scope)))
}

func (o *operation) checkList() {
	r := o.lists
	if r == nil || !r.create.prepare() || r.create.isQueued() {
		return
	}
	none := jsonvalue.Value{}
	o.checkListing("a new "+r.noun+" is listed", do(o.listed(r.name, none)), none, then(apistep.Includes, r.name))
	// A flag or a state may keep it off the list.
	details := r.create.optionalValues()
	details.Fields = slices.DeleteFunc(slices.Clone(details.Fields), func(f jsonvalue.Field) bool {
		return !slices.ContainsFunc(r.create.fields(), func(n node) bool {
			return n.label == f.Name && n.flat.Kind() != "boolean" && n.flat.Values == nil && apisample.MomentFormat(n.name, n.flat) == "" && placeholder.Resources(f.Value) == nil
		})
	})
	if len(details.Fields) > 0 {
		o.checkListing(english.Indefinite(r.noun)+" is listed with its optional fields", do(o.listed(r.name, details)), none, then(apistep.Includes, r.name))
	}
	if t := o.target; t != nil && t.create != nil {
		for _, n := range o.roots() {
			if b := o.bound[n.name]; b.resource == t && n.input[0] == "path" && t.create.prepare() {
				o.checkListing("the list of another "+t.noun+" leaves it out", do(o.listed(r.name, none), exists(t, "other", none)),
					changes(n.label, placeholder.Reference("other", b.field...)), then(apistep.Omits, r.name))
				if key, chosen := t.create.fieldCalled(b.field[0]); chosen && key.required && t.removable() && !mentions(t.remove.conflicts(), r.noun) {
					o.checkListing("a new "+t.noun+" with a deleted one's "+quote(key.label)+" inherits no "+r.noun,
						do(o.listed(r.name, none), given(apistep.Deleted, t.name), exists(t, "other", changes(key.label, placeholder.Reference(t.name, b.field...)))), none, then(apistep.Omits, r.name))
				}
			}
		}
	}
	if o.IsGraphQL() {
		return
	}
	o.checkPaging()
	if o.item != nil {
		o.checkFilters()
		o.checkSorting()
	}
}

// counter finds a number of one of the names in the response, beside the list or in an object there.
func (o *operation) counter(names apishape.Vocabulary) string {
	answer := apishape.Answer(o.set, o.Operation)
	if answer == nil {
		return ""
	}
	for _, outer := range slices.Concat([]parse.Property{{}}, answer.Properties) {
		within, path := answer, []string(nil)
		if outer.Name != "" {
			within, path = o.set.Flat(outer.Schema), []string{outer.Name}
		}
		for _, property := range within.Properties {
			if names[apishape.Key(property.Name)] && o.set.Flat(property.Schema).IsNumeric() {
				return jsonvalue.JoinPath(append(path, property.Name))
			}
		}
	}
	return ""
}

var pageCountNames = apishape.Of("totalpages pagecount")

// totalSteps checks the field or the header that counts all items, if there is one.
func (o *operation) totalSteps() []Step {
	if field := o.counter(apishape.TotalNames); field != "" {
		return do(then(apistep.Total, field))
	}
	if success := o.response("200"); success != nil {
		for _, header := range success.Headers {
			if apishape.TotalNames[apishape.Key(header.Name)] {
				return do(then(apistep.Total, "header:"+header.Name))
			}
		}
	}
	return nil
}

// paged gives the change that sets a paging parameter, if it is valid.
func (o *operation) paged(p *parse.Parameter, number int) (jsonvalue.Value, bool) {
	if p == nil || !o.sampler.Fits(o.set.Flat(p.Schema), jsonvalue.Int(number)) {
		return jsonvalue.ObjectOf(), false
	}
	return changes(o.label(apishape.Input{p.In, p.Name}), jsonvalue.Int(number)), true
}

func pageSize(count int) Step { return then(apistep.PageSize, strconv.Itoa(count)) }

func (o *operation) checkPaging() {
	things := english.Plural(o.lists.noun)
	size, small := o.paged(o.paging.Size, 2)
	if total := o.totalSteps(); total != nil {
		o.checkListing("the total counts the "+things+" of all pages", o.several(3), size, total...)
	}
	if small {
		o.checkListing(quote(o.paging.Size.Name)+" limits the page", o.several(3), size, pageSize(2))
	}
	if field := o.counter(pageCountNames); field != "" && small {
		for _, count := range []int{3, 4} { // With other people's rows, either may be the odd one.
			o.checkListing(fmt.Sprintf("the pages are counted with %d more %s", count, things), o.several(count), size, then(apistep.Pages, field))
		}
	}
	if far, valid := o.paged(o.paging.Page, 100_000); valid {
		o.behave("a page past the end is empty or refused", Handled, o.several(2), do(when(apistep.SendWith, far.Fields[0].Name, spell(far.Fields[0].Value))), o.handled, do(pageSize(0)))
	}
	if o.paging.Size != nil {
		o.checkPageSizes()
	}
	if offset, valid := o.paged(o.paging.Offset, 1); valid {
		o.checkListing(quote(o.paging.Offset.Name)+" skips that many items", o.several(4), merged(size, offset), o.startsAt(1, merged(size, offset))...)
	}
	if far, valid := o.paged(o.paging.Offset, 1_000_000_000); valid {
		o.checkListing(quote(o.paging.Offset.Name)+" past the end gives an empty page", o.several(2), far, pageSize(0))
	}
	if page := o.paging.Page; page != nil && small {
		for i, name := range []string{"the first page starts with the first item", "the second page starts where the first ends"} {
			number, _ := o.paged(page, apishape.FirstPage(o.set, page)+i)
			o.checkListing(name, o.several(5), merged(size, number), o.startsAt(2*i, merged(size, number))...)
		}
	}
	if small && (o.paging.Offset != nil || o.paging.Page != nil || o.paging.Cursor != nil) {
		o.checkListing("paging shows each "+o.lists.noun+" once", o.several(5), size, then(apistep.EachOnce, o.lists.name))
	}
}

// startsAt checks a later page: its items, its total, and the paging parameters that it repeats.
func (o *operation) startsAt(skipped int, asked jsonvalue.Value) []Step {
	steps := append(do(then(apistep.StartsLater, strconv.Itoa(skipped))), o.totalSteps()...)
	for _, parameter := range asked.Fields {
		if field := o.counter(apishape.Vocabulary{apishape.Key(parameter.Name): true}); field != "" && apishape.Key(parameter.Name) != "count" && apishape.Key(parameter.Name) != "size" {
			steps = append(steps, then(apistep.Has, field, spell(parameter.Value)))
		}
	}
	return steps
}

// checkPageSizes fills a page of the default size and one of the greatest.
func (o *operation) checkPageSizes() {
	const mostRows, mostLeftBehind = 100, 25
	p := o.paging.Size
	f := o.set.Flat(p.Schema)
	fill := func(name string, count float64, changed jsonvalue.Value) {
		if count < 1 || count > float64(o.limit(mostRows)) {
			o.leave(gapCapped, p.Position, fmt.Sprintf("a full page of %.0f in %s", count, o))
			return
		}
		o.checkListing(name, o.several(int(count)+1), changed, pageSize(int(count)))
		o.feature.Checks[len(o.feature.Checks)-1].Deep = count > mostLeftBehind && !o.lists.removable()
	}
	if f.Default != nil && !p.Required {
		fill("a page has the default size", jsonvalue.From(*f.Default).Float(), jsonvalue.Value{})
	}
	if f.Maximum != nil {
		if greatest, valid := o.paged(p, int(min(f.Maximum.Value, 1e9))); valid {
			fill("a page can have the greatest size", f.Maximum.Value, greatest)
		}
	}
}
