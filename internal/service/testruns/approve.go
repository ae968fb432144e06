package testruns

import (
	"context"
	"os"
	"slices"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// healKind is that of the job which tries a run's patches.
const healKind jobs.Kind = "heal"

// Approval has the secrets of the application again, since no run keeps them.
type Approval struct {
	Token      string `json:"token,omitempty"`
	OtherToken string `json:"otherToken,omitempty"`
}

// Healed is the result of the job that tries the patches. Its Diff has the patches that were kept.
type Healed struct {
	Version int `json:"version"`
	// Run is the ID of the one that proposed the patches.
	Run string `json:"run"`
	Healing
	// Changed lists the files in the suite's folder that now differ.
	Changed []string `json:"changed"`
}

// approved is the payload of such a job.
type approved struct {
	Request
	Run   string `json:"run"`
	Patch string `json:"patch"`
}

// Approve queues a trial of the patches that a run of a folder in the root has proposed. The
// job runs the same tests again, and keeps only patches that the guard allows and that make a test pass.
func (r *Runs) Approve(ctx context.Context, id string, approval Approval, idempotencyKey string) (jobs.Job, error) {
	for _, scope := range []service.Scope{service.Run, service.Generate} {
		if _, err := service.Require(ctx, scope); err != nil {
			return jobs.Job{}, err
		}
	}
	run, err := r.Get(ctx, id)
	if err != nil {
		return jobs.Job{}, err
	}
	result, err := ResultOf(run)
	switch {
	case err != nil:
		return jobs.Job{}, err
	case result.Heal == nil || result.Heal.Diff == "":
		return jobs.Job{}, fault.New(fault.Conflict, `the run proposes no patch; one with "heal": true does for browser tests that it can mend`)
	case !result.Suite.inRoot():
		return jobs.Job{}, fault.New(fault.Conflict, "the service changes only folders in its root; download %s, and run: qagen heal DIR --patch %[1]s --apply", DiffFile)
	}
	request := Request{Suite: result.Suite, BaseURL: result.BaseURL, Tags: result.Tags, Grep: result.Grep, Token: approval.Token, OtherToken: approval.OtherToken}
	if err := r.check(request); err != nil {
		return jobs.Job{}, err
	}
	spec := request.spec()
	spec.Kind, spec.IdempotencyKey = healKind, idempotencyKey
	return service.Enqueue(ctx, r.service, spec, approved{Request: request, Run: id, Patch: result.Heal.Diff})
}

func (r *Runs) tryPatches(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
	order, err := service.Payload[approved](task)
	if err != nil {
		return jobs.Outcome{}, err
	}
	return r.attempt(ctx, task, order.Request, func(a *attempt) (jobs.Outcome, error) {
		options, _, err := a.prepare(ctx)
		if err != nil {
			return jobs.Outcome{}, a.explain(ctx, err)
		}
		a.log.say("trying the patches in " + a.request.label() + " against " + a.request.BaseURL)
		report, err := heal.Run(ctx, heal.Options{Run: options.SuiteOptions(), Patch: []byte(order.Patch), Apply: true})
		if err != nil {
			return jobs.Outcome{}, a.explain(ctx, err)
		}
		for _, id := range slices.DeleteFunc(append(report.Reruns, report.RunID), func(id string) bool { return id == "" }) {
			a.warn(os.RemoveAll(runs.Open(a.place.dir).Folder(id))) // A folder in the root is every caller's.
		}
		healed := Healed{Version: jsontext.Version, Run: order.Run, Healing: *a.log.cleanHealing(report), Changed: report.Changed}
		a.log.say(healed.Summary)
		encoded, err := jsontext.Marshal(healed)
		return jobs.Outcome{Result: encoded}, err
	})
}
