package heal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/scenario/results"
)

// misclickingLab has a test that clicks the second tool, and fails later unless it names the export.
func misclickingLab(t *testing.T, edits ...string) *lab {
	t.Helper()
	l := newLab(t, test("exports", openCart, "await page.locator('.tools button:nth-child(2)').click();", expectTotal))
	l.release(screen{}, edits...)
	l.meddle = func(test *results.Scenario, _ *[]byte) {
		if !strings.Contains(l.read(specFile), "name: 'Export CSV'") {
			test.Status, test.Failure = results.Failed, &results.Failure{Cause: "no file was exported"}
		}
	}
	return l
}

func TestAClickThatLandedOnANeighbourIsMendedWhereItHappened(t *testing.T) {
	l := misclickingLab(t, `<div class="tools">`, `<div class="tools"><button type="button">Compare goods</button>`)

	report, text := l.heal(apply)

	require.True(t, report.Clean(), text)
	assert.Contains(t, l.read(specFile), "await page.getByRole('button', { name: 'Export CSV' }).click();")
	assert.Contains(t, report.Findings[0].Cause, "finds another element")
}

func TestAClickOnTheNeighbourOfAGoneButtonIsNotMended(t *testing.T) {
	finding, _ := misclickingLab(t, `<button type="button">Export CSV</button>`, "").mustNotChange(apply)
	assert.Equal(t, heal.Left, finding.Outcome)
}
