package cli

import (
	"fmt"
	"io"

	"github.com/qagen/qagen/coverage"
)

// writePlan shows each criterion with its obligations. The caller makes control
// characters harmless, and prints the questions and the summary.
func writePlan(w io.Writer, plan coverage.Plan) {
	obligations := map[string][]coverage.Obligation{}
	for _, obligation := range plan.Obligations {
		obligations[obligation.Criterion] = append(obligations[obligation.Criterion], obligation)
	}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			fmt.Fprintf(w, "%s %s\n", requirement.ID, requirement.Title)
			for _, criterion := range requirement.Criteria {
				fmt.Fprintf(w, "  %s %s\n", criterion.ID, criterion.Text)
				for _, obligation := range obligations[criterion.ID] {
					fmt.Fprintf(w, "    - %s (%s, %s)\n", obligation.Summary, obligation.Technique, obligation.Expect)
				}
			}
			fmt.Fprintln(w)
		}
	}
}
