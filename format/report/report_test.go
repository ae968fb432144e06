package report_test

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/report"
	"github.com/qagen/qagen/internal/ownfile"
)

// standings gives each criterion's status and marks, as a browser without scripts shows them.
func standings(page string) []string {
	var found []string
	for _, match := range regexp.MustCompile(`<li><b>([^<]+):</b>`).FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestEachCriterionShowsHowItStands(t *testing.T) {
	page, summary := helpDesk(t).report(helpDeskRun...)
	assert.Subset(t, standings(page), []string{
		"T-1.1 partly covered, 1 of 3 passed, 1 flaky",
		"T-1.2 covered, 0 of 3 passed, 2 assumed",
		"T-1.3 in question",
		"T-1.4 covered, 1 failing",
		"T-1.5 uncovered, 1 stale",
		"T-1.6 left out, 2 waived",
		"T-1.7 covered, manual",
		"T-2.2 covered, 0 of 1 passed, only restated",
	})
	assert.Equal(t, report.Summary{Criteria: 14, Covered: 10, PartlyCovered: 1, Uncovered: 1, InQuestion: 1, LeftOut: 1, Results: 4, UnmatchedResults: 1}, summary)
	assert.NotContains(t, page, "--secret")
}

func TestAQuestionOutranksCoverageAndAGapAQuestion(t *testing.T) {
	p := newProject(t, map[string]string{"a.md": "## A-1 Name\nAcceptance criteria:\n1. The name must be at most 5 characters.\n2. The name must be at least 10 characters.\n"})
	page, _ := p.report()
	assert.Equal(t, []string{"A-1.1 in question", "A-1.2 in question"}, standings(page))

	p.replace("features/a/name.feature", `.*\| 10 .*\n`, "")
	page, _ = p.report()
	assert.Equal(t, []string{"A-1.1 in question", "A-1.2 partly covered, 1 question"}, standings(page))
}

func TestAPartialReportSaysSo(t *testing.T) {
	p := newProject(t, map[string]string{"a.md": "## A-1 Sign up\nAcceptance criteria:\n1. The name must be 2 to 9 characters long.\n"})
	p.configure(qagen.Config{Coverage: coverage.Options{Max: 1}})
	p.write("features/broken.feature", "Scenario: no feature\nGiven\n| a\n")
	page, summary := p.report()
	assert.Equal(t, []string{"A-1.1 covered, 3 omitted"}, standings(page))
	assert.Equal(t, 1, summary.Errors)
	assert.Contains(t, page, "This report is incomplete")
}

func TestTheSameInputGivesTheSameBytesInAnyFolder(t *testing.T) {
	first, _ := helpDesk(t).report(helpDeskRun...)
	second, _ := helpDesk(t).report(helpDeskRun...)
	assert.Equal(t, first, second)
	assert.Contains(t, first, "features/tickets/work-on-a-ticket.feature")
}

func TestNoTextBecomesMarkup(t *testing.T) {
	var page strings.Builder
	_, err := report.Write(t.Context(), &page, report.Input{Check: helpDesk(t).check(helpDeskRun...), Title: "</title><img src=x>", Results: "<img src=y>"})
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(page.String(), "<script"))
	assert.Equal(t, 1, strings.Count(page.String(), "</noscript>"))
	assert.NotContains(t, page.String(), "<img")
	data := regexp.MustCompile(`(?s)application/json">(.*?)</script>`).FindStringSubmatch(page.String())[1]
	assert.True(t, json.Valid([]byte(data)))
	assert.Contains(t, data, "window.hacked = 3")
}

func TestOnlyAReportIsTakenForOne(t *testing.T) {
	var page strings.Builder
	_, err := report.Write(t.Context(), &page, report.Input{})
	require.NoError(t, err)
	assert.True(t, ownfile.IsReport(strings.NewReader(page.String())))
	for _, other := range []string{"", `<!doctype html><html lang="en"><head><title>Our own page</title>`, "# Notes\n" + page.String()} {
		assert.False(t, ownfile.IsReport(strings.NewReader(other)))
	}
}

func TestAFailedWriteIsAnError(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	_, err := report.Write(t.Context(), writer, report.Input{})
	require.ErrorIs(t, err, io.ErrClosedPipe)
}
