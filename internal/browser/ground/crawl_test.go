package ground_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPagesBeyondTheLimitAreCounted(t *testing.T) {
	wide := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<h1>Shelves</h1>")
		for i := 0; r.URL.Path == "/" && i < 34; i++ {
			fmt.Fprintf(w, `<a href="/shelf%[1]d">Shelf %[1]d</a> `, i)
		}
	}))
	defer wide.Close()
	p := newProject(t, "typescript", &library{})
	p.browser.BaseURL = wide.URL

	messages := p.generate(document("Shelves", `WHEN the visitor opens the home page THEN the system SHALL show "Shelves".`))
	assert.Contains(t, messages["crawl-capped"], "only the first 30 pages were searched for the steps' elements, and 5 were not")
}
