package coder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/codefolder"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

const (
	largestBatch = 6
	// tokensOfBody is room for one body in a reply.
	tokensOfBody = 400
)

// job is the work on the files of one language. It takes one batch after another, since a
// body builds on the state that earlier ones keep.
type job struct {
	input    plugin.Input
	options  Options
	language codegen.Language
	// emitted are the emitter's files of that language.
	emitted     []format.File
	application application
	templates   templates
	types       *typeChecker

	// draft holds all that was accepted so far.
	draft draft
	tasks []*task
	// crowdedOut are the application's files that some prompt had no room for.
	crowdedOut map[string]bool
}

// outcome is what became of a body.
type outcome int

const (
	open outcome = iota
	accepted
	declined
	// reserved is a hook, or a body that a person has begun.
	reserved
)

// task is one unwritten body.
type task struct {
	path, owner, name string
	outcome           outcome
	tries             int
	author            llm.Model
	// earlier is the last code, and findings are what was wrong with it.
	earlier  string
	findings []parse.Diagnostic
	// failure says why the last call gave no reply.
	failure error
}

var hookName = lazy.Regexp(`(?i)^(start|stop|set_?up|tear_?down|before|after)_?(app|application|server|system|suite|scenario|all|each)?$|^TestMain$`)

func hasUnwritten(file format.File) bool {
	return file.Editable && bytes.Contains(file.Content, []byte(codegen.Unwritten))
}

func newJob(ctx context.Context, input plugin.Input, files []format.File, language codegen.Language, options Options) (*job, error) {
	j := &job{input: input, options: options, language: language, types: newTypeChecker(input.Dir), crowdedOut: map[string]bool{}}
	j.emitted = slices.DeleteFunc(slices.Clone(files), func(f format.File) bool { return codegen.LanguageOf(f.Path) != language })
	var err error
	if j.templates, err = loadTemplates(options.Prompts, language); err != nil {
		return nil, err
	}
	if j.application, err = readApplication(options.Context); err != nil {
		return nil, err
	}
	contents, err := j.readFolder(ctx)
	if err != nil {
		return nil, err
	}
	if j.draft, err = j.review(ctx, contents); err != nil {
		return nil, err
	}
	for _, body := range j.draft.report.Unwritten {
		t := &task{path: body.Position.File, owner: body.Owner, name: body.Name}
		if !j.isEditable(t.path) {
			continue
		}
		isTwin := slices.ContainsFunc(j.tasks, func(other *task) bool { return other.is(body) })
		if !body.Alone || body.Name == "" || isTwin || j.isHook(body) {
			t.outcome = reserved
		}
		j.tasks = append(j.tasks, t)
	}
	return j, nil
}

func (t *task) is(body audit.Body) bool {
	return body.Position.File == t.path && body.Owner == t.owner && body.Name == t.name
}

func (j *job) isHook(body audit.Body) bool {
	return hookName.MatchString(body.Name) && body.Pattern == "" && len(j.scenariosOf(body)) == 0
}

func (j *job) isEditable(path string) bool {
	return slices.ContainsFunc(j.emitted, func(f format.File) bool { return f.Path == path && f.Editable })
}

// readFolder gives the files as they will be, with their neighbours on disk, which only the review sees.
func (j *job) readFolder(ctx context.Context) (map[string]string, error) {
	contents := map[string]string{}
	if j.input.Folder != nil {
		files, _, err := codefolder.Read(ctx, j.input.Folder, ".") // What it passes over is for "qagen audit" to name.
		if err != nil {
			return nil, fmt.Errorf("read the output folder: %w", err)
		}
		for _, file := range files {
			top, _, isNested := strings.Cut(file.Path, "/")
			isNear := !isNested || slices.ContainsFunc(j.emitted, func(f format.File) bool { return strings.HasPrefix(f.Path, top+"/") })
			if isNear && codegen.LanguageOf(file.Path) == j.language {
				contents[file.Path] = string(file.Content)
			}
		}
	}
	for _, file := range j.emitted {
		contents[file.Path] = string(file.Content)
	}
	return contents, nil
}

func (j *job) run(ctx context.Context) error {
	size := min(largestBatch, max(j.input.Client.Route(llm.Code).MaxTokens/tokensOfBody, 1))
	for _, file := range j.emitted {
		tasks := slices.DeleteFunc(slices.Clone(j.tasks), func(t *task) bool { return t.path != file.Path || t.outcome != open })
		for batch := range slices.Chunk(tasks, size) {
			for round := 0; round < j.options.Rounds && len(batch) > 0; round++ {
				if err := j.ask(ctx, batch); err != nil {
					return err
				}
				batch = slices.DeleteFunc(slices.Clone(batch), func(t *task) bool { return t.outcome != open || len(t.findings) == 0 })
			}
		}
	}
	return nil
}

// ask halves a batch that turns out too big. It fails only where the run must end.
func (j *job) ask(ctx context.Context, batch []*task) error {
	var answer llm.Answer[reply]
	prompt, err := j.prompt(batch)
	if err == nil {
		answer, err = llm.Ask[reply](ctx, j.input.Client, prompt)
	}
	switch half := len(batch) / 2; {
	case ctx.Err() != nil:
		return ctx.Err()
	case llm.IsFatal(err):
		return err
	case llm.IsTooBig(err) && half > 0:
		if err := j.ask(ctx, batch[:half]); err != nil {
			return err
		}
		return j.ask(ctx, batch[half:])
	}
	for i, t := range batch {
		t.tries, t.failure, t.author, t.findings = t.tries+1, err, answer.Model, nil
		at := slices.IndexFunc(answer.Value.Bodies, func(b bodyReply) bool { return strings.TrimSpace(b.ID) == strconv.Itoa(i+1) })
		switch {
		case errors.Is(err, llm.ErrMalformed), errors.Is(err, llm.ErrCutOff):
			t.findings = refusal("malformed", "your last reply was not one short JSON object that fits the schema")
		case err != nil:
		case at < 0:
			t.findings = refusal("no-reply", "your last reply had no body with this id")
		case answer.Value.Bodies[at].Declined:
			t.outcome = declined
		default:
			if err := j.judge(ctx, t, answer.Value.Bodies[at]); err != nil {
				return err
			}
		}
	}
	return nil
}

func refusal(code, message string) []parse.Diagnostic {
	return []parse.Diagnostic{{Severity: parse.SeverityError, Code: code, Message: message}}
}
