package shop

import (
	"errors"
	"fmt"
	"slices"
)

const (
	minQuantity   = 1
	maxQuantity   = 20
	couponPercent = 10
)

// The reasons to leave a cart as it is.
var (
	ErrQuantity   = fmt.Errorf("the quantity must be between %d and %d", minQuantity, maxQuantity)
	ErrOutOfStock = errors.New("the product is out of stock")
	ErrCoupon     = errors.New("the coupon must be active, and the customer signed in")
)

// Customer is the owner of a cart.
type Customer struct {
	SignedIn   bool
	PastOrders int
}

// Product is something that the shop sells.
type Product struct {
	Name    string
	Price   Cents
	Weight  Grams
	InStock bool
}

// Coupon is an offer of a discount.
type Coupon struct {
	Active bool
}

// Line is one product in a cart.
type Line struct {
	Product  Product
	Quantity int
}

// Cart holds what a customer means to buy. The zero value is a guest's empty cart.
type Cart struct {
	Customer Customer

	lines      []Line
	discounted bool
}

// Put sets the quantity of a product, in place of any that the cart holds.
func (c *Cart) Put(product Product, quantity int) error {
	if quantity < minQuantity || quantity > maxQuantity {
		return ErrQuantity
	}
	if !product.InStock {
		return ErrOutOfStock
	}
	c.Remove(product)
	c.lines = append(c.lines, Line{Product: product, Quantity: quantity})
	return nil
}

// Remove takes a product out of the cart, if it is there.
func (c *Cart) Remove(product Product) {
	c.lines = slices.DeleteFunc(c.lines, func(line Line) bool { return line.Product.Name == product.Name })
}

// Lines returns a copy of the cart's content.
func (c *Cart) Lines() []Line {
	return slices.Clone(c.lines)
}

// Redeem applies a coupon. A second one adds nothing.
func (c *Cart) Redeem(coupon Coupon) error {
	if coupon.Active && c.Customer.SignedIn {
		c.discounted = true
		return nil
	}
	return ErrCoupon
}

// Total is the price of the products, less any discount.
func (c *Cart) Total() Cents {
	var total Cents
	for _, line := range c.lines {
		total += line.Product.Price * Cents(line.Quantity)
	}
	if c.discounted {
		total -= total * couponPercent / 100
	}
	return total
}

// Weight is that of all the products together.
func (c *Cart) Weight() Grams {
	var weight Grams
	for _, line := range c.lines {
		weight += line.Product.Weight * Grams(line.Quantity)
	}
	return weight
}
