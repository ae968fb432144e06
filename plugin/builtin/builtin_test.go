package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin/builtin"
)

func TestRegistryIsValidAndTheCallersOwn(t *testing.T) {
	options := builtin.Options{Gherkin: format.Gherkin{NoRules: true}}
	builtin.Registry(options).Formatters[0].Name = "changed"

	registry := builtin.Registry(options)
	require.NoError(t, registry.Validate())
	gherkin, err := registry.Formatter("gherkin")
	require.NoError(t, err)
	assert.Equal(t, options.Gherkin, gherkin.Formatter)
}
