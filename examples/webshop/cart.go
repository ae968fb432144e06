package webshop

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const (
	maxQuantity = 10
	couponCode  = "WELCOME10"
)

type cart struct {
	Lines                  []line
	Count                  int
	Goods, Discount, Total cents
}

type line struct {
	product
	Quantity int
	Amount   cents
}

func (s *shop) cartOf(current *session) cart {
	var c cart
	for _, p := range s.products {
		if quantity := current.quantities[p.ID]; quantity > 0 {
			amount := p.Price * cents(quantity)
			c.Lines = append(c.Lines, line{product: p, Quantity: quantity, Amount: amount})
			c.Count += quantity
			c.Goods += amount
		}
	}
	if current.hasCoupon {
		c.Discount = c.Goods * cents(s.couponPercent) / 100
	}
	c.Total = c.Goods - c.Discount
	return c
}

func (s *shop) addToCart(v visit) {
	at := slices.IndexFunc(s.products, func(p product) bool { return p.ID == v.r.Form.Get("product") })
	if at < 0 {
		http.Error(v.w, "There is no such product", http.StatusNotFound)
		return
	}
	added := s.products[at]
	message := fmt.Sprintf("You can order at most %d of each product", maxQuantity)
	if v.quantities[added.ID] < maxQuantity {
		v.quantities[added.ID]++
		message = added.Name + " was added to your cart"
	}
	s.replyWithCount(v, message)
}

func (s *shop) replyWithCount(v visit, message string) {
	v.w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(v.w).Encode(struct {
		Message string `json:"message"`
		Count   int    `json:"count"`
	}{message, s.cartOf(v.session).Count})
}

func (s *shop) setQuantity(v visit) {
	id, f := v.r.PathValue("product"), v.form()
	quantity, err := strconv.Atoi(f.text("quantity"))
	f.check("quantity", err == nil && quantity >= 1 && quantity <= maxQuantity, fmt.Sprintf("Choose a quantity from 1 to %d", maxQuantity))
	switch {
	case v.quantities[id] == 0:
		v.redirect("/cart", "That product is not in your cart")
	case f.refused():
		s.render(v, "cart.html", view{Form: f})
	default:
		v.quantities[id] = quantity
		v.redirect("/cart", "Cart updated")
	}
}

func (s *shop) removeFromCart(v visit) {
	delete(v.quantities, v.r.PathValue("product"))
	v.redirect("/cart", "Cart updated")
}

func (s *shop) applyCoupon(v visit) {
	f := v.form()
	f.check("coupon", strings.EqualFold(f.text("coupon"), couponCode), "This coupon is not valid")
	if f.refused() {
		s.render(v, "cart.html", view{Form: f})
		return
	}
	v.hasCoupon = true
	v.redirect("/cart", "Coupon applied")
}
