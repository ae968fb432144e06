package webshop_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/webshop"
	"github.com/qagen/qagen/scenario/results"
)

// A trial is what became of a suite that met a changed shop.
type trial struct {
	before, after  []results.Scenario
	heal           output
	sameAssertions bool
}

// tryHealing releases the changes, and then runs, heals and runs the project's suite.
func tryHealing(t *testing.T, p project, changes ...string) trial {
	t.Helper()
	p.release(t, changes...)
	assertions := p.assertions(t)
	tried := trial{before: p.run(t)}
	tried.heal = qagen(t, "heal", p.dir(), "--base-url", p.url, "--run", "last", "--apply")
	tried.after = p.run(t)
	tried.sameAssertions = assert.ObjectsAreEqual(assertions, p.assertions(t))
	return tried
}

// statuses are those of the tests that have the text in their name, or as a tag.
func statuses(tests []results.Scenario, text string) []results.Status {
	var found []results.Status
	for _, test := range tests {
		if strings.Contains(test.Name, text) || slices.Contains(test.Tags, text) {
			found = append(found, test.Status)
		}
	}
	return found
}

var (
	onePassed = []results.Status{results.Passed}
	oneFailed = []results.Status{results.Failed}
)

func TestHealingRepairsHarmlessChangesAndLeavesRegressionsFailing(t *testing.T) {
	harmless, regressions := []string{"search-id", "gift-label"}, []string{"wrong-discount", "missing-checkout-link"}
	changes := slices.Concat(harmless, regressions)
	var titles []string
	for _, name := range changes {
		titles = append(titles, affectedWritten[name])
	}
	p := writtenProject(t)
	p.keepOnly(t, titles...)
	p.mustPass(t)
	p.failAfter(t, patientLimit)

	tried := tryHealing(t, p, changes...)

	for _, title := range titles {
		require.Equal(t, oneFailed, statuses(tried.before, title), "%s, before healing", title)
	}
	for _, name := range harmless {
		assert.Equal(t, onePassed, statuses(tried.after, affectedWritten[name]), "%s: %s", name, tried.heal)
	}
	for _, name := range regressions {
		assert.Equal(t, oneFailed, statuses(tried.after, affectedWritten[name]), "%s: %s", name, tried.heal)
	}
	assert.True(t, tried.sameAssertions, tried.heal)
	assert.Equal(t, 1, tried.heal.exit, "failures are left")
}

func TestHealingBenchmark(t *testing.T) {
	if os.Getenv("BENCH_HEAL") == "" {
		t.Skip("set BENCH_HEAL=1 to measure healing on every change")
	}
	t.Run("written", func(t *testing.T) {
		measureHealing(t, writtenProject(t), affectedWritten)
	})
	t.Run("generated", func(t *testing.T) {
		measureHealing(t, generatedProject(t, "quick"), affectedGenerated)
	})
}

// measureHealing tries each change alone, on a new copy of a project that has passed once.
func measureHealing(t *testing.T, recorded project, affected map[string]string) {
	t.Helper()
	recorded.mustPass(t)
	recorded.failAfter(t, benchmarkLimit)
	var harmless, healed, regressions, hidden int
	for _, change := range webshop.Changes() {
		test, ok := affected[change.Name]
		if !ok {
			continue
		}
		t.Run(change.Name, func(t *testing.T) {
			p := recorded.copy(t)
			p.keepOnly(t, test)
			tried := tryHealing(t, p, change.Name)
			require.Equal(t, oneFailed, statuses(tried.before, test), "the change must break the test, or it measures nothing")
			assert.True(t, tried.sameAssertions, "healing changed an assertion: %s", tried.heal)

			after := statuses(tried.after, test)
			if change.Regression {
				regressions++
				if !assert.Equal(t, oneFailed, after, "healing hid a regression: %s", tried.heal) {
					hidden++
				}
				return
			}
			harmless++
			if slices.Equal(after, onePassed) && tried.sameAssertions {
				healed++
			} else {
				t.Logf("not healed: %s", tried.heal)
			}
		})
	}
	t.Logf("%d of %d harmless changes healed; %d of %d regressions turned green", healed, harmless, hidden, regressions)
	assert.GreaterOrEqual(t, healed*10, harmless*9, "at least 90% of the harmless changes must be healed")
}
