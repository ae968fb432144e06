package playwright

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// openStep is a step whose method was unwritten before the walk.
type openStep struct {
	script.Step
	spec   *spec
	method *method
	// first is the first case that has the step.
	first script.Case
}

// ground has a walk find the bodies of the unwritten methods, and puts them into the pages.
func (l *library) ground(ctx context.Context, walk script.Walk, specs []*spec) ([]parse.Diagnostic, error) {
	request, open := l.requestFor(specs)
	summary := parse.Diagnostic{Severity: parse.SeverityNote, Code: script.CodeGrounded, Message: "no step was left to bind"}
	if len(open) == 0 {
		return []parse.Diagnostic{summary}, nil
	}
	var result script.Result
	if slices.ContainsFunc(open, func(o openStep) bool { return o.Open }) {
		var err error
		if result, err = walk(ctx, request); err != nil {
			return nil, err
		}
	}
	for _, p := range l.sortedPages() {
		if err := l.writeBodies(p, open, result); err != nil {
			return nil, err
		}
	}
	diagnostics, bound, byModel := result.Diagnostics, 0, 0
	for _, o := range open {
		if m := l.find(o.spec, o.Step.Step); m == nil || m.unwritten {
			diagnostics = append(diagnostics, unboundNote(o, result))
		} else if bound++; result.Bodies[o.Key()].ByModel {
			byModel++
		}
	}
	summary.Message = fmt.Sprintf("bound %d of %s", bound, words.Count(len(open), "step"))
	if byModel > 0 {
		summary.Message += fmt.Sprintf(", %d of them by a model", byModel)
	}
	return append(diagnostics, summary), nil
}

func (l *library) requestFor(specs []*spec) (script.Request, []openStep) {
	request, stories := script.Request{Models: l.input.Client}, map[string]parse.Story{}
	for _, document := range l.input.Plan.Documents {
		for _, passage := range document.Passages {
			request.Prose = append(request.Prose, passage.Text)
		}
		for _, requirement := range document.Requirements {
			if request.Prose = append(request.Prose, requirement.Description); requirement.Story != nil {
				stories[requirement.ID] = *requirement.Story
			}
		}
	}
	var open []openStep
	seen := map[script.Key]bool{}
	for _, s := range specs {
		story := stories[s.feature.Requirement]
		for _, c := range codegen.Cases(s.feature) {
			walked := script.Case{
				Title: c.Title, Criterion: cmp.Or(c.Criterion, c.Requirement), Requirement: c.Requirement,
				Topic: s.title() + ". " + story.Goal, Role: story.Role, Goal: story.Goal, Source: c.Source,
			}
			for _, step := range c.AllSteps() {
				m := l.find(s, step)
				if m == nil {
					continue // Binding the spec reports it.
				}
				call := callOf(m, step)
				if walked.Steps = append(walked.Steps, call); m.unwritten && !seen[call.Key()] {
					open, seen[call.Key()] = append(open, openStep{call, s, m, walked}), true
				}
			}
			request.Cases = append(request.Cases, walked)
		}
	}
	return request, open
}

func callOf(m *method, step scenario.Step) script.Step {
	p := m.class.page
	source := p.Content[m.place.start:max(m.place.start, m.place.end)]
	return script.Step{
		Step: step, Page: p.Path, Open: m.place.stub[1] > 0,
		Foreign: m.place.stub[1] == 0 && !bytes.Contains(source, []byte(".ui.")) && !bytes.Contains(source, []byte("asks for nothing")),
	}
}

func unboundNote(o openStep, result script.Result) parse.Diagnostic {
	refusal, wasTried := result.Refusals[o.Key()]
	_, hasBody := result.Bodies[o.Key()]
	note := parse.Diagnostic{Position: o.first.Source, Severity: parse.SeverityNote, Code: "unbound-step"}
	switch {
	case !o.Open:
		refusal.Reason = "a person has begun its method"
	case hasBody:
		refusal.Reason = "its method is also that of a step that needs another body"
	case !wasTried:
		refusal.Reason = "the walk did not get past an earlier step"
	case refusal.Disagrees:
		note.Severity, note.Code, note.Hint = parse.SeverityWarning, "page-disagrees", "this may be a bug: mend the application or the requirement, and generate again"
	}
	note.Message = fmt.Sprintf("%s: the step %q stays unwritten: %s", o.first.Criterion, strings.TrimSpace(string(o.Keyword)+" "+o.Text), refusal.Reason)
	return note
}
