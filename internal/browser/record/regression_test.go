package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

var (
	place   = click(role("button", "Place order"))
	total   = hasText(testID("total"), "$20.00")
	penRow  = `<button id="remove-2" class="remove">Remove</button>`
	nothing = &trace.Call{Method: "expect", Selector: ".error", Assertion: &trace.Assertion{Matcher: "to.be.visible", Not: true}}
)

var regressions = []change{
	{"button gone beside another", "checkout", place, edits(placeButton, ""), "gone"},
	{"cancel in its place", "checkout", place, edits("Place order", "Cancel order"), "gone"},
	{"save in its place", "checkout", place, edits("Place order", "Save order"), "gone"},
	{"preview in its place", "checkout", click("#place"), edits(placeButton, `<button id="place-preview" class="primary">Preview order</button>`), "gone"},
	{"longer look-alike", "checkout", click("#place"), edits(placeButton, `<button class="primary">Place order later</button>`), "gone"},
	{"look-alike that does not submit", "checkout", place, edits(placeButton, `<button type="button" class="primary">Order gift wrap</button>`), "gone"},
	{"look-alike that submits elsewhere", "checkout", place, edits(placeButton, `<button formaction="/news" class="primary">Continue</button>`), "gone"},
	{"neighbour inherits the id", "checkout", place, edits(placeButton, "", `type="button" class="plain"`, `id="place" class="primary"`), "gone"},
	{"link of the same name in the footer", "checkout", click("#place"), edits(placeButton, "", "<footer>", `<footer><a href="/faq">Place order</a>`), "gone"},
	{"sign up for sign in", "signin", click(role("button", "Sign in")), edits("Sign in", "Sign up"), "gone"},
	{"another provider", "signin", click(`internal:role=button[name="Sign in"s]`), edits(signIn, `<button type="button" class="btn">Sign in with a passkey</button>`), "gone"},
	{"another object", "board", click("#add"), edits(`id="add" type="button">Add task`, `id="add-list" type="button">Add list`), "gone"},
	{"another format", "board", click(role("button", "Export CSV")), edits("CSV", "PDF"), "gone"},
	{"gone from its row", "checkout", click("#remove-2"), edits(penRow, ""), "gone"},
	{"another product in its row", "checkout", click("#remove-2"), edits("Red pen", "Green hat", "remove-2", "remove-3"), "gone"},
	{"gone from its card", "board", click(testID("book-garden")), edits(`<button data-testid="book-garden">Book</button>`, ""), "gone"},
	{"another card", "board", click(testID("book-garden")), edits("Garden", "Cellar", "book-garden", "book-cellar"), "gone"},
	{"gone from its section", "board", click("#save-alerts"), edits(`<button id="save-alerts">Save</button>`, "", "save-profile", "save"), "gone"},
	{"same name in a new form", "checkout", click("#coupon-form button"), edits("<button>Apply</button>", "", "<footer>", `<footer><form action="/jobs"><input name="cv"><button>Apply</button></form>`), "gone"},
	{"field gone from its fieldset", "checkout", fill("#shipping-city"), edits(`<label>City <input name="shipping_city" id="shipping-city"></label>`, ""), "gone"},
	{"phone for email", "checkout", fill(label("Email")), edits(">Email<", ">Phone<", `"email"`, `"tel"`), "gone"},
	{"another field in its place", "checkout", fill(label("Coupon code")), edits("Coupon code", "Referral code", `"code"`, `"referrer"`), "gone"},
	{"another choice", "checkout", click(label("Express")), edits(`"express"> Express`, `"pickup"> Collect`), "gone"},
	{"another checkbox", "checkout", click("#terms"), edits(`"terms"`, `"news"`, "I accept the terms", "I accept newsletters"), "gone"},
	{"total gone, subtotal equal", "checkout", total, edits(totalPair, ""), "gone"},
	{"subtotal in its place", "checkout", total, edits(`<dt>Subtotal</dt><dd id="subtotal">$20.00</dd>`, "", totalPair, `<dt>Subtotal</dt><dd data-testid="sub">$20.00</dd>`), "gone"},
	{"savings in its place", "checkout", total, edits(totalPair, `<dt>Total savings</dt><dd data-testid="total-savings">$20.00</dd>`), "gone"},
	{"the number elsewhere", "checkout", total, edits(totalPair, "", "<footer>", "<footer><b id=\"x\">$20.00</b>"), "gone"},
	{"twin with the number", "board", hasText("#balance", "120"), edits(`<strong id="balance">120</strong>`, "", `"points"`, `"p"`), "gone"},
	{"wrong total", "checkout", total, edits(`"total">$20.00`, `"total">$25.00`), "still there"},
	{"hidden", "checkout", place, edits(`id="place"`, `id="place" hidden`), "still there"},
	{"hidden by a class, beside a look-alike", "checkout", place, edits(placeButton, `<style>.off{display:none}</style><button id="place" class="off">Place order</button><button class="primary">Order now</button>`), "still there"},
	{"disabled", "checkout", place, edits(`id="place"`, `id="place" disabled`), "still there"},
	{"renamed and disabled", "checkout", click("#place"), edits(`id="place"`, `id="p" disabled`), "still there"},
	{"expected to be absent", "signin", nothing, edits(`"error"`, `"problem"`), "still there"},
	{"a list is shorter", "board", expect(".task", "to.have.count", "2"), edits(`<li class="task">`, `<li class="ad">`), "still there"},
	{"doubled", "signin", click(role("button", "Sign in")), edits(signIn, signIn+signIn), "ambiguous"},
	{"another message", "checkout", visible(text("Coupon applied")), edits("Coupon applied", "Coupon expired"), "changed"},
	{"another heading", "board", visible(role("heading", "Profile")), edits(">Profile<", ">Account<"), "changed"},
	{"another number in a text", "board", visible(text("1 task left")), edits("1 task left", "2 tasks left"), "changed"},
	{"another number in a name", "checkout", click(role("link", "Cart (2)")), edits("Cart (2)", "Cart (0)"), "changed"},
	{"state lost", "board", visible("li.done"), edits("task done", "task"), "changed"},
	{"state lost from a counted list", "board", expect("li.done", "to.have.count", "1"), edits("task done", "task"), "changed"},
	{"error for success", "checkout", visible(".success"), edits("note success", "note error"), "gone"},
	{"role's state", "board", visible(`#tasks >> internal:role=checkbox[checked=false] >> nth=0`), edits(`type="checkbox"`, `type="checkbox" checked`), "changed"},
	{"wrong order and wrapped", "checkout", hasText("tbody > tr:first-child > .price", "$8.00"), edits("<tbody>", `<tbody><tr><td>Hat</td><td></td><td>$1.00</td><td></td></tr>`), "changed"},
	{"error page", "checkout", click("#cart-link"), edits("<title>Checkout", "<title>Error", "<h1>Checkout", "<h1>Server error", "cart-link", "c", "<main>", "<main><h1>Server error</h1></main><template>", "</form></main>", "</template>"), "other page"},
	{"another page number", "clinic", click("#page-two"), edits(`<a href="?page=2" id="page-two">2</a>`, `<a href="?page=4">4</a>`), "gone"},
	{"another row's button", "clinic", click(role("button", "Cancel visit 102")), edits(`102`, `103`), "gone"},
	{"value gone from its row", "clinic", hasText(testID("visit-102")+" >> .status", "Confirmed"), edits(`<span class="status">Confirmed</span></td><td><a href="/visits/102`, `</td><td><a href="/visits/102`), "gone"},
	{"another row", "clinic", expect(testID("visit-102"), "to.have.text", "Confirmed"), edits(`102`, `103`), "gone"},
	{"value gone beside its twin", "clinic", hasText(".fee .amount", "£45.00"), edits(`<p class="fee">Consultation fee: <strong class="amount">£45.00</strong></p>`, ``), "gone"},
	{"another fee", "clinic", hasText(".fee .amount", "£45.00"), edits(`"fee">Consultation fee`, `"late">Late fee`), "gone"},
	{"another period", "clinic", hasText(testID("stat-visits"), "4"), edits(`stat-visits`, `stat-visits-last`, "this year", "last year"), "gone"},
	{"another notice with a like id", "clinic", visible("#flash"), edits(`alert-success" id="flash">Your appointment is booked.`, `alert-info" id="flash-info">Your appointment is on hold.`), "unsure"},
	{"another notice with a word in common", "clinic", expect("#flash", "to.have.text", "appointment"), edits(`alert-success" id="flash">Your appointment is booked.`, `alert-info" id="tip">Your appointment is on hold.`), "unsure"},
	{"another notice with a synonym for an id", "clinic", visible("#flash"), edits(`alert-success" id="flash">Your appointment is booked.`, `alert-info" id="notice">We open at nine.`), "unsure"},
	{"another thing to book", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Book a callback"), "gone"},
	{"waiting list", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Join waiting list"), "gone"},
	{"another verb", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Check availability"), "gone"},
	{"nothing in common", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Contact us"), "gone"},
	{"link for a submit button", "clinic", click(role("button", "Book appointment")), edits(bookButton, `<a class="btn btn-primary" href="/info">Booking</a>`), "gone"},
	{"only the dialog's other button", "clinic", click(".yes"), edits(`<button class="yes">Yes, cancel it</button>`, ``), "gone"},
	{"hint for an error", "clinic", visible("#day-error"), edits(`<div class="invalid-feedback" id="day-error">Pick a weekday</div>`, `<div class="form-text" id="day-hint">Any day will do</div>`), "unsure"},
	{"another caption as scope", "clinic", hasText(`p >> internal:has-text="Deposit"i >> .amount`, "£45.00"), edits("Deposit:", "Owing:"), "unsure"},
	{"checked link leads elsewhere", "clinic", visible(`a[href="/doctors"]`), edits("/doctors", "/404"), "changed"},
	{"class lost", "clinic", visible(`.btn-primary`), edits("btn btn-primary", "btn"), "changed"},
	{"filter no longer holds", "clinic", visible(`tr >> internal:has="[aria-label=\"Cancel visit 102\"]"`), edits("Cancel visit 102", "Cancelled"), "changed"},
	{"row doubled", "board", visible(text("Call the bank")), edits("</ul>", `<li class="task"><input type="checkbox" aria-label="Done"><span class="title">Call the bank</span><button class="icon trash"><svg></svg></button></li></ul>`), "ambiguous"},
	{"an error appears beside the message", "checkout", hasText("internal:role=status", "Coupon applied"), edits("<footer>", `<footer><p role="status" class="error">Payment failed</p>`), "changed"},
	{"a second error", "signin", hasText(".error", "Wrong password"), edits(`<p class="error">Wrong password</p>`, `<p class="error">Wrong password</p><p class="error">Account locked</p>`), "changed"},
	{"more results", "board", hasText("li.done .title", "Water the plants"), edits(`class="task"`, `class="task done"`), "changed"},
	{"another person's name", "clinic", fill(label("Patient name")), edits("Patient name", "Doctor name", `"f1"`, `"doc"`), "gone"},
	{"only the longer name is left", "bank", click("#go"), edits(transferButton, ""), "gone"},
	{"the longer name is renamed too", "bank", click("#go"), edits(transferButton, "", `"later"`, `"go2"`), "gone"},
	{"a new longer name", "bank", click("#go"), edits(transferButton, `<button id="intl">Transfer abroad</button>`), "gone"},
	{"a new shorter name", "bank", click("#later"), edits(`<button id="later">Schedule transfer</button>`, `<button id="s">Schedule</button>`), "gone"},
	{"only the other select", "bank", fill("#to"), edits(`<div><span>To</span><select id="to"><option>Savings</option></select></div>`, ``, `"from"`, `"source"`), "gone"},
	{"another select in its place", "bank", fill("#to"), edits(`<span>To</span><select id="to">`, `<span>Via</span><select id="route">`), "gone"},
	{"only the other cell", "bank", hasText("#out", "£500"), edits(`<tr><td>Money out</td><td id="out">£500</td></tr>`, ``, `"in"`, `"x"`), "gone"},
	{"another cell in its place", "bank", hasText("#out", "£500"), edits(`Money out</td><td id="out">`, `Money held</td><td id="held">`), "gone"},
	{"gone from a plain row", "bank", click(payee + ".pay"), edits(`Water Co</span><span class="last">£30</span><button class="pay">Pay</button>`, `Water Co</span><span class="last">£30</span>`), "gone"},
	{"value gone from a plain row", "bank", hasText(payee+".last", "£30"), edits(`Water Co</span><span class="last">£30</span>`, `Water Co</span>`), "gone"},
	{"another plain row", "bank", click(payee + ".pay"), edits(`Water Co`, `Power Co`), "gone"},
	{"less for more", "bank", click(role("button", "Load more")), edits("Load more", "Load less"), "gone"},
	{"another figure", "bank", hasText("#available", "1,200.00"), edits(`Available</span><span class="v" id="available">`, `Overdraft</span><span class="v" id="overdraft">`), "unsure"},
	{"another outcome", "bank", visible("#result"), edits(`"result" aria-live="polite">Transfer complete`, `"problem" aria-live="polite">Transfer refused`), "unsure"},
}

func TestRegressionsAreRefused(t *testing.T) {
	for _, c := range regressions {
		t.Run(c.name, func(t *testing.T) {
			entry, page := c.apply(t)
			match, err := record.Relocate(entry, page)
			var refusal *record.Refusal
			require.ErrorAs(t, err, &refusal, "it offers %s", match.Locator)
			assert.Equal(t, c.want, string(refusal.Reason), refusal.Detail)

			// Nor may a proposal pass, whichever element it names.
			for _, n := range page.Elements() {
				if len(n.Descendants()) > 0 || !n.Is(entry.Element.Tag, "a", "b") {
					continue
				}
				_, err := record.Vet(entry, page, pointAt(n))
				require.Error(t, err, "%s %q", n.Tag, n.Text())
				delete(n.Attributes, "data-proposed")
			}
		})
	}
}

func pointAt(n *dom.Node) locator.Locator {
	n.Attributes["data-proposed"] = ""
	return locator.Locator{{By: locator.CSS, Value: "[data-proposed]"}}
}

func TestARedirectIsAnotherPage(t *testing.T) {
	entry := observe(t, parse(t, "profile", `<h1>Profile</h1><form><label>Email <input id="mail"></label><button>Save</button></form>`), fill("#mail"))
	_, err := record.Relocate(entry, parse(t, "login", `<h1>Sign in</h1><form><label>Email <input></label><button>Go</button></form>`))
	assert.EqualError(t, err, `the test is at "/login" ("Sign in"), and the element was recorded at "/profile" ("Profile")`)
}

func TestAProposalMakesUpForThinEvidenceOnlyInAnAction(t *testing.T) {
	reworded := edits("Export CSV", "Spreadsheet")
	proposal := locator.Locator{{By: locator.Role, Role: "button", Value: "Spreadsheet"}}

	entry, page := change{page: "board", call: click(role("button", "Export CSV")), edits: reworded}.apply(t)
	_, err := record.Relocate(entry, page)
	var refusal *record.Refusal
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, record.Unsure, refusal.Reason)
	match, err := record.Vet(entry, page, proposal)
	require.NoError(t, err)
	assert.InDelta(t, 0.5, match.Confidence, 0)

	entry, page = change{page: "board", call: visible(role("button", "Export CSV")), edits: reworded}.apply(t)
	_, err = record.Vet(entry, page, proposal)
	assert.Error(t, err)
}

func TestAProposalMayNotCheckLess(t *testing.T) {
	entry, page := change{page: "checkout", call: hasText("#notice", "Coupon applied"), edits: edits(`"notice"`, `"n"`)}.apply(t)
	_, err := record.Vet(entry, page, locator.Locator{{By: locator.Text, Value: "Coupon applied"}})
	require.ErrorContains(t, err, "by the value that the test expects")
	_, err = record.Vet(entry, page, locator.Locator{{By: locator.CSS, Value: "main > p:first-of-type"}})
	require.ErrorContains(t, err, "by its position")

	entry, page = change{page: "checkout", call: visible("#notice >> " + text("Coupon applied")), edits: edits(`"notice"`, `"n"`)}.apply(t)
	_, err = record.Vet(entry, page, locator.Locator{{By: locator.Role, Role: "status"}})
	assert.ErrorContains(t, err, `no longer checks the text "Coupon applied"`)
}
