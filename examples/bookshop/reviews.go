package bookshop

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

type review struct {
	ID        int64   `json:"id"`
	BookID    int64   `json:"bookId"`
	Reviewer  string  `json:"reviewer"`
	Rating    int64   `json:"rating"`
	Comment   *string `json:"comment,omitempty"`
	CreatedAt string  `json:"createdAt"`
}

type reviewPage struct {
	Items      []review `json:"items"`
	NextCursor *string  `json:"nextCursor"`
}

const cursorPrefix = "after:"

func cursorAfter(id int64) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Append(nil, cursorPrefix, id))
}

// cursorID returns 0 for anything that cursorAfter did not make.
func cursorID(cursor string) int64 {
	// Encoding the ID again finds every way in which decoding can fail.
	plain, _ := base64.RawURLEncoding.DecodeString(cursor)
	id, _ := strconv.ParseInt(strings.TrimPrefix(string(plain), cursorPrefix), 10, 64)
	if cursorAfter(id) != cursor {
		return 0
	}
	return id
}

func (s *shop) listReviews(r *request) (reply, error) {
	b, err := find(r, "book", &s.books)
	if err != nil {
		return reply{}, err
	}
	q, limit, cursor := r.query(), int64(10), ""
	param(q, "limit", &limit, integer(1, 50))
	param(q, "cursor", &cursor, anyText.that("come from nextCursor", func(v string) bool { return cursorID(v) > 0 }))
	if q.err != nil {
		return reply{}, q.err
	}
	first := cursorID(cursor) + pick[int64](s, 1, "cursor-repeats-last", 0)
	p := reviewPage{Items: where(s.reviews.all(), func(v review) bool { return v.BookID == b.ID && v.ID >= first })}
	if int64(len(p.Items)) > limit {
		p.Items = p.Items[:limit]
		p.NextCursor = new(cursorAfter(p.Items[limit-1].ID))
	}
	if len(p.Items) == 0 && s.has("empty-list-is-null") {
		p.Items = nil
	}
	return respond(http.StatusOK, p)
}

func (s *shop) readReview(o *object) (v review) {
	o.ignore("id", "bookId", "reviewer", "createdAt")
	rating := integer(pick[int64](s, 1, "lowest-rating-refused", 2), pick[int64](s, 5, "rating-one-too-high", 6))
	required(o, "rating", &v.Rating, pick(s, rating, "fraction-truncated", rewritten(rating, truncate)))
	optional(o, "comment", &v.Comment, pointer(text(0, 1000)))
	return v
}

func (s *shop) createReview(r *request) (reply, error) {
	b, err := find(r, "book", &s.books)
	if err != nil {
		return reply{}, err
	}
	v, err := readBody(s, r, s.readReview)
	if err != nil {
		return reply{}, err
	}
	s.crashIf("crash-emoji-in-comment", v.Comment != nil && strings.ContainsFunc(*v.Comment, func(c rune) bool { return c > 0xFFFF }))
	v.ID, v.BookID, v.Reviewer, v.CreatedAt = s.reviews.nextID(), b.ID, r.caller, now()
	s.reviews.put(v.ID, v)
	parent := pick(s, fmt.Sprintf("/books/%d", b.ID), "location-wrong", "")
	rep, err := created(fmt.Sprintf("%s/reviews/%d", parent, v.ID), v)
	rep.status = pick(s, rep.status, "create-gives-200", http.StatusOK)
	return rep, err
}

func (s *shop) findReview(r *request) (review, error) {
	b, err := find(r, "book", &s.books)
	if err != nil {
		return review{}, err
	}
	v, err := find(r, "review", &s.reviews)
	if err == nil && v.BookID != b.ID && !s.has("review-under-any-book") {
		err = notFound("review")
	}
	return v, err
}

func (s *shop) getReview(r *request) (reply, error) {
	v, err := s.findReview(r)
	if err != nil {
		return reply{}, err
	}
	return respond(http.StatusOK, v)
}

func (s *shop) deleteReview(r *request) (reply, error) {
	v, err := s.findReview(r)
	if err != nil {
		return reply{}, err
	}
	if v.Reviewer != r.caller && !s.has("others-review-deleted") {
		return reply{}, forbidden("only its writer can delete a review")
	}
	delete(s.reviews.rows, v.ID)
	return noContent, nil
}
