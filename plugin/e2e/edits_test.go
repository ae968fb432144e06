package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ownScenario has no criterion.
const ownScenario = "  Scenario: A guest looks\n    When a guest opens the cart\n    Then the guest sees 3 offers\n\n"

// editFeature replaces what an expression matches.
func (p project) editFeature(name, old, with string) {
	p.Helper()
	file := filepath.Join(p.out(), name+".feature")
	content, err := os.ReadFile(file)
	require.NoError(p, err)
	require.Regexp(p, old, string(content))
	require.NoError(p, os.WriteFile(file, regexp.MustCompile(old).ReplaceAll(content, []byte(with)), 0o644))
}

func TestSpecsFollowEditedFeatures(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		document, spec := story("A-1 Cart", quantity, removal, coupon), p.spec("shop", "cart")
		p.generate("shop", document)
		p.fillAll(p.page("shop", "cart"))
		before := p.read(spec)
		p.editFeature("shop/cart", "\\z", "\n# A remark.\n")
		assert.Empty(p, p.generate("shop", document))
		assert.Equal(p, before, p.read(spec), "a feature that is read from Gherkin gives the same tests")

		p.editFeature("shop/cart", "Then the cart is empty", "Then the cart shows no line")
		p.editFeature("shop/cart", "  @A-1.1\n", ownScenario+"  @A-1.1\n")
		p.editFeature("shop/cart", "@A-1.3", "@A-1.3 @manual")
		p.editFeature("shop/cart", `.*\| 21 .*\n`, "")
		notes := p.generate("shop", document)
		after := p.read(spec)
		for _, gone := range []string{"Then the cart is empty", "coupon", "21"} {
			assert.Contains(p, before, gone)
			assert.NotContains(p, after, gone)
		}
		assert.Regexp(p, `expect_?[cC]art_?[sS]hows_?[nN]o_?[lL]ine\(\)`, after)
		assert.Regexp(p, `expect_?[gG]uest_?[sS]ees_?[oO]ffers\(3\)`, after)
		assert.Contains(p, after, p.either("quantity: 20,", "param(20,"))
		assert.NotContains(p, after, p.either("'@'", `id=""`))
		assert.Contains(p, messages(notes, "manual-check"), "A-1.3")
		assert.Contains(p, messages(notes, "unused-methods"), p.either("expectCartIsEmpty", "expect_cart_is_empty"))

		p.editFeature("shop/cart", "@A-1\n", "@A-1 @manual\n")
		p.generate("shop", document)
		assert.NoFileExists(p, p.path(spec))
	})
}
