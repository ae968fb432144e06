package canceltest_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestCancellingACloneEndsTheProgramsThatGitStarted(t *testing.T) {
	toolchain.Git(t)
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(hungUp)
	}))
	defer server.Close()
	defer server.CloseClientConnections()

	_, err := gitclone.AsGuest(ctx, server.URL+"/depot.git")

	require.ErrorIs(t, err, context.Canceled)
	select {
	case <-hungUp:
	case <-time.After(20 * time.Second):
		require.Fail(t, "git's helper still holds its connection")
	}
}
