package shop_test

import (
	"errors"
	"strings"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/examples/shop"
)

var destinations = map[string]shop.Destination{"domestic": shop.Domestic, "not abroad": shop.Domestic, "abroad": shop.Abroad}

type shippingSteps struct {
	destination shop.Destination
	weight      shop.Grams
	fee         shop.Cents
	quote       attempt
}

func defineShippingSteps(scenario *godog.ScenarioContext) {
	s := &shippingSteps{}

	scenario.When(`^a parcel weighs ([\d.]+) kg$`, func(kilograms float64) {
		s.weight = grams(kilograms)
		s.requestQuote()
	})
	scenario.Then(`^the parcel is (accepted|refused)$`, func(result string) error { return s.quote.is(result) })

	scenario.Given(`^the destination is (domestic|abroad)$`, func(name string) { s.destination = destinations[name] })
	scenario.Given(`^the weight is ([\d.]+) kg$`, func(kilograms float64) { s.weight = grams(kilograms) })
	scenario.When(`^the customer requests a shipping quote$`, s.requestQuote)
	scenario.Then(`^the shipping fee is ([\d.]+) EUR$`, func(euros float64) error {
		return errors.Join(s.quote.is("accepted"), expect("fee", s.fee, cents(euros)))
	})
}

func (s *shippingSteps) requestQuote() {
	fee, err := shop.Quote(s.destination, s.weight)
	s.fee, s.quote = fee, tried(err, shop.ErrTooHeavy)
}

type checkoutSteps struct {
	customer   shop.Customer
	line       shop.Line
	form       shop.Form
	order      *shop.Order
	submission attempt
}

func defineCheckoutSteps(scenario *godog.ScenarioContext) {
	s := &checkoutSteps{customer: regular, line: shop.Line{Product: teapot, Quantity: someQuantity}, form: form}

	scenario.When(`^the delivery address is filled in$`, func() error { return s.submitAddress(form.Address) })
	scenario.When(`^the delivery address is left empty$`, func() error { return s.submitAddress("") })
	scenario.When(`^the delivery address is only spaces$`, func() error { return s.submitAddress("   ") })
	scenario.When(`^the delivery note is (\d+) characters long$`, func(length int) error { return s.submitNote("a", length) })
	scenario.When(`^the delivery note is "(.+)" repeated (\d+) times$`, s.submitNote)
	scenario.When(`^the payment method is (\w+)$`, s.submitPaymentMethod)
	scenario.When(`^the payment method is none of .+$`, func() error { return s.submitPaymentMethod("cash") })
	scenario.Then(`^the (?:input|delivery address|delivery note|payment method) is (accepted|refused)$`, func(result string) error {
		return s.submission.is(result)
	})

	scenario.Given(`^an order of ([\d.]+) EUR$`, func(euros float64) { s.line.Product.Price, s.line.Quantity = cents(euros), 1 })
	scenario.Given(`^the customer is new$`, func() { s.customer.PastOrders = 0 })
	scenario.Given(`^the customer is not new$`, func() { s.customer = regular })
	scenario.Given(`^the delivery address is (abroad|not abroad)$`, func(name string) { s.form.Destination = destinations[name] })
	scenario.When(`^the customer places an order$`, func() error { return errors.Join(s.submit(nil), s.submission.is("accepted")) })
	scenario.Then(`^shipping is (not )?free for this order$`, func(not string) error { return expect("free", s.order.Shipping == 0, not == "") })
	scenario.Then(`^the system holds the order for review$`, func() error { return expect("held", s.order.HeldForReview, true) })
	scenario.Then(`^the system does not hold the order for review$`, func() error { return expect("held", s.order.HeldForReview, false) })
}

func (s *checkoutSteps) submitAddress(address string) error {
	s.form.Address = address
	return s.submit(shop.ErrNoAddress)
}

func (s *checkoutSteps) submitNote(text string, times int) error {
	s.form.Note = strings.Repeat(text, times)
	return s.submit(shop.ErrNoteTooLong)
}

func (s *checkoutSteps) submitPaymentMethod(method string) error {
	s.form.PaymentMethod = method
	return s.submit(shop.ErrPaymentMethod)
}

// submit fails only if the cart cannot be filled. A Then step judges the check-out.
func (s *checkoutSteps) submit(reason error) error {
	cart := &shop.Cart{Customer: s.customer}
	if err := cart.Put(s.line.Product, s.line.Quantity); err != nil {
		return err
	}
	order, err := shop.CheckOut(cart, s.form)
	s.order, s.submission = order, tried(err, reason)
	return nil
}
