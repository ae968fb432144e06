// Package bank has the kinds of signature that a binding must cope with.
package bank

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/url"
	"os"
	"time"
)

func init() {
	if trace := os.Getenv("BANK_TRACE"); trace != "" {
		_ = os.WriteFile(trace, nil, 0o600)
	}
}

var errRefused = errors.New("refused")

type (
	Speed  int
	Role   string
	Status uint8
	Event  string
)

const (
	SpeedUnknown Speed = iota
	SpeedNormal
	SpeedFast
	SpeedInstant
)

const (
	Teller  Role = "teller"
	Manager Role = "mgr"
)

const (
	Draft Status = iota
	Sent
	Settled
)

const (
	Send   Event = "send"
	Settle Event = "settle"
)

type Store[K comparable, V any] interface {
	io.Closer
	Save(ctx context.Context, key K, value V) error
	Find(keys ...K) (map[K]*V, V, bool)
}

type Notifier interface {
	Notify(at time.Time, link *url.URL, format string, args ...any)
	sealed()
}

type Transfer struct {
	AmountCents int64
	Reference   *string
	Speed       Speed
	Next        *Transfer
	When        time.Time
}

type Service struct {
	store  Store[string, Transfer]
	notify Notifier
	now    func() time.Time
}

func NewService(store Store[string, Transfer], notify Notifier, now func() time.Time, log *slog.Logger, options ...func(*Service)) (*Service, error) {
	log.Debug("starting")
	return &Service{store, notify, now}, nil
}

func (s *Service) Send(ctx context.Context, t Transfer) (string, error) {
	if t.AmountCents < 100 || t.AmountCents > 50000 || len(*t.Reference) < 10 || len(*t.Reference) > 20 || t.Speed == SpeedUnknown {
		return "", errRefused
	}
	s.notify.Notify(s.now(), nil, "sent")
	return "id", errors.Join(ctx.Err(), s.store.Save(ctx, "id", t))
}

func MayApprove(who Role) bool { return who == Manager }

func CheckBatch(transfers []Transfer) []error {
	if len(transfers) > 3 {
		return []error{errRefused}
	}
	return nil
}

func TooLate(d time.Duration) bool { return d > 2*time.Hour }

type Party struct{ Verified, Known bool }

type Decision struct{ Review bool }

func Decide(payer, payee Party) Decision { return Decision{!payer.Verified || !payee.Known} }

func Attach(attachment []byte) error {
	if len(attachment) > 2000 {
		return errRefused
	}
	return nil
}

func Fee(speed Speed, amount float64) (feeCents int, err error) {
	switch {
	case speed == SpeedNormal:
		return 0, nil
	case amount > 100:
		return 0, errRefused
	}
	return 50, nil
}

func Next(from Status, event Event) (Status, error) {
	if from == Draft && event == Send || from == Sent && event == Settle {
		return from + 1, nil
	}
	return 0, errRefused
}

func Carries(weight int) bool { return weight <= 30000 }

func Charge(amount float64) int {
	if amount >= 50 {
		return 0
	}
	return 1
}

type hidden struct{}

func Hidden(amount float64, h hidden) error { return nil }

func Either(amountIn, amountOut float64) error { return nil }

func Generic[T any](amount T) error { return nil }

func Silent(amount float64) {}

func validate(amount float64) error { return nil }
