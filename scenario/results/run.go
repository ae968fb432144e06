package results

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Status is how a scenario or a step ended.
type Status string

// The statuses. Only Failed and Blocked fail a run.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	// Blocked never reached what it tests.
	Blocked Status = "blocked"
	// Skipped has no verdict. The steps after one that did not pass are skipped too.
	Skipped Status = "skipped"
	// Known failed or was blocked in the way that a [Baseline] lists. No step has it.
	Known Status = "known"
)

// Run is the outcome of one run.
type Run struct {
	// ID names the run's folder of logs and artifacts. It is empty for a run that was not kept.
	ID string `json:"id,omitempty"`
	// Scenarios are those that were selected, in order of file and line.
	Scenarios []Scenario    `json:"scenarios"`
	Duration  time.Duration `json:"durationNs"`
	// Stopped is true after an interruption or an [Abort]. The scenarios that did
	// not finish are then skipped.
	Stopped bool `json:"stopped,omitempty"`
	// Unselected counts the scenarios that a filter passed over.
	Unselected int `json:"unselected,omitempty"`
	// LeftOut are the feature files that were not read.
	LeftOut []string `json:"leftOut,omitempty"`
	// Fixed are the baseline's entries whose scenarios passed.
	Fixed []Deviation `json:"fixed,omitempty"`
}

// Scenario is the outcome of one scenario, or of one row of an outline.
type Scenario struct {
	// File is the slash-separated path of the feature, or of the test's source, within the folder that was run.
	File string `json:"file"`
	// Line is that of the scenario, or of its row.
	Line        int    `json:"line"`
	Feature     string `json:"feature"`
	FeatureLine int    `json:"featureLine"`
	// Name is unique in its file: a repeated one ends in " #2", " #3" and so on.
	Name string `json:"name"`
	// Tags have their "@", and include inherited ones.
	Tags     []string      `json:"tags"`
	Status   Status        `json:"status"`
	Duration time.Duration `json:"durationNs"`
	// Steps include those of the Background.
	Steps []Step `json:"steps"`
	// Failure is set where the status is Failed, Blocked or Known.
	Failure *Failure `json:"failure,omitempty"`
	// Reason says why it was skipped, or is the baseline's reason for a known failure.
	Reason string `json:"reason,omitempty"`
	// Flaky is true where it both passed and failed in this run, by repeats or retries.
	Flaky bool `json:"flaky,omitempty"`
	// Artifacts are what a browser test left behind.
	Artifacts []Artifact `json:"artifacts,omitempty"`
}

// Artifact is a file that a scenario left behind.
type Artifact struct {
	Kind ArtifactKind `json:"kind"`
	// Path is slash-separated, and within the run's own folder.
	Path string `json:"path"`
}

// ArtifactKind is what an [Artifact] holds.
type ArtifactKind string

// The kinds of artifact.
const (
	Trace      ArtifactKind = "trace"
	Screenshot ArtifactKind = "screenshot"
	Console    ArtifactKind = "console"
	Network    ArtifactKind = "network"
	Attachment ArtifactKind = "attachment"
)

// Step is the outcome of one step.
type Step struct {
	// Keyword is as written, with its space: "Given ".
	Keyword  string        `json:"keyword"`
	Text     string        `json:"text"`
	Line     int           `json:"line"`
	Status   Status        `json:"status"`
	Duration time.Duration `json:"durationNs"`
}

// Status is Blocked or Failed.
func (f *Failure) Status() Status {
	if f.Blocked {
		return Blocked
	}
	return Failed
}

// Counts are the numbers of scenarios by status.
type Counts struct {
	Total   int `json:"total"`
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Blocked int `json:"blocked"`
	Known   int `json:"known"`
	Skipped int `json:"skipped"`
}

// Counts counts the scenarios.
func (r Run) Counts() Counts {
	counts := Counts{Total: len(r.Scenarios)}
	for _, scenario := range r.Scenarios {
		switch scenario.Status {
		case Passed:
			counts.Passed++
		case Failed:
			counts.Failed++
		case Blocked:
			counts.Blocked++
		case Known:
			counts.Known++
		case Skipped:
			counts.Skipped++
		}
	}
	return counts
}

// Sort puts the scenarios in order of file and line, in place. Those of one line keep their order.
func (r Run) Sort() {
	slices.SortStableFunc(r.Scenarios, func(a, b Scenario) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// Join gives one run with the scenarios of two, of which the second followed the first.
func (r Run) Join(next Run) Run {
	joined := Run{
		ID: cmp.Or(r.ID, next.ID), Scenarios: slices.Concat(r.Scenarios, next.Scenarios), Duration: r.Duration + next.Duration,
		Stopped: r.Stopped || next.Stopped, Unselected: r.Unselected + next.Unselected,
		LeftOut: slices.Concat(r.LeftOut, next.LeftOut), Fixed: slices.Concat(r.Fixed, next.Fixed),
	}
	joined.Sort()
	return joined
}

// Clean reports whether the run came to its end, checked something, and has no
// failed or blocked scenario.
func (r Run) Clean() bool {
	counts := r.Counts()
	return !r.Stopped && counts.Failed+counts.Blocked == 0 && counts.Skipped < counts.Total
}

// String gives "412 scenarios: 400 passed, 3 failed, 2 blocked, 7 skipped". Of
// the numbers that are 0, it has only the first.
func (c Counts) String() string {
	var text strings.Builder
	text.WriteString(count(c.Total, "scenario") + ": " + grouped(c.Passed) + " passed")
	for _, part := range []struct {
		n      int
		status Status
	}{{c.Failed, Failed}, {c.Blocked, Blocked}, {c.Known, Known}, {c.Skipped, Skipped}} {
		if part.n > 0 {
			text.WriteString(", " + grouped(part.n) + " " + string(part.status))
		}
	}
	return text.String()
}

// Group is the scenarios that ended alike.
type Group struct {
	// Heading is their failures' cause, or the reason for which they were skipped.
	Heading   string
	Scenarios []Scenario
}

// Groups gathers the scenarios of one status: skipped ones by reason, and others
// by cause. The groups are in the order of their first scenarios.
func (r Run) Groups(status Status) []Group {
	var groups []Group
	places := map[string]int{}
	for _, scenario := range r.Scenarios {
		if scenario.Status != status {
			continue
		}
		heading := scenario.Reason
		if scenario.Failure != nil {
			heading = scenario.Failure.Cause
		}
		place, seen := places[heading]
		if !seen {
			place, places[heading] = len(groups), len(groups)
			groups = append(groups, Group{Heading: heading})
		}
		groups[place].Scenarios = append(groups[place].Scenarios, scenario)
	}
	return groups
}

// byFile splits the scenarios where their file changes.
func (r Run) byFile() [][]Scenario {
	var files [][]Scenario
	start := 0
	for i, scenario := range r.Scenarios {
		if i+1 == len(r.Scenarios) || r.Scenarios[i+1].File != scenario.File {
			files, start = append(files, r.Scenarios[start:i+1]), i+1
		}
	}
	return files
}

// Explain says why the scenario did not pass, with the evidence on lines of its
// own. It is empty for one that passed.
func (s Scenario) Explain() string {
	switch {
	case s.Failure == nil:
		return s.Reason
	case s.Status != Known:
		return s.Failure.Error()
	case s.Reason == "":
		return "known: " + s.Failure.Cause
	}
	return "known: " + s.Failure.Cause + " (" + s.Reason + ")"
}

// lastStep gives the index of the step that ended the scenario, or -1 if all passed.
func (s Scenario) lastStep() int {
	ended := -1
	for i, step := range s.Steps {
		switch {
		case step.Status == Failed || step.Status == Blocked:
			return i
		case step.Status != Passed && ended < 0:
			ended = i
		}
	}
	return ended
}
