package qagen_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
)

func TestTheManualsMarkdownSampleIsRealOutput(t *testing.T) {
	page, err := os.ReadFile("docs/exports.md")
	require.NoError(t, err)
	_, sample, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "```markdown\n")
	require.True(t, found)
	sample, _, _ = strings.Cut(sample, "```")

	result, err := newPipeline(t, qagen.Config{Format: "markdown"}).Generate(t.Context(), qagen.Reader("signup.md", strings.NewReader(signup)))
	require.NoError(t, err)
	assert.Contains(t, regexp.MustCompile(`S-[0-9a-f-]+`).ReplaceAllString(string(result.Files[0].Content), "..."), sample)
}
