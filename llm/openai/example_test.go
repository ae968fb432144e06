package openai_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/openai"
)

// A test server stands in for a compatible one, which needs no key. For OpenAI itself, use
// openai.FromEnv(os.Getenv) and openai.DefaultModel.
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, `{"choices": [{"message": {"content": "{\"reason\": \"it has no measure\"}"}, "finish_reason": "stop"}]}`)
	}))
	defer server.Close()

	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"openai": openai.Provider{BaseURL: server.URL + "/v1"}},
		Default:   llm.Route{Models: []llm.Model{{Provider: "openai", Name: "local-model"}}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	type judgement struct {
		Reason string `json:"reason"`
	}
	answer, err := llm.Ask[judgement](context.Background(), client, llm.Prompt{
		Task: llm.Review, System: "Say why this cannot be tested.",
		Messages: []llm.Message{{Role: llm.User, Text: "The form should feel fast."}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(answer.Value.Reason)
	// Output:
	// POST /v1/chat/completions
	// it has no measure
}
