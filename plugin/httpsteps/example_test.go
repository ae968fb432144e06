package httpsteps_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"testing/fstest"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/httpsteps"
)

// A host's own steps stand beside the HTTP steps in a plain godog suite.
func ExampleFrom() {
	const feature = `Feature: Greetings
  Scenario: A guest is greeted by name
    Given a request to "GET /hello"
    And the guest is Ada
    When I send it
    Then the status is 200
    And the greeting is shown`
	folder := fstest.MapFS{
		"api.json":      {Data: []byte(`{"kind": "qagen-api", "version": 1}`)},
		"hello.feature": {Data: []byte(feature)},
	}
	service := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "Hello, ", r.FormValue("name")) })
	steps, err := httpsteps.New(context.Background(), folder, httpsteps.Config{Handler: service})
	if err != nil {
		panic(err)
	}
	defer steps.Close(context.Background())

	status := godog.TestSuite{
		Options: &godog.Options{FS: folder, Paths: []string{"hello.feature"}, Strict: true, Format: "junit", Output: io.Discard},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			steps.Register(sc)
			sc.Step(`^the guest is (\w+)$`, func(ctx context.Context, name string) error {
				return httpsteps.From(ctx).Set("query:name", parse.Text(name))
			})
			sc.Step(`^the greeting is shown$`, func(ctx context.Context) {
				response, _ := httpsteps.From(ctx).Response()
				fmt.Println(string(response.Body))
			})
		},
	}.Run()
	fmt.Println("status", status)
	// Output:
	// Hello, Ada
	// status 0
}
