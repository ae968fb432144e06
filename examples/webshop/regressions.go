package webshop

func regressions() []Change {
	return []Change{
		change("wrong-discount", "The coupon takes off 5%, not 10%.", set(func(b *build) { b.couponPercent = 5 })),
	}
}
