package suiterun_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestALoneSpecRunsWithAGlobalPlaywright(t *testing.T) {
	const spec = `import { test, expect } from '@playwright/test';
test('adds', () => expect(1 + 1).toBe(2));`
	installed := filepath.Dir(toolchain.Node(t, t.TempDir()))
	for _, name := range []string{"@playwright/test", "playwright"} {
		t.Run(name, func(t *testing.T) {
			prefix := t.TempDir()
			link := filepath.Join(prefix, "lib", "node_modules", name)
			require.NoError(t, os.MkdirAll(filepath.Dir(link), 0o755))
			require.NoError(t, os.Symlink(filepath.Join(installed, name), link))
			t.Setenv("NPM_CONFIG_PREFIX", prefix)
			t.Setenv("NODE_PATH", "")
			result := mustRun(t, suiterun.Options{Dir: project(t, files{"a.spec.ts": spec, "b.spec.mjs": spec})})
			lines := verdicts(result)
			require.Len(t, lines, 2)
			assert.Equal(t, "a.spec.ts adds: passed", lines[0])
			assert.Contains(t, lines[1], "npm install --save-dev @playwright/test", "an ES module imports only from its project")
		})
	}
}
