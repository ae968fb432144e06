// Package webshop is a small shop with pages, forms and a little script, for browser tests to run against.
//
// requirements.md says what it does. [New] can apply named [Changes] to it: harmless ones, which a healer
// should follow, and regressions, which it must leave failing.
package webshop

import (
	"net/http"
	"sync"
)

type shop struct {
	*build
	pages pages

	mu       sync.Mutex
	sessions map[string]*session
}

// New returns the shop with the named changes applied in order. All state belongs to a browser session and
// stays in memory, so tests do not affect one another. An unknown change, or one that finds nothing to
// change, is an error.
func New(changes ...string) (http.Handler, error) {
	b, err := newBuild(changes)
	if err != nil {
		return nil, err
	}
	parsed, err := parsePages(b.files)
	if err != nil {
		return nil, err
	}
	s := &shop{build: b, pages: parsed, sessions: map[string]*session{}}

	routes := map[string]http.Handler{
		"GET /shop.css":               s.asset("shop.css", "text/css"),
		"GET /shop.js":                s.asset("shop.js", "text/javascript"),
		"GET /{$}":                    s.visited(s.showCatalogue),
		"GET /api/cart":               s.visited(func(v visit) { s.replyWithCount(v, "") }),
		"POST /api/cart":              s.visited(s.addToCart),
		"GET /cart":                   s.visited(s.show("cart.html")),
		"POST /cart/{product}":        s.visited(s.setQuantity),
		"POST /cart/{product}/remove": s.visited(s.removeFromCart),
		"POST /coupon":                s.visited(s.applyCoupon),
		"GET /signup":                 s.visited(s.show("signup.html")),
		"POST /signup":                s.visited(s.signUp),
		"GET /signin":                 s.visited(s.show("signin.html")),
		"POST /signin":                s.visited(s.signIn),
		"POST /signout":               s.visited(s.signOut),
		"GET /account":                s.visited(s.showAccount),
		"GET /checkout":               s.visited(s.show("checkout.html")),
		"POST /checkout":              s.visited(s.placeOrder),
		"GET /confirmation":           s.visited(s.showConfirmation),
	}
	if err := b.wrapRoutes(routes); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	return mux, nil
}
