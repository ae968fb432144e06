package results_test

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/scenario/results"
)

var update = flag.Bool("update", false, "rewrite the expected reports")

// ended is a scenario of one step. The detail is its cause, or its reason for a skip.
func ended(name string, status results.Status, detail string) results.Scenario {
	scenario := results.Scenario{
		File: "books.feature", Line: 3, Feature: "POST /books", FeatureLine: 1, Name: name, Status: status, Duration: 2 * time.Millisecond,
		Steps: []results.Step{{Keyword: "Then ", Text: "the status is 400", Line: 4, Status: status, Duration: time.Millisecond}},
	}
	switch status {
	case results.Skipped:
		scenario.Reason = detail
	case results.Failed, results.Blocked:
		scenario.Failure = &results.Failure{Cause: detail, Blocked: status == results.Blocked}
	}
	return scenario
}

func runOf(scenarios ...results.Scenario) results.Run {
	return results.Run{Scenarios: scenarios}
}

func mixedRun() results.Run {
	failed := ended("A book with 0 pages is refused", results.Failed, "POST /books accepts an invalid request")
	failed.Tags = []string{"@boundary", "@negative"}
	failed.Failure.Expected, failed.Failure.Got, failed.Failure.Repeat = "400", "201 with\n{\"id\": 7}", "curl -d '{\"pages\":0}' http://localhost/books"
	afterwards := ended("A book is created", results.Failed, "after scenario hook failed: no")
	afterwards.File, afterwards.Feature, afterwards.Steps[0].Status = "hooks.feature", "", results.Passed
	known := ended("A long title is refused", results.Failed, "POST /books crashes")
	baseline := results.Baseline{}.Update(runOf(known, ended("Mended", results.Failed, "old")))
	return baseline.Apply(runOf(
		ended("Mended", results.Passed, ""), ended("A book is read back", results.Blocked, "POST /authors was refused"),
		failed, ended("A book with -1 pages is refused", results.Failed, failed.Failure.Cause),
		ended("All books are deleted", results.Skipped, "it is destructive"), known, afterwards,
	))
}

func TestReports(t *testing.T) {
	for name, write := range map[string]func(io.Writer, results.Run) error{
		"report.txt": func(w io.Writer, run results.Run) error {
			return results.WriteText(w, run, results.TextOptions{Dir: "features", Requests: 1630})
		},
		"junit.xml":     results.WriteJUnit,
		"cucumber.json": results.WriteCucumber,
	} {
		var got bytes.Buffer
		require.NoError(t, write(&got, mixedRun()))
		file := filepath.Join("testdata", name)
		if *update {
			require.NoError(t, os.WriteFile(file, got.Bytes(), 0o644))
		}
		want, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), got.String())
	}
}

func text(t *testing.T, run results.Run, options results.TextOptions) string {
	t.Helper()
	var report strings.Builder
	require.NoError(t, results.WriteText(&report, run, options))
	return report.String()
}

func TestALongGroupIsCountedUnlessVerbose(t *testing.T) {
	run := runOf(ended("left aside", results.Skipped, "later"))
	for i := range 1005 {
		run.Scenarios = append(run.Scenarios, ended(fmt.Sprint("case ", i), results.Blocked, "no author"))
	}
	short := text(t, run, results.TextOptions{})
	assert.Contains(t, short, "case 3\n  and 1,001 more\n")
	assert.Equal(t, 1, strings.Count(short, "no author"))
	assert.NotContains(t, short, "left aside")
	verbose := text(t, run, results.TextOptions{Verbose: true})
	assert.Contains(t, verbose, "case 1004\n")
	assert.Contains(t, verbose, "left aside")
}

func TestAPartialRunNeverLooksComplete(t *testing.T) {
	skipped := runOf(ended("a", results.Skipped, "later"))
	assert.Equal(t, "skipped: later (1 scenario)\n1 scenario: 0 passed, 1 skipped; nothing was checked\n", text(t, skipped, results.TextOptions{}))
	assert.Equal(t, "skipped: later (1 scenario)\n2 scenarios; would send 3 requests, 1 write among them\n", text(t, runOf(ended("a", results.Skipped, "later"), ended("b", results.Skipped, results.DryRunReason)), results.TextOptions{DryRun: true, Requests: 3, Writes: 1}))
	stopped := runOf(ended("a", results.Passed, ""))
	stopped.Stopped, stopped.Unselected = true, 2
	assert.Equal(t, "1 scenario: 1 passed; 2 not selected; stopped early\n", text(t, stopped, results.TextOptions{}))
}

func TestTextStaysTextInXML(t *testing.T) {
	const awkward, spelled = "</a> ]]> &amp; \"é\" \x00\x1b\xff\uffff", `</a> ]]> &amp; "é" \x00\x1b\xff\uffff`
	var report bytes.Buffer
	require.NoError(t, results.WriteJUnit(&report, runOf(ended(awkward, results.Failed, awkward))))
	var read struct {
		Case struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal(report.Bytes(), &read))
	assert.Equal(t, spelled, read.Case.Name)
	assert.Contains(t, read.Case.Failure, spelled)
}
