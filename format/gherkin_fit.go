package format

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

const (
	// maxLine is the longest line, in bytes, that the Go parser and so godog reads.
	maxLine = 64*1024 - 1
	// maxText leaves room on such a line for indentation and a keyword.
	maxText = maxLine - 1024
	// excerptLength is what stays on the line of a name or a step beyond maxText.
	excerptLength = 200
)

// fitFeature copies a feature into the form that Gherkin can hold. Every change
// that the syntax forces on a text is made here, so the file must then read
// back as exactly this copy.
func (d *dialect) fitFeature(ctx context.Context, f scenario.Feature) (scenario.Feature, error) {
	f.Name, f.Description = d.fitHeading(f.Name, f.Description, false)
	f.Tags = fitTags(f.Tags, nil)
	f.Background = lists.Map(f.Background, fitStep)
	f.Scenarios = d.fitScenarios(scenario.Rule{Scenarios: f.Scenarios}, f.Tags)
	rules := make([]scenario.Rule, 0, len(f.Rules))
	for _, rule := range f.Rules {
		if err := ctx.Err(); err != nil {
			return f, err
		}
		rule.Name, rule.Description = d.fitHeading(rule.Name, rule.Description, false)
		rule.Tags = fitTags(rule.Tags, f.Tags)
		if rule.Scenarios = d.fitScenarios(rule, slices.Concat(f.Tags, rule.Tags)); len(rule.Scenarios) > 0 {
			rules = append(rules, rule)
		}
	}
	f.Rules = rules
	return f, nil
}

func (d *dialect) fitScenarios(rule scenario.Rule, inherited []string) []scenario.Scenario {
	fitted := make([]scenario.Scenario, 0, len(rule.Scenarios))
	for _, s := range rule.Scenarios {
		// In Gherkin, a tag is all that links a scenario to its criterion.
		if s.Criterion = cmp.Or(s.Criterion, rule.Criterion); !slices.Contains(inherited, s.Criterion) {
			s.Tags = slices.Concat([]string{s.Criterion}, s.Tags)
		}
		if s.Examples == nil {
			fitted = append(fitted, d.fitScenario(s, inherited))
		} else {
			fitted = d.appendOutline(fitted, s, inherited)
		}
	}
	return fitted
}

func (d *dialect) fitScenario(s scenario.Scenario, inherited []string) scenario.Scenario {
	s.Name, s.Description = d.fitHeading(s.Name, s.Description, true)
	s.Tags = fitTags(s.Tags, inherited)
	if len(s.Postconditions) > 0 {
		closing := lists.Map(s.Postconditions, func(text string) scenario.Step { return scenario.Step{Keyword: parse.Then, Text: text} })
		s.Steps, s.Postconditions = slices.Concat(s.Steps, closing), nil
	}
	if len(s.Steps) == 0 { // Cucumber passes a scenario with no steps, and never one with an undefined step.
		s.Steps = []scenario.Step{{Keyword: parse.Then}}
	}
	if slices.ContainsFunc(s.Steps, needsFitting) {
		s.Steps = lists.Map(s.Steps, fitStep)
	}
	return s
}

// fitHeading puts a name on one line. Gherkin has no escape for a description,
// so a line that looks like syntax is marked as a quotation.
func (d *dialect) fitHeading(name, description string, inScenario bool) (fitName, fitDescription string) {
	name = oneLine(name)
	if len(name) > maxText {
		name, description = excerpt(name), name+"\n\n"+description
	}
	if description == "" {
		return name, ""
	}
	var lines []string
	for _, line := range proseLines(wrapped(cleanText(description))) {
		if d.isSyntax(line, inScenario) {
			line = "> " + line
		}
		lines = append(lines, line)
	}
	return name, strings.Join(lines, "\n")
}

func needsFitting(step scenario.Step) bool {
	return step.Table != nil || step.DocString != nil || step.Text == "" || len(step.Text) > maxText || oneLine(step.Text) != step.Text
}

func fitStep(step scenario.Step) scenario.Step {
	step.Text = cmp.Or(oneLine(step.Text), "…")
	step.Table = fitTable(step.Table)
	if step.DocString == nil && len(step.Text) <= maxText {
		return step
	}
	var doc parse.DocString
	var parts []string
	if len(step.Text) > maxText {
		step.Text, parts = excerpt(step.Text), []string{wrapped(step.Text)}
	}
	if step.DocString != nil {
		doc.MediaType, parts = oneLine(step.DocString.MediaType), append(parts, cleanText(step.DocString.Content))
	}
	if step.Table != nil { // A step takes one argument.
		step.Table, parts = nil, append(parts, strings.Join(tableLines(step.Table), "\n"))
	}
	doc.Content = strings.Join(parts, "\n\n")
	step.DocString = &doc
	return step
}

// fitTable makes all rows equally wide. A table with no cell becomes nil.
func fitTable(rows [][]string) [][]string {
	columns := 0
	for _, cells := range rows {
		columns = max(columns, len(cells))
	}
	if columns == 0 {
		return nil
	}
	return lists.Map(rows, func(cells []string) []string {
		return append(lists.Map(cells, fitCell), make([]string, columns-len(cells))...)
	})
}

// fitCell trims as the parser does: a line break has an escape, and so stays.
func fitCell(cell string) string {
	return strings.TrimFunc(cleanText(cell), func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
}

// fitTags makes each tag one word, and drops those that are there already.
func fitTags(tags, inherited []string) []string {
	var fitted []string
	for _, tag := range tags {
		if !isPrintableASCII(tag) || strings.IndexByte(tag, '@') >= 0 || strings.IndexByte(tag, ' ') >= 0 {
			tag = strings.Join(strings.FieldsFunc(cleanText(tag), func(r rune) bool { return r == '@' || unicode.IsSpace(r) }), "-")
		}
		if tag != "" && !slices.Contains(fitted, tag) && !slices.Contains(inherited, tag) {
			fitted = append(fitted, tag)
		}
	}
	return fitted
}

// sameTags takes fitted tags, which do not repeat.
func sameTags(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(tag string) bool { return !slices.Contains(b, tag) })
}

func excerpt(text string) string {
	return cutAt(text, excerptLength) + "…"
}

// wrapped breaks the lines that are too long to be read, at a space if it can.
func wrapped(text string) string {
	if len(text) <= maxText {
		return text
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > maxText {
			head := cutAt(line, maxText)
			if space := strings.LastIndexByte(head, ' '); space > 0 {
				head = head[:space]
			}
			lines, line = append(lines, head), strings.TrimPrefix(line[len(head):], " ")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
