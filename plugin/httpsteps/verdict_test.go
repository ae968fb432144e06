package httpsteps_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

func answering(call string, status int, body string) *notes {
	service := newNotes()
	service.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasPrefix(r.Method+" "+r.URL.Path, call) {
			return false
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, strings.ReplaceAll(body, "CREDENTIALS", r.Header.Get("Authorization")))
		return true
	}
	return service
}

func TestAProbeThatIsTurnedAwayIsBlockedAndNeverPasses(t *testing.T) {
	for _, status := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests} {
		run, _ := generate(t, "notes.yaml", coverage.Standard).run(t, httpsteps.Config{Handler: answering("POST /v1/folders", status, ""), Credentials: token})
		for _, s := range run.Scenarios {
			if s.File == "post-folders.feature" && !strings.Contains(s.Name, "credentials") {
				assert.Equal(t, results.Blocked, s.Status, "%d: %s", status, s.Name)
			}
		}
		assert.Len(t, run.Groups(results.Blocked), 1, report(t, run))
	}
}

func TestARefusedSetUpCallBlocksItsDependentsOnce(t *testing.T) {
	service, features := answering("POST /v1/folders", http.StatusBadRequest, `{"error": "needs a plan"}`), generate(t, "notes.yaml", coverage.Standard)
	delete(features.MapFS, "post-folders.feature")
	run, _ := features.run(t, httpsteps.Config{Handler: service, Credentials: token})
	groups := run.Groups(results.Blocked)
	require.Len(t, groups, 1, report(t, run))
	assert.Contains(t, groups[0].Heading, "the set-up call POST /folders was refused with 400")
	assert.Greater(t, len(groups[0].Scenarios), 20)
	assert.Equal(t, []string{"POST /folders"}, service.writes())
}

func TestRefusalsProveNothingWhenTheValidRequestIsRefusedToo(t *testing.T) {
	run, _ := generate(t, "notes.yaml", coverage.Standard).run(t, httpsteps.Config{Handler: answering("PUT", http.StatusBadRequest, ""), Credentials: token})
	for _, s := range run.Scenarios {
		if s.File == "put-notes-id.feature" {
			assert.NotEqual(t, results.Passed, s.Status, s.Name)
		}
	}
}

func TestARefusalIsConfirmedWhereTheValidRequestIsNotSelected(t *testing.T) {
	const probe = `Given I am authorized
		And a request to "POST /folders"
		And "name" is set to "Plans"
		When I send it without "name"
		Then the status is 400`
	for want, service := range map[results.Status]*notes{results.Passed: newNotes(), results.Blocked: answering("POST", http.StatusBadRequest, "")} {
		run, _ := generate(t, "notes.yaml", coverage.Quick).only(probe).run(t, httpsteps.Config{Handler: service, Credentials: token})
		assert.Equal(t, want, run.Scenarios[0].Status)
	}
}

func TestSecretsStayOutOfReports(t *testing.T) {
	t.Setenv("NOTES_PASSWORD", "hunter2-and-more")
	service := answering("GET /v1/notes", http.StatusInternalServerError, `{"saw": "CREDENTIALS", "apiKey": "issued-elsewhere"}`)
	echo := service.intercept
	service.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/v1/login" && r.FormValue("password") == "hunter2-and-more" {
			fmt.Fprintf(w, `{"session": {"key": %q}}`, secret)
			return true
		}
		return echo(w, r)
	}
	features := generate(t, "notes.yaml", coverage.Standard).withFixtures(`
login:
  default:
    request: POST /login
    contentType: application/x-www-form-urlencoded
    body: {password: "${env.NOTES_PASSWORD}"}
    token: session.key
`)
	run, _ := features.run(t, httpsteps.Config{Handler: service})
	var reports strings.Builder
	require.NoError(t, results.WriteCucumber(&reports, run))
	require.NoError(t, results.WriteJUnit(&reports, run))
	assert.Contains(t, reports.String(), "Bearer (hidden)")
	assert.Contains(t, reports.String(), "Bearer $QAGEN_TOKEN")
	for _, hidden := range []string{secret[:len(secret)-1], "hunter2", "issued-elsewhere"} {
		assert.NotContains(t, reports.String(), hidden)
	}
	assert.Len(t, slices.DeleteFunc(service.calls, func(call string) bool { return call != "POST /login" }), 1)
}

func TestAFeatureCannotReadTheEnvironment(t *testing.T) {
	t.Setenv("NOTES_PASSWORD", "hunter2")
	service := newNotes()
	run, _ := generate(t, "notes.yaml", coverage.Quick).only(`
		Given a request to "POST /folders"
		When I send it with "name" set to "${env.NOTES_PASSWORD}"
		Then the status is 201`).run(t, httpsteps.Config{Handler: service})
	assert.Equal(t, results.Blocked, run.Scenarios[0].Status)
	assert.Empty(t, service.writes())
}

func TestTheCurlLineRepeatsTheRequest(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("it needs curl and bash")
	}
	var seen []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := make([]byte, 200)
		size, _ := r.Body.Read(body)
		seen = append(seen, fmt.Sprint(r.Method, r.URL, r.Header["Authorization"], r.Header["Content-Type"], r.Header["X-Note"], string(body[:size])))
		w.WriteHeader(http.StatusTeapot)
	}))
	defer server.Close()
	for _, send := range []string{
		`with {"name": "it's $(a) \"b\" \\ ` + "`c`" + ` é\n", "query:q": "a&b [c]", "header:X-Note": "'$HOME'"}`, `with the raw body "@file\u0000%s\\"`,
	} {
		run, _ := generate(t, "notes.yaml", coverage.Quick).only(`
			Given I am authorized
			And a request to "POST /folders"
			When I send it `+send+`
			Then the status is 201`).run(t, httpsteps.Config{BaseURL: server.URL, Credentials: token})
		command := exec.CommandContext(t.Context(), "bash", "-c", run.Scenarios[0].Failure.Repeat)
		command.Env = append(command.Environ(), "QAGEN_TOKEN="+secret, "no_proxy=*")
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
		assert.Equal(t, seen[len(seen)-2], seen[len(seen)-1])
	}
}

func TestFixturesSupplyWhatTheDescriptionOmits(t *testing.T) {
	t.Setenv("NOTES_TENANT", "acme")
	service := newNotes()
	service.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		refused := r.Header.Get("X-Tenant") != "acme"
		if refused {
			w.WriteHeader(http.StatusBadRequest)
		}
		return refused
	}
	features := generate(t, "notes.yaml", coverage.Quick)
	run, _ := features.run(t, httpsteps.Config{Handler: service, Credentials: token})
	assert.False(t, run.Clean())

	run, _ = features.withFixtures(`operations: {"*": {set: {"header:X-Tenant": "${env.NOTES_TENANT}"}}}`).run(t, httpsteps.Config{Handler: service, Credentials: token})
	assert.True(t, run.Clean(), report(t, run))
}

func TestAServerThatStallsFailsOnlyThatScenario(t *testing.T) {
	stalling := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}
	})
	features := generate(t, "notes.yaml", coverage.Quick).only(`Given a "folder" exists`)
	run, summary := features.run(t, httpsteps.Config{Handler: stalling, Timeout: time.Second})
	assert.Contains(t, report(t, run), "nothing in 1s")
	assert.Equal(t, []string{`1 of "folder", perhaps, since POST /folders gave no answer`}, summary.Leftovers)
}

func TestAShortRetryAfterIsWaitedOut(t *testing.T) {
	service := newNotes()
	service.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		limited := len(service.calls)%2 == 0
		if limited {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return limited
	}
	run, _ := generate(t, "notes.yaml", coverage.Quick).run(t, httpsteps.Config{Handler: service, Credentials: token, Rate: 10_000})
	assert.True(t, run.Clean(), report(t, run))
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	valid := httpsteps.Config{BaseURL: "http://localhost:1"}
	for want, change := range map[string]func(*httpsteps.Config, suite){
		"either a base URL":         func(c *httpsteps.Config, _ suite) { c.BaseURL = "" },
		"must be like":              func(c *httpsteps.Config, _ suite) { c.BaseURL = "localhost:8080" },
		"holds a user name":         func(c *httpsteps.Config, _ suite) { c.BaseURL = "http://ada:pw@localhost" },
		`did you mean "clearNotes"`: func(c *httpsteps.Config, _ suite) { c.AllowDestructive = []string{"clearNote"} },
		"known: token": func(c *httpsteps.Config, _ suite) {
			c.Credentials = []httpsteps.Credential{{Scheme: "key", Secret: "x"}}
		},
		`did you mean "pinned"`:        func(_ *httpsteps.Config, s suite) { s.withFixtures("pined: {}") },
		`unknown resource "notes"`:     func(_ *httpsteps.Config, s suite) { s.withFixtures("pinned: {default: {notes: 1}}") },
		`did you mean "POST /notes"`:   func(_ *httpsteps.Config, s suite) { s.withFixtures("operations: {POST /note: {set: {a: 1}}}") },
		"fixtures.yaml is not valid":   func(_ *httpsteps.Config, s suite) { s.withFixtures("a: [") },
		"fixtures.yaml:1: version \"2": func(_ *httpsteps.Config, s suite) { s.MapFS["fixtures.yaml"].Data = []byte("version: 2\nnews: 1") },
		"api.json: it has version 2": func(_ *httpsteps.Config, s suite) {
			s.MapFS["api.json"].Data = []byte(`{"kind": "qagen-api", "version": 2}`)
		},
		"api.json: it is damaged":     func(_ *httpsteps.Config, s suite) { s.MapFS["api.json"].Data = s.MapFS["api.json"].Data[:99] },
		"api.json: it is damaged, or": func(_ *httpsteps.Config, s suite) { s.MapFS["api.json"].Data = nil },
		"api.json: it is damaged, or no": func(_ *httpsteps.Config, s suite) {
			s.MapFS["api.json"].Data, s.MapFS[".qagen/api.json.lock"] = []byte("{}"), &fstest.MapFile{}
			delete(s.MapFS, "fixtures.yaml")
		},
	} {
		config, features := valid, generate(t, "notes.yaml", coverage.Quick)
		change(&config, features)
		_, err := httpsteps.New(t.Context(), features, config)
		assert.ErrorContains(t, err, want)
	}
}

func TestSomebodyElsesAPIFileIsPassedOver(t *testing.T) {
	folder := fstest.MapFS{"data/api.json": {Data: []byte("{}")}, "data/fixtures.yaml": {Data: []byte("users: []")}}
	steps, err := httpsteps.New(t.Context(), folder, httpsteps.Config{Handler: newNotes()})
	require.NoError(t, err)
	steps.Close(t.Context())
}

func TestAListThatNeverEndsDoesNotPassForReadToItsEnd(t *testing.T) {
	const description = `openapi: 3.0.3
info: {title: Shop, version: '1'}
paths: {/books: {get: {responses: {'200': {description: The books.}}}}}`
	pages := 0
	endless := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		pages++
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Link", fmt.Sprintf(`</books?after=%d>; rel="next"`, pages))
		fmt.Fprintf(w, `[{"id": %d, "genre": "poetry"}]`, pages)
	})
	run, _ := generate(t, description, coverage.Quick).only(`Given a request to "GET /books"
		When I send it
		Then every item has "genre" equal to "poetry"`).run(t, httpsteps.Config{Handler: endless})
	assert.Equal(t, results.Skipped, run.Scenarios[0].Status, report(t, run))
	assert.Contains(t, report(t, run), "the list is too long")
	assert.InDelta(t, 500, pages, 3)
}

func TestADifferenceShowsNoSecretField(t *testing.T) {
	service := answering("GET /v1/notes", http.StatusOK, `{"owners": [{"name": "Ada", "apiKey": "issued-elsewhere"}]}`)
	run, _ := generate(t, "notes.yaml", coverage.Quick).only(`
		Given a request to "GET /notes"
		When I send it
		Then the response has "owners" equal to [{"name": "Bo"}]`).run(t, httpsteps.Config{Handler: service})
	assert.Contains(t, report(t, run), "Ada")
	assert.NotContains(t, report(t, run), "issued-elsewhere")
}

func TestAScenarioIsSkippedForAnyRoleThatItLacks(t *testing.T) {
	run, _ := generate(t, "notes.yaml", coverage.Quick).only(`
		Given a request to "GET /notes"
		When I send it as the "other" user
		And I send it as the "admin" user
		Then the status is 200`).run(t, httpsteps.Config{Handler: newNotes(), Credentials: []httpsteps.Credential{{Role: "admin", Secret: secret}}})
	assert.Equal(t, results.Skipped, run.Scenarios[0].Status)
	assert.Contains(t, run.Scenarios[0].Reason, "--other-token")
}

func TestAHostsStepIsBlockedWhereThereIsNoDescription(t *testing.T) {
	features := suite{fstest.MapFS{}}.only("Given a step of the host")
	steps, err := httpsteps.New(t.Context(), features, httpsteps.Config{Handler: newNotes()})
	require.NoError(t, err)
	defer steps.Close(t.Context())
	run, err := runner.Run(t.Context(), runner.Config{Features: features, Steps: func(sc *godog.ScenarioContext) {
		steps.Register(sc)
		sc.Step("^a step of the host$", func(ctx context.Context) error {
			_, err := httpsteps.From(ctx).Fill(ctx, "${note.id}")
			return err
		})
	}})
	require.NoError(t, err)
	assert.Equal(t, results.Blocked, run.Scenarios[0].Status)
	assert.Contains(t, report(t, run), "there is no api.json")
}
