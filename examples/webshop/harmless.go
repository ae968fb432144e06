package webshop

func harmlessChanges() []Change {
	return []Change{
		change("coupon-id", "The coupon field has another ID.",
			replace("cart.html", `for="coupon"`, `for="promo"`), replace("cart.html", `id="coupon"`, `id="promo"`)),
	}
}
