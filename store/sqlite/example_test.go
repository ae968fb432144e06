package sqlite_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/sqlite"
)

func ExampleOpen() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is a temporary folder.

	backend, err := sqlite.Open(ctx, filepath.Join(dir, "store.db"))
	if err != nil {
		panic(err)
	}
	s, err := store.New(backend, store.Config{})
	if err != nil {
		panic(err)
	}
	defer s.Close() //nolint:errcheck // Each write has been committed.

	if err := s.Patterns().Save(ctx, store.Pattern{Project: "shop", Name: "Refunds", Advice: "Try a refund of more than was paid."}); err != nil {
		panic(err)
	}
	hits, err := s.Patterns().Search(ctx, "an order is refunded", store.Filter{}, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(hits[0].Item.Advice)
	// Output: Try a refund of more than was paid.
}
