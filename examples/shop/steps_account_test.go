package shop_test

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/examples/shop"
)

const (
	visitorEmail = "visitor@example.com"
	somePassword = "plenty of letters"
)

type email struct {
	code    string
	arrived time.Time
}

// inbox is a [shop.Mailer] that keeps the last email to each address.
type inbox map[string]email

func (i inbox) SendConfirmation(to, code string) error {
	i[to] = email{code: code, arrived: time.Now()}
	return nil
}

type accountSteps struct {
	inbox        inbox
	account      *shop.Account
	started      time.Time
	registration attempt
}

func defineAccountSteps(scenario *godog.ScenarioContext) {
	s := &accountSteps{inbox: inbox{}}

	scenario.When(`^the password is (\d+) characters long$`, func(length int) { s.register(strings.Repeat("a", length)) })
	scenario.When(`^the password is "(.+)" repeated (\d+) times$`, func(text string, times int) { s.register(strings.Repeat(text, times)) })
	scenario.When(`^the password is left empty$`, func() { s.register("") })
	scenario.Then(`^the password is (accepted|refused)$`, func(result string) error { return s.registration.is(result) })

	scenario.When(`^the visitor creates an account$`, s.createAccount)
	scenario.Then(`^the confirmation email arrives within (\d+) seconds$`, s.emailArrivesWithin)

	scenario.Given(`^the visitor accepts the terms$`, s.acceptTerms)
	scenario.Given(`^the visitor does not accept the terms$`, s.createAccount)
	scenario.When(`^the visitor confirms the email$`, func() error { return s.account.ConfirmEmail(s.inbox[visitorEmail].code) })
	scenario.When(`^the visitor does not confirm the email$`, func() { clear(s.inbox) })
	scenario.Then(`^the system activates the account$`, func() error { return expect("active", s.account.Active(), true) })
	scenario.Then(`^the system does not activate the account$`, func() error { return expect("active", s.account.Active(), false) })
}

func (s *accountSteps) register(password string) {
	s.started = time.Now()
	account, err := shop.Register(s.inbox, visitorEmail, password)
	s.account, s.registration = account, tried(err, shop.ErrPasswordLength)
}

func (s *accountSteps) createAccount() error {
	s.register(somePassword)
	return s.registration.err
}

func (s *accountSteps) acceptTerms() error {
	if err := s.createAccount(); err != nil {
		return err
	}
	s.account.AcceptTerms()
	return nil
}

func (s *accountSteps) emailArrivesWithin(seconds int) error {
	confirmation, arrived := s.inbox[visitorEmail]
	if !arrived {
		return errors.New("no email arrived")
	}
	if delay := confirmation.arrived.Sub(s.started); delay > time.Duration(seconds)*time.Second {
		return fmt.Errorf("the email took %s", delay)
	}
	return nil
}
