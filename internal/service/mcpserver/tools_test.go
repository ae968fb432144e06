package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/internal/service/workspace"
)

// mostBytes is a page's lists, and the little that stands around them.
const mostBytes = 17_000

func TestPlanFilters(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	all := a.plan(nil)
	require.Len(t, all.Obligations, 8)
	assert.Equal(t, "signup.md:8", all.Questions[0].At)
	assert.Equal(t, all, a.plan(arguments{"ids": []string{"REG-1"}}))

	some := a.plan(arguments{"ids": []string{"@REG-1.2", all.Obligations[0].ID}})
	assert.Equal(t, append(all.Obligations[:1:1], all.Obligations[4:7]...), some.Obligations)
	assert.Empty(t, some.Questions)

	a.write("features/own.feature", "Feature: Ours\n@REG-1.1\n"+tooShort)
	assert.Equal(t, all.Obligations[1:], a.plan(arguments{"uncovered": true}).Obligations)
	assert.Equal(t, workspace.Standing{Status: "covered", Author: "person", Scenario: "features/own.feature:3"}, a.plan(nil).Obligations[0].Standing)
}

func TestPlanListsTheStepsThatExist(t *testing.T) {
	a := newAgent(t, workspace.Settings{Steps: []string{"steps"}})
	a.write("steps/steps.js", "Given('the cart is empty', () => {});\nWhen('the visitor chooses a password of {int} characters', () => {});\n")
	a.save(tooShort)
	assert.Equal(t, []workspace.Step{
		{Text: "When the visitor chooses a password of {number} characters", Defined: true, Uses: 1},
		{Text: "Then the password is refused", Uses: 1},
		{Text: "Given the cart is empty", Defined: true},
	}, a.plan(nil).Steps)
}

func TestPlanFollowsTheProjectsSettings(t *testing.T) {
	a := newAgent(t, workspace.Settings{Usual: service.Settings{Level: coverage.Quick}, Out: "specs"})
	before := a.plan(nil)
	assert.Len(t, before.Obligations, 3)
	assert.Len(t, a.plan(arguments{"level": "standard"}).Obligations, 8)

	a.write(answersfile.Name, "version: 1\nanswers:\n  "+before.Questions[0].ID+": The form responds within 2 seconds.\n")
	after := a.plan(nil)
	assert.Empty(t, after.Questions)
	assert.Contains(t, after.Obligations[3].Rule, "within 2 seconds")
	assert.Equal(t, "specs/signup/create-an-account.feature", call[workspace.Generated](a, "generate", on(nil)).Files[0].Path)

	a.write(answersfile.Name, "version: 9\n")
	assert.Contains(t, a.refusal("plan", on(nil)), "the answers file qagen-answers.yaml must be mended")
}

func TestGenerateAndCheckAgreeWithTheCommand(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	preview := call[workspace.Generated](a, "generate", on(arguments{"dryRun": true}))
	assert.Contains(t, preview.Files[0].Diff, "+Feature: Create an account")
	assert.Contains(t, a.refusal("check", on(nil)), `out: there is no folder "features"`)

	assert.Contains(t, call[workspace.Generated](a, "generate", on(nil)).Summary, "1 created")
	lock := "features/.qagen/signup/create-an-account.feature.lock"
	written := a.read(feature) + a.read(lock)
	require.NoError(t, os.RemoveAll(a.path("features")))
	a.regenerate(qagen.Config{})
	assert.Equal(t, written, a.read(feature)+a.read(lock))

	assert.True(t, call[workspace.Checked](a, "check", on(nil)).Passed)
	assert.False(t, call[workspace.Checked](a, "check", on(arguments{"strict": true})).Passed)
	a.edit(feature, "        | 65     | refused  |\n", "")
	checked := call[workspace.Checked](a, "check", on(nil))
	assert.False(t, checked.Passed)
	assert.Equal(t, "uncovered-obligation", checked.Diagnostics[0].Code)

	call[workspace.Generated](a, "generate", on(arguments{"format": "json", "out": "cases"}))
	assert.NotContains(t, a.read("cases/signup/create-an-account.json"), a.root)
}

func TestGenerateWritesRunnableTestsForTheAgentsScenarios(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	a.save(tooShort)
	var code string
	for _, file := range call[workspace.Generated](a, "generate", on(arguments{"type": "integration"})).Files {
		if strings.HasSuffix(file.Path, ".go") {
			code += a.read(file.Path)
		}
	}
	assert.Contains(t, code, "the visitor chooses a password of")
	assert.Regexp(t, `^lang: .* \[invalid\]$`, a.refusal("generate", on(arguments{"type": "unit", "lang": "cobol"})))
}

func TestNamesDoNotDependOnThePlaceOfTheRoot(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	a.write("requirements.md", servicetest.Signup)
	generic := arguments{"paths": []string{"requirements.md"}}
	assert.Equal(t, "features/requirements/create-an-account.feature", call[workspace.Generated](a, "generate", generic).Files[0].Path)
	elsewhere := call[workspace.Planned](a, "plan", generic)
	t.Chdir(a.root)
	assert.Equal(t, elsewhere, call[workspace.Planned](a, "plan", generic))
}

func longDocument() string {
	text := "## BIG-1 Fill in the form\n\nAcceptance criteria:\n"
	for i := range 60 {
		text += fmt.Sprintf("%d. The system shows the name of the customer in panel %d of the form.\n", i+1, i)
	}
	return text + "61. The form shows the label " + strings.Repeat("größer", 2500) + ".\n"
}

func TestPagesFitAndLeaveNothingOut(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	a.write(document, longDocument())
	instances := []agent{a, {T: t, root: a.root, session: connect(t, configFor(t, a.root, workspace.Settings{}))}}
	walk := func(tool, list string, given arguments) (entries []json.RawMessage) {
		total := 0
		for i := 0; i == 0 || given["cursor"] != ""; i++ {
			text, failed := instances[i%2].send(tool, given)
			require.False(t, failed, text)
			require.Less(t, len(text), mostBytes)
			var result paged
			var lists map[string]json.RawMessage
			var part []json.RawMessage
			require.NoError(t, json.Unmarshal([]byte(text), &result))
			require.NoError(t, json.Unmarshal([]byte(text), &lists))
			require.NoError(t, json.Unmarshal(lists[list], &part))
			if entries = append(entries, part...); i == 0 {
				total = len(part) + result.Page.Left[list]
			}
			require.Equal(t, total, len(entries)+result.Page.Left[list])
			given["cursor"] = result.Page.NextCursor
		}
		return entries
	}
	assert.Len(t, walk("plan", "obligations", on(nil)), a.plan(nil).Coverage.Obligations)
	assert.Len(t, walk("parse", "requirements", on(arguments{"limit": 1})), 3)

	var content string
	for _, entry := range walk("generate", "files", arguments{"text": longDocument()}) {
		var file workspace.File
		require.NoError(t, json.Unmarshal(entry, &file))
		content += file.Content
	}
	whole, err := qagen.Generate(t.Context(), qagen.Path(a.path(document)))
	require.NoError(t, err)
	assert.Equal(t, string(whole.Files[0].Content), content)
}

func TestACursorNoticesAChange(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	next := arguments{"limit": 3, "cursor": call[paged](a, "plan", on(arguments{"limit": 3})).Page.NextCursor}
	assert.Equal(t, a.plan(nil).Obligations[3:6], a.plan(next).Obligations)
	assert.Contains(t, a.refusal("parse", on(next)), "cursor: the arguments or the files have changed")
	a.edit(document, "60 seconds", "90 seconds")
	assert.Contains(t, a.refusal("plan", on(next)), "cursor: the arguments or the files have changed")
}

func TestBadInputNamesTheFieldAndTheCure(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	for _, c := range []struct {
		tool  string
		given arguments
		want  string
	}{
		{"parse", nil, "paths: there is no input; name files"},
		{"parse", arguments{"path": document}, `path: unknown argument "path"; did you mean "paths"?`},
		{"parse", arguments{"paths": document}, "paths: it must be a list of strings"},
		{"parse", arguments{"paths": []string{"gone.md"}}, `paths: there is no file or folder "gone.md"`},
		{"parse", arguments{"paths": []string{"a\x00b"}}, "paths: "},
		{"parse", on(arguments{"text": "more"}), "text: give paths or text, not both"},
		{"parse", arguments{"text": "Hello."}, "text: "},
		{"parse", arguments{"text": servicetest.Signup, "name": "../up.md"}, "name: "},
		{"plan", on(arguments{"level": "deep"}), `level: unknown level "deep"`},
		{"plan", on(arguments{"ids": []string{"REG-1.7"}}), `ids: the documents have no ID "REG-1.7"; did you mean REG-1`},
		{"plan", on(arguments{"limit": -1}), "limit: it must be positive"},
		{"plan", on(arguments{"out": document}), `out: "signup.md" is a file`},
		{"generate", on(arguments{"cursor": "2"}), "cursor: it is none that"},
		{"generate", on(arguments{"format": "pdf"}), "format: "},
		{"verify", on(arguments{"save": true}), "gherkin: there is nothing to save"},
		{"verify", on(arguments{"gherkin": "Test the password."}), "gherkin: it has no scenario"},
		{"verify", on(arguments{"gherkin": strings.Repeat("a", 2<<20+1)}), "gherkin: it has more than 2097152 bytes"},
		{"verify", on(arguments{"gherkin": strings.Repeat("Feature: A\n", 501)}), "gherkin: it has more than 500 features"},
		{"verify", on(arguments{"gherkin": strings.Repeat("Scenario: A\nThen b\n", 2001)}), "gherkin: it has more than 2000 scenarios"},
		{"verify", on(arguments{"gherkin": tooShort + "  Also this\n"}), "gherkin: line 4: "},
		{"verify", on(arguments{"gherkin": tooShort, "save": true, "ids": []string{"NO-1"}}), "ids: "},
		{"search_cases", nil, "query: it is required"},
		{"start_run", arguments{"path": "features"}, "baseUrl: it is required"},
		{"get_job", arguments{"id": "j", "wait": 600}, "wait: it must be from 0 to 45"},
	} {
		refusal := a.refusal(c.tool, c.given)
		assert.True(t, strings.HasPrefix(refusal, c.want), "%s is not %s", refusal, c.want)
	}
	assert.NoDirExists(t, a.path("features"))
}

func TestClarifyAnswersThePlansQuestions(t *testing.T) {
	a := newAgent(t, workspace.Settings{})
	text, failed := a.send("start_workflow", on(arguments{"workflow": "clarify"}))
	require.False(t, failed, text)
	assert.Contains(t, text, "feel fast")
	assert.NotContains(t, text, a.root)
	var interview struct{ State, Status string }
	require.NoError(t, json.Unmarshal([]byte(text), &interview))
	for _, answer := range []string{"The form responds within 2 seconds.", "yes", "finish"} {
		interview = call[struct{ State, Status string }](a, "submit_answer", arguments{"state": interview.State, "answer": answer})
	}
	assert.Empty(t, a.plan(nil).Questions, interview.Status)
	assert.Contains(t, a.refusal("start_workflow", arguments{"workflow": "clarify", "paths": []string{".."}}), "outside the root")
}
