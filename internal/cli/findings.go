package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// finish prints the findings on standard error, errors nearest the end, and then
// the last line on w.
func (a *app) finish(w io.Writer, result *qagen.Result, lastLine string) error {
	for _, question := range result.Plan.Questions {
		fmt.Fprintln(a.stderr, question)
	}
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Severity != parse.SeverityError {
			fmt.Fprintln(a.stderr, diagnostic)
		}
	}
	if len(result.Plan.Omitted) > 0 {
		fmt.Fprintln(a.stderr, omissions(result.Plan, a.settings.coverage, a.emitter))
	}
	for _, usage := range result.Usage {
		fmt.Fprintln(a.stderr, usageLine(usage))
	}
	err := a.printErrors(result)
	fmt.Fprintln(w, lastLine)
	return err
}

// finishJSON prints a value that holds all findings, so only those that explain
// the exit code go to standard error too.
func finishJSON[T any](a *app, result *qagen.Result, value T) error {
	if err := writeJSON(a.stdout, value); err != nil {
		return err
	}
	return a.printErrors(result)
}

func (a *app) printErrors(result *qagen.Result) error {
	var err error
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Severity == parse.SeverityError {
			fmt.Fprintln(a.stderr, diagnostic)
			err = errFindings
		}
	}
	return err
}

// found gives the counts of the last line. It ends with whatever makes the
// result partial, so that the line can be read alone.
func found(summary qagen.Summary, more ...string) string {
	var parts []string
	if summary.Requirements > summary.Operations || summary.Operations == 0 {
		parts = []string{words.Count(summary.Requirements-summary.Operations, "requirement"), words.Count(summary.Criteria, "criterion")}
	}
	if summary.Operations > 0 {
		parts = append(parts, words.Count(summary.Operations, "operation"))
	}
	parts = append(parts, more...)
	if summary.Omitted > 0 {
		parts = append(parts, words.Count(summary.Omitted, "obligation")+" left out")
	}
	if summary.Unplanned > 0 {
		parts = append(parts, words.Count(summary.Unplanned, "criterion")+" unplanned")
	}
	if summary.Unmet > 0 {
		parts = append(parts, words.Count(summary.Unmet, "obligation")+" unmet")
	}
	if summary.Errors > 0 {
		parts = append(parts, words.Count(summary.Errors, "error"))
	}
	return strings.Join(parts, ", ")
}

// omissions says what was left out, of which criteria, and by which setting.
func omissions(plan coverage.Plan, options coverage.Options, emitter string) parse.Diagnostic {
	kept, lost := map[string]int{}, map[string]int{}
	for _, obligation := range plan.Obligations {
		kept[obligation.Criterion]++
	}
	var criteria []string
	for _, obligation := range plan.Omitted {
		if lost[obligation.Criterion]++; lost[obligation.Criterion] == 1 {
			criteria = append(criteria, obligation.Criterion)
		}
	}
	var untested, thinned []string
	for _, id := range criteria {
		if kept[id] == 0 {
			untested = append(untested, "all of "+id)
		} else {
			thinned = append(thinned, fmt.Sprintf("%d of %s", lost[id], id))
		}
	}
	var causes []string
	if options.Max > 0 {
		causes = append(causes, fmt.Sprintf("--max %d", options.Max))
	}
	if len(options.Kinds) > 0 {
		causes = append(causes, "--kind "+strings.Join(words.Strings(options.Kinds), ","))
	}
	hint := `"qagen plan --json" lists each under "omitted"`
	if emitter != "" {
		causes, hint = append(causes, "--type "+emitter), `--json lists each under "omitted"; another type, or none, adds their scenarios to the same folder`
	}
	message := fmt.Sprintf("%s left out %s: %s", strings.Join(causes, " and "), words.Count(len(plan.Omitted), "obligation"), words.Some(append(untested, thinned...), 12))
	return parse.Diagnostic{
		Severity: parse.SeverityNote, Code: "omitted", Message: strings.TrimSpace(message), Hint: hint,
	}
}
