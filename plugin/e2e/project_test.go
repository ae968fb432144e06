package e2e_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/e2e"
	"github.com/qagen/qagen/scenario"
)

// project is a user's folder, with the output in features/. Its file names are within features/e2e.
type project struct {
	*testing.T
	dir     string
	emitter plugin.Emitter
}

func newProject(t *testing.T, emitter plugin.Emitter) project {
	t.Helper()
	return project{t, t.TempDir(), emitter}
}

func inBothLanguages(t *testing.T, test func(p project)) {
	t.Helper()
	for _, emitter := range []plugin.Emitter{e2e.TypeScript(), e2e.Python()} {
		t.Run(emitter.Language, func(t *testing.T) {
			t.Parallel()
			test(newProject(t, emitter))
		})
	}
}

func (p project) isPython() bool { return p.emitter.Language == "python" }

func (p project) either(typeScript, python string) string {
	if p.isPython() {
		return python
	}
	return typeScript
}

func (p project) page(document, name string) string {
	return document + "/pages/" + p.either(name+".page.ts", strings.ReplaceAll(name, "-", "_")+"_page.py")
}

func (p project) spec(document, name string) string {
	return document + "/" + p.either(name+".spec.ts", "test_"+strings.ReplaceAll(name, "-", "_")+".py")
}

func (p project) out() string { return filepath.Join(p.dir, "features") }

func (p project) path(file string) string { return filepath.Join(p.out(), "e2e", file) }

func (p project) read(file string) string {
	p.Helper()
	content, err := os.ReadFile(p.path(file))
	require.NoError(p, err)
	return string(content)
}

func (p project) write(file, content string) {
	p.Helper()
	require.NoError(p, os.MkdirAll(filepath.Dir(p.path(file)), 0o755))
	require.NoError(p, os.WriteFile(p.path(file), []byte(content), 0o644))
}

func (p project) replace(file, old, with string) {
	p.Helper()
	require.Contains(p, p.read(file), old)
	p.write(file, strings.ReplaceAll(p.read(file), old, with))
}

// fill writes the body of the method whose Step comment ends in some text.
func (p project) fill(file, step, body string) {
	p.Helper()
	content := p.read(file)
	at := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(step) + `\r?\n.*?((?:this|self)\.unwritten\(\);? +\S+ qagen:unwritten)`).FindStringSubmatchIndex(content)
	require.NotNil(p, at, "no method for %q in:\n%s", step, content)
	p.write(file, content[:at[2]]+body+content[at[3]:])
}

// files gives the content of all that is in features/e2e.
func (p project) files() map[string]string {
	p.Helper()
	files := map[string]string{}
	require.NoError(p, fs.WalkDir(os.DirFS(p.path("")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = p.read(name)
		}
		return err
	}))
	return files
}

// generate saves a document in the project, and runs qagen on it.
func (p project) generate(name, document string) []parse.Diagnostic {
	p.Helper()
	source := filepath.Join(p.dir, name+".md")
	require.NoError(p, os.WriteFile(source, []byte(document), 0o644))
	pipeline, err := qagen.New(qagen.Config{Plugins: plugin.Registry{Emitters: []plugin.Emitter{p.emitter}}, Emitter: "e2e", Out: p.out()})
	require.NoError(p, err)
	result, err := pipeline.Generate(p.Context(), qagen.Path(source))
	require.NoError(p, err)
	report, err := result.Write(p.Context(), p.out())
	require.NoError(p, err)
	require.Zero(p, report.Count(suite.Conflict), report.Diagnostics)
	return result.Diagnostics
}

func (p project) input(features ...scenario.Feature) plugin.Input {
	return plugin.Input{Input: format.Input{Features: features}, Folder: os.DirFS(p.out())}
}

// emit writes the tests of features that no document would give.
func (p project) emit(features ...scenario.Feature) []parse.Diagnostic {
	p.Helper()
	output, err := p.emitter.Emit(p.Context(), p.input(features...))
	require.NoError(p, err)
	for _, file := range output.Files {
		p.write(strings.TrimPrefix(file.Path, "e2e/"), string(file.Content))
	}
	return output.Diagnostics
}

// story gives a requirement with numbered criteria.
func story(heading string, criteria ...string) string {
	return "## " + heading + "\n\nAcceptance criteria:\n\n1. " + strings.Join(criteria, "\n1. ") + "\n\n"
}

func feature(name string, steps ...scenario.Step) scenario.Feature {
	return scenario.Feature{Requirement: "R-1", Document: "made", Name: name, Scenarios: []scenario.Scenario{{Criterion: "R-1.1", Name: name, Steps: steps}}}
}

func withCode(diagnostics []parse.Diagnostic, code string) []parse.Diagnostic {
	var found []parse.Diagnostic
	for _, d := range diagnostics {
		if d.Code == code {
			found = append(found, d)
		}
	}
	return found
}
