package record_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/record"
)

// The changes here are those that a product owner seeds to measure a healer, on pages of different make:
// a server-rendered form, a script-driven shop without forms, and a plain page with almost no identifiers.

const (
	submitTicket = `<button class="btn btn-primary" id="submit-ticket" type="submit">Submit ticket</button>`
	saveDraft    = `<button class="btn btn-secondary" id="save-draft" type="button">Save draft</button>`
	subjectField = `<div class="mb-3"><label for="subject">Subject</label><input class="form-control" id="subject" name="subject"></div>`
	emailField   = `<div class="mb-3"><label for="email">Your email</label><input class="form-control" id="email" name="email" type="email"></div>`
	checkOut     = `<button id="checkout-btn" class="btn primary" data-testid="checkout">Checkout</button>`
	applyPromo   = `<button id="apply-promo" class="btn">Apply</button>`
	addPears     = `<button class="btn add" data-testid="add-pears">Add to cart</button>`
	totalLine    = `<div class="line">Total: <span id="total">$9.00</span></div>`
	addEmployee  = `<button>Add employee</button>`
	publish      = `<button type="button" id="publish">Publish rota</button>`
	hoursField   = `<label>Hours <input name="hours" type="number"></label>`
	bottom       = `<div id="bottom">`
	toolbar      = `<div class="toolbar">`
)

func placeholder(text string) string { return `internal:attr=[placeholder="` + text + `"i]` }

// The want of these is a selector of the right element on the changed page.
var seededChanges = []change{
	{"button id", "helpdesk", click("#submit-ticket"), edits("submit-ticket", "btn-create"), "#btn-create"},
	{"field id", "helpdesk", fill("#subject"), edits(`for="subject"`, `for="title"`, `id="subject"`, `id="title"`), "#title"},
	{"field id and name", "helpdesk", fill("input[name=subject]"), edits(`"subject"`, `"title"`), "#title"},
	{"label", "helpdesk", fill(label("Subject")), edits(">Subject<", ">Title<"), "#subject"},
	{"label far off", "helpdesk", fill(label("Description")), edits(">Description<", ">What went wrong?<"), "#details"},
	{"label and id", "helpdesk", fill(label("Subject")), edits(">Subject<", ">Summary<", `for="subject"`, `for="s"`, `id="subject"`, `id="s"`), "#s"},
	{"label, id and name", "helpdesk", fill("#email"), edits("Your email", "Email address", `"email">Email`, `"contact">Email`, `id="email" name="email"`, `id="contact" name="contact"`), "#contact"},
	{"label, id and name of the only text area", "helpdesk", fill("#details"), edits("Description", "Message", `"details"`, `"body"`), "#body"},
	{"label of a select", "helpdesk", click(label("Priority")), edits(">Priority<", ">Urgency<"), "#priority"},
	{"label of a checkbox", "helpdesk", click(label("Notify me of replies")), edits("Notify me of replies", "Email me about updates"), "#notify"},
	{"label to placeholder", "helpdesk", fill(label("Subject")), edits(`<label for="subject">Subject</label><input`, `<input placeholder="Subject"`), "#subject"},
	{"text", "helpdesk", click(role("button", "Submit ticket")), edits("Submit ticket", "Send request"), "#submit-ticket"},
	{"text with another verb", "helpdesk", click(text("Submit ticket")), edits("Submit ticket", "Open ticket now"), "#submit-ticket"},
	{"text far off", "helpdesk", click(role("button", "Submit ticket")), edits("Submit ticket", "Get help"), "#submit-ticket"},
	{"id and text", "helpdesk", click("#submit-ticket"), edits("Submit ticket", "Create ticket", "submit-ticket", "create"), "#create"},
	{"second button's text", "helpdesk", click(role("button", "Save draft")), edits("Save draft", "Save for later"), "#save-draft"},
	{"second button's id and text", "helpdesk", click("#save-draft"), edits("Save draft", "Save as draft", "save-draft", "draft"), "#draft"},
	{"into a toolbar", "helpdesk", click("form > button.btn-primary"), edits(submitTicket, "", toolbar, toolbar+`<button form="ticket-form" class="btn btn-primary">Submit ticket</button>`), ".toolbar button"},
	{"into a toolbar, by script", "helpdesk", click("#ticket-form #save-draft"), edits(saveDraft, "", toolbar, toolbar+saveDraft), "#save-draft"},
	{"into the navigation with a new id", "helpdesk", click("#save-draft"), edits(saveDraft, "", "</nav>", `<button id="draft" type="button">Save draft</button></nav>`), "#draft"},
	{"wrapped", "helpdesk", click("form > button[type=submit]"), edits(submitTicket, "<div><div>"+submitTicket+"</div></div>"), "#submit-ticket"},
	{"reordered", "helpdesk", fill("form > div:nth-child(1) > input[name=subject]"), edits(subjectField, "", emailField, emailField+subjectField), "#subject"},
	{"classes", "helpdesk", click(".btn-primary"), edits("btn btn-primary", "Button_main__x1", "btn btn-secondary", "Button_other__y2"), "#submit-ticket"},
	{"form id", "helpdesk", click("#ticket-form button[type=submit]"), edits("ticket-form", "request"), "#submit-ticket"},
	{"link text", "helpdesk", click(role("link", "Knowledge base")), edits("Knowledge base", "Help articles"), `[href="/kb"]`},
	{"link to button", "helpdesk", click(role("link", "Log out")), edits(`<a class="nav-link" id="logout" href="/logout">Log out</a>`, `<button id="out">Sign out</button>`), "#out"},
	{"link id and text", "helpdesk", click("#nav-tickets"), edits("nav-tickets", "n1", "My tickets", "Requests"), "#n1"},
	{"message id", "helpdesk", hasText("#queue", "3 tickets ahead of you"), edits(`"queue"`, `"wait"`), "#wait"},
	{"message class", "helpdesk", visible(".alert-info"), edits("alert alert-info", "notice"), "#queue"},
	{"count id", "helpdesk", hasText("#open-count", "2"), edits("open-count", "n1", "closed-count", "n2"), "#n1"},
	{"heading and button", "helpdesk", click(role("button", "Submit ticket")), edits("New ticket", "Contact support", "Submit ticket", "Send"), "#submit-ticket"},

	{"placeholder", "grocer", fill(placeholder("Search products")), edits("Search products", "What are you looking for?"), "#q"},
	{"placeholder and id", "grocer", fill("#q"), edits("Search products", "Search the shop", `"q"`, `"find"`), "#find"},
	{"placeholder and id by synonym", "grocer", fill(placeholder("Promo code")), edits("Promo code", "Discount code", `"promo"`, `"discount"`), "#discount"},
	{"aria-label", "grocer", fill(label("Quantity")), edits("Quantity", "How many"), "#qty"},
	{"aria-label and id", "grocer", fill("#qty"), edits("Quantity", "Number of items", "qty", "amount"), "#amount"},
	{"search text", "grocer", click(role("button", "Search")), edits(">Search<", ">Go<"), "#search-btn"},
	{"search id and text", "grocer", click("#search-btn"), edits(">Search<", ">Find<", "search-btn", "find"), "#find"},
	{"icon", "grocer", click(text("Clear cart")), edits(">Clear cart<", ` aria-label="Empty cart">🗑<`), "#clear-btn"},
	{"test id", "grocer", click(testID("checkout")), edits(`"checkout"`, `"go"`), "#checkout-btn"},
	{"test ids removed", "grocer", click(testID("add-pears")), edits(` data-testid="add-pears"`, "", ` data-testid="add-apples"`, ""), ".product:nth-child(2) button"},
	{"test id of a count", "grocer", hasText(testID("cart-count"), "2"), edits("cart-count", "basket-size"), ".badge"},
	{"test id of a count removed", "grocer", hasText(testID("cart-count"), "2"), edits(` data-testid="cart-count"`, ""), ".badge"},
	{"test id and class of a count", "grocer", hasText(testID("cart-count"), "2"), edits(`class="badge" data-testid="cart-count"`, `class="pill" data-testid="items-in-cart"`), ".pill"},
	{"checkout text", "grocer", click(role("button", "Checkout")), edits(">Checkout<", ">Proceed to payment<"), "#checkout-btn"},
	{"checkout ids and text", "grocer", click("#checkout-btn"), edits(checkOut, `<button id="pay" class="btn primary">Proceed to checkout</button>`), "#pay"},
	{"checkout ids and other words", "grocer", click("#checkout-btn"), edits(checkOut, `<button id="pay" class="btn primary">Pay now</button>`), "#pay"},
	{"button to link", "grocer", click(role("button", "Checkout")), edits(checkOut, `<a href="/pay" class="btn primary">Checkout</a>`), "a"},
	{"button to div", "grocer", click("button.primary"), edits(checkOut, `<div role="button" class="cta">Checkout</div>`), ".cta"},
	{"moved", "grocer", click("#cart > .primary"), edits(checkOut, "", bottom, bottom+checkOut), "#checkout-btn"},
	{"moved with new ids", "grocer", click("#checkout-btn"), edits(checkOut, "", bottom, bottom+`<button id="b7">Checkout</button>`), "#b7"},
	{"apply text", "grocer", click(role("button", "Apply")), edits(">Apply<", ">Redeem<"), "#apply-promo"},
	{"apply id and text", "grocer", click("#apply-promo"), edits(applyPromo, `<button id="use-code" class="btn">Use code</button>`), "#use-code"},
	{"card buttons' text", "grocer", click(`.product >> internal:has-text="Pears"i >> ` + role("button", "Add to cart")), edits("Add to cart", "Buy"), `[data-testid="add-pears"]`},
	{"card class", "grocer", click(`.product >> internal:has-text="Pears"i >> button`), edits(`"product"`, `"tile"`), `[data-testid="add-pears"]`},
	{"nth of a class", "grocer", click(".add >> nth=1"), edits("btn add", "btn buy"), `[data-testid="add-pears"]`},
	{"first by text", "grocer", click(role("button", "Add to cart") + " >> nth=0"), edits("Add to cart", "Add to bag"), `[data-testid="add-apples"]`},
	{"price class", "grocer", hasText(".product:nth-child(2) .price", "$4.00"), edits(`"price"`, `"cost"`), ".product:nth-child(2) .cost"},
	{"total id", "grocer", hasText("#total", "$9.00"), edits(`"total"`, `"sum"`), "#sum"},
	{"total id and caption", "grocer", hasText("#total", "$9.00"), edits(`Total: <span id="total"`, `Amount due: <span id="due"`), "#due"},
	{"total id and tag", "grocer", hasText("#total", "$9.00"), edits(totalLine, `<p><b>Total</b> <strong class="grand">$9.00</strong></p>`), ".grand"},
	{"total moved", "grocer", hasText("#cart #total", "$9.00"), edits(totalLine, "", bottom, bottom+totalLine), "#total"},
	{"all ids", "grocer", hasText("#subtotal", "$7.00"), edits(`"subtotal"`, `"e41"`, `"total"`, `"e42"`, `"cart"`, `"e40"`, `"app"`, `"e1"`), "#e41"},
	{"empty status id", "grocer", hasText("#status", ""), edits(`"status"`, `"status-message"`), "#status-message"},

	{"name attribute", "rota", fill("input[name=fullname]"), edits("fullname", "employee"), "[name=employee]"},
	{"wrapping label", "rota", fill(label("Full name")), edits("Full name", "Employee"), "[name=fullname]"},
	{"label and name", "rota", fill(label("Phone")), edits("Phone", "Mobile number", `"phone"`, `"mobile"`), "[name=mobile]"},
	{"label with a unit", "rota", fill(`internal:label="Hours"s`), edits("<label>Hours", "<label>Hours per week"), "[name=hours]"},
	{"two labels", "rota", fill(label("Rate")), edits("<label>Hours", "<label>Weekly time", "Rate", "Hourly pay"), "[name=rate]"},
	{"radio label", "rota", click(label("Night")), edits("> Night", "> Late shift", "> Day", "> Early shift"), "[value=night]"},
	{"bare button's text", "rota", click(role("button", "Add employee")), edits("Add employee", "Save"), "form button"},
	{"bare button wrapped", "rota", click("form > button"), edits(addEmployee, "<p>"+addEmployee+"</p>"), "form button"},
	{"field wrapped", "rota", fill("form > label:nth-child(3) > input"), edits(hoursField, "<div>"+hoursField+"</div>"), "[name=hours]"},
	{"row button's class", "rota", click(row("Bo") + ".delete"), edits(`"delete"`, `"danger"`), "tr:nth-child(2) .danger"},
	{"row button's text", "rota", click(row("Bo") + role("button", "Delete")), edits("Delete", "Remove"), "tr:nth-child(2) .delete"},
	{"row button's class and text", "rota", click(row("Bo") + ".edit"), edits(`"edit">Edit`, `"modify">Modify`), "tr:nth-child(2) .modify"},
	{"table id", "rota", expect("#people tbody tr", "to.have.count"), edits("people", "roster"), "tbody tr"},
	{"cell class", "rota", hasText(row("Ana")+".hours", "30"), edits(`class="hours"`, `class="num"`), "tr:nth-child(1) .num"},
	{"status class", "rota", hasText(".message", "Saved"), edits(`"message"`, `"flash"`), ".flash"},
	{"output id", "rota", hasText("#wage-bill", "$630"), edits("wage-bill", "cost"), "#cost"},
	{"into the header", "rota", click("#staff > button"), edits(publish, "", "</header>", publish+"</header>"), "#publish"},
	{"into another section", "rota", click("#staff >> " + role("button", "Publish rota")), edits(publish, "", "</form>", "</form>"+publish), "#publish"},
	{"into a new section with a new id", "rota", click("#publish"), edits(publish, "", "</main>", `<section><h2>Actions</h2><button id="go">Publish rota</button></section></main>`), "#go"},
	{"plain button's text", "rota", click(role("button", "Publish rota")), edits("Publish rota", "Share with staff"), "#publish"},
	{"link class and text", "rota", click(".export"), edits(`"export">Download CSV`, `"dl">Export`), ".dl"},
}

// These are harmless too, but nothing on the page tells them from a look-alike, so they are refused.
var undecidable = []change{
	{"amount id and caption", "library", hasText("#fines", "$4.50"), edits(`Fines: <span id="fines"`, `Fines due: <span id="fines-due"`), ""},
	{"price test id and caption", "hotel", hasText(testID("price"), "€240"), edits(`"price"`, `"total-price"`, ">Price<", ">Total price<"), ""},
	{"count id and caption", "helpdesk", hasText("#open-count", "2"), edits("open-count", "active-count", "Open tickets", "Active tickets"), ""},
	{"bare button's verb", "rota", click(text("Add employee")), edits("Add employee", "Hire"), ""},
	{"bare button's object", "rota", click(role("button", "Add employee")), edits("Add employee", "Add team member"), ""},
	{"plain button's id and text", "rota", click("#publish"), edits(publish, `<button type="button" id="release">Publish schedule</button>`), ""},
}

var seededRegressions = []change{
	{"gone beside an old button", "helpdesk", click("#submit-ticket"), edits(submitTicket, ""), ""},
	{"old button takes its class", "helpdesk", click("#submit-ticket"), edits(submitTicket, "", "btn-secondary", "btn-primary"), ""},
	{"old button takes its type", "helpdesk", click("#submit-ticket"), edits(submitTicket, "", `type="button"`, `type="submit"`), ""},
	{"new button with its id prefix", "helpdesk", click("#submit-ticket"), edits("submit-ticket", "submit-feedback", "Submit ticket", "Submit feedback"), ""},
	{"new button with its object", "helpdesk", click("#submit-ticket"), edits("submit-ticket", "close-ticket", "Submit ticket", "Close ticket"), ""},
	{"new button with an unusual verb", "helpdesk", click("#submit-ticket"), edits("submit-ticket", "escalate-ticket", "Submit ticket", "Escalate ticket"), ""},
	{"new button of another kind", "helpdesk", click("#submit-ticket"), edits("submit-ticket", "chat", "Submit ticket", "Chat with us"), ""},
	{"new draft button", "helpdesk", click("#save-draft"), edits("save-draft", "save-template", "Save draft", "Save template"), ""},
	{"field gone beside a like one", "helpdesk", fill("#email"), edits(emailField, ""), ""},
	{"new like field", "helpdesk", fill("#email"), edits("Your email", "Manager's email", `"email">Man`, `"manager-email">Man`, `id="email" name="email"`, `id="manager-email" name="manager_email"`), ""},
	{"new text field", "helpdesk", fill("#subject"), edits("Subject", "Order number", `"subject"`, `"order"`), ""},
	{"new select", "helpdesk", click("#priority"), edits("Priority", "Department", `"priority"`, `"dept"`, "<option>Low<option>High", "<option>Sales<option>IT"), ""},
	{"new checkbox", "helpdesk", click("#notify"), edits("Notify me of replies", "Send me offers", `"notify"`, `"offers"`), ""},
	{"count gone", "helpdesk", hasText("#open-count", "2"), edits(`<p>Open tickets: <span id="open-count">2</span></p>`, "", ">7<", ">2<"), ""},
	{"new count", "helpdesk", hasText("#open-count", "2"), edits("open-count", "overdue-count", "Open tickets", "Overdue tickets"), ""},
	{"link gone", "helpdesk", click("#nav-tickets"), edits(`id="nav-tickets" href="/tickets">My tickets`, `id="nav-all" href="/all">All tickets`), ""},

	{"checkout gone", "grocer", click("#checkout-btn"), edits(checkOut, ""), ""},
	{"continue shopping", "grocer", click("#checkout-btn"), edits(checkOut, `<button id="continue-btn" class="btn primary">Continue shopping</button>`), ""},
	{"checkout help", "grocer", click("#checkout-btn"), edits(checkOut, `<button id="checkout-help" class="btn primary">Checkout help</button>`), ""},
	{"check stock", "grocer", click(testID("checkout")), edits(checkOut, `<button id="check-btn" class="btn primary">Check stock</button>`), ""},
	{"save for later", "grocer", click(role("button", "Checkout")), edits(checkOut, `<button class="btn primary">Save for later</button>`), ""},
	{"wish list", "grocer", click(testID("add-pears")), edits(addPears, `<button class="btn add" data-testid="wish-pears">Add to wishlist</button>`), ""},
	{"gone from its card", "grocer", click(testID("add-pears")), edits(addPears, ""), ""},
	{"notify me", "grocer", click(testID("add-pears")), edits(addPears, `<button class="btn add">Notify me</button>`), ""},
	{"apply for credit", "grocer", click("#apply-promo"), edits(applyPromo, `<button id="apply-credit" class="btn">Apply for credit</button>`), ""},
	{"gift card field", "grocer", fill("#promo"), edits(`id="promo" placeholder="Promo code"`, `id="gift" placeholder="Gift card code"`), ""},
	{"other number field", "grocer", fill("#qty"), edits("Quantity", "Tip", "qty", "tip"), ""},
	{"wrong total", "grocer", hasText("#total", "$9.00"), edits("$9.00", "$11.00", "$7.00", "$9.00"), ""},
	{"total gone", "grocer", hasText("#total", "$9.00"), edits(totalLine, "", "$7.00", "$9.00"), ""},
	{"savings for total", "grocer", hasText("#total", "$9.00"), edits(`Total: <span id="total"`, `Total savings: <span id="total-savings"`), ""},
	{"another badge", "grocer", hasText(testID("cart-count"), "2"), edits("cart-count", "wishlist-count"), ""},

	{"add gone", "rota", click(role("button", "Add employee")), edits(addEmployee, ""), ""},
	{"reset in its place", "rota", click(role("button", "Add employee")), edits(addEmployee, `<button type="reset">Clear</button>`), ""},
	{"search in its place", "rota", click(role("button", "Add employee")), edits("Add employee", "Find employee"), ""},
	{"add another thing", "rota", click(role("button", "Add employee")), edits(addEmployee, `<button type="button">Add note</button>`), ""},
	{"hours gone beside rate", "rota", fill("[name=hours]"), edits(hoursField, ""), ""},
	{"overtime for hours", "rota", fill("[name=hours]"), edits(hoursField, `<label>Overtime hours <input name="overtime_hours" type="number"></label>`), ""},
	{"archive for delete", "rota", click(row("Bo") + role("button", "Delete")), edits(`"delete">Delete`, `"archive">Archive`), ""},
	{"delete all", "rota", click(row("Bo") + ".delete"), edits(`<button class="delete">Delete</button>`, "", publish, publish+`<button class="delete">Delete all</button>`), ""},
	{"unpublish", "rota", click("#publish"), edits(publish, `<button type="button" id="unpublish">Unpublish rota</button>`), ""},
	{"print", "rota", click("#publish"), edits(publish, `<button type="button" id="print">Print rota</button>`), ""},
	{"publish another thing", "rota", click("#publish"), edits(publish, `<button type="button" id="publish-news">Publish newsletter</button>`), ""},
	{"another file", "rota", click(role("link", "Download CSV")), edits("rota.csv", "rota.pdf", "CSV", "PDF"), ""},
}

func TestSeededChangesAreFollowed(t *testing.T) {
	for _, c := range slices.Concat(seededChanges, hotelChanges, libraryChanges) {
		t.Run(c.page+"/"+c.name, func(t *testing.T) {
			entry, page := c.apply(t)
			want, err := page.Select(c.want)
			require.NoError(t, err)
			require.NotEmpty(t, want)
			match, err := record.Relocate(entry, page)
			require.NoError(t, err)
			assert.Same(t, want[0], match.Node)
		})
	}
}

func TestSeededRegressionsGetNoLocator(t *testing.T) {
	for _, c := range slices.Concat(seededRegressions, hotelRegressions, libraryRegressions, undecidable) {
		t.Run(c.page+"/"+c.name, func(t *testing.T) {
			match, err := record.Relocate(c.apply(t))
			assert.Error(t, err, strings.Join(match.Evidence, "; "))
		})
	}
}
