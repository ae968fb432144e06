package report

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/parse"
)

// page is what the template shows. All that grows with the criteria is in Data.
type page struct {
	Title, Features, Results string
	Summary                  Summary
	Shares                   []share
	Obligations              tally
	Totals                   []totals
	Caveats                  []string
	Findings                 []parse.Diagnostic
	// Strays are the scenarios that meet no obligation, and Unknown the results that match no scenario.
	Strays, Unknown []stray
	Data            data

	JSON   template.JS
	Assets assets
}

// builder is one page in the making. Its maps are by a criterion's ID, unless they say otherwise.
type builder struct {
	page
	trace     check.Trace
	shorten   func(path string) string
	graded    map[string]check.Criterion
	planned   map[string][]coverage.Obligation
	omitted   map[string][]coverage.Obligation
	readings  map[string][]coverage.Reading
	questions map[string][]string
	claiming  map[string][]int
	// meeting is by an obligation's ID, and texts by the text.
	meeting map[string][]int
	texts   map[string]int
}

func pageOf(ctx context.Context, input Input) (page, error) {
	trace := input.Check.Trace()
	plan := trace.Plan
	b := &builder{
		trace: trace, shorten: shortener(trace),
		graded: map[string]check.Criterion{}, questions: map[string][]string{}, claiming: map[string][]int{}, meeting: map[string][]int{}, texts: map[string]int{},
		planned:  grouped(plan.Obligations, func(o coverage.Obligation) string { return o.Criterion }),
		omitted:  grouped(plan.Omitted, func(o coverage.Obligation) string { return o.Criterion }),
		readings: grouped(plan.Readings, func(r coverage.Reading) string { return r.Criterion }),
	}
	for _, graded := range input.Check.Criteria {
		b.graded[graded.ID] = graded
	}
	for _, question := range plan.Questions {
		b.questions[question.Criterion] = append(b.questions[question.Criterion], question.Text)
		if question.Reason == coverage.Contradiction && question.Related != "" && question.Related != question.Criterion {
			b.questions[question.Related] = append(b.questions[question.Related], question.Text)
		}
	}
	b.Title, b.Features, b.Results = cmp.Or(input.Title, titleOf(plan.Documents)), b.shorten(trace.Dir), input.Results
	b.Data.HasResults = trace.Results > 0
	if b.addTests(ctx); ctx.Err() != nil {
		return page{}, ctx.Err()
	}
	for _, read := range plan.Documents {
		for _, written := range read.Requirements {
			b.Data.Requirements = append(b.Data.Requirements, b.requirement(ctx, written))
		}
		b.Data.Documents = append(b.Data.Documents, document{Path: b.shorten(read.Path), Language: cmp.Or(read.TranslatedFrom, read.Language, "en")})
	}
	isProse := func(r requirement) bool { return r.Operation == "" }
	b.Data.AreOperations = len(b.Data.Requirements) > 0 && !slices.ContainsFunc(b.Data.Requirements, isProse)
	b.addFindings(input.Check.Findings)
	b.addTotals()
	return b.page, ctx.Err()
}

func grouped[T any](items []T, keyOf func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, item := range items {
		key := keyOf(item)
		groups[key] = append(groups[key], item)
	}
	return groups
}

func titleOf(documents []parse.Document) string {
	if len(documents) == 1 && documents[0].Title != "" {
		return documents[0].Title
	}
	return "Requirements and their tests"
}

func (b *builder) requirement(ctx context.Context, written parse.Requirement) requirement {
	place := written.Position
	place.File, place.Column = b.shorten(place.File), 0
	shown := requirement{ID: written.ID, Title: written.Title, Document: len(b.Data.Documents), Place: place.String(), Description: written.Description}
	if written.Story != nil {
		shown.Story = written.Story.Text
	}
	for _, table := range written.Tables {
		shown.Tables = append(shown.Tables, cellsOf(table))
	}
	own := parse.Criterion{ID: written.ID, Text: written.Title}
	if operation := written.Operation; operation != nil {
		shown.Operation, own.Text, own.Items = operation.String(), cmp.Or(operation.Summary, operation.String()), outlineOf(operation)
		if shown.Description = cmp.Or(operation.Description, written.Description); shown.Description == own.Text {
			shown.Description = ""
		}
	}
	criteria := written.Criteria
	if len(criteria) == 0 {
		criteria = []parse.Criterion{own}
	}
	var scattered []transition
	for i, one := range criteria {
		if ctx.Err() != nil {
			break
		}
		next := b.criterion(one, written.Operation != nil)
		if moves := transitionsOf(b.planned[one.ID], i); one.Table != nil || one.Diagram != "" || len(stated(moves)) > 1 {
			next.Machine = machineOf(moves)
		} else {
			scattered = append(scattered, moves...)
		}
		if next.Machine == nil {
			next.Sample = cmp.Or(next.Sample, one.Diagram)
		}
		shown.Criteria = append(shown.Criteria, next)
	}
	shown.Machine = machineOf(scattered)
	return shown
}

// outlineOf says what an operation takes and answers.
func outlineOf(operation *parse.Operation) []string {
	var lines, parameters, bodies, statuses []string
	for _, parameter := range operation.Parameters {
		parameters = append(parameters, "`"+parameter.Name+"`")
	}
	for _, body := range operation.Bodies {
		bodies = append(bodies, body.MediaType)
	}
	for _, response := range operation.Responses {
		statuses = append(statuses, response.Status)
	}
	for i, list := range [][]string{parameters, bodies, statuses} {
		if len(list) > 0 && !operation.IsGraphQL() {
			lines = append(lines, []string{"Parameters: ", "Body: ", "Responses: "}[i]+strings.Join(list, ", "))
		}
	}
	return lines
}

func cellsOf(table parse.Table) [][]string { return append([][]string{table.Header}, table.Rows...) }

// addFindings leaves out what the page says elsewhere.
func (b *builder) addFindings(findings []check.Finding) {
	elsewhere := []string{"question", "uncovered-criterion", "uncovered-obligation", "failing-scenario", "unknown-result"}
	for _, finding := range findings {
		if slices.Contains(elsewhere, finding.Code) {
			continue
		}
		shown := finding.Diagnostic
		shown.Position.File, shown.Message, shown.Hint = b.shorten(shown.Position.File), b.shorten(shown.Message), b.shorten(shown.Hint)
		b.Findings = append(b.Findings, shown)
		if shown.Severity == parse.SeverityError && len(finding.Gaps) == 0 && finding.Code != "threshold" {
			b.Summary.Errors++
		}
	}
	rank := func(d parse.Diagnostic) int {
		return slices.Index([]parse.Severity{parse.SeverityError, parse.SeverityWarning, parse.SeverityNote}, d.Severity)
	}
	slices.SortStableFunc(b.Findings, func(x, y parse.Diagnostic) int { return rank(x) - rank(y) })
}

func (p page) FindingCount() int { return len(p.Findings) + len(p.Strays) + len(p.Unknown) }
