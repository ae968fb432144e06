package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/record"
)

const (
	placeButton = `<button id="place" class="primary">Place order</button>`
	signIn      = `<button class="btn">Sign in</button>`
	totalPair   = `<dt>Total</dt><dd data-testid="total">$20.00</dd>`
)

var harmless = []change{
	{"id", "checkout", click("#place"), edits(`id="place"`, `id="x-submit"`), "getByRole('button', { name: 'Place order' })"},
	{"class", "checkout", click("button.primary"), edits(`"primary"`, `"cta"`), "getByRole('button', { name: 'Place order' })"},
	{"name attribute", "signin", fill(`[name="user"]`), edits(`"user"`, `"login"`), "getByRole('textbox', { name: 'Username' })"},
	{"password's name attribute", "signin", fill(`[name=pw]`), edits(`"pw"`, `"secret"`), "getByLabel('Password')"},
	{"test ID of a value", "checkout", hasText(testID("total"), "$20.00"), edits(`"total"`, `"amount"`), "getByTestId('amount')"},
	{"test ID dropped", "checkout", hasText(testID("total"), "$20.00"), edits(` data-testid="total"`, ``), `locator('dt:text-is("Total") + dd')`},
	{"test ID and caption", "checkout", hasText(testID("total"), "$20.00"), edits(`"total"`, `"due"`, ">Total", ">Amount due"), "getByTestId('due')"},
	{"a wrong total is still the total", "checkout", hasText(testID("total"), "$20.00"), edits(`"total">$20.00`, `"sum">$25.00`), "getByTestId('sum')"},
	{"list of terms to table", "checkout", hasText(testID("total"), "$20.00"),
		edits(totalPair+"</dl>", `</dl><table><tr><th>Total</th><td id="sum"><b>$20.00</b></td></tr></table>`), "locator('#sum')"},
	{"id of a value with a twin", "board", hasText("#balance", "120"), edits(`"balance"`, `"funds"`), "locator('#funds')"},
	{"id of a count", "board", hasText("#left", "1 task left"), edits(`"left"`, `"remaining"`), "locator('#remaining')"},
	{"id of a message", "checkout", hasText("#notice", "Coupon applied"), edits(`"notice"`, `"banner"`), "getByRole('status')"},
	{"class of a message", "signin", hasText(".error", "Wrong password"), edits(`"error"`, `"form-error"`), "locator('.form-error')"},
	{"message moved and wrapped", "signin", hasText("form > .error", "Wrong password"),
		edits(`<p class="error">Wrong password</p>`, ``, `<h2>Members</h2>`, `<h2>Members</h2><div><p class="error">Wrong password</p></div>`), "locator('.error')"},
	{"label", "checkout", fill(label("Email")), edits(">Email<", ">Where do we write to?<"), "getByLabel('Where do we write to?')"},
	{"label, id and name", "checkout", fill(label("Coupon code")), edits("Coupon code", "Voucher", `"code"`, `"v"`), "getByLabel('Voucher')"},
	{"label and name of a password", "signin", fill(label("Password")), edits(">Password ", ">Secret phrase ", `"pw"`, `"s"`), "getByLabel('Secret phrase')"},
	{"two labels", "signin", fill(label("Username")), edits("Username", "Member number", ">Password ", ">PIN "), "getByLabel('Member number')"},
	{"label to placeholder", "signin", fill(label("Username")), edits(`<label>Username <input name="user"></label>`, `<input name="user" placeholder="Username">`), "getByRole('textbox', { name: 'Username' })"},
	{"placeholder", "board", fill(`internal:attr=[placeholder="What needs doing?"i]`), edits("What needs doing?", "New task"), "getByPlaceholder('New task')"},
	{"checkbox label", "checkout", click(label("I accept the terms")), edits("I accept the terms", "I have read the small print"), "getByLabel('I have read the small print')"},
	{"radio label", "checkout", click(label("Express")), edits("> Express", "> Next day"), "getByLabel('Next day')"},
	{"synonym", "signin", click(role("button", "Sign in")), edits("Sign in", "Log in"), "getByRole('button', { name: 'Log in' })"},
	{"general verb", "signin", click(role("button", "Sign in")), edits("Sign in", "Continue"), "getByRole('button', { name: 'Continue' })"},
	{"other language", "signin", click(role("button", "Sign in")), edits("Sign in", "Anmelden"), "getByRole('button', { name: 'Anmelden' })"},
	{"text and id", "checkout", click("#place"), edits(placeButton, `<button id="buy" class="primary">Complete purchase</button>`), "getByRole('button', { name: 'Complete purchase' })"},
	{"text of a plain button", "board", click(role("button", "Add task")), edits("Add task", "Create"), "getByRole('button', { name: 'Create' })"},
	{"text grows", "checkout", click(`internal:role=button[name="Apply"s]`), edits(">Apply<", ">Apply coupon<"), "getByRole('button', { name: 'Apply coupon', exact: true })"},
	{"link text", "signin", click(role("link", "Register")), edits("Register", "Become a member"), "getByRole('link', { name: 'Become a member' })"},
	{"link text with a count", "checkout", click(role("link", "Cart")), edits("Cart (2)", "Basket (2)"), "getByRole('link', { name: 'Basket' })"},
	{"button found by text", "checkout", click(text("Place order")), edits("Place order", "<span>Buy now</span>"), "getByText('Buy now')"},
	{"button that an assertion sees", "signin", visible(role("button", "Sign in")), edits("Sign in", "Log in"), "getByRole('button', { name: 'Log in' })"},
	{"button to input", "signin", click("button.btn"), edits(signIn, `<input type="submit" value="Sign in">`), "getByRole('button', { name: 'Sign in' })"},
	{"button to link", "board", click(role("button", "Export CSV")), edits(`<button type="button" class="tool">Export CSV</button>`, `<a href="/x.csv">Export CSV</a>`), "getByRole('link', { name: 'Export CSV' })"},
	{"link to button", "signin", click(role("link", "Register")), edits(`<a href="/join">Register</a>`, `<form action="/join"><button>Register</button></form>`), "getByRole('button', { name: 'Register' })"},
	{"input to select", "checkout", fill("input#code"), edits(`<input id="code" name="code">`, `<select id="code" name="code"></select>`), "getByRole('combobox', { name: 'Coupon code' })"},
	{"heading level", "board", visible(`internal:role=heading[level=2][name="Profile"i]`), edits("<h2>Profile</h2>", "<h3>Profile</h3>"), "getByRole('heading', { name: 'Profile' })"},
	{"heading that is read", "checkout", hasText("main > h1", "Checkout"), edits("<h1>Checkout</h1>", "<div><h1>Checkout</h1></div>"), "getByRole('heading')"},
	{"wrapped", "checkout", click("#order-form > button.primary"), edits(placeButton, "<div>"+placeButton+"</div>"), "getByRole('button', { name: 'Place order' })"},
	{"id passed to a wrapper", "checkout", fill("#code"), edits(`for="code"`, `for="c"`, `<input id="code" name="code">`, `<span id="code"><input id="c" name="code"></span>`), "getByRole('textbox', { name: 'Coupon code' })"},
	{"moved out of its form", "checkout", click("#order-form >> " + role("button", "Place order")),
		edits(placeButton, "", "</main>", `<div class="bar"><button form="order-form" id="place">Place order</button></div></main>`), "getByRole('main').getByRole('button', { name: 'Place order' })"},
	{"moved to the footer", "checkout", click("nav >> " + role("link", "Sign in")), edits(`<a href="/login">Sign in</a>`, "", "<footer>", `<footer><a href="/login">Sign in</a>`),
		"getByRole('contentinfo').getByRole('link', { name: 'Sign in' })"},
	{"position", "signin", fill("form > p:nth-child(1) input"), edits(`<form method="post">`, `<form method="post"><h3>Hello</h3>`), "getByRole('textbox', { name: 'Username' })"},
	{"container's id", "checkout", click("#coupon-form >> internal:role=button"), edits("coupon-form", "voucher"), "getByRole('button', { name: 'Apply' })"},
	{"id in a row", "checkout", click("#remove-2"), edits(`id="remove-`, `id="drop-`), "getByRole('row').filter({ hasText: 'Red pen' }).getByRole('button', { name: 'Remove' })"},
	{"text in a row", "checkout", click(row("Red pen") + role("button", "Remove")), edits(">Remove<", ">Delete<"), "getByRole('row').filter({ hasText: 'Red pen' }).getByRole('button', { name: 'Delete' })"},
	{"label in a row", "checkout", fill(row("Blue mug") + label("Quantity")), edits(`label="Quantity"`, `label="How many"`), "getByRole('row').filter({ hasText: 'Blue mug' }).getByLabel('How many')"},
	{"class of a cell", "checkout", hasText(row("Red pen")+".price", "$12.00"), edits(`"price"`, `"cost"`), "getByRole('row').filter({ hasText: 'Red pen' }).locator('.cost')"},
	{"class of a row", "checkout", click(`.line >> internal:has-text="Red pen"i >> internal:role=button`), edits(`"line"`, `"entry"`), "getByRole('row').filter({ hasText: 'Red pen' }).getByRole('button')"},
	{"icon button", "board", click(`li >> internal:has-text="Call the bank"i >> .trash`), edits("icon trash", "icon bin"), "locator('li').filter({ hasText: 'Call the bank' }).locator('.icon')"},
	{"test ID in a card", "board", click(testID("book-garden")), edits(`"book-`, `"reserve-`), "getByTestId('reserve-garden')"},
	{"test ID in a card dropped", "board", click(testID("book-garden")), edits(` data-testid="book-garden"`, ``, ` data-testid="book-attic"`, ``),
		"locator('.room').filter({ hasText: 'Garden' }).getByRole('button', { name: 'Book' })"},
	{"value in a card", "board", hasText(`.room >> internal:has-text="Garden"i >> .rate`, "€55"), edits(`"rate"`, `"nightly"`), "locator('.room').filter({ hasText: 'Garden' }).locator('.nightly')"},
	{"twin in a section", "board", click("#save-alerts"), edits(`"save-alerts"`, `"b"`, `"save-profile"`, `"a"`), "locator('#alerts').getByRole('button', { name: 'Save' })"},
	{"twin in a fieldset", "checkout", fill("#shipping-city"), edits(`"shipping-city"`, `"c"`, `"shipping_city"`, `"town"`), "getByRole('group', { name: 'Shipping address' }).getByRole('textbox', { name: 'City' })"},
	{"a longer name appears", "checkout", fill(label("Email")), edits(`<fieldset><legend>Billing`, `<label>Email me offers <input type="checkbox"></label><fieldset><legend>Billing`), "getByLabel('Email', { exact: true })"},
	{"the same name appears elsewhere", "checkout", click(role("button", "Apply")), edits("<footer>", `<footer><form action="/jobs"><input name="cv"><button>Apply</button></form>`), "getByRole('main').getByRole('button', { name: 'Apply' })"},
	{"the same message appears elsewhere", "checkout", visible(text("Coupon applied")), edits("<footer>", `<footer><small>See your last coupon applied</small>`), "getByText('Coupon applied', { exact: true })"},
	{"class of a counted list", "board", expect(".task", "to.have.count", "2"), edits(`class="task`, `class="todo`), "getByRole('listitem')"},
	{"class of a list's texts", "checkout", expect("td.name", "to.have.text.array", "Blue mug", "Red pen"), edits(`"name">`, `"product">`), "locator('.product')"},
	{"first of a list", "checkout", hasText(".price >> nth=0", "$8.00"), edits(`"price"`, `"cost"`), "locator('.cost').nth(0)"},
	{"heading and button at once", "signin", click(role("button", "Sign in")), edits("Sign in", "Log in", "Welcome back", "Hello again, reader", "Members", "Your account"), "getByRole('button', { name: 'Log in' })"},
}

func TestHarmlessChangesAreFollowed(t *testing.T) {
	for _, c := range harmless {
		t.Run(c.name, func(t *testing.T) {
			entry, page := c.apply(t)
			match, err := record.Relocate(entry, page)
			require.NoError(t, err)
			assert.Equal(t, c.want, match.Locator.String())
			assert.NotEmpty(t, match.Evidence)
			assert.GreaterOrEqual(t, match.Confidence, 0.7)
			_, err = record.Vet(entry, page, match.Locator)
			assert.NoError(t, err)
		})
	}
}
