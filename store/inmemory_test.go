package store_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/store"
)

// The index keeps positions in blocks, so the records span several, and come and go.
func TestTheIndexInMemoryFindsWhatAScanWould(t *testing.T) {
	random, backend := rand.New(rand.NewPCG(1, 2)), store.InMemory()
	someTerms := func(most int) (terms []string) {
		for range 1 + random.IntN(most) {
			terms = append(terms, fmt.Sprint("t", random.IntN(1+random.IntN(40))))
		}
		return terms
	}
	var keys []string
	for i := range 3000 {
		keys = append(keys, fmt.Sprint(i))
	}
	for range 20 {
		for range 300 {
			require.NoError(t, backend.Save(t.Context(), []store.Record{{Key: keys[random.IntN(len(keys))], Terms: someTerms(6)}}))
		}
		_, err := backend.Delete(t.Context(), keys[random.IntN(len(keys)-200):][:200])
		require.NoError(t, err)
		all, err := backend.Get(t.Context(), keys)
		require.NoError(t, err)
		for range 10 {
			query := store.Query{All: someTerms(2), After: random.Int64N(300), Newest: random.IntN(2) == 0, Limit: 1 + random.IntN(200)}
			for range random.IntN(3) {
				query.AnyGroup = append(query.AnyGroup, someTerms(2))
			}
			found, err := backend.Find(t.Context(), query)
			require.NoError(t, err)
			require.Equal(t, scan(all, query), found, query)
		}
	}
}

func scan(all []store.Record, query store.Query) (found []store.Record) {
	for _, record := range all {
		has := func(terms []string) bool {
			return !slices.ContainsFunc(terms, func(term string) bool { return !slices.Contains(record.Terms, term) })
		}
		if record.Position > query.After && has(query.All) && (query.AnyGroup == nil || slices.ContainsFunc(query.AnyGroup, has)) {
			found = append(found, record)
		}
	}
	slices.SortFunc(found, func(a, b store.Record) int { return cmp.Compare(a.Position, b.Position) })
	if query.Newest {
		slices.Reverse(found)
	}
	return found[:min(len(found), query.Limit)]
}
