//go:build unix

package tools_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/tools"
)

// emptyMachine gives a folder that stands for a machine with nothing installed, and a function that installs a file.
func emptyMachine(t *testing.T) (root string, install func(name string) string) {
	t.Helper()
	root = t.TempDir()
	for _, variable := range []string{"NODE_PATH", "VIRTUAL_ENV", "NPM_CONFIG_PREFIX", "npm_config_prefix"} {
		t.Setenv(variable, "")
	}
	t.Setenv("PATH", filepath.Join(root, "usr", "bin"))
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", filepath.Join(root, "browsers"))
	return root, func(name string) string {
		file := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
		require.NoError(t, os.WriteFile(file, nil, 0o755))
		return file
	}
}

func TestWhatIsMissingComesWithItsCommand(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the commands are those of Linux")
	}
	root, _ := emptyMachine(t)
	errorOf := func(_ string, err error) error { return err }
	_, noServer := tools.MCPServer(root)
	for want, err := range map[string]error{
		"'sudo apt install nodejs npm'":             errorOf(tools.Node()),
		"'sudo apt install chromium'":               errorOf(tools.Chromium("")),
		"'sudo apt install python3 python3-venv'":   errorOf(tools.Python("", root)),
		"'npm install --save-dev @playwright/test'": errorOf(tools.Playwright(root)),
		"which includes it":                         noServer,
	} {
		var missing *tools.MissingError
		require.ErrorAs(t, err, &missing)
		assert.Contains(t, missing.Install, want)
	}
}

// In these tests, each file that is installed must win over those before it.

func TestTheOrderOfBrowsers(t *testing.T) {
	root, install := emptyMachine(t)
	for _, name := range []string{
		"browsers/chromium-999/chrome-linux/chrome",
		"browsers/chromium_headless_shell-1100/chrome-headless-shell-linux64/chrome-headless-shell",
		"browsers/chromium-1100/chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
		"usr/bin/google-chrome", "usr/bin/chromium",
	} {
		want := install(name)
		got, err := tools.Chromium("")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	shell := install("usr/bin/chromium-headless-shell")
	got, err := tools.Headless("")
	require.NoError(t, err)
	assert.Equal(t, shell, got)
	got, err = tools.Chromium("")
	require.NoError(t, err)
	assert.NotEqual(t, shell, got, "it cannot show a window")

	own := install("opt/edge")
	got, err = tools.Headless(own)
	require.NoError(t, err)
	assert.Equal(t, own, got)
	_, err = tools.Chromium(root)
	require.ErrorContains(t, err, "--chromium", "a wrong setting is not replaced by another browser")
}

func TestTheOrderOfMCPServers(t *testing.T) {
	root, install := emptyMachine(t)
	install("usr/bin/node")
	for _, c := range []struct {
		script string
		args   []string
	}{
		{"usr/lib/node_modules/playwright/cli.js", []string{"mcp"}},
		{"shop/node_modules/@playwright/test/cli.js", []string{"mcp"}},
		{"usr/lib/node_modules/@playwright/mcp/cli.js", nil},
		{"shop/node_modules/@playwright/mcp/cli.js", nil},
		{"shop/e2e/node_modules/@playwright/mcp/cli.js", nil},
	} {
		want := append([]string{install(c.script)}, c.args...)
		got, err := tools.MCPServer(filepath.Join(root, "shop", "e2e"))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestTheOrderOfPythons(t *testing.T) {
	root, install := emptyMachine(t)
	dir := filepath.Join(root, "shop", "e2e")
	for _, name := range []string{"usr/bin/python", "usr/bin/python3", "shop/venv/bin/python", "shop/e2e/.venv/bin/python"} {
		want := install(name)
		got, err := tools.Python("", dir)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	t.Setenv("VIRTUAL_ENV", filepath.Join(root, "usr"))
	got, err := tools.Python("", dir)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(root, "usr/bin/python3"), got, "an active environment wins")
}
