package webshop

import (
	"net/mail"
	"strings"
	"unicode/utf8"
)

type account struct {
	Name, Email, Newsletter string

	password string
}

func seededAccounts() map[string]*account {
	const email = "shopper@example.com"
	return map[string]*account{email: {Name: "Test Shopper", Email: email, Newsletter: "Never", password: "plain-linen-42"}}
}

func (s *shop) signUp(v visit) {
	f := v.form()
	email, password := strings.ToLower(f.text("email")), f.values.Get("password")
	address, err := mail.ParseAddress(email)
	length := utf8.RuneCountInString(password)

	f.check("name", f.text("name") != "", "Enter your full name")
	f.check("email", err == nil && address.Address == email, "Enter a valid email address")
	f.check("email", v.accounts[email] == nil, "This email is already registered")
	f.check("password", length >= 8 && length <= s.maxPasswordLength, "The password must be 8 to 64 characters long")
	f.checkChoice("newsletter", "Choose how often you want the newsletter")
	if f.refused() {
		s.render(v, "signup.html", view{Form: f})
		return
	}
	v.customer = &account{Name: f.text("name"), Email: email, Newsletter: f.text("newsletter"), password: password}
	v.accounts[email] = v.customer
	v.redirect("/account", "Your account is ready")
}

func (s *shop) signIn(v visit) {
	f := v.form()
	known := v.accounts[strings.ToLower(f.text("email"))]
	f.check("credentials", known != nil && known.password == f.values.Get("password"), "Wrong email or password")
	if f.refused() {
		s.render(v, "signin.html", view{Form: f})
		return
	}
	v.customer = known
	v.redirect("/account", "Welcome back")
}

func (s *shop) signOut(v visit) {
	v.customer = nil
	v.redirect("/", "You are signed out")
}

func (s *shop) showAccount(v visit) {
	if v.customer == nil {
		v.redirect("/signin", "Please sign in first")
		return
	}
	s.render(v, "account.html", view{})
}
