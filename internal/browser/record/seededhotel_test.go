package record_test

const (
	bookNow   = `<button id="book">Book now</button>`
	quote     = `<button type="button" id="quote">Calculate price</button>`
	priceSpan = `<span data-testid="price">€240</span>`
)

// The hotel's fields have no name attributes, as on a page that a script sends.
var hotelChanges = []change{
	{"text", "hotel", click(role("button", "Book now")), edits("Book now", "Confirm reservation"), "#book"},
	{"text with an object", "hotel", click(role("button", "Book now")), edits("Book now", "Reserve your room"), "#book"},
	{"id and text", "hotel", click("#book"), edits(bookNow, `<button id="reserve-btn">Reserve room</button>`), "#reserve-btn"},
	{"id and a general text", "hotel", click("#book"), edits(bookNow, `<button id="submit">Complete booking</button>`), "#submit"},
	{"another verb", "hotel", click(role("button", "Calculate price")), edits("Calculate price", "Show price"), "#quote"},
	{"the word of its id", "hotel", click(role("button", "Calculate price")), edits("Calculate price", "Get a quote"), "#quote"},
	{"id and another verb", "hotel", click("#quote"), edits(quote, `<button type="button" id="price-btn">Get price</button>`), "#price-btn"},
	{"out of its form with a new id", "hotel", click("#quote"), edits(quote, "", "</form>", `</form><aside><button id="calc">Calculate price</button></aside>`), "#calc"},
	{"submit out of its form with a new id", "hotel", click("#book"), edits(bookNow, "", "</main>", `</main><footer><button id="b" form="stay">Book now</button></footer>`), "#b"},
	{"submit becomes scripted", "hotel", click("#book"), edits(bookNow, `<a role="button" href="#" id="b">Book now</a>`), "#b"},
	{"form becomes a div", "hotel", click("#stay button:last-child"), edits(`<form id="stay">`, "<div>", "</form>", "</div>"), "#book"},
	{"name grows with its id", "hotel", fill("#name"), edits(`"name">Name`, `"guest-name">Guest name`, `id="name"`, `id="guest-name"`), "#guest-name"},
	{"date label and id", "hotel", fill("#from"), edits(`"from"`, `"arrival"`, "Check-in", "Arrival date"), "#arrival"},
	{"number label and id", "hotel", fill("#nights"), edits(`"nights"`, `"num-nights"`, ">Nights", ">Number of nights"), "#num-nights"},
	{"number label", "hotel", fill(label("Nights")), edits(">Nights", ">Length of stay"), "#nights"},
	{"select label", "hotel", click(label("Room type")), edits("Room type", "Room category"), "#room"},
	{"select label and id", "hotel", click("#room"), edits("Room type", "Choose a room", `"room"`, `"room-select"`), "#room-select"},
	{"checkbox label", "hotel", click(label("Include breakfast")), edits("Include breakfast", "Add breakfast (€12)"), "#breakfast"},
	{"checkbox label and id", "hotel", click("#breakfast"), edits("Include breakfast", "Breakfast included", `"breakfast"`, `"opt1"`), "#opt1"},
	{"field to another fieldset", "hotel", fill("#room"), edits(`<label for="room">Room type</label><select id="room"><option>Single<option>Double</select>`, "",
		`type="number">`, `type="number"><label for="r">Room type</label><select id="r"><option>Single<option>Double</select>`), "#r"},
	{"legend and id", "hotel", fill("#mail"), edits(">Guest</legend>", ">About you</legend>", `"mail"`, `"f3"`), "#f3"},
	{"tab text", "hotel", click(role("tab", "Extras")), edits(">Extras", ">Add-ons"), "#tab-extras"},
	{"tab to link", "hotel", click("#tab-extras"), edits(`<button role="tab" id="tab-extras">Extras</button>`, `<a href="#extras">Extras</a>`), `[href="#extras"]`},
	{"icon label and id", "hotel", click("#menu-toggle"), edits("menu-toggle", "burger", `"Menu"`, `"Open menu"`), "#burger"},
	{"user id", "hotel", hasText("#user-name", "Guest"), edits("user-name", "who"), "#who"},
	{"error id", "hotel", hasText("#error", "Pick a date"), edits(`id="error"`, `id="form-message"`), "#form-message"},
	{"error id, class and tag", "hotel", hasText("#error", "Pick a date"), edits(`<p id="error" class="error">Pick a date</p>`, `<div role="alert">Pick a date</div>`), "[role=alert]"},
	{"confirmation id", "hotel", visible("#confirmation"), edits(`"confirmation"`, `"done"`), "#done"},
	{"confirmation id and wrapper", "hotel", hasText("#confirmation", "Booking confirmed"), edits(`<p id="confirmation">Booking confirmed</p>`, `<section><p id="result">Booking confirmed</p></section>`), "#result"},
	{"confirmation moved with a new id", "hotel", hasText("#confirmation", "Booking confirmed"), edits(`<p id="confirmation">Booking confirmed</p>`, "", "</h1>", `</h1><p id="booking-confirmation">Booking confirmed</p>`), "#booking-confirmation"},
	{"price test id removed", "hotel", hasText(testID("price"), "€240"), edits(priceSpan, "<span>€240</span>"), "#summary span"},
	{"summary id", "hotel", hasText("#summary", "Price €240"), edits(`"summary"`, `"overview"`), "#overview"},
	{"list id", "hotel", expect("#bookings li", "to.have.count"), edits(`"bookings"`, `"stays"`), "li"},
	{"row button's text", "hotel", click(`li >> internal:has-text="B2"i >> internal:role=button[name="Cancel"s]`), edits(">Cancel<", ">Cancel booking<"), "li:nth-child(2) button"},
	{"more text", "hotel", click(role("button", "Load more")), edits("Load more", "Show older bookings"), "#more"},
	{"more id and text", "hotel", click("#more"), edits(`"more">Load more`, `"next">Show more`), "#next"},
}

var hotelRegressions = []change{
	{"book gone", "hotel", click("#book"), edits(bookNow, ""), ""},
	{"book later", "hotel", click("#book"), edits(bookNow, `<button id="book-later">Book later</button>`), ""},
	{"book for later with its id", "hotel", click(role("button", "Book now")), edits("Book now", "Save for later"), ""},
	{"book a taxi", "hotel", click("#book"), edits(bookNow, `<button id="book-taxi">Book a taxi</button>`), ""},
	{"book a table, which does not submit", "hotel", click("#book"), edits(bookNow, `<button type="button" id="book-table">Book a table</button>`), ""},
	{"bookmark", "hotel", click("#book"), edits(bookNow, `<button id="bookmark">Bookmark</button>`), ""},
	{"book now in an advert", "hotel", click("#book"), edits(bookNow, "", "</main>", `<aside><h2>Spa day</h2><button id="spa">Book now</button></aside></main>`), ""},
	{"price match", "hotel", click("#quote"), edits(quote, `<button type="button" id="match">Price match</button>`), ""},
	{"compare prices", "hotel", click("#quote"), edits(quote, `<button type="button" id="compare">Compare prices</button>`), ""},
	{"company name", "hotel", fill("#name"), edits(`"name">Name`, `"company-name">Company name`, `id="name"`, `id="company-name"`), ""},
	{"confirm email", "hotel", fill("#mail"), edits(`"mail"`, `"mail-confirm"`, ">Email<", ">Confirm email<"), ""},
	{"guests for nights", "hotel", fill("#nights"), edits(`"nights"`, `"guests"`, ">Nights", ">Guests"), ""},
	{"check-out for check-in", "hotel", fill("#from"), edits(`"from"`, `"to"`, "Check-in", "Check-out"), ""},
	{"parking for breakfast", "hotel", click("#breakfast"), edits("breakfast", "parking"), ""},
	{"deposit for price", "hotel", hasText(testID("price"), "€240"), edits(`"price"`, `"deposit"`, ">Price<", ">Deposit<"), ""},
	{"price per night", "hotel", hasText(testID("price"), "€240"), edits(`"price"`, `"price-per-night"`, ">Price<", ">Price per night<"), ""},
	{"failure for confirmation", "hotel", visible("#confirmation"), edits(`"confirmation">Booking confirmed`, `"notice">Booking failed`), ""},
	{"another tab", "hotel", click("#tab-extras"), edits(`"tab-extras">Extras`, `"tab-offers">Offers`), ""},
}
