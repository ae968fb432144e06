package testruns_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestASmallRepositoryThatUnpacksToTooMuchIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "zeros"), make([]byte, 8<<20), 0o644))
	app, git := serve(t, func(http.ResponseWriter, *http.Request) {}), serve(t, host(t, dir))
	blob := strings.TrimSpace(toolchain.Must(t, dir, nil, "git", "rev-parse", "HEAD:zeros"))
	add := []string{"update-index", "--add"}
	for i := range 64 {
		add = append(add, "--cacheinfo", fmt.Sprintf("100644,%s,copy%d", blob, i))
	}
	toolchain.Must(t, dir, nil, "git", add...)
	toolchain.Must(t, dir, nil, "git", strings.Fields("-c user.name=t -c user.email=t@example.test commit -q -m copies")...)

	suite := testruns.Suite{Repository: strings.Replace(git.URL, "//", "//ana:hunter2@", 1) + "/tests/.git"}
	failure := newLab(t, service.Config{}, testruns.Config{}, app, git).fail(testruns.Request{Suite: suite, BaseURL: app.URL})
	assert.Contains(t, failure.Message, "over 512 MiB of files")
}
