package testruns

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/scenario/results"
)

const (
	// mostPrinted bounds the lines that tests print into a job's log, and mostReported those of the last report.
	mostPrinted  = 1000
	mostReported = 200
	// printedMark is how package suiterun begins a line that a test printed.
	printedMark = "  | "
)

// jobLog writes to a job's log, and makes a run's texts fit for its caller.
type jobLog struct {
	emit func(jobs.Event)
	// hide takes out the caller's secrets.
	hide    func(string) string
	paths   *strings.Replacer
	printed int
}

func newJobLog(emit func(jobs.Event), p place, request Request) *jobLog {
	const separator = string(filepath.Separator)
	return &jobLog{
		emit: emit, hide: runs.Unkept(runs.Start{Secrets: []string{request.Token, request.OtherToken}}).Hide,
		paths: strings.NewReplacer(p.dir+separator, "", p.dir, ".", p.top+separator, "", p.top, "."),
	}
}

// clean takes out the secrets, and where the suite lies on the worker.
func (l *jobLog) clean(text string) string { return l.paths.Replace(l.hide(text)) }

// advice is clean for qagen's own sentences.
func (l *jobLog) advice(text string) string { return inRequestTerms(l.clean(text)) }

// inRequestTerms puts the fields of a request in place of the command's flags.
func inRequestTerms(text string) string {
	if !strings.Contains(text, "--") {
		return text
	}
	return strings.NewReplacer(
		"'qagen run --repeat 10'", `A run with "repeat": 10`, "--base-url", `"baseUrl"`, "--token", `"token"`, "--other-token", `"otherToken"`,
		"--allow-writes", `"allowWrites"`, "--environment", `"environment"`, "--tags", `"tags"`, "--grep", `"grep"`,
	).Replace(text)
}

func (l *jobLog) say(line string) { l.emit(jobs.Event{Type: jobs.LogEvent, Text: l.clean(line)}) }

// Write takes whole lines, one call at a time, as package suiterun gives them.
func (l *jobLog) Write(lines []byte) (int, error) {
	text := strings.TrimSuffix(string(lines), "\n")
	if strings.HasPrefix(text, printedMark) {
		if l.printed++; l.printed == mostPrinted+1 {
			l.say("the rest of what the tests print is only in the file " + runs.LogFile)
		}
		if l.printed > mostPrinted {
			return len(lines), nil
		}
	}
	l.say(text)
	return len(lines), nil
}

// watch reports the progress of API features, in at most a hundred steps.
func (l *jobLog) watch() (progress func(done, total int), end func()) {
	return func(done, total int) {
		if 100*done/total != 100*(done-1)/total {
			l.emit(jobs.Event{Type: jobs.ProgressEvent, Text: "run", Done: done, Total: total})
		}
	}, func() {}
}

// report ends the log with what "qagen run" prints, and any patches.
func (l *jobLog) report(result Result) {
	var text strings.Builder
	_ = results.WriteText(&text, result.Run, results.TextOptions{Requests: result.Requests}) // A builder takes all.
	lines := slices.DeleteFunc(strings.Split(text.String(), "\n"), func(line string) bool { return line == "" })
	if more := len(lines) - 1 - mostReported; more > 0 {
		lines = append(lines[:mostReported], fmt.Sprintf("and %d more lines; the result has all failures", more), lines[len(lines)-1])
	}
	for _, line := range lines {
		l.say(line)
	}
	if healing := result.Heal; healing != nil {
		if healing.Diff != "" {
			l.emit(jobs.Event{Type: jobs.CodeEvent, Path: DiffFile, Text: healing.Diff})
		}
		l.say(healing.Summary)
	}
}

// cleanRun gives a copy.
func (l *jobLog) cleanRun(run results.Run) results.Run {
	run.Scenarios = slices.Clone(run.Scenarios)
	for i := range run.Scenarios {
		s := &run.Scenarios[i]
		s.Name, s.Feature, s.Reason, s.Steps = l.hide(s.Name), l.hide(s.Feature), l.advice(s.Reason), slices.Clone(s.Steps)
		for j, step := range s.Steps {
			s.Steps[j].Text = l.hide(step.Text)
		}
		if s.Failure != nil {
			f := *s.Failure
			f.Cause, f.Expected, f.Got, f.Repeat, f.Detail = l.advice(f.Cause), l.clean(f.Expected), l.clean(f.Got), l.hide(f.Repeat), l.clean(f.Detail)
			s.Failure = &f
		}
	}
	return run
}

func (l *jobLog) cleanHealing(report heal.Report) *Healing {
	for i := range report.Findings {
		f := &report.Findings[i]
		f.Cause, f.Evidence, f.Advice = l.clean(f.Cause), each(f.Evidence, l.clean), l.advice(f.Advice)
		for j, test := range f.Tests {
			f.Tests[j].Name = l.hide(test.Name)
		}
		for j, patch := range f.Patches {
			f.Patches[j].Hypothesis, f.Patches[j].Diff = l.hide(patch.Hypothesis), l.hide(patch.Diff)
		}
	}
	summary, _, _ := strings.Cut(report.Summary(), "; no file changed") // The rest is for the command.
	return &Healing{Summary: summary, Findings: report.Findings, Diff: l.hide(report.Diff), Notes: each(report.Notes, l.advice)}
}

// each never gives nil.
func each(texts []string, change func(string) string) []string {
	return lists.OrEmpty(lists.Map(texts, change))
}
