package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// planView holds a plan by criterion.
type planView struct {
	readings    map[string][]coverage.Reading
	obligations map[string][]coverage.Obligation
	questions   map[string][]coverage.Question
}

// writePlan shows how each criterion was read, and which words gave rise to each
// obligation. The caller makes control characters harmless, and prints the
// questions in full and the summary.
func writePlan(w io.Writer, plan coverage.Plan) {
	view := planView{
		readings:    byCriterion(plan.Readings, func(r coverage.Reading) string { return r.Criterion }),
		obligations: byCriterion(plan.Obligations, func(o coverage.Obligation) string { return o.Criterion }),
		questions:   byCriterion(plan.Questions, func(q coverage.Question) string { return q.Criterion }),
	}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			fmt.Fprintf(w, "%s  %s\n", requirement.ID, requirement.Title)
			if len(requirement.Criteria) == 0 {
				view.write(w, parse.Criterion{ID: requirement.ID})
			}
			for _, criterion := range requirement.Criteria {
				fmt.Fprintf(w, "  %s  %s\n", criterion.ID, strings.ReplaceAll(criterion.Text, "\n", " / "))
				view.write(w, criterion)
			}
			fmt.Fprintln(w)
		}
	}
}

func byCriterion[T any](list []T, criterion func(T) string) map[string][]T {
	grouped := map[string][]T{}
	for _, entry := range list {
		grouped[criterion(entry)] = append(grouped[criterion(entry)], entry)
	}
	return grouped
}

func (v planView) write(w io.Writer, criterion parse.Criterion) {
	for i, reading := range v.readings[criterion.ID] {
		if reading.Corrected {
			fmt.Fprintf(w, "    read as: %s\n", reading.Text)
		}
		if len(criterion.Steps) == 0 {
			writeConditions(w, reading)
		}
		for _, limit := range reading.Limits {
			amount := strings.TrimSpace(strconv.FormatFloat(limit.Value, 'f', -1, 64) + " " + limit.Unit)
			fmt.Fprintf(w, "    limit: %s %s %s (%s)\n", limit.Subject, limit.Op, amount, limit.Kind)
		}
		source := ""
		for _, o := range v.obligations[criterion.ID] {
			if o.Reading != i {
				continue
			}
			if heading := sourceOf(o); heading != source {
				source = heading
				fmt.Fprintf(w, "    %s\n", source)
			}
			assumed := ""
			if o.Assumed {
				assumed = ", assumed"
			}
			fmt.Fprintf(w, "      %s  %s (%s%s)\n", o.ID, o.Summary, o.Expect, assumed)
		}
	}
	for _, question := range v.questions[criterion.ID] {
		fmt.Fprintf(w, "    question %s (%s)\n", question.ID, question.Reason)
	}
}

func writeConditions(w io.Writer, reading coverage.Reading) {
	if len(reading.Conditions) == 0 {
		return
	}
	for i, condition := range reading.Conditions {
		fmt.Fprintf(w, "    condition %d: %s\n", i+1, condition)
	}
	fmt.Fprintf(w, "    if %s: %s\n", reading.Formula, reading.Outcome)
	if reading.Otherwise != "" {
		fmt.Fprintf(w, "    otherwise: %s\n", reading.Otherwise)
	}
}

func sourceOf(o coverage.Obligation) string {
	if o.Technique == coverage.ByExample {
		return "example, from the statement itself:"
	}
	return fmt.Sprintf(`%s, from "%s":`, o.Technique, o.Words)
}
