package service_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

var signup = service.Input{Text: servicetest.Signup, Name: "signup.md"}

func requireFault(t *testing.T, err error, code fault.Code, field string) {
	t.Helper()
	require.Error(t, err)
	require.Equal(t, [2]string{string(code), field}, [2]string{string(fault.Of(err).Code), fault.Of(err).Field}, err)
}

func TestARequestGivesTheLibrarysBytes(t *testing.T) {
	want, err := qagen.Generate(t.Context(), qagen.Reader("signup.md", strings.NewReader(servicetest.Signup)))
	require.NoError(t, err)

	got, err := servicetest.New(t, service.Config{}).Generate(servicetest.As(t, "ana"), service.Request{ID: "r-1", Input: signup})

	require.NoError(t, err)
	assert.Equal(t, []service.File{{Path: want.Files[0].Path, Content: string(want.Files[0].Content)}}, got.Files)
	assert.Equal(t, want.Summary(), got.Summary)
	assert.Len(t, got.Cases, got.Summary.Scenarios)
	assert.Equal(t, "r-1", got.RequestID)
	assert.Equal(t, "rules", got.Metadata.Provider)
}

func TestABadRequestNamesItsField(t *testing.T) {
	s := servicetest.New(t, service.Config{MaxBytes: 1000})
	documents := func(names ...string) (in service.Input) {
		for _, name := range names {
			in.Documents = append(in.Documents, service.Document{Name: name, Content: servicetest.Signup})
		}
		return in
	}
	with := func(settings service.Settings) service.Request {
		return service.Request{Input: signup, Settings: settings}
	}
	for name, c := range map[string]struct {
		request service.Request
		code    fault.Code
		field   string
	}{
		"no input":        {service.Request{}, fault.Invalid, "text"},
		"two inputs":      {service.Request{Input: service.Input{Text: "a", URL: "b"}}, fault.Invalid, "url"},
		"a long text":     {service.Request{Input: service.Input{Text: strings.Repeat("a", 1001)}}, fault.TooLarge, "text"},
		"many documents":  {service.Request{Input: documents("a.md", "b.md", "c.md")}, fault.TooLarge, "documents"},
		"a name outside":  {service.Request{Input: documents("../a.md")}, fault.Invalid, "documents[0].name"},
		"a name twice":    {service.Request{Input: documents("a.md", "a.md")}, fault.Invalid, "documents[1].name"},
		"a file's folder": {service.Request{Input: documents("a", "a/b.md")}, fault.Invalid, "documents[1].name"},
		"an empty story":  {service.Request{Input: service.Input{Story: &service.Story{Title: "A"}}}, fault.Invalid, "story.criteria"},
		"an empty line":   {service.Request{Input: service.Input{Story: &service.Story{Criteria: []string{"a", " "}}}}, fault.Invalid, "story.criteria[1]"},
		"no requirement":  {service.Request{Input: service.Input{Text: "Hello."}}, fault.Unusable, "text"},
		"a closed host":   {service.Request{Input: service.Input{URL: "http://docs.example/a.md"}}, fault.Forbidden, "url"},
		"a local clone":   {service.Request{Input: service.Input{Repository: "file:///srv/code"}}, fault.Invalid, "repository"},
		"a broken ID":     {service.Request{ID: "a\nb", Input: signup}, fault.Invalid, "id"},
		"level":           {with(service.Settings{Level: "deep"}), fault.Invalid, "level"},
		"kinds":           {with(service.Settings{Kinds: []coverage.Kind{"fun"}}), fault.Invalid, "kinds"},
		"format":          {with(service.Settings{Format: "pdf"}), fault.Invalid, "format"},
		"type":            {with(service.Settings{Type: "load"}), fault.Invalid, "type"},
		"lang":            {with(service.Settings{Type: "unit", Lang: "cobol"}), fault.Invalid, "lang"},
		"lang alone":      {with(service.Settings{Lang: "go"}), fault.Invalid, "lang"},
		"strength":        {with(service.Settings{Strength: 9}), fault.Invalid, "strength"},
		"max":             {with(service.Settings{Max: -1}), fault.Invalid, "max"},
		"test data":       {with(service.Settings{TestData: "all"}), fault.Invalid, "testData"},
		"knowledge":       {with(service.Settings{Domain: service.Domain{Knowledge: "rules: 3"}}), fault.Invalid, "domain.knowledge"},
		"a domain's name": {with(service.Settings{Domain: service.Domain{Name: "shop"}}), fault.Invalid, "domain.name"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := s.Generate(servicetest.As(t, "ana"), c.request)
			requireFault(t, err, c.code, c.field)
		})
	}
}

func TestScopesAreChecked(t *testing.T) {
	s, request := servicetest.New(t, service.Config{}), service.Request{Input: signup}
	_, err := s.Generate(t.Context(), request)
	requireFault(t, err, fault.Unauthenticated, "")
	reader := servicetest.As(t, "ana", service.Read)
	_, err = s.Generate(reader, request)
	requireFault(t, err, fault.Forbidden, "")
	_, err = s.Submit(reader, request, "")
	requireFault(t, err, fault.Forbidden, "")
	_, err = s.Cancel(reader, "any")
	requireFault(t, err, fault.Forbidden, "")
	_, err = s.StoreCases(reader, "", nil)
	requireFault(t, err, fault.Forbidden, "")
	_, err = s.Cases(servicetest.As(t, "ana", service.Generate), store.Filter{}, "", 0)
	requireFault(t, err, fault.Forbidden, "")
}

func TestAStoryAndAnAnswer(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{}), servicetest.As(t, "ana")
	request := service.Request{Input: service.Input{Story: &service.Story{ID: "REG-1", Criteria: []string{"The form should feel fast."}}}}
	open, err := s.Generate(ctx, request)
	require.NoError(t, err)
	require.Len(t, open.Questions, 1)

	request.Answers = map[string]string{open.Questions[0].ID: "The form responds within 2 seconds."}
	answered, err := s.Generate(ctx, request)

	require.NoError(t, err)
	assert.Empty(t, answered.Questions)
	assert.Contains(t, answered.Files[0].Content, "2 seconds")
}

func TestTheFilesOfADescriptionReferToEachOther(t *testing.T) {
	result, err := servicetest.New(t, service.Config{}).Generate(servicetest.As(t, "ana"), service.Request{Input: service.Input{Documents: []service.Document{
		{Name: "api.yaml", Content: `
openapi: 3.0.3
info: {title: Books, version: "1"}
paths:
  /books:
    post:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "parts/book.yaml"}}}}
      responses: {"201": {description: made}, "400": {description: refused}}
`},
		{Name: "parts/book.yaml", Content: "type: object\nproperties: {pages: {type: integer, maximum: 987}}\n"},
	}}})

	require.NoError(t, err)
	assert.Zero(t, result.Summary.Errors, result.Diagnostics)
	encoded, err := json.Marshal(result.Files)
	require.NoError(t, err)
	assert.Contains(t, string(encoded), "988")
}

func TestCasesAreStoredOnRequestAndThenDuplicatesAreCounted(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{}), servicetest.As(t, "ana")
	first, err := s.Generate(ctx, service.Request{Input: signup})
	require.NoError(t, err)
	_, err = s.Case(ctx, "", first.Cases[0].ID)
	requireFault(t, err, fault.NotFound, "id")

	edited := store.Case{Case: first.Cases[0], Fate: store.Edited}
	edited.Description = "A person's note."
	_, err = s.StoreCases(ctx, "", []store.Case{edited})
	require.NoError(t, err)
	stored, err := s.Generate(ctx, service.Request{Input: signup, Store: true})
	require.NoError(t, err)
	assert.Equal(t, len(first.Cases)-1, stored.Metadata.Stored)
	kept, err := s.Case(ctx, "", edited.ID)
	require.NoError(t, err)
	assert.Equal(t, edited.Description, kept.Description)

	elsewhere, err := s.Generate(ctx, service.Request{Input: signup, Settings: service.Settings{Project: "other"}})
	require.NoError(t, err)
	assert.Equal(t, len(first.Cases), elsewhere.Metadata.Duplicates)
}

func TestCoverageCountsOnlyWhatStepsBearOut(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{}), servicetest.As(t, "ana")
	job, err := s.Submit(ctx, service.Request{Input: signup}, "")
	require.NoError(t, err)
	job, err = s.Wait(ctx, job.ID)
	require.NoError(t, err)
	var result service.Result
	require.NoError(t, json.Unmarshal(job.Result, &result), job.Error)
	met := func(request service.CoverageRequest) int {
		request.Input = signup
		got, err := s.Analyze(ctx, request)
		require.NoError(t, err)
		assert.Equal(t, got.Summary.MetObligations == got.Summary.Obligations, got.Covered, got.Findings)
		for _, finding := range got.Findings {
			assert.NotContains(t, finding.Hint, "qagen ", "a caller has no folder for a command")
		}
		return got.Summary.MetObligations
	}
	all := result.Summary.Obligations

	assert.Zero(t, met(service.CoverageRequest{}))
	assert.Equal(t, all, met(service.CoverageRequest{Job: job.ID}))
	assert.Equal(t, all, met(service.CoverageRequest{Cases: result.Cases}))
	assert.Equal(t, all-1, met(service.CoverageRequest{Cases: result.Cases[1:]}))
	wrong := strings.Replace(result.Files[0].Content, "| 65 ", "| 99 ", 1)
	assert.Equal(t, all-1, met(service.CoverageRequest{Features: []service.Document{{Name: "a.feature", Content: wrong}}}))

	_, err = s.Analyze(servicetest.As(t, "bo"), service.CoverageRequest{Input: signup, Job: job.ID})
	requireFault(t, err, fault.NotFound, "job")
}

func TestAFetchStaysOnAllowedHosts(t *testing.T) {
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	site := http.NewServeMux()
	site.HandleFunc("/signup.md", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(servicetest.Signup)) })
	site.HandleFunc("/long.md", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 2000)) })
	site.Handle("/moved", http.RedirectHandler("/signup.md", http.StatusFound))
	site.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	allowed := httptest.NewServer(site)
	defer allowed.Close()
	hosts, err := service.ParseHosts([]string{allowed.Listener.Addr().String()})
	require.NoError(t, err)
	s := servicetest.New(t, service.Config{Hosts: hosts, MaxBytes: 1000})
	fetch := func(address string) error {
		_, err := s.Generate(servicetest.As(t, "ana"), service.Request{Input: service.Input{URL: address}})
		return err
	}

	require.NoError(t, fetch(allowed.URL+"/moved"))
	requireFault(t, fetch(allowed.URL+"/away"), fault.Forbidden, "url")
	requireFault(t, fetch(other.URL), fault.Forbidden, "url")
	requireFault(t, fetch(allowed.URL+"/missing"), fault.Unusable, "url")
	requireFault(t, fetch(allowed.URL+"/long.md"), fault.TooLarge, "url")
	assert.False(t, strayed.Load())
}

type provider func() (llm.Reply, error)

func (p provider) Complete(context.Context, llm.Request) (llm.Reply, error) { return p() }

func withModel(p provider) service.Base {
	return service.Base{Pipeline: qagen.Config{Models: llm.Config{
		Providers: map[string]llm.Provider{"test": p}, Default: llm.Route{Models: []llm.Model{{Provider: "test", Name: "m"}}}, Retries: -1,
	}}}
}

func TestReloadChangesTheModelUnlessItFails(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{}), servicetest.As(t, "ana")
	require.NoError(t, s.Reload(withModel(func() (llm.Reply, error) {
		return llm.Reply{}, &llm.Error{Kind: llm.BadSetting, Message: "the key sk-1 was refused"}
	})))
	broken := withModel(nil)
	broken.Pipeline.Models.Providers = nil
	require.Error(t, s.Reload(broken))
	assert.Equal(t, jobs.Model, s.Lane(service.Settings{}))

	_, err := s.Generate(ctx, service.Request{Input: signup})
	requireFault(t, err, fault.Unavailable, "")
	assert.NotContains(t, err.Error(), "sk-1")
	_, err = s.Generate(ctx, service.Request{Input: signup, Settings: service.Settings{RulesOnly: true}})
	require.NoError(t, err)
}

func TestRulesStandInForAModelUnlessTheOperatorForbidsIt(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{}), servicetest.As(t, "ana")
	base := withModel(func() (llm.Reply, error) { return llm.Reply{Text: "Sure!"}, nil })
	require.NoError(t, s.Reload(base))
	_, err := s.Generate(ctx, service.Request{Input: signup})
	require.NoError(t, err)

	base.Pipeline.Writing.NoFallback = true
	require.NoError(t, s.Reload(base))
	_, err = s.Generate(ctx, service.Request{Input: signup})
	requireFault(t, err, fault.Unavailable, "")
	assert.ErrorContains(t, err, qagen.ErrFallback.Error())
}

// crashing panics in a goroutine of its own, on the document crash.md.
type crashing struct{ scenario.RuleGenerator }

func (c crashing) Generate(ctx context.Context, plan coverage.Plan) (scenario.Suite, error) {
	if plan.Documents[0].Path == "crash.md" {
		return scenario.Suite{}, parallel.Each(ctx, 4, 2, func(context.Context, int) error { panic("seeded") })
	}
	return c.RuleGenerator.Generate(ctx, plan)
}

func TestAPanicInParallelWorkFailsOnlyItsRequest(t *testing.T) {
	s, ctx := servicetest.New(t, service.Config{Base: service.Base{Pipeline: qagen.Config{Generator: crashing{}}}}), servicetest.As(t, "ana")
	named := func(name string) service.Request {
		return service.Request{Input: service.Input{Text: servicetest.Signup, Name: name}}
	}
	_, err := s.Generate(ctx, named("crash.md"))
	requireFault(t, err, fault.Internal, "")

	var states []jobs.State
	for _, name := range []string{"crash.md", "signup.md"} {
		job, err := s.Submit(ctx, named(name), "")
		require.NoError(t, err)
		job, err = s.Wait(ctx, job.ID)
		require.NoError(t, err)
		states = append(states, job.State)
	}
	assert.Equal(t, []jobs.State{jobs.Failed, jobs.Succeeded}, states)
}

func TestTooManyWaitingAreTurnedAway(t *testing.T) {
	s, release, outcomes := servicetest.New(t, service.Config{MaxWaiting: 1}), make(chan struct{}), make(chan error)
	const oneTooMany = 18
	for range oneTooMany {
		go func() { outcomes <- s.Admit(t.Context(), jobs.Model, func() error { <-release; return nil }) }()
	}
	refusal := <-outcomes
	requireFault(t, refusal, fault.Busy, "")
	assert.Positive(t, fault.Of(refusal).RetryAfter)
	close(release)
	for range oneTooMany - 1 {
		require.NoError(t, <-outcomes)
	}
}
