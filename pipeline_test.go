package qagen_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

const cartDocument = `## CART-1 Fill the cart

Acceptance criteria:

1. The quantity must be between 1 and 20.
2. WHEN the customer removes the last product THEN the system SHALL show an empty cart.
`

func cart() qagen.Input {
	return qagen.Reader("cart.md", strings.NewReader(cartDocument))
}

func newPipeline(t *testing.T, config qagen.Config) *qagen.Pipeline {
	t.Helper()
	pipeline, err := qagen.New(config)
	require.NoError(t, err)
	return pipeline
}

type parserFunc func(parse.Source) (parse.Document, error)

func (f parserFunc) Parse(_ context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	document, err := f(source)
	return document, nil, err
}

// wholeText takes a whole source for one criterion.
var wholeText = parserFunc(func(source parse.Source) (parse.Document, error) {
	criterion := parse.Criterion{Text: string(source.Content), Position: parse.Position{File: source.Name, Line: 1}}
	return parse.Document{Requirements: []parse.Requirement{{ID: "X-1", Title: "Whole", Criteria: []parse.Criterion{criterion}}}}, nil
})

// twoChecks is an analyzer and a generator that meets only the first obligation.
type twoChecks struct{ err error }

func (twoChecks) Analyze(_ context.Context, documents []parse.Document) (coverage.Plan, error) {
	id := documents[0].Requirements[0].Criteria[0].ID
	return coverage.Plan{Obligations: []coverage.Obligation{{ID: "o1", Criterion: id, Summary: "first"}, {ID: "o2", Criterion: id, Summary: "second"}}}, nil
}

func (c twoChecks) Generate(_ context.Context, plan coverage.Plan) (scenario.Suite, error) {
	first := plan.Obligations[0]
	return scenario.Suite{Features: []scenario.Feature{{Name: "Own", Scenarios: []scenario.Scenario{{
		Criterion: first.Criterion, Name: first.Summary,
		Examples: &scenario.Examples{Rows: []scenario.Row{{Obligations: []string{first.ID}}, {}, {}}},
	}}}}}, c.err
}

type titleFormatter struct{}

func (titleFormatter) Format(_ context.Context, input format.Input) (format.Output, error) {
	return format.Output{Files: []format.File{{Path: "title.txt", Content: []byte(input.Features[0].Cases()[0].Title)}}}, nil
}

func TestEveryStageCanBeReplaced(t *testing.T) {
	pipeline := newPipeline(t, qagen.Config{Parser: wholeText, CoverageAnalyzer: twoChecks{}, Generator: twoChecks{}, Formatter: titleFormatter{}})
	result, err := pipeline.Generate(t.Context(), qagen.Reader("any.pdf", strings.NewReader("%PDF-1.7")))
	require.NoError(t, err)

	assert.Equal(t, []format.File{{Path: "title.txt", Content: []byte("first")}}, result.Files)
	assert.Equal(t, qagen.Summary{Requirements: 1, Criteria: 1, Obligations: 2, Scenarios: 3, Unmet: 1}, result.Summary())
	require.Len(t, result.Diagnostics, 2)
	assert.Contains(t, result.Diagnostics[0].String(), "any.pdf:1: warning: X-1.1 has 1 obligation with no scenario: second [unmet-obligation]")
	assert.Equal(t, "duplicate-scenario", result.Diagnostics[1].Code, "the three rows have one name")
}

func TestAStagesErrorIsWrapped(t *testing.T) {
	cause := errors.New("out of ideas")
	_, err := newPipeline(t, qagen.Config{Generator: twoChecks{err: cause}}).Generate(t.Context(), cart())
	assert.ErrorIs(t, err, cause)
}

func TestAnEmittersFilesJoinTheFormatters(t *testing.T) {
	emitter := plugin.Emitter{Name: "titles", Emit: emitting(titleFormatter{})}
	config := qagen.Config{Plugins: plugin.Registry{Emitters: []plugin.Emitter{emitter}}, Emitter: "titles", Format: "json"}
	result, err := newPipeline(t, config).Generate(t.Context(), cart())
	require.NoError(t, err)

	require.Len(t, result.Files, 2)
	assert.Regexp(t, `\.json$`, result.Files[0].Path)
	assert.Equal(t, "title.txt", result.Files[1].Path)
}

func TestNewRefusesABadConfig(t *testing.T) {
	for want, config := range map[string]qagen.Config{
		`unknown format "yaml"`: {Format: "yaml"},
		`unknown type "unit"`:   {Emitter: "unit"},
		"no Emitter is named":   {EmitterLanguage: "go"},
		"MaxFileSize is -1":     {MaxFileSize: -1},
		`exclude "["`:           {Exclude: []string{"["}},
		"has no Formatter":      {Plugins: plugin.Registry{Formatters: []plugin.Formatter{{Name: "csv"}}}},
	} {
		_, err := qagen.New(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestConcurrentRunsGiveTheSameBytes(t *testing.T) {
	files := fstest.MapFS{"a.md": {Data: []byte(cartDocument)}, "b.md": {Data: []byte(cartDocument)}, "c.md": {}}
	for _, name := range []string{"gherkin", "markdown", "json"} {
		pipeline := newPipeline(t, qagen.Config{Format: name})
		results, errs := make([]*qagen.Result, 6), make([]error, 6)
		var runs sync.WaitGroup
		for i := range results {
			runs.Go(func() { results[i], errs[i] = pipeline.Generate(t.Context(), qagen.FS(files, ".")) })
		}
		runs.Wait()
		require.NoError(t, errors.Join(errs...))
		require.Len(t, results[0].Files, 2)
		for _, result := range results[1:] {
			assert.Equal(t, results[0], result)
		}
	}
}

// cancellingReader cancels a run and then blocks, as a terminal does on Ctrl-C.
type cancellingReader struct {
	cancel  context.CancelFunc
	release <-chan struct{}
}

func (r cancellingReader) Read([]byte) (int, error) {
	r.cancel()
	<-r.release
	return 0, io.EOF
}

func TestCancellationEndsABlockedRead(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := qagen.Generate(ctx, qagen.Reader("stdin", cancellingReader{cancel, t.Context().Done()}))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestOnlyTheGivenLoggerIsUsed(t *testing.T) {
	var global, own bytes.Buffer
	previous := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&global, nil)))
	t.Cleanup(func() { slog.SetDefault(previous) })

	for _, logger := range []*slog.Logger{nil, slog.New(slog.NewTextHandler(&own, nil))} {
		_, err := newPipeline(t, qagen.Config{Logger: logger}).Generate(t.Context(), cart())
		require.NoError(t, err)
	}
	assert.Empty(t, global.String())
	assert.Contains(t, own.String(), "msg=formatted files=1")
}

func TestProgress(t *testing.T) {
	var seen []qagen.Progress
	_, err := newPipeline(t, qagen.Config{Progress: func(p qagen.Progress) { seen = append(seen, p) }}).Generate(t.Context(), cart(), cart())
	require.NoError(t, err)
	assert.Equal(t, []qagen.Progress{
		{Stage: "parse", Total: 2}, {Stage: "parse", Done: 1, Total: 2}, {Stage: "parse", Done: 2, Total: 2},
		{Stage: "plan"}, {Stage: "generate"}, {Stage: "format"},
	}, seen)
}

func TestAPlanIsNotWritten(t *testing.T) {
	result, err := newPipeline(t, qagen.Config{}).Plan(t.Context(), cart())
	require.NoError(t, err)
	assert.Zero(t, result.Summary().Unmet)
	_, err = result.Write(t.Context(), t.TempDir())
	assert.ErrorContains(t, err, "must come from Generate", "it would remove the earlier files")
}
