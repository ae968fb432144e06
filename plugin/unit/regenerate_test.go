package unit_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/unit"
)

const (
	password = "The password must be 8 to 64 characters long."
	quantity = "The quantity must be between 1 and 20."
	coupon   = "The system applies a coupon only if the coupon is active and the customer is signed in."
)

var changes = []struct {
	name, before, after string
	// calls are the first call of each test.
	calls []string
	codes []string
}{
	{
		"a new limit, a new number", story("R-1 Buy", password, quantity), story("R-7 Buy", "The quantity must be between 2 and 9.", password),
		[]string{"acceptsQuantity(t, 2)", `acceptsPassword(t, strings.Repeat("a", 8))`}, nil,
	},
	{"a removed rule", story("R-1 Buy", password, quantity), story("R-1 Buy", quantity), []string{"acceptsQuantity(t, 1)"}, []string{"adapter-unused"}},
	{
		"other words", story("R-1 Buy", password), story("R-1 Buy things", "Passwords must have at least 10 characters."),
		[]string{`acceptsPassword(t, strings.Repeat("a", 10))`}, []string{"adapter-reworded"},
	},
	{
		"another list", story("R-1 Send", "Uploads must be PDF, PNG or JPEG files."), story("R-1 Send", "Uploads must be GIF, PNG or JPEG files."),
		[]string{`acceptsFormat(t, "GIF")`}, []string{"adapter-reworded"},
	},
	{
		"another unit", story("R-1 Ship", "A parcel must not weigh more than 30 kg."), story("R-1 Ship", "A parcel must not weigh more than 500 g."),
		[]string{"acceptsParcelWeight(t, 0.5)"}, []string{"adapter-reworded"},
	},
	{
		"conditions in another order", story("R-1 Buy", "If the customer is new or the address is abroad, the system holds the order."),
		story("R-1 Buy", "If the address is abroad or the customer is new, the system holds the order."), []string{"holdsOrder(t, false, true)"}, []string{"adapter-reworded"},
	},
	{
		"requirements that swap their IDs", story("R-1 Buy", quantity) + story("R-2 Return", "The quantity must be between 3 and 5."),
		story("R-1 Return", "The quantity must be between 3 and 5.") + story("R-2 Buy", quantity), []string{"acceptsQuantity2(t, 3)", "acceptsQuantity(t, 1)"}, nil,
	},
	{
		"the same rule in another requirement", story("R-1 Create a product", quantity), story("R-2 Create a voucher", quantity),
		[]string{"acceptsQuantity2(t, 1)"}, []string{"adapter-unused"},
	},
	{
		"another field", story("R-1 Buy", "The delivery note is required."), story("R-1 Buy", "The delivery slot is required."),
		[]string{`acceptsDeliverySlot(t, "example")`}, []string{"adapter-unused"},
	},
	{
		"another field, in French", story("R-1 Acheter", "Le titre doit contenir au plus 50 caractères."), story("R-1 Acheter", "Le pseudo doit contenir au plus 50 caractères."),
		[]string{`acceptsUnderLePseudoDoitContenirAuPlus50(t, strings.Repeat("a", 50))`}, []string{"adapter-unused"},
	},
	{
		"another digit in a name", story("R-1 Send", "Address line 1 must be at most 30 characters long."), story("R-1 Send", "Address line 2 must be at most 30 characters long."),
		[]string{`acceptsAddressLine2(t, strings.Repeat("a", 30))`}, []string{"adapter-unused"},
	},
	{
		"another digit in a name, in French", story("R-1 Envoyer", "La ligne 1 doit contenir au plus 50 caractères."), story("R-1 Envoyer", "La ligne 2 doit contenir au plus 50 caractères."),
		[]string{`acceptsUnderLaLigne2DoitContenirAuPlus(t, strings.Repeat("a", 50))`}, []string{"adapter-unused"},
	},
	{
		"another digit in a title", story("R-1 Fill in step 1", quantity), story("R-2 Fill in step 2", quantity),
		[]string{"acceptsQuantity2(t, 1)"}, []string{"adapter-unused"},
	},
	{
		"words in another order", story("R-1 Sell", "If the buyer blocks the seller and the order is open, the system holds the order."),
		story("R-1 Sell", "If the seller blocks the buyer and the order is open, the system holds the order."), []string{"holdsOrder2(t, true, true)"}, []string{"adapter-unused"},
	},
	{
		"a small word", story("R-1 Buy", "The quantity must be at most 9."), story("R-1 Buy", "The quantity should be at most 9."),
		[]string{"acceptsQuantity(t, 9)"}, []string{"adapter-reworded"},
	},
	{
		"a denied condition", story("R-1 Buy", coupon), story("R-1 Buy", strings.Replace(coupon, "is signed in", "is not signed in", 1)),
		[]string{"appliesCoupon2(t, true, true)"}, []string{"adapter-unused"},
	},
	{
		"a further condition", story("R-1 Buy", coupon), story("R-1 Buy", strings.Replace(coupon, "only if", "only if the shop is open and", 1)),
		[]string{"appliesCoupon2(t, true, true, true)"}, []string{"adapter-unused"},
	},
	{
		"a number in the outcome", story("R-1 Ship", "Shipping costs 4 EUR for orders of 50 EUR or more."), story("R-1 Ship", "Shipping costs 5 EUR for orders of 50 EUR or more."),
		[]string{"shippingCosts4EurForThisOrder(t, 50)"}, []string{"adapter-outdated"},
	},
}

func TestAdaptersFollowTheirRules(t *testing.T) {
	t.Parallel()
	host := t.TempDir()
	toolchain.GoModule(t, host)
	for i, change := range changes {
		r := run{emitter: unit.Go(unit.Options{}), out: filepath.Join(host, fmt.Sprint("case", i))}
		r.write(t, change.before)
		written := regexp.MustCompile(`return unwritten.*`).ReplaceAllString(readFile(t, r.file("adapters_test.go")), "return  true // mine")
		written = strings.ReplaceAll(written, "\n", "\r\n")
		writeFile(t, r.file("adapters_test.go"), written)

		assert.Equal(t, change.codes, codes(r.write(t, change.after)), change.name)
		assert.Equal(t, change.calls, matches(`require\.True\(t, (.*), "a valid`, readFile(t, r.file("rules_test.go"))), change.name)
		after := readFile(t, r.file("adapters_test.go"))
		assert.True(t, strings.HasPrefix(after, written), "%s: only adds", change.name)
		assert.Equal(t, strings.Count(after, "\n"), strings.Count(after, "\r\n"), "%s: line ends", change.name)
	}
	toolchain.Must(t, host, nil, "go", "vet", "./...")
}

func TestAnAdapterMayBeRenamedAndMoved(t *testing.T) {
	r := run{emitter: unit.Go(unit.Options{}), out: t.TempDir()}
	r.write(t, story("R-1 Buy", quantity))
	writeFile(t, r.file("mine_test.go"), strings.ReplaceAll(readFile(t, r.file("adapters_test.go")), "acceptsQuantity", "putInCart"))
	writeFile(t, r.file("adapters_test.go"), "package rules_test")
	r.write(t, story("R-1 Buy", quantity, password))
	assert.Contains(t, readFile(t, r.file("rules_test.go")), "putInCart(t, tt.quantity)")
	adapters := readFile(t, r.file("adapters_test.go"))
	assert.Equal(t, []string{"acceptsPassword"}, matches(`\nfunc (\w+)`, adapters))
	assert.Contains(t, adapters, "package rules_test\n\nimport \"testing\"\n")

	writeFile(t, r.file("adapters_test.go"), "package rules_test\n\nfunc (")
	_, err := r.try(t, story("R-1 Buy", quantity))
	assert.ErrorContains(t, err, "unit/rules/adapters_test.go:3:")
}

func TestPythonAdaptersAreOnlyAddedTo(t *testing.T) {
	r := run{emitter: unit.Python(), out: t.TempDir()}
	r.write(t, story("R-1 Buy", quantity))
	written := regexp.MustCompile(`pytest\.skip.*`).ReplaceAllString(readFile(t, r.file("adapters.py")), "return cart.takes(quantity)")
	written = strings.NewReplacer("import pytest", "import cart", "def accepts_quantity", "def put_in_cart").Replace(written)
	writeFile(t, r.file("adapters.py"), written)
	r.write(t, story("R-1 Buy", password, quantity))
	assert.Equal(t, []string{"accepts_password", "put_in_cart"}, matches(`def test_r_1_\d_(\w+)`, readFile(t, r.file("test_rules.py"))))
	assert.Contains(t, readFile(t, r.file("adapters.py")), strings.Replace(written, "import cart", "import pytest\nimport cart", 1))
}
