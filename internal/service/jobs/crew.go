package jobs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/riverqueue/river"
)

const (
	// pollInterval finds the tickets that came without a notification, such as retries.
	pollInterval = 500 * time.Millisecond
	// handBackTime is how long a stop waits for the database after the work has ended.
	handBackTime = 5 * time.Second
)

// crew is the working side of a started queue.
type crew struct {
	queue *Queue
	work  map[Kind]Work
	// river is nil in an instance that works in no lane.
	river dispatcher
	lanes []Lane
	// working ends when jobs are to be handed back, and storing when that is given up.
	working, storing         context.Context
	stopWorking, stopStoring context.CancelFunc
	stopChores               context.CancelFunc
	chores                   sync.WaitGroup
	// interrupted is shared by jobs that have lost a worker, and held alone for a last attempt.
	interrupted sync.RWMutex
}

// Handle sets the work for a kind. Call it before [Queue.Start]. An instance leaves the
// jobs of other kinds to other instances.
func (q *Queue) Handle(kind Kind, work Work) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.work[kind] = work
}

// Start begins to work, with so many jobs at once in each lane. Even with no lanes, it fires the
// schedules and hands on the jobs of lost workers. Only [Queue.Stop] ends that, not the context.
func (q *Queue) Start(ctx context.Context, workers map[Lane]int) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.crew != nil {
		return errors.New("the queue is already started")
	}
	ctx = context.WithoutCancel(ctx)
	c := &crew{queue: q, work: maps.Clone(q.work)}
	c.working, c.stopWorking = context.WithCancel(ctx)
	c.storing, c.stopStoring = context.WithCancel(ctx)
	if err := c.startRiver(ctx, workers); err != nil {
		c.stopWorking()
		c.stopStoring()
		return fmt.Errorf("start the workers: %w", err)
	}
	ctx, c.stopChores = context.WithCancel(ctx)
	c.chores.Go(func() { q.rescueLost(ctx) })
	if c.river != nil {
		present := newPresence(q, c.lanes)
		_ = present.renew(ctx) // It is tried again.
		c.chores.Go(func() { present.keep(ctx) })
	}
	for _, schedule := range q.schedules {
		c.chores.Go(func() { q.keep(ctx, schedule) })
	}
	q.crew = c
	return nil
}

func (c *crew) startRiver(ctx context.Context, workers map[Lane]int) (err error) {
	config := &river.Config{
		Logger: riverLogger(c.queue.config.Logger), Queues: map[string]river.QueueConfig{}, Workers: river.NewWorkers(),
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: pollInterval, FetchOnlyKnownKinds: true,
		JobTimeout: -1, // An attempt has its own. This also keeps River's rescuer off long jobs.
	}
	for lane, count := range workers {
		if err := lane.check(); err != nil {
			return err
		}
		if count < 0 || count > river.QueueNumWorkersMax {
			return fmt.Errorf("the lane %s must have 0 to %d workers, not %d", lane, river.QueueNumWorkersMax, count)
		}
		if count > 0 {
			config.Queues[string(lane)] = river.QueueConfig{MaxWorkers: count}
			c.lanes = append(c.lanes, lane)
		}
	}
	if len(config.Queues) == 0 || len(c.work) == 0 {
		return nil
	}
	for kind := range c.work {
		// AddWorker would take the kind from the type, and ours are values. River calls this
		// function internal, so look for it before an upgrade.
		river.AddWorkerArgs(config.Workers, ticket{kind: kind}, river.WorkFunc(c.redeem))
	}
	if c.river, err = c.queue.db.dispatcher(config); err != nil {
		return err
	}
	return c.river.Start(ctx)
}

// Stop takes no more jobs, and waits for the running ones until the context ends. Then it
// cancels their work and hands them back, which uses up none of their attempts.
func (q *Queue) Stop(ctx context.Context) error {
	q.mu.Lock()
	c := q.crew
	q.mu.Unlock()
	if c == nil {
		return nil
	}
	c.stopChores()
	defer c.chores.Wait()
	defer c.stopStoring()
	defer c.stopWorking()
	if c.river == nil || c.river.Stop(ctx) == nil {
		return nil
	}
	c.stopWorking()
	select {
	case <-c.river.Stopped():
		return nil
	case <-time.After(windDown + handBackTime):
		return errors.New("stop the workers: the database does not answer; running jobs will be resumed when their lease ends")
	}
}

// redeem runs the job of a ticket. River gets no error but the request to deliver the ticket again.
func (c *crew) redeem(_ context.Context, delivered *river.Job[ticket]) error {
	leave, admitted := c.admit(delivered.Args.Losses)
	if !admitted {
		return river.JobSnooze(pollInterval)
	}
	defer leave()
	a, err := c.claim(delivered.Args.Job, delivered.ID)
	if err != nil {
		if c.working.Err() == nil {
			c.queue.config.Logger.Warn("job could not be started", "job", delivered.Args.Job, cause(err))
		}
		return river.JobSnooze(pollInterval)
	}
	if a == nil {
		return nil
	}
	if delay := a.run(); delay > 0 {
		return river.JobSnooze(delay)
	}
	return nil
}

// admit keeps a job's last attempt apart from the other jobs that have lost workers. Of those that
// went down together, only one that kills its worker then goes down again. New jobs are not held up.
func (c *crew) admit(losses int) (leave func(), admitted bool) {
	switch {
	case losses == 0:
		return func() {}, true
	case losses < c.queue.config.MaxAttempts:
		return c.interrupted.RUnlock, c.interrupted.TryRLock()
	}
	return c.interrupted.Unlock, c.interrupted.TryLock()
}

// claim starts an attempt, or gives nil if the ticket is no longer valid.
func (c *crew) claim(id string, ticket int64) (claimed *attempt, err error) {
	if err := c.working.Err(); err != nil {
		return nil, err
	}
	err = c.queue.write(c.storing, func(ctx context.Context, tx transaction) error {
		job, err := lock(ctx, tx, id)
		if err != nil || job.State != Queued || job.ticket != ticket {
			return err
		}
		var payload []byte
		if err := tx.query(ctx, scanning(&payload), "SELECT content FROM payloads WHERE job = $1", id); err != nil {
			return err
		}
		if err := job.moveTo(ctx, tx, Running); err != nil {
			return err
		}
		claimed = &attempt{crew: c, job: job, payload: payload, journal: newJournal(job), logger: c.queue.loggerOf(job)}
		return nil
	})
	return claimed, err
}
