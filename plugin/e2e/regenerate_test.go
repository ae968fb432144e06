package e2e_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/e2e"
	"github.com/qagen/qagen/scenario"
)

const (
	quantity = "The quantity must be between 1 and 20."
	removal  = "Given a full cart, when the customer empties it, then the cart is empty"
	coupon   = "Given a full cart, when the customer adds a coupon, then the total falls"
)

// requireOnlyAdded fails unless all lines of a file are still there, in their order.
func requireOnlyAdded(p project, before, after string) {
	p.Helper()
	for line := range strings.Lines(before) {
		_, rest, found := strings.Cut(after, line)
		require.True(p, found, "%q is lost", line)
		after = rest
	}
}

func TestMethodsOutliveChangesOnBothSides(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		page := p.page("shop", "cart")
		p.generate("shop", story("CART-1 Cart", quantity, removal))
		p.replace(page, p.either("async quantityIs(", "def quantity_is("), p.either("public async enter(\n", "@traced(1)\n    def enter(\n"))
		p.replace(page, "CartPage", "Basket")
		p.replace(page, "\n", "\r\n")
		before := p.read(page)

		notes := p.generate("shop", story("B-7 Fill the basket", coupon, removal, "The quantity must be between 0 and 50."))
		after, spec := p.read(page), p.read(p.spec("shop", "fill-the-basket"))
		requireOnlyAdded(p, before, after)
		assert.Equal(p, strings.Count(before, "Step: ")+2, strings.Count(after, "Step: "), after)
		assert.Equal(p, strings.Count(after, "\n"), strings.Count(after, "\r\n"))
		assert.Contains(p, spec, "basket.enter(quantity)")
		assert.Contains(p, spec, p.either("quantity: -1,", "param(-1,"))
		assert.NoFileExists(p, p.path(p.spec("shop", "cart")))
		assert.NoFileExists(p, p.path(p.page("shop", "fill-the-basket")))
		require.Len(p, withCode(notes, "new-steps"), 1)
		assert.Contains(p, withCode(notes, "new-steps")[0].Message, p.either("customerAddsACoupon, expectTotalFalls", "customer_adds_a_coupon, expect_total_falls"))
	})
}

func TestNamesakesKeepTheirStepsInAnyOrder(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		plus, minus := "When I press +, then it grows", "When I press -, then it shrinks"
		p.generate("keys", story("K-1 Keys", "Given a box, "+plus, "Given a box, "+minus))
		before := p.read(p.page("keys", "keys"))
		p.generate("keys", story("K-1 Keys", "Given a box, "+minus, "Given a box, "+plus))
		assert.Equal(p, before, p.read(p.page("keys", "keys")))
		assert.Regexp(p, `(?s)When I press -\W+keys_?[pP]age\.i_?[pP]ress_?2\(\).*When I press \+\W+keys_?[pP]age\.i_?[pP]ress\(\)`, p.read(p.spec("keys", "keys")))
	})
}

func TestAMethodGetsOnlyWhatItWasWrittenFor(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		const listed = "The payment method must be one of card or invoice."
		p.generate("shop", story("PAY-1 Pay", listed))
		p.generate("shop", story("PAY-1 Pay", strings.Replace(listed, "card", "card, voucher", 1)))
		assert.Contains(p, p.read(p.page("shop", "pay")), "When the payment method is {card|invoice}\n")
		assert.Contains(p, p.read(p.spec("shop", "pay")), p.either("paymentMethodIsVoucher()", "payment_method_is_voucher()"))

		step := scenario.Step{Keyword: parse.When, Text: "it weighs 2 kg"}
		p.emit(feature("Weigh", step))
		withTable, asCheck, fraction := step, step, step
		withTable.Table, asCheck.Keyword, fraction.Text = [][]string{{"a"}}, parse.Then, "it weighs 2.5 kg"
		p.emit(feature("Weigh", step, fraction))
		p.emit(feature("Weigh", step, withTable, asCheck))
		page := p.read(p.page("made", "weigh"))
		assert.Contains(p, page, "Step (table): When it weighs ")
		assert.Contains(p, page, "Step: Then it weighs {")
		assert.Equal(p, p.isPython(), strings.Count(page, "Step: When it weighs {") == 2, "only Python has a type for whole numbers")
	})
}

func TestAMovedCommentServesARewordedStep(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		p.generate("shop", story("A-1 Cart", removal))
		old, moved := p.page("shop", "cart"), p.page("shop", "basket")
		p.replace(old, "Step: When the customer empties it\n", "Step: When the customer empties it\n    "+p.either("/** Step: When the buyer clears it */", "# Step: When the buyer clears it")+"\n")
		require.NoError(p, os.Rename(p.path(old), p.path(moved)))
		p.generate("shop", story("A-1 Cart", strings.Replace(removal, "customer empties", "buyer clears", 1)))
		assert.NoFileExists(p, p.path(old))
		assert.Regexp(p, `(?s)basket.*the buyer clears it\W+\w+\.customer_?[eE]mpties`, p.read(p.spec("shop", "cart")))
	})
}

func TestAFileThatIsNotUnderstoodIsLeftAlone(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]struct{ old, with, message string }{
		"open bracket":  {"unwritten()", "unwritten(", "("},
		"unknown slot":  {"a full cart", "a {full} cart", "{full} is none of"},
		"open slot":     {"a full cart", "a {int cart", "not closed"},
		"no class":      {"class ", "klass ", "above a public method"},
		"stray comment": {"Then the cart is empty\n", "Then the cart is empty\n    x = 1;\n", "above a public method"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inBothLanguages(t, func(p project) {
				p.generate("shop", story("A-1 Cart", removal)+story("A-2 Coupon", "Given a voucher, when the customer empties it, then the total falls"))
				p.replace(p.page("shop", "cart"), damage.old, damage.with)
				before := p.files()
				diagnostics := p.generate("shop", story("A-1 Cart", removal, quantity)+story("A-2 Coupon", coupon, removal)+story("A-3 Code", "The code must be 6 to 8 characters long."))
				warnings := withCode(diagnostics, "unreadable-page-object")
				require.Len(p, warnings, 1)
				assert.Equal(p, parse.SeverityWarning, warnings[0].Severity)
				assert.Equal(p, p.path(p.page("shop", "cart")), warnings[0].Position.File)
				assert.Contains(p, warnings[0].Message, "the tests of A-1: ")
				assert.Contains(p, warnings[0].Message, damage.message)
				for _, file := range []string{p.page("shop", "cart"), p.spec("shop", "cart")} {
					assert.Equal(p, before[file], p.read(file))
				}
				assert.FileExists(p, p.path(p.spec("shop", "code")))
			})
		})
	}
}

func TestMethodsAreAddedInsideTheClass(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		start := p.either(
			"class Helper {}\nexport class Mine extends PageObject<{ a: 1 }> {\n\tsign = `}${'}'}`\n\t// The end.\n",
			"class Mine(PageObject):\n\tsign = '''\nclass No:\n'''\n\t# The end.\n")
		end := p.either("}\nconst after = {};", "\n\n# After.\nafter = 1")
		p.write(p.page("made", "mine"), start+end)
		p.emit(feature("Mine", scenario.Step{Keyword: parse.Then, Text: "sign"}))
		method := p.either(
			"\n\t// Step: Then sign\n\tasync expectSign(): Promise<void> {\n\t\tthis.unwritten(); // qagen:unwritten\n\t}\n",
			"\n\t# Step: Then sign\n\tdef expect_sign(self) -> None:\n\t\tself.unwritten()  # qagen:unwritten\n")
		assert.Equal(p, start+method+end, p.read(p.page("made", "mine")))
	})
}

func TestNoTestsLieWhereAToolWouldDeleteThem(t *testing.T) {
	t.Parallel()
	p := newProject(t, e2e.TypeScript())
	p.generate("test-results", story("A-1 Cart", removal))
	assert.FileExists(t, p.path(p.page("test-results-tests", "cart")))
}

// Any step gets a method, which the next run finds again.
func FuzzStepText(f *testing.F) {
	for _, text := range []string{"", " two   gaps ", `{a|b} \u{20} \`, "*/", "a\x00\n\u2028\x80\xc0", `(1) [^"] "(x)" -2.50 1,0 é-5`, "coding: x # noqa", "+ é 0.1234567890123456"} {
		f.Add(text, "b")
	}
	f.Add("it is <x> now", `| )`)
	f.Add("<x>", "1")
	f.Fuzz(func(t *testing.T, text, value string) {
		inBothLanguages(t, func(p project) {
			made := feature("Odd", scenario.Step{Keyword: parse.Then, Text: text})
			made.Scenarios[0].Examples = &scenario.Examples{Columns: []string{"x"}, Rows: []scenario.Row{{Values: []parse.Value{parse.Text("a")}}, {Values: []parse.Value{parse.Text(value)}}}}
			assert.Empty(p, p.emit(made))
			before := p.files()
			assert.Empty(p, p.emit(made))
			assert.Equal(p, before, p.files())
		})
	})
}
