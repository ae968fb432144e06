package inputs_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/inputs"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

func TestADescriptionNamesTheParserToRegister(t *testing.T) {
	for content, want := range map[string]string{
		"info: {title: It must work}\nopenapi: 3.1.0\n": "qagen/parse/openapi",
		`{"paths": {}, "swagger": "2.0"}`:               "qagen/parse/openapi",
		"type Query { books: [String] }":                "qagen/parse/graphql",
	} {
		_, err := inputs.Choose(parse.Source{Name: "stdin", Content: []byte(content)}, false, plugin.Core(plugin.CoreOptions{}))
		require.ErrorContains(t, err, want)
	}
}
