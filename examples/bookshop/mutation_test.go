package bookshop_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/examples/bookshop"
)

// A score is what one tool did on the services that it was run against.
type score struct {
	tool        string
	falseAlarms []string
	onCorrect   time.Duration
	mu          sync.Mutex
	// caught has an entry for each fault that was run.
	caught map[string]bool
}

// TestMutationBenchmark counts the faults that each tool catches. Its subtests
// are TOOL/CLASS/FAULT, so -run 'Mutation//auth' takes one class for every
// tool. The targets apply to the faults that were run. The time is that on
// the correct service, taken while nothing else runs; the faults run in parallel.
func TestMutationBenchmark(t *testing.T) {
	if os.Getenv("BENCH_FAULTS") != "1" {
		t.Skip("set BENCH_FAULTS=1 to run the benchmark")
	}
	var ours, theirs *score
	t.Run("qagen", func(t *testing.T) { ours = measure(t, newQagen(t)) })
	if program := os.Getenv("SCHEMATHESIS"); program != "" {
		t.Run("schemathesis", func(t *testing.T) { theirs = measure(t, newSchemathesis(t, program)) })
	}
	fmt.Print(report(slices.DeleteFunc([]*score{ours, theirs}, func(s *score) bool { return s == nil })))
	if ours == nil {
		return
	}

	ran := slices.Collect(maps.Keys(ours.caught))
	caught, _ := ours.tally(ran)
	assert.Empty(t, ours.falseAlarms, "qagen must pass the correct service")
	assert.GreaterOrEqual(t, 100*caught, 95*len(ran), "qagen must catch 95%% of the faults, and caught %d of %d", caught, len(ran))
	if theirs == nil {
		return
	}
	assert.LessOrEqual(t, 10*ours.onCorrect, theirs.onCorrect, "qagen must take a tenth of the time on the correct service")
	if len(ran) > 0 {
		theyCaught, _ := theirs.tally(ran)
		assert.Greater(t, caught, theyCaught, "qagen must catch more than Schemathesis")
	}
}

// measure runs a tool on the correct service, then on each selected fault. A
// fault is caught by a failure that the correct service did not get.
func measure(t *testing.T, tool tool) *score {
	t.Helper()
	correct := tool.against(t)
	s := &score{tool: tool.name, falseAlarms: correct.failures, onCorrect: tool.setUp + correct.took, caught: map[string]bool{}}
	if len(correct.failures) > 0 {
		t.Logf("on the correct service:\n%s", correct.output)
	}
	for _, f := range bookshop.Faults() {
		t.Run(string(f.Class)+"/"+f.Name, func(t *testing.T) {
			t.Parallel()
			got := tool.against(t, f.Name)
			fresh := slices.DeleteFunc(got.failures, func(failure string) bool { return slices.Contains(s.falseAlarms, failure) })
			s.mu.Lock()
			defer s.mu.Unlock()
			s.caught[f.Name] = len(fresh) > 0
			if len(fresh) == 0 {
				t.Log("missed:", f.Description)
				return
			}
			t.Log("caught:", strings.Join(fresh, "; "))
		})
	}
	return s
}

// tally sums over those of the named faults that were run.
func (s *score) tally(names []string) (caught, ran int) {
	for _, name := range names {
		if found, ok := s.caught[name]; ok {
			ran++
			if found {
				caught++
			}
		}
	}
	return caught, ran
}

func report(scores []*score) string {
	var classes []bookshop.Class
	var all []string
	byClass := map[bookshop.Class][]string{}
	for _, f := range bookshop.Faults() {
		classes, all = append(classes, f.Class), append(all, f.Name)
		byClass[f.Class] = append(byClass[f.Class], f.Name)
	}

	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	row := func(label string, cell func(*score) string) {
		fmt.Fprint(w, label)
		for _, s := range scores {
			fmt.Fprint(w, "\t", cell(s))
		}
		fmt.Fprintln(w)
	}
	caughtOf := func(names []string) func(*score) string {
		return func(s *score) string {
			caught, ran := s.tally(names)
			return fmt.Sprintf("%d/%d", caught, ran)
		}
	}
	row("caught/run", func(s *score) string { return s.tool })
	for _, class := range slices.Compact(classes) {
		row(string(class), caughtOf(byClass[class]))
	}
	row(fmt.Sprintf("all %d faults", len(all)), caughtOf(all))
	row("false alarms", func(s *score) string { return fmt.Sprint(len(s.falseAlarms)) })
	row("time on the correct service", func(s *score) string { return s.onCorrect.Round(time.Millisecond).String() })
	_ = w.Flush() // a strings.Builder takes every write

	for _, s := range scores {
		for _, name := range all {
			if found, ok := s.caught[name]; ok && !found {
				fmt.Fprintf(&out, "%s missed %s\n", s.tool, name)
			}
		}
		for _, alarm := range s.falseAlarms {
			fmt.Fprintf(&out, "%s false alarm: %s\n", s.tool, alarm)
		}
	}
	return out.String()
}
