// Package contract tests a Go service against its API description, with no files
// to generate and no steps to write:
//
//	func TestContract(t *testing.T) {
//		contract.Test(t, "openapi.yaml", newHandler(), contract.Options{Token: "secret"})
//	}
//
// Each scenario is a subtest, named feature/scenario, so -run selects an operation or one check.
// [Run] does the same outside a test.
package contract

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"testing"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

// Options adjust a [Test] or a [Run]. The zero value suits a service with no authentication.
// Files are named by their paths on disk.
type Options struct {
	// Token serves each security scheme: a token, an API key, or "user:password".
	Token string
	// OtherToken is that of a second identity, which must not reach the first one's resources.
	OtherToken string
	// Credentials are for single schemes, and for other roles.
	Credentials []httpsteps.Credential

	// Level defaults to [coverage.Standard].
	Level coverage.Level
	// Tags is a Cucumber tag expression that selects scenarios.
	Tags string
	// AllowDestructive names the operations whose @destructive scenarios run, by
	// operationId or as "DELETE /books".
	AllowDestructive []string
	// Concurrency is the most scenarios that run at once. It defaults to 1.
	Concurrency int

	// Fixtures names a file to use in place of the generated fixtures.yaml, and
	// Environment chooses among its pinned IDs.
	Fixtures, Environment string
	// Baseline names a file of known deviations, whose subtests are skipped.
	Baseline string
	// UpdateBaseline records the failures in Baseline, so that they are known.
	// A test then has no subtests.
	UpdateBaseline bool

	// Features holds feature files of your own, which run beside the generated ones.
	Features fs.FS
	// Steps registers further steps and hooks, as [runner.Config.Steps] does.
	Steps func(*godog.ScenarioContext)
}

// Report is what a [Run] found.
type Report struct {
	Run results.Run
	// Diagnostics are the findings about the description. An error says that part of it was not tested.
	Diagnostics []parse.Diagnostic
	// Service says what the run did to the service, and what it could not clean up.
	Service httpsteps.Summary
}

// Test generates features from an OpenAPI, Swagger or GraphQL file, in memory, and
// runs them against the handler as [runner.Test] does.
//
// It logs warnings about the description, and what the run could not clean up. If
// part of the description cannot be read, the rest still runs, and t fails.
func Test(t *testing.T, description string, handler http.Handler, options Options) results.Run {
	t.Helper()
	s, diagnostics, err := prepare(t.Context(), description, handler, options)
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == parse.SeverityError {
			t.Error(diagnostic)
		} else {
			t.Log(diagnostic)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	defer cleanUp(t, s.steps)
	if !options.UpdateBaseline {
		return runner.Test(t, s.config)
	}
	run, err := s.run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if !run.Clean() {
		t.Error("nothing was checked")
	}
	t.Logf("%s; wrote %s", run.Counts(), options.Baseline)
	return run
}

// Run is [Test] for a program. A failed scenario is a result, and no error. An error,
// such as one of [runner.Run], comes with the report so far.
func Run(ctx context.Context, description string, handler http.Handler, options Options) (Report, error) {
	s, diagnostics, err := prepare(ctx, description, handler, options)
	if err != nil {
		return Report{Diagnostics: diagnostics}, err
	}
	run, err := s.run(ctx, options)
	return Report{Run: run, Diagnostics: diagnostics, Service: s.steps.Close(ctx)}, err
}

// suite is ready to run. Its steps must then be closed.
type suite struct {
	steps  *httpsteps.Steps
	config runner.Config
}

func prepare(ctx context.Context, description string, handler http.Handler, options Options) (suite, []parse.Diagnostic, error) {
	if handler == nil {
		return suite{}, nil, errors.New("the handler is nil")
	}
	baseline, err := options.readBaseline()
	if err != nil {
		return suite{}, nil, err
	}
	features, diagnostics, err := generate(ctx, description, options)
	if err != nil {
		return suite{}, diagnostics, err
	}
	steps, err := httpsteps.New(ctx, features, httpsteps.Config{
		Handler: handler, Credentials: options.credentials(), Environment: options.Environment, AllowDestructive: options.AllowDestructive,
	})
	if err != nil {
		return suite{}, diagnostics, err
	}
	return suite{steps, runner.Config{
		Features: features, Tags: options.Tags, Concurrency: options.Concurrency, Baseline: baseline, Start: steps.Connect,
		Steps: func(sc *godog.ScenarioContext) {
			steps.Register(sc)
			if options.Steps != nil {
				options.Steps(sc)
			}
		},
	}}, diagnostics, nil
}

// run runs the scenarios without subtests, and records their failures if the options ask for that.
func (s suite) run(ctx context.Context, options Options) (results.Run, error) {
	run, err := runner.Run(ctx, s.config)
	if err != nil || !options.UpdateBaseline {
		return run, err
	}
	updated := s.config.Baseline.Update(run)
	if err := updated.WriteFile(options.Baseline); err != nil {
		return run, err
	}
	return updated.Apply(run), nil
}

func cleanUp(t *testing.T, steps *httpsteps.Steps) {
	t.Helper()
	summary := steps.Close(t.Context())
	for _, warning := range summary.Warnings {
		t.Log("warning:", warning)
	}
	for _, leftover := range summary.Leftovers {
		t.Log("left in the service:", leftover)
	}
}

func (o Options) credentials() []httpsteps.Credential {
	credentials := slices.Clone(o.Credentials)
	if o.Token != "" {
		credentials = append(credentials, httpsteps.Credential{Secret: o.Token})
	}
	if o.OtherToken != "" {
		credentials = append(credentials, httpsteps.Credential{Role: httpsteps.OtherRole, Secret: o.OtherToken})
	}
	return credentials
}

func (o Options) readBaseline() (results.Baseline, error) {
	if o.Baseline == "" && o.UpdateBaseline {
		return results.Baseline{}, errors.New("UpdateBaseline is set, but no Baseline is named")
	}
	if o.Baseline == "" {
		return results.Baseline{}, nil
	}
	baseline, err := results.LoadBaseline(o.Baseline)
	if o.UpdateBaseline && errors.Is(err, fs.ErrNotExist) {
		return baseline, nil
	}
	return baseline, err
}
