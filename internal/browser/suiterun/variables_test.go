package suiterun_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestAVariableThatTestsReadAndDoNotGetIsNamed(t *testing.T) {
	toolchain.Bubblewrap(t)
	dir := project(t, files{
		"settings.js": `module.exports = [process.env.SHOP_URL, process.env['SHOP_UNSET'], process.env.PATH, process.env.HOME];`,
		"test_a.py": `import os
def test_reads():
    assert os.environ["BASE_URL"] == "http://localhost:9"
    assert os.getenv("SHOP_USER") == "sam"
    assert os.environ.get("PYTEST_BASE_URL") is None`,
	})
	for name, value := range map[string]string{
		"BASE_URL": "http://localhost:9", "PYTEST_BASE_URL": "http://sam:secret@localhost:9", "SHOP_URL": "http://localhost:9", "SHOP_USER": "sam",
	} {
		t.Setenv(name, value)
	}
	result := mustRun(t, suiterun.Options{Dir: dir, Python: toolchain.Python(t), Env: []string{"SHOP_USER"}})
	assert.Equal(t, []string{"test_a.py test_reads: passed"}, verdicts(result))
	if assert.Len(t, result.Warnings, 1) {
		assert.Regexp(t, `--pass-env PYTEST_BASE_URL,SHOP_URL$`, result.Warnings[0])
	}
}
