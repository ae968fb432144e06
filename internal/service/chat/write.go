package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/builtin"
)

const (
	forAPI = "an OpenAPI or GraphQL description, or what each endpoint must do (\"POST /users answers 409 if the email is taken\")"
	forUI  = "a story with its criteria, or the steps and what they must show (When I click \"Save\", I see \"Saved\")"
	// mostCode bounds, in bytes, the files that are also streamed.
	mostCode = 2 << 20
)

func (t *turn) writeTests(ctx context.Context) error {
	settings, what := t.settingsOfTests(), forAPI
	if t.result.Route == UI {
		what = forUI
	}
	input, features, found := t.input(what)
	if !found {
		t.say("No tests were written, since nothing says what to test.")
		return nil
	}
	if len(features) > 0 {
		t.say("The features that you sent were not read, since tests are written from requirements.")
	}
	request := service.Request{Input: input, Settings: settings}
	err := t.generateGrounded(ctx, request)
	if err != nil && fault.Of(err).Field == "type" {
		t.need("No %s tests in %s were written: %s. %s", request.Type, request.Lang, fault.Of(err).Message, map[Route]string{
			API: "Send an OpenAPI or GraphQL description, or ask for integration tests in Go.", UI: "Send what a person does and sees on the pages.",
		}[t.result.Route])
		request.Type, request.Lang = "", ""
		err = t.generate(ctx, request, nil)
	}
	if t.isNeed(err, what) {
		return nil
	} else if err != nil {
		return err
	}
	t.listQuestions(t.result.Generated.Questions)
	t.sayWhatIsNext(request.Type)
	return nil
}

// settingsOfTests also announces the plan.
func (t *turn) settingsOfTests() service.Settings {
	settings, foreign := t.said.wishes()
	if settings.Type = cmp.Or(settings.Type, "integration"); t.result.Route == UI {
		settings.Type = "e2e"
	}
	languages := t.service.Choices().Types[settings.Type]
	if settings.Lang != "" && !slices.Contains(languages, settings.Lang) {
		foreign, settings.Lang = settings.Lang, ""
	}
	if settings.Lang = cmp.Or(settings.Lang, languages[0]); foreign != "" {
		t.say("qagen writes %s tests only in %s, not for %s.", settings.Type, strings.Join(languages, " and "), foreign)
	}
	var more string
	if len(settings.Paths) > 0 {
		more = ", for " + words.Some(settings.Paths, 5)
	}
	if t.result.Route == UI && t.request.BaseURL != "" {
		more += ", from the pages at " + t.request.BaseURL
	}
	t.plan("write features, and %s tests in %s, at the %s level%s", settings.Type, settings.Lang, t.levelOf(settings), more)
	return settings
}

func (t *turn) levelOf(settings service.Settings) coverage.Level {
	return cmp.Or(settings.Level, t.service.Base().Pipeline.Coverage.Level, coverage.Standard)
}

// generateGrounded writes the steps from the pages where it may and can, and else leaves them unwritten.
func (t *turn) generateGrounded(ctx context.Context, request service.Request) error {
	if t.result.Route != UI || t.request.BaseURL == "" {
		return t.generate(ctx, request, nil)
	}
	// This worker's hosts may be fewer than those of the instance that took the request.
	if err := testruns.CheckBaseURL(t.service.Hosts(), t.request.BaseURL); err != nil {
		return err
	}
	err := t.generate(ctx, request, func(config *qagen.Config) {
		options := t.service.Base().Plugins
		options.Browser.BaseURL, options.Browser.AllowWrites = t.request.BaseURL, t.request.AllowWrites
		options.Browser.Chromium = cmp.Or(options.Browser.Chromium, t.runs.Chromium())
		config.Plugins.Emitters = builtin.Registry(options).Emitters
	})
	if err == nil || ctx.Err() != nil || fault.Of(err).Code != fault.Internal {
		return err
	}
	t.need("The pages could not be walked, so the steps are unwritten: %.500s. Ask again once that is mended.", words.OneLine(err.Error()))
	return t.generate(ctx, request, nil)
}

func (t *turn) generate(ctx context.Context, request service.Request, adjust func(*qagen.Config)) error {
	generated, files, err := t.service.GenerateInJob(ctx, request, t.task.Emit, adjust)
	if err != nil {
		return err
	}
	t.result.Generated, t.files = generated, files
	room, unsent := mostCode, 0
	for _, file := range generated.Files {
		if file.Content == "" || len(file.Content) > room {
			unsent++
			continue
		}
		room -= len(file.Content)
		t.task.Emit(jobs.Event{Type: jobs.CodeEvent, Path: file.Path, Text: file.Content})
	}
	if unsent > 0 {
		t.log("the stream leaves out %s, which the result has", words.Count(unsent, "file"))
	}
	summary := generated.Summary
	t.say("Wrote %s for %s, in %s.", words.Count(summary.Scenarios, "scenario"), words.Count(summary.Requirements, "requirement"), words.Count(len(generated.Files), "file"))
	var remarks []string
	for _, diagnostic := range generated.Diagnostics {
		if diagnostic.Severity != parse.SeverityNote || diagnostic.Code == script.CodeGrounded || diagnostic.Code == "unbound-step" {
			remarks = append(remarks, diagnostic.Message)
		}
	}
	t.list(remarks)
	return nil
}

func (t *turn) listQuestions(questions []coverage.Question) {
	if len(questions) == 0 {
		return
	}
	t.say("%s for the author:", words.Count(len(questions), "question"))
	var texts []string
	for _, question := range questions {
		texts = append(texts, question.Text)
	}
	t.list(texts)
}

func (t *turn) sayWhatIsNext(kind string) {
	generated := t.result.Generated
	unwritten := slices.ContainsFunc(generated.Files, func(file service.File) bool { return strings.Contains(file.Content, "qagen:unwritten") })
	if unwritten && generated.Summary.Operations == 0 {
		t.say("The steps that are marked qagen:unwritten wait for you, and their tests are skipped until then.")
	}
	switch {
	case generated.Summary.Operations > 0, kind == "e2e" && !unwritten:
		t.say("To run them, start a run of these tests against your application.")
	case kind == "integration":
		t.need("For tests that run as they are, send an OpenAPI or GraphQL description.")
	case kind == "e2e" && t.request.BaseURL == "":
		t.need("To have the steps written from the real pages, also give the application's URL. You must be allowed to run tests, and the service to reach that host.")
	}
}
