package qagen_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/modeltest"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse/assist"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/scenario"
)

// A host's own provider has one method. This one's scenario expects the opposite
// of the requirement, so the rules write it.
func Example_model() {
	mine := llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) {
		return llm.Reply{Text: `{"scenarios": [{"id": "1", "name": "Paying", "given": [],
			"when": ["the customer pays"], "then": ["no receipt is printed"]}]}`}, nil
	})
	pipeline, err := qagen.New(qagen.Config{
		Plugins: plugin.Registry{Providers: []plugin.Provider{{Name: "mine", Provider: mine}}},
		Models:  llm.Config{Default: llm.Route{Models: []llm.Model{{Provider: "mine", Name: "small"}}}},
		Writing: scenario.ModelOptions{Suggestions: -1},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	const story = "## PAY-1 Pay\nAcceptance criteria:\n1. When the customer pays, a receipt is printed.\n"
	result, err := pipeline.Generate(context.Background(), qagen.Reader("pay.md", strings.NewReader(story)))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Diagnostics[0].Message)
	verdict, err := scenario.Verify(context.Background(), result.Plan, result.Features...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("calls:", result.Usage[0].Calls, "unmet:", len(verdict.Unmet))
	// Output:
	// 1 scenario of PAY-1.1 fell back to the rules: the model's scenarios failed the checks twice (reversed)
	// calls: 2 unmet: 0
}

func withProvider(provider llm.Provider) qagen.Config {
	plugins := builtin.Registry(builtin.Options{Getenv: func(string) string { return "" }})
	plugins.Providers = append(plugins.Providers, plugin.Provider{Name: "mine", DefaultModel: "usual", Provider: provider})
	return qagen.Config{Plugins: plugins, Models: llm.Config{Default: llm.Route{Models: []llm.Model{{Provider: "mine"}}}}}
}

func TestConcurrentRunsCountTheirOwnUsage(t *testing.T) {
	config := withProvider(modeltest.Writer(modeltest.Echo))
	var finished atomic.Int32
	config.Progress = func(p qagen.Progress) {
		if p == (qagen.Progress{Stage: "generate", Done: 2, Total: 2}) {
			finished.Add(1)
		}
	}
	pipeline := newPipeline(t, config)
	assert.Empty(t, config.Models.Default.Models[0].Name, "the caller's lists stay as they are")
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			result, err := pipeline.Generate(t.Context(), qagen.Reader("cart.md", strings.NewReader(cartDocument)))
			if assert.NoError(t, err) {
				assert.Equal(t, []llm.Usage{{Model: llm.Model{Provider: "mine", Name: "usual"}, Calls: 2, Tokens: llm.Tokens{Input: 200, Output: 40}}}, result.Usage)
				assert.Equal(t, qagen.Origins{Model: 5}, result.Summary().Origins)
			}
		})
	}
	runs.Wait()
	assert.EqualValues(t, 4, finished.Load())
}

func TestNoFallbackWritesNothing(t *testing.T) {
	config := withProvider(llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) { return llm.Reply{}, nil }))
	config.Writing.NoFallback = true
	result, err := newPipeline(t, config).Generate(t.Context(), qagen.Reader("cart.md", strings.NewReader(cartDocument)))
	require.NoError(t, err)
	assert.True(t, result.Failed())
	assert.Empty(t, result.Files)
	out := filepath.Join(t.TempDir(), "features")
	_, err = result.Write(t.Context(), out)
	require.ErrorIs(t, err, qagen.ErrFallback)
	assert.NoDirExists(t, out)
}

func TestAnAPIsFeaturesAndAFoldersLicenceReachNoModel(t *testing.T) {
	config := withProvider(llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) {
		return llm.Reply{}, &llm.Error{Kind: llm.BadSetting, Message: "it was called"}
	}))
	config.Reading = assist.Options{Prose: true, Translate: true}
	folder := fstest.MapFS{
		"LICENSE.md": {Data: []byte("Anyone gets to copy this work, and nobody is to blame for it.\n")},
		"api.yaml": {Data: []byte(`{openapi: 3.0.3, info: {title: Books, version: "1"}, paths: {/books: {get: {
  parameters: [{name: limit, in: query, schema: {type: integer, maximum: 50}}], responses: {"200": {description: ok}, "400": {description: bad}}}}}}`)},
	}
	result, err := newPipeline(t, config).Generate(t.Context(), qagen.FS(folder, "."))
	require.NoError(t, err)
	summary := result.Summary()
	assert.Equal(t, qagen.Origins{Kept: summary.Obligations}, summary.Origins)
	verdict, err := scenario.Verify(t.Context(), result.Plan, result.Features...)
	require.NoError(t, err)
	assert.Empty(t, verdict.Faults)
	assert.Empty(t, verdict.Unmet)

	changed := result.Features[0].Scenarios[0].Steps
	changed[0].Text += " quickly"
	verdict, err = scenario.Verify(t.Context(), result.Plan, result.Features...)
	require.NoError(t, err)
	assert.NotEmpty(t, verdict.Unmet, "a runner's steps are held word for word")

	_, err = newPipeline(t, config).Parse(t.Context(), qagen.FS(folder, "LICENSE.md"))
	require.ErrorContains(t, err, "it was called", "a file that is named is read")
}
