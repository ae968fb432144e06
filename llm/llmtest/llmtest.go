// Package llmtest checks that a provider keeps the contract of [llm.Provider], and
// of [llm.Embedder] where it is one.
//
// The suite plays the model. A host says how to build its provider and, for one that
// speaks HTTP, how its vendor's server reads a request and writes a response:
//
//	provider -> HTTP on loopback -> Suite.Serve -> the suite's Model
package llmtest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/qagen/qagen/llm"
)

// Suite describes a provider to be checked.
type Suite struct {
	// New builds the provider, once for each check.
	New func(Backend) llm.Provider
	// Serve is the vendor's server. It decodes a request, passes it to the model, and
	// encodes the result as the vendor would. With no Serve there is no server, and
	// the checks that break an HTTP response are skipped.
	Serve func(w http.ResponseWriter, r *http.Request, model Model)
	// NeverRefuses skips the check of a refusal, for an API that cannot express one.
	NeverRefuses bool
	// Patience is how long a check may take before the provider counts as hung.
	// It defaults to a minute.
	Patience time.Duration
}

// Backend is what a provider is built in front of.
type Backend struct {
	// URL is the address of [Suite.Serve], or empty.
	URL string
	// Key is the provider's credential, which no error may hold.
	Key string
	// Model is for a provider that reaches its model by other means than HTTP.
	Model Model
}

// Model is the scripted model. It fails with its context's error, or with an
// [*llm.Error] whose Status, RetryAfter and Message are what the server should send.
// Like a careless vendor's, that message quotes the key and the prompt.
type Model interface {
	llm.Provider
	llm.Embedder
}

// Run runs each check as a subtest.
func (s Suite) Run(t *testing.T) {
	t.Helper()
	for _, c := range checks() {
		t.Run(c.name, func(t *testing.T) {
			var reason skipped
			if err := s.perform(t.Context(), c); errors.As(err, &reason) {
				t.Skip(reason)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

// Check runs the checks outside a test. Its error has a line for each that failed.
func (s Suite) Check(ctx context.Context) error {
	var failures []error
	for _, c := range checks() {
		err := s.perform(ctx, c)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && !errors.As(err, new(skipped)) {
			failures = append(failures, fmt.Errorf("%s: %w", c.name, err))
		}
	}
	return errors.Join(failures...)
}

// skipped says why a check does not apply.
type skipped string

func (s skipped) Error() string { return string(s) }
