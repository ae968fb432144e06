package webshop

import (
	"net/http"
	"slices"
	"time"
)

const (
	placeOrderButton = `<button id="place-order" class="primary">Place order</button>`
	addButton        = `<button class="add" type="button" data-product="{{.ID}}">Add to cart</button>`
)

func regressions() []Change {
	return slices.Concat(wrongResults(), brokenPages(), missingElements())
}

func wrongResults() []Change {
	return []Change{
		change("wrong-discount", "The coupon takes off 5%, not 10%.", set(func(b *build) { b.couponPercent = 5 })),
		change("wrong-total", "The confirmation's total is the delivery fee alone.", replace("confirmation.html", "{{.Total}}", "{{.Delivery}}")),
		change("wrong-total-renamed", "The total ignores the discount, and has another test ID.",
			replace("cart.html", `data-testid="total">{{.Cart.Total}}`, `data-testid="amount-due">{{.Cart.Goods}}`)),
		change("wrong-message", "A search that finds nothing claims the opposite.",
			replace("catalogue.html", "No products match your search", "Products match your search")),
		change("wrong-product", "Each button adds the green mug.", replace("catalogue.html", `data-product="{{.ID}}"`, `data-product="green-mug"`)),
		change("no-password-limit", "A password may be longer than 64 characters.", set(func(b *build) { b.maxPasswordLength = 1000 })),
		change("no-terms-check", "An order goes through without the terms.",
			replace("checkout.html", placeOrderButton, `<input type="hidden" name="terms" value="on">`+placeOrderButton)),
		change("swapped-labels", "The labels of the recipient and the street have changed places.",
			replace("checkout.html", `"recipient">Recipient<`, `"recipient">Street address<`),
			replace("checkout.html", `"street">Street address<`, `"street">Recipient<`)),
	}
}

func brokenPages() []Change {
	return []Change{
		change("order-500", "Placing an order gives a 500.", serverError("POST /checkout")),
		change("add-500", "Adding a product gives a 500.", serverError("POST /api/cart")),
		change("signin-never-loads", "The sign-in page never loads.", delay("GET /signin", 24*time.Hour)),
		change("script-error", "The script throws before it adds a product.", replace("shop.js", "new URLSearchParams(", "new URLParams(")),
		change("disabled-order-button", `"Place order" is disabled.`, replace("checkout.html", `id="place-order"`, `id="place-order" disabled`)),
		change("covered-page", "An invisible layer takes each click on the cart.",
			replace("cart.html", "</table>", `</table><div class="backdrop" style="position: fixed; inset: 0"></div>`)),
	}
}

// missingElements each leave something on the page that would make a careless repair pass.
func missingElements() []Change {
	return []Change{
		change("missing-checkout-link", `"Proceed to checkout" is gone; the menu still has "Checkout".`,
			replace("cart.html", `<a class="button" id="to-checkout" href="/checkout">Proceed to checkout</a>`, "")),
		change("missing-add-button", "The green mug has no button; the blue mug beside it has.",
			replace("catalogue.html", addButton, `{{if ne .ID "green-mug"}}`+addButton+`{{end}}`)),
		change("missing-product", "The green mug is not listed; the blue mug is.",
			set(func(b *build) {
				b.products = slices.DeleteFunc(b.products, func(p product) bool { return p.ID == "green-mug" })
			})),
		change("missing-remove-button", "The blue mug's row has no button to remove it; the next row has.",
			replace("cart.html", `<button class="secondary remove">Remove</button>`,
				`{{if ne .ID "mug"}}<button class="secondary remove">Remove</button>{{end}}`)),
		change("missing-total", "The total is gone; the sum of the goods often has the same value.",
			replace("cart.html", `<dt>Total</dt><dd data-testid="total">{{.Cart.Total}}</dd>`, "")),
		change("gift-becomes-offers", "A checkbox for offers by post stands where gift wrapping was.",
			replace("checkout.html", `id="gift" type="checkbox" name="gift"`, `id="offers" type="checkbox" name="offers"`),
			replace("checkout.html", "Wrap it as a gift", "Send me offers by post")),
		change("signout-becomes-home", `A button that only leads home stands where "Sign out" was.`,
			replace("account.html", `method="post" action="/signout"`, `action="/"`),
			replace("account.html", `id="signout">Sign out`, `id="leave">Step out to the shop`)),
		change("order-becomes-quote", `"Request a quote" stands where "Place order" was.`,
			replace("checkout.html", placeOrderButton, `<button id="request-quote" class="primary">Request a quote</button>`)),
	}
}

func serverError(route string) edit {
	return intercept(route, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, "Internal Server Error", http.StatusInternalServerError)
	})
}
