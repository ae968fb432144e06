package webshop

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"path"
)

const layoutFile = "layout.html"

// pages holds each page's template, by file name.
type pages map[string]*template.Template

// view is what a template may show.
type view struct {
	Notice   string
	Customer *account
	Cart     cart
	Order    *order
	Products []product
	Form     form
}

func parsePages(files map[string]string) (pages, error) {
	parsed := pages{}
	for name, text := range files {
		if name == layoutFile || path.Ext(name) != ".html" {
			continue
		}
		page, err := template.New(name).Parse(files[layoutFile] + text)
		if err != nil {
			return nil, fmt.Errorf("parsing the page %s: %w", name, err)
		}
		parsed[name] = page
	}
	return parsed, nil
}

func (s *shop) show(page string) func(visit) {
	return func(v visit) { s.render(v, page, view{}) }
}

// render completes the view with what every page shows of the session.
func (s *shop) render(v visit, page string, shown view) {
	shown.Notice, v.notice = v.notice, ""
	shown.Customer, shown.Cart, shown.Order = v.customer, s.cartOf(v.session), v.order
	var body bytes.Buffer
	if err := s.pages[page].Execute(&body, shown); err != nil {
		http.Error(v.w, err.Error(), http.StatusInternalServerError)
		return
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if shown.Form.refused() {
		v.w.WriteHeader(http.StatusUnprocessableEntity)
	}
	_, _ = body.WriteTo(v.w)
}

func (s *shop) asset(name, mediaType string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		_, _ = io.WriteString(w, s.files[name])
	})
}
