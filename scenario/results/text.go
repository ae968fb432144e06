package results

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
)

// namedScenarios is how many of a group's other scenarios a short report names.
const namedScenarios = 3

// detailLines is how much of a runner's own message a short report shows.
const detailLines = 8

// TextOptions shape the report of [WriteText].
type TextOptions struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Dir stands in front of each feature's path.
	Dir string
	// Verbose names every scenario that did not pass.
	Verbose bool
	// Requests is how many were sent. If it is 0, the last line does not mention them.
	Requests int
	// DryRun leaves out the skips for [DryRunReason], and makes the last line say that Requests, of
	// which Writes could change something, would be sent.
	DryRun bool
	Writes int
	// Tests counts those of other runners in a dry run. Their requests are not known.
	Tests int
	// Artifacts is the run's own folder, which stands in front of their paths.
	Artifacts string
}

// WriteText writes a report for a person: each cause once, with the evidence of
// its first scenario, and then a line that sums up the run. Control characters
// in the run's text are written as they are.
func WriteText(w io.Writer, run Run, options TextOptions) error {
	report := textReport{TextOptions: options}
	for _, status := range []Status{Failed, Blocked} {
		for _, group := range run.Groups(status) {
			report.failures(status, group)
		}
	}
	report.tally(Known, run.Groups(Known))
	report.tally(Skipped, slices.DeleteFunc(run.Groups(Skipped), func(group Group) bool { return options.DryRun && group.Heading == DryRunReason }))
	report.fixed(run.Fixed)
	report.lastLine(run)
	_, err := io.WriteString(w, report.text.String())
	return err
}

type textReport struct {
	TextOptions
	text strings.Builder
}

// line indents the later lines of a text to stand under its first.
func (r *textReport) line(label, text string) {
	indent := "\n" + strings.Repeat(" ", len(label))
	r.text.WriteString(label + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", indent) + "\n")
}

func (r *textReport) place(scenario Scenario) string {
	return fmt.Sprintf("%s:%d: %s", path.Join(r.Dir, scenario.File), scenario.Line, scenario.Name)
}

func (r *textReport) heading(status Status, group Group) {
	r.line(string(status)+": ", group.Heading+" ("+count(len(group.Scenarios), "scenario")+")")
}

func (r *textReport) failures(status Status, group Group) {
	r.heading(status, group)
	first := group.Scenarios[0]
	r.line("  ", r.place(first))
	if i := first.lastStep(); i >= 0 {
		r.line("    step:     ", first.Steps[i].Keyword+first.Steps[i].Text)
	}
	if failure := first.Failure; failure != nil {
		if len(failure.Stack) > 0 {
			r.line("    at:       ", fmt.Sprintf("%s:%d", path.Join(r.Dir, failure.Stack[0].File), failure.Stack[0].Line))
		}
		if failure.Expected != "" {
			r.line("    expected: ", failure.Expected)
		}
		if failure.Got != "" {
			r.line("    got:      ", failure.Got)
		}
		if failure.Detail != "" && (r.Verbose || failure.Expected+failure.Got == "") {
			r.detail(failure)
		}
		if failure.Repeat != "" {
			// Indenting a command's later lines would change what it sends.
			r.text.WriteString("    repeat:   " + failure.Repeat + "\n")
		}
	}
	for _, artifact := range first.Artifacts {
		if r.Verbose || artifact.Kind == Trace || artifact.Kind == Screenshot {
			r.line(fmt.Sprintf("    %-9s ", artifact.Kind+":"), path.Join(r.Artifacts, artifact.Path))
		}
	}
	others := group.Scenarios[1:]
	r.list(len(others), func(i int) string { return r.place(others[i]) })
	r.text.WriteString("\n")
}

func (r *textReport) detail(failure *Failure) {
	lines := slices.DeleteFunc(strings.Split(failure.Detail, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	if len(lines) == 1 && strings.HasSuffix(lines[0], failure.Cause) {
		return
	}
	if !r.Verbose && len(lines) > detailLines+1 {
		lines = append(lines[:detailLines], "and "+count(len(lines)-detailLines, "more line"))
	}
	r.line("    detail:   ", strings.Join(lines, "\n"))
}

func (r *textReport) list(length int, item func(i int) string) {
	shown := length
	if !r.Verbose && length > namedScenarios+1 {
		shown = namedScenarios
	}
	for i := range shown {
		r.line("  ", item(i))
	}
	if shown < length {
		r.line("  ", "and "+grouped(length-shown)+" more")
	}
}

func (r *textReport) tally(status Status, groups []Group) {
	for _, group := range groups {
		r.heading(status, group)
		if r.Verbose {
			r.list(len(group.Scenarios), func(i int) string { return r.place(group.Scenarios[i]) })
		}
	}
}

func (r *textReport) fixed(fixed []Deviation) {
	if len(fixed) > 0 {
		r.line("fixed: ", "in the baseline, but passing now ("+count(len(fixed), "deviation")+")")
		r.list(len(fixed), func(i int) string { return path.Join(r.Dir, fixed[i].File) + ": " + fixed[i].Scenario })
	}
}

func (r *textReport) lastLine(run Run) {
	counts := run.Counts()
	parts := []string{counts.String()}
	switch {
	case r.DryRun:
		if counts.Skipped == counts.Total {
			parts[0] = count(counts.Total, "scenario")
		}
		if r.Tests < counts.Total {
			parts = append(parts, "would send "+count(r.Requests, "request")+", "+count(r.Writes, "write")+" among them")
		}
		if r.Tests > 0 {
			parts = append(parts, "would run "+count(r.Tests, "test")+", whose requests are not counted")
		}
	case r.Requests > 0:
		parts = append(parts, count(r.Requests, "request"))
	}
	if run.Unselected > 0 {
		parts = append(parts, grouped(run.Unselected)+" not selected")
	}
	switch {
	case run.Stopped:
		parts = append(parts, "stopped early")
	case counts.Skipped == counts.Total && !r.DryRun:
		parts = append(parts, "nothing was checked")
	}
	r.line("", strings.Join(parts, "; "))
}

// title is the name by which other tools show a scenario's feature.
func (s Scenario) title() string {
	return cmp.Or(s.Feature, s.File)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(n) + " " + noun + "s"
}

// grouped gives "1,630".
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
