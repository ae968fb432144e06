package qagen_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/modeltest"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

func TestAModelIsToldTheEmittersFocus(t *testing.T) {
	config := withEmitter(format.JSON{})
	config.Plugins.Emitters[0].Focus = "Say what a person hears."
	var instructions []string
	config.Writing = scenario.ModelOptions{Suggestions: -1}
	config.Models = llm.Config{
		Default: llm.Route{Models: []llm.Model{{Provider: "script", Name: "m"}}},
		Providers: map[string]llm.Provider{"script": llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
			instructions = append(instructions, request.System)
			return modeltest.Writer(modeltest.Echo).Complete(ctx, request)
		})},
	}
	var given plugin.Input
	config.Plugins.Emitters[0].Emit = func(_ context.Context, input plugin.Input) (format.Output, error) {
		given = input
		return format.Output{}, nil
	}
	story := qagen.Reader("cart.md", strings.NewReader("## Cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"))
	_, err := newPipeline(t, config).Generate(t.Context(), story)
	require.NoError(t, err)

	require.NotEmpty(t, instructions)
	assert.Contains(t, instructions[0], "\n- Say what a person hears.\n")
	assert.NotNil(t, given.Client)
	assert.Len(t, given.Files, 1)
}

func TestAnEmitterIsGivenWhatPeopleMadeOfTheFeatures(t *testing.T) {
	dir := t.TempDir()
	document, feature := filepath.Join(dir, "cart.md"), filepath.Join(dir, "out", "cart", "cart.feature")
	require.NoError(t, os.WriteFile(document, []byte("## C-1 Cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"+
		"2. WHEN the user pays THEN the system SHALL send a receipt.\n"), 0o600))
	var given plugin.Input
	config := withEmitter(format.JSON{})
	config.Out = filepath.Join(dir, "out")
	config.Plugins.Emitters[0].Emit = func(_ context.Context, input plugin.Input) (format.Output, error) {
		given = input
		return format.Output{}, nil
	}
	generate := func() {
		result, err := newPipeline(t, config).Generate(t.Context(), qagen.Path(document))
		require.NoError(t, err)
		_, err = result.Write(t.Context(), config.Out)
		require.NoError(t, err)
	}
	generate()
	generate()
	assert.Equal(t, given.Features, given.Merged)

	content, err := os.ReadFile(feature)
	require.NoError(t, err)
	edited := strings.NewReplacer("        | 21       | refused  |\n", "", "sends a receipt\n", "mails a receipt\n").Replace(string(content))
	require.NoError(t, os.Remove(feature))
	require.NoError(t, os.WriteFile(filepath.Join(config.Out, "moved.feature"), []byte(edited+"\n    Scenario: Mine\n      Then it rains\n"), 0o600))
	generate()

	assert.Len(t, given.Features[0].Cases(), 4)
	merged := given.Merged[0].Cases()
	require.Len(t, merged, 5)
	assert.Equal(t, "the system mails a receipt", merged[3].Steps[0].Expected[0].Text)
	assert.Equal(t, []string{"Mine", "C-1", "C-1.2"}, []string{merged[4].Title, merged[4].Requirement, merged[4].Criterion})
}
