package shop

import (
	"crypto/rand"
	"errors"
	"fmt"
	"unicode/utf8"
)

const (
	minPasswordLength = 8
	maxPasswordLength = 64
)

// The reasons to refuse a visitor.
var (
	ErrPasswordLength = fmt.Errorf("the password must be %d to %d characters long", minPasswordLength, maxPasswordLength)
	ErrWrongCode      = errors.New("that is not the code in the confirmation email")
)

// Mailer sends the shop's email.
type Mailer interface {
	SendConfirmation(to, code string) error
}

// Account is a visitor's registration. Signing in is outside the sample, so it
// keeps no password.
type Account struct {
	code           string
	termsAccepted  bool
	emailConfirmed bool
}

// Register creates an inactive account, and mails the code that confirms it.
func Register(mailer Mailer, email, password string) (*Account, error) {
	length := utf8.RuneCountInString(password)
	if length < minPasswordLength || length > maxPasswordLength {
		return nil, ErrPasswordLength
	}
	account := &Account{code: rand.Text()}
	if err := mailer.SendConfirmation(email, account.code); err != nil {
		return nil, fmt.Errorf("sending the confirmation email: %w", err)
	}
	return account, nil
}

// AcceptTerms records the visitor's consent.
func (a *Account) AcceptTerms() {
	a.termsAccepted = true
}

// ConfirmEmail takes the code that [Register] mailed.
func (a *Account) ConfirmEmail(code string) error {
	if code != a.code {
		return ErrWrongCode
	}
	a.emailConfirmed = true
	return nil
}

// Active tells whether the registration is complete.
func (a *Account) Active() bool {
	return a.termsAccepted && a.emailConfirmed
}
