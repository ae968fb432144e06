package gemini_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/gemini"
)

// A test server stands in for Google here. In a program, use gemini.FromEnv(os.Getenv).
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, `{"candidates": [{"content": {"parts": [{"text": "{\"reason\": \"it has no measure\"}"}]}}]}`)
	}))
	defer server.Close()

	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"gemini": gemini.Provider{APIKey: "key", BaseURL: server.URL}},
		Default:   llm.Route{Models: []llm.Model{{Provider: "gemini", Name: "gemini-flash"}}},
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
	// POST /v1/models/gemini-flash:generateContent
	// it has no measure
}
