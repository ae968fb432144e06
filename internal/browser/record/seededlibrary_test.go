package record_test

const (
	addBook  = `<button id="add-book" class="btn">Add book</button>`
	payFines = `<button id="pay-fines" class="btn">Pay fines</button>`
	dune     = `li >> internal:has-text="Dune"i >> `
)

// The library's page has no form and no landmark, and calls its goods by a word that is also a verb.
var libraryChanges = []change{
	{"id", "library", click("#add-book"), edits("add-book", "btn-new"), "#btn-new"},
	{"text", "library", click(role("button", "Add book")), edits("Add book", "Save book"), "#add-book"},
	{"text with another object", "library", click(role("button", "Add book")), edits("Add book", "Add to catalogue"), "#add-book"},
	{"id and text", "library", click("#add-book"), edits(addBook, `<button id="create-book" class="btn">Create book</button>`), "#create-book"},
	{"id and a related text", "library", click("#add-book"), edits(addBook, `<button id="save-book" class="btn">Save book</button>`), "#save-book"},
	{"id and a shorter text", "library", click("#add-book"), edits(addBook, `<button id="add" class="btn">Add</button>`), "#add"},
	{"id and a longer text", "library", click("#add-book"), edits(addBook, `<button id="new" class="btn">Add a new book</button>`), "#new"},
	{"moved with a new id", "library", click("#add-book"), edits(addBook, "", `"side">`, `"side"><button id="x">Add book</button>`), "#x"},
	{"login id and text", "library", click("#login-btn"), edits("login-btn", "signin", ">Log in", ">Sign in"), "#signin"},
	{"login text", "library", click(text("Log in")), edits(">Log in", ">Enter"), "#login-btn"},
	{"clear id and text", "library", click("#clear-form"), edits("clear-form", "reset", ">Clear", ">Reset form"), "#reset"},
	{"clear text", "library", click(role("button", "Clear")), edits(">Clear", ">Start again"), "#clear-form"},
	{"forgot text", "library", click(role("link", "Forgot password?")), edits("Forgot password?", "Reset your password"), "#forgot"},
	{"pay text", "library", click(role("button", "Pay fines")), edits("Pay fines", "Settle up"), "#pay-fines"},
	{"pay id and text", "library", click("#pay-fines"), edits("pay-fines", "pay-now", "Pay fines", "Pay now"), "#pay-now"},
	{"placeholder", "library", fill(placeholder("Username")), edits(`"Username"`, `"Your login"`), "#username"},
	{"placeholder and id", "library", fill("#username"), edits(`"Username"`, `"User name"`, `"username"`, `"user"`), "#user"},
	{"placeholder to label", "library", fill(placeholder("Password")), edits(`<input id="password" type="password" placeholder="Password">`, `<label>Password <input id="pw" type="password"></label>`), "#pw"},
	{"label and id", "library", fill("#title"), edits("Book title", "Title", `"title"`, `"book-title"`), "#book-title"},
	{"label", "library", fill(label("Author")), edits(">Author", ">Written by"), "#author"},
	{"label grows with its id", "library", fill("#author"), edits(">Author", ">Author name", `"author"`, `"author-name"`), "#author-name"},
	{"label and id by synonym", "library", fill("#copies"), edits(">Copies", ">Number of copies", `"copies"`, `"qty"`), "#qty"},
	{"label of a number", "library", fill(label("Copies")), edits(">Copies", ">Quantity"), "#copies"},
	{"row button's class", "library", click(dune + ".borrow-btn"), edits("borrow-btn", "loan"), "li:nth-child(1) button"},
	{"row button's text", "library", click(dune + role("button", "Borrow")), edits(">Borrow", ">Check out"), "li:nth-child(1) button"},
	{"row button's other text", "library", click(dune + role("button", "Borrow")), edits(">Borrow", ">Take home"), "li:nth-child(1) button"},
	{"list id", "library", expect("#book-list li", "to.have.count"), edits("book-list", "books"), "li"},
	{"list to divs", "library", expect("#book-list li", "to.have.count"), edits("<ul", "<div", "</ul", "</div", "<li", "<div", "</li", "</div"), ".book"},
	{"item class", "library", expect(".book", "to.have.count"), edits(`class="book"`, `class="entry"`), "li"},
	{"count id", "library", hasText("#book-count", "2 books"), edits("book-count", "total-books"), "#total-books"},
	{"amount id", "library", hasText("#fines", "$4.50"), edits(`"fines"`, `"amount-due"`), "#amount-due"},
	{"message id", "library", hasText("#message", "Book added"), edits(`"message"`, `"status"`), "#status"},
	{"message id and class", "library", hasText("#message", "Book added"), edits(`id="message" class="success"`, `id="toast" class="toast"`), "#toast"},
}

var libraryRegressions = []change{
	{"add gone", "library", click("#add-book"), edits(addBook, ""), ""},
	{"add author", "library", click("#add-book"), edits(addBook, `<button id="add-author" class="btn">Add author</button>`), ""},
	{"add bookmark", "library", click("#add-book"), edits(addBook, `<button id="add-bookmark" class="btn">Add bookmark</button>`), ""},
	{"add book review", "library", click("#add-book"), edits(addBook, `<button id="add-book-review" class="btn">Add book review</button>`), ""},
	{"find book", "library", click("#add-book"), edits(addBook, `<button id="find-book" class="btn">Find book</button>`), ""},
	{"request book", "library", click("#add-book"), edits(addBook, `<button id="request-book" class="btn">Request book</button>`), ""},
	{"view fines", "library", click("#pay-fines"), edits(payFines, `<button id="view-fines" class="btn">View fines</button>`), ""},
	{"dispute fines", "library", click("#pay-fines"), edits(payFines, `<button id="dispute-fines" class="btn">Dispute fines</button>`), ""},
	{"pay later", "library", click("#pay-fines"), edits(payFines, `<button id="pay-later" class="btn">Pay later</button>`), ""},
	{"login help", "library", click("#login-btn"), edits("login-btn", "login-help", ">Log in", ">Log in help"), ""},
	{"reserve for borrow", "library", click(dune + ".borrow-btn"), edits(`"borrow-btn">Borrow`, `"reserve-btn">Reserve`), ""},
	{"details for borrow", "library", click(dune + role("button", "Borrow")), edits(`"borrow-btn">Borrow`, `"details-btn">Details`), ""},
	{"subtitle", "library", fill("#title"), edits("Book title", "Subtitle", `"title"`, `"subtitle"`), ""},
	{"editor for author", "library", fill("#author"), edits(">Author", ">Editor", `"author"`, `"editor"`), ""},
	{"credit for fines", "library", hasText("#fines", "$4.50"), edits(`Fines: <span id="fines"`, `Credit: <span id="credit"`), ""},
	{"fines paid", "library", hasText("#fines", "$4.50"), edits(`Fines: <span id="fines"`, `Fines paid: <span id="fines-paid"`), ""},
}
