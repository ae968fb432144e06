package ground_test

import (
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/plugin/coder"
)

// project is a user's folder, with the tests in features/e2e.
type project struct {
	*testing.T
	dir, language string
	browser       builtin.Browser
	noFallback    bool
	models        llm.Config
}

func newProject(t *testing.T, language string, app *library) *project {
	t.Helper()
	p := &project{T: t, dir: t.TempDir(), language: language}
	toolchain.Node(t, p.dir)
	p.browser = builtin.Browser{BaseURL: serve(t, app), Dir: p.dir, Chromium: toolchain.Chromium(t)}
	return p
}

func serve(t *testing.T, app *library) string {
	t.Helper()
	server := httptest.NewServer(app)
	t.Cleanup(server.Close)
	return server.URL
}

func (p *project) pipeline() *qagen.Pipeline {
	p.Helper()
	pipeline, err := qagen.New(qagen.Config{
		Plugins: builtin.Registry(builtin.Options{Browser: p.browser, Code: coder.Options{NoFallback: p.noFallback}}), Emitter: "e2e", EmitterLanguage: p.language, Out: filepath.Join(p.dir, "features"), Models: p.models,
	})
	require.NoError(p, err)
	return pipeline
}

// generate gives the messages of the diagnostics by their codes, one on each line.
func (p *project) generate(document string) map[string]string {
	p.Helper()
	result, err := p.pipeline().Generate(p.Context(), qagen.Reader("library.md", strings.NewReader(document)))
	require.NoError(p, err)
	_, err = result.Write(p.Context(), filepath.Join(p.dir, "features"))
	require.NoError(p, err)
	messages := map[string]string{}
	for _, d := range result.Diagnostics {
		messages[d.Code] = strings.TrimSpace(messages[d.Code] + "\n" + d.Message)
	}
	return messages
}

// pages gives the text of all page objects.
func (p *project) pages() string {
	p.Helper()
	folder, text := os.DirFS(filepath.Join(p.dir, "features", "e2e", "library", "pages")), ""
	names, err := fs.Glob(folder, "*page.*")
	require.NoError(p, err)
	for _, name := range names {
		content, err := fs.ReadFile(folder, name)
		require.NoError(p, err)
		text += string(content)
	}
	return text
}

// run gives the output of the project's tests against an application.
func (p *project) run(app *library) string {
	p.Helper()
	env := map[string]string{"QAGEN_BASE_URL": serve(p.T, app), "QAGEN_CHROMIUM": p.browser.Chromium, "PWTEST_CACHE_DIR": filepath.Join(p.dir, ".cache"), "FORCE_COLOR": "0"}
	program, args := filepath.Join(p.dir, "node_modules", ".bin", "playwright"), strings.Fields("test --config features/e2e --workers 1 --reporter line --trace off --timeout 120000")
	if p.language == "python" {
		program, args = toolchain.Python(p), strings.Fields("-m pytest features/e2e -q --tb=short -p no:cacheprovider")
	}
	output, _ := toolchain.Run(p, p.dir, env, program, args...)
	return output
}
