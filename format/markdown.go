package format

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Markdown is the [Formatter] of traditional test cases, for people who test by
// hand: each has a table of steps and expected results. Its labels are English.
// The zero value is ready to use.
type Markdown struct{}

// Format gives one .md file for each feature that has a scenario.
func (Markdown) Format(ctx context.Context, input Input) (Output, error) {
	return perFeatureInParallel(ctx, input, ".md", func(feature scenario.Feature) (File, error) {
		var w markdownWriter
		w.feature(feature)
		return File{Content: w.text.Bytes()}, nil
	})
}

type markdownWriter struct {
	text bytes.Buffer
}

func (w *markdownWriter) feature(feature scenario.Feature) {
	w.heading(1, feature.Requirement, feature.Name, feature.Description)
	loose := feature
	loose.Rules = nil
	for _, c := range loose.Cases() {
		w.testCase(2, c)
	}
	for _, rule := range feature.Rules {
		part := feature
		part.Scenarios, part.Rules = nil, []scenario.Rule{rule}
		for i, c := range part.Cases() {
			if i == 0 {
				w.heading(2, rule.Criterion, rule.Name, rule.Description)
			}
			w.testCase(3, c)
		}
	}
}

func (w *markdownWriter) testCase(level int, c scenario.Case) {
	w.heading(level, "", c.Title, c.Description)
	var facts []string
	for _, fact := range [][2]string{
		{"ID", c.ID}, {"Criterion", c.Criterion}, {"Kind", string(c.Kind)},
		{"Priority", string(c.Priority)}, {"Tags", strings.Join(c.Tags, ", ")},
	} {
		if fact[1] != "" {
			facts = append(facts, fmt.Sprintf("- **%s:** %s", fact[0], markdownText(fact[1])))
		}
	}
	w.block(facts...)

	var attached []scenario.Step
	describe := func(step scenario.Step) string {
		if step.DocString == nil && len(step.Table) == 0 {
			return markdownText(step.Text)
		}
		attached = append(attached, step)
		return fmt.Sprintf("%s (attachment %d)", markdownText(step.Text), len(attached))
	}
	w.list("Preconditions", lists.Map(c.Preconditions, describe))
	w.list("Test data", lists.Map(c.Data, func(datum scenario.Datum) string {
		return markdownText(datum.Name) + ": " + markdownText(visibleValue(datum.Value))
	}))
	rows := [][]string{{"Step", "Action", "Expected result"}}
	for i, step := range c.Steps {
		action := ""
		if step.Action != nil {
			action = describe(*step.Action)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), action, strings.Join(lists.Map(step.Expected, describe), "<br>")})
	}
	w.table(rows)
	w.list("Postconditions", lists.Map(c.Postconditions, markdownText))
	for i, step := range attached {
		w.attachment(i+1, step)
	}
}

// attachment shows a doc string or a table, since neither fits in a cell.
func (w *markdownWriter) attachment(number int, step scenario.Step) {
	w.block(fmt.Sprintf("**Attachment %d**", number))
	if doc := step.DocString; doc != nil {
		fence := backticks
		for strings.Contains(doc.Content, fence) {
			fence += "`"
		}
		w.block(fence+strings.ReplaceAll(oneLine(doc.MediaType), "`", ""), cleanText(doc.Content), fence)
	}
	if table := fitTable(step.Table); table != nil {
		w.table(mappedCells(table, markdownText))
	}
}

func (w *markdownWriter) heading(level int, id, name, description string) {
	if id != "" {
		name += " (" + id + ")"
	}
	w.block(strings.Repeat("#", level) + " " + markdownText(oneLine(name)))
	for paragraph := range strings.SplitSeq(strings.Join(proseLines(description), "\n"), "\n\n") {
		if text := markdownText(paragraph); text != "" {
			w.block(text)
		}
	}
}

func (w *markdownWriter) list(label string, items []string) {
	if len(items) > 0 {
		w.block("**" + label + "**")
		w.block(lists.Map(items, func(item string) string { return "- " + item })...)
	}
}

func (w *markdownWriter) table(rows [][]string) {
	rule := lists.Map(rows[0], func(string) string { return "---" })
	w.block(alignedRows(slices.Insert(rows, 1, rule))...)
}

func (w *markdownWriter) block(lines ...string) {
	if len(lines) == 0 {
		return
	}
	if w.text.Len() > 0 {
		w.text.WriteByte('\n')
	}
	w.text.WriteString(strings.Join(lines, "\n") + "\n")
}

// visibleValue quotes a text whose spaces or emptiness a reader would miss.
func visibleValue(value parse.Value) string {
	text := value.String()
	if text == "" || text != words.OneLine(text) {
		return strconv.Quote(text)
	}
	return text
}

var (
	// An underscore between two letters or digits is never emphasis.
	inlineSyntax = lazy.Regexp("[\\\\`*\\[\\]<>|#~&$]|\\b_+|_+\\b")
	blockSyntax  = lazy.Regexp(`^(?:[-+]|\d+[.)](?:\s|$))`)
)

// markdownText gives one line that is shown as exactly the text, anywhere.
func markdownText(text string) string {
	lines := lists.Map(proseLines(text), func(line string) string {
		return inlineSyntax.ReplaceAllStringFunc(strings.TrimSpace(line), func(marks string) string {
			return `\` + strings.Join(strings.Split(marks, ""), `\`)
		})
	})
	return blockSyntax.ReplaceAllStringFunc(strings.Join(lines, "<br>"), func(marker string) string {
		mark := strings.IndexAny(marker, "-+.)")
		return marker[:mark] + `\` + marker[mark:]
	})
}
