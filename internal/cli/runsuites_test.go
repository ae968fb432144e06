//go:build unix

package cli_test

import (
	"encoding/json"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
)

// addSuite puts a pytest suite beside the features. A script stands in for its runner, and
// ends the one test as the file "verdict" says.
func addSuite(t *testing.T) {
	t.Helper()
	writeFile(t, "features/e2e/conftest.py", "")
	writeFile(t, "features/e2e/test_glow.py", "")
	writeFile(t, "features/e2e/verdict", "passed")
	require.NoError(t, os.WriteFile("python", []byte(`#!/bin/sh
test='"test": {"file": "'$PWD'/test_glow.py", "name": "test_glows", "line": 3, "tags": ["@glow"]}'
echo '@@qagen-event {"type": "listed", '$test'}'
case "$*" in *--collect-only*) exit;; esac
echo "the key is $LAMP_KEY$QAGEN_TOKEN"
read verdict < verdict
[ "$verdict" = crash ] && exit 3
echo '@@qagen-event {"type": "ended", '$test', "status": "'$verdict'", "errors": [{"message": "it is dark"}]}'
`), 0o755))
	t.Setenv("QAGEN_PYTHON", "./python")
	t.Setenv("QAGEN_ISOLATION", "none")
}

func TestFeaturesAndSuitesMakeOneRun(t *testing.T) {
	l := newLamp(t)
	addSuite(t)
	t.Setenv("LAMP_KEY", "wick-and-oil")
	stdout, stderr := l.run(t, 0, "--json", "--pass-env", "LAMP_KEY", "--junit", "junit.xml")
	var output cli.RunOutput
	require.NoError(t, json.Unmarshal([]byte(stdout), &output))
	assert.Equal(t, "3 scenarios: 2 passed, 1 skipped", output.Summary.String())
	assert.Contains(t, stderr, "passed  features/e2e/test_glow.py:3: test_glows")
	assert.Contains(t, readFile(t, "junit.xml"), "test_glows")
	assert.Regexp(t, `(?s)The lamp is on.*"the key is \[hidden\]".*test_glows`, readFile(t, output.Folder+"/log.jsonl"))

	for filter, want := range map[string]string{"--tags=@glow": "test_glows", "--tags=@smoke": "The lamp is on", "--grep=IS on$": "The lamp is on"} {
		stdout, _ = l.run(t, 0, filter, "--json")
		require.NoError(t, json.Unmarshal([]byte(stdout), &output))
		require.Len(t, output.Scenarios, 1, filter)
		assert.Equal(t, want, output.Scenarios[0].Name)
		assert.Equal(t, 2, output.Unselected)
	}
	_, stderr = l.run(t, 2, "--tags", "@glo")
	assert.Contains(t, stderr, "did you mean @glow?")
	stdout, _ = l.run(t, 0, "--dry-run")
	assert.Contains(t, stdout, "would run 1 test,")

	stdout, _, code := run(t, "", "runs", "features")
	assert.Zero(t, code)
	assert.Regexp(t, `^(\S+  \d scenarios?: .*\n){4}4 runs, 0 flaky tests\n$`, stdout)
	_, stderr, code = run(t, "", "generate", "lamp.yaml")
	assert.Zero(t, code, stderr)
	assert.NotContains(t, stderr, ".qagen/runs")
}

func TestABaselineKnowsAFailedTestButNoBrokenSuite(t *testing.T) {
	l := newLamp(t)
	addSuite(t)
	writeFile(t, "features/e2e/verdict", "failed")
	l.run(t, 1)
	l.run(t, 0, "--update-baseline")
	stdout, _ := l.run(t, 0)
	assert.Contains(t, stdout, "known: it is dark")

	writeFile(t, "features/e2e/verdict", "crash")
	_, stderr := l.run(t, 2, "--update-baseline")
	assert.Contains(t, stderr, "the baseline is not updated")
	assert.Contains(t, readFile(t, "features/baseline.yaml"), "it is dark")
}

func TestFlakyScenariosAreNamed(t *testing.T) {
	const line = "flaky: features/lamp/own.feature: The lamp is on (failed in 2 of 3 runs"
	schema, err := validator.NewCompiler().Compile(schemaPath("runs"))
	require.NoError(t, err)
	l := newLamp(t)
	var stdout string
	for i, status := range []int64{http.StatusNotFound, http.StatusNoContent, http.StatusNotFound} {
		assert.NotContains(t, stdout, "flaky")
		l.status.Store(status)
		stdout, _ = l.run(t, 1-i%2)
	}
	assert.Contains(t, stdout, line)
	stdout, _, _ = run(t, "", "runs", "features", "--flaky")
	assert.True(t, strings.HasPrefix(stdout, line), stdout)

	for _, args := range [][]string{{"runs", "features", "--json"}, {"runs", "features", "last", "--json"}} {
		stdout, _, _ = run(t, "", args...)
		value, err := validator.UnmarshalJSON(strings.NewReader(stdout))
		require.NoError(t, err)
		require.NoError(t, schema.Validate(value))
		assert.Contains(t, stdout, "The lamp is on")
	}
}

func TestFlagsOfSuitesAreChecked(t *testing.T) {
	newLamp(t)
	addSuite(t)
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	refusals := map[string]string{
		"--pass-env=KEY=sesame": "without its value", "--base-url=localhost:3000": "must begin with http", "--grep=(": "no regular expression",
		"--grep=nothing": "selects none of the 1 test", "--memory-limit=4": "with its unit", "--test-timeout=5": "with its unit",
		"--playwright-project=a": "have none", "--writable=gone": "no such file",
	}
	if runtime.GOOS == "linux" {
		refusals["--headed"] = "needs a display"
	}
	for flag, want := range refusals {
		stdout, stderr, code := run(t, "", "run", "features/e2e", flag)
		assert.Equal(t, 2, code, flag)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, want)
		assert.NotContains(t, stderr, "sesame")
	}
	_, stderr, code := run(t, "", "run", "features/e2e", "--timeout", "3s")
	assert.Zero(t, code)
	assert.Contains(t, stderr, "--timeout is for API features, and this folder has none; use --test-timeout")
}
