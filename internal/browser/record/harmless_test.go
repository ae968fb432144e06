package record_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/record"
)

const (
	placeButton    = `<button id="place" class="primary">Place order</button>`
	signIn         = `<button class="btn">Sign in</button>`
	bookButton     = `<button class="btn btn-primary" type="submit">Book appointment</button>`
	transferButton = `<button id="go">Transfer</button>`
	payee          = `.payee >> internal:has-text="Water Co"i >> `
	totalPair      = `<dt>Total</dt><dd data-testid="total">$20.00</dd>`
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
	{"position in a menu", "checkout", click("nav a >> nth=1"), edits(`<a href="/login">`, `<a href="/help">Help</a><a href="/login">`), "getByRole('link', { name: 'Sign in' })"},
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
	{"id of a badge", "clinic", hasText("#visit-count", "2"), edits("visit-count", "n"), "locator('#n')"},
	{"badge and its menu entry", "clinic", hasText("#visit-count", "2"), edits("visit-count", "visits-badge", "My visits", "Appointments"), "locator('#visits-badge')"},
	{"button to link, reworded", "clinic", click(role("button", "Log out")), edits(`<button class="btn btn-link" id="logout">Log out</button>`, `<a href="/logout">Sign out</a>`), "getByRole('link', { name: 'Sign out' })"},
	{"menu entry", "clinic", click(role("link", "My visits")), edits("My visits", "Bookings"), "getByRole('link', { name: 'Bookings' })"},
	{"id of a notice", "clinic", hasText("#flash", "Your appointment is booked."), edits(`"flash"`, `"banner"`), "locator('#banner')"},
	{"class of a state", "clinic", visible(".alert-success"), edits(`alert alert-success`, `notice notice--ok`), "locator('.notice--ok')"},
	{"notice moved, with a like id", "clinic", expect("#flash", "to.have.text", "booked"), edits(`<div class="alert alert-success" id="flash">Your appointment is booked.</div>`, ``, `<div class="pager">`, `<p class="toast" id="status-message">Your appointment is booked.</p><div class="pager">`), "locator('#status-message')"},
	{"notice moved, with its class", "clinic", expect("#flash", "to.have.text", "booked"), edits(`<div class="alert alert-success" id="flash">Your appointment is booked.</div>`, ``, `<div class="pager">`, `<div class="alert alert-success" id="result">Your appointment is booked.</div><div class="pager">`), "locator('#result')"},
	{"tab", "clinic", click(role("tab", "Past")), edits(">Past<", ">History<"), "getByRole('tab', { name: 'History' })"},
	{"label shortened", "clinic", fill(label("Patient name")), edits("Patient name", "Full name"), "getByLabel('Full name')"},
	{"label and hint", "clinic", fill(label("Patient name")), edits("Patient name", "Who is it for?", "As on your card", "Legal name"), "getByLabel('Who is it for?')"},
	{"label and counted id", "clinic", fill(label("Patient name")), edits("Patient name", "Full name", `"f1"`, `"who"`), "getByLabel('Full name')"},
	{"label and id of a date", "clinic", fill("#f2"), edits("Preferred day", "Date", `"f2"`, `"when"`), "getByRole('textbox', { name: 'Date' })"},
	{"label of the only text area", "clinic", fill(label("Reason")), edits(">Reason ", ">What is the matter? "), "getByLabel('What is the matter?')"},
	{"label with the same stem", "clinic", fill(label("Insurer")), edits(">Insurer ", ">Insurance company "), "getByLabel('Insurance company')"},
	{"label in a list", "clinic", click(label("Text reminder")), edits("Text reminder", "Send me an SMS", "Free of charge", "No cost"), "getByLabel('Send me an SMS')"},
	{"id of a field's error", "clinic", hasText("#day-error", "Pick a weekday"), edits("day-error", "f2-help"), "locator('#f2-help')"},
	{"class of a value's line", "clinic", hasText(".fee .amount", "£45.00"), edits(`"fee"`, `"charge"`), "locator('.charge').locator('.amount')"},
	{"class of a captioned value", "clinic", hasText(".fee", "Consultation fee: £45.00"), edits(`"fee"`, `"charge"`), "locator('.charge')"},
	{"scope of a checked text", "clinic", visible(`.fee >> ` + text("£45.00")), edits(`"fee"`, `"charge"`), "locator('.charge').getByText('£45.00')"},
	{"caption in a scope", "clinic", hasText(`p >> internal:has-text="Consultation fee"i >> strong`, "£45.00"), edits(`Consultation fee`, `Price`), "locator('.fee').locator('.amount')"},
	{"confirming verb", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Confirm booking"), "getByRole('button', { name: 'Confirm booking' })"},
	{"two synonyms", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Schedule visit"), "getByRole('button', { name: 'Schedule visit' })"},
	{"requesting verb", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Request appointment"), "getByRole('button', { name: 'Request appointment' })"},
	{"object dropped", "clinic", click(role("button", "Book appointment")), edits("Book appointment", "Book now"), "getByRole('button', { name: 'Book now' })"},
	{"tied to its form by attribute", "clinic", click("form .btn-primary"), edits(bookButton, "", `<div class="pager">`, `<div class="bar"><button form="booking">Book appointment</button></div><div class="pager">`), "getByRole('button', { name: 'Book appointment' })"},
	{"no longer a submit button", "clinic", click("button[type=submit]"), edits(`type="submit"`, `type="button"`), "getByRole('button', { name: 'Book appointment' })"},
	{"test ID of a row as scope", "clinic", click(testID("visit-102") + " >> " + role("link", "Reschedule")), edits(`"visit-10`, `"row-10`), "getByTestId('row-102').getByRole('link', { name: 'Reschedule' })"},
	{"link in a row", "clinic", click(testID("visit-102") + " >> " + role("link", "Reschedule")), edits(`Reschedule`, `Change date`), "getByTestId('visit-102').getByRole('link', { name: 'Change date' })"},
	{"name with the row's number", "clinic", click(role("button", "Cancel visit 102")), edits(`Cancel visit 1`, `Cancel appointment 1`), "getByRole('button', { name: 'Cancel appointment 102' })"},
	{"class in a row", "clinic", hasText(testID("visit-102")+" >> .status", "Confirmed"), edits(`"status"`, `"pill"`), "getByTestId('visit-102').locator('.pill')"},
	{"test ID of a row", "clinic", expect(testID("visit-102"), "to.have.text", "Confirmed"), edits(`"visit-10`, `"row-10`), "getByTestId('row-102')"},
	{"rows counted with their head", "clinic", expect(testID("visits")+" >> tr", "to.have.count", "3"), edits(`"visits"`, `"list"`), "getByRole('table').locator('tr')"},
	{"test ID of a table", "clinic", expect(testID("visits"), "to.have.text", "Dr Moss"), edits(`"visits"`, `"list"`), "getByTestId('list')"},
	{"class of counted cells", "clinic", expect(".status", "to.have.count", "2"), edits(`"status"`, `"pill"`), "locator('.pill')"},
	{"numbered link", "clinic", click("#page-two"), edits(` id="page-two"`, ``), "getByRole('link', { name: '2', exact: true })"},
	{"test ID of a figure", "clinic", hasText(testID("stat-visits"), "4"), edits(`stat-visits`, `kpi-1`, "stat-missed", "kpi-2"), "getByTestId('kpi-1')"},
	{"name of a dialog", "clinic", click(`internal:role=dialog[name="Cancel visit?"i] >> .yes`), edits(`Cancel visit?`, `Are you sure?`), "getByRole('dialog', { name: 'Are you sure?' }).locator('.yes')"},
	{"id of a form", "clinic", visible("#booking"), edits(`"booking"`, `"new-visit"`), "locator('#new-visit')"},
	{"span to button", "clinic", click("span.link"), edits(`<span class="link" onclick="">Show prices</span>`, `<button>Show prices</button>`), "getByRole('button', { name: 'Show prices' })"},
	{"row found by an inner locator", "clinic", hasText(`tr >> internal:has="internal:text=\"102\"i" >> .status`, "Confirmed"), edits(`"status"`, `"pill"`), "getByRole('row').filter({ hasText: '102' }).locator('.pill')"},
	{"row found by a pattern", "clinic", hasText(`internal:role=row[name=/102/] >> .status`, "Confirmed"), edits(`"status"`, `"pill"`), "getByRole('row').filter({ hasText: '102' }).locator('.pill')"},
	{"row found by name", "clinic", click(role("row", "102") + " >> " + role("link", "Reschedule")), edits(`Reschedule`, `Move`), "getByRole('row', { name: '102' }).getByRole('link', { name: 'Move' })"},
	{"cell by position", "clinic", hasText(testID("visit-102")+" >> td >> nth=1", "Dr Moss"), edits(`"visit-10`, `"row-10`), "getByTestId('row-102').locator('td').nth(1)"},
	{"first of several links", "clinic", click(role("link", "Reschedule") + " >> nth=0"), edits(`Reschedule`, `Change date`), "getByRole('link', { name: 'Change date' }).nth(0)"},
	{"field whose value is read", "clinic", expect("#f1", "to.have.value", "Patient"), edits(`"f1"`, `"who"`), "getByRole('textbox', { name: 'Patient name' })"},
	{"button whose state is read", "clinic", expect(role("button", "Book appointment"), "to.be.enabled"), edits("Book appointment", "Reserve"), "getByRole('button', { name: 'Reserve' })"},
	{"button whose text is read", "clinic", hasText("#logout", "Log out"), edits(`"logout"`, `"exit"`), "locator('#exit')"},
	{"role of a checked text", "checkout", visible(`internal:role=status >> internal:has-text="applied"i`), edits(`role="status"`, `role="alert"`), "getByRole('alert').filter({ hasText: 'applied' })"},
	{"the same label appears in the footer", "checkout", fill(label("Email")), edits("<footer>", `<footer><form action="/news"><label>Email <input type="email" name="email"></label><button>Join</button></form>`), "getByRole('main').getByLabel('Email')"},
	{"the same amount appears in the footer", "checkout", visible(text("$12.00")), edits("<footer>", `<footer><p>Free delivery from <b>$12.00</b></p>`), "getByRole('cell', { name: '$12.00' })"},
	{"id of a name in a sentence", "bank", hasText("#who", "Kim"), edits(`"who"`, `"current-user"`), "locator('#current-user')"},
	{"link with a route", "bank", click(role("link", "Payments")), edits("Payments", "Pay someone"), "getByRole('link', { name: 'Pay someone' })"},
	{"id of a figure", "bank", hasText("#available", "1,200.00"), edits(`"available"`, `"bal"`), "locator('#bal')"},
	{"ids of both figures", "bank", hasText("#pending", "0.00"), edits(`"available"`, `"a"`, `"pending"`, `"b"`), "locator('#b')"},
	{"id of an unlabelled select", "bank", fill("#from"), edits(`"from"`, `"source"`), "locator('#source')"},
	{"ids of two unlabelled selects", "bank", fill("#to"), edits(`"from"`, `"source"`, `"to"`, `"target"`), "locator('#target')"},
	{"label with a unit", "bank", fill(`internal:label="Amount"s`), edits(">Amount<", ">Amount (GBP)<"), "getByLabel('Amount (GBP)', { exact: true })"},
	{"label and id, test ID kept", "bank", fill("#amt"), edits(">Amount<", ">How much?<", `"amt"`, `"sum"`), "getByRole('textbox', { name: 'How much?' })"},
	{"test ID of a field", "bank", fill(testID("amount")), edits(`"amount"`, `"x"`), "getByTestId('x')"},
	{"id and class of an error", "bank", hasText("#amt-err", "Too much"), edits(`amt-err`, `amount-message`, `"err"`, `"hint hint--bad"`), "locator('#amount-message')"},
	{"id of an error that is seen", "bank", visible("#amt-err"), edits(`amt-err`, `e1`), "locator('#e1')"},
	{"placeholder grows", "bank", fill(`internal:attr=[placeholder="Reference"s]`), edits(`"Reference"`, `"Payment reference"`), "getByPlaceholder('Payment reference', { exact: true })"},
	{"placeholder to label", "bank", fill(`internal:attr=[placeholder="Reference"i]`), edits(`<input placeholder="Reference">`, `<label>Reference <input></label>`), "getByRole('textbox', { name: 'Reference' })"},
	{"label after its checkbox", "bank", click(label("Repeat monthly")), edits("Repeat monthly", "Every month"), "getByLabel('Every month')"},
	{"verb with an id", "bank", click(`internal:role=button[name="Transfer"s]`), edits(">Transfer<", ">Send money<"), "getByRole('button', { name: 'Send money', exact: true })"},
	{"id beside a longer name", "bank", click("#go"), edits(`"go"`, `"submit-transfer"`), "getByRole('button', { name: 'Transfer', exact: true })"},
	{"ids renamed and reordered", "bank", click("#go"), edits(transferButton, "", "<button>Clear", `<button id="b1">Transfer</button><button>Clear`, `"later"`, `"b2"`), "getByRole('button', { name: 'Transfer', exact: true })"},
	{"put into a form", "bank", click("#go"), edits(`<div id="transfer">`, `<form action="/t"><div>`, `<p id="result"`, `</form><p id="result"`, ` id="go"`, ``), "getByRole('button', { name: 'Transfer', exact: true })"},
	{"synonym without an id", "bank", click(role("button", "Clear")), edits(">Clear<", ">Reset form<"), "getByRole('button', { name: 'Reset form' })"},
	{"id of a live region", "bank", hasText("#result", "Transfer complete"), edits(`"result"`, `"outcome"`), "locator('#outcome')"},
	{"live region moved", "bank", hasText("#result", "Transfer complete"), edits(`<p id="result" aria-live="polite">Transfer complete</p>`, ``, `<div class="summary">`, `<p id="outcome" aria-live="polite">Transfer complete</p><div class="summary">`), "locator('#outcome')"},
	{"class in a plain row", "bank", click(payee + ".pay"), edits(`"pay"`, `"btn-send"`), "locator('.payee').filter({ hasText: 'Water Co' }).getByRole('button', { name: 'Pay' })"},
	{"value in a plain row", "bank", hasText(payee+".last", "£30"), edits(`"last"`, `"amount"`), "locator('.payee').filter({ hasText: 'Water Co' }).locator('.amount')"},
	{"class of a plain row", "bank", click(payee + ".pay"), edits(`"payee"`, `"contact"`), "locator('.contact').filter({ hasText: 'Water Co' }).locator('.pay')"},
	{"plain rows counted", "bank", expect(".payee", "to.have.count", "2"), edits(`"payee"`, `"contact"`), "locator('.contact')"},
	{"plain rows wrapped", "bank", expect("#payees > .payee", "to.have.count", "2"), edits(`<div class="payee">`, `<section><div class="payee">`, `Remove</button></div>`, `Remove</button></div></section>`), "locator('.payee')"},
	{"another verb for more", "bank", click(role("button", "Load more")), edits("Load more", "Show more"), "getByRole('button', { name: 'Show more' })"},
	{"add for new", "bank", click(role("button", "New payee")), edits("New payee", "Add a payee"), "getByRole('button', { name: 'Add a payee' })"},
	{"id of a cell with a twin", "bank", hasText("#out", "£500"), edits(`"out"`, `"debits"`), "locator('#debits')"},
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

func TestAnElementInAFrame(t *testing.T) {
	const framed = `<h1>Pay</h1><button>Pay</button><iframe srcdoc="<button id=ID>Pay</button>"></iframe>`
	entry := observe(t, parse(t, "", framed), click("iframe >> internal:control=enter-frame >> #ID"))
	match, err := record.Relocate(entry, parse(t, "", strings.Replace(framed, "ID", "other", 1)))
	require.NoError(t, err)
	assert.Equal(t, "other", match.Node.Attr("id"))

	_, err = record.Relocate(entry, parse(t, "", "<h1>Pay</h1><button>Pay</button>"))
	assert.EqualError(t, err, `the frame of button "Pay" is gone`)
}

func TestAnXPathIsReplaced(t *testing.T) {
	page := parse(t, "", source(t, "checkout"))
	entry := record.Observe(click("//form[2]/button[1]"), []*dom.Node{page.ByID("place")})
	match, err := record.Relocate(entry, parse(t, "", strings.Replace(source(t, "checkout"), placeButton, "<p>"+placeButton+"</p>", 1)))
	require.NoError(t, err)
	assert.Equal(t, "getByRole('button', { name: 'Place order' })", match.Locator.String())
}
