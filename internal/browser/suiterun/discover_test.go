package suiterun_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
)

func TestFind(t *testing.T) {
	const spec = "import { test } from '@playwright/test';"
	generated := files{
		"shop/get.feature": "", "integration/shop/generated_fixtures.json": "", "integration/shop/conftest.py": "",
		"integration/shop/test_get.py": "", ".qagen/integration/shop/test_get.py.lock": "",
	}
	for name, c := range map[string]struct {
		files     files
		dir, want string
	}{
		"specs alone":                  {files{"a/b.spec.js": spec}, ".", "playwright ."},
		"specs with their own fixture": {files{"b.test.ts": "import {\n  expect,\n  test,\n} from './fixtures';"}, ".", "playwright ."},
		"inner configurations first":   {files{"playwright.config.js": "", "a/playwright.config.mts": ""}, ".", "playwright a, playwright ."},
		"a configuration above":        {files{"playwright.config.ts": "", "e2e/a.e2e.ts": spec}, "e2e", "playwright e2e"},
		"one above and one below":      {files{"playwright.config.ts": "", "f/e2e/playwright.config.ts": "", "f/e2e/a.spec.ts": spec}, "f", "playwright f/e2e"},
		"other runners' tests":         {files{"a.test.ts": "import { test } from 'vitest';", "b.spec.js": "describe('b', () => {});"}, ".", ""},
		"packages and hidden folders":  {files{"node_modules/a/a.spec.js": spec, ".old/test_a.py": "", "env/pyvenv.cfg": "", "env/test_a.py": ""}, ".", ""},
		"pytest alone":                 {files{"a/b_test.py": ""}, ".", "pytest ."},
		"the outermost conftest":       {files{"a/conftest.py": "", "a/b/conftest.py": "", "a/b/test_c.py": ""}, ".", "pytest a"},
		"pytest's settings":            {files{"a/pyproject.toml": "[tool.pytest.ini_options]", "a/b/conftest.py": "", "a/b/test_c.py": ""}, ".", "pytest a"},
		"files named by settings":      {files{"pytest.ini": "[pytest]\npython_files = check_*.py"}, ".", "pytest ."},
		"API tests with features":      {generated, ".", ""},
		"API tests alone":              {generated, "integration", "pytest integration/shop"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := project(t, c.files)
			suites, err := suiterun.Find(suiterun.Options{Dir: filepath.Join(dir, c.dir)})
			require.NoError(t, err)
			var found []string
			for _, suite := range suites {
				root, err := filepath.Rel(dir, suite.Root)
				require.NoError(t, err)
				found = append(found, string(suite.Runner)+" "+root)
			}
			assert.Equal(t, c.want, strings.Join(found, ", "))
		})
	}
}
