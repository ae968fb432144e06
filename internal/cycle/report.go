package cycle

import (
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// Markdown gives a run's report, which also serves as the text of a pull request. All that came from
// documents, tests and pages stands in blocks of code, where it can neither mention nor link anything.
func Markdown(run string, outcomes Outcomes) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# qagen run %s\n\n%s", run, fenced(outcomes.String()))
	for _, outcome := range outcomes {
		if outcome.Detail != "" {
			fmt.Fprintf(&text, "\n## %s\n\n%s", outcome.Stage, fenced(outcome.Detail))
		}
	}
	return text.String()
}

// String gives a line for each stage.
func (o Outcomes) String() string {
	var lines []string
	for _, outcome := range o {
		lines = append(lines, fmt.Sprintf("%-9s %s", outcome.Stage+":", words.OneLine(outcome.Summary)))
	}
	return strings.Join(lines, "\n")
}

func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "text\n" + strings.Trim(text, "\n") + "\n" + fence + "\n"
}
