package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
	"github.com/qagen/qagen/internal/toolchain"
)

// inProject moves to a folder that has Playwright, and nothing else.
func inProject(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	toolchain.Node(t, dir)
	t.Setenv("QAGEN_CHROMIUM", toolchain.Chromium(t))
	t.Chdir(dir)
}

func TestInspectOutlinesAnErrorPageAndFails(t *testing.T) {
	inProject(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
		fmt.Fprint(w, "<!doctype html><button>Try again</button>")
	}))
	defer server.Close()

	stdout, stderr, code := run(t, "", "inspect", server.URL, "--json", "--lang", "python")
	require.Equal(t, 1, code, stderr)
	assert.Contains(t, stderr, "the server answered 500 Internal Server Error")
	var output cli.InspectOutput
	require.NoError(t, json.Unmarshal([]byte(stdout), &output))
	require.Len(t, output.Nodes, 1)
	assert.Equal(t, `get_by_role("button", name="Try again", exact=True)`, output.Nodes[0].Code)
}

func TestDoctorStartsTheBrowser(t *testing.T) {
	inProject(t)
	stdout, stderr, code := run(t, "", "doctor", "--python", toolchain.Python(t))
	require.Equal(t, 0, code, stdout+stderr)
	assert.Regexp(t, `(?m)^ok +Browser start`, stdout)
	assert.Regexp(t, `(?m)^ok +pytest-playwright +\d`, stdout)
}
