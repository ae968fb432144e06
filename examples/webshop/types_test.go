package webshop_test

import (
	"os" // qagen:allow files: builds the suites in a temporary folder
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

func TestTheScriptAndTheSuitePassTheTypeChecker(t *testing.T) {
	dir := t.TempDir()
	tsc := filepath.Join(toolchain.Node(t, dir), "tsc")
	require.NoError(t, os.CopyFS(dir, os.DirFS("web")))
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/suite")))
	const config = `{"compilerOptions": {"strict": true, "checkJs": true, "noEmit": true, "skipLibCheck": true, "types": ["node"]}}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tsconfig.json"), []byte(config), 0o644))
	toolchain.Must(t, dir, nil, tsc)
}
