package coverage_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

var update = flag.Bool("update", false, "rewrite the expected checks")

// transcript lists a plan's checks, questions and diagnostics for one criterion, or all.
func transcript(plan coverage.Plan, criterion string) string {
	var text strings.Builder
	for _, o := range plan.Obligations {
		if o.Criterion != criterion {
			continue
		}
		marks := string(o.Technique) + " " + string(o.Expect)
		if o.Assumed {
			marks += " assumed"
		}
		if o.Sketch.Manual {
			marks += " manual"
		}
		fmt.Fprintf(&text, "    %s (%s)\n", stepsOf(o), marks)
	}
	for _, q := range plan.Questions {
		if q.Criterion == criterion {
			fmt.Fprintf(&text, "    ? %s [%s]\n", q.Text, q.Reason)
		}
	}
	return text.String()
}

func stepsOf(o coverage.Obligation) string {
	var steps, pairs []string
	for _, step := range o.Sketch.Steps {
		steps = append(steps, fmt.Sprint(step.Keyword, " ", step.Text))
		if step.Table != nil {
			steps[len(steps)-1] += fmt.Sprint(" ", step.Table)
		}
	}
	for _, blank := range o.Sketch.Blanks {
		pairs = append(pairs, "<"+blank.Name+">", blank.Value.String())
	}
	return strings.NewReplacer(pairs...).Replace(strings.Join(steps, " / "))
}

func matchFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got, "if the change is right, run: go test ./coverage -update")
}

func eachFile(t *testing.T, pattern string, test func(t *testing.T, path string, content []byte)) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			test(t, path, content)
		})
	}
}

// Each "- " line is a criterion on its own, and the indented lines below it are
// what the standard level makes of it.
func TestSentences(t *testing.T) {
	eachFile(t, "testdata/sentences/*.txt", func(t *testing.T, path string, content []byte) {
		t.Helper()
		var got strings.Builder
		for line := range strings.Lines(string(content)) {
			if strings.HasPrefix(line, " ") {
				continue
			}
			got.WriteString(line)
			if text, found := strings.CutPrefix(line, "- "); found {
				plan := analyze(t, coverage.Options{}, story(strings.TrimSpace(text)))
				got.WriteString(transcript(plan, "R-1.1"))
				for _, diagnostic := range plan.Diagnostics {
					fmt.Fprintf(&got, "    ! %s [%s]\n", diagnostic.Message, diagnostic.Code)
				}
			}
		}
		matchFile(t, path, got.String())
	})
}

func TestDocumentsAtTheExhaustiveLevel(t *testing.T) {
	eachFile(t, "testdata/documents/*.md", func(t *testing.T, path string, content []byte) {
		t.Helper()
		plan := analyze(t, coverage.Options{Level: coverage.Exhaustive}, string(content))
		var got strings.Builder
		for _, criterion := range criteriaOf(plan) {
			fmt.Fprintf(&got, "%s %s\n%s", criterion.ID, criterion.Text, transcript(plan, criterion.ID))
		}
		for _, diagnostic := range plan.Diagnostics {
			fmt.Fprintf(&got, "! %s [%s]\n", diagnostic.Message, diagnostic.Code)
		}
		matchFile(t, path+".golden", got.String())
	})
}

func criteriaOf(plan coverage.Plan) []parse.Criterion {
	var criteria []parse.Criterion
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			criteria = append(criteria, requirement.Criteria...)
		}
	}
	return criteria
}
