package storetest_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/storetest"
)

// faulty is a sound backend with one fault.
type faulty struct {
	store.Backend
	fault string
}

func (f faulty) Save(ctx context.Context, records []store.Record) error {
	switch f.fault {
	case "moves what it replaces":
		for _, record := range records {
			_, _ = f.Backend.Delete(ctx, []string{record.Key})
		}
	case "sorts terms":
		for _, record := range records {
			slices.Sort(record.Terms)
		}
	case "ignores cancellation":
		ctx = context.WithoutCancel(ctx)
	}
	return f.Backend.Save(ctx, records)
}

func (f faulty) Delete(ctx context.Context, keys []string) (int, error) {
	if f.fault == "deletes nothing" {
		return len(keys), nil
	}
	return f.Backend.Delete(ctx, keys)
}

func (f faulty) Find(ctx context.Context, query store.Query) ([]store.Record, error) {
	switch f.fault {
	case "repeats the cursor's record":
		query.After--
	case "heeds one term":
		query.All = query.All[len(query.All)-1:]
	case "heeds one group":
		query.AnyGroup = query.AnyGroup[:min(1, len(query.AnyGroup))]
	case "has one order":
		query.Newest = false
	}
	return f.Backend.Find(ctx, query)
}

func (f faulty) space(name string) string {
	if f.fault == "mixes models" {
		return ""
	}
	return name
}

func (f faulty) Unembedded(ctx context.Context, space string, after int64, limit int) ([]store.Record, error) {
	return f.Backend.Unembedded(ctx, f.space(space), after, limit)
}

func (f faulty) SaveVectors(ctx context.Context, space string, records []store.Record, vectors [][]float32) error {
	return f.Backend.SaveVectors(ctx, f.space(space), records, vectors)
}

func (f faulty) Nearest(ctx context.Context, space string, terms []string, vectors [][]float32, limit int) ([][]store.Neighbour, error) {
	if f.fault == "has neighbours in any project" {
		terms = terms[len(terms)-1:]
	}
	return f.Backend.Nearest(ctx, f.space(space), terms, vectors, limit)
}

func TestTheSuiteCatchesEachFault(t *testing.T) {
	for fault, check := range map[string]string{
		"moves what it replaces":        "saving again replaces",
		"sorts terms":                   "ranking by words",
		"ignores cancellation":          "cancellation",
		"deletes nothing":               "deleting",
		"repeats the cursor's record":   "pages are stable",
		"heeds one term":                "filters",
		"heeds one group":               "ranking by words",
		"has one order":                 "a rare word among common ones",
		"mixes models":                  "models are kept apart",
		"has neighbours in any project": "search by meaning",
	} {
		err := storetest.Check(t.Context(), func(context.Context) (store.Backend, error) { return faulty{store.InMemory(), fault}, nil })
		assert.ErrorContains(t, err, check+": ", fault)
	}
}

func TestInMemory(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Backend { return faulty{store.InMemory(), "none"} })
}
