// Package canceltest cancels an operation in the middle of its work, without the clock. Its own
// tests do that to each long operation of the library.
package canceltest

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Countdown is a context that is cancelled by being looked at. A context that is derived from
// it ends with it, but the looks at that one do not count.
type Countdown struct {
	context.Context
	cancel context.CancelCauseFunc
	last   int64
	looks  atomic.Int64
}

// After gives a context that lets so many calls of Err and Done pass, and is cancelled in the next.
func After(tb testing.TB, looks int64) *Countdown {
	tb.Helper()
	ctx, cancel := context.WithCancelCause(tb.Context())
	return &Countdown{Context: ctx, cancel: cancel, last: looks}
}

func (c *Countdown) look() {
	if c.looks.Add(1) > c.last {
		c.cancel(errors.New("the host gave up")) // An operation must not give this in place of context.Canceled.
	}
}

// Err implements [context.Context].
func (c *Countdown) Err() error {
	c.look()
	return c.Context.Err()
}

// Done implements [context.Context].
func (c *Countdown) Done() <-chan struct{} {
	c.look()
	return c.Context.Done()
}

// Stops demands that an operation looks at its context at least so often, and that it gives
// [context.Canceled] if it is cancelled at its start, or a quarter, a half or two thirds through.
func Stops(t *testing.T, leastLooks int64, operation func(context.Context) error) {
	t.Helper()
	whole := After(t, math.MaxInt64)
	require.NoError(t, operation(whole))
	looks := whole.looks.Load()
	require.GreaterOrEqual(t, looks, leastLooks, "it looks at its context too seldom")
	for _, after := range []int64{0, looks / 4, looks / 2, looks * 2 / 3} {
		require.ErrorIs(t, operation(After(t, after)), context.Canceled, "after %d of %d looks", after, looks)
	}
}
