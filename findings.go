package qagen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// unplannedDiagnostics gives one warning for each criterion that the plan passes
// over in silence. A requirement without criteria stands for one.
func unplannedDiagnostics(documents []parse.Document, plan coverage.Plan) []parse.Diagnostic {
	planned := make(map[string]bool, len(plan.Readings))
	for _, obligations := range [][]coverage.Obligation{plan.Obligations, plan.Omitted} {
		for i := range obligations {
			planned[obligations[i].Criterion] = true
		}
	}
	for _, question := range plan.Questions {
		planned[question.Criterion] = true
	}
	for _, d := range plan.Diagnostics {
		if id, _, _ := strings.Cut(d.Message, " "); d.Code == "withdrawn" {
			planned[id] = true
		}
	}
	var diagnostics []parse.Diagnostic
	check := func(id string, position parse.Position) {
		if !planned[id] {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: position, Severity: parse.SeverityWarning, Code: "unplanned-criterion",
				Message: id + " has neither an obligation nor a question, so nothing tests it",
				Hint:    "the analyzer must give each criterion an obligation, kept or omitted, or a question",
			})
		}
	}
	for _, document := range documents {
		for _, requirement := range document.Requirements {
			if len(requirement.Criteria) == 0 {
				check(requirement.ID, requirement.Position)
			}
			for _, criterion := range requirement.Criteria {
				check(criterion.ID, criterion.Position)
			}
		}
	}
	return diagnostics
}

// unmetDiagnostics gives one warning for each criterion that has unmet obligations.
func unmetDiagnostics(result *Result) []parse.Diagnostic {
	var criteria []string
	summaries := map[string][]string{}
	for _, obligation := range result.unmet() {
		if summaries[obligation.Criterion] == nil {
			criteria = append(criteria, obligation.Criterion)
		}
		summaries[obligation.Criterion] = append(summaries[obligation.Criterion], obligation.Summary)
	}
	if len(criteria) == 0 {
		return nil
	}
	positions := map[string]parse.Position{}
	for _, document := range result.Plan.Documents {
		for _, requirement := range document.Requirements {
			for _, criterion := range requirement.Criteria {
				positions[criterion.ID] = criterion.Position
			}
		}
	}
	var diagnostics []parse.Diagnostic
	for _, id := range criteria {
		diagnostics = append(diagnostics, parse.Diagnostic{
			Position: positions[id], Severity: parse.SeverityWarning, Code: "unmet-obligation",
			Message: fmt.Sprintf("%s has %s with no scenario: %s", id, words.Count(len(summaries[id]), "obligation"), words.Some(summaries[id], 3)),
			Hint:    "the generator must name each obligation in a scenario or in an outline's row",
		})
	}
	return diagnostics
}

// sharedNameDiagnostics gives one warning for each name that several scenarios or
// rows of a feature have, since a runner's report could not tell them apart.
func sharedNameDiagnostics(ctx context.Context, features []scenario.Feature) ([]parse.Diagnostic, error) {
	found, err := parallel.Map(ctx, len(features), func(i int) ([]parse.Diagnostic, error) { return sharedNames(features[i]), nil })
	return slices.Concat(found...), err
}

func sharedNames(feature scenario.Feature) []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	seen := make(map[string]int, len(feature.Scenarios)+2*len(feature.Rules))
	for written := range scenariosOf(feature) {
		for _, s := range (scenario.Scenario{Name: written.Name, Source: written.Source, Examples: written.Examples}).Expand() {
			name := words.Folded(s.Name)
			if seen[name]++; seen[name] == 2 {
				diagnostics = append(diagnostics, parse.Diagnostic{
					Position: cmp.Or(s.Source, feature.Source), Severity: parse.SeverityWarning, Code: "duplicate-scenario",
					Message: fmt.Sprintf("%s has more than one scenario named %q", cmp.Or(feature.Requirement, feature.Name), s.Name),
					Hint:    "give each scenario its own name; an outline's name needs a <column> in which its rows differ",
				})
			}
		}
	}
	return diagnostics
}
