package shop_test

import (
	"errors"
	"fmt"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/examples/shop"
)

// histories lead a new order to each status, so that no step needs a back door.
var histories = map[shop.Status][]shop.Event{
	shop.Pending:   nil,
	shop.Paid:      {shop.Pay},
	shop.Shipped:   {shop.Pay, shop.Ship},
	shop.Delivered: {shop.Pay, shop.Ship, shop.Deliver},
	shop.Cancelled: {shop.Cancel},
}

func orderIn(status shop.Status) (*shop.Order, error) {
	cart, err := filledCart()
	if err != nil {
		return nil, err
	}
	order, err := shop.CheckOut(cart, form)
	if err != nil {
		return nil, err
	}
	for _, event := range histories[status] {
		if err := order.Apply(event); err != nil {
			return nil, fmt.Errorf("making an order that is %s: %w", status, err)
		}
	}
	return order, expect("status", order.Status(), status)
}

type orderSteps struct {
	order  *shop.Order
	before shop.Order
	change attempt
}

func defineOrderSteps(scenario *godog.ScenarioContext) {
	s := &orderSteps{}

	scenario.Given(`^the order is in the state "(\w+)"$`, func(status string) error { return s.start(shop.Status(status)) })
	scenario.Given(`^the order is shipped$`, func() error { return s.start(shop.Shipped) })
	scenario.Given(`^the order is not shipped$`, func() error { return s.start(shop.Pending) })
	scenario.When(`^the customer pays$`, func() { s.apply(shop.Pay) })
	scenario.When(`^the customer (?:cancels|tries to cancel an order)$`, func() { s.apply(shop.Cancel) })
	scenario.When(`^the clerk ships the order$`, func() { s.apply(shop.Ship) })
	scenario.When(`^the carrier delivers the order$`, func() { s.apply(shop.Deliver) })
	scenario.Then(`^the order is in the state "(\w+)"$`, func(status string) error { return expect("status", s.order.Status(), shop.Status(status)) })
	scenario.Then(`^the order is cancelled$`, func() error { return expect("status", s.order.Status(), shop.Cancelled) })

	scenario.When(`^a manager tries to refund an order$`, func() error { return s.refund(shop.Manager) })
	scenario.When(`^someone who is not a manager tries to refund an order$`, func() error { return s.refund(shop.Buyer, shop.Clerk) })
	scenario.Then(`^the order is refunded$`, func() error {
		return errors.Join(s.change.is("accepted"), expect("balance", s.order.Balance(), 0))
	})
	scenario.Then(`^the attempt is refused$`, func() error {
		return errors.Join(s.change.is("refused"), expect("order", *s.order, s.before))
	})
}

func (s *orderSteps) start(status shop.Status) error {
	order, err := orderIn(status)
	if err != nil {
		return err
	}
	s.order, s.before = order, *order
	return nil
}

func (s *orderSteps) apply(event shop.Event) {
	s.change = tried(s.order.Apply(event), shop.ErrStatus)
}

// refund has each role try to refund a paid order, until one succeeds.
func (s *orderSteps) refund(roles ...shop.Role) error {
	if err := s.start(shop.Paid); err != nil {
		return err
	}
	for _, role := range roles {
		if s.change = tried(s.order.Refund(role), shop.ErrNotManager); s.change.err == nil {
			break
		}
	}
	return nil
}
