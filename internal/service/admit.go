package service

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// gate keeps memory flat under load: a few requests work, and a bounded number wait in order.
type gate struct {
	slots  chan struct{}
	inside atomic.Int64
	most   int64
}

func newGate(slots, waiting int) *gate {
	return &gate{slots: make(chan struct{}, slots), most: int64(slots + waiting)}
}

// GateFor gives the lane for [Service.Admit]. A request that waits for another host holds up none that only compute.
func (s *Service) GateFor(input Input, settings Settings) jobs.Lane {
	if input.URL != "" || input.Repository != "" {
		return jobs.Model
	}
	return s.Lane(settings)
}

// Admit does work that a caller waits for, when its turn comes. It gives [fault.Busy]
// where too many wait, and turns a panic into an error. A job needs none of this.
func (s *Service) Admit(ctx context.Context, lane jobs.Lane, work func() error) (err error) {
	g := s.model
	if lane == jobs.Rules {
		g = s.rules
	}
	defer g.inside.Add(-1)
	if g.inside.Add(1) > g.most {
		return &fault.Error{Code: fault.Busy, Message: "too many requests are waiting; try again shortly", RetryAfter: 2 * time.Second}
	}
	select {
	case g.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		<-g.slots
		if cause := recover(); cause != nil {
			err = fault.Of(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	return work()
}
