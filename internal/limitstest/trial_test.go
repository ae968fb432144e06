package limitstest_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30

	// The kernel ends a run at these. Processor time does not depend on the machine's load.
	memoryCap  = gibibyte
	secondsCap = 20
	// longestOutput keeps a refusal from quoting the input whole.
	longestOutput = 20_000
)

// trial is one run of the command on input that passes a limit.
type trial struct {
	// row is the first cell of a row in the table.
	row, name string
	// before is a command that must succeed, before the files are written.
	before string
	// files are written beside shop.md, shop.yaml and ask.yaml, which are sound.
	files files
	stdin io.Reader
	// command is split at its spaces. SERVER stands for the URL of one whose responses never end.
	command string
	exit    int
	says    string
	// memory and seconds replace the caps.
	memory, seconds int
}

// files holds each file's content by its path.
type files map[string]content

// content fills a file only when its trial runs, since some are large.
type content func(file *os.File) error

const (
	soundDocument = "## PAY-1 Pay\n\nAcceptance criteria:\n1. The amount must be at least 5 euros.\n"
	soundWorkflow = "version: 1\nsteps: [{id: name, prompt: Who are you}]\n"
	soundAPI      = "openapi: 3.0.3\ninfo: {title: Shop, version: '1'}\npaths:\n  /books:\n    get:\n      responses: {'200': {description: The books.}}\n"
)

func (f files) write(t *testing.T, dir string) {
	t.Helper()
	for name, fill := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		file, err := os.Create(path)
		require.NoError(t, err)
		require.NoError(t, fill(file))
		require.NoError(t, file.Close())
	}
}

// capped prepares the command in a folder. Two threads keep the caps the same on any machine.
func capped(t *testing.T, dir string, memory, seconds int, command string) *exec.Cmd {
	t.Helper()
	args := []string{"--core=0", fmt.Sprint("--data=", memory), fmt.Sprint("--cpu=", seconds), "--", toolchain.Qagen(t)}
	run := exec.CommandContext(t.Context(), toolchain.Program(t, "prlimit"), append(args, strings.Fields(command)...)...)
	run.Dir, run.Env = dir, append(os.Environ(), "GOMAXPROCS=2", "GOGC=100", "NO_COLOR=1")
	return run
}

func (c trial) run(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	files{"shop.md": text(soundDocument), "shop.yaml": text(soundAPI), "ask.yaml": text(soundWorkflow)}.write(t, dir)
	if c.before != "" {
		output, err := capped(t, dir, memoryCap, secondsCap, c.before).CombinedOutput()
		require.NoError(t, err, string(output))
	}
	c.files.write(t, dir)
	if strings.Contains(c.command, "SERVER") {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.Copy(w, endless{}) }))
		defer server.Close()
		c.command = strings.ReplaceAll(c.command, "SERVER", server.URL)
	}
	command := capped(t, dir, max(c.memory, memoryCap), max(c.seconds, secondsCap), c.command)
	command.Stdin = c.stdin
	all, _ := command.CombinedOutput() // The exit code is checked below.
	require.NotNil(t, command.ProcessState)
	output := string(all[:min(len(all), longestOutput)])
	t.Log("processor time:", command.ProcessState.UserTime()+command.ProcessState.SystemTime())

	// The runtime also exits with 2 when it runs out of memory or stack.
	require.NotRegexp(t, `(?m)^(fatal error|panic):`, output[:min(len(output), 300)])
	require.Equal(t, c.exit, command.ProcessState.ExitCode(), "%s\n%.1000s", command.ProcessState, output)
	assert.Regexp(t, c.says, output)
	assert.Less(t, len(all), longestOutput)
}

func allTrials() []trial {
	var all []trial
	for _, some := range [][]trial{pdfTrials(), documentTrials(), officeTrials(), descriptionTrials(), designTrials(), sourceTrials(), ownFileTrials(), workflowTrials()} {
		all = append(all, some...)
	}
	return all
}

func TestInputPastALimitIsRefusedUnderCaps(t *testing.T) {
	t.Parallel()
	for _, c := range allTrials() {
		t.Run(c.row+"/"+c.name, func(t *testing.T) {
			t.Parallel()
			c.run(t)
		})
	}
}
