package testruns

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// Runs starts and reads runs for the caller in a context. It is safe for concurrent use.
type Runs struct {
	service *service.Service
	config  Config
}

// New registers the work of runs, so it comes before the queue starts.
func New(s *service.Service, config Config) *Runs {
	r := &Runs{service: s, config: config}
	s.Handle(Kind, r.work)
	s.Handle(healKind, r.tryPatches)
	return r
}

// Start checks a request, and queues it. The idempotency key may be empty.
func (r *Runs) Start(ctx context.Context, request Request, idempotencyKey string) (jobs.Job, error) {
	_, err := service.Require(ctx, service.Run)
	if err == nil && request.Store {
		_, err = service.Require(ctx, service.Generate)
	}
	if err == nil {
		err = r.check(request)
	}
	if err == nil {
		err = r.checkPresent(ctx, request.Suite)
	}
	if err != nil {
		return jobs.Job{}, err
	}
	spec := request.spec()
	spec.IdempotencyKey = idempotencyKey
	return service.Enqueue(ctx, r.service, spec, request)
}

// Spec checks a request of the operator's own, and gives its job for a schedule to submit. The
// suite need not be there yet.
func (r *Runs) Spec(owner string, request Request) (spec jobs.Spec, err error) {
	if err := r.check(request); err != nil {
		return spec, err
	}
	spec = request.spec()
	spec.Owner = owner
	spec.Payload, err = service.EncodePayload(request)
	return spec, err
}

func (r Request) spec() jobs.Spec { return jobs.Spec{Kind: Kind, Lane: jobs.Browser, Label: r.label()} }

// Get gives a run's job, and no job of another kind.
func (r *Runs) Get(ctx context.Context, id string) (jobs.Job, error) {
	job, err := r.service.Job(ctx, id)
	if err == nil && job.Kind != Kind {
		return jobs.Job{}, fault.New(fault.NotFound, "that job is no run; its kind is %s", job.Kind)
	}
	return job, err
}

// ResultOf decodes the result of a run's job. It is a conflict unless the job has succeeded.
func ResultOf(job jobs.Job) (result Result, err error) {
	if job.Kind != Kind || job.State != jobs.Succeeded {
		return result, fault.New(fault.Conflict, "the job has no result of a run, since it is of the kind %s and its state is %s", job.Kind, job.State)
	}
	return decode[Result](job.Result)
}

// decode reads what a worker has stored.
func decode[T any](content []byte) (value T, err error) {
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(content, &head); err == nil && head.Version > jsontext.Version {
		return value, fault.New(fault.Conflict, "a newer version of qagen made the run; upgrade this instance")
	}
	if err := json.Unmarshal(content, &value); err != nil {
		return value, fmt.Errorf("read a stored run: %w", err)
	}
	return value, nil
}

// Chromium is the browser that the operator has named, or empty.
func (r *Runs) Chromium() string { return r.config.Chromium }
