// Package auditrun applies the reviewer to a project as the command does: it finds the
// project's policy, and reviews what a generation wrote.
package auditrun

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/plugin/audit"
)

// Options gives those for a folder of tests. They have the policy in a file or, with
// no file named, the nearest one between the tests and the project's folder.
func Options(file, tests, project string) (audit.Options, error) {
	if file = cmp.Or(file, nearestPolicy(tests, project)); file == "" {
		return audit.Options{}, nil
	}
	content, err := bounded.Settings.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return audit.Options{}, fmt.Errorf("%s: there is no such policy file; 'qagen audit --print-policy' prints one to start from", file)
	} else if err != nil {
		return audit.Options{}, fmt.Errorf("read the policy: %w", err)
	}
	policy, err := audit.ReadPolicy(file, content)
	return audit.Options{Policy: policy}, err
}

func nearestPolicy(tests, project string) string {
	for _, folder := range policyFolders(tests, project) {
		file := filepath.Join(folder, audit.PolicyFile)
		if _, err := os.Lstat(file); err == nil {
			return file
		}
	}
	return ""
}

// policyFolders gives the folders whose policy may hold for some tests, the nearest first: their
// own, those above it within the project's folder, and that one.
func policyFolders(tests, project string) []string {
	folders := []string{tests}
	from, err := filepath.Abs(project)
	to, err2 := filepath.Abs(tests)
	if below, err3 := filepath.Rel(from, to); errors.Join(err, err2, err3) == nil && filepath.IsLocal(below) {
		for below = filepath.Dir(below); below != "."; below = filepath.Dir(below) {
			folders = append(folders, filepath.Join(project, below))
		}
	}
	return append(folders, project)
}
