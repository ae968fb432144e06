package heal_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/scenario/results"
)

func TestWhatNoPatchMayMendIsNamedAndLeft(t *testing.T) {
	const never = 1e9
	for name, c := range map[string]struct {
		screen screen
		edits  []string
		class  heal.Class
		says   string
	}{
		"a wrong value": {edits: wrongTotal, class: heal.ProductBug, says: `locator('#total') is wrong: expected "$36.00", got "$38.00"`},
		"a button that is gone, beside a look-alike": {edits: removePay, class: heal.ProductBug, says: `button "Place order" is gone`},
		"a total that is gone, beside the same value": {
			edits: []string{`<dt>Total</dt><dd id="total">$36.00</dd>`, ""}, class: heal.ProductBug, says: "is gone",
		},
		"a disabled button": {edits: []string{`id="pay"`, `id="pay" disabled`}, class: heal.ProductBug, says: "locator('#pay') is disabled"},
		"a 500 behind a spinner": {
			screen: screen{requests: []string{"GET /api/cart?token=abc 500"}, early: "<p>Loading…</p>", lateMs: never},
			class:  heal.ProductBug, says: "GET /api/cart answered 500\n",
		},
		"a script's error": {screen: screen{uncaught: "price is not defined"}, edits: removePay, class: heal.ProductBug, says: `threw "price is not defined"`},
		"a page that never loads": {
			screen: screen{early: "<h1>Your cart</h1>", pending: "GET /api/cart", lateMs: never}, class: heal.ProductBug, says: "a trial with a time-out of 20 s failed",
		},
		"a conflict":             {screen: screen{requests: []string{"POST /api/coupons 409"}}, edits: wrongTotal, class: heal.Data, says: "answered 409"},
		"expired credentials":    {screen: screen{early: `<p role="alert">Your session has expired</p>`, lateMs: never}, class: heal.Data, says: "session has expired"},
		"a sign-in page instead": {screen: screen{redirect: "/login"}, class: heal.Data, says: "asked for /cart and was sent to sign in"},
		"no server":              {screen: screen{refusal: "net::ERR_CONNECTION_REFUSED"}, class: heal.Environment, says: "check --base-url"},
		"a page that only says there is no server": {
			edits: []string{`$36.00</dd></dl>`, "ERR_CONNECTION_REFUSED</dd></dl>"}, class: heal.ProductBug, says: "is wrong",
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, test("pays", openCart, fillCoupon, expectTotal, clickPay))
			l.release(c.screen, c.edits...)
			finding, text := l.mustNotChange(apply)
			assert.Equal(t, c.class, finding.Class)
			assert.Equal(t, heal.Left, finding.Outcome)
			assert.Empty(t, finding.Patches)
			assert.Contains(t, text, c.says)
		})
	}
}

func TestUnrelatedFailedRequestsDoNotBlockAHeal(t *testing.T) {
	l := unrecordedLab(t, test("totals", openCart, expectTotal))
	usual := screen{requests: []string{"GET /api/offers 500"}, uncaught: "the chat widget failed"}
	l.release(usual)
	l.pass()
	usual.requests = append(usual.requests, "GET /favicon.ico 404", "POST http://stats.example/hit 503")
	usual.early, usual.pending, usual.lateMs = "<h1>Your cart</h1>", "GET /api/cart", 7000
	l.release(usual, renameTotal...)

	report, _ := l.heal(apply)

	assert.True(t, report.Clean())
}

func TestAnErrorInTheConfirmationsPlaceIsNotTakenForIt(t *testing.T) {
	l := newLab(t, test("saves", openCart, "await expect(page.locator('#notice')).toBeVisible();"))
	l.release(screen{requests: []string{"POST /api/cart 500"}}, `id="notice"`, `id="notice-2"`, "Your cart was saved", "Your cart was lost")
	finding, _ := l.mustNotChange(apply)
	assert.Equal(t, "POST /api/cart answered 500", finding.Cause)
}

func TestAPositionThatNowHoldsAnotherKindOfFieldIsDrift(t *testing.T) {
	l := newLab(t, test("redeems", openCart, "await page.locator('form input:nth-of-type(1)').fill('WELCOME10');"))
	l.release(screen{}, `<label for="coupon">`, `<input id="keep" type="checkbox"><label for="keep">Remember me</label><label for="coupon">`)

	report, _ := l.heal(apply)

	assert.True(t, report.Clean())
	assert.Contains(t, l.read(specFile), "'Coupon code'")
}

func TestALocatorWithNoRecordIsNotGuessed(t *testing.T) {
	l := unrecordedLab(t, test("pays", openCart, clickPay))
	l.release(screen{}, renamePay...)
	finding, _ := l.mustNotChange(apply)
	assert.Contains(t, finding.Cause, "there is no record")
	assert.Contains(t, finding.Advice, "A passing 'qagen run' records")
}

func TestSlowStepsGetMoreTime(t *testing.T) {
	for name, c := range map[string]struct {
		screen  screen
		limitMs int
		// seen is true where the first trace shows the slowness, so that a patch is proposed without a trial.
		seen bool
		want string
	}{
		"a pending request":   {screen: screen{early: "<h1>Your cart</h1>", pending: "GET /api/cart"}, seen: true, want: "timeout: 20000"},
		"a loading state":     {screen: screen{early: `<h1>Your cart</h1><div class="cart-spinner"></div>`}, seen: true, want: "timeout: 20000"},
		"a timer":             {screen: screen{early: "<h1>Your cart</h1>"}, want: "timeout: 20000"},
		"a blank value":       {screen: screen{early: `<h1>Your cart</h1><dl><dt>Total</dt><dd id="total">–</dd></dl>`}, want: "timeout: 20000"},
		"the test's own time": {screen: screen{early: "<h1>Your cart</h1>", pending: "GET /api/cart"}, limitMs: 3000, seen: true, want: "test.setTimeout(18000)"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, test("totals", openCart, expectTotal))
			if c.screen.lateMs = 8000; c.limitMs > 0 {
				l.limitMs = c.limitMs
			}
			l.release(c.screen)

			finding, _ := l.mustNotChange(heal.Options{})
			assert.Equal(t, c.seen, finding.Outcome == heal.Proposed)

			report, _ := l.heal(apply)
			require.True(t, report.Clean())
			assert.Equal(t, heal.Timing, report.Findings[0].Class)
			assert.Contains(t, l.read(specFile), c.want)
			assert.Contains(t, l.read(specFile), "// HYPOTHESIS: the page is slow")
		})
	}
}

func TestTimeIsNotRaisedWhereItIsWhatTheTestChecks(t *testing.T) {
	l := newLab(t, test("shows the total within 5 seconds", openCart, expectTotal))
	l.release(screen{early: "<h1>Your cart</h1>", pending: "GET /api/cart", lateMs: 8000})
	finding, text := l.mustNotChange(apply)
	assert.Equal(t, heal.Rejected, finding.Outcome)
	assert.Contains(t, text, "time-is-expected")
}

func TestAMessageThatFadesIsNotWaitedOut(t *testing.T) {
	l := newLab(t, test("has no error", openCart, "await expect(page.locator('.error')).toBeHidden();"))
	l.release(screen{early: cartPage + `<p class="error">Something broke</p>`, lateMs: 8000})
	finding, _ := l.mustNotChange(apply)
	assert.Equal(t, heal.ProductBug, finding.Class)
}

func TestATestThatPassesOnAnUnchangedRerunIsFlakyAndNotHealed(t *testing.T) {
	l := newLab(t, test("totals", openCart, expectTotal))
	l.release(screen{early: "<h1>Your cart</h1>", pending: "GET /api/cart", lateMs: 8000})
	l.meddle = func(*results.Scenario, *[]byte) { l.release(screen{}) }

	finding, text := l.mustNotChange(apply)

	assert.Equal(t, heal.Flaky, finding.Class)
	assert.Empty(t, finding.Patches)
	assert.Contains(t, text, "1 test, 1 failed: 1 not healed (flaky: 1); no file changed")
}

func TestHistoryTellsAFlakyFailureFromANewOne(t *testing.T) {
	l := newLab(t, test("pays", openCart, expectTotal, clickPay))
	for range 2 {
		l.release(screen{})
		l.pass()
		l.release(screen{}, wrongTotal...)
		l.heal(heal.Options{})
	}
	finding, _ := l.mustNotChange(apply)
	assert.Equal(t, heal.Flaky, finding.Class)
	assert.Len(t, l.ran, 1, "history spares the rerun")

	l.release(screen{}, renamePay...)
	report, _ := l.heal(apply)
	assert.True(t, report.Clean())
}

func TestADamagedOrMissingTraceIsReportedAndTheRestIsHealed(t *testing.T) {
	l := newLab(t, test("damaged", openCart, clickPay), test("missing", openCart, expectTotal), test("whole", openCart, fillCoupon))
	l.release(screen{}, slices.Concat(renameCoupon, renamePay, wrongTotal)...)
	l.meddle = func(test *results.Scenario, trace *[]byte) {
		if test.Name != "whole" {
			*trace = map[string][]byte{"damaged": []byte("no archive")}[test.Name]
		}
	}

	report, text := l.heal(apply)

	assert.Contains(t, text, "only the error was read, for its trace is damaged")
	assert.Contains(t, text, "only the error was read, for the test left no trace")
	assert.Equal(t, "3 tests, 3 failed: 1 healed, 2 not healed (product bug: 1, unknown: 1); changed ui.ts, .qagen/locators.json", report.Summary())
}
