// Package fault holds the errors that the service shows its callers. Each protocol
// translates a [Code] once.
package fault

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"
)

// Code is the kind of an [Error]. Its text is stable, and callers match on it.
type Code string

// The codes, with the HTTP status of each.
const (
	// Invalid is a malformed request (400).
	Invalid Code = "invalid"
	// Unauthenticated is a missing or wrong credential (401).
	Unauthenticated Code = "unauthenticated"
	// Forbidden is a missing scope, or something that the operator has not allowed (403).
	Forbidden Code = "forbidden"
	// NotFound is also what another caller's job gives (404).
	NotFound Code = "not-found"
	// Conflict is a request that does not fit the state of things (409).
	Conflict Code = "conflict"
	// TooLarge is past a limit of size (413).
	TooLarge Code = "too-large"
	// Unusable is a well-formed request whose documents or tests cannot be used (422).
	Unusable Code = "unusable"
	// Busy is a rate limit or a full queue (429).
	Busy Code = "busy"
	// Cancelled means that the caller gave up (499).
	Cancelled Code = "cancelled"
	// Internal is a fault of the service (500).
	Internal Code = "internal"
	// Unavailable is a database, a model or another host that is down (503).
	Unavailable Code = "unavailable"
	// Timeout means that the work took too long (504).
	Timeout Code = "timeout"
)

// Error is safe to show to a caller. What is not, stays in Cause, for the log.
type Error struct {
	Code Code `json:"code"`
	// Field is the part of the request that is at fault, as in "story.criteria". It may be empty.
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// RetryAfter is set for Busy.
	RetryAfter time.Duration `json:"-"`
	Cause      error         `json:"-"`
}

// New gives an error that concerns no single field.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// In gives an error that concerns one field.
func In(field string, code Code, format string, args ...any) *Error {
	return &Error{Code: code, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Error gives the field, if there is one, and the message.
func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// Unwrap gives the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Passing tells whether the same request may succeed later.
func (e *Error) Passing() bool {
	return e.Code == Busy || e.Code == Unavailable
}

// RetrySeconds is the value of the header Retry-After, which is at least 1.
func (e *Error) RetrySeconds() string {
	return strconv.Itoa(max(1, int(math.Ceil(e.RetryAfter.Seconds()))))
}

// Of gives what a caller may see of any error that is not nil. One that nobody has
// classified is Internal, and its text stays in Cause.
func Of(err error) *Error {
	if known, found := errors.AsType[*Error](err); found {
		return known
	}
	switch {
	case errors.Is(err, context.Canceled):
		return &Error{Code: Cancelled, Message: "the request was cancelled", Cause: err}
	case errors.Is(err, context.DeadlineExceeded):
		return &Error{Code: Timeout, Message: "the work took too long", Cause: err}
	}
	return &Error{Code: Internal, Message: "the service failed; its log has the cause", Cause: err}
}
