package coder

import (
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

const mostScenarios = 4

var (
	stepComment = lazy.Regexp(`(?m)(?://|#).*?\b(?:Given|When|Then) (.*?)\r?$`)
	parameter   = lazy.Regexp(`\\\{.*?\\\}`)
	idPattern   = lazy.Regexp(`[\w.-]*\w`)
)

// functionText gives a function with the comment above it.
func (j *job) functionText(body audit.Body) string {
	lines := strings.SplitAfter(j.draft.files[body.Position.File], "\n")
	return strings.TrimRight(strings.Join(lines[commentStart(lines, body.FirstLine-1):body.LastLine], ""), "\r\n")
}

// scenariosOf gives the first cases that use a function: those with a step that fits its pattern
// or its comment, or else those of the criterion that its comment names.
func (j *job) scenariosOf(body audit.Body) []string {
	text, pattern := j.functionText(body), body.Pattern
	if match := stepComment.FindStringSubmatch(text); pattern == "" && match != nil {
		pattern = "^" + parameter.ReplaceAllString(regexp.QuoteMeta(match[1]), ".*") + "$"
	}
	step, err := regexp.Compile(pattern)
	ids := idPattern.FindAllString(text, -1)
	var byStep, byID []string
	for _, feature := range j.input.Features {
		for _, c := range codegen.Cases(feature) {
			steps := c.AllSteps()
			switch {
			case pattern != "" && err == nil && slices.ContainsFunc(steps, func(s scenario.Step) bool { return step.MatchString(s.Text) }):
				byStep = append(byStep, describe(c))
			case slices.Contains(ids, c.Criterion):
				byID = append(byID, describe(c))
			}
		}
	}
	if len(byStep) == 0 {
		byStep = byID
	}
	return byStep[:min(len(byStep), mostScenarios)]
}

func describe(c scenario.Case) string {
	lines := []string{c.Criterion + ": " + c.Title}
	for _, step := range c.AllSteps() {
		lines = append(lines, string(step.Keyword)+" "+step.Text)
		if step.DocString != nil {
			lines = append(lines, step.DocString.Content)
		}
		for _, row := range step.Table {
			lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		}
	}
	return strings.Join(lines, "\n")
}
