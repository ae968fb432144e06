//go:build unix

package sandbox_test

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/sandbox"
)

// access tells for each file, named from a folder, whether a command finds it "writable", "readable" or "hidden".
func access(t *testing.T, command sandbox.Command, base string, want map[string]string) {
	t.Helper()
	command.Args = []string{"-c", `cd "$0"; for f; do if [ ! -e "$f" ]; then echo hidden; elif (: >>"$f"); then echo writable; else echo readable; fi; done`, base}
	for name := range want {
		command.Args = append(command.Args, name)
	}
	got := map[string]string{}
	for i, verdict := range strings.Fields(outputOf(t, choose(t, sandbox.Bubblewrap), command)) {
		got[command.Args[3+i]] = verdict
	}
	assert.Equal(t, want, got)
}

// homeWith makes the user's home a new folder that has these files, empty.
func homeWith(t *testing.T, files map[string]string) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	for name := range files {
		write(t, home, map[string]string{name: ""})
	}
	return home
}

func TestOnlyTheNamedFoldersAreWritable(t *testing.T) {
	want := map[string]string{
		"shop/tests/cart.spec.ts":             "writable",
		"shop/tests/state/locators.json":      "readable",
		"shop/tests/state/runs/old/run.json":  "readable",
		"shop/tests/state/runs/new/run.json":  "writable",
		"shop/tests/.git/hooks/pre-commit":    "readable",
		"shop/tests/node_modules/a/index.js":  "readable",
		"shop/src/cart.ts":                    "readable",
		"node_modules/left-pad/index.js":      "readable",
		".ssh/key":                            "hidden",
		"notes.txt":                           "hidden",
		"other-project/node_modules/index.js": "hidden",
	}
	home := homeWith(t, want)
	tests := filepath.Join(home, "shop/tests")
	command := shell(t, tests, "")
	command.Writable = append(command.Writable, tests+"/state/runs/new")
	command.Readable = []string{home + "/shop", tests + "/state/runs", tests + "/state/locators.json", tests + "/missing"}
	access(t, command, home, want)

	command.Args[1] = "mv state aside || echo refused"
	assert.Equal(t, "refused\n", outputOf(t, choose(t, sandbox.Bubblewrap), command), "a hole cannot be moved out of the way")
}

func TestLinksLeadOnlyToPackagesAndPrograms(t *testing.T) {
	want := map[string]string{
		"store/node_modules/a/index.js":  "readable",
		"workspace/b/package.json":       "readable",
		"python/3.12/lib/os.py":          "readable",
		"python/3.12/bin/python3":        "readable",
		"python/3.12/share/token":        "hidden",
		"venv/lib/site-packages/test.py": "readable",
		".ssh/key":                       "hidden",
	}
	home := homeWith(t, want)
	write(t, home, map[string]string{"venv/pyvenv.cfg": "home = " + home + "/python/3.12/bin\n", "venv/bin/python": "", "shop/tests/a.spec.ts": ""})
	for link, target := range map[string]string{
		"alias":                   "shop",
		"hop":                     "store",
		"shop/node_modules":       "../hop/node_modules",
		"store/node_modules/b":    "../../workspace/b",
		"store/node_modules/keys": "../../.ssh",
		"shop/tests/node_modules": "../../.ssh",
		"shop/tests/keys":         "../../.ssh",
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(home, link)))
	}
	want["alias/tests/a.spec.ts"] = "writable"
	want["alias/node_modules/b/package.json"] = "readable"
	want["shop/tests/keys/key"] = "hidden"
	command := shell(t, filepath.Join(home, "alias/tests"), "")
	command.Readable, command.Tools = []string{home + "/shop", home + "/shop/tests/keys"}, []string{home + "/venv/bin/python"}
	access(t, command, home, want)
}

func TestAProjectRightInTheHomeDoesNotRevealIt(t *testing.T) {
	want := map[string]string{"package.json": "readable", "tests/a.spec.ts": "writable", ".netrc": "hidden", "letters/a.txt": "hidden"}
	home := homeWith(t, want)
	command := shell(t, filepath.Join(home, "tests"), "")
	command.Dir = home
	access(t, command, home, want)

	_, err := choose(t, sandbox.Bubblewrap).Run(t.Context(), shell(t, home, ":"))
	assert.ErrorContains(t, err, "move the tests to a folder of their own")
}

func TestOnlyAHeadedRunSeesTheDisplaysSocket(t *testing.T) {
	box, sockets := choose(t, sandbox.Bubblewrap), t.TempDir()
	t.Setenv("XDG_RUNTIME_DIR", sockets)
	t.Setenv("WAYLAND_DISPLAY", "w")
	t.Setenv("DISPLAY", "")
	t.Chdir(sockets)
	for _, name := range []string{"w", "bus"} {
		listener, err := net.Listen("unix", name)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	}
	command := shell(t, t.TempDir(), `ls "$SOCKETS"; exit 0`)
	command.Env = []string{"SOCKETS=" + sockets}
	assert.Empty(t, outputOf(t, box, command))
	command.Display = true
	assert.Equal(t, "w\n", outputOf(t, box, command))
}
