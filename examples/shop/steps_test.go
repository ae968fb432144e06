package shop_test

import (
	"errors"
	"fmt"
	"math"

	"github.com/qagen/qagen/examples/shop"
)

// Whatever a scenario leaves open takes one of these values. They are far from
// every limit, so that only a scenario's own values probe an edge.
var (
	teapot  = shop.Product{Name: "teapot", Price: 8 * shop.Euro, Weight: 300, InStock: true}
	regular = shop.Customer{SignedIn: true, PastOrders: 3}
	form    = shop.Form{Address: "5 Mill Lane", Destination: shop.Domestic, PaymentMethod: "card"}
)

const someQuantity = 3

func filledCart() (*shop.Cart, error) {
	cart := &shop.Cart{Customer: regular}
	return cart, cart.Put(teapot, someQuantity)
}

// attempt is the outcome of a When step that the shop may refuse.
type attempt struct {
	made bool
	err  error
	// reason is the one error that counts as a refusal of what the step varied.
	reason error
}

func tried(err, reason error) attempt {
	return attempt{made: true, err: err, reason: reason}
}

// is checks for the result "accepted" or "refused".
func (a attempt) is(result string) error {
	switch {
	case !a.made:
		return errors.New("no step made the attempt")
	case result == "accepted":
		return a.err
	case a.err == nil:
		return errors.New("it was accepted")
	case !errors.Is(a.err, a.reason):
		return fmt.Errorf("it was refused for another reason: %w", a.err)
	}
	return nil
}

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s: got %v, want %v", what, got, want)
	}
	return nil
}

func cents(euros float64) shop.Cents {
	return shop.Cents(math.Round(euros * float64(shop.Euro)))
}

func grams(kilograms float64) shop.Grams {
	return shop.Grams(math.Round(kilograms * float64(shop.Kilogram)))
}
