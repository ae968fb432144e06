package bookshop

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"
)

type author struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	Country   string `json:"country,omitempty"`
	CreatedAt string `json:"createdAt"`
}

var countryPattern = regexp.MustCompile(`^[A-Z]{2}$`)

func (s *shop) readAuthor(r *request) (author, error) {
	return readBody(s, r, func(o *object) (a author) {
		o.ignore("id", "createdAt")
		required(o, "name", &a.Name, text(pick(s, 1, "empty-name-accepted", 0), pick(s, 80, "longest-name-refused", 79)))
		optional(o, "country", &a.Country, matching(anyText, countryPattern))
		return a
	})
}

func (s *shop) listAuthors(r *request) (reply, error) {
	q := r.query()
	w := s.readWindow(q, defaultLimit, pick[int64](s, maxLimit, "largest-limit-refused", maxLimit-1))
	if q.err != nil {
		return reply{}, q.err
	}
	authors := s.authors.all()
	s.crashIf("crash-offset-past-end", w.offset > int64(len(authors)))
	return respond(http.StatusOK, pageOf(authors, w))
}

func (s *shop) createAuthor(r *request) (reply, error) {
	a, err := s.readAuthor(r)
	if err != nil {
		return reply{}, err
	}
	a.ID = s.authors.nextID()
	a.CreatedAt = pick(s, now(), "timestamp-without-zone", time.Now().Format("2006-01-02T15:04:05"))
	s.authors.put(a.ID, a)
	return created(fmt.Sprintf("/authors/%d", a.ID), a)
}

func (s *shop) getAuthor(r *request) (reply, error) {
	a, err := find(r, "author", &s.authors)
	if err != nil {
		s.crashIf("crash-unknown-author", hasStatus(err, http.StatusNotFound))
		return reply{}, err
	}
	return respond(http.StatusOK, a)
}

func (s *shop) deleteAuthor(r *request) (reply, error) {
	a, err := find(r, "author", &s.authors)
	if err != nil {
		return reply{}, err
	}
	hasBooks := slices.ContainsFunc(s.books.all(), func(b book) bool { return b.AuthorID == a.ID })
	if hasBooks && !s.has("author-with-books-deleted") {
		return reply{}, conflict("the author still has books")
	}
	if !s.has("author-delete-not-saved") {
		delete(s.authors.rows, a.ID)
	}
	return noContent, nil
}
