package coder_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/builtin"
)

func TestEveryBuiltInEmittersBodiesReachTheModel(t *testing.T) {
	const story = "## CART-1 Fill the cart\nAs a customer, I want to add products so that I can buy them.\n\nAcceptance criteria:\n1. The quantity must be between 1 and 20.\n"
	registry := builtin.Registry(builtin.Options{})
	for _, emitter := range registry.Emitters {
		if emitter.Name == "integration" && emitter.Language == "python" {
			continue // It is for API descriptions, whose tests are complete.
		}
		t.Run(emitter.Name+"-"+emitter.Language, func(t *testing.T) {
			model := &script{}
			pipeline, err := qagen.New(qagen.Config{Plugins: registry, Emitter: emitter.Name, EmitterLanguage: emitter.Language, Models: routed(model), Out: t.TempDir()})
			require.NoError(t, err)
			result, err := pipeline.Generate(t.Context(), qagen.Reader("cart.md", strings.NewReader(story)))
			require.NoError(t, err)
			assert.Contains(t, said(result.Diagnostics), "[model-declined]")
			require.Len(t, model.prompts, 1)
			for _, body := range strings.Split(model.prompts[0], "\nid: ")[1:] {
				assert.Contains(t, body, `used in: "CART-1.1`)
			}
			assert.Equal(t, emitter.Name != "unit", strings.Contains(model.prompts[0], "This is a check."))
		})
	}
}
