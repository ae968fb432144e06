package format

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	gherkin "github.com/cucumber/gherkin/go/v26"

	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// The two delimiters of a doc string.
const (
	quotes    = `"""`
	backticks = "```"
)

// gherkinWriter lays out a feature that has been through fitFeature.
type gherkinWriter struct {
	*dialect
	noRules bool
	text    bytes.Buffer
	// meanings has one entry for each line of text.
	meanings []meaning
}

// gherkinWriters lets a feature use the buffers of the one before.
var gherkinWriters = sync.Pool{New: func() any { return &gherkinWriter{} }}

func newGherkinWriter(d *dialect, noRules bool) *gherkinWriter {
	w, _ := gherkinWriters.Get().(*gherkinWriter)
	w.dialect, w.noRules = d, noRules
	return w
}

func (w *gherkinWriter) release() {
	w.text.Reset()
	clear(w.meanings)
	w.meanings = w.meanings[:0]
	gherkinWriters.Put(w)
}

func (w *gherkinWriter) feature(f scenario.Feature) {
	if w.language != gherkin.DefaultDialect {
		w.line(0, meaning{kind: gherkin.TokenTypeLanguage, text: w.language}, "# language: ", w.language)
	}
	w.heading(0, f.Tags, featureRole, f.Name, f.Description)
	if len(f.Background) > 0 {
		w.blankLine()
		w.heading(1, nil, backgroundRole, "", "")
		w.stepList(2, f.Background)
	}
	for _, s := range f.Scenarios {
		w.scenario(1, s)
	}
	for _, rule := range f.Rules {
		w.rule(rule)
	}
}

func (w *gherkinWriter) rule(rule scenario.Rule) {
	w.blankLine()
	if !w.noRules {
		w.heading(1, rule.Tags, ruleRole, rule.Name, rule.Description)
		for _, s := range rule.Scenarios {
			w.scenario(2, s)
		}
		return
	}
	for _, line := range proseLines(rule.Name + "\n" + rule.Description) {
		w.line(1, meaning{kind: gherkin.TokenTypeComment, text: line}, strings.TrimSpace("# "+line))
	}
	for _, s := range rule.Scenarios {
		s.Tags = slices.Concat(rule.Tags, s.Tags)
		w.scenario(1, s)
	}
}

func (w *gherkinWriter) scenario(depth int, s scenario.Scenario) {
	r := scenarioRole
	if s.Examples != nil {
		r = outlineRole
	}
	w.blankLine()
	w.heading(depth, s.Tags, r, s.Name, s.Description)
	if s.Description != "" {
		w.blankLine()
	}
	w.stepList(depth+1, s.Steps)
	if s.Examples != nil {
		w.examples(depth+1, *s.Examples)
	}
}

// examples writes one block for each run of rows with the same tags.
func (w *gherkinWriter) examples(depth int, examples scenario.Examples) {
	for rows := examples.Rows; len(rows) > 0; {
		tags, table := rows[0].Tags, [][]string{examples.Columns}
		for ; len(rows) > 0 && sameTags(rows[0].Tags, tags); rows = rows[1:] {
			table = append(table, lists.Map(rows[0].Values, parse.Value.String))
		}
		w.blankLine()
		w.heading(depth, tags, examplesRole, "", "")
		w.table(depth+1, table)
	}
}

var headingKinds = [...]gherkin.TokenType{
	featureRole: gherkin.TokenTypeFeatureLine, backgroundRole: gherkin.TokenTypeBackgroundLine, ruleRole: gherkin.TokenTypeRuleLine,
	scenarioRole: gherkin.TokenTypeScenarioLine, outlineRole: gherkin.TokenTypeScenarioLine, examplesRole: gherkin.TokenTypeExamplesLine,
}

func (w *gherkinWriter) heading(depth int, tags []string, r role, name, description string) {
	if len(tags) > 0 {
		w.line(depth, meaning{kind: gherkin.TokenTypeTagLine, items: tags}, "@", strings.Join(tags, " @"))
	}
	colon := ": "
	if name == "" {
		colon = ":"
	}
	w.line(depth, meaning{kind: headingKinds[r], text: name}, w.usual[r], colon, name)
	for _, line := range proseLines(description) {
		if line == "" {
			w.blankLine()
		} else {
			w.line(depth+1, meaning{kind: gherkin.TokenTypeOther, text: line, prose: true}, line)
		}
	}
}

func (w *gherkinWriter) stepList(depth int, steps []scenario.Step) {
	for i, step := range steps {
		roles := make([]role, 0, 2)
		switch repeats := i > 0 && steps[i-1].Keyword == step.Keyword; {
		case repeats && step.But:
			roles = append(roles, butRole)
		case repeats:
			roles = append(roles, andRole)
		}
		if r, known := phaseRoles[step.Keyword]; known {
			roles = append(roles, r)
		}
		w.line(depth, meaning{kind: gherkin.TokenTypeStepLine, text: step.Text}, w.stepLine(step.Text, roles...))
		if step.Table != nil {
			w.table(depth+1, step.Table)
		}
		if step.DocString != nil {
			w.docString(depth+1, *step.DocString)
		}
	}
}

func (w *gherkinWriter) table(depth int, rows [][]string) {
	for i, line := range tableLines(rows) {
		w.line(depth, meaning{kind: gherkin.TokenTypeTableRow, items: rows[i]}, line)
	}
}

// docString prefers the delimiter that needs no escape. The escape itself
// has none, so content that holds it needs the other delimiter.
func (w *gherkinWriter) docString(depth int, doc parse.DocString) {
	const escapedQuotes, escapedBackticks = `\"\"\"`, "\\`\\`\\`"
	holds := func(text string) bool { return strings.Contains(doc.Content, text) }
	delimiter, escaped := quotes, escapedQuotes
	if holds(escapedQuotes) || holds(quotes) && !holds(backticks) && !holds(escapedBackticks) {
		delimiter, escaped = backticks, escapedBackticks
	}
	w.line(depth, meaning{kind: gherkin.TokenTypeDocStringSeparator, text: doc.MediaType}, delimiter, doc.MediaType)
	for line := range strings.SplitSeq(doc.Content, "\n") {
		meant := meaning{kind: gherkin.TokenTypeOther, text: line}
		switch {
		case line == "":
			w.line(0, meant)
		case strings.HasPrefix(strings.TrimSpace(line), delimiter):
			w.line(depth, meant, strings.Replace(line, delimiter, escaped, 1))
		default:
			w.line(depth, meant, line)
		}
	}
	w.line(depth, meaning{kind: gherkin.TokenTypeDocStringSeparator}, delimiter)
}

func (w *gherkinWriter) blankLine() { w.line(0, meaning{}) }

func (w *gherkinWriter) line(depth int, meant meaning, parts ...string) {
	w.text.WriteString(strings.Repeat(" ", 2*depth))
	for _, part := range parts {
		w.text.WriteString(part)
	}
	w.text.WriteByte('\n')
	w.meanings = append(w.meanings, meant)
}

var cellEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`)

func tableLines(rows [][]string) []string {
	return alignedRows(mappedCells(rows, cellEscapes.Replace))
}
