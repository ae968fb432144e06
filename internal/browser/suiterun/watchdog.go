package suiterun

import (
	"cmp"
	"time"
)

// grace is how long a runner that enforces a time-out may be silent beyond it.
const grace = 5 * time.Second

// watchdog tells from a runner's events when it hangs.
type watchdog struct {
	// limit is for a test that has no time-out of its own.
	limit     time.Duration
	lastEvent time.Time
	running   map[int]*runningTest
}

type runningTest struct {
	testCase
	began, lastSign time.Time
	timeout, limit  time.Duration
	interrupted     bool
}

func newWatchdog(limit time.Duration) *watchdog {
	return &watchdog{limit: cmp.Or(limit, defaultTestTimeout), lastEvent: time.Now(), running: map[int]*runningTest{}}
}

func (w *watchdog) see(e event, now time.Time) {
	test := w.running[e.Worker]
	switch {
	case e.Type == started:
		w.running[e.Worker] = &runningTest{testCase: e.Test, began: now, lastSign: now, timeout: milliseconds(e.TimeoutMs), limit: w.limit}
		if e.LimitMs > 0 {
			w.running[e.Worker].limit = milliseconds(e.LimitMs) + grace
		}
	case e.Type == ended && test != nil && test.key() == e.Test.key():
		delete(w.running, e.Worker)
	case e.Type == interrupted && test != nil:
		test.interrupted = true
	case e.Type == alive && test != nil:
		// A test can change its time-out as it runs.
		if test.lastSign = now; e.TimeoutMs == 0 {
			test.timeout = 0
		} else {
			test.timeout = max(test.timeout, milliseconds(e.TimeoutMs))
		}
	}
	if e.Type != alive {
		w.lastEvent = now
	}
}

// hang is a runner that had to be ended.
type hang struct {
	// test is nil where none was running.
	test *runningTest
	// allowed is the time that was exceeded.
	allowed time.Duration
}

func (w *watchdog) check(now time.Time) *hang {
	if idle := 2 * max(w.limit, 30*time.Second); len(w.running) == 0 && now.Sub(w.lastEvent) > idle {
		return &hang{allowed: idle}
	}
	for _, test := range w.running {
		age := now.Sub(test.began)
		switch {
		case test.timeout == 0 && age > test.limit:
			return &hang{test, test.limit}
		// Hooks and fixtures have time-outs of their own, so a worker that answers gets several.
		case test.timeout > 0 && (now.Sub(test.lastSign) > test.timeout+grace || age > 4*test.timeout+defaultTestTimeout):
			return &hang{test, test.timeout}
		}
	}
	return nil
}
