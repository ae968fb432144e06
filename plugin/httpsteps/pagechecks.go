package httpsteps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// identities gives what tells the items of a list apart: their IDs, or else all of each.
func identities(items []jsonvalue.Value) []string {
	var ids []string
	for _, item := range items {
		if id, found := item.Get("id"); found {
			item = id
		}
		ids = append(ids, masked(item).String())
	}
	return ids
}

// fromStart asks for the same list from its first item, in pages as large as it gives.
func (s *Scenario) fromStart(ctx context.Context) (*exchange, error) {
	whole, paging := s.last.request, apishape.PagingOf(s.api.set, s.last.operation)
	for _, p := range []*parse.Parameter{paging.Offset, paging.Page, paging.Cursor, paging.Size} {
		switch {
		case p == nil:
		case !p.Required:
			whole.values = whole.values.Without([]string{"query", p.Name})
		case p == paging.Page:
			whole = whole.withQuery(p.Name, jsonvalue.Int(apishape.FirstPage(s.api.set, p)))
		case p == paging.Offset:
			whole = whole.withQuery(p.Name, jsonvalue.Int(0))
		}
	}
	start, err := s.run.exchange(ctx, s.api, s.withLargestPage(whole))
	if err != nil {
		return nil, err
	}
	return start, start.listRefused()
}

// checkStart compares the page with the list as it reads from its start.
func (s *Scenario) checkStart(ctx context.Context, a arguments) error {
	skipped, _ := strconv.Atoi(a[0].Text) // The step's pattern admits only digits.
	page := s.last.items()
	start, err := s.fromStart(ctx)
	if err != nil {
		return err
	}
	all := start.items()
	wanted := all[min(skipped, len(all)):min(skipped+max(len(page), 1), len(all))]
	if len(page) == 0 || !slices.Equal(identities(wanted), identities(page[:min(len(wanted), len(page))])) {
		return s.last.fail(s.last.listing()+" starts at the wrong item", words.Some(identities(wanted), 5), cmp.Or(words.Some(identities(page), 5), "no items"))
	}
	return nil
}

func (s *Scenario) checkEachOnce(ctx context.Context, a arguments) error {
	own := slices.DeleteFunc(slices.Clone(s.made), func(i *instance) bool { return i.name != a[0].Text || i.deleted })
	if len(own) == 0 {
		return fmt.Errorf("no step has made a %s", a[0])
	}
	seen, repeated := map[string]bool{}, ""
	complete, err := s.walk(ctx, s.last, func(item jsonvalue.Value) bool {
		id := own[0].idOf(item).Plain()
		if seen[id] {
			repeated = id
		}
		seen[id] = true
		return repeated == "" && slices.ContainsFunc(own, func(i *instance) bool { return !seen[i.id().Plain()] })
	})
	missing := slices.IndexFunc(own, func(i *instance) bool { return !seen[i.id().Plain()] })
	switch {
	case repeated != "":
		return s.last.fail("the pages of "+s.last.operation.String()+" repeat an item", "each item once", repeated+" twice")
	case err != nil || !complete:
		return cmp.Or(err, errLongList)
	case missing >= 0:
		return s.last.fail("the pages of "+s.last.operation.String()+" leave out an item", "each item once", own[missing].id().String()+" on no page")
	}
	return nil
}

func (s *Scenario) checkTotal(ctx context.Context, a arguments) error {
	total, stated := s.last.json.Get(jsonvalue.SplitPath(a[0].Text)...)
	if name, found := strings.CutPrefix(a[0].Text, "header:"); found {
		total, stated = jsonvalue.Text(s.last.header.Get(name)), s.last.header.Get(name) != ""
	}
	if !stated || total.Kind == jsonvalue.Null { // Whether it may be missing is the schema's to say.
		return nil
	}
	counted, err := s.countItems(ctx)
	if err == nil && total.Text != strconv.Itoa(counted) {
		return s.last.fail(fmt.Sprintf("%s of %s does not count the items", a[0], s.last.listing()), strconv.Itoa(counted)+", the items on all pages", total.Plain())
	}
	return err
}

func (s *Scenario) checkPageCount(ctx context.Context, a arguments) error {
	pages, size := valueAt(s.last.json, jsonvalue.SplitPath(a[0].Text)), len(s.last.items())
	if pages.Kind == jsonvalue.Null || size == 0 {
		return nil
	}
	counted, err := s.countItems(ctx)
	if wanted := strconv.Itoa((counted + size - 1) / size); err == nil && pages.Text != wanted {
		return s.last.fail(fmt.Sprintf("%s of %s does not count the pages", a[0], s.last.listing()), fmt.Sprintf("%s, for %d items", wanted, counted), pages.Plain())
	}
	return err
}

func (s *Scenario) countItems(ctx context.Context) (int, error) {
	start, err := s.fromStart(ctx)
	if err != nil {
		return 0, err
	}
	counted := 0
	complete, err := s.walk(ctx, start, func(jsonvalue.Value) bool {
		counted++
		return true
	})
	if err == nil && !complete {
		err = errLongList
	}
	return counted, err
}
