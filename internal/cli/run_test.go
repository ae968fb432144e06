package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
)

const (
	lampSecret      = "open,sesame=="
	lampDescription = `openapi: 3.0.3
info: {title: Lamp, version: "1"}
security: [{bearer: []}]
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
paths:
  /lamp:
    get:
      responses:
        "204": {description: It is on.}
        "401": {description: No credentials.}
        "404": {description: It is gone.}
`
	lampFeature = `Feature: GET /lamp
  Background:
    Given I am authorized
    And a request to "GET /lamp"

  @smoke
  Scenario: The lamp is on
    When I send it
    Then the status is 204

  @later
  Scenario: The lamp is dimmed
    Given it is skipped because "it has no dimmer"
`
)

// lamp is a server, and a working folder with "features" for it.
type lamp struct {
	url    string
	status atomic.Int64
	// calls counts the authorized requests, each of which calls any onCall.
	calls  atomic.Int64
	onCall atomic.Pointer[context.CancelFunc]
}

func newLamp(t *testing.T) *lamp {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "lamp.yaml", lampDescription)
	_, stderr, code := run(t, "", "generate", "lamp.yaml")
	require.Zero(t, code, stderr)
	generated, err := filepath.Glob("features/lamp/*.feature")
	require.NoError(t, err)
	for _, file := range generated {
		require.NoError(t, os.Remove(file))
	}
	writeFile(t, "features/lamp/own.feature", lampFeature)

	l := &lamp{}
	l.status.Store(http.StatusNoContent)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+lampSecret {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		l.calls.Add(1)
		if onCall := l.onCall.Load(); onCall != nil {
			(*onCall)()
		}
		w.WriteHeader(int(l.status.Load()))
	}))
	t.Cleanup(server.Close)
	l.url = server.URL
	return l
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func (l *lamp) args(more ...string) []string {
	return append([]string{"run", "features", "--base-url", l.url, "--token", lampSecret}, more...)
}

func (l *lamp) run(t *testing.T, want int, more ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, code := run(t, "", l.args(more...)...)
	require.Equal(t, want, code, stdout+stderr)
	require.NotContains(t, stdout+stderr, "sesame")
	return stdout, stderr
}

func TestRunReportsAndExits(t *testing.T) {
	l := newLamp(t)
	writeFile(t, "features/story.feature", "Feature: A story\nScenario: s\nWhen I wish\n")
	stdout, stderr := l.run(t, 0)
	assert.Regexp(t, `it has no dimmer.*\n2 scenarios: 1 passed, 1 skipped; \d+ requests?\n$`, stdout)
	assert.Contains(t, stderr, "left out 1 feature with no API description: story.feature")

	stdout, _ = l.run(t, 1, "--tags", "not @smoke")
	assert.Contains(t, stdout, "nothing was checked")

	l.status.Store(http.StatusInternalServerError)
	stdout, _ = l.run(t, 1, "--junit", "out/junit.xml", "--cucumber", "out/cucumber.json", "--concurrency", "2")
	assert.Contains(t, stdout, "features/lamp/own.feature:7: The lamp is on")
	assert.Contains(t, stdout, "curl")
	assert.Contains(t, readFile(t, "out/junit.xml"), "<failure")
	assert.Contains(t, readFile(t, "out/cucumber.json"), `"failed"`)
	assert.NotContains(t, readFile(t, "out/junit.xml")+readFile(t, "out/cucumber.json"), "sesame")
}

func TestRunJSONFitsItsSchema(t *testing.T) {
	schema, err := validator.NewCompiler().Compile(schemaPath("run"))
	require.NoError(t, err)
	l := newLamp(t)
	l.status.Store(http.StatusInternalServerError)
	stdout, _ := l.run(t, 1, "--json")
	value, err := validator.UnmarshalJSON(strings.NewReader(stdout))
	require.NoError(t, err)
	require.NoError(t, schema.Validate(value))
	var output cli.RunOutput
	require.NoError(t, json.Unmarshal([]byte(stdout), &output))
	assert.Equal(t, "2 scenarios: 0 passed, 1 failed, 1 skipped", output.Summary.String())
	assert.Equal(t, output.Summary, output.Counts())
}

func TestADryRunSendsAndWritesNothing(t *testing.T) {
	l := newLamp(t)
	stdout, _ := l.run(t, 0, "--dry-run", "--junit", "junit.xml")
	assert.Regexp(t, `^skipped: it has no dimmer \(1 scenario\)\n2 scenarios; would send \d+ requests?, 0 writes among them\n$`, stdout)
	assert.Zero(t, l.calls.Load())
	assert.NoFileExists(t, "junit.xml")
}

func TestRunKeepsABaseline(t *testing.T) {
	const baseline = "features/baseline.yaml"
	l := newLamp(t)
	l.status.Store(http.StatusInternalServerError)
	_, stderr := l.run(t, 0, "--update-baseline")
	assert.Contains(t, stderr, "1 known deviation; added 1, removed 0")
	writeFile(t, baseline, readFile(t, baseline)+"    reason: the bulb is on order\n")
	stdout, _ := l.run(t, 0)
	assert.Contains(t, stdout, "0 passed, 1 known, 1 skipped")

	l.run(t, 1, "--update-baseline", "--tags", "@later")
	assert.Contains(t, readFile(t, baseline), "the bulb is on order")

	l.status.Store(http.StatusNoContent)
	stdout, _ = l.run(t, 0)
	assert.Contains(t, stdout, "passing now (1 deviation)\n  features/lamp/own.feature: The lamp is on")
	l.run(t, 0, "--update-baseline")
	assert.Contains(t, readFile(t, baseline), "deviations: []")

	writeFile(t, baseline, "version: 9")
	_, stderr = l.run(t, 2, "--update-baseline")
	assert.Contains(t, stderr, "upgrade qagen")
}

func TestRunTakesItsSettingsFromEachLayer(t *testing.T) {
	l := newLamp(t)
	writeFile(t, "ci/qagen.yaml", fmt.Sprintf("junit: junit.xml\nprofiles:\n  local:\n    base-url: %s\n    credential: [%q]\n", l.url, "bearer="+lampSecret))
	t.Setenv("QAGEN_TAGS", "@smoke")
	stdout, stderr, code := run(t, "", "run", "features", "--config", "ci/qagen.yaml", "--profile", "local")
	require.Zero(t, code, stdout+stderr)
	assert.Contains(t, stdout, "1 scenario: 1 passed")
	assert.FileExists(t, "ci/junit.xml")

	t.Setenv("QAGEN_CREDENTIAL", "other/bearer=barley\nbearer="+lampSecret)
	stdout, stderr, code = run(t, "", "run", "features", "--base-url", l.url)
	require.Zero(t, code, stdout+stderr)
	stdout, _ = l.run(t, 0, "--help")
	assert.Contains(t, stdout, "--credential")
}

func TestARunThatCannotStartIsOneLine(t *testing.T) {
	l := newLamp(t)
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()
	writeFile(t, "stories/a.feature", "Feature: A story\n")
	for want, args := range map[string][]string{
		"name one folder":             l.args("sesame"),
		"no such folder":              {"run", "nowhere", "--base-url", l.url},
		"this is a file":              {"run", "lamp.yaml", "--base-url", l.url},
		"no API features":             {"run", "stories", "--base-url", l.url, "--credential", "bearer=sesame"},
		"name the server":             {"run", "features"},
		"SCHEME=SECRET":               l.args("--credential", "sesame=="),
		"rate must be":                l.args("--rate", "NaN"),
		"timeout must be":             l.args("--timeout", "5"),
		"concurrency must be":         l.args("--concurrency", "0"),
		"malformed":                   l.args("--tags", "@a and"),
		"did you mean @smoke?":        l.args("--tags", "@smok"),
		"read the baseline":           l.args("--baseline", "none.yaml"),
		"no failures to record":       l.args("--dry-run", "--update-baseline"),
		gone.Listener.Addr().String(): l.args("--base-url", gone.URL),
	} {
		stdout, stderr, code := run(t, "", args...)
		assert.Equal(t, 2, code, want)
		assert.Empty(t, stdout)
		assert.Regexp(t, "^qagen: .*\n$", stderr)
		assert.Contains(t, stderr, want)
		assert.NotContains(t, stderr, "sesame")
	}
	assert.Zero(t, l.calls.Load())
}

func TestAnInterruptedRunReportsWhatItHas(t *testing.T) {
	l := newLamp(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l.onCall.Store(&cancel)
	var stdout, stderr bytes.Buffer
	assert.Equal(t, 2, cli.Run(ctx, l.args("--junit", "junit.xml"), cli.Streams{Out: &stdout, Err: &stderr}))
	assert.Equal(t, "qagen: interrupted\n", stderr.String())
	assert.Contains(t, stdout.String(), "stopped early")
	assert.Contains(t, readFile(t, "junit.xml"), "the run stopped")
}
