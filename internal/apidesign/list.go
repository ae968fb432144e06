package apidesign

import (
	"fmt"
	"slices"
	"strconv"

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
	if t := o.target; t != nil && t.create != nil {
		for _, n := range o.roots() {
			if b := o.bound[n.name]; b.resource == t && n.input[0] == "path" {
				o.checkListing("the list of another "+t.noun+" leaves it out", do(o.listed(r.name, none), exists(t, "other", none)),
					changes(n.label, placeholder.Reference("other", b.field...)), then(apistep.Omits, r.name))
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

// totalSteps checks the field or the header that counts all items, if there is one.
func (o *operation) totalSteps() []Step {
	answer := apishape.Answer(o.set, o.Operation)
	if answer == nil {
		return nil
	}
	for _, outer := range slices.Concat([]parse.Property{{}}, answer.Properties) {
		within, path := answer, []string(nil)
		if outer.Name != "" {
			within, path = o.set.Flat(outer.Schema), []string{outer.Name}
		}
		for _, property := range within.Properties {
			if apishape.TotalNames[apishape.Key(property.Name)] && o.set.Flat(property.Schema).IsNumeric() {
				return do(then(apistep.Total, jsonvalue.JoinPath(append(path, property.Name))))
			}
		}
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
	if o.paging.Size != nil {
		o.checkPageSizes()
	}
	if offset, valid := o.paged(o.paging.Offset, 1); valid {
		o.checkListing(quote(o.paging.Offset.Name)+" skips that many items", o.several(4), merged(size, offset), then(apistep.StartsLater, "1"))
	}
	if far, valid := o.paged(o.paging.Offset, 1_000_000_000); valid {
		o.checkListing(quote(o.paging.Offset.Name)+" past the end gives an empty page", o.several(2), far, pageSize(0))
	}
	if page := o.paging.Page; page != nil && small {
		for i, ordinal := range []string{"first", "second"} {
			number, _ := o.paged(page, apishape.FirstPage(o.set, page)+i)
			o.checkListing(fmt.Sprintf("the %s page starts %d items into the list", ordinal, 2*i), o.several(5), merged(size, number), then(apistep.StartsLater, strconv.Itoa(2*i)))
		}
	}
	if small && (o.paging.Offset != nil || o.paging.Page != nil || o.paging.Cursor != nil) {
		o.checkListing("paging shows each "+o.lists.noun+" once", o.several(5), size, then(apistep.EachOnce, o.lists.name))
	}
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
