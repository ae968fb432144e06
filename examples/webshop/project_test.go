package webshop_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os" // qagen:allow files: builds the suites in a temporary folder
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/webshop"
	"github.com/qagen/qagen/internal/cli"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/scenario/results"
)

const (
	// patientLimit lets a step pass on a loaded machine.
	patientLimit = 4 * time.Second
	// benchmarkLimit is below the delays of the changes that slow the shop down.
	benchmarkLimit = 2 * time.Second
)

// A site serves one release of the shop after another at the same URL.
type site struct {
	url     string
	current atomic.Pointer[http.Handler]
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{}
	s.release(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*s.current.Load()).ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
	return s
}

func (s *site) release(t *testing.T, changes ...string) {
	t.Helper()
	shop, err := webshop.New(changes...)
	require.NoError(t, err)
	s.current.Store(&shop)
}

// A project is a user's folder, with Playwright installed and a suite for the site.
type project struct {
	*site
	root string
	// suite is the folder of playwright.config.ts, within the root.
	suite string
}

func emptyProject(t *testing.T, suite string) project {
	t.Helper()
	p := project{root: t.TempDir(), suite: suite}
	toolchain.Node(t, p.root)
	t.Setenv("QAGEN_CHROMIUM", toolchain.Chromium(t))
	p.site = newSite(t)
	return p
}

// writtenProject has a suite in the mixed styles of one that grew without qagen.
func writtenProject(t *testing.T) project {
	t.Helper()
	p := emptyProject(t, "tests")
	require.NoError(t, os.CopyFS(p.dir(), os.DirFS("testdata/suite")))
	return p
}

func generatedProject(t *testing.T, level string) project {
	t.Helper()
	p := emptyProject(t, "features/e2e")
	requirements, err := filepath.Abs("requirements.md")
	require.NoError(t, err)
	t.Chdir(p.root)
	got := qagen(t, "generate", requirements, "--type", "e2e", "--level", level, "--base-url", p.url)
	require.Zero(t, got.exit, got)
	return p
}

func (p project) dir() string { return filepath.Join(p.root, p.suite) }

func (p project) copy(t *testing.T) project {
	t.Helper()
	copied := p
	copied.root = t.TempDir()
	require.NoError(t, os.CopyFS(copied.root, os.DirFS(p.root)))
	return copied
}

// configure replaces the first occurrence of a text in the Playwright configuration.
func (p project) configure(t *testing.T, old, with string) {
	t.Helper()
	name := filepath.Join(p.dir(), "playwright.config.ts")
	config, err := os.ReadFile(name)
	require.NoError(t, err)
	require.Contains(t, string(config), old)
	require.NoError(t, os.WriteFile(name, bytes.Replace(config, []byte(old), []byte(with), 1), 0o644))
}

// failAfter shortens Playwright's time-outs, for runs that wait for failures. A page may take 3 s longer to load.
func (p project) failAfter(t *testing.T, limit time.Duration) {
	t.Helper()
	p.configure(t, "use: {", fmt.Sprintf("expect: { timeout: %d },\n  use: {\n    actionTimeout: %[1]d,\n    navigationTimeout: %d,",
		limit.Milliseconds(), (limit+3*time.Second).Milliseconds()))
}

// keepOnly has Playwright pass over each test whose title and tags hold none of the texts.
func (p project) keepOnly(t *testing.T, texts ...string) {
	t.Helper()
	var patterns []string
	for _, text := range texts {
		patterns = append(patterns, regexp.QuoteMeta(text))
	}
	p.configure(t, "defineConfig({", fmt.Sprintf("defineConfig({\n  grep: new RegExp(%q),", strings.Join(patterns, "|")))
}

type output struct {
	exit           int
	stdout, stderr string
}

func (o output) String() string { return fmt.Sprintf("exit %d\n%s%s", o.exit, o.stderr, o.stdout) }

// qagen runs a command line. Exit 2 ends the test.
func qagen(t *testing.T, args ...string) output {
	t.Helper()
	var stdout, stderr strings.Builder
	exit := cli.Run(t.Context(), args, cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr})
	got := output{exit, stdout.String(), stderr.String()}
	require.Less(t, got.exit, 2, got)
	return got
}

func (p project) run(t *testing.T) []results.Scenario {
	t.Helper()
	got := qagen(t, "run", p.dir(), "--base-url", p.url, "--json")
	tests, err := results.ReadReport([]byte(got.stdout))
	require.NoError(t, err, got)
	require.NotEmpty(t, tests, got)
	return tests
}

func (p project) mustPass(t *testing.T) []results.Scenario {
	t.Helper()
	tests := p.run(t)
	var others []string
	for _, test := range tests {
		if test.Status != results.Passed {
			others = append(others, fmt.Sprintf("%s: %s: %s", test.Name, test.Status, test.Explain()))
		}
	}
	require.Empty(t, others, "tests that do not pass on the unchanged shop")
	return tests
}
