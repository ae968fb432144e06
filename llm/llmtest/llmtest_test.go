package llmtest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/internal/fake"
	"github.com/qagen/qagen/llm/llmtest"
	"github.com/qagen/qagen/llm/openai"
)

func sound(backend llmtest.Backend) openai.Provider {
	return openai.Provider{BaseURL: backend.URL + "/v1", APIKey: backend.Key}
}

// fault stands between the suite and a sound provider.
type fault func(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error)

func onRequest(change func(*llm.Request)) fault {
	return func(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
		change(&request)
		return next.Complete(ctx, request)
	}
}

func onReply(change func(*llm.Reply)) fault {
	return func(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
		reply, err := next.Complete(ctx, request)
		change(&reply)
		return reply, err
	}
}

func onError(change func(err error, request llm.Request, key string) error) fault {
	return func(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
		reply, err := next.Complete(ctx, request)
		if err != nil {
			err = change(err, request, next.APIKey)
		}
		return reply, err
	}
}

func sortSchema(request *llm.Request) {
	var schema struct {
		Properties map[string]json.RawMessage `json:"properties"`
	}
	if json.Unmarshal(request.Schema, &schema) == nil {
		request.Schema, _ = json.Marshal(schema)
	}
}

func retry(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
	if reply, err := next.Complete(ctx, request); err == nil {
		return reply, nil
	}
	return next.Complete(ctx, request)
}

func ignoreContext(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
	return next.Complete(context.WithoutCancel(ctx), request)
}

func failOnEmpty(ctx context.Context, request llm.Request, next openai.Provider) (llm.Reply, error) {
	reply, err := next.Complete(ctx, request)
	if err == nil && reply.Text == "" {
		err = errors.New("no text")
	}
	return reply, err
}

func TestBrokenProvidersAreCaught(t *testing.T) {
	tests := map[string]struct {
		fault fault
		want  string
	}{
		"drops the instructions": {onRequest(func(r *llm.Request) { r.System = "" }), "plain reply: the model was asked"},
		"drops the limit":        {onRequest(func(r *llm.Request) { r.MaxTokens = 0 }), "plain reply: the model was asked"},
		"drops a zero":           {onRequest(func(r *llm.Request) { r.Temperature = nil }), "several turns: the model was asked"},
		"drops turns":            {onRequest(func(r *llm.Request) { r.Messages = r.Messages[:1] }), "several turns: the model was asked"},
		"drops the schema":       {onRequest(func(r *llm.Request) { r.Schema = nil }), "structured output: the model got a schema"},
		"sorts the schema":       {onRequest(sortSchema), "structured output: the model got a schema"},
		"hides a cut-off":        {onReply(func(r *llm.Reply) { r.Stop = llm.Done }), "cut-off: got"},
		"hides a refusal":        {onReply(func(r *llm.Reply) { r.Stop = "" }), "refusal: got"},
		"counts no tokens":       {onReply(func(r *llm.Reply) { r.Tokens = llm.Tokens{} }), "plain reply: got"},
		"fails on no text":       {failOnEmpty, "empty reply: got an error"},
		"retries":                {retry, "server fault: the model was called 2 times"},
		"ignores its context":    {ignoreContext, "cancelled in a stall: the provider did not return"},
		"flattens errors": {
			onError(func(err error, _ llm.Request, _ string) error { return errors.New(err.Error()) }),
			`refused key: got an error of kind "unavailable"`,
		},
		"hides a deadline": {
			onError(func(error, llm.Request, string) error { return errors.New("failed") }),
			"deadline in mid-body: got the error",
		},
		"swallows errors": {onError(func(error, llm.Request, string) error { return nil }), "a web page: got no error"},
		"shows the key's end": {
			onError(func(err error, _ llm.Request, key string) error { return fmt.Errorf("%s: %w", key[len(key)-4:], err) }),
			"refused key: the error holds a part of the key",
		},
		"shows the prompt": {
			onError(func(err error, r llm.Request, _ string) error { return fmt.Errorf("%.12s: %w", r.System, err) }),
			"rejected request: the error holds a part of the prompt",
		},
	}
	// Most of a suite's time is spent waiting in stalls, so they all run at once.
	var suites sync.WaitGroup
	for name, test := range tests {
		suite := llmtest.Suite{Serve: fake.OpenAI, New: func(backend llmtest.Backend) llm.Provider {
			return llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
				return test.fault(ctx, request, sound(backend))
			})
		}}
		if strings.Contains(test.want, "did not return") {
			suite.Patience = 300 * time.Millisecond
		}
		suites.Go(func() { assert.ErrorContains(t, suite.Check(t.Context()), test.want, name) })
	}
	suites.Wait()
}

func TestCrossedRepliesAreCaught(t *testing.T) {
	suite := llmtest.Suite{New: func(backend llmtest.Backend) llm.Provider {
		var once sync.Once
		var first llm.Reply
		return llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
			reply, err := backend.Model.Complete(ctx, request)
			once.Do(func() { first = reply })
			return first, err
		})
	}}
	assert.ErrorContains(t, suite.Check(t.Context()), "concurrent use: got the reply")
}

type reversing struct{ openai.Provider }

func (r reversing) Embed(ctx context.Context, request llm.EmbedRequest) (llm.Embeddings, error) {
	embeddings, err := r.Provider.Embed(ctx, request)
	slices.Reverse(embeddings.Vectors)
	return embeddings, err
}

func TestOnlyTheBrokenCheckFails(t *testing.T) {
	suite := llmtest.Suite{Serve: fake.OpenAI, New: func(backend llmtest.Backend) llm.Provider { return reversing{sound(backend)} }}
	err := suite.Check(t.Context())
	require.Error(t, err)
	assert.Regexp(t, `^embeddings: got [^\n]*$`, err.Error())
}

func TestAServerThatNeverAsksTheModelIsCaught(t *testing.T) {
	suite := llmtest.Suite{
		New: func(backend llmtest.Backend) llm.Provider { return sound(backend) },
		Serve: func(w http.ResponseWriter, _ *http.Request, _ llmtest.Model) {
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":""}}]}`)
		},
	}
	assert.ErrorContains(t, suite.Check(t.Context()), "plain reply: the model was called 0 times")
}

func TestAnEmptySuiteFails(t *testing.T) {
	assert.ErrorContains(t, llmtest.Suite{}.Check(t.Context()), "the suite has no New")
}
