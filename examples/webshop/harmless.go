package webshop

import (
	"slices"
	"strings"
	"time"
)

func harmlessChanges() []Change {
	return slices.Concat(renamedHooks(), rewordings(), rearrangements(), slowdowns())
}

func renamedHooks() []Change {
	return []Change{
		change("search-id", "The search field has another ID.", renameID("catalogue.html", "search", "site-query")),
		change("coupon-id", "The coupon field has another ID.", renameID("cart.html", "coupon", "promo")),
		change("notice-id", "The notice has another ID.", renameID("layout.html", "notice", "flash")),
		change("profile-id", "The customer's name has another ID.", renameID("account.html", "profile-name", "customer-name")),
		change("generated-ids", "A form library numbers the checkout's controls.",
			renameID("checkout.html", "country", "field-31"), renameID("checkout.html", "terms", "field-34"),
			renameID("checkout.html", "place-order", "field-35")),
		change("total-test-id", "The cart's total has another test ID.",
			replace("cart.html", `data-testid="total"`, `data-testid="amount-due"`)),
		change("product-test-ids", "The products have other test IDs.",
			replace("catalogue.html", `data-testid="product-`, `data-testid="card-`)),
		change("dropped-test-id", "The sign-up button has lost its test ID.",
			replace("signup.html", ` data-testid="signup-submit"`, "")),
		change("add-class", "The buttons that add a product have other classes.",
			replace("catalogue.html", `class="add"`, `class="btn btn-buy"`)),
		change("line-class", "The cart's rows have another class.", replace("cart.html", `class="line"`, `class="cart-item"`)),
		change("error-class", "Error messages have another class.",
			replace("layout.html", `class="error"`, `class="field-message"`), replace("shop.css", ".error", ".field-message")),
	}
}

func rewordings() []Change {
	return []Change{
		change("name-label", `"Full name" reads "Your name".`, replace("signup.html", "Full name", "Your name")),
		change("street-label", `"Street address" reads "Address line".`, replace("checkout.html", "Street address", "Address line")),
		change("gift-label", `"Wrap it as a gift" reads "Add gift wrapping".`,
			replace("checkout.html", "Wrap it as a gift", "Add gift wrapping")),
		change("search-placeholder", "The search field has another placeholder.",
			replace("catalogue.html", "Find a product", "What are you looking for?")),
		change("coupon-button-text", `"Apply coupon" reads "Redeem".`, replace("cart.html", "Apply coupon", "Redeem")),
		change("remove-text", `Each "Remove" reads "Delete".`, replace("cart.html", ">Remove<", ">Delete<")),
		change("signout-text", `"Sign out" reads "Log out".`, replace("account.html", "Sign out", "Log out")),
		change("signup-link-text", `The link "Sign up" reads "Register".`, replace("layout.html", "Sign up", "Register")),
	}
}

func rearrangements() []Change {
	const (
		searchButton = `<button id="search-button">Search</button>`
		signUpButton = `<button class="primary" data-testid="signup-submit">Create account</button>`
		emailLabel   = `<label for="login-email">Email</label>`
		passLabel    = `<label for="login-password">Password</label>`
	)
	return []Change{
		change("wrapped-search-button", "The search button is inside a new element.",
			replace("catalogue.html", searchButton, `<span class="addon">`+searchButton+`</span>`)),
		change("moved-search-button", "The search button stands after its form.",
			replace("catalogue.html", searchButton, ""),
			replace("catalogue.html", `<form class="search"`, `<form id="finder" class="search"`),
			replace("catalogue.html", `</form>`, `</form><button id="search-button" form="finder">Search</button>`)),
		change("wrapped-signin-fields", "Each sign-in field is inside a new element.",
			replace("signin.html", emailLabel, `<div class="field">`+emailLabel),
			replace("signin.html", passLabel, `</div><div class="field">`+passLabel),
			replace("signin.html", `<button`, `</div><button`)),
		change("remember-me-first", "The sign-in form starts with a new checkbox.",
			replace("signin.html", emailLabel, `<input id="remember" type="checkbox"><label for="remember">Remember me</label>`+emailLabel)),
		change("reordered-products", "The products are tiles, and come in the opposite order.",
			replace("catalogue.html", `<li class="product"`, `<li class="tile"`), set(func(b *build) { slices.Reverse(b.products) })),
		change("second-signup-link", "The footer repeats the link to the sign-up page.",
			replace("layout.html", `</footer>`, ` <a href="/signup">Sign up</a></footer>`)),
		change("show-password-button", `A button labelled "Show password" joins the sign-up form.`,
			replace("signup.html", signUpButton,
				`<button type="button" aria-label="Show password" onclick="this.form.password.type = 'text'">Show</button>`+signUpButton)),
	}
}

func slowdowns() []Change {
	return []Change{
		change("slow-add", "Adding a product takes 3 s.", delay("POST /api/cart", 3*time.Second)),
		change("slow-order", "Placing an order takes 3 s.", delay("POST /checkout", 3*time.Second)),
		change("slow-signin-page", "The sign-in page takes 6 s to load.", delay("GET /signin", 6*time.Second)),
		change("late-coupon-form", "The coupon form appears once a request of 3 s has ended.",
			replace("cart.html", `<form class="coupon inline"`, `<div id="coupon-box" hidden><form class="coupon inline"`),
			replace("cart.html", `<dl class="sums">`, `</div><dl class="sums"><script>
				fetch('/api/cart').then(() => { document.getElementById('coupon-box').hidden = false; });
			</script>`),
			delay("GET /api/cart", 3*time.Second)),
	}
}

// renameID gives an element another ID, and keeps its label tied to it.
func renameID(file, old, with string) edit {
	return func(b *build) error {
		b.files[file] = strings.ReplaceAll(b.files[file], ` for="`+old+`"`, ` for="`+with+`"`)
		return replace(file, ` id="`+old+`"`, ` id="`+with+`"`)(b)
	}
}
