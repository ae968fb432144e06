package qagen_test

import (
	"context"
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
	assert.NotNil(t, given.Models)
	assert.Len(t, given.Files, 1)
}
