package bookshop_test

import (
	"encoding/xml"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec" // qagen:allow process: runs the tools that test the sample API
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
)

// A tool is a tester that the benchmark measures.
type tool struct {
	name string
	// setUp is the time of the work done once, before any service is tested.
	setUp time.Duration
	run   func(t *testing.T, url string) outcome
}

// An outcome is the result of running a program once.
type outcome struct {
	exit   int
	output string
	took   time.Duration
	// failures are worded so that one cause reads the same in every run.
	failures []string
}

// against runs the tool on a new server with the given faults.
func (tl tool) against(t *testing.T, faults ...string) outcome {
	t.Helper()
	h, err := bookshop.New(faults...)
	require.NoError(t, err)
	server := httptest.NewServer(h)
	defer server.Close()
	return tl.run(t, server.URL)
}

// execute runs a program in dir. Any exit but 0 or 1 ends the test.
func execute(t *testing.T, dir, program string, args ...string) outcome {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	start := time.Now()
	output, err := cmd.CombinedOutput()
	took := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		require.NoError(t, err, "%s could not do its work:\n%s", cmd, output)
	}
	return outcome{exit: cmd.ProcessState.ExitCode(), output: string(output), took: took}
}

func description(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("openapi.yaml")
	require.NoError(t, err)
	return path
}

func newQagen(t *testing.T) tool {
	t.Helper()
	dir := t.TempDir()
	// Windows needs the extension, and other systems don't mind it.
	program, suite := filepath.Join(dir, "qagen.exe"), filepath.Join(dir, "features")
	built := execute(t, ".", "go", "build", "-o", program, "github.com/qagen/qagen/cmd/qagen")
	require.Zero(t, built.exit, built.output)
	generated := execute(t, dir, program, "generate", description(t), "--out", suite)
	require.Zero(t, generated.exit, generated.output)

	return tool{"qagen", generated.took, func(t *testing.T, url string) outcome {
		t.Helper()
		got := execute(t, t.TempDir(), program, "run", suite,
			"--base-url", url, "--token", bookshop.Token, "--other-token", bookshop.OtherToken)
		if got.exit == 1 {
			got.failures = []string{"the suite failed"}
		}
		return got
	}}
}

func newSchemathesis(t *testing.T, program string) tool {
	t.Helper()
	program, err := exec.LookPath(program)
	require.NoError(t, err)
	program, err = filepath.Abs(program)
	require.NoError(t, err)

	return tool{"schemathesis", 0, func(t *testing.T, url string) outcome {
		t.Helper()
		// It replays the examples that it saved in its working folder, so each run gets a new one.
		dir := t.TempDir()
		junit := filepath.Join(dir, "junit.xml")
		got := execute(t, dir, program, "run", description(t), "--url", url, "--checks", "all", "--seed", "1",
			"--header", "Authorization: Bearer "+bookshop.Token, "--no-color", "--report", "junit", "--report-junit-path", junit)
		data, err := os.ReadFile(junit)
		require.NoError(t, err, got.output)
		var parsed struct {
			Failures []string `xml:"testsuite>testcase>failure"`
			Errors   []string `xml:"testsuite>testcase>error"`
		}
		require.NoError(t, xml.Unmarshal(data, &parsed))
		for _, text := range parsed.Errors {
			t.Log("an error of its own, which catches nothing:", text)
		}
		got.failures = causes(strings.Join(parsed.Failures, "\n"))
		require.False(t, got.exit == 1 && len(got.failures) == 0, "it failed, but its report names no failure:\n%s", got.output)
		return got
	}}
}

var (
	failedCase  = regexp.MustCompile(`(?m)^\d+\. Test Case ID: `)
	failedCheck = regexp.MustCompile(`(?m)^- (.+)$`)
	statusLine  = regexp.MustCompile(`(?m)^\[\d{3}\]`)
	refusalText = regexp.MustCompile(`"message":"((?:[^"\\]|\\.)*)"`)
	digits      = regexp.MustCompile(`\d+`)
)

// causes names each failure in a Schemathesis report by its check, the status
// and the service's reason for refusing. By check and operation alone, a false
// alarm about one field would hide a fault in another.
func causes(report string) []string {
	var all []string
	for _, text := range failedCase.Split(report, -1) {
		answer := statusLine.FindString(text)
		if m := refusalText.FindStringSubmatch(text); m != nil {
			answer += " " + digits.ReplaceAllString(m[1], "N")
		}
		for _, m := range failedCheck.FindAllStringSubmatch(text, -1) {
			all = append(all, m[1]+" "+answer)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestFailuresAreToldApartByCause(t *testing.T) {
	refused := func(status, message string) string {
		return "1. Test Case ID: x\n\n- Valid request rejected\n\n" + status + " Refused:\n\n    `{\"message\":\"" + message + "\"}`\n"
	}
	assert.Equal(t,
		[]string{"Valid request rejected [400] title: too long", "Valid request rejected [422] no author N"},
		causes(refused("[422]", "no author 7")+refused("[400]", "title: too long")+refused("[422]", "no author 81")))
}
