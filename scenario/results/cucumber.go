package results

import (
	"io"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/jsontext"
)

type cucumberFeature struct {
	URI         string             `json:"uri"`
	ID          string             `json:"id"`
	Keyword     string             `json:"keyword"`
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Line        int                `json:"line"`
	Elements    []cucumberScenario `json:"elements"`
}

type cucumberScenario struct {
	ID          string         `json:"id"`
	Type        string         `json:"type"`
	Keyword     string         `json:"keyword"`
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Line        int            `json:"line"`
	Tags        []cucumberTag  `json:"tags"`
	Steps       []cucumberStep `json:"steps"`
	After       []cucumberHook `json:"after,omitempty"`
}

type cucumberTag struct {
	Name string `json:"name"`
}

type cucumberStep struct {
	Keyword string `json:"keyword"`
	Name    string `json:"name"`
	Line    int    `json:"line"`
	cucumberHook
}

type cucumberHook struct {
	// Match is empty, but some readers demand it.
	Match  struct{}       `json:"match"`
	Result cucumberResult `json:"result"`
}

type cucumberResult struct {
	Status   Status        `json:"status"`
	Duration time.Duration `json:"duration"`
	Message  string        `json:"error_message,omitempty"`
}

// WriteCucumber writes Cucumber's JSON report. The format gives a status to steps
// only, so the step that ended a scenario carries its outcome: failed for a failed
// or blocked scenario, and skipped for a skipped or known one.
func WriteCucumber(w io.Writer, run Run) error {
	var features []cucumberFeature
	for _, scenarios := range run.byFile() {
		first := scenarios[0]
		feature := cucumberFeature{URI: first.File, ID: cucumberID(first.File), Keyword: "Feature", Name: first.title(), Line: first.FeatureLine}
		for _, scenario := range scenarios {
			feature.Elements = append(feature.Elements, cucumberScenarioOf(scenario))
		}
		features = append(features, feature)
	}
	encoded, err := jsontext.Marshal(features)
	if err != nil {
		return err
	}
	_, err = w.Write(encoded)
	return err
}

func cucumberScenarioOf(scenario Scenario) cucumberScenario {
	element := cucumberScenario{
		ID: cucumberID(scenario.File + ";" + scenario.Name), Type: "scenario", Keyword: "Scenario", Name: scenario.Name, Line: scenario.Line,
	}
	for _, tag := range scenario.Tags {
		element.Tags = append(element.Tags, cucumberTag{tag})
	}
	outcome := cucumberResult{Status: Skipped, Message: scenario.Explain()}
	if scenario.Status == Failed || scenario.Status == Blocked {
		outcome.Status = Failed
	}
	last := scenario.lastStep()
	for i, step := range scenario.Steps {
		result := cucumberResult{Status: step.Status}
		if i == last {
			result = outcome
		}
		result.Duration = step.Duration
		element.Steps = append(element.Steps, cucumberStep{step.Keyword, step.Text, step.Line, cucumberHook{Result: result}})
	}
	if last < 0 && scenario.Status != Passed {
		element.After = []cucumberHook{{Result: outcome}}
	}
	return element
}

func cucumberID(name string) string {
	return strings.ReplaceAll(name, " ", "-")
}
