package suiterun

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/scenario/results"
)

// consoleLine and networkLine are the lines of a failed test's logs. Times count from the trace's start.
type consoleLine struct {
	Run    string `json:"run"`
	TimeMs int64  `json:"timeMs"`
	Level  string `json:"level"`
	Text   string `json:"text"`
	URL    string `json:"url,omitempty"`
}

type networkLine struct {
	Run        string `json:"run"`
	TimeMs     int64  `json:"timeMs"`
	Method     string `json:"method"`
	URL        string `json:"url"`
	Type       string `json:"type,omitempty"`
	Status     int    `json:"status,omitempty"`
	Failure    string `json:"failure,omitempty"`
	Pending    bool   `json:"pending,omitempty"`
	DurationMs int64  `json:"durationMs"`
}

// logsOf reads the console and the requests out of a test's traces, as JSON lines.
func (s *session) logsOf(artifacts []results.Artifact) (console, network []byte) {
	var messages, requests bytes.Buffer
	id := s.recording.ID
	for _, artifact := range artifacts {
		if !isTrace(artifact) {
			continue
		}
		read, err := trace.Open(filepath.Join(s.recording.Folder, artifact.Path))
		if s.warnOf(err); err != nil {
			continue
		}
		if len(read.Damage) > 0 {
			s.warn(artifact.Path + " is damaged: " + read.Damage[0])
		}
		// Plain values always encode.
		for _, m := range read.Console {
			_ = json.NewEncoder(&messages).Encode(consoleLine{id, m.Time.Milliseconds(), m.Level, m.Text, m.URL})
		}
		for _, r := range read.Requests {
			_ = json.NewEncoder(&requests).Encode(networkLine{id, r.Start.Milliseconds(), r.Method, r.URL, r.Type, r.Status, r.Failure, r.Pending, r.Duration.Milliseconds()})
		}
	}
	return messages.Bytes(), requests.Bytes()
}

// warnOfOtherServers tells of a run that would seem to have tested the base URL, though its tests
// spell out another address. It stops at the first trace that shows otherwise.
func (s *session) warnOfOtherServers(run results.Run) {
	base, err := url.Parse(s.options.BaseURL)
	if err != nil || base.Host == "" {
		return
	}
	other := ""
	for _, scenario := range run.Scenarios {
		at := slices.IndexFunc(scenario.Artifacts, isTrace)
		if at < 0 {
			continue
		}
		read, err := trace.Open(filepath.Join(s.recording.Folder, scenario.Artifacts[at].Path))
		if err != nil {
			continue
		}
		for _, request := range read.Requests {
			switch address, err := url.Parse(request.URL); {
			case err != nil:
			case siteOf(address) == siteOf(base):
				return
			default:
				other = cmp.Or(other, address.Host)
			}
		}
	}
	if other != "" {
		s.warn("no test went to the base URL, and some went to " + other + "; an address that a test spells out is not replaced")
	}
}

func siteOf(address *url.URL) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(address.Host), ":80"), ":443")
}

// settleTraces records what the locators found, and then drops the traces that served only that.
func (s *session) settleTraces(result *Result) {
	if s.options.NoRecord || result.Folder == "" {
		return
	}
	warnings, err := Record(*result)
	for _, warning := range warnings {
		s.warn(warning)
	}
	s.warnOf(err)
	for i, scenario := range result.Run.Scenarios {
		if scenario.Status == results.Passed && !scenario.Flaky && !s.options.KeepTraces {
			s.drop(scenario.Artifacts)
			result.Run.Scenarios[i].Artifacts = nil
		}
	}
}

func isTrace(artifact results.Artifact) bool { return artifact.Kind == results.Trace }

// Record adds to each suite's record of locators what a run's passing tests found. [Run] does
// so itself, unless [Options.NoRecord] is set. The warnings name the traces that could not be used.
func Record(result Result) (warnings []string, err error) {
	byRoot := map[string][]results.Scenario{}
	for _, scenario := range result.Run.Scenarios {
		if suite, found := result.SuiteOf(scenario.File); found && slices.ContainsFunc(scenario.Artifacts, isTrace) {
			byRoot[suite.Root] = append(byRoot[suite.Root], scenario)
		}
	}
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		more, keeping := record.Keep(root, result.Dir, result.Folder, results.Run{Scenarios: byRoot[root]})
		warnings, err = append(warnings, more...), errors.Join(err, keeping)
	}
	return warnings, err
}
