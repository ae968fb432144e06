package webshop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRequirementsBecomePassingTestsWithNoProviderAndNoEdits(t *testing.T) {
	p := generatedProject(t, "standard")

	audited := qagen(t, "audit", p.dir())
	assert.Zero(t, audited.exit, audited)

	t.Run("they pass in the whole browser", func(t *testing.T) {
		t.Setenv("QAGEN_CHROMIUM", "chromium") // All else has its lighter headless shell.
		assert.Len(t, p.mustPass(t), 28)
	})
	t.Run("and they catch regressions", func(t *testing.T) {
		p.release(t, "wrong-discount", "wrong-message", "no-password-limit")
		p.failAfter(t, patientLimit)
		p.keepOnly(t, "@CART-1.3", "@CAT-1.3", "65 characters")
		tests := p.run(t)
		for _, test := range []string{"@CART-1.3", "@CAT-1.3", "65 characters"} {
			assert.Equal(t, oneFailed, statuses(tests, test), test)
		}
	})
}
