package check_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

const requirements = `## REG-1 Create an account
As a visitor, I want to create an account so that I can place orders.

Acceptance criteria:
1. The password must not exceed 64 characters.
2. The confirmation email arrives within 60 seconds.
3. Passwords are stored as salted hashes.
`

const (
	longest = "Scenario: Longest\nWhen I choose a password of 64 characters\nThen it is accepted\n"
	tooLong = "Scenario: Too long\nWhen I choose a password of 65 characters\nThen it is refused\n"
	others  = "Scenario: Mail\nWhen I sign up\nThen I receive the confirmation email within 60 seconds\n" +
		"Scenario: Hashes\nThen passwords are stored as salted hashes\n"
)

func checked(t *testing.T, feature string, options check.Options) check.Report {
	t.Helper()
	document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "signup.md", Content: []byte(requirements)})
	require.NoError(t, err)
	engine, err := coverage.NewEngine(coverage.Options{})
	require.NoError(t, err)
	plan, err := engine.Analyze(t.Context(), []parse.Document{document})
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "own.feature"), []byte(feature), 0o644))
	inventory, err := suite.Read(t.Context(), dir, plan)
	require.NoError(t, err)
	report, err := check.Run(context.Background(), plan, inventory, options)
	require.NoError(t, err)
	return report
}

func messagesOf(report check.Report) []string {
	var messages []string
	for _, f := range report.Findings {
		messages = append(messages, f.Message)
	}
	return messages
}

func TestAPersonsScenariosCountByTheirSteps(t *testing.T) {
	const ownWords = "Scenario: Too long\nWhen I sign up with 65 characters\nThen I see an error\n"
	for name, test := range map[string]struct {
		feature string
		by      check.Basis
	}{
		"by wording":                         {"Feature: A\n" + longest + tooLong, check.ByWording},
		"by a tag, without the subject":      {"Feature: A\n" + longest + "@REG-1.1\n" + ownWords, check.ByTag},
		"despite a wrong inherited tag":      {"@REG-1.2\nFeature: A\n" + longest + tooLong, check.ByWording},
		"not by a tag alone":                 {"Feature: A\n" + longest + "@REG-1.1\nScenario: Long\nWhen the password is too long\nThen it is refused\n", ""},
		"not by a tag with the wrong result": {"Feature: A\n" + longest + "@REG-1.1\n" + strings.Replace(tooLong, "refused", "accepted", 1), ""},
		"not by a tag with another unit":     {"Feature: A\n" + longest + "@REG-1.1\n" + strings.Replace(ownWords, "characters", "words", 1), ""},
		"not by a tag on another thing":      {"Feature: A\n" + longest + "@REG-1.1\n" + strings.Replace(tooLong, "password", "username", 1), ""},
		"not by an inherited tag":            {"@REG-1.1\nFeature: A\n" + longest + ownWords, ""},
	} {
		report := checked(t, test.feature+others, check.Options{})
		if evidence := report.Criteria[0].Obligations[1].Scenarios; test.by != "" {
			assert.Empty(t, report.Findings, name)
			require.Len(t, evidence, 1, name)
			assert.Equal(t, test.by, evidence[0].By, name)
		} else {
			assert.Equal(t, []string{"REG-1.1: 64 is tested, 65 is not"}, messagesOf(report), name)
			assert.True(t, report.Failed(), name)
		}
	}
}

func TestOnlyATagOfThePlansFamilyCanPointNowhere(t *testing.T) {
	report := checked(t, "@smoke @JIRA-12 @v2 @REG-1 @REG-2\nFeature: A\n@REG-1.9\n"+longest+tooLong+others, check.Options{})
	assert.Equal(t, []string{"the tag @REG-2 names no requirement or criterion", "the tag @REG-1.9 names no requirement or criterion"}, messagesOf(report))
}

func TestAnOutdatedClaimAndADisabledScenarioAreWarnings(t *testing.T) {
	feature := "Feature: A\n@wip\n" + longest + tooLong + others + "@REG-1.2\nScenario: Old\nWhen I sign up\nThen the email arrives within 90 seconds\n"
	report := checked(t, feature, check.Options{Defines: func(parse.Keyword, string) bool { return true }})
	assert.Equal(t, []string{
		`"Longest" is counted as coverage, and has a tag that keeps it from running`, `"Old" claims REG-1.2, but the number 90 is not in the criterion`,
	}, messagesOf(report))
	assert.False(t, report.Failed())
	assert.False(t, report.Criteria[0].Automated)
	assert.True(t, checked(t, feature, check.Options{Strict: true}).Failed())
}

func TestTheStagesAreReportedApartAndHeldToThresholds(t *testing.T) {
	const feature = "Feature: A\n" + longest + tooLong + others
	stages := func(options check.Options) (got []string, messages []string) {
		report := checked(t, feature, options)
		for _, c := range report.Criteria {
			got = append(got, fmt.Sprint(c.Design, " ", c.Automated, c.Passing))
		}
		return got, messagesOf(report)
	}
	got, messages := stages(check.Options{MinDesigned: 70, MaxRestated: new(0.0), Defines: func(_ parse.Keyword, step string) bool { return !strings.Contains(step, "email") }})
	assert.Equal(t, []string{"designed true false", "designed false false", "restated true false"}, got)
	assert.Equal(t, []string{
		"1 of 3 criteria are only restated (33.3%), and the threshold is at most 0%", "2 of 3 criteria are designed (66.7%), and the threshold is at least 70%",
	}, messages)

	got, messages = stages(check.Options{MinPassing: 33, MinAutomated: 100, Defines: func(parse.Keyword, string) bool { return true }, Results: []results.Scenario{
		{Name: "TestFeatures/Longest", Status: results.Passed}, {Name: "Too long #1", Status: results.Passed}, {Name: "Too long #2", Status: results.Failed},
		{Name: "A rule - Mail", File: "classpath:features/own.feature", Status: results.Passed},
		{Name: "Mail", File: "features/other.feature", Status: results.Failed},
		{Name: "Hashes", Status: results.Skipped, Reason: results.UndefinedReason},
	}})
	assert.Equal(t, []string{"designed true false", "designed true true", "restated false false"}, got)
	assert.Equal(t, []string{
		`no scenario has the name of 1 result: "Mail"`, `"Too long" did not pass (failed)`, "2 of 3 criteria are automated (66.7%), and the threshold is at least 100%",
	}, messages)

	require.ErrorContains(t, check.Options{MinPassing: 1}.Validate(), "needs results")
	require.ErrorContains(t, check.Options{MinDesigned: 101}.Validate(), "from 0 to 100")
}

func TestOnlyNewGapsFailBesideABaseline(t *testing.T) {
	const tagged = "@REG-7\nFeature: A\n"
	baseline, err := check.ReadBaseline(check.BaselineOf(checked(t, tagged+longest+others, check.Options{})).Bytes())
	require.NoError(t, err)
	same := checked(t, tagged+longest+others, check.Options{Baseline: baseline, Strict: true})
	assert.False(t, same.Failed())
	assert.Equal(t, 2, same.Summary.Known)
	assert.True(t, checked(t, tagged+others, check.Options{Baseline: baseline}).Failed(), "one more gap in the same criterion is new")
	assert.Equal(t, []string{"the baseline lists 2 gaps that the features no longer have"},
		messagesOf(checked(t, "Feature: A\n"+longest+tooLong+others, check.Options{Baseline: baseline})))

	for content, want := range map[string]string{
		"version: 2\n": "newer qagen", "version: 1\ndeviations: []\n": "no baseline of gaps", "": "no baseline of gaps",
		"version: 1\ngaps:\n<<<<<<< HEAD\n": "unfinished merge", "gaps: [": "not valid YAML",
	} {
		_, err := check.ReadBaseline([]byte(content))
		require.ErrorContains(t, err, want)
	}
}

func TestTextStaysTextInAnnotationsAndSARIF(t *testing.T) {
	report := check.Report{Findings: []check.Finding{
		{Gaps: []string{"O-1"}, Diagnostic: parse.Diagnostic{
			Position: parse.Position{File: "a b,c:d.md", Line: 3}, Severity: parse.SeverityError, Code: "uncovered-criterion",
			Message: "100% [x](1) {0}\n::stop-commands::x", Hint: "mend it",
		}},
		{Known: true, Gaps: []string{"O-2"}, Diagnostic: parse.Diagnostic{Position: parse.Position{File: "/e.md"}, Severity: parse.SeverityNote, Code: "question", Message: "old"}},
	}}
	var text strings.Builder
	require.NoError(t, check.WriteGitHub(&text, report))
	assert.Equal(t, "::error title=uncovered-criterion,file=a b%2Cc%3Ad.md,line=3::100%25 [x](1) {0}%0A::stop-commands::x%0Amend it\n", text.String())

	text.Reset()
	require.NoError(t, check.WriteSARIF(&text, report))
	var log struct {
		Runs []struct{ Results json.RawMessage }
	}
	require.NoError(t, json.Unmarshal([]byte(text.String()), &log))
	assert.JSONEq(t, `[{
		"ruleId": "uncovered-criterion", "level": "error", "message": {"text": "100% \\[x\\](1) {{0}}\n::stop-commands::x\nmend it"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "./a%20b,c:d.md"}, "region": {"startLine": 3}}}],
		"partialFingerprints": {"gaps/v1": "O-1"}, "baselineState": "new"
	}, {
		"ruleId": "question", "level": "note", "message": {"text": "old"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "file:///e.md"}, "region": {"startLine": 1}}}],
		"partialFingerprints": {"gaps/v1": "O-2"}, "baselineState": "unchanged"
	}]`, string(log.Runs[0].Results))
}

func TestABaselinePastTheLimitsOfYAMLIsReadBack(t *testing.T) {
	var report check.Report
	for i := range 1000 {
		report.Findings = append(report.Findings, check.Finding{Diagnostic: parse.Diagnostic{Code: strings.Repeat(`"a", `, 501)}, Gaps: []string{fmt.Sprint("O-", i)}})
	}
	written := check.BaselineOf(report).Bytes()
	for _, ending := range []string{"\n", "\r\n"} {
		read, err := check.ReadBaseline([]byte(strings.ReplaceAll(string(written), "\n", ending)))
		require.NoError(t, err)
		assert.Equal(t, check.BaselineOf(report), read)
	}
	_, err := check.ReadBaseline(append(written, "  O-a: [b]\n"...))
	assert.ErrorContains(t, err, "more than 500000 lines and commas")
}
