package bookshop

import "regexp"

type order struct {
	ID          string     `json:"id"`
	Status      string     `json:"status"`
	Items       []lineItem `json:"items"`
	Email       string     `json:"email"`
	DeliverOn   string     `json:"deliverOn,omitempty"`
	GiftMessage *string    `json:"giftMessage,omitempty"`
	Payment     payment    `json:"payment"`
	Total       float64    `json:"total"`
	CreatedAt   string     `json:"createdAt"`

	owner string
}

type lineItem struct {
	BookID   int64 `json:"bookId"`
	Quantity int64 `json:"quantity"`
}

// A payment has the fields of a card or of an invoice, as Method says.
type payment struct {
	Method     string `json:"method"`
	Holder     string `json:"holder,omitempty"`
	CardNumber string `json:"cardNumber,omitempty"`
	Company    string `json:"company,omitempty"`
	TermsDays  int64  `json:"termsDays,omitempty"`
}

var (
	cardPattern = regexp.MustCompile(`^[0-9]{16}$`)
	dateShape   = regexp.MustCompile(`^[0-9]{4}-[0-9]{2}-[0-9]{2}$`)
)

func (s *shop) readOrder(o *object) (v order) {
	o.ignore("id", "status", "total", "createdAt")
	required(o, "items", &v.Items,
		list(record(s.readLineItem), pick(s, 1, "empty-order-accepted", 0), pick(s, 10, "most-items-refused", 9)))
	pick(s, required[string], "email-not-required", optional[string])(o, "email", &v.Email, email)
	optional(o, "deliverOn", &v.DeliverOn, pick(s, date, "impossible-date-accepted", matching(anyText, dateShape)))
	optional(o, "giftMessage", &v.GiftMessage, pointer(text(0, pick(s, 200, "gift-message-unbounded", unbounded))))
	required(o, "payment", &v.Payment, record(s.readPayment))
	return v
}

func (s *shop) readLineItem(o *object) (item lineItem) {
	required(o, "bookId", &item.BookID, reference)
	required(o, "quantity", &item.Quantity, integer(1, pick[int64](s, 20, "quantity-unbounded", unbounded)))
	return item
}

func (s *shop) readPayment(o *object) (p payment) {
	required(o, "method", &p.Method, pick(s, enum("card", "invoice"), "crash-unknown-payment-method", anyText))
	switch p.Method {
	case "card":
		required(o, "holder", &p.Holder, text(1, 60))
		required(o, "cardNumber", &p.CardNumber, matching(anyText, cardPattern))
		p.CardNumber = pick(s, "", "card-number-returned", p.CardNumber)
	case "invoice":
		p.TermsDays = 30
		o.partial = s.has("invoice-company-not-required")
		required(o, "company", &p.Company, text(1, 100))
		optional(o, "termsDays", &p.TermsDays, integer(7, 90))
	default:
		s.crashIf("crash-unknown-payment-method", o.err == nil)
	}
	return p
}
