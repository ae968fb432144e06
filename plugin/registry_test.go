package plugin_test

import (
	"bytes"
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

func startsWith(prefix string) func([]byte) bool {
	return func(content []byte) bool { return bytes.HasPrefix(content, []byte(prefix)) }
}

func emitNothing(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }

func validRegistry() plugin.Registry {
	r := plugin.Core(plugin.CoreOptions{})
	r.Parsers = append(r.Parsers,
		plugin.Parser{Name: "story", Extensions: []string{".json"}, SharedExtensions: true, Sniff: startsWith("story"), Parser: parse.Markdown{}},
		plugin.Parser{Name: "api", Extensions: []string{".json"}, SharedExtensions: true, Sniff: startsWith("api"), Parser: parse.Markdown{}},
	)
	r.Emitters = []plugin.Emitter{{Name: "unit", Language: "go", Emit: emitNothing}, {Name: "unit", Language: "python", Emit: emitNothing}}
	return r
}

func TestValidate(t *testing.T) {
	require.NoError(t, validRegistry().Validate())
	for want, spoil := range map[string]func(*plugin.Registry){
		"one parser has no Name":                func(r *plugin.Registry) { r.Parsers[1].Name = "" },
		`parser "api" is registered twice`:      func(r *plugin.Registry) { r.Parsers[1].Name = "api" },
		`parser "story" has no Parser`:          func(r *plugin.Registry) { r.Parsers[1].Parser = nil },
		`parser "story" needs Sniff`:            func(r *plugin.Registry) { r.Parsers[1].Sniff = nil },
		`has the extension "json"`:              func(r *plugin.Registry) { r.Parsers[1].Extensions[0] = "json" },
		`formatter "gherkin" has no Formatter`:  func(r *plugin.Registry) { r.Formatters[0].Formatter = nil },
		`emitter "unit" go is registered twice`: func(r *plugin.Registry) { r.Emitters[1].Language = "go" },
		`emitter "unit" go has no Emit`:         func(r *plugin.Registry) { r.Emitters[0].Emit = nil },
	} {
		r := validRegistry()
		spoil(&r)
		assert.ErrorContains(t, r.Validate(), want)
	}
}

func TestLookUpByName(t *testing.T) {
	r := validRegistry()
	for language, want := range map[string]string{"": "go", "python": "python"} {
		emitter, err := r.Emitter("unit", language)
		require.NoError(t, err)
		assert.Equal(t, want, emitter.Language)
	}
	_, err := r.Emitter("unit", "rust")
	require.EqualError(t, err, `unit tests: unknown language "rust"; known: go, python`)
	_, err = r.Emitter("load", "")
	require.EqualError(t, err, `unknown type "load"; known: unit`)
	_, err = r.Formatter("gerkin")
	require.EqualError(t, err, `unknown format "gerkin"; did you mean "gherkin"? Known: gherkin, markdown, json`)
}
