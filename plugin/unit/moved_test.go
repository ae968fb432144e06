package unit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/unit"
)

func TestAdaptersFollowARenamedDocument(t *testing.T) {
	for _, tt := range []struct {
		emitter                        plugin.Emitter
		adapters, tests, helper, setUp string
	}{
		{unit.Go(unit.Options{}), "adapters_test.go", "rules_test.go", "setup_test.go", "package rules_test\n"},
		{unit.Python(), "adapters.py", "test_rules.py", "conftest.py", "# Mine.\n"},
	} {
		r := run{emitter: tt.emitter, out: t.TempDir()}
		r.write(t, story("R-1 Buy", quantity))
		written := regexp.MustCompile(`(return unwritten|pytest\.skip).*`).ReplaceAllString(readFile(t, r.file(tt.adapters)), "return mine")
		written = strings.NewReplacer("acceptsQuantity", "putInCart", "accepts_quantity", "putInCart").Replace(written)
		writeFile(t, r.file(tt.adapters), written)
		writeFile(t, r.file(tt.helper), tt.setUp)
		former := filepath.Join(r.out, "unit", "former")
		require.NoError(t, os.Rename(r.file(""), former))

		assert.Equal(t, []string{"adapters-copied"}, codes(r.write(t, story("R-1 Buy", quantity))))
		assert.Equal(t, written, readFile(t, r.file(tt.adapters)))
		assert.Equal(t, tt.setUp, readFile(t, r.file(tt.helper)))
		assert.Contains(t, readFile(t, r.file(tt.tests)), "putInCart(")
		assert.Empty(t, r.write(t, story("R-1 Buy", quantity)), "a second run")

		require.NoError(t, os.RemoveAll(r.file("")))
		assert.Empty(t, r.write(t, story("R-2 Return", quantity)), "a like rule of another requirement")
		assert.NotContains(t, readFile(t, r.file(tt.adapters)), "putInCart")

		moved := r.write(t, story("R-2 Return", quantity)+story("R-1 Buy", quantity))
		require.Equal(t, []string{"adapter-elsewhere"}, codes(moved))
		assert.Contains(t, moved[0].String(), "warning: ")
		assert.Contains(t, moved[0].Message, "putInCart in unit/former/"+tt.adapters+" for R-1.1")
	}
}
