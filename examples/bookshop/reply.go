package bookshop

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

type reply struct {
	status int
	header http.Header
	body   []byte
}

var noContent = reply{status: http.StatusNoContent}

func respond[T any](status int, value T) (reply, error) {
	body, err := json.Marshal(value)
	return reply{status, http.Header{"Content-Type": {"application/json"}}, body}, err
}

func created[T any](location string, value T) (reply, error) {
	rep, err := respond(http.StatusCreated, value)
	rep.header.Set("Location", location)
	return rep, err
}

func (rep reply) write(w http.ResponseWriter) {
	for name, values := range rep.header {
		w.Header()[name] = values
	}
	w.WriteHeader(rep.status)
	_, _ = w.Write(rep.body) // fails only when the client has gone
}

// A problem is a refusal, in the shape of the description's Error schema.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p *problem) Error() string { return p.Message }

var errInternal = &problem{http.StatusInternalServerError, "internal", "something went wrong"}

func invalid(format string, args ...any) error {
	return &problem{http.StatusBadRequest, "invalid_request", fmt.Sprintf(format, args...)}
}

func forbidden(why string) error { return &problem{http.StatusForbidden, "forbidden", why} }

func notFound(what string) error {
	return &problem{http.StatusNotFound, "not_found", "no such " + what}
}

func conflict(why string) error { return &problem{http.StatusConflict, "conflict", why} }

func unknownReference(what string, id int64) error {
	return &problem{http.StatusUnprocessableEntity, "unknown_reference", fmt.Sprintf("%s %d does not exist", what, id)}
}

func (s *shop) refusal(err error) reply {
	p, ok := errors.AsType[*problem](err)
	if !ok {
		p = errInternal
	}
	// Strings always marshal.
	rep, _ := respond(p.status, p)
	if p.status == http.StatusNotFound && s.has("not-found-wrong-shape") {
		rep, _ = respond(p.status, map[string]string{"error": p.Message})
	}
	if p.status == http.StatusUnauthorized && !s.has("challenge-missing") {
		rep.header.Set("WWW-Authenticate", `Bearer realm="bookshop"`)
	}
	return rep
}

func hasStatus(err error, status int) bool {
	p, ok := errors.AsType[*problem](err)
	return ok && p.status == status
}
