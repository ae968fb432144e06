package qagen_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/internal/modeltest"
	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

// pastCases knows one case, which is the twin of any about the last product.
type pastCases struct{ err error }

func (p pastCases) Recall(_ context.Context, query scenario.RecallQuery) ([][]scenario.Precedent, error) {
	found := make([][]scenario.Precedent, len(query.Texts))
	for i, text := range query.Texts {
		if strings.Contains(text, "last product") {
			found[i] = []scenario.Precedent{{Name: "Emptying the basket", Steps: []scenario.Step{{Keyword: parse.When, Text: "Ann takes out her only book"}}}}
		}
	}
	return found, p.err
}

func (p pastCases) Twins(_ context.Context, query scenario.TwinQuery) ([]*scenario.Twin, error) {
	cases := query.Cases
	twins := make([]*scenario.Twin, len(cases))
	twins[len(cases)-1] = &scenario.Twin{Similarity: 0.9, Case: scenario.Case{Title: "Emptying the basket", Source: parse.Position{File: "old.feature", Line: 3}}}
	return twins, p.err
}

func TestTheModelIsShownPastCasesAndTheProjectsSteps(t *testing.T) {
	steps, _, err := stepdefs.Load(t.Context(), fstest.MapFS{"steps.js": {Data: []byte(`When('I remove the last product', () => {})`)}}, ".")
	require.NoError(t, err)
	for _, failure := range []error{nil, errors.New("the store is down")} {
		var prompt string
		config := withProvider(llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
			prompt = request.System + request.Messages[0].Text
			return modeltest.Writer(modeltest.Echo).Complete(ctx, request)
		}))
		config.Steps, config.Memory, config.Writing.Suggestions = steps, pastCases{failure}, -1
		result, err := newPipeline(t, config).Generate(t.Context(), qagen.Reader("cart.md", strings.NewReader(cartDocument)))
		require.NoError(t, err)
		assert.Equal(t, qagen.Origins{Model: 5}, result.Summary().Origins)
		assert.Contains(t, prompt, `step that the team has: "When I remove the last product"`)
		assert.Equal(t, failure == nil, strings.Contains(prompt, `past test: "Emptying the basket", steps: "When Ann takes out her only book"`))
		if said := fmt.Sprint(result.Diagnostics); failure == nil {
			assert.Contains(t, said, `duplicates the stored case "Emptying the basket" (similarity 0.90), from old.feature:3 [duplicate-case]`)
		} else {
			assert.Contains(t, said, "the model got no past cases: the store is down")
			assert.Contains(t, said, "no duplicates were looked for: the store is down")
		}
	}
}

func TestARecordedRunDoesNotChangeItsOwnPrompts(t *testing.T) {
	t.Chdir(t.TempDir())
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(t, err)
	run := func(name string) (prompt string) {
		require.NoError(t, os.WriteFile(name, []byte(cartDocument), 0o600))
		config := withProvider(llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
			prompt = request.Messages[0].Text
			return modeltest.Writer(modeltest.Echo).Complete(ctx, request)
		}))
		config.Memory, config.Writing.Suggestions = s.Memory("shop"), -1
		result, err := newPipeline(t, config).Generate(t.Context(), qagen.Path(name))
		require.NoError(t, err)
		_, err = result.Write(t.Context(), name+".out")
		require.NoError(t, err)
		require.NoError(t, (&storefeed.Feed{Store: s, Project: "shop", Root: "."}).Folder(t.Context(), name+".out"))
		return prompt
	}
	first := run("cart.md")
	assert.Equal(t, first, run("cart.md"))
	assert.Contains(t, run("basket.md"), "past test:")
}
