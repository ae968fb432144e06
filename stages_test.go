package qagen_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

type fixedPlan coverage.Plan

func (p fixedPlan) Analyze(context.Context, []parse.Document) (coverage.Plan, error) {
	return coverage.Plan(p), nil
}

type fixedSuite scenario.Suite

func (s fixedSuite) Generate(context.Context, coverage.Plan) (scenario.Suite, error) {
	return scenario.Suite(s), nil
}

type fixedOutput format.Output

func (o fixedOutput) Format(context.Context, format.Input) (format.Output, error) {
	return format.Output(o), nil
}

func emitting(formatter format.Formatter) func(context.Context, plugin.Input) (format.Output, error) {
	return func(ctx context.Context, input plugin.Input) (format.Output, error) {
		return formatter.Format(ctx, input.Input)
	}
}

func withEmitter(formatter format.Formatter) qagen.Config {
	return qagen.Config{Emitter: "own", Plugins: plugin.Registry{Emitters: []plugin.Emitter{{Name: "own", Emit: emitting(formatter)}}}}
}

func messagesOf(result *qagen.Result, code string) []string {
	var messages []string
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Code == code {
			messages = append(messages, diagnostic.Position.String()+" "+diagnostic.Message)
		}
	}
	return messages
}

func TestCriteriaThatAnAnalyzerPassesOverAreNamed(t *testing.T) {
	const lack = " has neither an obligation nor a question, so nothing tests it"
	first, second := "cart.md:5:4 CART-1.1"+lack, "cart.md:6:4 CART-1.2"+lack
	for name, row := range map[string]struct {
		plan fixedPlan
		want []string
	}{
		"nothing":           {fixedPlan{}, []string{first, second}},
		"other documents":   {fixedPlan{Documents: []parse.Document{{}}}, []string{first, second}},
		"a kept obligation": {fixedPlan{Obligations: []coverage.Obligation{{Criterion: "CART-1.1"}}}, []string{second}},
		"an omitted obligation and a question": {
			fixedPlan{Omitted: []coverage.Obligation{{Criterion: "CART-1.1"}}, Questions: []coverage.Question{{Criterion: "CART-1.2"}}}, nil,
		},
	} {
		result, err := newPipeline(t, qagen.Config{CoverageAnalyzer: row.plan}).Plan(t.Context(), cart())
		require.NoError(t, err)
		assert.Equal(t, row.want, messagesOf(result, "unplanned-criterion"), name)
		assert.Equal(t, len(row.want), result.Summary().Unplanned, name)
		assert.Equal(t, result.Diagnostics, result.Plan.Diagnostics, name)
	}
}

func TestScenariosOfOneNameAreNamed(t *testing.T) {
	at := parse.Position{File: "cart.md", Line: 1}
	generator := fixedSuite{Features: []scenario.Feature{
		{Requirement: "A-1", Source: at, Scenarios: []scenario.Scenario{{Name: "Pay"}, {Name: "Leave"}}, Rules: []scenario.Rule{
			{Scenarios: []scenario.Scenario{{Name: "pay "}, {Name: "Pay"}}},
		}},
		{Requirement: "A-2", Scenarios: []scenario.Scenario{{Name: "Leave"}}},
	}}
	result, err := newPipeline(t, qagen.Config{Generator: generator}).Generate(t.Context(), cart())
	require.NoError(t, err)
	assert.Equal(t, []string{`cart.md:1 A-1 has more than one scenario named "pay "`}, messagesOf(result, "duplicate-scenario"))
}

func TestAFormatterAndAnEmitterNameWhatTheySkip(t *testing.T) {
	skips := func(message string, severity parse.Severity) fixedOutput {
		return fixedOutput{Diagnostics: []parse.Diagnostic{{Severity: severity, Code: "own", Message: message}}}
	}
	config := withEmitter(skips("no test", parse.SeverityError))
	config.Formatter = skips("no table", parse.SeverityWarning)
	result, err := newPipeline(t, config).Generate(t.Context(), cart())
	require.NoError(t, err)
	assert.Equal(t, []string{" no table", " no test"}, messagesOf(result, "own"))
	assert.True(t, result.Failed())
}

const payment = "\n## PAY-1 Pay\nAcceptance criteria:\n1. Given a full cart, when I pay, then I get a receipt.\n"

// regenerate writes shop.md and its features in the working folder.
func regenerate(t *testing.T, config qagen.Config, document string, more ...qagen.Input) map[string]suite.Status {
	t.Helper()
	require.NoError(t, os.WriteFile("shop.md", []byte(document), 0o644))
	result, err := newPipeline(t, config).Generate(t.Context(), append(more, qagen.Path("shop.md"))...)
	require.NoError(t, err)
	report, err := result.Write(t.Context(), "out")
	require.NoError(t, err)
	statuses := map[string]suite.Status{}
	for _, change := range report.Changes {
		statuses[change.Path] = change.Status
	}
	return statuses
}

func TestAFormattersAndAnEmittersFilesAreTrackedApart(t *testing.T) {
	t.Chdir(t.TempDir())
	plain, withTests := qagen.Config{}, withEmitter(format.JSON{})
	regenerate(t, plain, cartDocument+payment)
	assert.Equal(t, suite.Removed, regenerate(t, withTests, cartDocument)["shop/pay.feature"])

	regenerate(t, withTests, cartDocument+payment)
	assert.Equal(t, map[string]suite.Status{
		"shop/fill-the-cart.feature": suite.Unchanged, "shop/pay.feature": suite.Removed,
	}, regenerate(t, plain, cartDocument))
	assert.Equal(t, map[string]suite.Status{
		"shop/fill-the-cart.feature": suite.Unchanged, "shop/fill-the-cart.json": suite.Unchanged, "shop/pay.json": suite.Removed,
	}, regenerate(t, withTests, cartDocument))
}

func TestAPartialRunRemovesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	regenerate(t, qagen.Config{}, payment)
	for name, config := range map[string]qagen.Config{
		"analyzer":  {CoverageAnalyzer: fixedPlan{}},
		"generator": {Generator: fixedSuite{}},
		"formatter": {Format: "gherkin", Formatter: fixedOutput{Diagnostics: []parse.Diagnostic{{Severity: parse.SeverityWarning}}}},
	} {
		assert.Equal(t, suite.Orphaned, regenerate(t, config, payment)["shop/pay.feature"], name)
	}
	assert.Equal(t, suite.Orphaned, regenerate(t, qagen.Config{}, cartDocument, qagen.Path("missing.md"))["shop/pay.feature"])
	assert.FileExists(t, "out/shop/pay.feature")
}
