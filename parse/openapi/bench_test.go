package openapi_test

import (
	"cmp"
	"os"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

// BenchmarkParse compares the parser with kin-openapi's loader, on the file that DESCRIPTION names.
func BenchmarkParse(b *testing.B) {
	content, err := os.ReadFile(cmp.Or(os.Getenv("DESCRIPTION"), "testdata/library.yaml"))
	require.NoError(b, err)
	b.Run("qagen", func(b *testing.B) {
		for b.Loop() {
			require.True(b, openapi.Sniff(content))
			_, _, err := openapi.Parser{}.Parse(b.Context(), parse.Source{Content: content})
			require.NoError(b, err)
		}
	})
	b.Run("loader", func(b *testing.B) {
		for b.Loop() {
			_, err := openapi3.NewLoader().LoadFromData(content)
			require.NoError(b, err)
		}
	})
}
