package coverage_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// story makes a document of one requirement, R-1, with numbered criteria.
func story(criteria ...string) string {
	text := "## R-1 Rules\n\nAcceptance criteria:\n"
	for i, criterion := range criteria {
		text += fmt.Sprintf("%d. %s\n", i+1, criterion)
	}
	return text
}

func analyze(t *testing.T, options coverage.Options, markdown string) coverage.Plan {
	t.Helper()
	document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "rules.md", Content: []byte(markdown)})
	require.NoError(t, err)
	return analyzeDocument(t, options, document)
}

func analyzeDocument(t require.TestingT, options coverage.Options, document parse.Document) coverage.Plan {
	engine, err := coverage.NewEngine(options)
	require.NoError(t, err)
	plan, err := engine.Analyze(context.Background(), []parse.Document{document})
	require.NoError(t, err)
	return plan
}

func countByCriterion(obligations []coverage.Obligation) map[string]int {
	counts := map[string]int{}
	for _, o := range obligations {
		counts[o.Criterion]++
	}
	return counts
}

func probesOf(plan coverage.Plan) map[float64]coverage.Expectation {
	probes := map[float64]coverage.Expectation{}
	for _, o := range plan.Obligations {
		if o.Probe != nil {
			probes[*o.Probe] = o.Expect
		}
	}
	return probes
}

const (
	lengthRule = "The nickname must be 3 to 20 characters long."
	doorRule   = "If the badge is active and the code is valid, the door opens."
	plainRule  = "The footer shows the year."
)

func TestNewEngineNamesABadOption(t *testing.T) {
	for want, options := range map[string]coverage.Options{
		`unknown level "quik"; did you mean "quick"?`: {Level: "quik"},
		`unknown kind "edge"`:                         {Kinds: []coverage.Kind{"edge"}},
		"the strength must be 2, 3 or 4, not 5":       {Strength: 5},
		"the cap must be 0 (none) or more, not -1":    {Max: -1},
		`the reading of "R-1.1": unknown op "=<"`:     {Answers: coverage.Answers{Readings: map[string]coverage.Correction{"R-1.1": {Limits: []coverage.Limit{{Op: "=<"}}}}}},
	} {
		_, err := coverage.NewEngine(options)
		assert.ErrorContains(t, err, want)
	}
}

func TestLevels(t *testing.T) {
	for level, want := range map[coverage.Level]map[string]int{
		coverage.Quick:      {"R-1.1": 1, "R-1.2": 1, "R-1.3": 1},
		coverage.Standard:   {"R-1.1": 4, "R-1.2": 3, "R-1.3": 1},
		coverage.Exhaustive: {"R-1.1": 8, "R-1.2": 4, "R-1.3": 1},
	} {
		plan := analyze(t, coverage.Options{Level: level}, story(lengthRule, doorRule, plainRule))
		assert.Equal(t, want, countByCriterion(plan.Obligations), level)
		assert.Empty(t, plan.Omitted, level)
	}
	quick := analyze(t, coverage.Options{Level: coverage.Quick}, story(lengthRule))
	assert.Equal(t, map[float64]coverage.Expectation{3: coverage.Success}, probesOf(quick))
}

func TestACapServesEveryCriterionOnceAndThenTheHighestPriority(t *testing.T) {
	document := parse.Document{Key: "rules", Requirements: []parse.Requirement{{ID: "R", Criteria: []parse.Criterion{
		{ID: "low", Text: lengthRule, Priority: parse.Low}, {ID: "usual", Text: plainRule}, {ID: "high", Text: doorRule, Priority: parse.High},
	}}}}
	for most, want := range map[int]map[string]int{
		1: {"high": 1},
		2: {"high": 1, "usual": 1},
		3: {"high": 1, "usual": 1, "low": 1},
		5: {"high": 3, "usual": 1, "low": 1},
		6: {"high": 3, "usual": 1, "low": 2},
	} {
		plan := analyzeDocument(t, coverage.Options{Max: most}, document)
		assert.Equal(t, want, countByCriterion(plan.Obligations), most)
		assert.Len(t, plan.Omitted, 8-most)
	}
}

func TestKindsLeaveTheOthersOmitted(t *testing.T) {
	plan := analyze(t, coverage.Options{Kinds: []coverage.Kind{coverage.Negative}}, story(lengthRule, doorRule))
	assert.Equal(t, map[string]int{"R-1.1": 2, "R-1.2": 2}, countByCriterion(plan.Obligations))
	assert.Equal(t, map[string]int{"R-1.1": 2, "R-1.2": 1}, countByCriterion(plan.Omitted))
	edges := analyze(t, coverage.Options{Kinds: []coverage.Kind{coverage.EdgeCase}}, story(lengthRule))
	assert.Len(t, edges.Obligations, 2)
}

func TestIDsOutliveARenumberingAndALevel(t *testing.T) {
	before := analyze(t, coverage.Options{}, story(lengthRule, "The form should feel fast."))
	after := analyze(t, coverage.Options{Level: coverage.Exhaustive}, story(plainRule, "The form should feel fast.", lengthRule))
	summaries := map[string]string{}
	for _, o := range after.Obligations {
		summaries[o.ID] = o.Summary
	}
	assert.Len(t, summaries, len(after.Obligations))
	for _, o := range before.Obligations {
		assert.Equal(t, o.Summary, summaries[o.ID])
	}
	assert.Equal(t, before.Questions[0].ID, after.Questions[0].ID)
}

func TestAStoryWithoutCriteriaGetsAQuestion(t *testing.T) {
	plan := analyze(t, coverage.Options{}, "## US-1 Search\nAs a reader, I want to search the archive so that I find old posts.\n")
	require.Len(t, plan.Questions, 1)
	assert.Equal(t, coverage.NoCriteria, plan.Questions[0].Reason)
	assert.Equal(t, "US-1", plan.Questions[0].Criterion)
}

func TestAnExplosionIsCappedAndNamed(t *testing.T) {
	var conditions, states []string
	for _, name := range strings.Fields("door hatch lid valve gate vent flap") {
		conditions = append(conditions, "the "+name+" is shut")
	}
	for i := range 30 {
		states = append(states, fmt.Sprintf("S%d --> S%d: e%d", i, i+1, i))
	}
	var options []string
	for i := range 40 {
		options = append(options, fmt.Sprintf("   - Dial %d: a, b, c, d", i))
	}
	var switches, settings []string
	for i := range 13 {
		switches, settings = append(switches, fmt.Sprintf("   - Dial %d: p%[1]d, q%[1]d", i)), append(settings, fmt.Sprintf("p%d or q%[1]d", i))
	}
	for name, test := range map[string]struct {
		markdown string
		options  coverage.Options
		want     int
	}{
		"conditions": {story("The pump runs only if " + strings.Join(conditions, " and ") + "."), coverage.Options{Level: coverage.Exhaustive}, 8},
		"states":     {"## R-1 Job states\n```mermaid\nstateDiagram-v2\n" + strings.Join(states, "\n") + "\n```\n", coverage.Options{Level: coverage.Exhaustive}, 230},
		"options":    {story("The user can choose from these options:\n" + strings.Join(options, "\n")), coverage.Options{Strength: 4}, 0},
		"exclusions": {story("The user can choose from these options:\n"+strings.Join(switches, "\n"), "The system rejects "+strings.Join(settings, " with ")+"."), coverage.Options{}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			plan := analyze(t, test.options, test.markdown)
			require.Len(t, plan.Diagnostics, 1)
			assert.Equal(t, "capped", plan.Diagnostics[0].Code)
			if test.want > 0 {
				assert.Len(t, plan.Obligations, test.want)
			}
		})
	}
}

func TestAVeryLongCriterionIsKeptWhole(t *testing.T) {
	text := strings.Repeat("if the lid is open and the drum is full, ", 200) + "the lamp is on"
	plan := analyzeDocument(t, coverage.Options{}, parse.Document{Requirements: []parse.Requirement{{Criteria: []parse.Criterion{{ID: "1", Text: text}}}}})
	require.Len(t, plan.Obligations, 1)
	assert.Equal(t, text, plan.Obligations[0].Sketch.Steps[0].Text)
	assert.Equal(t, "too-long", plan.Diagnostics[0].Code)
}

func TestAnalyzeStopsWhenCancelled(t *testing.T) {
	engine, err := coverage.NewEngine(coverage.Options{})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = engine.Analyze(ctx, []parse.Document{{Requirements: []parse.Requirement{{ID: "R"}}}})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestLimitsForDifferentCasesDoNotContradictEachOther(t *testing.T) {
	const first = "The score must be 0 to 49 for grade C."
	assert.Empty(t, analyze(t, coverage.Options{}, story(first, "The score must be 50 to 80 for grade B.")).Questions)
	for _, second := range []string{"The score must be 50 to 80 for grade C.", "The score must be 50 to 80."} {
		questions := analyze(t, coverage.Options{}, story(first, second)).Questions
		require.Len(t, questions, 1, second)
		assert.Equal(t, coverage.Contradiction, questions[0].Reason)
	}
}

func TestALimitThatIsNotComparedWithAllOthersIsNamed(t *testing.T) {
	var grades []string
	for i := range 100 {
		grades = append(grades, fmt.Sprintf("The score must be at most %d for grade G%d.", 200+i, i))
	}
	const low, general = "The score must be at most 3 for grade Z.", "The score must be at least 5."

	within := analyze(t, coverage.Options{}, story(append(grades[1:100:100], low, general)...))
	require.Len(t, within.Questions, 1)
	assert.Equal(t, coverage.Contradiction, within.Questions[0].Reason)
	assert.Empty(t, within.Diagnostics)

	beyond := analyze(t, coverage.Options{}, story(append(grades, low, general)...))
	require.Len(t, beyond.Diagnostics, 1)
	assert.Equal(t, "capped", beyond.Diagnostics[0].Code)
	assert.Contains(t, beyond.Diagnostics[0].Message, ".102 is compared with only the first 100")
}

func TestASymbolInATitleNamesNoThing(t *testing.T) {
	for title, thing := range map[string]string{"Orders / states > all": "the order", "Invoice - states": "the invoice", "> states": "the system"} {
		plan := analyze(t, coverage.Options{}, strings.Replace(story("States: New -> Paid -> Sent"), "Rules", title, 1))
		assert.Equal(t, thing+` is in the state "<from>"`, plan.Obligations[0].Sketch.Steps[0].Text)
	}
}

func TestStoredIDsStayTheSame(t *testing.T) {
	plan := analyze(t, coverage.Options{}, story(lengthRule, doorRule, `The size must be "größer", "a\b" or "<c>".`, "It should feel fast."))
	var ids []string
	for _, o := range plan.Obligations {
		ids = append(ids, o.ID)
	}
	assert.Equal(t, "O-34b140efd8 O-3bd1359032 O-9283a97a7e O-1be101812b O-8d6552a85e O-f1e4faa00d O-fcfaf460d4 O-46a71fb09e O-95f948fd90 O-a41727f5f9 O-3c64569556 Q-2391dc9e7c", strings.Join(append(ids, plan.Questions[0].ID), " "))
}

func TestAPlanIsTheSameOnAnyNumberOfCores(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var documents []parse.Document
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: path, Content: content})
		require.NoError(t, err)
		documents = append(documents, document)
	}
	parse.AssignIDs(documents)
	engine, err := coverage.NewEngine(coverage.Options{Level: coverage.Exhaustive})
	require.NoError(t, err)
	planOn := func(processors int) coverage.Plan {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		plan, err := engine.Analyze(t.Context(), documents)
		require.NoError(t, err)
		return plan
	}
	assert.Equal(t, planOn(1), planOn(8))
}

func TestAHostsRaggedTableIsReadAsIfFilledUp(t *testing.T) {
	planOf := func(header []string, rows ...[]string) coverage.Plan {
		criterion := parse.Criterion{ID: "R-1.1", Text: "The fee follows this table:", Table: &parse.Table{Header: header, Rows: rows}}
		return analyzeDocument(t, coverage.Options{}, parse.Document{Requirements: []parse.Requirement{{ID: "R-1", Title: "Fees", Criteria: []parse.Criterion{criterion}}}})
	}
	ragged := planOf([]string{"Member", "Weight", "Fee"}, []string{"yes"}, []string{"no", "heavy", "5", "cash"}, nil)
	filled := planOf([]string{"Member", "Weight", "Fee", ""}, []string{"yes", "", "", ""}, []string{"no", "heavy", "5", "cash"}, make([]string, 4))
	assert.NotEmpty(t, ragged.Obligations)
	assert.Equal(t, filled.Obligations, ragged.Obligations)
}
