package releasetest_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // The driver of toolchain.Postgres.
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
	"github.com/qagen/qagen/examples/webshop"
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/internal/toolchain"
)

// session is what the commands of one script share.
type session struct {
	tb      testing.TB
	service *servicetest.Process
}

type sessionKey struct{}

func sessionOf(ts *testscript.TestScript) *session { return ts.Value(sessionKey{}).(*session) }

// sample serves one of the sample applications on a free port, and gives its URL.
func sample(tb testing.TB, application func(...string) (http.Handler, error)) string {
	tb.Helper()
	handler, err := application()
	require.NoError(tb, err)
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

// startApp puts the URL of a sample application in $APP, and its host in $APP_HOST: "app bookshop|webshop".
func startApp(ts *testscript.TestScript, _ bool, args []string) {
	samples := map[string]func(...string) (http.Handler, error){"bookshop": bookshop.New, "webshop": webshop.New}
	ts.Setenv("APP", sample(sessionOf(ts).tb, samples[args[0]]))
	ts.Setenv("APP_HOST", strings.TrimPrefix(ts.Getenv("APP"), "http://"))
}

// useBrowser gives the script Playwright and Chromium.
func useBrowser(ts *testscript.TestScript, _ bool, _ []string) {
	toolchain.Node(sessionOf(ts).tb, ts.Getenv("WORK"))
	ts.Setenv("QAGEN_CHROMIUM", toolchain.Chromium(sessionOf(ts).tb))
}

// usePostgres puts the URL of an empty database in $DATABASE. $PG runs PostgreSQL's programs.
func usePostgres(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("DATABASE", toolchain.Postgres(sessionOf(ts).tb))
	ts.Setenv("PG", os.Getenv("TEST_POSTGRES_RUN"))
}

// serve starts the service on free ports: "serve FLAG...".
func serve(ts *testscript.TestScript, _ bool, args []string) {
	s := sessionOf(ts)
	s.service = servicetest.Command{Dir: ts.Getenv("WORK")}.Serve(s.tb, args...)
}

// shutdown stops the service, and prints its log.
func shutdown(ts *testscript.TestScript, _ bool, _ []string) {
	s := sessionOf(ts)
	require.Zero(s.tb, s.service.Stop(s.tb))
	_, err := io.WriteString(ts.Stdout(), strings.Join(s.service.Log(), "\n"))
	ts.Check(err)
}

// request calls the service with the key in $KEY, and prints the answer. With a file, it posts that: "http PATH [FILE]".
func request(ts *testscript.TestScript, refused bool, args []string) {
	s := sessionOf(ts)
	method, body := http.MethodGet, ""
	if len(args) > 1 {
		method, body = http.MethodPost, ts.ReadFile(args[1])
	}
	call, err := http.NewRequestWithContext(s.tb.Context(), method, s.service.URL+args[0], strings.NewReader(body))
	ts.Check(err)
	call.Header.Set("Content-Type", "application/json")
	if key := ts.Getenv("KEY"); key != "" {
		call.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(call)
	ts.Check(err)
	defer response.Body.Close() //nolint:errcheck // It has been read.
	_, err = io.Copy(ts.Stdout(), response.Body)
	ts.Check(err)
	if refused != (response.StatusCode >= http.StatusBadRequest) {
		ts.Fatalf("the status is %s", response.Status)
	}
}

// callTool prints what a tool of "qagen mcp" gives: "tool NAME ARGUMENT=TEXT...".
func callTool(ts *testscript.TestScript, _ bool, args []string) {
	tb, arguments := sessionOf(ts).tb, map[string]string{}
	for _, pair := range args[1:] {
		name, text, _ := strings.Cut(pair, "=")
		arguments[name] = text
	}
	command := exec.Command(toolchain.Qagen(tb), "mcp")
	command.Dir = ts.Getenv("WORK")
	result, err := connect(tb, &mcp.CommandTransport{Command: command}).CallTool(tb.Context(), &mcp.CallToolParams{Name: args[0], Arguments: arguments})
	ts.Check(err)
	if result.IsError {
		ts.Fatalf("the tool failed: %+v", result.Content[0])
	}
	ts.Check(json.NewEncoder(ts.Stdout()).Encode(result.StructuredContent))
}

func connect(tb testing.TB, transport mcp.Transport) *mcp.ClientSession {
	tb.Helper()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "releasetest"}, nil).Connect(tb.Context(), transport, nil)
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = client.Close() })
	return client
}
