package chat

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
)

// longestText bounds what the rules search. A longer text is sent as a document.
const longestText = 1 << 20

// Chat starts chats for the caller in a context. It is safe for concurrent use.
type Chat struct {
	service *service.Service
	runs    *testruns.Runs
}

// New registers the work of chats, so it comes before the queue starts.
func New(s *service.Service, runs *testruns.Runs) *Chat {
	c := &Chat{service: s, runs: runs}
	s.Handle(Kind, c.work)
	return c
}

// Start checks a request, and queues it. The idempotency key may be empty.
func (c *Chat) Start(ctx context.Context, request Request, idempotencyKey string) (jobs.Job, error) {
	if err := c.check(ctx, request); err != nil {
		return jobs.Job{}, err
	}
	said := read(request)
	// Only here are the caller's scopes known, so the worker opens no address but BaseURL.
	if address := said.address(); request.BaseURL == "" && address != "" && routeOf(said, request) == UI && c.mayOpen(ctx, address) == nil {
		request.BaseURL = address
	}
	spec := jobs.Spec{Kind: Kind, Lane: c.service.Lane(service.Settings{Type: "e2e"}), Label: labelOf(said), IdempotencyKey: idempotencyKey}
	if request.BaseURL != "" {
		spec.Lane = jobs.Browser
	} else if c.hasClassifier() {
		spec.Lane = jobs.Model
	}
	return service.Enqueue(ctx, c.service, spec, request)
}

func (c *Chat) check(ctx context.Context, request Request) error {
	if _, err := service.Require(ctx, service.Generate); err != nil {
		return err
	}
	longest := min(longestText, int(c.service.MaxBytes()))
	switch {
	case strings.TrimSpace(request.Message+request.Job+request.Failure) == "" && len(request.Documents) == 0:
		return fault.In("message", fault.Invalid, `it is empty; say what you want, as in "Write API tests for this description"`)
	case len(request.Message) > longest:
		return fault.In("message", fault.TooLarge, "it has more than %d bytes; send the text in documents", longest)
	case len(request.Failure) > longest:
		return fault.In("failure", fault.TooLarge, "it has more than %d bytes; send only the errors", longest)
	}
	var badDocument, badURL, badJob error
	if len(request.Documents) > 0 {
		badDocument = c.service.CheckInput(service.Input{Documents: request.Documents})
	}
	if request.BaseURL != "" {
		badURL = c.mayOpen(ctx, request.BaseURL)
	}
	if request.Job != "" {
		_, badJob = c.service.NamedJob(ctx, "job", request.Job)
	}
	return cmp.Or(badDocument, badURL, badJob)
}

func (c *Chat) mayOpen(ctx context.Context, address string) error {
	if _, err := service.Require(ctx, service.Run); err != nil {
		return fault.In("baseUrl", fault.Forbidden, "%s", fault.Of(err).Message)
	}
	return testruns.CheckBaseURL(c.service.Hosts(), address)
}

func (c *Chat) hasClassifier() bool { return len(c.service.Models().Route(llm.Classify).Models) > 0 }

// labelOf leaves out addresses, which may hold a password.
func labelOf(said message) string {
	return fmt.Sprintf("%.80s", cmp.Or(words.OneLine(prompts.Masked(addressPattern.ReplaceAllString(said.asked, "…"))), "chat"))
}

// turn is one attempt at an answer.
type turn struct {
	*Chat
	task    jobs.Task
	request Request
	said    message
	// job is the one that the request names. It has no ID where there is none.
	job jobs.Job

	result Result
	lines  []string
	files  []jobs.File
}

func (c *Chat) work(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
	request, err := service.Payload[Request](task)
	if err != nil {
		return jobs.Outcome{}, err
	}
	// Start has seen this scope.
	ctx = service.WithCaller(ctx, service.Caller{ID: task.Owner, Scopes: []service.Scope{service.Generate}})
	t := &turn{Chat: c, task: task, request: request, said: read(request), result: Result{Version: jsontext.Version, Needs: []string{}}}
	if err := t.findJob(ctx); err != nil {
		return jobs.Outcome{}, err
	}
	switch t.choose(ctx); t.result.Route {
	case API, UI:
		err = t.writeTests(ctx)
	case Debug:
		err = t.debug(ctx)
	case Analysis:
		err = t.analyse(ctx)
	}
	if err != nil {
		return jobs.Outcome{}, err
	}
	t.result.Answer = strings.Join(append(t.lines, t.result.Needs...), "\n")
	encoded, err := jsontext.Line(t.result)
	return jobs.Outcome{Result: encoded, Files: t.files}, err
}

func (t *turn) findJob(ctx context.Context) (err error) {
	id := cmp.Or(t.request.Job, t.said.jobID())
	if id == "" {
		return nil
	}
	if t.job, err = t.service.Job(ctx, id); err != nil && fault.Of(err).Code == fault.NotFound {
		t.need("You have no job %s; it may have been removed. Name another by its ID.", id)
		return nil
	}
	t.said.aboutRun = t.job.Kind == testruns.Kind || t.job.State == jobs.Failed
	return err
}

func (t *turn) plan(format string, args ...any) {
	t.task.Emit(jobs.Event{Type: jobs.PlanEvent, Text: fmt.Sprintf("%s, by %s: %s", t.result.Route, t.result.RoutedBy, fmt.Sprintf(format, args...))})
}

func (t *turn) log(format string, args ...any) {
	t.task.Emit(jobs.Event{Type: jobs.LogEvent, Text: fmt.Sprintf(format, args...)})
}

// say adds a line to the answer.
func (t *turn) say(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

// list adds the first items to the answer, and counts the rest.
func (t *turn) list(items []string) {
	const shown = 20
	for _, item := range items[:min(len(items), shown)] {
		t.say("- %s", item)
	}
	if len(items) > shown {
		t.say("- and %d more", len(items)-shown)
	}
}

func (t *turn) need(format string, args ...any) {
	t.result.Needs = append(t.result.Needs, fmt.Sprintf(format, args...))
	t.log(format, args...)
}
