package scenario

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// The tags that a scenario can have besides its kind.
const (
	// TagAssumed marks an outcome that the document implies but does not state.
	TagAssumed = "assumed"
	// TagManual marks a check that no run of the product can make.
	TagManual = "manual"
	// TagSuggested marks a model's idea beyond the obligations, for a person to judge.
	TagSuggested = "suggested"
)

// RuleGenerator is the built-in [Generator]. It needs no model. The zero value
// is ready to use.
type RuleGenerator struct{}

// Generate writes a feature for each requirement that has an obligation. It
// follows each obligation's sketch, and makes one outline of those that differ
// only in their values. An obligation without a sketch is stated as one Then step.
func (RuleGenerator) Generate(ctx context.Context, plan coverage.Plan) (Suite, error) {
	type task struct {
		document    *parse.Document
		requirement *parse.Requirement
	}
	var tasks []task
	for i, document := range plan.Documents {
		for k := range document.Requirements {
			tasks = append(tasks, task{&plan.Documents[i], &document.Requirements[k]})
		}
	}
	w := newRuleWriter(plan)
	features, err := parallel.Map(ctx, len(tasks), func(i int) (Feature, error) {
		return w.feature(ctx, tasks[i].document, *tasks[i].requirement)
	})
	if err != nil {
		return Suite{}, err
	}
	if features = slices.DeleteFunc(features, func(f Feature) bool { return len(f.Scenarios)+len(f.Rules) == 0 }); len(features) == 0 {
		return Suite{}, nil
	}
	return Suite{Features: features}, nil
}

// asWritten opens the author's own words, where a model's wording stands in their place.
const asWritten = "As written: "

// ruleWriter holds a plan by criterion.
type ruleWriter struct {
	obligations map[string][]coverage.Obligation
	readings    map[string][]coverage.Reading
	backgrounds map[string]coverage.Sketch
}

func newRuleWriter(plan coverage.Plan) ruleWriter {
	w := ruleWriter{
		obligations: byCriterion(plan.Obligations, func(o *coverage.Obligation) string { return o.Criterion }),
		readings:    byCriterion(plan.Readings, func(r *coverage.Reading) string { return r.Criterion }),
		backgrounds: map[string]coverage.Sketch{},
	}
	for _, background := range plan.Backgrounds {
		w.backgrounds[background.Requirement] = background.Sketch
	}
	return w
}

// byCriterion copies only where the items of a criterion do not stand together, so its lists are read-only.
func byCriterion[T any](items []T, criterion func(*T) string) map[string][]T {
	groups := make(map[string][]T, len(items)/2)
	for len(items) > 0 {
		id, end := criterion(&items[0]), 1
		for end < len(items) && criterion(&items[end]) == id {
			end++
		}
		if earlier := groups[id]; earlier != nil {
			groups[id] = append(earlier, items[:end]...)
		} else {
			groups[id] = items[:end:end]
		}
		items = items[end:]
	}
	return groups
}

func (w ruleWriter) feature(ctx context.Context, document *parse.Document, written parse.Requirement) (Feature, error) {
	requirement := written.Worded()
	feature := Feature{
		Requirement: requirement.ID, Document: document.Key, Name: written.Title, Description: requirement.Description,
		Language: document.Language, Source: requirement.Position, Tags: []string{requirement.ID},
	}
	if requirement.Story != nil {
		feature.Description = strings.TrimSpace(requirement.Story.Text + "\n\n" + requirement.Description)
	}
	if written.Wording != nil {
		// The name stays the author's, since it names the file.
		feature.Description = strings.TrimSpace(written.Wording.Title + "\n\n" + feature.Description)
		if written.Wording.Story != nil && written.Story != nil {
			feature.Description += "\n\n" + asWritten + written.Story.Text
		}
	}
	background := w.backgrounds[requirement.ID]
	feature.Background, feature.Tags = stepsOf(background), append(feature.Tags, background.Tags...)
	criteria := requirement.Criteria
	if len(criteria) == 0 { // An answer can stand in for missing criteria.
		criteria = []parse.Criterion{{ID: requirement.ID, Position: requirement.Position}}
	}
	names := make(scenarioNames, 2*len(criteria))
	for i, criterion := range criteria {
		if err := ctx.Err(); err != nil {
			return Feature{}, err
		}
		var original string
		if criterion.Wording != nil {
			original = asWritten + strings.Join(append([]string{written.Criteria[i].Text}, written.Criteria[i].Items...), "\n")
		}
		scenarios := scenariosFor(criterion, w.obligations[criterion.ID])
		for k := range scenarios {
			names.settle(&scenarios[k])
		}
		switch {
		case len(scenarios) == 0:
		case len(criterion.Steps) > 0, requirement.Operation != nil && criterion.ID == requirement.ID:
			// A rule would only repeat the author's own scenario, or the feature.
			scenarios[0].Description = original
			feature.Scenarios = append(feature.Scenarios, scenarios...)
		default:
			feature.Rules = append(slices.Grow(feature.Rules, len(criteria)-i), Rule{
				Criterion: criterion.ID, Name: w.ruleName(criterion), Description: original, Tags: []string{criterion.ID}, Scenarios: scenarios,
			})
		}
	}
	return feature, nil
}

// ruleName prefers the readings, which hold any new wording and drop the capitals
// of EARS. They cannot serve where they leave out or split up the author's words.
func (w ruleWriter) ruleName(criterion parse.Criterion) string {
	readings := w.readings[criterion.ID]
	name := strings.TrimRight(cmp.Or(criterion.Text, criterion.Title), ".:。：")
	if len(criterion.Items) > 0 && strings.HasSuffix(criterion.Text, ":") {
		name = shortened(name + ": " + strings.Join(criterion.Items, ", "))
	}
	switch {
	case len(readings) > 0 && readings[0].Corrected:
		texts := make([]string, len(readings))
		for i, reading := range readings {
			texts[i] = reading.Text
		}
		return strings.Join(texts, ". ")
	case len(readings) == 1 && len(readings[0].Conditions) > 0 && !strings.Contains(name, ". "):
		return cmp.Or(readings[0].Text, name)
	}
	return name
}
