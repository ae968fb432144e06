package builtin_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/builtin"
)

// With all plug-ins, a pipeline reads and writes what the command does: here, a sheet in and CSV for TestRail out.
func ExampleRegistry() {
	const sheet = "ID,Title,Acceptance Criteria\nCART-1,Fill the cart,The quantity must be between 1 and 20.\n"
	pipeline, err := qagen.New(qagen.Config{Plugins: builtin.Registry(builtin.Options{}), Format: "testrail"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("backlog.csv", strings.NewReader(sheet)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Summary().Scenarios, "cases in", result.Files[0].Path)
	// Output: 4 cases in testrail.csv
}
