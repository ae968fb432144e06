package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
)

// FuzzConfigFile gives qagen.yaml to the two commands that have nearly all settings between them.
// Each command line is refused right after the settings are read, so no path or address in them is used.
func FuzzConfigFile(f *testing.F) {
	for _, seed := range []string{
		"version: 1\nlevel: quick\nkind: [boundary, negative]\nmax: 007\ndocuments:\n  - docs\nno-rules: true\nout: |\n  features\n",
		"provider: ollama\nmodel: [a, \"openai:b\"]\nmodel-route: {write: [c, d]}\ntemperature:\n  write: 0.5\nprofiles:\n  ci:\n    provider: none\n    exclude: []\n",
		"credential: [other/key=a]\nrate: 0.5\nmemory-limit: 4GiB\ntime-limit: 5m\nrequirement-url: https://example.com/{id}\nprofiles: {ci: }\n",
		"lanes: rules=2,model\nlog-level: warn\nretention: 0\nrate-limit: 5\nsimilarity: .9\nallow-origin: 'a,\"b\"'\n",
		"%YAML 1.2\n---\n# A note.\nlevle: &a quick\n---\n? level\n: *a\n<<: !!map {all: true}\n",
		"version: 2\n", "\xff\xfem\x00a\x00x\x00:\x00 \x001\x00", "- a\n",
	} {
		f.Add(seed)
	}
	file := filepath.Join(f.TempDir(), "qagen.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		profile := ""
		if strings.Contains(text, "ci:") {
			profile = "ci"
		}
		for refusal, args := range map[string][]string{"a cycle reads and writes files": {"cycle", "-"}, "--addr is empty": {"serve", "--addr=", "--keys="}} {
			var output strings.Builder
			code := cli.Run(ended, append(args, "--config="+file, "--profile="+profile), cli.Streams{Out: &output, Err: &output})
			require.Equal(t, 2, code)
			if !strings.Contains(output.String(), "qagen: "+refusal) {
				require.Contains(t, output.String(), "qagen: "+file+":")
			}
		}
	})
}
