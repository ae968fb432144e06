package releasetest_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/internal/toolchain"
)

const (
	byRelease = ".ci/release runs it, since it builds or fetches a module"
	byWebshop = "the tests of examples/webshop do this in a browser, which takes minutes"
)

// notRun has the README's lines that this test cannot run, with the reasons.
var notRun = map[string]string{
	"go test ./...":                                                "that is this test, among others",
	"go install ./cmd/qagen":                                       byRelease,
	"git clone URL-OF-THIS-REPOSITORY ../qagen":                    byRelease,
	"go mod edit -replace github.com/qagen/qagen=../qagen": byRelease,
	"go mod tidy":                                                  byRelease,
	"npm install --save-dev @playwright/test @types/node":          "it needs the network; .ci/tools installs the same packages",

	"qagen generate examples/webshop/requirements.md --type e2e --out web-features --base-url http://localhost:3000": byWebshop,
	"qagen run web-features --base-url http://localhost:3000":                                                        byWebshop,
	"qagen heal web-features --base-url http://localhost:3000 --apply":                                               byWebshop,
}

// leaves has what a line must leave in the folder or print, by words of the line.
var leaves = map[string]struct{ file, output string }{
	"generate examples/shop/requirements.md": {file: "features/shop/*.feature"},
	"--out report.html":                      {file: "report.html"},
	"--format xlsx":                          {file: "features/*.xlsx"},
	"--type unit":                            {file: "features/unit/*/*_test.go"},
	"qagen clarify":                          {output: "feel fast"},
	"qagen run api-features":                 {output: " passed"},
	"/qa-generate":                           {output: "Scenario Outline"},
}

func TestTheREADMEsCommandsWork(t *testing.T) {
	t.Parallel()
	dir := samplesOfAClone(t)
	// Only these addresses are ever called: each is a server of this test.
	servers := map[string]string{"http://localhost:8080": sample(t, bookshop.New)}
	var lines []string
	for _, line := range readPage(t, "README.md").blocks["sh"] {
		line, _, _ = strings.Cut(line, " #")
		line = strings.TrimSpace(line)
		if lines = append(lines, line); notRun[line] != "" {
			continue
		}
		words := strings.Fields(strings.Replace(line, "go run ./cmd/qagen", "qagen", 1))
		require.False(t, strings.ContainsAny(line, `|&;<>$"'*`), "this needs a shell: %s", line)
		for i, word := range words {
			if strings.Contains(word, "://") {
				words[i] = onOwnServer(t, word, servers)
			}
		}
		var output string
		switch {
		case line == "qagen serve":
			servers["http://127.0.0.1:8083"] = servicetest.Command{Dir: dir}.Serve(t).URL
		case words[0] == "qagen" && words[1] != "serve" && !strings.Contains(line, "--provider"):
			output = toolchain.Must(t, dir, nil, toolchain.Qagen(t), words[1:]...)
		case words[0] == "curl":
			output = toolchain.Must(t, dir, nil, toolchain.Program(t, "curl"), append(words[1:], "--fail", "--noproxy", "*")...)
		default:
			t.Fatalf("teach this test to run the line, or list it with a reason: %s", line)
		}
		checkWhatIsLeft(t, dir, line, output)
	}
	for _, known := range slices.AppendSeq(slices.Collect(maps.Keys(notRun)), maps.Keys(leaves)) {
		assert.Contains(t, strings.Join(lines, "\n"), known, "the README no longer has this")
	}
}

// samplesOfAClone gives a folder with the documents of examples.
func samplesOfAClone(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range checkoutFiles(t) {
		if strings.HasPrefix(name, "examples/") && filepath.Ext(name) != ".go" {
			require.NoError(t, writeFile(filepath.Join(dir, name), []byte(readFile(t, checkout, name))))
		}
	}
	return dir
}

func onOwnServer(t *testing.T, address string, servers map[string]string) string {
	t.Helper()
	for named, own := range servers {
		if path, found := strings.CutPrefix(address+"/", named+"/"); found {
			return strings.TrimSuffix(own+"/"+path, "/")
		}
	}
	t.Fatalf("this test has no server for %s", address)
	return ""
}

func checkWhatIsLeft(t *testing.T, dir, line, output string) {
	t.Helper()
	for words, want := range leaves {
		if !strings.Contains(line, words) {
			continue
		}
		assert.Contains(t, output, want.output, line)
		if want.file != "" {
			files, err := fs.Glob(os.DirFS(dir), want.file)
			require.NoError(t, err)
			assert.NotEmpty(t, files, "%s leaves no %s", line, want.file)
		}
	}
}
