package canceltest_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestCancellingACloneEndsTheProgramsThatGitStarted(t *testing.T) {
	toolchain.Git(t)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_SSL_NO_VERIFY", "1")
	t.Setenv("no_proxy", "127.0.0.1")
	for _, c := range []struct {
		name  string
		serve func(http.Handler) *httptest.Server
		clone func(context.Context, string) (gitclone.Repository, error)
	}{
		{"a guest's", httptest.NewServer, gitclone.AsGuest},
		{"the user's own", httptest.NewTLSServer, gitclone.Clone},
	} {
		t.Run(c.name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			hungUp := make(chan struct{})
			server := c.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				cancel()
				<-r.Context().Done()
				close(hungUp)
			}))
			defer server.Close()
			defer server.CloseClientConnections()

			_, err := c.clone(ctx, server.URL+"/depot.git")

			require.ErrorIs(t, err, context.Canceled)
			select {
			case <-hungUp:
			case <-time.After(20 * time.Second):
				require.Fail(t, "git's helper still holds its connection")
			}
		})
	}
}
