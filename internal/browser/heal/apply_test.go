package heal_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/canceltest"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/scenario/results"
)

func TestLikeFailuresShareAHeadingAndAProposedPatch(t *testing.T) {
	l := newLab(t, test("pays", openCart, clickPay), test("pays again", openCart, clickPay))
	l.release(screen{}, renamePay...)

	finding, text := l.mustNotChange(heal.Options{})

	assert.Equal(t, heal.Proposed, finding.Outcome)
	assert.Equal(t, []heal.Test{{File: specFile, Line: 4, Name: "pays"}, {File: specFile, Line: 9, Name: "pays again"}}, finding.Tests)
	require.Len(t, finding.Patches, 1)
	assert.Contains(t, finding.Patches[0].Diff, `-export const pay = (page: Page) => page.locator('#pay');
+// HYPOTHESIS: button "Place order" is still there, but locator('#pay') no longer singles it out.
+export const pay = (page: Page) => page.`)
	assert.True(t, strings.HasSuffix(text, "\n2 tests, 2 failed: 2 with a proposed patch; no file changed, add --apply to try\n"))
	assert.Len(t, l.ran, 1)
}

func TestPatchesAreBatchedAndATestIsFollowedThroughSeveralDrifts(t *testing.T) {
	l := newLab(t, test("totals", openCart, fillCoupon, expectTotal), test("pays", openCart, clickPay), test("looks", openCart))
	l.release(screen{}, slices.Concat(renameCoupon, renameTotal, renamePay)...)

	report, _ := l.heal(apply)

	assert.True(t, report.Clean())
	assert.Equal(t, [][]string{{"totals", "pays", "looks"}, {"totals", "pays"}, {"totals"}, {"pays", "looks"}}, l.ran)
	assert.Equal(t, []string{helpersFile, record.File}, report.Changed)
	assert.Equal(t, helpers, l.read(report.Backups[helpersFile]))
	assert.Equal(t, 3, strings.Count(l.read(helpersFile), "HYPOTHESIS:"))
	assert.NotContains(t, l.read(record.File), `"#pay"`, "the record follows the patch")
	kept, err := runs.Open(l.dir).Load(report.RunID)
	require.NoError(t, err)
	assert.Equal(t, []runs.Note{{Heal: report.Summary(), Files: report.Changed, Trials: report.Reruns}}, kept.Notes)

	report, _ = l.heal(apply)
	assert.Equal(t, "3 tests, none fails; nothing to heal", report.Summary())
}

func TestAPatchThatUncoversABugIsTakenBackByteForByte(t *testing.T) {
	l := newLab(t, test("totals", openCart, expectTotal))
	l.write(helpersFile, strings.TrimSpace(strings.ReplaceAll(helpers, "\n", "\r\n")))
	l.release(screen{}, `id="total">$36.00`, `id="due">$38.00`)

	finding, _ := l.mustNotChange(apply)

	assert.Equal(t, heal.ProductBug, finding.Class)
	assert.Equal(t, heal.Restored, finding.Outcome)
	assert.Regexp(t, `^after the locator was mended: .* is wrong: expected "\$36.00", got "\$38.00"$`, finding.Cause)
}

func TestOfTwoPatchesOnNeighbouringLinesOnlyTheUsefulOneStays(t *testing.T) {
	l := newLab(t, test("totals", openCart, fillCoupon, expectTotal, clickPay), test("redeems", openCart, fillCoupon))
	l.release(screen{}, slices.Concat(renameCoupon, renameTotal, removePay)...)

	report, text := l.heal(apply)

	assert.Equal(t, 1, report.Tests(heal.Healed))
	assert.NotContains(t, l.read(helpersFile), "page.locator('#coupon')")
	assert.Contains(t, l.read(helpersFile), "page.locator('#total')")
	assert.Contains(t, text, "it shares a patch with a test that now passes, so that patch stays")
	assert.Contains(t, text, `after the locator was mended: button "Place order" is gone`)
	assert.Contains(t, l.read(record.File), `"#total"`, "the failing test keeps its record")
}

func TestAPatchThatBreaksAPassingTestIsTakenBackAndOthersStay(t *testing.T) {
	l := unrecordedLab(t, test("pays", openCart, clickPay), test("pays the old way", "await page.goto('/old-cart');", clickPay), test("redeems", openCart, fillCoupon))
	l.site["/old-cart"] = screen{html: `<h1>Old cart</h1><button id="pay">Buy</button>`}
	l.pass()
	l.release(screen{}, slices.Concat(renamePay, renameCoupon)...)

	report, text := l.heal(apply)

	assert.Equal(t, 1, report.Tests(heal.Healed))
	assert.Equal(t, 1, report.Tests(heal.Restored))
	assert.Contains(t, text, `with it "pays the old way" in shop.spec.ts no longer passes`)
	assert.Contains(t, l.read(helpersFile), "page.locator('#pay')")
}

func TestASharedPatchMayNotTurnAnotherTestsBugGreen(t *testing.T) {
	l := unrecordedLab(t, test("pays", openCart, clickPay), test("pays the old way", "await page.goto('/old-cart');", clickPay))
	const lookAlike = `<h1>Old cart</h1><form action="/sample"><button id="submit-order">Place order</button></form>`
	l.site["/old-cart"] = screen{html: lookAlike + `<button id="pay">Buy</button>`}
	l.pass()
	l.release(screen{}, renamePay...)
	l.site["/old-cart"] = screen{html: lookAlike}
	before := l.files()

	report, _ := l.heal(apply)

	assert.Equal(t, before, l.files())
	assert.Zero(t, report.Tests(heal.Healed))
}

func TestATestThatCannotRunTwiceDoesNotCostAnotherItsPatch(t *testing.T) {
	l := newLab(t, test("pays", openCart, clickPay), test("signs up", openCart))
	l.release(screen{}, renamePay...)
	l.meddle = func(test *results.Scenario, _ *[]byte) {
		if test.Name == "signs up" && len(l.ran) > 0 {
			test.Status, test.Failure = results.Failed, &results.Failure{Cause: "the account already exists"}
		}
	}

	report, text := l.heal(apply)

	assert.Contains(t, report.Summary(), "1 healed, 1 not healed (data: 1)")
	assert.Contains(t, text, "now fails with and without the patches")
}

func TestACheckOfAbsenceFollowsItsRenamedElement(t *testing.T) {
	tests := test("dismisses", openCart, "await expect(page.locator('#notice')).toHaveText('Your cart was saved');",
		"await page.goto('/old-cart');", "await expect(page.locator('#notice')).toBeHidden();")
	for name, stays := range map[string]bool{"it goes": false, "it stays, which the old locator would miss": true} {
		t.Run(name, func(t *testing.T) {
			l := unrecordedLab(t, tests)
			l.site["/old-cart"] = screen{html: "<h1>Your cart</h1>"}
			l.pass()
			if l.release(screen{}, `id="notice"`, `id="flash"`); stays {
				l.site["/old-cart"] = l.site["/cart"]
			}

			report, _ := l.heal(apply)

			assert.Equal(t, !stays, report.Clean())
			assert.Equal(t, stays, strings.Contains(l.read(specFile), "page.locator('#notice')"))
		})
	}
}

func TestOnlyARealPassCounts(t *testing.T) {
	for name, meddle := range map[string]func(*results.Scenario){
		"skipped":    func(test *results.Scenario) { test.Status, test.Reason = results.Skipped, "not today" },
		"on a retry": func(test *results.Scenario) { test.Flaky = true },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, test("pays", openCart, clickPay))
			l.release(screen{}, renamePay...)
			l.meddle = func(test *results.Scenario, _ *[]byte) {
				if test.Status == results.Passed {
					meddle(test)
				}
			}
			finding, _ := l.mustNotChange(apply)
			assert.Equal(t, heal.Restored, finding.Outcome)
		})
	}
}

func TestATestThatAnEarlierFailureKeptFromRunningIsHealedToo(t *testing.T) {
	l := newLab(t, "test.describe.configure({ mode: 'serial' });\n", test("first", openCart, fillCoupon), test("second", openCart, clickPay))
	l.release(screen{}, slices.Concat(renameCoupon, renamePay)...)
	broken := false
	l.meddle = func(test *results.Scenario, _ *[]byte) {
		if test.Name == "first" {
			broken = test.Status == results.Failed
		} else if broken {
			test.Status, test.Failure, test.Reason = results.Skipped, nil, "it did not run, since the run stopped or an earlier test failed"
			require.True(t, suiterun.DidNotRun(*test))
		}
	}

	report, _ := l.heal(apply)

	assert.Equal(t, 2, report.Tests(heal.Healed))
	l.pass()
}

func TestAnInterruptionOrAnErrorRestoresTheFiles(t *testing.T) {
	for _, cause := range []error{context.Canceled, errors.New("the runner broke")} {
		l := newLab(t, test("pays", openCart, clickPay))
		l.release(screen{}, renamePay...)
		l.before = func() error {
			if l.read(helpersFile) != helpers {
				return cause
			}
			return nil
		}

		_, err := heal.Run(t.Context(), heal.Options{Run: suiterun.Options{Dir: l.dir}, Apply: true, Runner: l})

		require.ErrorIs(t, err, cause)
		assert.Equal(t, helpers, l.read(helpersFile))
	}
}

func TestTheTrialOfAKilledHealingIsUndoneFirst(t *testing.T) {
	l := newLab(t, test("pays", openCart, clickPay))
	folder, err := guard.OpenFolder(l.dir)
	require.NoError(t, err)
	_, err = folder.Begin(testcode.Files{helpersFile: []byte(helpers)}, testcode.Files{helpersFile: []byte(strings.ReplaceAll(helpers, "#pay", "#none"))})
	require.NoError(t, errors.Join(err, folder.Close()))

	report, text := l.heal(heal.Options{})

	assert.True(t, report.Clean())
	assert.Contains(t, text, "an earlier healing was killed during a trial; restored ui.ts")
}

func TestAKeptRunIsAnalysedWithNoRun(t *testing.T) {
	l := newLab(t, test("pays", openCart, clickPay))
	l.release(screen{}, renamePay...)
	l.heal(heal.Options{})

	finding, _ := l.mustNotChange(heal.Options{RunID: runs.Last})
	assert.Equal(t, heal.Proposed, finding.Outcome)
	assert.Empty(t, l.ran)

	report, _ := l.heal(heal.Options{RunID: runs.Last, Apply: true})
	assert.Equal(t, 1, report.Tests(heal.Healed))
}

func TestATestThatWasMendedSinceAKeptRunIsNotCalledFlaky(t *testing.T) {
	l := newLab(t, test("pays", openCart, clickPay))
	l.release(screen{}, renamePay...)
	l.heal(apply)

	report, text := l.heal(heal.Options{RunID: runs.Last, Apply: true})

	assert.True(t, report.Clean())
	assert.Contains(t, text, `"pays" in shop.spec.ts passes now; its code was edited after run`)
}

func TestAStepThatIsBothSlowAndRenamedGetsOneDiff(t *testing.T) {
	l := newLab(t, test("pays", openCart, "await page.locator('#pay').click();"))
	l.release(screen{early: "<p>Loading…</p>", lateMs: 8000}, renamePay...)

	report, _ := l.heal(apply)

	require.True(t, report.Clean())
	require.Len(t, report.Findings[0].Patches, 1)
	assert.Equal(t, report.Diff, report.Findings[0].Patches[0].Diff)
	assert.Contains(t, report.Diff, "+  await page.getByRole('button', { name: 'Place order' }).click({ timeout: 20000 });")
}

func TestARunWithNothingButSkipsIsAnError(t *testing.T) {
	l := unrecordedLab(t, test("pays", openCart))
	l.meddle = func(test *results.Scenario, _ *[]byte) { test.Status = results.Skipped }
	_, err := heal.Run(t.Context(), heal.Options{Run: suiterun.Options{Dir: l.dir}, Runner: l})
	assert.ErrorContains(t, err, "no test ran")
}

func TestCancellingAtAnyPointLeavesTheFilesAsTheyWere(t *testing.T) {
	canceltest.Stops(t, 3, func(ctx context.Context) error {
		l := newLab(t, test("pays", openCart, clickPay))
		l.release(screen{}, renamePay...)
		_, err := heal.Run(ctx, heal.Options{Run: suiterun.Options{Dir: l.dir}, Apply: true, Runner: l})
		assert.Equal(t, err != nil, l.read(helpersFile) == helpers)
		return err
	})
}
