package contract_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"strconv"

	"github.com/qagen/qagen/plugin/contract"
	"github.com/qagen/qagen/scenario/results"
)

// The description allows dice of 2 to 20 sides, and the service takes 21 too.
// In a test, call Test in place of Run.
func ExampleRun() {
	service := http.NewServeMux()
	service.HandleFunc("GET /roll", func(w http.ResponseWriter, r *http.Request) {
		switch sides, err := strconv.Atoi(r.URL.Query().Get("sides")); {
		case r.Header.Get("Authorization") != "Bearer secret":
			w.WriteHeader(http.StatusUnauthorized)
		case err != nil || sides < 2 || sides > 21:
			w.WriteHeader(http.StatusBadRequest)
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	})
	report, err := contract.Run(context.Background(), "testdata/dice.yaml", service, contract.Options{Token: "secret"})
	if err != nil {
		log.Fatal(err)
	}
	for _, scenario := range report.Run.Scenarios {
		if scenario.Status != results.Passed {
			fmt.Println(scenario.Status, "-", scenario.Name)
		}
	}
	// Output: failed - "sides" above the maximum is refused
}
