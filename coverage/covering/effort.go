package covering

import "context"

// pollInterval is the number of steps between looks at the context.
const pollInterval = 1 << 16

// effort is an allowance of steps, each about one table look-up. Counting
// steps, not time, makes a search end at the same point on every machine.
type effort struct {
	ctx      context.Context
	left     int64
	nextPoll int64
	// whole is the allowance of which this is a share, or nil.
	whole *effort
}

func newEffort(ctx context.Context, steps int64) *effort {
	return &effort{ctx: ctx, left: steps, nextPoll: steps}
}

// share returns an allowance of one in so many of the steps that are left.
// What it spends, e spends too.
func (e *effort) share(parts int) *effort {
	share := newEffort(e.ctx, e.left/int64(parts))
	share.whole = e
	return share
}

func (e *effort) spend(steps int) {
	for ; e != nil; e = e.whole {
		e.left -= int64(steps)
	}
}

// exhausted reports whether the steps are spent or the context has ended.
func (e *effort) exhausted() bool {
	if e.left <= e.nextPoll {
		e.nextPoll = e.left - pollInterval
		if e.ctx.Err() != nil {
			e.left = 0
		}
	}
	return e.left <= 0
}
