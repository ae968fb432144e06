package server_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestServeNeedsNoSetUp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "qagen.yaml", "type: e2e\nbase-url: http://localhost:1\nformat: json\nmax: 1\nanswers: missing.yaml\njson: true\n")
	c := client{t: t, Process: servicetest.Command{Dir: dir}.Serve(t)}

	generated := c.with("X-Request-ID", "mine-1").post("/qa-generate", signup)
	require.Equal(t, http.StatusOK, generated.StatusCode, generated.text)
	assert.Equal(t, "mine-1", generated.Header.Get("X-Request-ID"))
	assert.Contains(t, generated.text, ".feature", "the settings of the project's own runs do not apply")
	assert.Contains(t, generated.text, "@REG-1.3")
	assert.NotContains(t, generated.text, "playwright")
	job := c.with("X-Request-ID", "mine-2").submit()
	c.await(job, `"state":"succeeded"`)
	assert.Contains(t, c.post("/mcp", listTools).text, `"name":"verify"`)
	assert.Equal(t, "0", c.grpc(listCases))
	assert.JSONEq(t, `{"status": "healthy", "components": {"database": {"status": "healthy"}, "store": {"status": "healthy"}, "workers": {"status": "healthy"}}}`, c.get("/health").text)
	output, code := qagen(t, dir, "health", "--addr", strings.TrimPrefix(c.URL, "http://"))
	assert.Equal(t, 0, code, output)

	assert.Equal(t, "GET, HEAD", c.post("/health", "{}").Header.Get("Allow"))
	assert.Equal(t, http.StatusMethodNotAllowed, c.post("/metrics", "{}").StatusCode)

	c.get("/made-up")
	c.grpc("/qagen.v1.TestCaseService/made-up")
	for _, want := range []string{
		`qagen_requests_total{code="200",route="POST /qa-generate"} 1`, `qagen_requests_total{code="ok",route="` + listCases + `"} 1`,
		`qagen_requests_total{code="200",route="/mcp"} 1`, `route="GET /jobs/{id}"`, `qagen_requests_total{code="404",route="other"} 1`,
		`qagen_jobs_total{kind="generate",state="succeeded"} 1`, `qagen_queue_depth{lane="rules",state="queued"} 0`, "go_goroutines",
	} {
		c.await("/metrics", want)
	}
	assert.NotContains(t, c.get("/metrics").text, "made-up")

	require.Equal(t, 0, c.Stop(t))
	for _, line := range c.Log() {
		assert.True(t, json.Valid([]byte(line)), line)
		assert.NotContains(t, line, "password must be")
	}
	assert.Contains(t, c.Await(t, "job ended", 1), `"requestId":"mine-2"`)
	output, code = qagen(t, dir, "health", "--addr", strings.TrimPrefix(c.URL, "http://"))
	assert.Equal(t, 1, code, output)

	c.Process = servicetest.Serve(t, "--data", filepath.Join(dir, ".qagen"))
	assert.Contains(t, c.get(job).text, `"state":"succeeded"`)
}

func TestGitIgnoresOnlyTheDatabases(t *testing.T) {
	toolchain.Git(t)
	dir := t.TempDir()
	toolchain.Must(t, dir, nil, "git", "init", "-q")
	servicetest.Command{Dir: dir}.Serve(t)
	write(t, dir, ".qagen/locators.json", "{}")
	assert.Equal(t, "?? .qagen/locators.json\n", toolchain.Must(t, dir, nil, "git", "status", "--porcelain", "--untracked-files=all"))
}

func TestOneGuardStandsBeforeEveryProtocol(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	reader, writer := makeKey(t, dir, "board", "read"), makeKey(t, dir, "ci", "generate")
	c := client{t: t, Process: servicetest.Command{Dir: dir, Env: []string{"QAGEN_API_KEY=main-secret"}}.Serve(t, "--keys", "keys.yaml", "--rate-limit", "20", "--public-host", "qa.example")}
	main := c.as("main-secret")

	refused := func(c client, status int, grpcStatus string) {
		t.Helper()
		viaREST, viaMCP := c.get("/jobs"), c.post("/mcp", listTools)
		assert.Equal(t, []int{status, status}, []int{viaREST.StatusCode, viaMCP.StatusCode})
		assert.Equal(t, "application/problem+json", viaREST.Header.Get("Content-Type"))
		assert.Contains(t, viaMCP.text, `{"jsonrpc":"2.0","id":null,"error":{`)
		assert.Equal(t, grpcStatus, c.grpc(listCases))
	}
	refused(c, http.StatusUnauthorized, "16")
	refused(c.as("wrong-secret"), http.StatusUnauthorized, "16")
	refused(main.with("Host", "other.example"), http.StatusForbidden, "7")
	refused(main.with("Origin", "https://other.example"), http.StatusForbidden, "7")
	assert.Equal(t, "0", main.with("Host", "qa.example").grpc(listCases))

	for _, path := range []string{"/health", "/health/live", "/health/ready", "/openapi.json"} {
		assert.Equal(t, http.StatusOK, c.get(path).StatusCode, path)
	}
	assert.Equal(t, "0", c.grpc("/grpc.health.v1.Health/Check"))
	assert.Equal(t, "0", c.grpc("/qagen.v1.TestCaseService/HealthCheck"))
	assert.Equal(t, http.StatusUnauthorized, c.get("/metrics").StatusCode)
	assert.Equal(t, http.StatusForbidden, c.as(writer).get("/metrics").StatusCode)
	assert.Equal(t, http.StatusOK, c.as(reader).get("/metrics").StatusCode)
	assert.Equal(t, http.StatusForbidden, c.as(reader).post("/qa-generate", signup).StatusCode)
	job := c.as(writer).submit()
	assert.Equal(t, http.StatusOK, c.as(writer).get(job).StatusCode)
	assert.Equal(t, http.StatusNotFound, main.get(job).StatusCode)

	last := main.get("/jobs")
	for i := 0; i < 100 && last.StatusCode == http.StatusOK; i++ {
		last = main.get("/jobs")
	}
	assert.Equal(t, http.StatusTooManyRequests, last.StatusCode)
	assert.Equal(t, "3", last.Header.Get("Retry-After"))

	require.Equal(t, 0, c.Stop(t))
	keys, err := os.ReadFile(filepath.Join(dir, "keys.yaml"))
	require.NoError(t, err)
	kept := strings.Join(c.Log(), "\n") + string(keys)
	assert.Contains(t, kept, `"caller":"key:ci"`)
	for _, secret := range []string{"main-secret", "wrong-secret", reader, writer} {
		assert.NotContains(t, kept, secret)
	}
}

func TestProductionServesTLSAndTakesUpANewCertificate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "qagen.yaml", "production: true\ntls-cert: cert.pem\ntls-key: key.pem\n")
	roots := makeCertificate(t, dir)
	c := client{t: t, roots: roots, Process: servicetest.Command{Dir: dir, Env: []string{"QAGEN_API_KEY=k"}}.Serve(t)}.as("k")
	assert.Equal(t, http.StatusOK, c.get("/jobs").StatusCode)
	assert.Equal(t, "0", c.grpc(listCases))
	output, code := qagen(t, dir, "health", "--addr", strings.TrimPrefix(c.URL, "https://127.0.0.1"))
	assert.Equal(t, 0, code, output)

	c.roots = makeCertificate(t, dir)
	require.Contains(t, c.reload(), `"msg":"reloaded"`)
	assert.Equal(t, http.StatusOK, c.get("/jobs").StatusCode)
	write(t, dir, "qagen.yaml", "")
	assert.Contains(t, c.reload(), "turn TLS on or off")
}

func TestAReloadPutsAllNewSettingsInForceOrNone(t *testing.T) {
	t.Parallel()
	dir, ollama := t.TempDir(), newModel(t)
	settings := func(model string) {
		write(t, dir, "qagen.yaml", "keys: keys.yaml\nno-cache: true\nmodel-route: {write: "+model+"}\n")
	}
	settings("ollama:first")
	oldKey := makeKey(t, dir, "ci", "read,generate")
	c := client{t: t, Process: servicetest.Command{Dir: dir, Env: []string{"OLLAMA_HOST=" + ollama.URL, "XAI_API_KEY="}}.Serve(t)}
	modelFor := func(key string) (name string) {
		t.Helper()
		generated := c.as(key).post("/qa-generate", signup)
		require.Equal(t, http.StatusOK, generated.StatusCode, generated.text)
		for len(ollama.asked) > 0 {
			name = <-ollama.asked
		}
		return name
	}
	assert.Contains(t, c.get("/health").text, `"models":{"status":"healthy"}`)
	assert.Empty(t, ollama.asked, "health pays for no call")
	job := c.as(oldKey).submit()
	c.as(oldKey).await(job, `"state":"succeeded"`)
	assert.Equal(t, "first", modelFor(oldKey))
	assert.Regexp(t, `qagen_model_tokens_total\{direction="input",provider="ollama"\} [1-9]\d*00\n`, c.as(oldKey).get("/metrics").text)

	write(t, dir, "keys.yaml", "")
	settings("ollama:second")
	assert.Contains(t, c.reload(), "the old settings hold")
	newKey := makeKey(t, dir, "ci", "read,generate")
	settings("xai:second")
	assert.Contains(t, c.reload(), "XAI_API_KEY")
	write(t, dir, "qagen.yaml", "model: ollama:second\n")
	assert.Contains(t, c.reload(), "turn authentication off")
	assert.Equal(t, "first", modelFor(oldKey))
	assert.Equal(t, http.StatusUnauthorized, c.as(newKey).get(job).StatusCode)

	settings("ollama:second")
	require.Contains(t, c.reload(), `"msg":"reloaded","models":{"write":["ollama:second"]}`)
	assert.Equal(t, "second", modelFor(newKey))
	assert.Equal(t, http.StatusOK, c.as(newKey).get(job).StatusCode)
	assert.Equal(t, http.StatusUnauthorized, c.as(oldKey).get(job).StatusCode)

	ollama.Close()
	c.await("/health", `"status":"degraded"`)
	assert.Equal(t, http.StatusOK, c.get("/health/ready").StatusCode)
}
