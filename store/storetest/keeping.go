package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
	"github.com/qagen/qagen/store"
)

// saveOneOfEach gives all three the same ID.
func (t *trial) saveOneOfEach() (store.Case, store.Pattern, store.Run) {
	c := newCase("x", "Pay", "the customer pays", "the order is placed")
	c.File, c.Fate, c.Caught, c.Tags = "features/pay.feature", store.Edited, true, []string{"PAY-1"}
	c.Data = []scenario.Datum{{Name: "amount", Value: parse.Number(0.1)}, {Name: "gift", Value: parse.Boolean(true)}}
	c.Preconditions = []scenario.Step{{Keyword: parse.Given, Text: "a cart", Table: [][]string{{"a", ""}}, DocString: &parse.DocString{Content: "{\n}"}}}
	pattern := store.Pattern{Project: project, Name: "x", Advice: "Pay twice.", Steps: c.Preconditions, Tags: []string{"money"}}
	run := store.Run{Project: project, ID: "x", Dir: "features", Run: results.Run{
		Duration: time.Second, Scenarios: []results.Scenario{{Name: "Pay", Status: results.Failed, Failure: &results.Failure{Cause: "500"}}},
	}}
	t.save(c)
	t.ok(t.store.Patterns().Save(t.ctx, pattern))
	t.ok(t.store.Runs().Save(t.ctx, run))
	return c, pattern, run
}

func holds[T store.Item](t *trial, items store.Collection[T], project, id string, want T) {
	got, err := items.Get(t.ctx, project, id)
	t.ok(err)
	equal(t, "the item", want, got)
}

func roundTrip(t *trial) {
	c, pattern, run := t.saveOneOfEach()
	holds(t, t.store.Cases().Collection, project, "x", c)
	holds(t, t.store.Patterns().Collection, project, "x", pattern)
	holds(t, t.store.Runs(), project, "x", run)
	page, err := t.store.Runs().List(t.ctx, store.Filter{Path: "features"}, "", 0)
	t.ok(err)
	equal(t, "the runs", []store.Run{run}, page.Items)
	_, err = t.store.Cases().Get(t.ctx, "other", "x")
	equal(t, "another project's case is not found", true, errors.Is(err, store.ErrNotFound))
}

func replacing(t *trial) {
	t.save(titled("a", "apple"), titled("b", "banana"))
	t.save(titled("a", "apricot"), titled("c", "cherry"), titled("a", "avocado"))
	equal(t, "the order", "a b c", t.listed(store.Filter{}))
	equal(t, "the old words", "", t.found(t.store, "apple apricot", 0))
	equal(t, "the new word", "a", t.found(t.store, "avocado", 0))
}

func deleting(t *trial) {
	t.saveOneOfEach()
	t.save(titled("b", "banana"))
	count, err := t.store.Cases().Delete(t.ctx, project, "x", "missing", "x")
	t.ok(err)
	equal(t, "the count", 1, count)
	count, err = t.store.Cases().Delete(t.ctx, project)
	t.ok(err)
	equal(t, "the count of none", 0, count)
	equal(t, "what is left", "b", t.listed(store.Filter{}))
	equal(t, "the deleted words", "", t.found(t.store, "pay", 0))
	_, err = t.store.Patterns().Get(t.ctx, project, "x")
	t.ok(err)
}

func filtering(t *trial) {
	a, b, c := titled("a", "pear"), titled("b", "pear"), titled("c", "pear")
	a.File, a.Tags, a.Requirement = "f/one.feature", []string{"Smoke"}, "R-1"
	b.File, b.Fate, b.Caught = "f/deep/two.feature", store.Deleted, true
	c.File, c.Project = "ff/one.feature", "bank"
	t.save(a, b, c)
	for filter, want := range map[store.Filter]string{
		{}: "a b c", {Project: "bank"}: "c", {Path: "f/"}: "a b", {Path: "f/one.feature"}: "a", {Tag: "@Smoke"}: "a", {Tag: "smoke"}: "",
		{Requirement: "R-1"}: "a", {Fate: store.Kept}: "a c", {Caught: true}: "b", {Project: project, Fate: store.Kept}: "a",
	} {
		equal(t, fmt.Sprintf("%+v", filter), want, t.listed(filter))
	}
	equal(t, "a search in one project", 3, len(t.found(t.store, "pear", 0)))
}

func paging(t *trial) {
	t.save(titled("e", ""), titled("d", ""), titled("c", ""), titled("b", ""), titled("a", ""))
	page := func(cursor, want string) string {
		got, err := t.store.Cases().List(t.ctx, store.Filter{}, cursor, 2)
		t.ok(err)
		equal(t, "the page", want, idsOf(got.Items))
		return got.Next
	}
	cursor := page("", "e d")
	page(cursor, "c b")
	_, err := t.store.Cases().Delete(t.ctx, project, "d")
	t.ok(err)
	t.save(titled("e", "changed"), titled("b", "changed"))
	cursor = page(cursor, "c b")
	_, err = t.store.Cases().Delete(t.ctx, project, "a", "b")
	t.ok(err)
	t.save(titled("y", ""), titled("z", ""))
	equal(t, "the last cursor", "", page(cursor, "y z"))
}

func textStaysText(t *trial) {
	t.save(titled("plain", "plain"))
	for i, text := range []string{
		`'; DROP TABLE qagen_records; --`, `" OR "plain2`, `NEAR(a b) NOT col:x* ^y`, `a & !b | c:* <-> 'd' \`, "nul\x00byte\x7f", `%_ $1 ? {}`, "🙂",
		strings.Repeat("long", 3000), strings.Repeat("𠀀", 3000),
	} {
		c := newCase(text, text, text, fmt.Sprintf("marker%d", i))
		c.Project, c.File, c.Tags = text, text, []string{text}
		t.save(c)
		holds(t, t.store.Cases().Collection, text, text, c)
		filter := store.Filter{Project: text, Path: text, Tag: text}
		hits, err := t.store.Cases().Search(t.ctx, fmt.Sprintf("%s marker%d", text, i), filter, 0)
		t.ok(err)
		equal(t, fmt.Sprintf("the hits for %.30q", text), 1, len(hits))
		equal(t, fmt.Sprintf("other hits for %.30q", text), "", t.found(t.store, text+"\xff", 0))
	}
	equal(t, "a label as a query", "", t.found(t.store, "_case _end2", 0))
}

func concurrentUse(t *trial) {
	const writers, each = 4, 10
	failures := make([]error, writers)
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			for i := range each {
				err := t.store.Cases().Save(t.ctx, titled(fmt.Sprint(w, "-", i), "own"), titled("shared", fmt.Sprint(w)))
				_, unread := t.store.Cases().Search(t.ctx, "own", store.Filter{}, 0)
				failures[w] = errors.Join(failures[w], err, unread)
			}
		})
	}
	group.Wait()
	t.ok(errors.Join(failures...))
	equal(t, "the number of cases", writers*each+1, len(strings.Fields(t.listed(store.Filter{}))))
}

func cancellation(t *trial) {
	ctx, cancel := context.WithCancel(t.ctx)
	cancel()
	equal(t, "saving is cancelled", true, errors.Is(t.backend.Save(ctx, []store.Record{{Key: "a", Body: "{}", Terms: []string{"word"}}}), context.Canceled))
	_, err := t.store.Cases().Search(ctx, "word", store.Filter{}, 0)
	equal(t, "searching is cancelled", true, errors.Is(err, context.Canceled))
	saved, err := t.backend.Get(t.ctx, []string{"a"})
	t.ok(err)
	equal(t, "the records that were saved", 0, len(saved))
}

func transfer(t *trial) {
	t.saveOneOfEach()
	var first, second bytes.Buffer
	_, err := t.store.Export(t.ctx, &first, store.Filter{})
	t.ok(err)
	other, err := store.New(store.InMemory(), store.Config{})
	t.ok(err)
	totals, err := other.Import(t.ctx, bytes.NewReader(first.Bytes()))
	t.ok(err)
	equal(t, "the totals", store.Totals{Cases: 1, Patterns: 1, Runs: 1}, totals)
	_, err = other.Export(t.ctx, &second, store.Filter{})
	t.ok(err)
	equal(t, "the second export", first.String(), second.String())
}
