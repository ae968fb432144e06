//go:build unix

package suiterun_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/scenario/results"
)

// scripted gives a suite whose runner is a shell script. There, "say TYPE NAME FIELDS" sends an event.
func scripted(t *testing.T, script string) suiterun.Options {
	t.Helper()
	dir := project(t, files{"tests/test_a.py": "assert total == due\n", "python": `#!/bin/sh
say() { printf 'noise@@qagen-event {"type": "%s", "test": {"file": "%s/test_a.py", "name": "%s", "line": 1}%s}\n' "$1" "$PWD" "$2" "${3:+, $3}"; }
` + script})
	return suiterun.Options{Dir: dir + "/tests", Python: dir + "/python", Isolation: sandbox.Options{Mode: sandbox.None}}
}

func TestFailuresAreRead(t *testing.T) {
	cases := []struct {
		messages             []string
		cause, expected, got string
	}{
		{[]string{"Error: \x1b[2mexpect(\x1b[22mlocator).toHaveText(expected) failed\n\nLocator:  getByTestId('total')\nExpected: \"6\"\nReceived: \"5\""},
			"expect(locator).toHaveText(expected) failed: getByTestId('total')", `"6"`, `"5"`},
		{[]string{"Error: expect(locator).toBeVisible() failed\n\nLocator: getByText('Paid')\nExpected: visible\nError: element(s) not found"},
			"expect(locator).toBeVisible() failed: getByText('Paid')", "visible", "element(s) not found"},
		{[]string{"Test timeout of 30000ms exceeded.", "Error: locator.click: Test timeout of 30000ms exceeded.\nCall log:\n  - waiting for locator('#pay')"},
			"locator.click timed out waiting for locator('#pay')", "", ""},
		{[]string{"Test timeout of 30000ms exceeded."}, "Test timeout of 30000ms exceeded.", "", ""},
		{[]string{"Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:41234/cart"}, "page.goto: net::ERR_CONNECTION_REFUSED at /cart", "", ""},
		{[]string{"AssertionError: Locator expected to have count '2'\nActual value: 3 \nCall log:\n  - waiting for get_by_role(\"row\")"},
			`Locator expected to have count '2': get_by_role("row")`, "to have count '2'", "3"},
		{[]string{"AssertionError: assert 41 == 42"}, "assert total == due", "42", "41"},
		{[]string{"ValueError: hunter22 is wrong"}, "ValueError: [hidden] is wrong", "", ""},
		{[]string{"Error: Executable doesn't exist at /c/webkit-2/run.sh"},
			"Playwright's webkit was not found; install it with 'npx playwright install webkit', or choose another --playwright-project", "", ""},
		{[]string{"Error: page.goto: Protocol error (Page.navigate): Cannot navigate to invalid URL"}, "the suite has no base URL; name the server with --base-url", "", ""},
		{[]string{"Error: browserType.launch: Failed to launch chromium because executable doesn't exist at /gone/chrome"},
			"the suite's own executablePath is missing, or the sandbox hides it; name a browser with --chromium", "", ""},
		{nil, "the test failed with no message", "", ""},
	}
	script := ""
	for i, c := range cases {
		var errs []string
		for _, message := range c.messages {
			quoted, err := json.Marshal(message)
			require.NoError(t, err)
			errs = append(errs, `{"message": `+strings.ReplaceAll(string(quoted), "'", `\u0027`)+`, "stack": [{"file": "/lib/x.py"}, {"file": "'$PWD'/test_a.py", "line": 1}]}`)
		}
		script += fmt.Sprintf("say ended %d '\"status\": \"failed\", \"errors\": [%s]'\n", i, strings.Join(errs, ","))
	}
	options := scripted(t, script)
	options.Secrets, options.Chromium = []string{"hunter22"}, options.Python // Any program will do for a browser.
	scenarios := mustRun(t, options).Run.Scenarios
	require.Len(t, scenarios, len(cases))
	for i, c := range cases {
		failure := scenarios[i].Failure
		assert.Equal(t, []string{c.cause, c.expected, c.got}, []string{failure.Cause, failure.Expected, failure.Got})
	}
	assert.Equal(t, []results.Frame{{File: "test_a.py", Line: 1}}, scenarios[0].Failure.Stack)
}

func TestRepeatsAndRetries(t *testing.T) {
	options := scripted(t, `
say ended retried '"status": "failed", "retried": true'; say ended retried '"status": "passed"'
say ended steady '"status": "passed"'
if [ -e ran ]; then say ended repeated '"status": "failed", "reason": "no"'; exit 1; fi
: > ran; say ended repeated '"status": "passed"'`)
	options.Repeat = 2
	assert.Equal(t, []string{"test_a.py retried: passed, flaky", "test_a.py steady: passed", "test_a.py repeated: failed, flaky: the test failed with no message"},
		verdicts(mustRun(t, options)))
}

func TestARunnerThatFailsIsNeverGreen(t *testing.T) {
	for script, want := range map[string]string{
		"echo 'E   ImportError: no shop'; exit 4":   ". (outside any test): failed: ImportError: no shop",
		`say ended a '"status": "passed"'; exit 1`:  ". (outside any test): failed: pytest ended with exit code 1",
		"say listed a; say started a; exit 0":       "test_a.py a: failed: the runner ended during the test, with exit code 0",
		"say listed a; echo '@@qagen-event {oops!'": "test_a.py a: skipped: it did not run, since the run stopped or an earlier test failed",
	} {
		result := mustRun(t, scripted(t, script))
		assert.Contains(t, verdicts(result), want)
		assert.False(t, result.Run.Clean())
	}
	_, err := suiterun.Run(t.Context(), scripted(t, "exit 5"))
	require.ErrorContains(t, err, "the runner found no tests")
	_, err = suiterun.Run(t.Context(), scripted(t, "echo 'python: No module named pytest' >&2; exit 1"))
	require.ErrorContains(t, err, "pip install pytest")
}

func TestOnlyFilesOfTheTestAreKept(t *testing.T) {
	options := scripted(t, `echo private > ../private; ln -s ../private link; mkfifo pipe; echo mine > note
say ended a '"status": "failed", "attachments": [{"path": "'$PWD'/link"}, {"path": "'$PWD'/../private"}, {"path": "'$PWD'/pipe"}, {"path": "'$PWD'/note", "name": "note"}]'`)
	result := mustRun(t, options)
	assert.Equal(t, []results.ArtifactKind{results.Attachment}, kinds(result.Run.Scenarios[0]))
	assert.Equal(t, 3, strings.Count(strings.Join(result.Warnings, "\n"), "a file of the test is not kept"))
}

type onOutput func(line string)

func (f onOutput) Write(line []byte) (int, error) {
	f(string(line))
	return len(line), nil
}

func TestAnInterruptedRunIsKept(t *testing.T) {
	options := scripted(t, `say listed a; say listed b; say started a; say ended a '"status": "passed"'; say started b; exec sleep 600`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Output = onOutput(func(line string) {
		if strings.HasPrefix(line, "passed") {
			cancel()
		}
	})
	_, err := suiterun.Run(ctx, options)
	require.ErrorIs(t, err, context.Canceled)
	kept, err := suiterun.Load(options.Dir, runs.Last)
	require.NoError(t, err)
	assert.True(t, kept.Run.Stopped)
	assert.Equal(t, "2 scenarios: 1 passed, 1 skipped", kept.Run.Counts().String())
	assert.Equal(t, []suiterun.Suite{{Root: options.Dir, Runner: suiterun.Pytest}}, kept.Suites)
}

func TestModelCodeNeedsIsolationOrConsent(t *testing.T) {
	options := scripted(t, `: > ran; say ended a '"status": "passed"'`)
	require.NoError(t, os.WriteFile(options.Dir+"/page.py", []byte("pass  # qagen:model"), 0o644))
	_, err := suiterun.Run(t.Context(), options)
	require.ErrorIs(t, err, suiterun.ErrUnisolated)
	require.ErrorContains(t, err, "page.py")
	assert.NoFileExists(t, options.Dir+"/ran")

	options.AllowUnisolated = true
	assert.Contains(t, mustRun(t, options).Warnings[0], "the tests are not isolated")
}
