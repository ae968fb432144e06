package testruns

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/folderrun"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

// attempt is one start of a run on this worker.
type attempt struct {
	*Runs
	request Request
	place   place
	// top reads the place, and follows no link out of it.
	top      *os.Root
	log      *jobLog
	warnings []string
}

func (r *Runs) work(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
	request, err := service.Payload[Request](task)
	if err != nil {
		return jobs.Outcome{}, err
	}
	return r.attempt(ctx, task, request, func(a *attempt) (jobs.Outcome, error) {
		result, files, err := a.run(ctx, task.ID)
		if err != nil {
			return jobs.Outcome{}, err
		}
		encoded, err := jsontext.Marshal(result)
		return jobs.Outcome{Result: encoded, Files: files}, err
	})
}

// attempt has a request's suite on disk while it does some work.
func (r *Runs) attempt(ctx context.Context, task jobs.Task, request Request, work func(*attempt) (jobs.Outcome, error)) (_ jobs.Outcome, err error) {
	// This worker's hosts may be fewer than those of the instance that took the request.
	if err := r.check(request); err != nil {
		return jobs.Outcome{}, err
	}
	a := &attempt{Runs: r, request: request}
	a.place, err = r.fetch(ctx, request.Suite)
	defer a.place.leave()
	if err != nil {
		return jobs.Outcome{}, err
	}
	if a.top, err = os.OpenRoot(a.place.top); err != nil {
		return jobs.Outcome{}, err
	}
	defer a.top.Close() //nolint:errcheck // A folder handle has nothing to flush.
	a.log = newJobLog(task.Emit, a.place, request)
	return work(a)
}

func (a *attempt) run(ctx context.Context, id string) (Result, []jobs.File, error) {
	options, found, err := a.prepare(ctx)
	if err != nil {
		return Result{}, nil, a.explain(ctx, err)
	}
	a.log.say("running " + a.request.label() + " against " + a.request.BaseURL)
	started := time.Now()
	outcome, stopped := folderrun.Run(ctx, options, found)
	if kept := outcome.Run.ID; kept != "" {
		// The database has it all by then, and a folder in the root is every caller's.
		defer os.RemoveAll(runs.Open(a.place.dir).Folder(kept)) //nolint:errcheck // A later run prunes what is left.
	}
	for _, leftover := range outcome.Traffic.Leftovers {
		a.log.say("left on the server: " + leftover)
	}
	if ctx.Err() != nil || len(outcome.Run.Scenarios) == 0 {
		return Result{}, nil, a.explain(ctx, stopped)
	}
	a.warn(stopped)
	result := a.resultOf(id, outcome)
	if a.request.Heal {
		result.Heal = a.proposeHeal(ctx, options.SuiteOptions(), outcome)
		result.Healable = result.Heal != nil && result.Heal.Diff != ""
	}
	files := a.collect(&result, outcome)
	files = append(files, a.allureFiles(ctx, result.Run, started, files)...)
	if a.request.Store {
		a.warn(a.service.StoreRun(ctx, a.request.Project, result.Run))
	}
	result.Warnings = append(result.Warnings, a.warnings...)
	a.log.report(result)
	return result, files, ctx.Err()
}

func (a *attempt) prepare(ctx context.Context) (options folderrun.Options, found folderrun.Contents, err error) {
	if options, err = a.options(); err != nil {
		return options, found, err
	}
	if found, err = folderrun.Find(options.Suites); err != nil {
		return options, found, err
	}
	if len(found.Suites) > 0 && !a.config.AllowUnisolated {
		box, err := sandbox.Choose(ctx, a.config.Isolation)
		if err != nil {
			return options, found, err
		}
		if !box.Isolated() {
			return options, found, fault.New(fault.Forbidden, "Playwright and pytest suites need a sandbox, and this worker has none (%s); "+
				"its operator can install one, or start it with --allow-unisolated", box.Reason)
		}
		options.Suites.Isolation.Mode = box.Kind // So that no second choice falls back to none.
	}
	if _, err := fs.Stat(options.Features, folderrun.BaselineFile); err == nil {
		options.Suites.Baseline, err = results.LoadBaseline(filepath.Join(a.place.dir, folderrun.BaselineFile))
		return options, found, err
	}
	return options, found, nil
}

func (a *attempt) options() (folderrun.Options, error) {
	request, config := a.request, a.config
	variables := map[string]string{}
	options := folderrun.Options{
		Suites: suiterun.Options{
			Dir: a.place.dir, BaseURL: request.BaseURL, Tags: request.Tags, Grep: request.Grep, Repeat: request.Repeat,
			Isolation: config.Isolation, Limits: config.Limits, AllowUnisolated: config.AllowUnisolated, Chromium: config.Chromium, Python: config.Python,
			ForOthers: true, Output: a.log, Verbose: true,
		},
		API: httpsteps.Config{
			BaseURL: request.BaseURL, Environment: request.Environment, AllowWrites: request.AllowWrites,
			LookupEnv: func(name string) (string, bool) { return variables[name], variables[name] != "" },
		},
		Warn: a.warn, Watch: a.log.watch,
	}
	for _, identity := range []struct{ variable, role, secret string }{
		{"QAGEN_TOKEN", httpsteps.DefaultRole, request.Token}, {"QAGEN_OTHER_TOKEN", httpsteps.OtherRole, request.OtherToken},
	} {
		if identity.secret != "" {
			variables[identity.variable] = identity.secret
			options.Suites.Variables = append(options.Suites.Variables, identity.variable+"="+identity.secret)
			options.API.Credentials = append(options.API.Credentials, httpsteps.Credential{Role: identity.role, Secret: identity.secret})
		}
	}
	var err error
	options.Features, err = fs.Sub(a.top.FS(), a.within(a.place.dir))
	return options, err
}

// within gives a path as top takes it.
func (a *attempt) within(name string) string {
	relative, _ := filepath.Rel(a.place.top, name) // Both are absolute.
	return filepath.ToSlash(relative)
}

// warn takes nil.
func (a *attempt) warn(err error) {
	if err != nil {
		warning := a.log.advice(err.Error())
		a.warnings = append(a.warnings, warning)
		a.log.say("warning: " + warning)
	}
}

// explain words, for the caller, why nothing ran.
func (a *attempt) explain(ctx context.Context, err error) error {
	_, classified := errors.AsType[*fault.Error](err)
	_, noFeature := errors.AsType[*runner.NoneSelectedError](err)
	_, noTest := errors.AsType[suiterun.NoneSelectedError](err)
	field := ""
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case classified:
		return err
	case err == nil:
		return fault.New(fault.Unusable, "the suite has no tests")
	case errors.Is(err, folderrun.ErrNothing):
		return fault.New(fault.Unusable, "%s; generate them from an API description, or with the type e2e", folderrun.ErrNothing)
	case (noFeature || noTest) && a.request.Tags != "":
		field = "tags"
	case (noFeature || noTest) && a.request.Grep != "":
		field = "grep"
	}
	return fault.In(field, fault.Unusable, "%.2000s", strings.ReplaceAll(a.log.advice(err.Error()), "\n", "; "))
}

func (a *attempt) resultOf(id string, outcome folderrun.Outcome) Result {
	result := Result{
		Version: jsontext.Version, Verdict: Verdict{Status: Failed, Summary: outcome.Run.Counts()},
		Suite: a.request.shown(), BaseURL: a.request.BaseURL, Tags: a.request.Tags, Grep: a.request.Grep, Commit: a.place.commit, Run: a.log.cleanRun(outcome.Run),
		Requests: outcome.Traffic.Requests, Writes: outcome.Traffic.Writes, Isolation: outcome.Isolation,
		Warnings: each(slices.Concat(outcome.Traffic.Warnings, outcome.Warnings), a.log.advice), Leftovers: each(outcome.Traffic.Leftovers, a.log.clean),
	}
	if result.ID = id; outcome.Run.Clean() {
		result.Status = Passed
	}
	return result
}

// proposeHeal gives nil where no browser test failed. A fault in healing costs the run nothing.
func (a *attempt) proposeHeal(ctx context.Context, options suiterun.Options, outcome folderrun.Outcome) *Healing {
	failed := slices.DeleteFunc(slices.Clone(outcome.Run.Scenarios), func(s results.Scenario) bool {
		return s.Status != results.Failed && s.Status != results.Blocked || strings.HasSuffix(s.File, ".feature")
	})
	if len(failed) == 0 || outcome.Run.ID == "" {
		return nil
	}
	a.log.say("looking into " + words.Count(len(failed), "failed test"))
	healing := heal.Options{Run: options, RunID: outcome.Run.ID}
	if models := a.service.Models(); len(models.Route(llm.Debug).Models) > 0 {
		healing.Models, healing.Prompts = models, a.service.Base().Pipeline.Writing.Prompts
	}
	report, err := heal.Run(ctx, healing)
	if err != nil {
		a.warn(errors.New("no heal is proposed: " + err.Error()))
		return nil
	}
	return a.log.cleanHealing(report)
}
