package webshop

var deliveryFees = map[string]cents{"standard": 0, "express": 900}

type order struct {
	Recipient, Street, Country string
	Gift                       bool
	Delivery, Total            cents
}

func (s *shop) placeOrder(v visit) {
	ordered := s.cartOf(v.session)
	if len(ordered.Lines) == 0 {
		v.redirect("/checkout", "")
		return
	}
	f := v.form()
	fee, offered := deliveryFees[f.text("delivery")]
	f.check("recipient", f.text("recipient") != "", "Enter the recipient")
	f.check("street", f.text("street") != "", "Enter the street address")
	f.checkChoice("country", "Choose a country")
	f.check("delivery", offered, "Choose a way of delivery")
	f.check("terms", f.text("terms") != "", "Please accept the terms of sale")
	if f.refused() {
		s.render(v, "checkout.html", view{Form: f})
		return
	}
	v.order = &order{
		Recipient: f.text("recipient"), Street: f.text("street"), Country: f.text("country"),
		Gift: f.text("gift") != "", Delivery: fee, Total: ordered.Total + fee,
	}
	clear(v.quantities)
	v.hasCoupon = false
	v.redirect("/confirmation", "")
}

func (s *shop) showConfirmation(v visit) {
	if v.order == nil {
		v.redirect("/cart", "")
		return
	}
	s.render(v, "confirmation.html", view{})
}
