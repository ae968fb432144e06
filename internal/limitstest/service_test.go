package limitstest_test

import (
	"bufio"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// serve starts the service under the caps, and gives its URL.
func serve(t *testing.T) string {
	t.Helper()
	command := capped(t, t.TempDir(), memoryCap, secondsCap, "serve --addr 127.0.0.1:0 --grpc-addr none")
	log, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // The test's context has ended it.
	listening := regexp.MustCompile(`127\.0\.0\.1:[1-9]\d*`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := listening.FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return "http://" + address
		}
		t.Log(lines.Text())
	}
	require.FailNow(t, "the service ended before it named its address")
	return ""
}

func TestTheServiceOutlivesRequestsPastItsLimits(t *testing.T) {
	t.Parallel()
	address := serve(t)
	cases := func(count int) io.Reader {
		return strings.NewReader(`{"cases": [{}` + strings.Repeat(",{}", count-1) + "]}")
	}
	for _, c := range []struct {
		name, path, header string
		body               io.Reader
		status             int
		says               string
	}{
		{"size", "/qa-generate", "", io.LimitReader(endless{}, 50*mebibyte+1), http.StatusRequestEntityTooLarge, "50 MiB|52428800"},
		{"headers", "/qa-generate", strings.Repeat("a", 80<<10), nil, http.StatusRequestHeaderFieldsTooLarge, "Too Large"},
		{"depth", "/qa-generate", "", strings.NewReader(strings.Repeat("[", mebibyte)), http.StatusBadRequest, "(?i)depth|object"},
		{"values", "/cases", "", cases(2_000_000), http.StatusRequestEntityTooLarge, "more than 1000000 values"},
		{"cases", "/cases", "", cases(10_001), http.StatusRequestEntityTooLarge, "more than 10000;"},
		{"a sound one", "/qa-generate", "", strings.NewReader(`{"text": "The amount must be at least 5 euros."}`), http.StatusOK, "Scenario"},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address+c.path, c.body)
		require.NoError(t, err)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("X-Padding", c.header)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err, c.name)
		reply, _ := io.ReadAll(response.Body) // After a refusal, the server may hang up.
		require.NoError(t, response.Body.Close())
		assert.Equal(t, c.status, response.StatusCode, c.name)
		assert.Regexp(t, c.says, string(reply), c.name)
	}
}
