package audit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin/audit"
)

func ExampleReview() {
	spec := `class Cart {
  async addItem() {}
}

test('adds an item', async () => {
  await new Cart().addItems();
});
`
	report, err := audit.Review(context.Background(), []format.File{{Path: "cart.spec.ts", Content: []byte(spec)}}, audit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, diagnostic := range report.Diagnostics {
		fmt.Println(diagnostic)
	}
	fmt.Println(report.Summary)
	// Output:
	// cart.spec.ts:5:22: error: the test "adds an item" has no assertion that can fail [no-assertion]
	//   compare what happened with what was expected, or skip it until it does
	// cart.spec.ts:6:20: error: Cart has no method addItems [undefined-method]
	//   did you mean addItem?
	// 1 file, 1 test; 2 errors
}
