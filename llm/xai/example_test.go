package xai_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/xai"
)

// A test server stands in for xAI here. In a program, use xai.FromEnv(os.Getenv).
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, `{"choices": [{"message": {"content": "{\"reason\": \"it has no measure\"}"}, "finish_reason": "stop"}]}`)
	}))
	defer server.Close()

	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"xai": xai.Provider{APIKey: "key", BaseURL: server.URL + "/v1"}},
		Default:   llm.Route{Models: []llm.Model{{Provider: "xai", Name: xai.DefaultModel}}},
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
