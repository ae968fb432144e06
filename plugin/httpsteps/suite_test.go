package httpsteps_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse/graphql"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

// suite is a features folder in memory.
type suite struct{ fstest.MapFS }

// generate makes the suite of a file in testdata, or of a description itself.
func generate(t *testing.T, description string, level coverage.Level) suite {
	t.Helper()
	config, input := qagen.Config{Parser: openapi.Parser{}, Coverage: coverage.Options{Level: level}}, qagen.Path("testdata/"+description)
	if strings.Contains(description, "\n") {
		input = qagen.Reader("api.yaml", strings.NewReader(description))
	} else if path.Ext(description) == ".graphql" {
		config.Parser = graphql.Parser{}
	}
	pipeline, err := qagen.New(config)
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), input)
	require.NoError(t, err)
	s := suite{fstest.MapFS{}}
	for _, file := range result.Files {
		s.MapFS[path.Base(file.Path)] = &fstest.MapFile{Data: file.Content}
	}
	return s
}

// only replaces the generated features by one scenario.
func (s suite) only(steps string) suite {
	for name := range s.MapFS {
		if path.Ext(name) == ".feature" {
			delete(s.MapFS, name)
		}
	}
	s.MapFS["own.feature"] = &fstest.MapFile{Data: []byte("Feature: Own\nScenario: Own\n" + steps)}
	return s
}

func (s suite) withFixtures(more string) suite {
	s.MapFS["fixtures.yaml"].Data = append(s.MapFS["fixtures.yaml"].Data, more...)
	return s
}

func (s suite) runWith(ctx context.Context, t *testing.T, config httpsteps.Config) (results.Run, httpsteps.Summary, error) {
	t.Helper()
	steps, err := httpsteps.New(ctx, s, config)
	require.NoError(t, err)
	run, err := runner.Run(ctx, runner.Config{Features: s, Steps: steps.Register, Start: steps.Connect})
	return run, steps.Close(ctx), err
}

func (s suite) run(t *testing.T, config httpsteps.Config) (results.Run, httpsteps.Summary) {
	t.Helper()
	run, summary, err := s.runWith(t.Context(), t, config)
	require.NoError(t, err)
	return run, summary
}

func report(t *testing.T, run results.Run) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, results.WriteText(&text, run, results.TextOptions{}))
	return text.String()
}

// inProcess answers in place of the network, so that a test can name any host and reach none.
type inProcess struct{ http.Handler }

func (p inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	p.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

var token = []httpsteps.Credential{{Secret: secret}}
