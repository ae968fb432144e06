package suiterun_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/scenario/results"
)

type files map[string]string

// project writes files into a new repository, and gives its real path.
func project(t *testing.T, contents files) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(dir+"/.git", 0o755))
	for name, content := range contents {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755))
	}
	return dir
}

func mustRun(t *testing.T, options suiterun.Options) suiterun.Result {
	t.Helper()
	result, err := suiterun.Run(t.Context(), options)
	require.NoError(t, err)
	return result
}

// verdicts gives a line for each scenario, such as "a.spec.ts adds: failed: the cause".
func verdicts(result suiterun.Result) (lines []string) {
	for _, scenario := range result.Run.Scenarios {
		line := fmt.Sprintf("%s %s: %s", scenario.File, scenario.Name, scenario.Status)
		if scenario.Flaky {
			line += ", flaky"
		}
		if scenario.Failure != nil {
			line += ": " + scenario.Failure.Cause
		} else if scenario.Reason != "" {
			line += ": " + scenario.Reason
		}
		lines = append(lines, line)
	}
	return lines
}

func kinds(scenario results.Scenario) (found []results.ArtifactKind) {
	for _, artifact := range scenario.Artifacts {
		found = append(found, artifact.Kind)
	}
	return found
}
