//go:build unix

package inspect_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/inspect"
)

func TestALostServerIsReportedAndAResetStartsAnother(t *testing.T) {
	options := optionsFor(t, serveSite(t).url)
	options.MCPConfig = filepath.Join(options.Dir, "servers.json")
	servers := `{"mcpServers": {"playwright": {"command": "sh", "args": ["-c", "echo $$ >pid; exec node node_modules/@playwright/mcp/cli.js"]}}}`
	require.NoError(t, os.WriteFile(options.MCPConfig, []byte(servers), 0o644))
	session, err := inspect.Open(t.Context(), options)
	require.NoError(t, err)
	defer func() { require.NoError(t, session.Close()) }()

	written, err := os.ReadFile(filepath.Join(options.Dir, "pid"))
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	_, err = session.Outline(t.Context())
	require.ErrorIs(t, err, inspect.ErrStateLost)

	require.NoError(t, session.Reset(t.Context()))
	assert.Equal(t, 403, driver{t, session}.open("/").Status)
}
