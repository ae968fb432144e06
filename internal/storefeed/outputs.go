package storefeed

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
)

// readFolder also finds the locks of an output folder that lies above dir, or below it.
// Without them, generated scenarios would pass for a person's own.
func readFolder(ctx context.Context, dir string) (suite.Inventory, error) {
	inventory, err := suite.Read(ctx, dir, coverage.Plan{})
	if err != nil {
		return inventory, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return inventory, err
	}
	outputs := map[string]suite.Inventory{}
	for i, file := range inventory.Files {
		output, name := outputOf(filepath.Join(dir, file.Path))
		if output == "" || output == dir {
			continue
		}
		locked, known := outputs[output]
		if !known {
			if locked, err = suite.Read(ctx, output, coverage.Plan{}); err != nil {
				return inventory, err
			}
			outputs[output] = locked
			inventory.Deleted = append(inventory.Deleted, locked.Deleted...)
			inventory.Diagnostics = append(inventory.Diagnostics, slices.DeleteFunc(locked.Diagnostics, func(d parse.Diagnostic) bool { return !isBadLock(d) })...)
		}
		if at, found := slices.BinarySearchFunc(locked.Files, name, func(f suite.FeatureFile, name string) int { return strings.Compare(f.Path, name) }); found {
			inventory.Files[i].Scenarios = locked.Files[at].Scenarios
		}
	}
	return inventory, nil
}

// outputOf gives the nearest folder that has a lock for a feature, and the feature's path in it.
func outputOf(feature string) (output, name string) {
	name = filepath.Base(feature)
	for output = filepath.Dir(feature); ; output, name = filepath.Dir(output), filepath.Base(output)+"/"+name {
		if _, err := os.Stat(filepath.Join(output, lockfile.Path(name))); err == nil {
			return output, name
		}
		if output == filepath.Dir(output) {
			return "", ""
		}
	}
}

// documentOf gives the key of the document that a feature was generated from, or "".
func documentOf(feature string) string {
	feature, err := filepath.Abs(feature)
	output, name := outputOf(feature)
	if err != nil || output == "" {
		return ""
	}
	content, err := bounded.Records.ReadFile(filepath.Join(output, lockfile.Path(name)))
	if err != nil {
		return ""
	}
	return lockfile.ParseHeader(content).Key
}
