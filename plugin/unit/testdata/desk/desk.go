// Package desk has functions whose names could be read the wrong way round, and some that trip a fake.
package desk

import (
	"errors"
	"io"
)

var errRefused = errors.New("refused")

func refusedUnless(fine bool) error {
	if fine {
		return nil
	}
	return errRefused
}

func Cancel(open, signedIn bool) error { return refusedUnless(open && signedIn) }

func CancelOrder(open, signedIn bool) error { return refusedUnless(!open || !signedIn) } // Wrong on purpose.

func Use(open, signedIn bool) error { return refusedUnless(!open || !signedIn) }

func Reject(spam, reported bool) error { return refusedUnless(spam && reported) }

func Discard(items int) error { return refusedUnless(items > 5) }

func Review(verified, known bool) bool { return !verified || !known }

func Ship(blocked, unpaid bool) bool { return !blocked && !unpaid }

func ShipOrder(banned, paid bool) bool { return !banned && paid }

func DepositTooLow(deposit float64) bool { return deposit < 10 }

func Discount(rate float64) error { return refusedUnless(rate <= 0.5) }

func Load(weight float64) error { return refusedUnless(weight <= 30) }

func Truncate(title string) string { return title[:min(len(title), 50)] }

type User struct{ Name string }

type Users interface {
	Begin() (Users, error)
	Find(id string) (*User, error)
	Notes() (map[string]string, func(), *int, io.ReadCloser)
}

func Rename(users Users, id, nickname string) error {
	users, _ = users.Begin()
	notes, done, count, text := users.Notes()
	defer done()
	user, _ := users.Find(id)
	user.Name, notes[id], *count = nickname, nickname, 1
	return errors.Join(text.Close(), refusedUnless(len(nickname) <= 12))
}

func Label(nickname string) error {
	_ = make([]byte, 12-len(nickname)) // It panics on a long one.
	return nil
}

func Crash(nickname string) error { panic("always") }
