package bookshop_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
)

const afterFirstReview = "YWZ0ZXI6MQ"

func TestUnknownFaultListsTheKnownOnes(t *testing.T) {
	_, err := bookshop.New("typo")
	require.ErrorContains(t, err, `unknown fault "typo"`)
	require.ErrorContains(t, err, bookshop.Faults()[0].Name)
}

func TestCorrectService(t *testing.T) {
	for name, tc := range map[string]struct {
		call   call
		status int
		body   string
	}{
		"health is public":       {get("/health").as(""), 200, `"ok"`},
		"unknown path":           {get("/shelves"), 404, "not_found"},
		"unclean path":           {get("/books//reviews"), 404, "not_found"},
		"unknown method":         {del("/books"), 405, "method_not_allowed"},
		"unknown field":          {newBook(`"Title":"x"`), 400, "unknown field"},
		"null body":              {post("/authors", "null"), 400, "must be an object"},
		"text after the body":    {post("/authors", `{"name":"Ada"} x`), 400, "well-formed"},
		"null item":              {newBook(`"tags":[null]`), 400, "must be a string"},
		"charset":                {newAuthor("Ada").typed("application/json; charset=utf-8"), 201, "Ada"},
		"read-only field":        {newBook(`"id":1`), 201, `"id":25`},
		"inexact binary price":   {newBook(`"price":19.99`), 201, "19.99"},
		"fields of two payments": {newOrder(`"payment":{"method":"invoice","company":"A","holder":"B"}`), 400, "holder"},
		"order total":            {newOrder(`"items":[{"bookId":2,"quantity":3}]`), 201, `"total":26.97`},
		"repeated parameter":     {get("/books?limit=1&limit=2"), 400, "more than once"},
		"empty parameter":        {get("/books?minPrice="), 400, "must be a number"},
		"filters combine":        {get("/books?q=SALT&minPrice=10&maxPrice=42"), 200, `"total":3`},
		"first page of reviews":  {get("/books/1/reviews?limit=1"), 200, afterFirstReview},
		"last page of reviews":   {get("/books/1/reviews?limit=2&cursor=" + afterFirstReview), 200, `"nextCursor":null`},
		"invented cursor":        {get("/books/1/reviews?cursor=x"), 400, "nextCursor"},
	} {
		t.Run(name, func(t *testing.T) {
			got := play(t, []call{tc.call})
			assert.Equal(t, tc.status, got.status)
			assert.Equal(t, "application/json", got.contentType)
			assert.Contains(t, got.body, tc.body)
			assert.Equal(t, tc.status == http.StatusMethodNotAllowed, got.allow != "")
		})
	}
}

func TestConcurrentCallersCannotShareAnISBN(t *testing.T) {
	h, err := bookshop.New()
	require.NoError(t, err)
	var wg sync.WaitGroup
	for range 50 {
		wg.Go(func() { newBook("").on(h) })
	}
	wg.Wait()
	assert.Contains(t, get("/books?q=Tides").on(h).Body.String(), `"total":1}`)
}
