package bookshop

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
)

// readWholeBook reads a body that has every required field over base.
func (s *shop) readWholeBook(r *request, base book) (book, error) {
	return readBody(s, r, func(o *object) book {
		o.ignore("id", "createdAt")
		return s.readBook(o, base)
	})
}

// checkBook applies the rules that depend on other rows. A new book has no ID yet.
func (s *shop) checkBook(b book) error {
	if _, ok := s.authors.rows[b.AuthorID]; !ok && !s.has("unknown-author-accepted") {
		return unknownReference("author", b.AuthorID)
	}
	taken := slices.ContainsFunc(s.books.all(), func(other book) bool { return other.ISBN == b.ISBN && other.ID != b.ID })
	s.crashIf("crash-repeated-isbn", taken)
	if taken && (b.ID == 0 || !s.has("update-repeats-isbn")) {
		return conflict("another book has this ISBN")
	}
	return nil
}

func (s *shop) createBook(r *request) (reply, error) {
	b, err := s.readWholeBook(r, s.blankBook())
	if err != nil {
		return reply{}, err
	}
	if err := s.checkBook(b); err != nil {
		return reply{}, err
	}
	b.ID, b.CreatedAt = s.books.nextID(), now()
	s.books.put(b.ID, b)
	if s.has("location-missing") {
		return respond(http.StatusCreated, b)
	}
	return created(fmt.Sprintf("/books/%d", b.ID), b)
}

func (s *shop) getBook(r *request) (reply, error) {
	b, err := find(r, "book", &s.books)
	if err != nil {
		s.crashIf("crash-malformed-id", hasStatus(err, http.StatusBadRequest))
		return reply{}, err
	}
	return respond(http.StatusOK, b)
}

func (s *shop) replaceBook(r *request) (reply, error) {
	old, err := find(r, "book", &s.books)
	if err != nil {
		return reply{}, err
	}
	b, err := s.readWholeBook(r, pick(s, s.blankBook(), "put-merges", old))
	if err != nil {
		return reply{}, err
	}
	b.ID, b.CreatedAt = old.ID, pick(s, old.CreatedAt, "put-resets-created-at", now())
	if err := s.checkBook(b); err != nil {
		return reply{}, err
	}
	s.books.put(b.ID, b)
	return respond(http.StatusOK, b)
}

func (s *shop) updateBook(r *request) (reply, error) {
	old, err := find(r, "book", &s.books)
	if err != nil {
		return reply{}, err
	}
	old.Tags = pick(s, old.Tags, "patch-clears-tags", []string{})
	b, err := readBody(s, r, func(o *object) book {
		s.crashIf("crash-empty-patch", len(o.fields) == 0)
		o.partial = true
		return s.readBook(o, old)
	})
	if err != nil {
		return reply{}, err
	}
	if err := s.checkBook(b); err != nil {
		return reply{}, err
	}
	if !s.has("patch-not-saved") {
		s.books.put(b.ID, b)
	}
	return respond(http.StatusOK, b)
}

func (s *shop) deleteBook(r *request) (reply, error) {
	b, err := find(r, "book", &s.books)
	if err != nil {
		return reply{}, err
	}
	ofBook := func(v review) bool { return v.BookID == b.ID }
	s.crashIf("crash-delete-reviewed-book", slices.ContainsFunc(s.reviews.all(), ofBook))
	maps.DeleteFunc(s.reviews.rows, func(_ int64, v review) bool { return ofBook(v) })
	delete(s.books.rows, b.ID)
	if s.has("deleted-book-still-listed") {
		s.ghosts = append(s.ghosts, b)
	}
	return noContent, nil
}
