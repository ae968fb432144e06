package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

// UndefinedReason is that of a scenario which a runner could not run, since a step
// has no definition or is marked as pending.
const UndefinedReason = "a step is undefined or pending"

// ReadReport reads the scenarios of a Cucumber JSON or JUnit XML report, or of the
// output of "qagen run --json". Each has a name and a status, and a file, a line and
// a feature, steps and a failure's message as far as the report gives them.
func ReadReport(content []byte) ([]Scenario, error) {
	decoded, isText := textenc.Decode(content)
	text := strings.TrimSpace(decoded.Text)
	switch {
	case isText && strings.HasPrefix(text, "["):
		return readCucumber([]byte(text))
	case isText && strings.HasPrefix(text, "<"):
		return readJUnit([]byte(text))
	case isText && strings.HasPrefix(text, "{"):
		return readOwn([]byte(text))
	}
	return nil, errNoReport
}

var errNoReport = errors.New("it is neither Cucumber JSON nor JUnit XML; write one with your runner's json or junit formatter")

// readOwn refuses a status that it does not know, which a check could neither pass nor fail.
func readOwn(content []byte) ([]Scenario, error) {
	var own struct {
		Version   int
		Scenarios []Scenario
	}
	switch err := json.Unmarshal(content, &own); {
	case own.Version > jsontext.Version:
		return nil, fmt.Errorf("the results have version %d, and this qagen reads version %d; upgrade qagen", own.Version, jsontext.Version)
	case err != nil || own.Scenarios == nil:
		return nil, errNoReport
	}
	for _, s := range own.Scenarios {
		if err := words.OneOf("status", s.Status, Passed, Failed, Blocked, Skipped, Known); err != nil {
			return nil, fmt.Errorf("the result of %q: %w", s.Name, err)
		}
	}
	return own.Scenarios, nil
}

type reportedStep struct {
	Keyword, Name string
	Result        struct {
		Status string
		// Message is a text, or from behave a list of lines.
		Message json.RawMessage `json:"error_message"`
	}
}

func (s reportedStep) message() string {
	var text string
	var lines []string
	if json.Unmarshal(s.Result.Message, &text) != nil && json.Unmarshal(s.Result.Message, &lines) == nil {
		return strings.Join(lines, "\n")
	}
	return text
}

var colourCode = lazy.Regexp(`\x1b\[[0-9;]*m`)

// failureOf takes the first line of a runner's message for the cause. It gives nil for no message.
func failureOf(message, detail string) *Failure {
	plain := func(text string) string { return strings.TrimSpace(colourCode.ReplaceAllString(text, "")) }
	message, detail = plain(message), plain(detail)
	cause, _, _ := strings.Cut(cmp.Or(message, detail), "\n")
	if cause == "" {
		return nil
	}
	return &Failure{Cause: strings.TrimSpace(cause), Detail: cmp.Or(detail, message)}
}

type reportedElement struct {
	Name, Type           string
	Line                 int
	Before, Steps, After []reportedStep
}

func readCucumber(content []byte) ([]Scenario, error) {
	var features []struct {
		URI, Name, Location string
		Elements            []reportedElement
	}
	if err := json.Unmarshal(content, &features); err != nil {
		return nil, fmt.Errorf("read the Cucumber JSON: %w", err)
	}
	var scenarios []Scenario
	for _, feature := range features {
		file, _, _ := strings.Cut(feature.Location, ".feature:") // behave has no uri.
		if file != "" {
			file += ".feature"
		}
		var background []reportedStep
		for _, element := range feature.Elements {
			steps := slices.Concat(element.Before, element.Steps, element.After)
			if element.Type == "background" { // It stands before each scenario that it ran for.
				background = slices.DeleteFunc(steps, func(step reportedStep) bool { return step.Result.Status == "" })
				continue
			}
			s := Scenario{File: cmp.Or(feature.URI, file), Line: element.Line, Feature: feature.Name, Name: element.Name}
			steps = append(background, steps...)
			s.Status, s.Reason = statusOf(steps)
			for _, step := range steps {
				status, _ := statusOf([]reportedStep{step})
				if status == Failed && s.Failure == nil {
					s.Failure = failureOf(step.message(), "")
				}
				if step.Name != "" { // A hook has none.
					s.Steps = append(s.Steps, Step{Keyword: step.Keyword, Text: step.Name, Status: status})
				}
			}
			if len(element.Steps) == 0 && s.Status == Passed {
				s.Status = Skipped
			}
			scenarios, background = append(scenarios, s), nil
		}
	}
	return scenarios, nil
}

func statusOf(steps []reportedStep) (Status, string) {
	has := func(statuses ...string) bool {
		return slices.ContainsFunc(steps, func(step reportedStep) bool { return slices.Contains(statuses, strings.ToLower(step.Result.Status)) })
	}
	switch {
	case has("failed", "ambiguous", "error", "hook_error"):
		return Failed, ""
	case has("undefined", "pending"):
		return Skipped, UndefinedReason
	case slices.ContainsFunc(steps, func(step reportedStep) bool { return !strings.EqualFold(step.Result.Status, "passed") }):
		return Skipped, ""
	}
	return Passed, ""
}

type reportedProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type reportedCase struct {
	Name     string            `xml:"name,attr"`
	Class    string            `xml:"classname,attr"`
	File     string            `xml:"file,attr"`
	Status   string            `xml:"status,attr"`
	Output   string            `xml:"system-out"`
	Failures []reportedProblem `xml:"failure"`
	Errors   []reportedProblem `xml:"error"`
	Skips    []reportedProblem `xml:"skipped"`
	// Surefire keeps here the attempts before the one that passed.
	FlakyFailures []reportedProblem `xml:"flakyFailure"`
	FlakyErrors   []reportedProblem `xml:"flakyError"`
}

// readJUnit finds test cases at any depth, since runners nest their suites differently.
func readJUnit(content []byte) ([]Scenario, error) {
	decoder := xml.NewDecoder(bytes.NewReader(colourCode.ReplaceAll(content, nil)))                  // XML forbids them, and runners write them.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // It is decoded already.
	decoder = bounded.XML(decoder)
	var scenarios []Scenario
	suite, isJUnit := "", false
	for {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && isJUnit:
			return scenarios, nil
		case errors.Is(err, io.EOF):
			return nil, errors.New("the XML has no <testsuite>, so it is no JUnit report")
		case err != nil:
			return nil, fmt.Errorf("read the JUnit XML: %w", err)
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "testsuites", "testsuite":
			isJUnit = true
			if at := slices.IndexFunc(start.Attr, func(a xml.Attr) bool { return a.Name.Local == "name" }); at >= 0 {
				suite = start.Attr[at].Value
			}
		case "testcase":
			var c reportedCase
			if err := decoder.DecodeElement(&c, &start); err != nil {
				return nil, fmt.Errorf("read the JUnit XML: %w", err)
			}
			scenarios = append(scenarios, c.scenario(suite))
		}
	}
}

// JUnit has no status for an undefined step. Runners say so in a type, or at the
// end of the step's line in their output.
var (
	undefinedStep = lazy.Regexp(`\.\.\. ?(?:undefined|pending)\b|UndefinedStep|PendingException|StepDefinitionNotFound`)
	failedStep    = lazy.Regexp(`\.\.\. ?failed\b`)
)

// isUndefined does not go by the output of a test that passed, which may say anything.
func (c reportedCase) isUndefined() bool {
	problems := slices.Concat(c.Failures, c.Errors, c.Skips)
	says, labels := c.Output, []string{c.Status}
	for _, problem := range problems {
		says += "\n" + problem.Type + "\n" + problem.Text
		labels = append(labels, problem.Type)
	}
	labelled := slices.Contains(labels, "undefined") || slices.Contains(labels, "pending")
	return (labelled || len(problems) > 0 && undefinedStep.MatchString(says)) && !failedStep.MatchString(says)
}

func (c reportedCase) scenario(suite string) Scenario {
	s := Scenario{File: c.File, Feature: cmp.Or(c.Class, suite), Name: c.Name, Status: Passed}
	problems := slices.Concat(c.Failures, c.Errors)
	switch {
	case c.isUndefined():
		s.Status, s.Reason = Skipped, UndefinedReason
	case len(problems) == 0 && len(c.Skips) > 0:
		s.Status, s.Reason = Skipped, c.Skips[0].Message
	case slices.Contains([]string{"skipped", "untested", "notrun", "disabled"}, c.Status):
		s.Status = Skipped
	case len(problems) > 0:
		s.Status, s.Failure = Failed, failureOf(problems[0].Message, problems[0].Text)
	case c.Status == "failed":
		s.Status = Failed
	default:
		s.Flaky = len(c.FlakyFailures)+len(c.FlakyErrors) > 0
	}
	return s
}
