package coder

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

const mostNames = 5

func bodies(count int) string {
	if count == 1 {
		return "1 body"
	}
	return fmt.Sprint(count, " bodies")
}

// report counts the bodies, and names all that stay unwritten. It holds none of the model's words.
func (j *job) report() []parse.Diagnostic {
	var causes []parse.Diagnostic
	var names [][]string
	written, mended := 0, 0
	for _, t := range j.tasks {
		if t.outcome == accepted {
			written, mended = written+1, mended+min(t.tries-1, 1)
			continue
		}
		cause := j.causeOf(t)
		at := slices.IndexFunc(causes, func(d parse.Diagnostic) bool { return d.Message == cause.Message })
		if at < 0 {
			cause.Position = j.located(j.draft.bodyOf(t).Position)
			at, causes, names = len(causes), append(causes, cause), append(names, nil)
		}
		names[at] = append(names[at], cmp.Or(t.name, path.Base(t.path)))
	}
	for i := range causes {
		causes[i].Message = fmt.Sprintf("%s left unwritten (%s): %s", bodies(len(names[i])), words.Some(names[i], mostNames), causes[i].Message)
	}
	diagnostics := append(causes, j.limits(written)...) //nolint:gocritic // The causes are not used again.
	if len(j.tasks) == 0 {
		return diagnostics
	}
	summary := parse.Diagnostic{Severity: parse.SeverityNote, Code: "model-code", Message: fmt.Sprintf("the model wrote %d of %s", written, bodies(len(j.tasks)))}
	if mended > 0 {
		summary.Message += fmt.Sprintf(", %d of them at a further try", mended)
	}
	// Under NoFallback one body that is missing keeps all from being written.
	if written > 0 && (written == len(j.tasks) || !j.options.NoFallback) {
		summary.Hint = "read them before you run them; each is marked " + codegen.ByModel
	}
	return append(diagnostics, summary)
}

func (j *job) located(at parse.Position) parse.Position {
	at.File = filepath.ToSlash(filepath.Join(j.input.Dir, at.File))
	return at
}

func (j *job) causeOf(t *task) parse.Diagnostic {
	d := parse.Diagnostic{Severity: parse.SeverityNote}
	switch {
	case t.outcome == reserved:
		d.Code, d.Message = "not-for-a-model", "hooks, and bodies that a person has begun, are not for a model"
		return d
	case t.outcome == declined:
		d.Code, d.Message, d.Hint = "model-declined", "the model saw too little of the application", "name the code that it needs (--code-context), or write them yourself"
	case t.failure == nil:
		d.Code, d.Hint = "model-rejected", "try a stronger model, or show it more (--code-context); its replies stay in the cache until you ask again (--ask-again)"
		d.Message = fmt.Sprintf("the model's code failed the review in %s (%s)", words.Count(t.tries, "round"), t.findings[0].Code)
	default:
		d.Severity, d.Code, d.Message, d.Hint = parse.SeverityWarning, "model-failed", strings.ReplaceAll(t.failure.Error(), "\n", "; "), adviceOn(t.failure)
	}
	if j.options.NoFallback {
		d.Severity, d.Code = parse.SeverityError, scenario.CodeFallback
	}
	return d
}

func adviceOn(failure error) string {
	switch {
	case errors.Is(failure, llm.ErrBudget):
		return "run again, or raise the budget (--budget); the bodies that were written stay"
	case llm.IsTooBig(failure):
		return "give the model more room (--context-tokens, --max-tokens)"
	}
	return "run again, or give the task another model (--model-route code=MODEL)"
}

// limits says what the model did not see, and what the review could not check.
func (j *job) limits(written int) []parse.Diagnostic {
	var notes []parse.Diagnostic
	add := func(names []string, code, message, hint string) {
		if len(names) > 0 {
			notes = append(notes, parse.Diagnostic{Severity: parse.SeverityNote, Code: code, Message: message + words.Some(names, mostNames), Hint: hint})
		}
	}
	add(j.application.withheld, "context-withheld", "not sent to the model, as they may hold secrets, are large or are no text: ", "")
	add(slices.Sorted(maps.Keys(j.crowdedOut)), "context-too-large", "left out of some prompts for lack of room: ", "name fewer files (--code-context), or raise --context-tokens")
	if len(j.options.Context) > 0 && len(j.application.files)+len(j.application.withheld) == 0 {
		add(j.options.Context, "context-empty", "there is no source file in ", "name other kinds of file one by one")
	}
	if written == 0 {
		return notes
	}
	add(j.types.unresolved(j.draft.files), "partly-type-checked", "the model's code was type-checked without these packages, which the go command did not find: ",
		"generate into a Go module that requires them, and run go vet")
	return append(notes, slices.DeleteFunc(slices.Clone(j.draft.report.Diagnostics), func(d parse.Diagnostic) bool { return d.Severity != parse.SeverityNote })...)
}
