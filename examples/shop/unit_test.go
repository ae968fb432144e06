package shop_test

import (
	"os" // qagen:allow files: writes changed copies of the sample
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/unit"
)

// unitBindings call cartWorth and paidOrder, which are in testdata/unit.
var unitBindings = []string{
	"ACC-1.1=Register",
	"CART-1.1=Cart.Put",
	"DISC-1.1=Cart.Redeem(return=err==nil)",
	"SHIP-1.1=Quote",
	"SHIP-1.2=Quote",
	"CHK-1.1=CheckOut(cart=cartWorth(t, 10))",
	"CHK-1.2=CheckOut(cart=cartWorth(t, 10))",
	"CHK-1.3=CheckOut(cart=cartWorth(t, 10))",
	"CHK-1.4=CheckOut(cart=cartWorth(t, orderAmount), return=Shipping==0)",
	"ORD-1.3=Order.Refund(order=paidOrder(t))",
}

// offByOne moves one limit for each of six criteria.
var offByOne = strings.NewReplacer(
	"maxPasswordLength = 64", "maxPasswordLength = 65", "maxQuantity   = 20", "maxQuantity   = 19", "weight > maxParcelWeight", "weight > maxParcelWeight+1",
	"weight <= 10*Kilogram", "weight < 10*Kilogram", "maxNoteLength    = 200", "maxNoteLength    = 201", "cart.Total() >= free", "cart.Total() > free",
)

func writeUnitTests(t *testing.T, host string, emitter plugin.Emitter) {
	t.Helper()
	out := filepath.Join(host, "features")
	pipeline, err := qagen.New(qagen.Config{Emitter: "unit", EmitterLanguage: emitter.Language, Plugins: plugin.Registry{Emitters: []plugin.Emitter{emitter}}, Out: out})
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), qagen.Path("requirements.md"))
	require.NoError(t, err)
	require.Empty(t, result.Diagnostics)
	_, err = result.Write(t.Context(), out)
	require.NoError(t, err)
}

func copyChanged(t *testing.T, from, to string, change func(string) string) {
	t.Helper()
	content, err := os.ReadFile(from)
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(to), 0o755))
	require.NoError(t, os.WriteFile(to, []byte(change(string(content))), 0o644))
}

// unitVerdicts runs the Go tests, and gives the criteria by PASS, FAIL and SKIP.
func unitVerdicts(t *testing.T, host string) map[string][]string {
	t.Helper()
	output, _ := toolchain.Run(t, host, nil, "go", "test", "-vet=all", "-v", "./features/...")
	verdicts := map[string][]string{}
	for _, found := range regexp.MustCompile(`(?m)^--- (\w+): Test([A-Z]+)_(\d+)_(\d+)_`).FindAllStringSubmatch(output, -1) {
		verdicts[found[1]] = append(verdicts[found[1]], found[2]+"-"+found[3]+"."+found[4])
	}
	require.NotEmpty(t, verdicts, output)
	return verdicts
}

func TestUnitTestsInGo(t *testing.T) {
	t.Parallel()
	host := t.TempDir()
	toolchain.GoModule(t, host)
	copyShop := func(change func(string) string) {
		names, err := filepath.Glob("*.go")
		require.NoError(t, err)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			copyChanged(t, name, filepath.Join(host, "shop", name), change)
		}
	}
	copyShop(strings.Clone)
	writeUnitTests(t, host, unit.Go(unit.Options{}))
	verdicts := unitVerdicts(t, host)
	assert.Len(t, verdicts["SKIP"], 14)
	assert.Len(t, verdicts, 1, "only skips")

	copyChanged(t, "testdata/unit/setup.go.txt", filepath.Join(host, "features", "unit", "requirements", "setup_test.go"), strings.Clone)
	writeUnitTests(t, host, unit.Go(unit.Options{Package: filepath.Join(host, "shop"), Bind: unitBindings}))
	verdicts = unitVerdicts(t, host)
	assert.Len(t, verdicts["PASS"], len(unitBindings))
	assert.Empty(t, verdicts["FAIL"])

	copyShop(offByOne.Replace)
	assert.Equal(t, []string{"ACC-1.1", "CART-1.1", "SHIP-1.1", "SHIP-1.2", "CHK-1.2", "CHK-1.4"}, unitVerdicts(t, host)["FAIL"])
}

func TestUnitTestsInPython(t *testing.T) {
	t.Parallel()
	python, host := toolchain.Python(t), t.TempDir()
	pytest := func() string {
		output, _ := toolchain.Run(t, host, nil, python, "-m", "pytest", "-q", "--tb=no", "-p", "no:cacheprovider", "features")
		return output
	}
	writeUnitTests(t, host, unit.Python())
	assert.Contains(t, pytest(), "\n44 skipped in ")

	adapters := filepath.Join(host, "features", "unit", "requirements", "adapters.py")
	edit := func(pattern, text string) {
		copyChanged(t, adapters, adapters, func(code string) string { return regexp.MustCompile(pattern).ReplaceAllString(code, text) })
	}
	edit(`pytest.skip\("write accepts_password .*`, "return 8 <= len(password) <= 64")
	edit(`pytest.skip\("write shipping_fee .*`, `return (9 if weight <= 2 else 15) if destination == "abroad" else 4 if weight <= 2 else 7 if weight <= 10 else 12`)
	edit(`pytest.skip\("write accepts_quantity .*`, "return 1 <= quantity <= 20")
	writeUnitTests(t, host, unit.Python())
	assert.Contains(t, pytest(), "\n14 passed, 30 skipped in ")

	edit(`<= 64`, "<= 65")
	edit(`<= 10 else`, "< 10 else")
	edit(`1 <= quantity <= 20`, "False") // Its two refusals must fail too.
	assert.Contains(t, pytest(), "\n6 failed, 8 passed, 30 skipped in ")
}
