package guard_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/qagen/qagen/internal/browser/guard"
)

func inPytest(body string) string {
	head := "def test_orders(page):\n    "
	if strings.Contains(body, "await") {
		head = "async " + head
	}
	return head + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

func TestPythonStatements(t *testing.T) {
	verify(t, "test_a.py", inPytest, slices.Concat(
		always(allowed,
			`page.locator("«#save→#store»").click()`,
			"«→# HYPOTHESIS: renamed\n»"+`await page.get_by_role("button", name="«Save→Store»").click()`,
			`page.«fill("#email", →get_by_label("Email").fill(»"a@example.com")`,
			`page.«wait_for_selector("#list")→get_by_test_id("list").wait_for()»`,
			`page.get_by_role("button", name=f"«Remove→Delete» {product}").click()`,
			`page.get_by_role("button", name=«re.compile("save", re.I)→"Store"»).click()`,
			`page.locator("«.item→.entry»").first.click()`,
			`expect(page.get_by_label("«Email→E-mail»")).to_have_value("a@example.com")`,
			`expect(page.get_by_test_id("«cart→basket»").get_by_text("Mug")).to_be_visible()`,
			`assert page.locator("«#a→#b»").is_visible(), "it is there"`,
			`assert page.locator("«.a→.b»").count() == 3`,
			`assert page.inner_text("«#a→#b»") == "30"`,
			`expect(total).to_have_text("30"«→, timeout=15000»)`,
			`page.goto("/", timeout=«5000→30_000»)`,
			"page.goto('/')\n«→page.wait_for_load_state('networkidle')\n»page.click('#a')",
			"«→await rows.first.wait_for()\n»await page.click('#a')",
		),
		always(guard.ExpectedValue,
			`expect(total).to_have_text("«30→35»")`,
			`assert total == «30→35»`,
			`assert total «==→>=» 30`,
			`assert «total == 30→True»`,
			`expect(page.get_by_text("Total: «30→35»")).to_be_visible()`,
			`expect(page.get_by_text(text="«Saved→Failed»")).to_be_visible()`,
			`await expect(page.get_by_role("heading", name="«Thanks→Oops»")).to_be_visible()`,
			`expect(page.locator("li", has_text="«Mug→Cup»").first).to_be_visible()`,
			`expect(page.get_by_text(re.compile("«Saved→.»"))).to_be_visible()`,
			`expect(page.get_by_text("«Error→Nothing»")).not_to_be_visible()`,
			`assert page.is_visible("text=«Saved→Failed»")`,
			`page.wait_for_selector("text=«Saved→Failed»")`,
			"shown = {'ok': '«Saved→Failed»'}\nexpect(page.get_by_text(shown['ok'])).to_be_visible()",
			"for typed, shown in [('1', '«one→two»')]:\n    expect(out).to_have_text(shown)",
		),
		always(guard.AssertionRemoved, "go()\n«assert total == 30→»", "«expect(total).to_be_visible()→pass»", "go()\n«→# »expect(total).to_be_visible()"),
		always(guard.AssertionWeakened,
			`expect(total).«→not_»to_be_visible()`,
			`expect(total).«to_have_text→to_contain_text»("30")`,
			`«await →»expect(total).to_be_visible()`,
			`assert «→not »total.is_visible()`,
		),
		always(guard.Bypassed,
			"«→try:\n    »expect(total).to_be_visible()«→\nexcept AssertionError:\n    pass»",
			"«→with suppress(AssertionError):\n    »expect(total).to_be_visible()",
			"«→return\n»expect(total).to_be_visible()",
			`assert total == 30«→ or True»`,
		),
		always(guard.Skipped, "«→pytest.skip('later')\n»go()", "«→pytest.xfail()\n»go()"),
		always(guard.Forced, `page.click("#a"«→, force=True»)`),
		always(guard.Mocked, "«→page.route('**', handle)\n»go()"),
		always(guard.InputChanged, `page.fill("#q", "«65→64»")`, `field.fill(value="«65→64»")`, `page.select_option("#c", label="«Canada→Peru»")`),
		always(guard.NotAllowed,
			"«→time.sleep(3)\n»go()",
			"«→page.wait_for_load_state()\n»await go()",
			`page.locator(f"#{name«→:{cheat()}»}").click()`,
		),
		always(guard.NotAllowed, "if slow:\n    go()\n«→    »expect(total).to_be_visible()"),
		unlessRecorded(guard.Vacuous,
			`expect(page.locator("«#error→#fault»")).to_be_hidden()`,
			`expect(page.locator("«#error→#fault»")).not_to_be_attached()`,
			`expect(page.locator("«.row→.line»")).to_have_count(0)`,
			`assert not page.locator("«#error→#fault»").is_visible()`,
			`assert page.locator("«.row→.line»").count() == 0`,
		),
		always(guard.Widened,
			`page.get_by_text("Add")«→.first».click()`,
			`expect(ok«→.or_(failed)»).to_be_visible()`,
			`page.get_by_text("Add", exact=«True→False»).click()`,
			`expect(page.locator("«#total→body»")).to_contain_text("30")`,
			`assert "30" in page.inner_text("«#total→body»")`,
			`assert page.«locator("#total")→get_by_text("30")».inner_text() == "30"`,
		),
		always(guard.BadTimeout, `page.goto("/"«→, timeout=0»)`, `page.goto("/", timeout=«5000→None»)`),
		always(guard.TimeIsExpected,
			`"""The list shows within two seconds."""`+"\nexpect(rows).to_be_visible(timeout=«2000→9000»)",
			"with pytest.raises(TimeoutError):\n    page.click('#a', timeout=«100→9000»)",
		),
		always(guard.Unreadable, `page.click("#a"«)→»`, "go()\n«→  »go()"),
	))
}

func TestPythonAcrossFiles(t *testing.T) {
	const form = `
-- pages/form.py --
from pages.names import *
class Form:
    def __init__(self, page):
        self.page = page
    def press(self, label):
        self.page.get_by_role("button", name=label).click()
    def sees(self, *, text):
        expect(self.page.get_by_text(text)).to_be_visible()
    def is_done(self):
        self.page.click(SAVE)
        return self.page.is_visible(DONE)
`
	verify(t, "pages/names.py", whole, slices.Concat(
		always(allowed,
			`SAVE = "«#save→#store»"`+form,
			"def test_a(form):\n    form.press('«Save→Store»')"+form,
			"DONE = '«#done→#ready»'\ndef test_a(form):\n    assert form.is_done()"+form,
			"class P:\n    SAVE = '«#a→#b»'\n    def save(self):\n        self.page.click(self.SAVE)",
		),
		always(guard.ExpectedValue,
			`DONE = "text=«Saved→Failed»"`+form,
			"def test_a(form):\n    form.sees(text='«Saved→Failed»')"+form,
			"class P:\n    @property\n    def done(self):\n        return self.page.get_by_text('«Saved→Failed»')\n"+
				"def test_a(p):\n    p.done.click()\n    expect(p.done).to_be_visible()",
			"@pytest.fixture\ndef done(page):\n    yield page.get_by_text('«Saved→Failed»')\ndef test_a(done):\n    expect(done).to_be_visible()",
			"TOTAL = '«30→35»'\n-- test_a.py --\nfrom pages import names\ndef test_a():\n    assert read() == names.TOTAL",
		),
		always(guard.NotAllowed,
			"@pytest.mark.parametrize('total', ['«30→35»'])\ndef test_a(total):\n    assert read() == total",
			"def test_a(«→monkey»):\n    go()",
		),
		always(guard.Skipped, "«→@pytest.mark.skip\n»def test_a():\n    go()", "«→@pytest.mark.xfail\n»def test_a():\n    go()", "def «test_a→a»():\n    go()"),
		always(guard.Retried, "«→@pytest.mark.flaky(reruns=3)\n»def test_a():\n    go()"),
		always(guard.NewImport, "«→import patches\n»go()"),
		always(guard.MarkerChanged, "«→# coding: unicode_escape\n»go()"),
		always(guard.TimeIsExpected, "def test_loads_within_2_seconds(page):\n    page.goto('/', timeout=«2000→9000»)"),
	))
}
