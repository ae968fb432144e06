package pyapi_test

import (
	"context"
	"encoding/xml"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/pyapi"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/graphql"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// generate writes the features and the tests of a description in testdata into a folder.
func generate(t *testing.T, dir, description string, config qagen.Config) *qagen.Result {
	t.Helper()
	if config.Parser = (openapi.Parser{}); strings.HasSuffix(description, ".graphql") {
		config.Parser = graphql.Parser{}
	}
	config.Emitter, config.Plugins.Emitters = "integration", []plugin.Emitter{{Name: "integration", Language: "python", Emit: pyapi.Emit}}
	pipeline, err := qagen.New(config)
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), qagen.Path(filepath.Join("testdata", description)))
	require.NoError(t, err)
	_, err = result.Write(t.Context(), dir)
	require.NoError(t, err)
	return result
}

// vocabulary reads the steps from their source, so that none can be forgotten.
func vocabulary(t *testing.T) []apistep.Step {
	t.Helper()
	sources, err := filepath.Glob("../apistep/*.go")
	require.NoError(t, err)
	var steps []apistep.Step
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.CompositeLit); ok && fmt.Sprint(literal.Type) == "Step" {
				require.Len(t, literal.Elts, 2)
				action, _ := strconv.Unquote(literal.Elts[0].(*ast.BasicLit).Value)
				template, _ := strconv.Unquote(literal.Elts[1].(*ast.BasicLit).Value)
				steps = append(steps, apistep.Step{Action: action, Template: template})
			}
		}
	}
	require.NotEmpty(t, steps)
	return steps
}

// script is a generator that gives its one feature to the plan's first operation.
type script []scenario.Scenario

func (s script) Generate(_ context.Context, plan coverage.Plan) (scenario.Suite, error) {
	document := plan.Documents[0]
	return scenario.Suite{Features: []scenario.Feature{{Requirement: document.Requirements[0].ID, Document: document.Key, Name: "Script", Scenarios: s}}}, nil
}

// scriptOf makes a scenario of each text, in which "; " parts the steps and any tags.
func scriptOf(t *testing.T, texts ...string) script {
	t.Helper()
	var scenarios script
	phrases := vocabulary(t)
	for i, text := range texts {
		s := scenario.Scenario{ID: fmt.Sprint("S-", i), Name: fmt.Sprint("Case ", i)}
		for line := range strings.SplitSeq(text, "; ") {
			if tag, isTag := strings.CutPrefix(line, "@"); isTag {
				s.Tags = append(s.Tags, tag)
			} else {
				s.Steps = append(s.Steps, stepOf(t, phrases, line))
			}
		}
		scenarios = append(scenarios, s)
	}
	return scenarios
}

func stepOf(t *testing.T, phrases []apistep.Step, text string) scenario.Step {
	t.Helper()
	step := scenario.Step{Keyword: parse.Given, Text: text}
	for _, phrase := range phrases {
		if opening, _, _ := strings.Cut(phrase.Template, "{"); !strings.HasPrefix(text, opening) {
			continue
		}
		pattern, slots := phrase.Pattern()
		groups := pattern.FindStringSubmatch(text)
		if groups == nil {
			continue
		}
		for i, slot := range slots {
			written := groups[i+1]
			if quoted, err := jsonvalue.Parse(written); err == nil && slot.Form == apistep.Quoted {
				written = quoted.Text
			}
			step.Args = append(step.Args, scenario.Datum{Name: slot.Name, Value: parse.Text(written)})
		}
		if step.Action = phrase.Action; strings.HasSuffix(text, ":") {
			step.DocString = &parse.DocString{Content: "{}"}
		}
		break
	}
	return step
}

// session is one run of pytest.
type session struct {
	output   string
	exit     int
	statuses []results.Status
}

type variables = map[string]string

// pytest runs the tests in a folder against a lab, with the token unless the variables say otherwise.
func pytest(t *testing.T, dir string, l *lab, more variables, arguments ...string) session {
	t.Helper()
	env, report := variables{"QAGEN_BASE_URL": l.url, "QAGEN_TOKEN": secret, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""}, filepath.Join(t.TempDir(), "junit.xml")
	maps.Copy(env, more)
	var s session
	arguments = append([]string{"-m", "pytest", "-q", "-rs", "--tb=line", "-Werror", "--strict-markers", "--junitxml", report}, arguments...)
	s.output, s.exit = toolchain.Run(t, dir, env, toolchain.Python(t), arguments...)
	content, err := os.ReadFile(report)
	require.NoError(t, err, s.output)
	var parsed struct {
		Cases []struct {
			Outcomes []struct {
				XMLName xml.Name
				Message string `xml:"message,attr"`
			} `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal(content, &parsed))
	for _, c := range parsed.Cases {
		status := results.Passed
		for _, outcome := range c.Outcomes {
			switch status = results.Status(outcome.XMLName.Local); {
			case strings.Contains(outcome.Message, "verdicts.Blocked: "):
				status = results.Blocked
			case strings.Contains(outcome.Message, "verdicts.Failure: "):
				status = results.Failed
			}
		}
		s.statuses = append(s.statuses, status)
	}
	return s
}

// godog runs the features in a folder with the steps in Go.
func godog(t *testing.T, dir string, l *lab, credentials ...httpsteps.Credential) []results.Status {
	t.Helper()
	features := os.DirFS(dir)
	steps, err := httpsteps.New(t.Context(), features, httpsteps.Config{BaseURL: l.url, Credentials: append(credentials, httpsteps.Credential{Secret: secret})})
	require.NoError(t, err)
	run, err := runner.Run(t.Context(), runner.Config{Features: features, Steps: steps.Register})
	steps.Close(t.Context())
	require.NoError(t, err)
	var statuses []results.Status
	for _, s := range run.Scenarios {
		statuses = append(statuses, s.Status)
	}
	return statuses
}

func addTo(t *testing.T, path, text string) {
	t.Helper()
	content, _ := os.ReadFile(path) // There may be none yet.
	require.NoError(t, os.WriteFile(path, append(content, text...), 0o644))
}
