package coverage_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// BenchmarkAnalyze puts ever more criteria into one requirement, where each is
// compared with the others. The time for each should stay about the same.
func BenchmarkAnalyze(b *testing.B) {
	var texts []string
	for _, name := range []string{"limits", "decisions", "partitions"} {
		content, err := os.ReadFile("testdata/sentences/" + name + ".txt")
		require.NoError(b, err)
		for line := range strings.Lines(string(content)) {
			if text, found := strings.CutPrefix(strings.TrimSpace(line), "- "); found {
				texts = append(texts, text)
			}
		}
	}
	for _, count := range []int{200, 2000} {
		criteria := make([]parse.Criterion, count)
		for i := range criteria {
			criteria[i].Text = strings.Replace(texts[i%len(texts)], "he ", fmt.Sprintf("he k%d ", i/len(texts)), 1)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				analyzeDocument(b, coverage.Options{}, documentOf("", criteria...))
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N*count), "ms/criterion")
		})
	}
}
