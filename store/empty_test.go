package store_test

import (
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
