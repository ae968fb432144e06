//go:build unix

package mcpclient_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/mcpclient"
)

// webServer wants a token, can forget its sessions, and can fail.
type webServer struct {
	handler atomic.Pointer[mcp.StreamableHTTPHandler]
	failing atomic.Bool
	failed  atomic.Int32
	// server outlives a restart, so that the forgotten sessions can be closed.
	server *mcp.Server
}

func (w *webServer) restart() {
	w.handler.Store(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return w.server }, nil))
}

func (w *webServer) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	switch {
	case request.Header.Get("Authorization") != "Bearer right":
		response.WriteHeader(http.StatusUnauthorized)
	case request.Method == http.MethodPost && w.failing.Load():
		w.failed.Add(1)
		response.WriteHeader(http.StatusBadGateway)
	default:
		w.handler.Load().ServeHTTP(response, request)
	}
}

func serveWeb(t *testing.T) (*webServer, mcpclient.Server) {
	t.Helper()
	web := &webServer{server: newServer()}
	t.Cleanup(func() {
		for session := range web.server.Sessions() {
			_ = session.Close() // Its client may have closed it too.
		}
	})
	web.restart()
	listener := httptest.NewServer(web)
	t.Cleanup(listener.Close)
	return web, mcpclient.Server{Name: "web", URL: listener.URL, Headers: map[string]string{"Authorization": "Bearer right"}}
}

func TestAForgottenSessionIsOpenedAgain(t *testing.T) {
	web, server := serveWeb(t)
	client := connect(t, server, mcpclient.Options{})
	assert.Equal(t, "one", call(t, client, "echo", "one"))
	web.restart()
	assert.Equal(t, "two", call(t, client, "echo", "two"))
}

func TestACallBehindAFailingGatewayIsNotRepeated(t *testing.T) {
	web, server := serveWeb(t)
	client := connect(t, server, mcpclient.Options{})
	web.failing.Store(true)
	_, err := client.Call(t.Context(), mcpclient.Request{Tool: "echo"})
	var lost *mcpclient.LostError
	require.ErrorAs(t, err, &lost)
	assert.True(t, lost.MayHaveRun)
	assert.EqualValues(t, 1, web.failed.Load())
}

func TestAWrongTokenIsNotTriedAgain(t *testing.T) {
	_, server := serveWeb(t)
	server.Headers = nil
	_, err := mcpclient.Connect(t.Context(), server, mcpclient.Options{})
	require.EqualError(t, err, `connect to the MCP server "web" (1 attempt): it answered 401 Unauthorized; check its "headers"`)
}

func TestHeadersDoNotFollowARedirectToAnotherOrigin(t *testing.T) {
	_, server := serveWeb(t)
	redirector := httptest.NewServer(http.RedirectHandler(server.URL, http.StatusTemporaryRedirect))
	defer redirector.Close()
	target := server.URL
	server.URL = redirector.URL + "?key=s3cret"
	_, err := mcpclient.Connect(t.Context(), server, mcpclient.Options{Backoff: time.Millisecond})
	require.ErrorContains(t, err, "it redirects to "+target+", which was not followed")
	assert.NotContains(t, err.Error(), "s3cret")
}
