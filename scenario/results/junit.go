package results

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

type junitRun struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Time     string       `xml:"time,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes JUnit XML, with a suite for each feature. A blocked scenario
// is an <error>; a skipped or known one is <skipped>. Characters that XML cannot
// hold are spelled out, as in \x1b.
func WriteJUnit(w io.Writer, run Run) error {
	counts := run.Counts()
	report := junitRun{Name: "qagen", Tests: counts.Total, Failures: counts.Failed, Errors: counts.Blocked, Time: seconds(run.Duration)}
	for _, scenarios := range run.byFile() {
		report.Suites = append(report.Suites, junitSuiteOf(scenarios))
	}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return fmt.Errorf("encode JUnit XML: %w", err)
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	return err
}

func junitSuiteOf(scenarios []Scenario) junitSuite {
	counts := Run{Scenarios: scenarios}.Counts()
	suite := junitSuite{
		Name: xmlText(scenarios[0].title()), Tests: counts.Total,
		Failures: counts.Failed, Errors: counts.Blocked, Skipped: counts.Skipped + counts.Known,
	}
	var total time.Duration
	for _, scenario := range scenarios {
		total += scenario.Duration
		test := junitCase{Name: xmlText(scenario.Name), Class: suite.Name, Time: seconds(scenario.Duration)}
		switch scenario.Status {
		case Failed:
			test.Failure = junitOutcomeOf(scenario)
		case Blocked:
			test.Error = junitOutcomeOf(scenario)
		case Skipped, Known:
			test.Skipped = junitOutcomeOf(scenario)
		case Passed:
		}
		suite.Cases = append(suite.Cases, test)
	}
	suite.Time = seconds(total)
	return suite
}

func junitOutcomeOf(scenario Scenario) *junitOutcome {
	message, _, _ := strings.Cut(scenario.Explain(), "\n")
	outcome := &junitOutcome{Message: xmlText(message)}
	if scenario.Failure != nil {
		place := fmt.Sprintf("%s:%d", scenario.File, scenario.Line)
		if i := scenario.lastStep(); i >= 0 {
			place += ": " + scenario.Steps[i].Keyword + scenario.Steps[i].Text
		}
		outcome.Text = xmlText(place + "\n" + scenario.Failure.Error())
		if detail := scenario.Failure.Detail; detail != "" {
			outcome.Text += xmlText("\n\n" + detail)
		}
		for _, frame := range scenario.Failure.Stack {
			outcome.Text += xmlText(fmt.Sprintf("\n    at %s:%d", frame.File, frame.Line))
		}
	}
	return outcome
}

func seconds(duration time.Duration) string {
	return strconv.FormatFloat(duration.Seconds(), 'f', 3, 64)
}

// xmlText spells out what package xml would turn into U+FFFD, since the
// character may be the very thing that a scenario tests.
func xmlText(text string) string {
	var spelled strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == utf8.RuneError && size == 1:
			fmt.Fprintf(&spelled, `\x%02x`, text[0])
		case r == 0xfffe || r == 0xffff:
			fmt.Fprintf(&spelled, `\u%04x`, r)
		default:
			spelled.WriteString(text[:size])
		}
		text = text[size:]
	}
	return spelled.String()
}
