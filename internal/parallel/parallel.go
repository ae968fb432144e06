// Package parallel runs numbered pieces of work side by side.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls work for each number below count, in order, with at most so many
// workers. The first error ends the context of the others and is returned. A panic
// does the same, and goes on in the caller, who could not recover from it elsewhere.
func Each(ctx context.Context, count, workers int, work func(ctx context.Context, i int) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var first error
	var crash string
	var failing, crashing sync.Once
	var running sync.WaitGroup
	var taken atomic.Int64
	for range min(count, max(workers, 1)) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crashing.Do(func() { crash = fmt.Sprintf("%v\n%s", cause, debug.Stack()) })
					cancel()
				}
			}()
			for ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return
				}
				if err := work(ctx, i); err != nil {
					failing.Do(func() { first = err })
					cancel()
				}
			}
		})
	}
	running.Wait()
	if crash != "" {
		panic(crash)
	}
	if first != nil {
		return first
	}
	return ctx.Err()
}

// All is [Each] with a worker for each core.
func All(ctx context.Context, count int, work func(ctx context.Context, i int) error) error {
	return Each(ctx, count, runtime.GOMAXPROCS(0), work)
}

// Map gives what work makes of each number below count, on all cores. Its results, and its
// error, are those of a plain loop: work that has begun is not cut short by a later failure.
func Map[T any](ctx context.Context, count int, work func(i int) (T, error)) ([]T, error) {
	results, errs := make([]T, count), make([]error, count)
	err := All(ctx, count, func(_ context.Context, i int) error {
		if errs[i] = ctx.Err(); errs[i] == nil {
			results[i], errs[i] = work(i)
		}
		return errs[i]
	})
	for _, earliest := range errs {
		if earliest != nil {
			return nil, earliest
		}
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}
