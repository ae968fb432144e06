package service

import (
	"context"
	"encoding/json"
	"iter"

	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// payloadVersion lets a worker refuse a job that a newer instance has queued.
const payloadVersion = 1

type payload[T any] struct {
	Version int `json:"version"`
	Request T   `json:"request"`
	// Documents is the caller's name for the request's documents, where it has its own.
	Documents DocumentsField `json:"documentsField,omitempty"`
}

// Handle registers the work for a kind of job, before the queue starts. The work's
// context has the job's owner as its caller, with the scope [Read] alone: other scopes
// are checked before a job is queued.
func (s *Service) Handle(kind jobs.Kind, work jobs.Work) {
	if s.config.Jobs != nil {
		s.config.Jobs.Handle(kind, func(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
			outcome, err := work(WithCaller(ctx, Caller{ID: task.Owner, Scopes: []Scope{Read}}), task)
			var stored payload[struct{}]
			if err != nil && json.Unmarshal(task.Payload, &stored) == nil {
				err = stored.Documents.Blame(err)
			}
			return outcome, err
		})
	}
}

// Enqueue queues a request for the caller, who has been checked. It fills in the spec's
// owner, payload and request ID.
func Enqueue[T any](ctx context.Context, s *Service, spec jobs.Spec, request T) (job jobs.Job, err error) {
	queue, owner, err := s.queue(ctx)
	if err != nil {
		return job, err
	}
	spec.Owner, spec.RequestID = owner, RequestID(ctx)
	if spec.Payload, err = json.Marshal(payload[T]{payloadVersion, request, documentsField(ctx)}); err != nil {
		return job, err
	}
	return queue.Submit(ctx, spec)
}

// EncodePayload gives what [Payload] reads.
func EncodePayload[T any](request T) ([]byte, error) {
	return json.Marshal(payload[T]{Version: payloadVersion, Request: request})
}

// Payload gives the request that was queued.
func Payload[T any](task jobs.Task) (T, error) {
	var stored payload[T]
	err := json.Unmarshal(task.Payload, &stored)
	if stored.Version > payloadVersion {
		err = fault.New(fault.Unavailable, "a newer version of qagen queued the job; upgrade the workers")
	}
	return stored.Request, err
}

// queue lets a caller with any scope at its own jobs, since whoever may start one needs its result.
func (s *Service) queue(ctx context.Context) (queue *jobs.Queue, owner string, err error) {
	caller, err := Require(ctx, Read, Generate, Run)
	if err == nil && s.config.Jobs == nil {
		err = fault.New(fault.Unavailable, "this instance has no queue of jobs")
	}
	return s.config.Jobs, caller.ID, err
}

func withQueue[T any](ctx context.Context, s *Service, call func(queue *jobs.Queue, owner string) (T, error)) (value T, err error) {
	queue, owner, err := s.queue(ctx)
	if err != nil {
		return value, err
	}
	return call(queue, owner)
}

// Job gives one of the caller's jobs.
func (s *Service) Job(ctx context.Context, id string) (jobs.Job, error) {
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) (jobs.Job, error) { return q.Get(ctx, owner, id) })
}

// NamedJob is [Service.Job] for an ID in a field of a request, which is blamed where there is no such job.
func (s *Service) NamedJob(ctx context.Context, field, id string) (jobs.Job, error) {
	job, err := s.Job(ctx, id)
	if err != nil && fault.Of(err).Code == fault.NotFound {
		return job, fault.In(field, fault.NotFound, "%s", fault.Of(err).Message)
	}
	return job, err
}

// Wait gives a job once it has ended.
func (s *Service) Wait(ctx context.Context, id string) (jobs.Job, error) {
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) (jobs.Job, error) { return q.Wait(ctx, owner, id) })
}

// Cancel stops a job. Reading alone does not allow that.
func (s *Service) Cancel(ctx context.Context, id string) (jobs.Job, error) {
	if _, err := Require(ctx, Generate, Run); err != nil {
		return jobs.Job{}, err
	}
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) (jobs.Job, error) { return q.Cancel(ctx, owner, id) })
}

// Jobs lists the caller's jobs.
func (s *Service) Jobs(ctx context.Context, filter jobs.Filter, cursor string, limit int) (jobs.Page, error) {
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) (jobs.Page, error) { return q.List(ctx, owner, filter, cursor, limit) })
}

// Log gives a job's events after one of them, and does not wait for more.
func (s *Service) Log(ctx context.Context, id string, after int64, limit int) ([]jobs.Event, error) {
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) ([]jobs.Event, error) { return q.Log(ctx, owner, id, after, limit) })
}

// Events follows a job's log until the job ends.
func (s *Service) Events(ctx context.Context, id string, after int64) iter.Seq2[jobs.Event, error] {
	queue, owner, err := s.queue(ctx)
	if err != nil {
		return func(yield func(jobs.Event, error) bool) { yield(jobs.Event{}, err) }
	}
	return queue.Events(ctx, owner, id, after)
}
