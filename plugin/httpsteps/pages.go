package httpsteps

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// items gives the list in a response: where its schema says, or else the first one in it.
func (e *exchange) items() []jsonvalue.Value {
	if !e.succeeded() {
		return nil
	}
	if path, item := apishape.List(e.api.set, apishape.Answer(e.api.set, e.operation)); item != nil {
		return valueAt(e.json, path).Items
	}
	for _, field := range e.json.Fields {
		if field.Value.Kind == jsonvalue.List {
			return field.Value.Items
		}
	}
	return e.json.Items
}

func (e *exchange) listRefused() error {
	switch {
	case e.isTurnedAway():
		return e.turnedAway()
	case !e.succeeded():
		return e.unexpected(apistep.Success)
	}
	return nil
}

func (r request) queryValue(p *parse.Parameter) (jsonvalue.Value, bool) {
	if p == nil {
		return jsonvalue.Value{}, false
	}
	return r.values.Get("query", p.Name)
}

func (r request) withQuery(name string, value jsonvalue.Value) request {
	r.values = r.values.With([]string{"query", name}, value)
	return r
}

// withLargestPage asks for as many items at a time as the description allows, if it says.
func (s *Scenario) withLargestPage(r request) request {
	const largest = 1000
	size := apishape.PagingOf(s.api.set, r.operation).Size
	if size == nil {
		return r
	}
	if most := s.api.set.Flat(size.Schema).Maximum; most != nil && !most.Exclusive {
		return r.withQuery(size.Name, jsonvalue.Int(int(min(most.Value, largest))))
	}
	return r
}

// mostPages bounds the search of a long list.
const mostPages = 500

// walk visits each item of a list from a first page on, until visit says false. It
// tells whether it saw all that it was asked to. Past mostPages, it gives errLongList.
func (s *Scenario) walk(ctx context.Context, page *exchange, visit func(item jsonvalue.Value) bool) (complete bool, err error) {
	for range mostPages {
		items := page.items()
		for _, item := range items {
			if !visit(item) {
				return true, nil
			}
		}
		next, more, certain := s.nextPage(page, items)
		if !more {
			return certain, nil
		}
		before := page
		if page, err = s.run.exchange(ctx, s.api, next); err != nil {
			return false, err
		}
		// Some frameworks answer 404 past the last page, and a list that does not move on has no more to show.
		if page.status == http.StatusNotFound || page.succeeded() && jsonvalue.ListOf(page.items()...).Equal(jsonvalue.ListOf(before.items()...)) {
			return true, nil
		}
		if err := page.listRefused(); err != nil {
			return false, err
		}
	}
	return false, errLongList
}

var nextLink = lazy.Regexp(`<([^>]*)>[^,]*;\s*rel="?next"?`)

// nextPage gives the request for the following page. Where there is none, certain
// tells whether the list has ended, or only the ways to read on.
func (s *Scenario) nextPage(page *exchange, items []jsonvalue.Value) (next request, more, certain bool) {
	paging := apishape.PagingOf(s.api.set, page.operation)
	size, sized := page.queryValue(paging.Size)
	if paging.Size != nil && !sized {
		if usual := s.api.set.Flat(paging.Size.Schema).Default; usual != nil {
			size = jsonvalue.From(*usual)
		}
	}
	lead, led := leadIn(page.json, 2), page.linked != nil
	if match := nextLink.FindStringSubmatch(strings.Join(page.header.Values("Link"), ",")); match != nil {
		lead = jsonvalue.Text(match[1])
	}
	next, short := page.request, len(items) == 0 || float64(len(items)) < size.Float()
	// Only the query of a link is taken, so that it cannot lead elsewhere.
	if link, err := url.Parse(lead.Text); err == nil && link.RawQuery != "" {
		next.values, next.linked = next.values.Without([]string{"query"}), link.Query()
		for _, scheme := range s.api.Schemes {
			next.linked.Del(scheme.Parameter)
		}
		for _, p := range []*parse.Parameter{paging.Size, paging.Offset, paging.Page, paging.Cursor} {
			if p != nil && next.linked.Has(p.Name) {
				next = next.withQuery(p.Name, scalarOf(next.linked.Get(p.Name)))
				next.linked.Del(p.Name)
			}
		}
		return next, true, false
	}
	switch {
	case paging.Cursor != nil && lead.Text != "":
		if !sized {
			next = s.withLargestPage(next)
		}
		return next.withQuery(paging.Cursor.Name, lead), true, false
	case short || led: // A page that a link led to, and that has none, is the last.
		short = true
	case paging.Offset != nil:
		offset, _ := page.queryValue(paging.Offset)
		if !sized {
			next = s.withLargestPage(next)
		}
		return next.withQuery(paging.Offset.Name, jsonvalue.Int(int(offset.Float())+len(items))), true, false
	case paging.Page != nil:
		number, numbered := page.queryValue(paging.Page)
		if !numbered {
			number = jsonvalue.Int(apishape.FirstPage(s.api.set, paging.Page))
		}
		return next.withQuery(paging.Page.Name, jsonvalue.Int(int(number.Float())+1)), true, false
	case paging.Cursor != nil && strings.Contains(apishape.Key(paging.Cursor.Name), "after") && items[len(items)-1].Has("id"):
		return next.withQuery(paging.Cursor.Name, valueAt(items[len(items)-1], []string{"id"})), true, false
	}
	return next, false, short || paging.Size == nil || paging.Cursor != nil
}

// leadIn finds the cursor or the link to the next page in a response.
func leadIn(value jsonvalue.Value, depth int) jsonvalue.Value {
	if slices.ContainsFunc(value.Fields, func(f jsonvalue.Field) bool { return moreNames[apishape.Key(f.Name)] && f.Value.Text == "false" }) {
		return jsonvalue.Value{}
	}
	for _, field := range value.Fields {
		if key := apishape.Key(field.Name); apishape.NextNames[key] && field.Value.Kind != jsonvalue.Object && field.Value.Kind != jsonvalue.Boolean &&
			(strings.HasPrefix(key, "next") || !slices.ContainsFunc(value.Fields, func(f jsonvalue.Field) bool { return strings.HasPrefix(apishape.Key(f.Name), "next") })) {
			return field.Value
		}
	}
	for _, field := range value.Fields {
		if depth > 0 {
			if lead := leadIn(field.Value, depth-1); lead.Text != "" {
				return lead
			}
		}
	}
	return jsonvalue.Value{}
}

var moreNames = apishape.Of("hasmore hasnext hasnextpage")
