package store_test

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

type countedFinds struct {
	store.Backend
	finds atomic.Int64
}

func (c *countedFinds) Find(ctx context.Context, query store.Query) ([]store.Record, error) {
	c.finds.Add(1)
	return c.Backend.Find(ctx, query)
}

func TestAnEmptyStoreIsNotSearchedForEachCase(t *testing.T) {
	backend := &countedFinds{Backend: store.InMemory()}
	empty, err := store.New(backend, store.Config{})
	require.NoError(t, err)
	cases := make([]scenario.Case, 20)
	for i := range cases {
		cases[i] = scenario.Case{Title: "Refund", Postconditions: []string{fmt.Sprintf("the refund is %d euros", i)}}
	}
	twins, err := empty.Memory("shop").Twins(t.Context(), scenario.TwinQuery{Document: "refunds", Cases: cases})
	require.NoError(t, err)
	assert.Equal(t, make([]*scenario.Twin, len(cases)), twins)
	assert.Less(t, int(backend.finds.Load()), len(cases))
}

func refund(id string, euros int) store.Case {
	return newCase(id, fmt.Sprintf("the clerk refunds %d euros", euros), "the customer is paid")
}

func twinIDs(t *testing.T, s *store.Store, cases ...store.Case) (ids []string) {
	t.Helper()
	var query scenario.TwinQuery
	for _, c := range cases {
		query.Cases = append(query.Cases, c.Case)
	}
	twins, err := s.Memory("shop").Twins(t.Context(), query)
	require.NoError(t, err)
	for _, twin := range twins {
		ids = append(ids, cmp.Or(twin, &scenario.Twin{}).Case.ID)
	}
	return ids
}

func TestCasesShareTheirSearchesUnlessOneValueCrowdsTheOthersOut(t *testing.T) {
	const count = 200
	for crowd, mostFinds := range map[int]int64{0: count / 10, 1000: count} {
		var stored, fresh []store.Case
		var want []string
		for i := range crowd {
			stored = append(stored, newCase(fmt.Sprint("crowd", i), "the robot sorts 7 parcels", "the belt stops"))
		}
		for i := range count {
			stored, fresh = append(stored, refund(fmt.Sprint("old", i), i+2)), append(fresh, refund("new", i+2))
			want = append(want, fmt.Sprint("old", i))
		}
		backend := &countedFinds{Backend: store.InMemory()}
		s, err := store.New(backend, store.Config{})
		require.NoError(t, err)
		require.NoError(t, s.Cases().Save(t.Context(), stored...))
		assert.Equal(t, want, twinIDs(t, s, fresh...))
		assert.Less(t, backend.finds.Load(), mostFinds)
	}
}

func TestACopyIsTheTwinBeforeAnOlderRewording(t *testing.T) {
	s := holding(t, store.Config{}, newCase("reworded", "a clerk refunds 5 euros", "a customer is paid"), refund("copy", 5))
	assert.Equal(t, []string{"copy"}, twinIDs(t, s, refund("new", 5)))
}

func TestOnlyTheFirstCandidatesAreCompared(t *testing.T) {
	for unlike, want := range map[int]string{49: "copy", 50: ""} {
		var stored []store.Case
		for i := range unlike { // They have the words and the values of the copy, in other roles.
			stored = append(stored, newCase(fmt.Sprint("unlike", i), "the customer is paid", "the clerk refunds 5 euros"))
		}
		s := holding(t, store.Config{}, append(stored, refund("copy", 5))...)
		assert.Equal(t, []string{want}, twinIDs(t, s, refund("new", 5)), "after %d others", unlike)
	}
}
