package shop_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/examples/shop"
)

type cartSteps struct {
	cart    *shop.Cart
	product shop.Product
	before  []shop.Line
	put     attempt
}

func defineCartSteps(scenario *godog.ScenarioContext) {
	s := &cartSteps{cart: &shop.Cart{}, product: teapot}

	scenario.When(`^the quantity is (\d+)$`, func(quantity int) { s.put = tried(s.cart.Put(s.product, quantity), shop.ErrQuantity) })
	scenario.Then(`^the quantity is (accepted|refused)$`, func(result string) error { return s.put.is(result) })

	scenario.When(`^the customer removes the last product$`, s.removeLastProduct)
	scenario.Then(`^the system shows an empty cart$`, func() error { return expect("lines", len(s.cart.Lines()), 0) })

	scenario.Given(`^a product is out of stock$`, func() { s.product.InStock = false })
	scenario.When(`^the customer adds it to the cart$`, s.addProduct)
	scenario.Then(`^the cart stays unchanged$`, s.cartIsUnchanged)
}

func (s *cartSteps) removeLastProduct() error {
	if err := s.cart.Put(s.product, someQuantity); err != nil {
		return err
	}
	s.cart.Remove(s.product)
	return nil
}

func (s *cartSteps) addProduct() {
	s.before = s.cart.Lines()
	s.put = tried(s.cart.Put(s.product, someQuantity), shop.ErrOutOfStock)
}

func (s *cartSteps) cartIsUnchanged() error {
	if after := s.cart.Lines(); !slices.Equal(s.before, after) {
		return fmt.Errorf("the cart went from %v to %v", s.before, after)
	}
	return nil
}

type couponSteps struct {
	customer   shop.Customer
	coupon     shop.Coupon
	redemption attempt
	// price is the cart's total before the coupon, and discount is what came off it.
	price, discount shop.Cents
}

func defineCouponSteps(scenario *godog.ScenarioContext) {
	s := &couponSteps{customer: regular, coupon: shop.Coupon{Active: true}}

	scenario.Given(`^the coupon is (not )?active$`, func(not string) { s.coupon.Active = not == "" })
	scenario.Given(`^the customer is (not )?signed in$`, func(not string) { s.customer.SignedIn = not == "" })
	scenario.When(`^the customer redeems a coupon$`, s.redeem)
	scenario.Then(`^the system applies a coupon$`, func() error {
		return errors.Join(s.redemption.is("accepted"), expect("discounted", s.discount > 0, true))
	})
	scenario.Then(`^the system does not apply a coupon$`, func() error {
		return errors.Join(s.redemption.is("refused"), expect("discount", s.discount, 0))
	})
	scenario.Then(`^a coupon takes (\d+)% off the price of the products$`, func(percent int) error {
		return errors.Join(s.redemption.is("accepted"), expect("discount", s.discount, s.price*shop.Cents(percent)/100))
	})
}

func (s *couponSteps) redeem() error {
	cart, err := filledCart()
	if err != nil {
		return err
	}
	cart.Customer = s.customer
	s.price = cart.Total()
	s.redemption = tried(cart.Redeem(s.coupon), shop.ErrCoupon)
	s.discount = s.price - cart.Total()
	return nil
}
