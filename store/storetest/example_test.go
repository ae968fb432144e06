package storetest_test

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/storetest"
)

// A backend's own test would call Run, which makes a subtest of each promise.
func ExampleCheck() {
	err := storetest.Check(context.Background(), func(context.Context) (store.Backend, error) { return store.InMemory(), nil })
	fmt.Println("broken promises:", err)
	// Output: broken promises: <nil>
}
