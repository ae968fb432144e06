//nolint:thelper // What onBoth runs is a test, not a helper.
package jobs_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// rescuer gives an instance that does no work, and takes any worker for lost at once.
func rescuer(t *testing.T, database string) *jobs.Queue {
	t.Helper()
	queue := open(t, jobs.Config{Database: database, Lease: 10 * tick, MaxAttempts: 1})
	require.NoError(t, queue.Start(t.Context(), nil))
	return queue
}

func TestAWorkerThatWasTakenForLostStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		var log transcript
		config := jobs.Config{Database: database, Lease: time.Hour, Logger: slog.New(slog.NewTextHandler(&log, nil))}
		var calls atomic.Int32
		started, release := make(chan int32, 2), []chan struct{}{make(chan struct{}), make(chan struct{})}
		queue := working(t, config, func(_ context.Context, task jobs.Task) (jobs.Outcome, error) {
			call := calls.Add(1)
			started <- call
			<-release[call-1]
			task.Emit(jobs.Event{Type: jobs.PlanEvent, Text: fmt.Sprint(call)})
			return result(fmt.Sprint(call)), nil
		})
		id := submit(t, queue, spec(""))
		receive(t, started)
		rescue(t, database, queue, id)
		receive(t, started)
		close(release[0])
		log.await(t, "this attempt is dropped")
		close(release[1])
		assert.JSONEq(t, `"2"`, string(wait(t, queue, id).Result))
		assert.Equal(t, []string{"2"}, follow(t, queue, id, jobs.PlanEvent))
		assert.Equal(t, "queued running queued running succeeded", states(t, queue, id))
	})
}

// rescue has a running job taken from its worker once.
func rescue(t *testing.T, database string, queue *jobs.Queue, id string) {
	t.Helper()
	impatient := open(t, jobs.Config{Database: database, Lease: time.Second})
	require.NoError(t, impatient.Start(t.Context(), nil))
	for _, err := range queue.Events(bounded(t), owner, id, 2) {
		require.NoError(t, err)
		break
	}
	require.NoError(t, impatient.Close())
}

func TestAJobWhoseTicketWasLostStillRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		queue, db := rescuer(t, database), direct(t, database)
		id := submit(t, queue, spec(""))
		for _, loss := range []string{"UPDATE river_job SET state = 'running'", "DELETE FROM river_job"} {
			execute(t, db, loss)
			require.Eventually(t, func() bool { return rowsOf(t, db, "river_job WHERE state = 'available'") == 1 }, patience, tick)
		}
		require.NoError(t, queue.Stop(bounded(t)))
		assert.Equal(t, "queued running succeeded", states(t, working(t, jobs.Config{Database: database}, echo), id))
	})
}

const fragileWorker = "JOBS_TEST_FRAGILE_WORKER"

func TestMain(m *testing.M) {
	if database := os.Getenv(fragileWorker); database != "" {
		fmt.Println(workFragilely(database, len(os.Args) > 1))
		os.Exit(1)
	}
	leaktest.Main(m)
}

// workFragilely is a process that dies when three jobs run together, or when the deadly one has waited for that in vain.
func workFragilely(database string, first bool) error {
	queue, err := jobs.Open(context.Background(), jobs.Config{Database: database, MaxAttempts: 1})
	if err != nil {
		return err
	}
	var running atomic.Int32
	queue.Handle(kind, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
		defer running.Add(-1)
		if running.Add(1) == 3 {
			os.Exit(0)
		}
		if first {
			<-ctx.Done()
		}
		if time.Sleep(20 * tick); string(task.Payload) == "deadly" {
			os.Exit(0)
		}
		return echo(ctx, task)
	})
	if err := queue.Start(context.Background(), map[jobs.Lane]int{jobs.Rules: 3}); err != nil {
		return err
	}
	time.Sleep(patience)
	return context.DeadlineExceeded
}

func TestAJobThatKillsItsWorkersFailsAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		server, db := open(t, jobs.Config{Database: database}), direct(t, database)
		ids := []string{submit(t, server, spec("innocent")), submit(t, server, spec("deadly")), submit(t, server, spec("innocent"))}
		for _, args := range [][]string{{"first"}, nil} {
			worker := exec.CommandContext(t.Context(), os.Args[0], args...)
			worker.Env = append(os.Environ(), fragileWorker+"="+database)
			output, err := worker.CombinedOutput()
			require.NoError(t, err, "%s", output)
			impatient := rescuer(t, database)
			require.Eventually(t, func() bool {
				return rowsOf(t, db, "jobs WHERE state = 'running'")+rowsOf(t, db, "river_job JOIN jobs ON ticket = river_job.id WHERE river_job.state = 'running'") == 0
			}, patience, tick)
			require.NoError(t, impatient.Close())
		}
		working(t, jobs.Config{Database: database}, echo)
		assert.Contains(t, assertFault(t, fault.Internal, wait(t, server, ids[1]).Error).Message, "lost 2 times")
		for _, id := range []string{ids[0], ids[2]} {
			assert.Equal(t, "queued running queued running succeeded", states(t, server, id))
		}
	})
}
