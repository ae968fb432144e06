//nolint:thelper // What onBoth runs is a test, not a helper.
package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

func TestBrokenWorkFailsOnlyItsJob(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		var log transcript
		config := jobs.Config{Database: database, Logger: slog.New(slog.NewTextHandler(&log, nil))}
		queue := working(t, config, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			switch string(task.Payload) {
			case "panic":
				panic("hidden panic")
			case "exit":
				runtime.Goexit()
			case "error":
				return jobs.Outcome{}, errors.New("hidden error")
			case "not JSON":
				return jobs.Outcome{Result: []byte("{")}, nil
			case "bad path":
				return jobs.Outcome{Files: []jobs.File{{Path: "../hidden"}}}, nil
			case "same path":
				return jobs.Outcome{Files: []jobs.File{{Path: "hidden"}, {Path: "hidden"}}}, nil
			}
			return echo(ctx, task)
		})
		for _, payload := range []string{"panic", "exit", "error", "not JSON", "bad path", "same path"} {
			broken := spec(payload)
			broken.RequestID = "r-17"
			job := wait(t, queue, submit(t, queue, broken))
			assert.Equal(t, jobs.Failed, job.State, payload)
			assert.NotContains(t, assertFault(t, fault.Internal, job.Error).Message, "hidden")
			assert.Equal(t, 1, job.Attempts, payload)
		}
		assert.Equal(t, jobs.Succeeded, wait(t, queue, submit(t, queue, spec("a secret document"))).State)
		for _, text := range []string{"hidden panic", "work_test.go", "hidden error", "requestId=r-17"} {
			log.await(t, text)
		}
		assert.NotContains(t, log.String(), "secret")
	})
}

func TestAResultPastTheLimitFailsItsJob(t *testing.T) {
	t.Parallel()
	queue := working(t, jobs.Config{Database: filepath.Join(t.TempDir(), "jobs.db")}, func(context.Context, jobs.Task) (outcome jobs.Outcome, _ error) {
		mebibyte := make([]byte, 1<<20)
		for i := range 257 {
			outcome.Files = append(outcome.Files, jobs.File{Path: strconv.Itoa(i), Content: mebibyte})
		}
		return outcome, nil
	})
	job := wait(t, queue, submit(t, queue, spec("")))
	assert.Contains(t, assertFault(t, fault.TooLarge, job.Error).Message, "256 MiB")
}

func TestPassingFaultsAreRetried(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		var calls atomic.Int32
		queue := working(t, jobs.Config{Database: database, Backoff: 100 * time.Millisecond}, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			if string(task.Payload) == "always" || calls.Add(1) == 1 {
				return jobs.Outcome{}, fault.New(fault.Unavailable, "the model is down")
			}
			return echo(ctx, task)
		})
		once, always := submit(t, queue, spec("once")), submit(t, queue, spec("always"))
		assert.Equal(t, "queued running queued running succeeded", states(t, queue, once))
		assert.Nil(t, get(t, queue, once).Error)

		job := wait(t, queue, always)
		assertFault(t, fault.Unavailable, job.Error)
		assert.Equal(t, jobs.DefaultMaxAttempts, job.Attempts)
		notes := follow(t, queue, always, jobs.LogEvent)
		require.Len(t, notes, 3)
		assert.Equal(t, "the model is down; trying again in 100ms", notes[0])
		assert.Regexp(t, "in [45]00ms$", notes[1])
		assert.Equal(t, "the model is down", notes[2], "the log says why the job failed")
	})
}

func TestAJobEndsAtItsTimeLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		release := make(chan struct{})
		defer close(release)
		queue := working(t, jobs.Config{Database: database, Timeout: tick}, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			if string(task.Payload) == "deaf" {
				<-release
			}
			<-ctx.Done()
			return result("a part"), nil
		})
		for _, id := range []string{submit(t, queue, spec("")), submit(t, queue, spec("deaf"))} {
			job := wait(t, queue, id)
			assertFault(t, fault.Timeout, job.Error)
			assert.Empty(t, job.Result)
		}
	})
}

func TestAnyInstanceCancels(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		config := jobs.Config{Database: database}
		server := open(t, config)
		cancel := func(id string) {
			if job, err := server.Cancel(t.Context(), owner, id); assert.NoError(t, err) {
				assert.Equal(t, jobs.Cancelled, job.State)
			}
		}
		queued := submit(t, server, spec("long"))
		cancel(queued)
		cancel(queued)

		started, stopped := make(chan string, 2), make(chan string, 2)
		worker := working(t, config, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			switch string(task.Payload) {
			case "long":
				return untilCancelled(started, stopped)(ctx, task)
			case "just in time": // The worker has a result before it hears of this.
				cancel(task.ID)
			}
			return echo(ctx, task)
		})
		running := submit(t, server, spec("long"))
		assert.Equal(t, running, receive(t, started))
		cancel(running)
		assert.Equal(t, running, receive(t, stopped))
		late := wait(t, server, submit(t, server, spec("just in time"))).ID
		done := wait(t, server, submit(t, server, spec(""))).ID
		_, err := server.Cancel(t.Context(), owner, done)
		assertFault(t, fault.Conflict, err)

		require.NoError(t, worker.Stop(bounded(t)))
		assert.Equal(t, "queued cancelled", states(t, server, queued))
		assert.Equal(t, "queued running cancelled", states(t, server, running))
		assert.Equal(t, "queued running cancelled", states(t, server, late))
		assert.Equal(t, 1, rowsOf(t, direct(t, database), "results"))
	})
}

func TestAnInstanceTakesOnlyItsLanesAndKinds(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		started, stopped := make(chan string, 1), make(chan string, 1)
		queue := working(t, jobs.Config{Database: database}, untilCancelled(started, stopped))
		otherLane, otherKind := spec(""), spec("")
		otherLane.Lane, otherKind.Kind = jobs.Model, "other"
		left := []string{submit(t, queue, otherLane), submit(t, queue, otherKind)}
		assert.Equal(t, submit(t, queue, spec("")), receive(t, started))
		depths, err := queue.Depth(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []jobs.Depth{{Lane: jobs.Rules, Queued: 1, Running: 1, Workers: 1}, {Lane: jobs.Model, Queued: 1}, {Lane: jobs.Browser}}, depths)

		other := open(t, jobs.Config{Database: database})
		other.Handle(kind, echo)
		other.Handle("other", echo)
		require.ErrorContains(t, other.Start(t.Context(), map[jobs.Lane]int{"fast": 1}), "the lanes are [rules model browser]")
		require.NoError(t, other.Start(t.Context(), map[jobs.Lane]int{jobs.Rules: 1, jobs.Model: 1, jobs.Browser: 0}))
		for _, id := range left {
			assert.Equal(t, "queued running succeeded", states(t, queue, id))
		}
	})
}

func TestAStopHandsJobsBackAndUsesUpNoAttempt(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		config := jobs.Config{Database: database, MaxAttempts: 1}
		server := open(t, config)
		id := submit(t, server, spec("whole"))
		for range 3 {
			started, stopped := make(chan string, 1), make(chan string, 1)
			worker := working(t, config, untilCancelled(started, stopped))
			receive(t, started)
			require.NoError(t, worker.Close())
			assert.Equal(t, jobs.Queued, get(t, server, id).State)
		}

		started, stopping := make(chan string, 1), make(chan struct{})
		worker := working(t, config, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			started <- task.ID
			<-stopping
			return echo(ctx, task)
		})
		receive(t, started)
		time.AfterFunc(5*tick, func() { close(stopping) })
		require.NoError(t, worker.Stop(bounded(t)))
		job := get(t, server, id)
		assert.JSONEq(t, `"whole"`, string(job.Result), "a stop with time to spare lets jobs end")
		assert.Equal(t, 4, job.Attempts)
	})
}
