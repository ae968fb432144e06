package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/qagen/qagen/internal/allure"
	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/folderrun"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/scenario/results"
)

// writeAllure adds a run's results to those that the folder has, as Allure's own adapters do.
func (a *app) writeAllure(options folderrun.Options, run results.Run, started time.Time) error {
	dir, out := options.Suites.Dir, a.runSettings.allure
	if out == "" || a.runSettings.http.DryRun {
		return nil
	}
	input := allure.Input{Run: run, Started: started, Requirements: requirementsAround(dir), RequirementURL: a.settings.plugins.Export.RequirementURL}
	input.Hide = runs.Unkept(options.SuiteOptions().Start()).Hide
	input.Read = func(name string) ([]byte, error) {
		kept, err := os.OpenRoot(runs.Open(dir).Folder(run.ID))
		if err != nil {
			return nil, err
		}
		defer kept.Close() //nolint:errcheck // A folder handle has nothing to flush.
		return kept.ReadFile(name)
	}
	err := os.MkdirAll(out, 0o777)
	if err == nil {
		err = allure.Write(input, func(name string, content []byte) error {
			return atomicfile.Write(filepath.Join(out, name), 0o666, content)
		})
	}
	if err != nil {
		return fmt.Errorf("write the Allure results to %s: %w", out, err)
	}
	return nil
}

// requirementsAround also serves a run of one document's folder, whose locks are in the folder above.
func requirementsAround(dir string) allure.Requirements {
	dir = absolute(dir)
	if known := allure.ReadRequirements(os.DirFS(dir), dir); len(known) > 0 {
		return known
	}
	return allure.ReadRequirements(os.DirFS(filepath.Dir(dir)), filepath.Dir(dir))
}
