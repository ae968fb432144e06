package suiterun

import (
	"path/filepath"

	"github.com/qagen/qagen/internal/browser/record"
)

// Records gives the suites' locator records, slash-separated and within the folder that was run. They need not exist.
func (r Result) Records() []string {
	var files []string
	dir, _ := filepath.Abs(r.Dir) // Rel then fails.
	for _, suite := range r.Suites {
		if root, err := filepath.Rel(dir, suite.Root); err == nil {
			files = append(files, filepath.ToSlash(filepath.Join(root, record.File)))
		}
	}
	return files
}
