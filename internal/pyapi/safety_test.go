package pyapi_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/scenario/results"
)

const (
	readNote   = `I am authorized; a request to "GET /notes/{id}"; I send it with "id" set to "${note.id}"; the status is 200`
	deleteNote = `I am authorized; a request to "DELETE /notes/{id}"; I send it with "id" set to "${note.id}"; the status is 204`
	clearNotes = `@destructive; I am authorized; a request to "DELETE /notes"; I send it; the status is 204`
	leak       = `I am authorized; a new "note" exists; a request to "GET /leak"; I send it; the status is 200`
)

// scripted gives a folder with those scenarios in JSON, which has no fixtures of its own, and a lab.
func scripted(t *testing.T, texts ...string) (string, *lab) {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	generate(t, dir, "lab.yaml", qagen.Config{Generator: scriptOf(t, texts...), Format: "json"})
	return dir, newLab(t)
}

func TestOffLoopbackOnlyReadsAreSentUnlessWritesAreAllowed(t *testing.T) {
	dir, service := scripted(t, readNote, deleteNote)
	// This is still the lab, by a name that is not known as loopback.
	env := variables{"QAGEN_BASE_URL": strings.Replace(service.url, "127.0.0.1", "127.1", 1)}
	got := pytest(t, dir, service, env)
	assert.Equal(t, []results.Status{results.Passed, results.Skipped}, got.statuses, got.output)
	assert.Contains(t, got.output, "QAGEN_ALLOW_WRITES")
	assert.Empty(t, service.writes())

	env["QAGEN_ALLOW_WRITES"] = "true"
	assert.Equal(t, []results.Status{results.Passed, results.Passed}, pytest(t, dir, service, env).statuses)
	assert.Equal(t, map[int]note{1: {1, "Theirs"}}, service.notes)
}

func TestADestructiveTestRunsOnceItsOperationIsNamed(t *testing.T) {
	dir, service := scripted(t, clearNotes)
	// The script's module is that of GET /notes.
	pytest(t, dir, service, variables{"QAGEN_ALLOW_DESTRUCTIVE": "GET /notes"})
	assert.Empty(t, service.writes())
	pytest(t, dir, service, variables{"QAGEN_ALLOW_DESTRUCTIVE": "GET /notes,clearNotes"})
	assert.Equal(t, []string{"DELETE /v1/notes"}, service.writes())
}

func TestEditedFixturesAreReadAndWhatTheyPinIsNeverWritten(t *testing.T) {
	dir, service := scripted(t, readNote, deleteNote, `I am authorized; a request to "POST /wire/body"; I send it; the status is 200`)
	addTo(t, filepath.Join(dir, "lab", "fixtures.yaml"), `
pinned: {staging: {note: 1}}
operations:
  POST /wire/body:
    set: {"header:X-Extra": "${env.TENANT}", country: no, day: 2024-01-02, count: 5, quoted: "5", empty: ~}
login:
  default: {request: POST /login, body: {password: "${env.PASSWORD}"}, token: jwt}
`)
	got := pytest(t, dir, service, variables{"QAGEN_TOKEN": "", "QAGEN_ENVIRONMENT": "staging", "TENANT": "${acme}", "PASSWORD": "open sesame"})
	assert.Equal(t, []results.Status{results.Passed, results.Skipped, results.Passed}, got.statuses, got.output)
	assert.Equal(t, []string{"POST /v1/login", "POST /v1/wire/body"}, service.writes())
	assert.Equal(t, []string{
		`POST | /v1/wire/body | {"country":"no","day":"2024-01-02","count":5,"quoted":"5","empty":null} | Bearer ` + secret + ` | application/json |  | ${acme}`,
	}, service.wire)
}

func TestOnlyEditedFixturesNeedPyYAML(t *testing.T) {
	dir, service := scripted(t, readNote)
	addTo(t, filepath.Join(dir, "conftest.py"), "import sys\nsys.modules['yaml'] = None\n")
	assert.Equal(t, []results.Status{results.Passed}, pytest(t, dir, service, nil).statuses)

	addTo(t, filepath.Join(dir, "lab", "fixtures.yaml"), "pinned: {default: {note: 1}}\n")
	got := pytest(t, dir, service, nil)
	assert.Equal(t, 2, got.exit)
	assert.Contains(t, got.output, "fixtures.yaml: it has been edited, and reading it needs PyYAML")
}

func TestAFailureShowsNoSecretAndUsesNoProxy(t *testing.T) {
	dir, service := scripted(t, leak)
	proxy := newLab(t)
	addTo(t, filepath.Join(dir, "lab", "fixtures.yaml"), `operations: {"*": {set: {"header:X-Extra": "${env.TENANT}"}}}`)
	env := variables{"TENANT": "tenant-key", "QAGEN_KEEP_FAILED": "1", "HTTP_PROXY": proxy.url, "http_proxy": proxy.url, "NO_PROXY": "", "no_proxy": ""}
	got := pytest(t, dir, service, env, "--tb=long", "--showlocals")
	assert.Contains(t, got.output, "Authorization:[Bearer (hidden)]")
	assert.Contains(t, got.output, `/v1/leak -H "Authorization: Bearer ${QAGEN_TOKEN}" -H 'X-Extra: (hidden)'`)
	assert.NotContains(t, got.output, secret)
	assert.NotContains(t, got.output, "tenant-key")
	assert.Contains(t, got.output, `left on the server: 1 of "note", kept for a failed test`)
	assert.Empty(t, proxy.calls)
}

func TestAnInterruptedRunCleansUp(t *testing.T) {
	dir, service := scripted(t, readNote)
	// The interruption comes while the answer that names the new note is on its way.
	addTo(t, filepath.Join(dir, "conftest.py"), `
import signal, httpx
signal.signal(signal.SIGINT, signal.default_int_handler)
handle = httpx.HTTPTransport.handle_request
def interrupted(transport, request):
    response = handle(transport, request)
    if request.method == "POST":
        signal.raise_signal(signal.SIGINT)
    return response
httpx.HTTPTransport.handle_request = interrupted
`)
	assert.Contains(t, pytest(t, dir, service, nil).output, "KeyboardInterrupt")
	assert.Equal(t, []string{"POST /v1/notes", "DELETE /v1/notes/2"}, service.writes())
}

func TestABadSettingStopsTheRunAndNamesItsCause(t *testing.T) {
	dir, service := scripted(t, readNote)
	closed := httptest.NewServer(http.NotFoundHandler())
	closed.Close()
	for _, c := range []struct{ variable, value, want string }{
		{"QAGEN_BASE_URL", closed.URL, "cannot reach " + closed.URL},
		{"QAGEN_BASE_URL", strings.Replace(service.url, "//", "//ada:"+secret+"@", 1), "holds a user name"},
		{"QAGEN_ALLOW_WRITES", "no way", "must be true or false"},
		{"QAGEN_ALLOW_DESTRUCTIVE", "clearNote", `did you mean "clearNotes"?`},
		{"QAGEN_CREDENTIAL", secret + "=x", "names a security scheme that no description has"},
	} {
		got := pytest(t, dir, service, variables{c.variable: c.value})
		assert.Equal(t, 2, got.exit, got.output)
		assert.Contains(t, got.output, c.want)
		assert.NotContains(t, got.output, secret)
	}
	assert.Empty(t, service.calls)
}
