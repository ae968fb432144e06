package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// stray is a scenario or a result that has no place in the matrix.
type stray struct {
	Name, Place string
	Result      results.Status
}

func (b *builder) addTests(ctx context.Context) {
	b.Data.Tests = make([]test, 0, len(b.trace.Tests))
	for at, traced := range b.trace.Tests {
		if ctx.Err() != nil {
			return
		}
		file := b.shorten(traced.Source.File)
		shown := test{Name: cmp.Or(traced.Name, "(unnamed)"), File: b.textAt(file), Line: traced.Source.Line, Stale: traced.Stale, Disabled: traced.Disabled}
		if traced.By != check.ByLock {
			shown.By = string(traced.By)
		}
		for i := range traced.Steps {
			shown.Steps = append(shown.Steps, b.textAt(stepText(traced.Steps, i)))
		}
		if result := traced.Result; result != nil {
			shown.Result, shown.Flaky, shown.Why = string(result.Status), result.Flaky, b.shorten(explain(*result))
		}
		b.Data.Tests = append(b.Data.Tests, shown)
		for _, id := range traced.Meets {
			b.meeting[id] = append(b.meeting[id], at)
		}
		for _, id := range traced.Claims {
			b.claiming[id] = append(b.claiming[id], at)
		}
		if len(traced.Meets) == 0 {
			b.Strays = append(b.Strays, stray{shown.Name, fmt.Sprintf("%s:%d", file, shown.Line), results.Status(shown.Result)})
		}
	}
	for _, result := range b.trace.Unknown {
		b.Unknown = append(b.Unknown, stray{result.Name, b.shorten(cmp.Or(result.File, result.Feature)), result.Status})
	}
}

func (b *builder) textAt(text string) int {
	at, found := b.texts[text]
	if !found {
		at = len(b.Data.Texts)
		b.texts[text], b.Data.Texts = at, append(b.Data.Texts, text)
	}
	return at
}

// stepText has the step on its first line, and its doc string or table on the others.
func stepText(steps []scenario.Step, at int) string {
	step := steps[at]
	keyword := string(step.Keyword)
	switch {
	case step.But:
		keyword = "But"
	case at > 0 && steps[at-1].Keyword == step.Keyword:
		keyword = "And"
	}
	lines := []string{keyword + " " + step.Text}
	if step.DocString != nil {
		lines = append(lines, step.DocString.Content)
	}
	for _, row := range step.Table {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}

// mostExplained caps an explanation, in characters.
const mostExplained = 400

// explain leaves out the command that repeats a request, and the stack: a report is handed on.
func explain(result results.Scenario) string {
	var lines []string
	if failure := result.Failure; failure != nil {
		lines = append(lines, failure.Cause)
		if failure.Expected != "" || failure.Got != "" {
			lines = append(lines, "expected: "+failure.Expected, "got: "+failure.Got)
		}
	}
	text := strings.TrimSpace(strings.Join(append(lines, result.Reason), "\n"))
	if utf8.RuneCountInString(text) > mostExplained {
		return string([]rune(text)[:mostExplained]) + "…"
	}
	return text
}
