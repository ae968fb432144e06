package anthropic_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/anthropic"
)

// A test server stands in for Anthropic here. In a program, use anthropic.FromEnv(os.Getenv).
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, `{"type": "message", "content": [{"type": "text", "text": "{\"reason\": \"it has no measure\"}"}]}`)
	}))
	defer server.Close()

	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"anthropic": anthropic.Provider{APIKey: "key", BaseURL: server.URL}},
		Default:   llm.Route{Models: []llm.Model{{Provider: "anthropic", Name: anthropic.DefaultModel}}},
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
	// POST /v1/messages
	// it has no measure
}
