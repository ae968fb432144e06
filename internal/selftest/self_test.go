package selftest_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/runner"
)

const features = "../../docs/features"

func TestOwnFeaturesPass(t *testing.T) {
	command := toolchain.Qagen(t)
	runner.Test(t, runner.Config{Features: os.DirFS(features), Dir: features, Concurrency: 2, Steps: func(sc *godog.ScenarioContext) {
		p := &project{command: command, dir: t.TempDir(), criteria: []string{nameRule}}
		planSteps(sc, p)
		generateSteps(sc, p)
		suiteSteps(sc, p)
	}})
}

func TestOwnFeaturesCoverTheRequirements(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), toolchain.Qagen(t), "check", "../../docs/requirements.md", "--features", features, "--strict").CombinedOutput()
	require.NoError(t, err, "%s\nAfter a change, run: qagen generate docs/requirements.md --out docs/features", output)
}
