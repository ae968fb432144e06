package report_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/report"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// project is a folder with documents in "docs" and their features in "features".
type project struct {
	testing.TB
	dir      string
	pipeline *qagen.Pipeline
}

func newProject(tb testing.TB, documents map[string]string) project {
	tb.Helper()
	p := project{TB: tb, dir: tb.TempDir()}
	for name, content := range documents {
		p.write("docs/"+name, content)
	}
	p.configure(qagen.Config{})
	p.generate()
	return p
}

func (p *project) configure(config qagen.Config) {
	config.Out = p.path("features")
	config.Plugins.Parsers = []plugin.Parser{{Name: "openapi", Extensions: []string{".yaml"}, Parser: openapi.Parser{}}}
	var err error
	p.pipeline, err = qagen.New(config)
	require.NoError(p, err)
}

func (p project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p project) write(name, content string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	require.NoError(p, os.WriteFile(p.path(name), []byte(content), 0o644))
}

func (p project) replace(name, pattern, with string) {
	content := readFile(p, p.path(name))
	require.Regexp(p, pattern, content)
	p.write(name, regexp.MustCompile(pattern).ReplaceAllString(content, with))
}

func (p project) generate() []scenario.Feature {
	result, err := p.pipeline.Generate(p.Context(), qagen.Path(p.path("docs")))
	require.NoError(p, err)
	_, err = result.Write(p.Context(), p.path("features"))
	require.NoError(p, err)
	return result.Features
}

func (p project) check(ran ...results.Scenario) check.Report {
	checked, err := p.pipeline.Check(p.Context(), check.Options{Dir: p.path("features"), Results: ran}, qagen.Path(p.path("docs")))
	require.NoError(p, err)
	return checked
}

func (p project) report(ran ...results.Scenario) (string, report.Summary) {
	var page bytes.Buffer
	summary, err := report.Write(context.Background(), &page, report.Input{Check: p.check(ran...), Results: "junit.xml"})
	require.NoError(p, err)
	return page.String(), summary
}

func readFile(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile(name)
	require.NoError(tb, err)
	return string(content)
}

// helpDesk has a criterion of each standing, after people have been at its features.
func helpDesk(tb testing.TB) project {
	tb.Helper()
	const feature = "features/tickets/work-on-a-ticket.feature"
	p := newProject(tb, map[string]string{"tickets.md": readFile(tb, "testdata/tickets.md"), "notes.yaml": readFile(tb, "testdata/notes.yaml")})
	p.replace(feature, `(?s)  @T-1\.6\n.*?(  @T-1\.7)`, "$1")
	_, err := suite.Waive(tb.Context(), p.path("features"), suite.Selection{All: true}, "roles come <b>later</b>")
	require.NoError(tb, err)
	p.replace(feature, `.*\| 81 .*\n`, "")
	p.replace(feature, `Then the system sends a survey`, "Then the system sends a short survey")
	p.replace("docs/tickets.md", "60 seconds", "30 seconds")
	p.generate()
	return p
}

var helpDeskRun = []results.Scenario{
	{Name: "A subject of 5 characters is accepted", Status: results.Passed, Flaky: true},
	{Name: "A reply of 2000 characters is accepted", Status: results.Passed},
	{Name: "A reply of 2001 characters is refused", Status: results.Failed, Failure: &results.Failure{Cause: "it was <i>accepted</i>", Repeat: "curl --secret"}},
	{Name: "<script>window.hacked = 6</script>", Status: results.Passed},
}
