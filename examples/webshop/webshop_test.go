package webshop_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/webshop"
)

// newShopper gives a function that posts a form in a session of its own, or gets the page if the form is empty.
func newShopper(t *testing.T, s *site) func(path, form string) string {
	t.Helper()
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	client := http.Client{Jar: jar}
	return func(path, form string) string {
		values, err := url.ParseQuery(form)
		require.NoError(t, err)
		var response *http.Response
		if form == "" {
			response, err = client.Get(s.url + path)
		} else {
			response, err = client.PostForm(s.url+path, values)
		}
		require.NoError(t, err)
		page, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return string(page)
	}
}

func TestAnOrderAddsUp(t *testing.T) {
	visit := newShopper(t, newSite(t))
	visit("/api/cart", "product=teapot")
	assert.Contains(t, visit("/cart/teapot", "quantity=2"), `"total">$80.00<`)
	assert.Contains(t, visit("/coupon", "coupon=welcome10"), `"total">$72.00<`)
	assert.Contains(t, visit("/checkout", "recipient=A&street=B&country=Canada&delivery=express&terms=on"), `"order-total">$81.00<`)
	assert.Contains(t, visit("/cart", ""), "Your cart is empty")
}

func TestTheServerChecksWhatABrowserWouldNotSend(t *testing.T) {
	visit := newShopper(t, newSite(t))
	visit("/api/cart", "product=mug")
	for _, c := range []struct{ path, form, message string }{
		{"/api/cart", "product=piano", "There is no such product"},
		{"/cart/mug", "quantity=11", "Choose a quantity from 1 to 10"},
		{"/cart/lamp", "quantity=1", "That product is not in your cart"},
		{"/signup", "name=+", "Enter your full name"},
		{"/signup", "email=nobody", "Enter a valid email address"},
		{"/signup", "password=1234567", "The password must be 8 to 64 characters long"},
		{"/signup", "newsletter=Daily", "Choose how often you want the newsletter"},
		{"/checkout", "country=Atlantis", "Choose a country"},
	} {
		assert.Contains(t, visit(c.path, c.form), c.message)
	}
}

func TestSessionsShareNothing(t *testing.T) {
	s := newSite(t)
	const signUp = "name=A&email=a@example.com&password=12345678&newsletter=Never"
	first, second := newShopper(t, s), newShopper(t, s)
	first("/api/cart", "product=mug")
	assert.Contains(t, first("/signup", signUp), "Your account is ready")
	assert.Contains(t, first("/signup", signUp), "This email is already registered")
	assert.Contains(t, second("/cart", ""), "Your cart is empty")
	assert.Contains(t, second("/signup", signUp), "Your account is ready")
}

func TestEachChangeAppliesAndIsMeasured(t *testing.T) {
	changes := webshop.Changes()
	for _, change := range changes {
		_, err := webshop.New(change.Name)
		require.NoError(t, err)
		assert.Contains(t, affectedWritten, change.Name)
	}
	assert.Len(t, affectedWritten, len(changes))
}

func TestAChangeThatCannotApplyIsAnError(t *testing.T) {
	_, err := webshop.New("search-id", "search-id")
	require.EqualError(t, err, `applying the change search-id: catalogue.html does not contain " id=\"search\""`)
	_, err = webshop.New("earthquake")
	require.ErrorContains(t, err, `unknown change "earthquake"; known: add-500, add-class,`)
}
