// Package leaktest fails a package's tests if they leave a goroutine behind.
package leaktest

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"go.uber.org/goleak"
)

// tries is how often goleak looks, for half a second each. On a busy machine, a goroutine that
// was told to end may need longer than that. Together they stay below outside.Patience.
const tries = 30

// Main is a whole TestMain. The options name the goroutines of other modules that never end.
func Main(m *testing.M, options ...goleak.Option) {
	os.Exit(Suite{M: m, Options: options}.Run())
}

// Suite stands in for M where something else calls Run, as testscript does.
type Suite struct {
	M       *testing.M
	Options []goleak.Option
}

// Run runs the tests, and gives the exit code.
func (s Suite) Run() int {
	if code := s.M.Run(); code != 0 {
		return code // A test that failed may not have cleaned up.
	}
	if flag.Lookup("test.fuzz").Value.String() != "" {
		return 0 // The fuzzer has goroutines of its own, and gives its workers a second to end.
	}
	var err error
	for range tries {
		if err = goleak.Find(s.Options...); err == nil {
			return 0
		}
	}
	fmt.Fprintln(os.Stderr, "The tests passed, but goleak", err)
	return 1
}
