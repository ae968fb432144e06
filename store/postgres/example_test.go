package postgres_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen/store/postgres"
)

// With a server's URL, the backend goes to store.New. This one is malformed, and the error keeps its password out.
func ExampleOpen() {
	_, err := postgres.Open(context.Background(), "postgres://shop:secret@db:port/tests")
	cause, _, _ := strings.Cut(err.Error(), ";")
	fmt.Println(cause)
	// Output: open the store: the URL or a file that it names cannot be read
}
