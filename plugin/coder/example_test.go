package coder_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/coder"
)

func ExampleWrap() {
	emitter := plugin.Emitter{Name: "pages", Emit: func(_ context.Context, input plugin.Input) (format.Output, error) {
		file, err := input.Editable("cart.ts", []byte(`export async function openCart(page: Page) {
  test.fixme(); // qagen:unwritten
}
`))
		return format.Output{Files: []format.File{file}}, err
	}}
	model := llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) {
		return llm.Reply{Text: `{"bodies": [{"id": "1", "declined": false, "code": "await page.goto('/cart');", "imports": [], "state": []}]}`}, nil
	})
	client, err := llm.New(llm.Config{
		Providers: map[string]llm.Provider{"mine": model},
		Default:   llm.Route{Models: []llm.Model{{Provider: "mine", Name: "small"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	output, err := coder.Wrap(emitter, coder.Options{}).Emit(context.Background(), plugin.Input{Client: client})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s%s\n", output.Files[0].Content, output.Diagnostics[0].Message)
	// Output:
	// export async function openCart(page: Page) {
	//   // qagen:model wrote this body; remove this line once you have reviewed it.
	//   await page.goto('/cart');
	// }
	// the model wrote 1 of 1 body
}
