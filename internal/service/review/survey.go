package review

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
)

// folder is an output folder, held against a plan.
type folder struct {
	plan        coverage.Plan
	inventory   suite.Inventory
	report      check.Report
	obligations map[string]coverage.Obligation
	scenarios   []placed
	// backgrounds are by the tags of their features, among which is the requirement's ID.
	backgrounds map[string]string
}

// placed is a scenario with the criterion beside which it is shown.
type placed struct {
	Scenario
	criterion string
	rows      []check.Test
	language  string
}

func survey(ctx context.Context, dir string, plan coverage.Plan) (f folder, err error) {
	f = folder{plan: plan, obligations: map[string]coverage.Obligation{}, backgrounds: map[string]string{}}
	for _, obligation := range plan.Obligations {
		f.obligations[obligation.ID] = obligation
	}
	if f.inventory, err = suite.Read(ctx, dir, plan); err != nil {
		return f, err
	}
	if f.report, err = check.Run(ctx, plan, f.inventory, check.Options{}); err != nil {
		return f, err
	}
	tests := map[string][]check.Test{}
	for _, test := range f.report.Trace().Tests {
		tests[test.Source.File] = append(tests[test.Source.File], test)
	}
	for _, file := range f.inventory.Files {
		content, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(file.Path)))
		if err != nil {
			return f, err
		}
		s, err := readSheet(content)
		if err != nil {
			return f, err
		}
		f.addFile(ctx, file, s, tests[file.Path])
	}
	return f, ctx.Err()
}

func (f *folder) addFile(ctx context.Context, file suite.FeatureFile, text sheet, tests []check.Test) {
	criterion := f.firstCriterion(file.Feature.Tags)
	for _, part := range text.parts {
		if part.Role == featuretext.Background {
			for _, tag := range file.Feature.Tags {
				f.backgrounds[tag] = text.text(part)
			}
		}
		if part.Role != featuretext.Scenario {
			continue
		}
		_, last := text.span(part)
		rows := slices.DeleteFunc(slices.Clone(tests), func(t check.Test) bool { return t.Source.Line < part.Line || t.Source.Line > last })
		standing, meets := file.Scenarios[part.Line], []string{}
		for _, row := range rows {
			meets = append(meets, row.Meets...)
		}
		meets = slices.Compact(slices.Sorted(slices.Values(meets)))
		// One that the lock does not place stays with its neighbour above.
		criterion = cmp.Or(standing.Criterion, criterion)
		s := placed{criterion: criterion, rows: rows, language: file.Feature.Language, Scenario: Scenario{
			ID: standing.ID, Name: part.Name, File: file.Path, Line: part.Line, Gherkin: text.text(part), Author: standing.Author,
			Meets: lists.OrEmpty(meets), Faults: []Fault{}, Stale: standing.Stale, Accepted: standing.Accepted,
		}}
		f.holdTo(ctx, &s, slices.Concat(standing.Obligations, f.deletedRows(standing.ID)))
		f.scenarios = append(f.scenarios, s)
	}
}

// deletedRows gives the obligations that went with rows of an outline, and that nobody has waived.
func (f folder) deletedRows(id string) (obligations []string) {
	for _, deletion := range f.inventory.Deleted {
		if deletion.ID == id && deletion.Reason == "" {
			obligations = append(obligations, deletion.Obligations...)
		}
	}
	return obligations
}

// firstCriterion is that of the requirement that a feature is tagged with.
func (f folder) firstCriterion(tags []string) string {
	for _, document := range f.plan.Documents {
		for _, requirement := range document.Requirements {
			if slices.Contains(tags, requirement.ID) {
				return criteriaOf(requirement)[0].ID
			}
		}
	}
	return ""
}

func criteriaOf(requirement parse.Requirement) []parse.Criterion {
	if len(requirement.Criteria) > 0 {
		return requirement.Criteria
	}
	return []parse.Criterion{{ID: requirement.ID, Text: cmp.Or(requirement.Description, requirement.Title), Position: requirement.Position}}
}

func (f folder) requirements(kept state) []Requirement {
	graded, questions, scenarios := map[string]check.Criterion{}, map[string][]coverage.Question{}, map[string][]Scenario{}
	for _, criterion := range f.report.Criteria {
		graded[criterion.ID] = criterion
	}
	for _, question := range f.plan.Questions {
		questions[question.Criterion] = append(questions[question.Criterion], question)
	}
	for _, s := range f.scenarios {
		scenarios[s.criterion] = append(scenarios[s.criterion], s.Scenario)
	}
	all := []Requirement{}
	for _, document := range f.plan.Documents {
		for _, written := range document.Requirements {
			requirement := Requirement{ID: written.ID, Title: written.Title, Background: f.backgrounds[written.ID]}
			if written.Story != nil {
				requirement.Story = written.Story.Text
			}
			for _, c := range criteriaOf(written) {
				requirement.Criteria = append(requirement.Criteria, Criterion{
					ID: c.ID, Text: c.Text, Answer: kept.Request.Answers[kept.Answered[c.ID]],
					Items: c.Items, Table: c.Table, Position: c.Position, Design: graded[c.ID].Design,
					Questions: lists.OrEmpty(questions[c.ID]), Obligations: f.obligationsOf(graded[c.ID]), Scenarios: lists.OrEmpty(scenarios[c.ID]),
				})
			}
			all = append(all, requirement)
		}
	}
	return all
}

func (f folder) obligationsOf(criterion check.Criterion) []Obligation {
	all := make([]Obligation, len(criterion.Obligations))
	for i, o := range criterion.Obligations {
		all[i] = Obligation{ID: o.ID, Summary: o.Summary, Met: len(o.Scenarios) > 0, Assumed: f.obligations[o.ID].Assumed, Waived: o.Waived}
	}
	return all
}
