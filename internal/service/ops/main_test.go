package ops_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/qagen/qagen/internal/leaktest"
)

func TestMain(m *testing.M) {
	// lumberjack starts one goroutine for each log file, and has no way to end it. A process opens one.
	leaktest.Main(m, goleak.IgnoreTopFunction("gopkg.in/natefinch/lumberjack%2ev2.(*Logger).millRun"))
}
