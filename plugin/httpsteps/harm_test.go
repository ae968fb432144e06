package httpsteps_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

func remote(service http.Handler) httpsteps.Config {
	return httpsteps.Config{BaseURL: "https://staging.example.test", Transport: inProcess{service}, Credentials: token}
}

func TestARunLeavesOtherPeoplesRowsAndRemovesItsOwn(t *testing.T) {
	service := newNotes()
	run, summary := generate(t, "notes.yaml", coverage.Exhaustive).run(t, httpsteps.Config{Handler: service, Credentials: token})
	require.True(t, run.Clean(), report(t, run))
	assert.Equal(t, map[int]thing{1: {1, "Theirs"}}, service.notes)
	assert.NotContains(t, service.writes(), "DELETE /notes")
	assert.NotContains(t, service.writes(), "PUT /notes/1")
	assert.Contains(t, report(t, run), "--allow-destructive")
	assert.Contains(t, report(t, run), "it is a stream")
	assert.Len(t, summary.Leftovers, 1)
	assert.Contains(t, summary.Leftovers[0], `"folder", which no operation deletes`)
	assert.Contains(t, strings.Join(summary.Warnings, "\n"), "does not declare the status 400 of POST /folders, POST /notes")
}

func TestAParentThatCannotBeDeletedIsMadeOnce(t *testing.T) {
	service, features := newNotes(), generate(t, "notes.yaml", coverage.Standard)
	delete(features.MapFS, "post-folders.feature")
	_, summary := features.run(t, httpsteps.Config{Handler: service, Credentials: token})
	assert.Len(t, service.folders, 2)
	assert.Equal(t, []string{`1 of "folder", which no operation deletes`}, summary.Leftovers)
}

func TestOffLoopbackARunOnlyReads(t *testing.T) {
	service := newNotes()
	run, summary := generate(t, "notes.yaml", coverage.Standard).run(t, remote(service))
	assert.Empty(t, service.writes())
	assert.Zero(t, summary.Writes)
	assert.True(t, run.Clean(), report(t, run))
	assert.Contains(t, service.calls, "GET /notes/1", "a listed note stands in for a created one")
	assert.Contains(t, report(t, run), "--allow-writes")
}

func TestADryRunSendsNothingAndCountsTheWrites(t *testing.T) {
	service, features := newNotes(), generate(t, "notes.yaml", coverage.Quick)
	config := remote(service)
	config.DryRun = true
	run, planned := features.run(t, config)
	assert.Empty(t, service.calls)
	assert.Equal(t, run.Counts().Total, run.Counts().Skipped)

	config.DryRun, config.AllowWrites = false, true
	features.run(t, config)
	assert.Len(t, service.writes(), planned.Writes)
}

func TestADestructiveOperationRunsOnceItIsNamed(t *testing.T) {
	service := newNotes()
	generate(t, "notes.yaml", coverage.Quick).run(t, httpsteps.Config{Handler: service, Credentials: token, AllowDestructive: []string{"clearNotes"}})
	assert.Contains(t, service.writes(), "DELETE /notes")
}

func TestAPinnedResourceIsNeverWritten(t *testing.T) {
	service := newNotes()
	features := generate(t, "notes.yaml", coverage.Quick).withFixtures("pinned: {staging: {note: 1, folder: {id: 1}}}\n").only(`
		Given I am authorized
		And a "note" exists
		And a request to "DELETE /notes/{id}"
		And "id" is set to "${note.id}"
		When I send it
		Then the status is 204`)
	run, _ := features.run(t, httpsteps.Config{Handler: service, Credentials: token, Environment: "staging"})
	assert.Empty(t, service.writes())
	assert.Equal(t, results.Skipped, run.Scenarios[0].Status)
}

func TestAnInterruptedRunCleansUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	service := newNotes()
	service.intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost && r.URL.Path == "/v1/notes" {
			cancel() // While the note is being made.
		}
		return false
	}
	_, _, err := generate(t, "notes.yaml", coverage.Standard).runWith(ctx, t, httpsteps.Config{Handler: service, Credentials: token})
	require.ErrorIs(t, err, context.Canceled)
	assert.Contains(t, service.writes(), "POST /notes")
	assert.Len(t, service.notes, 1)
}

func TestNoRedirectIsFollowed(t *testing.T) {
	reached := false
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached = true }))
	defer elsewhere.Close()
	run, _ := generate(t, "notes.yaml", coverage.Quick).run(t, httpsteps.Config{Handler: http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect)})
	assert.False(t, reached)
	assert.Contains(t, report(t, run), "GET /notes answered 307, not 200")
}

// A server's ID is data: it cannot turn the clean-up on another path.
func TestAnIDCannotLeadAWriteElsewhere(t *testing.T) {
	for _, id := range []string{`""`, `[]`, `[""]`, `{}`, `".."`, `"../folders"`, `"1?all=true"`} {
		var paths []string
		service := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodDelete {
				paths = append(paths, r.URL.RequestURI())
			}
			w.WriteHeader(http.StatusCreated)
			_, _ = w.Write([]byte(`{"id": ` + id + `}`))
		})
		generate(t, "notes.yaml", coverage.Quick).only(`Given a "note" exists`).run(t, httpsteps.Config{Handler: service})
		assert.False(t, slices.ContainsFunc(paths, func(path string) bool {
			return path != "/v1/notes/..%2Ffolders" && path != "/v1/notes/1%3Fall%3Dtrue"
		}), "%s: %q", id, paths)
	}
}

func TestAnUnreachableServerIsOneError(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	run, _, err := generate(t, "notes.yaml", coverage.Standard).runWith(t.Context(), t, httpsteps.Config{BaseURL: server.URL})
	require.ErrorContains(t, err, "cannot reach "+server.URL)
	assert.Empty(t, run.Scenarios)
}

func TestConcurrentScenariosKeepToTheirOwnResources(t *testing.T) {
	service, features := newNotes(), generate(t, "notes.yaml", coverage.Standard)
	steps, err := httpsteps.New(t.Context(), features, httpsteps.Config{Handler: service, Credentials: token})
	require.NoError(t, err)
	run, err := runner.Run(t.Context(), runner.Config{Features: features, Steps: steps.Register, Concurrency: 8})
	steps.Close(t.Context())
	require.NoError(t, err)
	assert.True(t, run.Clean(), report(t, run))
	assert.Len(t, service.notes, 1)
}
