package unit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// run is one call of qagen on a document named rules.md.
type run struct {
	emitter  plugin.Emitter
	coverage coverage.Options
	out      string
}

func (r run) try(t *testing.T, document string) (*qagen.Result, error) {
	t.Helper()
	pipeline, err := qagen.New(qagen.Config{
		Plugins: plugin.Registry{Emitters: []plugin.Emitter{r.emitter}}, Emitter: "unit", EmitterLanguage: r.emitter.Language, Coverage: r.coverage, Out: r.out,
	})
	require.NoError(t, err)
	return pipeline.Generate(t.Context(), qagen.Reader("rules.md", strings.NewReader(document)))
}

// write puts the unit tests, and no features, into the output folder.
func (r run) write(t *testing.T, document string) []parse.Diagnostic {
	t.Helper()
	result, err := r.try(t, document)
	require.NoError(t, err)
	for _, file := range result.Files {
		if strings.HasPrefix(file.Path, "unit/") {
			writeFile(t, filepath.Join(r.out, file.Path), string(file.Content))
		}
	}
	return result.Diagnostics
}

func (r run) file(name string) string { return filepath.Join(r.out, "unit", "rules", name) }

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
}

// story makes a requirement with numbered criteria.
func story(heading string, criteria ...string) string {
	return "## " + heading + "\n\nAcceptance criteria:\n\n1. " + strings.Join(criteria, "\n1. ") + "\n\n"
}

func codes(diagnostics []parse.Diagnostic) []string {
	var all []string
	for _, d := range diagnostics {
		all = append(all, d.Code)
	}
	return all
}

// matches gives the first group of each match.
func matches(pattern, text string) []string {
	var all []string
	for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, found[1])
	}
	return all
}
