//go:build unix

package cli_test

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each job waits in the middle of its work, for a server or for the rest of its input, and gets the signal there.
func TestSIGINTEndsEachLongJobAndLeavesEarlierOutputWhole(t *testing.T) {
	newLamp(t)
	writeFile(t, "shop.md", "## R-1 Sign up\n- The password must be 8 to 64 characters long.\n")
	_, stderr, code := run(t, "", "generate", "shop.md", "--out", "shop")
	require.Zero(t, code, stderr)
	_, stderr, code = run(t, "", "report", "shop.md", "--features", "shop", "--out", "report.html")
	require.Zero(t, code, stderr)
	writeFile(t, "shop.md", "## R-1 Sign up\n- The password must be 9 to 32 characters long.\n")
	before := contentsOf(t, ".")

	for _, line := range []string{
		"parse -", "plan -", "generate shop.md - --out shop", "check shop.md - --features shop",
		"report shop.md - --features shop --out report.html", "store import - --store TEMP/store.db", "heal shop --patch -",
		"generate shop.md --out shop --model openai:m --cache TEMP", "run features --base-url URL --token secret",
	} {
		t.Run(line, func(t *testing.T) {
			said, code := interrupt(t, line)
			assert.Equal(t, 2, code)
			assert.Equal(t, "qagen: interrupted\n", said)
			assert.Equal(t, before, contentsOf(t, "."))
		})
	}
}

// interrupt runs the command as a process, and gives its standard error and its exit code.
func interrupt(t *testing.T, line string) (string, int) {
	t.Helper()
	waiting := make(chan struct{})
	isWaiting := sync.OnceFunc(func() { close(waiting) })
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has gone.
		isWaiting()
		<-r.Context().Done()
	}))
	defer server.Close()

	ctx, kill := context.WithTimeout(t.Context(), time.Minute)
	defer kill()
	command := exec.CommandContext(ctx, "qagen", strings.Fields(strings.NewReplacer("URL", server.URL, "TEMP", t.TempDir()).Replace(line))...)
	var stderr bytes.Buffer
	command.Env, command.Stderr = append(os.Environ(), "OPENAI_BASE_URL="+server.URL, "OPENAI_API_KEY="), &stderr
	stdin, err := command.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	go func() {
		// This is more than a pipe holds, so the write returns only when the command reads, or has ended.
		_, _ = stdin.Write(bytes.Repeat([]byte("\n"), 256<<10))
		isWaiting()
	}()

	<-waiting
	require.NoError(t, command.Process.Signal(os.Interrupt))
	_ = command.Wait() // The exit code says the same.
	return stderr.String(), command.ProcessState.ExitCode()
}

// contentsOf leaves out the history of runs, to which an interrupted one may add.
func contentsOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(name, ".qagen/runs/") {
			contents[name] = readFile(t, dir+"/"+name)
		}
		return err
	}))
	return contents
}
