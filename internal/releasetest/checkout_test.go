package releasetest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/zip"
)

var checkout = filepath.Join("..", "..")

// checkoutFiles lists the repository's files by slash-separated paths. It needs no git.
func checkoutFiles(t *testing.T) []string {
	t.Helper()
	var names []string
	require.NoError(t, fs.WalkDir(os.DirFS(checkout), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			names = append(names, name)
		case entry.Name() == "node_modules" || slices.Contains([]string{".git", ".qagen", "dist", "features", "api-features", "web-features"}, name):
			return fs.SkipDir
		}
		return nil
	}))
	return names
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func TestTheRepositoryCanBeClonedAndFetchedAnywhere(t *testing.T) {
	names := checkoutFiles(t)
	require.Contains(t, names, "go.mod")
	assert.Empty(t, unportable(names))
	_, err := zip.CheckDir(checkout)
	assert.NoError(t, err, "go get would refuse the module")
}
