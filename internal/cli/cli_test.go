package cli_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
	"github.com/qagen/qagen/internal/leaktest"
)

var sample = filepath.Join("..", "..", "examples", "shop", "requirements.md")

func TestMain(m *testing.M) {
	testscript.Main(leaktest.Suite{M: m}, map[string]func(){"qagen": func() { os.Exit(cli.Main()) }})
}

func TestJourneys(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true, RequireUniqueNames: true, UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "model": serveModel, "replace": replace},
	})
}

// exits runs a program and demands an exit code: "exits 2 qagen parse".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	var exit interface{ ExitCode() int }
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}

// replace edits a file as a person would: "replace FILE OLD NEW".
func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 || !strings.Contains(ts.ReadFile(args[0]), args[1]) {
		ts.Fatalf("usage: replace FILE OLD NEW, where the file has OLD")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(ts.ReadFile(args[0]), args[1], args[2], 1)), 0o644))
}

func run(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	code = cli.Run(t.Context(), args, cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &errs})
	return out.String(), errs.String(), code
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	const controls = "\x1b]0;title\a \u009b2J \u202e\x7f"
	document := "## R-1 Paint " + controls + "\n\n" + strings.Repeat("Some words about painting. ", 40) +
		"\n\nAcceptance criteria:\n1. The system shall print " + controls + " quickly.\n"
	for _, args := range [][]string{
		{"parse"}, {"parse", "--json"}, {"plan"}, {"plan", "--json"}, {"generate", "--out", "-"}, {"generate", "--dry-run", "--json"},
	} {
		stdout, stderr, code := run(t, document, append(args, "-", "missing"+controls)...)
		require.Equal(t, 1, code, stderr)
		assert.Contains(t, stdout, "Paint", args)
		assert.Contains(t, stderr, `missing\x1b]0;title\x07 \u009b2J \u202e\x7f`, args)
		assert.False(t, strings.ContainsAny(stdout+stderr, "\x1b\a\u009b\u202e\x7f"), "%q: %q", args, stdout+stderr)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputFailsTheRun(t *testing.T) {
	var stderr bytes.Buffer
	assert.Equal(t, 2, cli.Run(t.Context(), []string{"parse", sample}, cli.Streams{Out: fullDisk{}, Err: &stderr}))
	assert.Contains(t, stderr.String(), "qagen: write to standard output: no space left\n")
}

func TestAnInterruptedRunWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var output bytes.Buffer
	out := filepath.Join(t.TempDir(), "features")
	assert.Equal(t, 2, cli.Run(ctx, []string{"generate", sample, "--out", out}, cli.Streams{Out: &output, Err: &output}))
	assert.Equal(t, "qagen: interrupted\n", output.String())
	assert.NoDirExists(t, out)
}
