package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

// maxPage is the most items that a list or a search gives at a time.
const maxPage = 500

// maxCasesAtOnce bounds one transaction of the store.
const maxCasesAtOnce = 10_000

func (s *Service) project(named string) string { return cmp.Or(named, s.config.Project) }

func (s *Service) cases(ctx context.Context, scope Scope) (cases store.Searchable[store.Case], err error) {
	if _, err := Require(ctx, scope); err != nil {
		return cases, err
	}
	if s.config.Store == nil {
		return cases, fault.New(fault.NotFound, "there is no store of cases; name one with --store")
	}
	return s.config.Store.Cases(), nil
}

// storeFault blames a field for what the store finds invalid.
func storeFault(ctx context.Context, field string, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, store.ErrNotFound):
		return fault.In("id", fault.NotFound, "the store has no such case; generated cases are stored only on request")
	case errors.Is(err, store.ErrInvalid):
		return fault.In(field, fault.Invalid, "%.300s", err)
	}
	return &fault.Error{Code: fault.Unavailable, Message: "the store of cases cannot be reached", Cause: err}
}

// Case gives a stored case. An empty project is the default one.
func (s *Service) Case(ctx context.Context, project, id string) (store.Case, error) {
	cases, err := s.cases(ctx, Read)
	if err == nil && id == "" {
		err = fault.In("id", fault.Invalid, "it is required")
	}
	if err = cmp.Or(err, checkLabel("project", project), checkLabel("id", id)); err != nil {
		return store.Case{}, err
	}
	found, err := cases.Get(ctx, s.project(project), id)
	return found, storeFault(ctx, "id", err)
}

// Cases lists stored cases, of all projects unless the filter names one. A limit of 0 is 50.
func (s *Service) Cases(ctx context.Context, filter store.Filter, cursor string, limit int) (store.Page[store.Case], error) {
	cases, err := s.cases(ctx, Read)
	if err = cmp.Or(err, checkFilter(filter, limit)); err != nil {
		return store.Page[store.Case]{}, err
	}
	page, err := cases.List(ctx, filter, cursor, limit)
	page.Items = lists.OrEmpty(page.Items)
	return page, storeFault(ctx, "cursor", err)
}

// SearchCases gives the stored cases that are most like a text. A limit of 0 is 10.
func (s *Service) SearchCases(ctx context.Context, query string, filter store.Filter, limit int) ([]store.Hit[store.Case], error) {
	cases, err := s.cases(ctx, Read)
	if err == nil && strings.TrimSpace(query) == "" {
		err = fault.In("query", fault.Invalid, "it is empty; give some words to look for")
	}
	if err = cmp.Or(err, checkFilter(filter, limit)); err != nil {
		return nil, err
	}
	hits, err := cases.Search(ctx, query, filter, limit)
	return lists.OrEmpty(hits), storeFault(ctx, "query", err)
}

func checkFilter(filter store.Filter, limit int) error {
	if limit < 0 || limit > maxPage {
		return fault.In("limit", fault.Invalid, "it must be from 1 to %d, not %d", maxPage, limit)
	}
	return cmp.Or(checkFate("fate", filter.Fate), checkLabel("project", filter.Project))
}

func checkFate(field string, fate store.Fate) error {
	if err := words.OneOf("fate", cmp.Or(fate, store.Kept), store.Fates()...); err != nil {
		return fault.In(field, fault.Invalid, "%.300s", err)
	}
	return nil
}

// StoreCases saves all of the cases or none, and gives their IDs in order. One without a
// project goes to the one that is named, or the default one. One without an ID gets it
// from its content, and counts as a person's own.
func (s *Service) StoreCases(ctx context.Context, project string, cases []store.Case) ([]string, error) {
	collection, err := s.cases(ctx, Generate)
	switch {
	case err != nil:
		return nil, err
	case len(cases) == 0:
		return nil, fault.In("cases", fault.Invalid, "there is no case to store")
	case len(cases) > maxCasesAtOnce:
		return nil, fault.In("cases", fault.TooLarge, "there are more than %d; split them into several requests", maxCasesAtOnce)
	}
	if err := checkLabel("project", project); err != nil {
		return nil, err
	}
	cases, ids := slices.Clone(cases), make([]string, len(cases))
	for i := range cases {
		c, at := &cases[i], fmt.Sprintf("cases[%d]", i)
		if err := cmp.Or(checkCase(at, c.Case), checkLabel(at+".project", c.Project), checkFate(at+".fate", c.Fate)); err != nil {
			return nil, err
		}
		if c.Project = cmp.Or(c.Project, s.project(project)); c.ID == "" {
			content, _ := json.Marshal(c.Case) // What cannot be encoded fails in the store.
			c.ID, c.Fate = fmt.Sprintf("C-%.6x", sha256.Sum256(content)), cmp.Or(c.Fate, store.Own)
		}
		ids[i] = c.ID
	}
	return ids, storeFault(ctx, "cases", collection.Save(ctx, cases...))
}

func checkCase(field string, c scenario.Case) error {
	switch {
	case strings.TrimSpace(c.Title) == "":
		return fault.In(field+".title", fault.Invalid, "it is required")
	case len(c.AllSteps()) == 0:
		return fault.In(field+".steps", fault.Invalid, "a case needs at least one step")
	}
	return checkLabel(field+".id", c.ID)
}

// storeGenerated leaves alone the stored cases that people have changed or deleted.
func (s *Service) storeGenerated(ctx context.Context, project string, features []scenario.Feature) (saved int, err error) {
	collection, project := s.config.Store.Cases(), s.project(project)
	var cases []store.Case
	for _, feature := range features {
		for _, generated := range feature.Cases() {
			stored, err := collection.Get(ctx, project, generated.ID)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return 0, storeFault(ctx, "store", err)
			}
			if err != nil || stored.Fate == store.Kept {
				cases = append(cases, store.Case{Project: project, Case: generated, Document: feature.Document, File: stored.File, Caught: stored.Caught})
			}
		}
	}
	return len(cases), storeFault(ctx, "store", collection.Save(ctx, cases...))
}
