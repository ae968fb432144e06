package bookshop

import (
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

const maxBody = 1 << 20

// A request is one call of an operation, with its body already read.
type request struct {
	*http.Request
	body   []byte
	caller string
}

type operation func(*request) (reply, error)

// A resource maps methods to operations.
type resource map[string]operation

func (s *shop) router() http.Handler {
	mux := http.NewServeMux()
	for pattern, res := range map[string]resource{
		"/health":                            {"GET": health},
		"/authors":                           {"GET": s.listAuthors, "POST": s.createAuthor},
		"/authors/{authorId}":                {"GET": s.getAuthor, "DELETE": s.deleteAuthor},
		"/books":                             {"GET": s.listBooks, "POST": s.createBook},
		"/books/{bookId}":                    {"GET": s.getBook, "PUT": s.replaceBook, "PATCH": s.updateBook, "DELETE": s.deleteBook},
		"/books/{bookId}/reviews":            {"GET": s.listReviews, "POST": s.createReview},
		"/books/{bookId}/reviews/{reviewId}": {"GET": s.getReview, "DELETE": s.deleteReview},
		"/orders":                            {"GET": s.listOrders, "POST": s.createOrder},
		"/orders/{orderId}":                  {"GET": s.getOrder},
		"/orders/{orderId}/cancel":           {"POST": s.cancelOrder},
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, res) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The mux would answer these itself, with a redirect or plain text.
		if _, pattern := mux.Handler(r); pattern == "" || path.Clean(r.URL.Path) != r.URL.Path {
			s.refusal(notFound("path")).write(w)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func (s *shop) serve(w http.ResponseWriter, r *http.Request, res resource) {
	op, ok := res[r.Method]
	if !ok {
		w.Header().Set("Allow", strings.Join(slices.Sorted(maps.Keys(res)), ", "))
		s.refusal(&problem{http.StatusMethodNotAllowed, "method_not_allowed", "see the Allow header"}).write(w)
		return
	}
	rep, err := s.call(op, r)
	if err != nil {
		rep = s.refusal(err)
	}
	rep.write(w)
}

func (s *shop) call(op operation, r *http.Request) (rep reply, err error) {
	defer func() {
		if recover() != nil {
			err = errInternal
		}
	}()
	req := &request{Request: r}
	if req.body, err = io.ReadAll(io.LimitReader(r.Body, maxBody+1)); err != nil {
		return reply{}, invalid("the body could not be read")
	}
	if req.caller, err = s.authenticate(req); err != nil {
		return reply{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return op(req)
}

func health(*request) (reply, error) {
	return respond(http.StatusOK, map[string]string{"status": "ok"})
}
