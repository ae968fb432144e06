package webshop

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"time"
)

//go:embed web
var web embed.FS

// Change is a named edit of the shop, such as a later release might bring.
type Change struct {
	Name string
	Doc  string
	// Regression is true if the change breaks the shop for its users, and false if they lose nothing by it.
	Regression bool

	edits []edit
}

// Changes lists the changes that [New] knows: the harmless ones, then the regressions.
func Changes() []Change {
	broken := regressions()
	for i := range broken {
		broken[i].Regression = true
	}
	return append(harmlessChanges(), broken...)
}

func change(name, doc string, edits ...edit) Change {
	return Change{Name: name, Doc: doc, edits: edits}
}

// build is all of the shop that a change can edit.
type build struct {
	files             map[string]string // the folder web, by file name
	products          []product
	couponPercent     int
	maxPasswordLength int
	wrappers          []wrapper
}

type edit func(*build) error

type wrapper struct {
	route string
	wrap  func(next http.Handler) http.Handler
}

func newBuild(changes []string) (*build, error) {
	b := &build{files: map[string]string{}, products: catalogue(), couponPercent: 10, maxPasswordLength: 64}
	entries, err := web.ReadDir("web")
	if err != nil {
		return nil, fmt.Errorf("listing the pages: %w", err)
	}
	for _, entry := range entries {
		text, err := fs.ReadFile(web, "web/"+entry.Name())
		if err != nil {
			return nil, fmt.Errorf("reading the pages: %w", err)
		}
		b.files[entry.Name()] = string(text)
	}
	for _, name := range changes {
		if err := b.apply(name); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *build) apply(name string) error {
	var known []string
	for _, c := range Changes() {
		known = append(known, c.Name)
		if c.Name != name {
			continue
		}
		for _, edit := range c.edits {
			if err := edit(b); err != nil {
				return fmt.Errorf("applying the change %s: %w", name, err)
			}
		}
		return nil
	}
	slices.Sort(known)
	return fmt.Errorf("unknown change %q; known: %s", name, strings.Join(known, ", "))
}

func (b *build) wrapRoutes(routes map[string]http.Handler) error {
	for _, w := range b.wrappers {
		if routes[w.route] == nil {
			return fmt.Errorf("a change names the route %q, which the shop does not have", w.route)
		}
		routes[w.route] = w.wrap(routes[w.route])
	}
	return nil
}

// replace changes every occurrence of old in one of the files.
func replace(file, old, with string) edit {
	return func(b *build) error {
		if !strings.Contains(b.files[file], old) {
			return fmt.Errorf("%s does not contain %q", file, old)
		}
		b.files[file] = strings.ReplaceAll(b.files[file], old, with)
		return nil
	}
}

func set(assign func(*build)) edit {
	return func(b *build) error {
		assign(b)
		return nil
	}
}

// intercept puts handle in front of a route.
func intercept(route string, handle func(w http.ResponseWriter, r *http.Request, next http.Handler)) edit {
	wrap := func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, next) })
	}
	return set(func(b *build) { b.wrappers = append(b.wrappers, wrapper{route, wrap}) })
}

func delay(route string, by time.Duration) edit {
	return intercept(route, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		// The server notices that a client has left only once the body is read.
		_ = r.ParseForm()
		select {
		case <-time.After(by):
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}
