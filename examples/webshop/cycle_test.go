package webshop_test

import (
	"encoding/json"
	"os" // qagen:allow files: writes the requirements to a temporary folder
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
	"github.com/qagen/qagen/internal/toolchain"
)

const signUpRule = `## REG-1 Create an account

Acceptance criteria:

1. WHEN the visitor submits the sign-up form with valid details THEN the system SHALL show "Your account is ready".
`

func TestACycleGeneratesAndThenCommitsItsHeal(t *testing.T) {
	p := emptyProject(t, "features/e2e")
	toolchain.Git(t)
	t.Chdir(p.root)
	git := func(args ...string) string { return toolchain.Must(t, ".", nil, "git", args...) }
	cycle := func(flags ...string) (output cli.CycleOutput) {
		got := qagen(t, append([]string{"cycle", "shop.md", "--base-url", p.url, "--json"}, flags...)...)
		require.NoError(t, json.Unmarshal([]byte(got.stdout), &output), got)
		require.True(t, output.Passed, got)
		return output
	}
	require.NoError(t, os.WriteFile("shop.md", []byte(signUpRule), 0o644))
	git("init", "--quiet")
	git("config", "user.name", "Test")
	git("config", "user.email", "test@example.com")
	first := cycle("--commit")
	assert.Contains(t, first.Stages.Of("run").Summary, "1 passed")
	git("reset", "--quiet", "qagen/"+first.Run)

	p.release(t, "name-label")
	second := cycle("--apply", "--commit")
	assert.True(t, second.Stages.Of("run").Failed)
	assert.Equal(t, "features/e2e/.qagen/locators.json\nfeatures/e2e/shop/pages/create-an-account.page.ts\n", git("diff", "--name-only", "HEAD", "qagen/"+second.Run))
	assert.Regexp(t, `(?s)\+ +// HYPOTHESIS: .*\+ .*'Your name'`, git("diff", "HEAD", "qagen/"+second.Run, "--", "*.ts"))
}
