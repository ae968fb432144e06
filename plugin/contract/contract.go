// Package contract tests a Go service against its API description, with no files
// to generate and no steps to write:
//
//	func TestContract(t *testing.T) {
//		contract.Test(t, "openapi.yaml", newHandler(), contract.Options{Token: "secret"})
//	}
package contract

import (
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"testing"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

// Options adjust a [Test]. The zero value suits a service with no authentication.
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
	// UpdateBaseline makes the test record its failures in Baseline. It then has
	// no subtests, and those failures do not fail it.
	UpdateBaseline bool

	// Features holds feature files of your own, which run beside the generated ones.
	Features fs.FS
	// Steps registers further steps and hooks, as [runner.Config.Steps] does.
	Steps func(*godog.ScenarioContext)
}

// Test generates features from an OpenAPI, Swagger or GraphQL file, in memory, and
// runs them against the handler as [runner.Test] does.
//
// It logs warnings about the description, and what the run could not clean up. If
// part of the description cannot be read, the rest still runs, and t fails.
func Test(t *testing.T, description string, handler http.Handler, options Options) results.Run {
	t.Helper()
	if handler == nil {
		t.Fatal("the handler is nil")
	}
	baseline, err := options.readBaseline()
	if err != nil {
		t.Fatal(err)
	}
	features := generate(t, description, options)
	steps, err := httpsteps.New(t.Context(), features, httpsteps.Config{
		Handler: handler, Credentials: options.credentials(), Environment: options.Environment, AllowDestructive: options.AllowDestructive,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer cleanUp(t, steps)
	config := runner.Config{
		Features: features, Tags: options.Tags, Concurrency: options.Concurrency, Baseline: baseline, Start: steps.Connect,
		Steps: func(sc *godog.ScenarioContext) {
			steps.Register(sc)
			if options.Steps != nil {
				options.Steps(sc)
			}
		},
	}
	if options.UpdateBaseline {
		return record(t, config, options.Baseline)
	}
	return runner.Test(t, config)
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

func record(t *testing.T, config runner.Config, file string) results.Run {
	t.Helper()
	run, err := runner.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	updated := config.Baseline.Update(run)
	if err := updated.WriteFile(file); err != nil {
		t.Fatal(err)
	}
	run = updated.Apply(run)
	if !run.Clean() {
		t.Error("nothing was checked")
	}
	t.Logf("%s; wrote %s", run.Counts(), file)
	return run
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
