package results_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/scenario/results"
)

func TestReportsOfOtherRunnersAreRead(t *testing.T) {
	const undefined = "skipped " + results.UndefinedReason
	for name, test := range map[string]struct {
		report string
		want   []string
	}{
		"Cucumber JSON": {`[{"uri": "a.feature", "name": "A", "elements": [
			{"type": "background", "steps": [{"result": {"status": "failed"}}]},
			{"type": "scenario", "name": "after a background", "steps": [{"result": {"status": "skipped"}}]},
			{"type": "scenario", "name": "good", "steps": [{"result": {"status": "passed"}}]},
			{"type": "scenario", "name": "hook", "steps": [{"result": {"status": "passed"}}], "after": [{"result": {"status": "failed"}}]},
			{"type": "scenario", "name": "new", "steps": [{"result": {"status": "undefined"}}, {"result": {"status": "skipped"}}]},
			{"type": "scenario", "name": "not run", "steps": [{}]},
			{"type": "scenario", "name": "hollow"}]}]`,
			[]string{"failed ", "passed ", "failed ", undefined, "skipped ", "skipped "}},
		"JUnit": {"\ufeff" + `<?xml version="1.0" encoding="ISO-8859-1"?><testsuites><testsuite name="A"><testsuite name="B">
			<testcase name="good"/><testcase name="bad"><failure/></testcase><testcase name="off"><skipped/></testcase>
			<testcase name="godog" status="undefined"><error type="undefined"/></testcase>
			<testcase name="cucumber-js"><failure/><system-out>Given a thing........undefined</system-out></testcase>
			<testcase name="behave" status="error"><error>Failing step: Given a thing ... undefined in 0.000s</error></testcase>
			<testcase name="both"><failure>x is undefined</failure><system-out>Given a.....failed
When b.....undefined</system-out></testcase></testsuite></testsuite></testsuites>`,
			[]string{"passed ", "failed ", "skipped ", undefined, undefined, undefined, "failed "}},
		"JUnit whose output only mentions undefined": {"<testsuite>" + `
			<testcase name="logs"><system-out>loading... pending
undefined</system-out></testcase>
			<testcase name="fails"><failure>Received:
undefined</failure></testcase>
			<testcase name="pytest"><skipped type="pytest.skip" message="not written yet"/></testcase></testsuite>`,
			[]string{"passed ", "failed ", "skipped not written yet"}},
		"our own": {`{"version": 1, "scenarios": [{"name": "x", "status": "blocked"}]}`, []string{"blocked "}},
	} {
		scenarios, err := results.ReadReport([]byte(test.report))
		require.NoError(t, err, name)
		var got []string
		for _, s := range scenarios {
			got = append(got, fmt.Sprint(s.Status, " ", s.Reason))
		}
		assert.Equal(t, test.want, got, name)
	}
	for report, want := range map[string]string{
		"": "neither", `{"a": 1}`: "neither", "[1]": "Cucumber JSON", "<html></html>": "no JUnit report", "<testsuite><testcase": "JUnit XML",
		`{"scenarios": {}, "version": 2}`: "upgrade qagen", `{"scenarios": [{"name": "x"}]}`: `the result of "x": unknown status`,
	} {
		_, err := results.ReadReport([]byte(report))
		require.ErrorContains(t, err, want)
	}
}

func TestAFailuresMessageIsRead(t *testing.T) {
	for name, report := range map[string]string{
		"Cucumber JSON":     `[{"elements": [{"steps": [{"name": "a", "result": {"status": "failed", "error_message": "got 200\nat steps.js"}}]}]}]`,
		"behave's lines":    `[{"elements": [{"steps": [{"name": "a", "result": {"status": "failed", "error_message": ["got 200", "at steps.js"]}}]}]}]`,
		"JUnit's attribute": `<testsuite><testcase><failure message="got 200">got 200&#10;at steps.js</failure></testcase></testsuite>`,
		"JUnit in colour":   "<testsuite><testcase><error>\n got \x1b[31m200\x1b[0m\nat steps.js</error></testcase></testsuite>",
	} {
		scenarios, err := results.ReadReport([]byte(report))
		require.NoError(t, err, name)
		assert.Equal(t, &results.Failure{Cause: "got 200", Detail: "got 200\nat steps.js"}, scenarios[0].Failure, name)
	}
}
