package llm_test

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/llm"
)

func ExampleAsk() {
	mine := llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) {
		return llm.Reply{Text: `{"testable": false}`, Tokens: llm.Tokens{Input: 12, Output: 5}}, nil
	})
	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"mine": mine},
		Default:   llm.Route{Models: []llm.Model{{Provider: "mine", Name: "small"}}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	type judgement struct {
		Testable bool `json:"testable"`
	}
	ctx, run := llm.StartRun(context.Background())
	answer, err := llm.Ask[judgement](ctx, client, llm.Prompt{
		Task: llm.Classify, Messages: []llm.Message{{Role: llm.User, Text: "The form should feel fast."}},
	})
	fmt.Println(answer.Model, answer.Value.Testable, run.Usage()[0].Tokens.Input, err)
	// Output: mine:small false 12 <nil>
}
