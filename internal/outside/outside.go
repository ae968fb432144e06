// Package outside calls code that a host supplied, and that a run can do without.
package outside

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// Patience is how long a call may take.
const Patience = 30 * time.Second

// Call turns a panic into an error, and returns once the context is done or
// [Patience] has run out, even where the function does not.
func Call[T any](ctx context.Context, function func(context.Context) (T, error)) (T, error) {
	patient, cancel := context.WithTimeoutCause(ctx, Patience, fmt.Errorf("it gave no answer in %s", Patience))
	defer cancel()
	type answer struct {
		value T
		err   error
	}
	answered := make(chan answer, 1)
	go func() {
		var a answer
		defer func() {
			if cause := recover(); cause != nil {
				a.err = fmt.Errorf("it panicked: %v", cause)
			}
			answered <- a
		}()
		a.value, a.err = function(patient)
	}()
	select {
	case a := <-answered:
		return a.value, a.err
	case <-patient.Done():
		var none T
		return none, cmp.Or(ctx.Err(), context.Cause(patient)) // A host's own cause would hide the cancellation.
	}
}
