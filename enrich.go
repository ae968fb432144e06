package qagen

import (
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/outside"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/sample"
)

// TestData says where concrete values come from, and where they go.
type TestData struct {
	// Options has the source and the seed. With no source, there is no test data.
	sample.Options
	// Fixtures puts the values in a JSON file beside each feature, and not in its steps.
	Fixtures bool
}

// enrich gives any generator's suite its test data and the project's wording, and
// names the cases that the memory already has.
func (p *Pipeline) enrich(ctx context.Context, result *Result, suite scenario.Suite) (scenario.Suite, error) {
	if data := p.config.TestData; data.Source != nil && !data.Fixtures {
		var err error
		if suite, err = sample.Examples(ctx, result.Plan, suite, data.Options); err != nil {
			return suite, err
		}
	}
	suite, err := scenario.Reuse(ctx, result.Plan, suite, p.config.Steps)
	if err != nil {
		return suite, err
	}
	if p.config.Memory != nil {
		suite.Diagnostics = slices.Concat(suite.Diagnostics, twinDiagnostics(ctx, p.config.Memory, suite.Features))
	}
	return suite, ctx.Err()
}

func twinDiagnostics(ctx context.Context, memory scenario.Memory, features []scenario.Feature) []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	for len(features) > 0 {
		document := features[0].Document
		var cases []scenario.Case
		for ; len(features) > 0 && features[0].Document == document; features = features[1:] {
			cases = append(cases, features[0].Cases()...)
		}
		if len(cases) == 0 {
			continue
		}
		twins, err := outside.Call(ctx, func(ctx context.Context) ([]*scenario.Twin, error) {
			return memory.Twins(ctx, scenario.TwinQuery{Document: document, Cases: cases})
		})
		if err != nil {
			return []parse.Diagnostic{{Severity: parse.SeverityWarning, Code: scenario.CodeMemoryFailed, Message: "no duplicates were looked for: " + err.Error()}}
		}
		diagnostics = append(diagnostics, twinNotes(cases, twins)...)
	}
	return diagnostics
}

func twinNotes(cases []scenario.Case, twins []*scenario.Twin) []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	for i, twin := range twins[:min(len(twins), len(cases))] {
		if twin == nil {
			continue
		}
		message := fmt.Sprintf("%q duplicates the stored case %q (similarity %.2f)", cases[i].Title, twin.Case.Title, twin.Similarity)
		if place := twin.Case.Source.String(); place != "" {
			message += ", from " + place
		}
		diagnostics = append(diagnostics, parse.Diagnostic{
			Position: cases[i].Source, Severity: parse.SeverityNote, Code: "duplicate-case", Message: message,
		})
	}
	return diagnostics
}

// fixtureFiles names each after its feature: "shop/check-out.data.json".
func (p *Pipeline) fixtureFiles(ctx context.Context, input format.Input) (format.Output, error) {
	suite := scenario.Suite{Features: input.Features}
	fixtures, diagnostics, err := sample.Fixtures(ctx, input.Plan, suite, p.config.TestData.Options)
	if err != nil {
		return format.Output{}, err
	}
	byRequirement := map[string]sample.Fixture{}
	for _, fixture := range slices.Backward(fixtures) {
		byRequirement[fixture.Requirement] = fixture
	}
	output, err := format.PerFeature(ctx, input, ".data.json", func(feature scenario.Feature) ([]byte, error) {
		if fixture, found := byRequirement[feature.Requirement]; found {
			return fixture.JSON()
		}
		return nil, nil
	})
	output.Files = slices.DeleteFunc(output.Files, func(file format.File) bool { return file.Content == nil })
	output.Diagnostics = diagnostics
	return output, err
}
