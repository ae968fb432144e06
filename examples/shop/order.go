package shop

import (
	"errors"
	"fmt"
)

// The reasons to leave an order as it is.
var (
	ErrStatus          = errors.New("the status of the order does not allow it")
	ErrNotManager      = errors.New("only a manager can refund an order")
	ErrNothingToRefund = errors.New("the order is not paid, or was refunded before")
)

// Status is a stage in the life of an order.
type Status string

// The statuses.
const (
	Pending   Status = "Pending"
	Paid      Status = "Paid"
	Shipped   Status = "Shipped"
	Delivered Status = "Delivered"
	Cancelled Status = "Cancelled"
)

// Event is something that happens to an order.
type Event string

// The events.
const (
	Pay     Event = "pay"
	Ship    Event = "ship"
	Deliver Event = "deliver"
	Cancel  Event = "cancel"
)

// lifeCycle holds every change of status that is allowed.
var lifeCycle = map[Status]map[Event]Status{
	Pending: {Pay: Paid, Cancel: Cancelled},
	Paid:    {Ship: Shipped, Cancel: Cancelled},
	Shipped: {Deliver: Delivered},
}

// Role says what a person may do.
type Role string

// The roles.
const (
	Buyer   Role = "buyer"
	Clerk   Role = "clerk"
	Manager Role = "manager"
)

// Order is a purchase. [CheckOut] makes one.
type Order struct {
	Form Form
	// Total is the price of the products, without Shipping.
	Total, Shipping Cents
	// HeldForReview marks the order for a clerk's attention.
	HeldForReview bool

	status  Status
	balance Cents
}

// Status tells how far the order is.
func (o *Order) Status() Status {
	return o.status
}

// Balance is what the customer has paid, and has not got back.
func (o *Order) Balance() Cents {
	return o.balance
}

// Apply moves the order on, or returns [ErrStatus].
func (o *Order) Apply(event Event) error {
	next, allowed := lifeCycle[o.status][event]
	if !allowed {
		return fmt.Errorf("cannot %s an order that is %s: %w", event, o.status, ErrStatus)
	}
	if event == Pay {
		o.balance = o.Total + o.Shipping
	}
	o.status = next
	return nil
}

// Refund pays back the balance.
func (o *Order) Refund(by Role) error {
	if by != Manager {
		return ErrNotManager
	}
	if o.balance == 0 {
		return ErrNothingToRefund
	}
	o.balance = 0
	return nil
}
