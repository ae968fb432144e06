package rest

import (
	"errors"
	"net/http"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
)

// statusClientClosed has no name in net/http. Only logs and metrics see it.
const statusClientClosed = 499

// problem is an error as RFC 9457 has it.
type problem struct {
	Type      string     `json:"type"`
	Title     string     `json:"title"`
	Status    int        `json:"status"`
	Detail    string     `json:"detail"`
	Code      fault.Code `json:"code"`
	Field     string     `json:"field,omitempty"`
	RequestID string     `json:"requestId,omitempty"`
}

// statusError is an invalid request for which HTTP has a more exact status than 400.
type statusError struct {
	status int
	error
}

func (e statusError) Unwrap() error { return e.error }

// WriteError answers with what a caller may see of err, as problem+json. A 401 gets
// WWW-Authenticate, unless that is set, and a 429 or a 503 gets Retry-After.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	known := fault.Of(err)
	status := StatusOf(known.Code)
	if exact, found := errors.AsType[statusError](err); found {
		status = exact.status
	}
	header := w.Header()
	if known.Code == fault.Unauthenticated && header.Get("WWW-Authenticate") == "" {
		header.Set("WWW-Authenticate", `Bearer realm="qagen"`)
	}
	if known.Passing() {
		header.Set("Retry-After", known.RetrySeconds())
	}
	title := http.StatusText(status)
	if status == statusClientClosed {
		title = "Client Closed Request"
	}
	// A problem holds only text and a number, so it always has a JSON form.
	body, _ := jsontext.Line(problem{
		Type: "about:blank", Title: title, Status: status,
		Detail: known.Error(), Code: known.Code, Field: known.Field, RequestID: service.RequestID(r.Context()),
	})
	if r.ProtoMajor == 1 && hasUnreadBody(r) {
		header.Set("Connection", "close")
		defer linger(w, r)
	}
	send(w, status, "application/problem+json", body)
}

// StatusOf gives the HTTP status of a code.
func StatusOf(code fault.Code) int {
	switch code {
	case fault.Invalid:
		return http.StatusBadRequest
	case fault.Unauthenticated:
		return http.StatusUnauthorized
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case fault.Conflict:
		return http.StatusConflict
	case fault.TooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.Unusable:
		return http.StatusUnprocessableEntity
	case fault.Busy:
		return http.StatusTooManyRequests
	case fault.Cancelled:
		return statusClientClosed
	case fault.Unavailable:
		return http.StatusServiceUnavailable
	case fault.Timeout:
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError
}

// RefuseMethod answers 405, with the list of the methods that the route takes.
func RefuseMethod(w http.ResponseWriter, r *http.Request, allowed string) {
	w.Header().Set("Allow", allowed)
	WriteError(w, r, statusError{http.StatusMethodNotAllowed, fault.New(fault.Invalid, "this route takes only %s", allowed)})
}
