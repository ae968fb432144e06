package detect_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/detect"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

func startsWith(prefix string) func([]byte) bool {
	return func(content []byte) bool { return bytes.HasPrefix(content, []byte(prefix)) }
}

func TestContentOutranksNames(t *testing.T) {
	parsers := []plugin.Parser{
		{Name: "markdown", Extensions: []string{".md"}},
		{Name: "story", Extensions: []string{".json"}, SharedExtensions: true, Sniff: startsWith("story")},
		{Name: "api", Extensions: []string{".json"}, SharedExtensions: true, Sniff: startsWith("api")},
	}
	for _, row := range []struct {
		name, content, parser string
		match                 detect.Match
	}{
		{"a.MD", "text", "markdown", detect.ByName},
		{"a.md", "api", "api", detect.ByContent},
		{"a.json", "api", "api", detect.ByNameAndContent},
		{"a.json", "{}", "story", detect.BySharedName},
		{"stdin", "story", "story", detect.ByContent},
		{"stdin", "text", "", detect.NoMatch},
	} {
		parser, match := detect.Parser(parsers, parse.Source{Name: row.name, Content: []byte(row.content)})
		assert.Equal(t, row.parser, parser.Name, row)
		assert.Equal(t, row.match, match, row)
	}
}
