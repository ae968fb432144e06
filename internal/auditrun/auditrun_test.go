package auditrun_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/auditrun"
	"github.com/qagen/qagen/plugin/audit"
)

func TestAfterAGenerationTheGravestFindingsAreWarnings(t *testing.T) {
	var code strings.Builder
	for i := range 22 {
		fmt.Fprintf(&code, "page.locator('#field%d');\n", i)
	}
	code.WriteString("page.locator('//a');\n")
	folder := fstest.MapFS{"e2e/shop/a.spec.ts": {}, "e2e/mine.ts": {Data: []byte(code.String())}, "app/main.js": {Data: []byte("eval(x)")}}
	findings, err := auditrun.Generated(t.Context(), folder, []string{"app/shop.feature", "e2e/shop/a.spec.ts"}, audit.Options{})
	require.NoError(t, err)
	require.Len(t, findings, 21)
	assert.Regexp(t, `^e2e/mine.ts:23:14: warning: .*\[xpath\]`, findings[0].String())
	assert.Equal(t, "the audit has 3 findings more", findings[20].Message)
}
