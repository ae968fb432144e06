package ollama_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/ollama"
)

// A test server stands in for Ollama here. In a program, use ollama.FromEnv(os.Getenv).
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, `{"message": {"role": "assistant", "content": "{\"reason\": \"it has no measure\"}"}, "done": true}`)
	}))
	defer server.Close()

	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"ollama": ollama.Provider{BaseURL: server.URL}},
		Default:   llm.Route{Models: []llm.Model{{Provider: "ollama", Name: "local-model"}}},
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
	// POST /api/chat
	// it has no measure
}
