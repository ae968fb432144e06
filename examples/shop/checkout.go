package shop

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxNoteLength    = 200
	freeShippingFrom = 50 * Euro
)

var paymentMethods = []string{"card", "invoice", "voucher"}

// The reasons to refuse an order.
var (
	ErrEmptyCart     = errors.New("the cart is empty")
	ErrNoAddress     = errors.New("the delivery address is required")
	ErrNoteTooLong   = fmt.Errorf("the delivery note must not exceed %d characters", maxNoteLength)
	ErrPaymentMethod = fmt.Errorf("the payment method must be one of %s", strings.Join(paymentMethods, ", "))
)

// Form is what a customer fills in to place an order.
type Form struct {
	Address       string
	Destination   Destination
	Note          string
	PaymentMethod string
}

// CheckOut turns a cart into a pending order.
func CheckOut(cart *Cart, form Form) (*Order, error) {
	if len(cart.lines) == 0 {
		return nil, ErrEmptyCart
	}
	if err := form.validate(); err != nil {
		return nil, err
	}
	shipping, err := Quote(form.Destination, cart.Weight())
	if err != nil {
		return nil, err
	}
	if cart.Total() >= freeShippingFrom {
		shipping = 0
	}
	return &Order{
		Form:          form,
		Total:         cart.Total(),
		Shipping:      shipping,
		HeldForReview: cart.Customer.PastOrders == 0 || form.Destination == Abroad,
		status:        Pending,
	}, nil
}

func (f Form) validate() error {
	switch {
	case strings.TrimSpace(f.Address) == "":
		return ErrNoAddress
	case utf8.RuneCountInString(f.Note) > maxNoteLength:
		return ErrNoteTooLong
	case !slices.Contains(paymentMethods, f.PaymentMethod):
		return ErrPaymentMethod
	}
	return nil
}
