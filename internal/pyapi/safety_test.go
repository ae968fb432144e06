package pyapi_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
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

// errored is the outcome of a test whose fixture failed.
const errored results.Status = "error"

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
pinned: {production: {note: 7}} # A second section adds to the first.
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
	assert.Equal(t, 1, got.exit)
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

func TestABadSettingIsAnErrorOfEachAPITestAndOfNoOther(t *testing.T) {
	dir, service := scripted(t, readNote, deleteNote, leak)
	addTo(t, filepath.Join(dir, "test_other.py"), "def test_other(): pass\n")
	closed := httptest.NewServer(http.NotFoundHandler())
	closed.Close()
	for _, c := range []struct{ variable, value, want string }{
		{"QAGEN_BASE_URL", closed.URL, "cannot reach " + closed.URL},
		{"QAGEN_BASE_URL", strings.Replace(service.url, "//", "//ada:"+secret+"@", 1), "holds a user name"},
		{"QAGEN_ALLOW_WRITES", "no way", "must be true or false"},
		{"QAGEN_ALLOW_DESTRUCTIVE", "clearNote", `did you mean "clearNotes"?`},
		{"QAGEN_CREDENTIAL", secret + "=x", "names a security scheme that no description has"},
	} {
		got := pytest(t, dir, service, variables{c.variable: c.value}, "--tb=long", "--showlocals")
		assert.Equal(t, 1, got.exit, got.output)
		assert.Equal(t, []results.Status{errored, errored, errored, results.Passed}, got.statuses)
		assert.Regexp(t, `\n3 API tests could not run: .*`+regexp.QuoteMeta(c.want)+`.*\n1 passed, 3 errors`, got.output)
		assert.Equal(t, 1, strings.Count(got.output, "ERROR at setup"), got.output)
		assert.NotContains(t, got.output, "--full-trace")
		assert.NotContains(t, got.output, secret)
	}
	assert.Empty(t, service.calls)
}

func TestASilentServerIsWaitedForOnce(t *testing.T) {
	dir, _ := scripted(t, readNote, deleteNote, leak)
	var requests atomic.Int32
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		<-r.Context().Done()
	}))
	got := pytest(t, dir, &lab{url: silent.URL}, variables{"QAGEN_TIMEOUT": "300ms"})
	silent.Close()
	assert.Contains(t, got.output, "3 API tests could not run: cannot reach")
	assert.EqualValues(t, 1, requests.Load())
}

func TestBrokenFixturesStopOnlyTheTestsOfTheirDescription(t *testing.T) {
	dir, service := scripted(t, readNote)
	generate(t, dir, "pets.graphql", qagen.Config{})
	addTo(t, filepath.Join(dir, "lab", "fixtures.yaml"), "pined: {}\n")
	got := pytest(t, dir, service, nil, "-k", "test_case_0 or smoke")
	assert.Regexp(t, `1 API test could not run: .*fixtures.yaml: .*did you mean "pinned"\?\n\d+ passed, .*1 error`, got.output)
}

func TestTestsOfOnesOwnGetAWholeResponseAndShowNoSecret(t *testing.T) {
	dir, service := scripted(t, readNote)
	addTo(t, filepath.Join(dir, "lab", "fixtures.yaml"), `operations: {POST /wire/body: {set: {key: "${env.TENANT}"}}, GET /notes: {set: {"query:key": "${env.TENANT}"}}}`)
	own := filepath.Join(dir, "integration", "lab", "test_own.py")
	addTo(t, own, `
def test_without_credentials(api):
    api.request("GET /notes")
    api.send()
    api.response().raise_for_status()

def test_a_value_that_is_no_json(api):
    api.request("POST /wire/body", body={"pair": (1, 2)})
    api.send()
`)
	got := pytest(t, dir, service, variables{"TENANT": "tenant-key"}, "--tb=long", "--showlocals", "-vvvv", own) // pytest then cuts no value short.
	assert.Contains(t, got.output, "401 Unauthorized' for url '"+service.url+"/v1/notes?key=(hidden)'")
	assert.Contains(t, got.output, "TypeError: a tuple is no JSON value")
	assert.NotContains(t, got.output, "tenant-key")
}
