// Package storetest is the conformance suite of a [store.Backend].
//
// A backend's test calls [Run]. Later versions may try more of what the interface promises.
package storetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

// Run tries each promise as a subtest, on an empty backend of its own, which it closes.
func Run(t *testing.T, open func(*testing.T) store.Backend) {
	t.Helper()
	for _, p := range promises {
		t.Run(p.name, func(t *testing.T) {
			if err := p.keptBy(t.Context(), open(t)); err != nil {
				t.Error(err)
			}
		})
	}
}

// Check is [Run] outside a test. The error names each promise that was broken, and says how.
func Check(ctx context.Context, open func(context.Context) (store.Backend, error)) error {
	var broken []error
	for _, p := range promises {
		backend, err := open(ctx)
		if err != nil {
			return fmt.Errorf("open a backend: %w", err)
		}
		if err := p.keptBy(ctx, backend); err != nil {
			broken = append(broken, fmt.Errorf("%s: %w", p.name, err))
		}
	}
	return cmp.Or(ctx.Err(), errors.Join(broken...))
}

type promise struct {
	name string
	try  func(*trial)
}

var promises = []promise{
	{"items come back whole", roundTrip},
	{"saving again replaces", replacing},
	{"deleting", deleting},
	{"filters", filtering},
	{"pages are stable", paging},
	{"text stays text", textStaysText},
	{"concurrent use", concurrentUse},
	{"cancellation", cancellation},
	{"export and import", transfer},
	{"ranking by words", ranking},
	{"a rare word among common ones", rareAmongCommon},
	{"scripts", scripts},
	{"search by meaning", searchByMeaning},
	{"models are kept apart", modelsApart},
	{"vectors follow their text", vectorsFollowText},
	{"twins", twins},
}

// keptBy closes the backend.
func (p promise) keptBy(ctx context.Context, backend store.Backend) error {
	t := &trial{ctx: ctx, backend: backend}
	t.store = t.with(store.Config{})
	p.try(t)
	t.ok(backend.Close())
	return errors.Join(t.failures...)
}

const project = "shop"

// trial gathers the failures of one check.
type trial struct {
	ctx      context.Context
	backend  store.Backend
	store    *store.Store
	failures []error
}

func (t *trial) ok(err error) {
	if err != nil {
		t.failures = append(t.failures, err)
	}
}

func equal[T any](t *trial, what string, want, got T) {
	if !reflect.DeepEqual(want, got) {
		t.ok(fmt.Errorf("%s: want %+v, got %+v", what, want, got))
	}
}

// with gives another store over the same backend.
func (t *trial) with(config store.Config) *store.Store {
	s, err := store.New(t.backend, config)
	t.ok(err)
	return s
}

func (t *trial) save(cases ...store.Case) { t.ok(t.store.Cases().Save(t.ctx, cases...)) }

// listed gives the IDs of the cases, with spaces between them.
func (t *trial) listed(filter store.Filter) string {
	page, err := t.store.Cases().List(t.ctx, filter, "", 1000)
	t.ok(err)
	return idsOf(page.Items)
}

// found gives the IDs of the hits, with spaces between them.
func (t *trial) found(s *store.Store, text string, limit int) string {
	hits, err := s.Cases().Search(t.ctx, text, store.Filter{Project: project}, limit)
	t.ok(err)
	var cases []store.Case
	for _, hit := range hits {
		cases = append(cases, hit.Item)
	}
	return idsOf(cases)
}

func idsOf(cases []store.Case) string {
	ids := make([]string, len(cases))
	for i, c := range cases {
		ids[i] = c.ID
	}
	return strings.Join(ids, " ")
}

func newCase(id, title, when, then string) store.Case {
	step := scenario.CaseStep{Action: &scenario.Step{Keyword: parse.When, Text: when}, Expected: []scenario.Step{{Keyword: parse.Then, Text: then}}}
	return store.Case{Project: project, Fate: store.Kept, Case: scenario.Case{ID: id, Title: title, Steps: []scenario.CaseStep{step}}}
}

func titled(id, title string) store.Case { return newCase(id, title, "it runs", "it ends") }
