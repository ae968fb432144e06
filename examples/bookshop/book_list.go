package bookshop

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
)

// A bookFilter matches every book on the fields that are zero.
type bookFilter struct {
	genre, search      string
	authorID           int64
	inPrint            *bool
	minPrice, maxPrice *float64
}

func (s *shop) readBookFilter(q *query) (f bookFilter) {
	bound := pointer(anyNumber.that("be at least 0", func(v float64) bool { return v >= 0 }))
	param(q, "genre", &f.genre, enum(genres...))
	param(q, "authorId", &f.authorID, reference)
	param(q, "inPrint", &f.inPrint, pointer(boolean))
	param(q, "minPrice", &f.minPrice, bound)
	param(q, "maxPrice", &f.maxPrice, bound)
	param(q, "q", &f.search, text(1, 50))

	s.crashIf("crash-quote-in-search", strings.Contains(f.search, "'"))
	s.crashIf("crash-id-above-int32", f.authorID > math.MaxInt32)
	if s.has("genre-filter-ignored") {
		f.genre = ""
	}
	if s.has("false-filter-ignored") && f.inPrint != nil && !*f.inPrint {
		f.inPrint = nil
	}
	if s.has("max-price-lost-with-min") && f.minPrice != nil {
		f.maxPrice = nil
	}
	return f
}

func (s *shop) bookMatcher(f bookFilter) func(book) bool {
	fold := pick(s, strings.ToLower, "search-case-sensitive", strings.Clone)
	return func(b book) bool {
		return (f.genre == "" || b.Genre == f.genre) &&
			(f.authorID == 0 || b.AuthorID == f.authorID) &&
			(f.inPrint == nil || b.InPrint == *f.inPrint) &&
			(f.minPrice == nil || pick(s, b.Price >= *f.minPrice, "min-price-exclusive", b.Price > *f.minPrice)) &&
			(f.maxPrice == nil || b.Price <= *f.maxPrice) &&
			strings.Contains(fold(b.Title), fold(f.search))
	}
}

func (s *shop) sortBooks(books []book, by string) {
	field, descending := strings.CutPrefix(by, "-")
	slices.SortFunc(books, func(a, b book) int {
		var c int
		switch {
		case field == "title":
			c = cmp.Compare(a.Title, b.Title)
		case field == "price" && s.has("price-sorted-as-text"):
			c = cmp.Compare(fmt.Sprint(a.Price), fmt.Sprint(b.Price))
		case field == "price":
			c = cmp.Compare(a.Price, b.Price)
		}
		if descending && !s.has("descending-sort-ignored") {
			c = -c
		}
		return cmp.Or(c, cmp.Compare(a.ID, b.ID))
	})
}

func (s *shop) listBooks(r *request) (reply, error) {
	q := r.query()
	matches := s.bookMatcher(s.readBookFilter(q))
	var sortBy string
	param(q, "sort", &sortBy, enum("title", "-title", "price", "-price"))
	w := s.readWindow(q, pick[int64](s, defaultLimit, "default-limit-wrong", 10), pick[int64](s, maxLimit, "limit-uncapped", unbounded))
	if q.err != nil {
		return reply{}, q.err
	}
	if s.has("offset-counts-pages") {
		w.offset *= w.limit
	}

	books := append(s.books.all(), s.ghosts...)
	s.sortBooks(books, sortBy)
	p := pageOf(where(books, matches), w)
	if s.has("filter-after-paging") {
		p.Items = where(pageOf(books, w).Items, matches)
	}
	if s.has("total-counts-page") {
		p.Total = len(p.Items)
	}
	if s.has("list-omits-isbn") {
		for i := range p.Items {
			p.Items[i].ISBN = ""
		}
	}
	return respond(http.StatusOK, p)
}
