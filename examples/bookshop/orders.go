package bookshop

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	placed    = "placed"
	cancelled = "cancelled"
)

var uuid = anyText.that("be a UUID", regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`).MatchString)

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // documented never to fail
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

func (s *shop) listOrders(r *request) (reply, error) {
	q, status := r.query(), ""
	param(q, "status", &status, enum(placed, cancelled))
	w := s.readWindow(q, defaultLimit, maxLimit)
	if q.err != nil {
		return reply{}, q.err
	}
	return respond(http.StatusOK, pageOf(where(s.orders, func(v order) bool {
		return (v.owner == r.caller || s.has("others-orders-listed")) && (status == "" || v.Status == status)
	}), w))
}

func (s *shop) createOrder(r *request) (reply, error) {
	s.crashIf("crash-malformed-json", !json.Valid(r.body))
	v, err := readBody(s, r, s.readOrder)
	if err != nil {
		return reply{}, err
	}
	var total int64
	for _, item := range v.Items {
		b, ok := s.books.rows[item.BookID]
		if !ok {
			return reply{}, unknownReference("book", item.BookID)
		}
		total += cents(b.Price) * item.Quantity
	}
	v.ID, v.Status, v.Total, v.CreatedAt, v.owner = newUUID(), placed, float64(total)/100, now(), r.caller
	s.orders = append(s.orders, v)
	if s.has("internal-field-returned") {
		return created("/orders/"+v.ID, struct {
			order
			Owner string `json:"owner"`
		}{v, v.owner})
	}
	return created("/orders/"+v.ID, v)
}

// findOrder returns the stored order. Someone else's is not found, so that its
// existence stays private.
func (s *shop) findOrder(r *request, anyOwner bool) (*order, error) {
	id, err := parseParam("orderId", r.PathValue("orderId"), uuid)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.orders, func(v order) bool {
		return strings.EqualFold(v.ID, id) && (v.owner == r.caller || anyOwner)
	})
	if i < 0 {
		return nil, notFound("order")
	}
	return &s.orders[i], nil
}

func (s *shop) getOrder(r *request) (reply, error) {
	v, err := s.findOrder(r, s.has("others-order-read"))
	if err != nil {
		return reply{}, err
	}
	if s.has("number-sent-as-string") {
		return respond(http.StatusOK, struct {
			*order
			Total float64 `json:"total,string"`
		}{v, v.Total})
	}
	rep, err := respond(http.StatusOK, v)
	if s.has("json-sent-as-text") {
		rep.header.Set("Content-Type", "text/plain; charset=utf-8")
	}
	return rep, err
}

func (s *shop) cancelOrder(r *request) (reply, error) {
	v, err := s.findOrder(r, s.has("others-order-cancelled"))
	if err != nil {
		return reply{}, err
	}
	if v.Status != placed && !s.has("cancel-repeats") {
		return reply{}, conflict("the order is already cancelled")
	}
	v.Status = pick(s, cancelled, "status-outside-enum", "CANCELLED")
	return respond(http.StatusOK, v)
}
