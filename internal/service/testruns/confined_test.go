package testruns_test

import (
	"encoding/json"
	"net/http"
	"net/http/cgi"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestASuitesFilesSendNoRequestElsewhere(t *testing.T) {
	t.Parallel()
	var strayed atomic.Int32
	other := serve(t, func(http.ResponseWriter, *http.Request) { strayed.Add(1) })
	app := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) })
	l := newLab(t, service.Config{}, testruns.Config{}, app)
	l.generate()
	content, err := os.ReadFile(filepath.Join(l.Root(), "api/notes/api.json"))
	require.NoError(t, err)
	for _, basePath := range []string{"/" + other.URL, "@" + other.Listener.Addr().String(), "//" + other.Listener.Addr().String()} {
		// An operation with no path is sent to the base path alone.
		edited := strings.Replace(string(content), `"/tags"`, `""`, 1)
		edited = strings.Replace(edited, `"basePath": ""`, `"basePath": "`+basePath+`"`, 1)
		require.Contains(t, edited, basePath)
		write(t, l.Root(), "api/notes/api.json", edited)

		result := l.run(testruns.Request{Suite: testruns.Suite{Path: "api"}, BaseURL: app.URL})

		assert.Positive(t, result.Requests)
		assert.Zero(t, strayed.Load(), basePath)
	}
}

func TestFixturesSeeTheCallersTokenAndNoOtherVariable(t *testing.T) {
	t.Setenv("SERVICE_SECRET", "the-operators")
	var tenants atomic.Pointer[string]
	app := serve(t, func(_ http.ResponseWriter, r *http.Request) { tenants.Store(new(r.Header.Get("X-Tenant"))) })
	l := newLab(t, service.Config{}, testruns.Config{}, app)
	l.generate()
	run := func(fixtures, token string) testruns.Result {
		write(t, l.Root(), "api/notes/fixtures.yaml", "version: 1\n"+fixtures)
		return l.run(testruns.Request{Suite: testruns.Suite{Path: "api"}, BaseURL: app.URL, Token: token})
	}

	for _, fixtures := range []string{
		`operations: {"*": {set: {"header:X-Tenant": "${env.SERVICE_SECRET}"}}}`,
		`login: {default: {request: POST /login, body: {password: "${env.SERVICE_SECRET}"}}}`,
	} {
		result := run(fixtures, "")
		assert.Equal(t, 2, result.Summary.Blocked, fixtures)
		assert.Zero(t, result.Writes)
		assert.Empty(t, *tenants.Load())
	}
	assert.Equal(t, testruns.Passed, run(`operations: {"*": {set: {"header:X-Tenant": "${env.QAGEN_TOKEN}"}}}`, "the-callers").Status)
	assert.Equal(t, "the-callers", *tenants.Load())
}

func TestAWorkerChecksItsOwnHosts(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	app := serve(t, func(http.ResponseWriter, *http.Request) { requests.Add(1) })
	queue, err := jobs.Open(t.Context(), jobs.Config{Database: filepath.Join(t.TempDir(), "jobs.db")})
	require.NoError(t, err)
	worker := newLab(t, service.Config{Jobs: queue}, testruns.Config{}, serve(t, http.NotFound))
	spec, err := newLab(t, service.Config{}, testruns.Config{}, app).runs.Spec("ana", testruns.Request{Suite: worker.generate(), BaseURL: app.URL})
	require.NoError(t, err)

	job := worker.wait(queue.Submit(t.Context(), spec))

	require.NotNil(t, job.Error)
	assert.Equal(t, fault.Forbidden, job.Error.Code)
	assert.Zero(t, requests.Load())
}

func TestCodeDoesNotRunWithoutASandbox(t *testing.T) {
	t.Parallel()
	app := serve(t, http.NotFound)
	l := newLab(t, service.Config{}, testruns.Config{Isolation: sandbox.Options{Mode: sandbox.None}}, app)
	write(t, l.Root(), "e2e/test_a.py", "def test_a():\n    pass\n")

	refusal := l.fail(testruns.Request{Suite: testruns.Suite{Path: "e2e"}, BaseURL: app.URL})

	assert.Equal(t, fault.Forbidden, refusal.Code)
	assert.Contains(t, refusal.Message, "--allow-unisolated")
}

// host serves a folder as the repository /tests/.git, to ana:hunter2 alone.
func host(t *testing.T, dir string) http.HandlerFunc {
	t.Helper()
	toolchain.Git(t)
	for _, args := range []string{"init -q -b main", "add -f .", "-c user.name=t -c user.email=t@example.test commit -q -m tests"} {
		toolchain.Must(t, dir, nil, "git", strings.Fields(args)...)
	}
	backend := &cgi.Handler{Path: toolchain.Program(t, "git"), Args: []string{"http-backend"}, Root: "/tests", Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}}
	return func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "hunter2" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}
}

func TestARepositoryIsClonedFromItsHostAlone(t *testing.T) {
	app, files := serve(t, func(http.ResponseWriter, *http.Request) {}), newLab(t, service.Config{}, testruns.Config{})
	files.generate()
	write(t, files.Root(), "secret/own.feature", "the operator's own")
	require.NoError(t, os.Symlink(filepath.Join(files.Root(), "secret"), filepath.Join(files.Root(), "linked")))
	git := serve(t, host(t, files.Root()))
	moved := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, git.URL+r.URL.String(), http.StatusFound)
	})
	l := newLab(t, service.Config{}, testruns.Config{}, app, git, moved)
	request := func(server, ref, path string) testruns.Request {
		return testruns.Request{Suite: testruns.Suite{Repository: strings.Replace(server, "//", "//ana:hunter2@", 1) + "/tests/.git", Ref: ref, Path: path}, BaseURL: app.URL}
	}

	result := l.run(request(git.URL, "main", "api"))

	assert.Equal(t, testruns.Passed, result.Status)
	assert.Equal(t, strings.TrimSpace(toolchain.Must(t, files.Root(), nil, "git", "rev-parse", "HEAD")), result.Commit)
	assert.NotContains(t, l.everything(result.ID), "hunter2")
	assert.Contains(t, l.fail(request(git.URL, "--none", "")).Message, "--none")
	assert.Contains(t, l.fail(request(git.URL, "", "linked")).Message, "it is a file")
	assert.Contains(t, l.fail(request(moved.URL, "", "api")).Message, "302")
	assert.Contains(t, l.fail(testruns.Request{Suite: testruns.Suite{Repository: git.URL + "/tests/.git"}, BaseURL: app.URL}).Message, "asks for credentials")
}

func TestABrowserSuiteIsIsolatedAndGetsAHealFromItsLastRun(t *testing.T) {
	config := testruns.Config{Python: toolchain.Python(t), Chromium: toolchain.Chromium(t)}
	toolchain.Bubblewrap(t)
	t.Setenv("SERVICE_SECRET", "the-operators")
	var id atomic.Pointer[string]
	app := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><title>Cart</title><h1>Cart</h1><button id="` + *id.Load() + `">Pay now</button>`))
	})
	dir := t.TempDir()
	write(t, dir, "test_cart.py", `import os

from playwright.sync_api import Page


def test_pay(page: Page) -> None:
    print("secret:", os.environ.get("SERVICE_SECRET"), "token:", os.environ["QAGEN_TOKEN"])
    page.goto("/")
    assert page.locator("#pay").is_visible()
`)
	git := serve(t, host(t, dir))
	l := newLab(t, service.Config{}, config, app, git)
	request := testruns.Request{
		Suite:   testruns.Suite{Repository: strings.Replace(git.URL, "//", "//ana:hunter2@", 1) + "/tests/.git"},
		BaseURL: app.URL, Token: "the-callers", Heal: true,
	}
	id.Store(new("pay"))
	require.Equal(t, testruns.Passed, l.run(request).Status)
	id.Store(new("checkout"))

	result := l.run(request)

	assert.Equal(t, sandbox.Bubblewrap, result.Isolation)
	require.NotNil(t, result.Heal, result.Warnings)
	explained, err := json.Marshal(result.Heal)
	require.NoError(t, err)
	assert.Equal(t, heal.Locator, result.Heal.Findings[0].Class, string(explained))
	assert.Contains(t, result.Heal.Diff, `-    assert page.locator("#pay").is_visible()`)
	_, err = l.runs.Approve(l.ctx, result.ID, testruns.Approval{}, "")
	require.ErrorContains(t, err, "changes only folders in its root")
	require.NotEmpty(t, result.Scenarios[0].Artifacts)
	for _, artifact := range result.Scenarios[0].Artifacts {
		_, err := l.File(l.ctx, result.ID, artifact.Path)
		require.NoError(t, err)
	}
	all := l.everything(result.ID)
	assert.Contains(t, all, "secret: None token: [hidden]")
	assert.NotRegexp(t, "the-callers|the-operators|pass it on with --pass-env", all)
}
