package shop_test

import (
	"io"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
)

var levels = []coverage.Level{coverage.Quick, coverage.Standard, coverage.Exhaustive}

// TestFeatures generates the features at each level, and runs each scenario as a subtest.
func TestFeatures(t *testing.T) {
	for _, level := range levels {
		t.Run(string(level), func(t *testing.T) {
			result := generate(t, level)
			var features []godog.Feature
			for _, file := range result.Files {
				features = append(features, godog.Feature{Name: file.Path, Contents: file.Content})
			}

			ran := 0
			status := godog.TestSuite{
				ScenarioInitializer: func(scenario *godog.ScenarioContext) {
					ran++
					defineSteps(scenario)
				},
				Options: &godog.Options{
					FeatureContents: features,
					TestingT:        t,
					Strict:          true, // Without it, a step that has no definition passes.
					Format:          "progress",
					Output:          io.Discard, // The subtests report each failure.
				},
			}.Run()

			require.Zero(t, status, "godog's exit status")
			require.Equal(t, result.Summary().Scenarios, ran, "the scenarios that ran")
		})
	}
}

func generate(t *testing.T, level coverage.Level) *qagen.Result {
	t.Helper()
	pipeline, err := qagen.New(qagen.Config{Coverage: coverage.Options{Level: level}})
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), qagen.Path("requirements.md"))
	require.NoError(t, err)
	require.Empty(t, result.Diagnostics)
	return result
}

// defineSteps is called for each scenario, so none sees the state of another.
func defineSteps(scenario *godog.ScenarioContext) {
	defineAccountSteps(scenario)
	defineCartSteps(scenario)
	defineCouponSteps(scenario)
	defineShippingSteps(scenario)
	defineCheckoutSteps(scenario)
	defineOrderSteps(scenario)
}

// A criterion that cannot be checked must be a question, and never a scenario that passes.
func TestOnlyTheVagueCriterionIsLeftUntested(t *testing.T) {
	plan := generate(t, coverage.Standard).Plan
	tested := map[string]bool{}
	for _, obligation := range plan.Obligations {
		tested[obligation.Criterion] = true
	}
	var untested []string
	for _, id := range criteria(plan) {
		if !tested[id] {
			untested = append(untested, id)
		}
	}
	require.Equal(t, []string{"ACC-1.4"}, untested)
	require.Len(t, plan.Questions, 1)
	require.Equal(t, "ACC-1.4", plan.Questions[0].Criterion)
}

func criteria(plan coverage.Plan) []string {
	var ids []string
	for _, requirement := range plan.Documents[0].Requirements {
		for _, criterion := range requirement.Criteria {
			ids = append(ids, criterion.ID)
		}
	}
	return ids
}
