package llmtest_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/llmtest"
)

// gateway is a host's provider. It reaches its model through a client of its own.
type gateway struct{ client llm.Provider }

func (g gateway) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	reply, err := g.client.Complete(ctx, request)
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		// The server's message may quote the prompt, so it stays behind. So, by mistake, does RetryAfter.
		return llm.Reply{}, &llm.Error{Kind: failure.Kind, Status: failure.Status, Message: "the gateway failed"}
	}
	return reply, err
}

// In a test, call Run in place of Check.
func ExampleSuite() {
	suite := llmtest.Suite{
		New: func(backend llmtest.Backend) llm.Provider { return gateway{client: backend.Model} },
	}
	fmt.Println(suite.Check(context.Background()))
	// Output:
	// rate limit: got a RetryAfter of 0s, want 7s
	// overload: got a RetryAfter of 0s, want 2s
}
