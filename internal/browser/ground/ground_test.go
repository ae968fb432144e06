package ground_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/audit"
)

func document(title string, criteria ...string) string {
	text := "# The reading room\n\n## R-1 " + title + "\n\nAcceptance criteria:\n\n"
	for i, criterion := range criteria {
		text += fmt.Sprintf("%d. %s\n", i+1, criterion)
	}
	return text
}

const longName = "The user name must not be longer than 12 characters."

func TestABodyFollowsTheRequirementAndNotThePage(t *testing.T) {
	p := newProject(t, "python", &library{longestName: 13})
	messages := p.generate(document("Join", longName,
		`When a reader opens the About page, the page shows "We open at eight".`,
		`When a reader clicks "Abo", the page shows "About us".`))
	assert.Regexp(t, `^R-1.1: the test "A user name of 13 characters is refused" fails now: .*the form was accepted$`, messages["fails-now"])
	assert.Contains(t, messages["page-disagrees"], `/about ("About us") does not show "We open at eight"`)
	assert.Contains(t, messages["unbound-step"], `no button or link named "Abo"`)
	assert.NotContains(t, p.pages(), "nine")

	assert.Contains(t, p.run(&library{longestName: 12, problemClass: "text-red-600"}), "2 passed, 2 skipped")
}

func TestAPlainSentenceBesideTheFormIsNoAcceptance(t *testing.T) {
	messages := newProject(t, "typescript", &library{longestName: 12, problemClass: "note"}).generate(document("Join", longName))
	assert.Empty(t, messages["fails-now"])
	assert.Equal(t, "bound 3 of 4 steps", messages["grounded"])
	assert.Contains(t, messages["unbound-step"], `"Pick another user name" tells neither success nor failure`)
}

func TestARuleForAFieldIsTriedOnItsFormAndNotOnANamesake(t *testing.T) {
	p := newProject(t, "typescript", &library{hasClubs: true})
	messages := p.generate(document("Clubs", `Given the steward is on the club page, when the steward clicks "New club" and clicks "Save" with the owner "Ana", then the owner is required.`))
	assert.Equal(t, "bound 3 of 3 steps", messages["grounded"], messages["unbound-step"])
	assert.Empty(t, messages["fails-now"])
	assert.Contains(t, p.pages(), "this.ui.expectForm('refused')")
	assert.NotContains(t, p.pages(), "Filter by owner")
}

func TestAReadOnlyWalkSendsNothing(t *testing.T) {
	app := &library{longestName: 12}
	p := newProject(t, "typescript", app)
	p.browser.ReadOnly = true
	messages := p.generate(document("Sign in", `Given I am on the login page, when I enter "x" as Username and "y" as Password and click "Log in", then I see "No such member".`))
	assert.Equal(t, "bound 2 of 3 steps", messages["grounded"])
	assert.Contains(t, messages["unbound-step"], "presses no button")
	app.mutex.Lock()
	defer app.mutex.Unlock()
	assert.Zero(t, app.writes)
}

func TestAReadOnlyWalkOpensNoPathThatActs(t *testing.T) {
	app := &library{}
	p := newProject(t, "typescript", app)
	p.browser.ReadOnly = true
	p.generate(document("Approval", `Given I am on "/approve", then I see "Approved".`))
	app.mutex.Lock()
	defer app.mutex.Unlock()
	assert.Zero(t, app.writes)
}

func TestAnUnreachableApplicationIsAnError(t *testing.T) {
	p, gone := newProject(t, "typescript", &library{}), httptest.NewServer(nil)
	gone.Close()
	p.browser.BaseURL = gone.URL
	_, err := p.pipeline().Generate(t.Context(), qagen.Reader("library.md", strings.NewReader(document("Join", longName))))
	require.ErrorContains(t, err, "the connection was refused")
	_, err = os.Stat(filepath.Join(p.dir, "features"))
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func scripted(answer func(prompt string) string) llm.Provider {
	return llm.ProviderFunc(func(_ context.Context, request llm.Request) (llm.Reply, error) {
		return llm.Reply{Text: answer(request.Messages[0].Text), Stop: llm.Done}, nil
	})
}

func (p *project) useModel(model llm.Provider) {
	p.models = llm.Config{Providers: map[string]llm.Provider{"scripted": model}, Routes: map[llm.Task]llm.Route{llm.Code: {Models: []llm.Model{{Provider: "scripted", Name: "one"}}}}}
}

func TestNoFallbackFailsWhereTheModelDeclines(t *testing.T) {
	p := newProject(t, "typescript", &library{})
	p.noFallback = true
	p.useModel(scripted(func(string) string { return `{"declined": true, "more": false, "ops": []}` }))
	result, err := p.pipeline().Generate(t.Context(), qagen.Reader("library.md", strings.NewReader(document("Hours", "Given I am on the About page, then the hours are mentioned."))))
	require.NoError(t, err)
	assert.True(t, result.Failed())
	_, err = result.Write(t.Context(), filepath.Join(p.dir, "features"))
	require.ErrorIs(t, err, qagen.ErrFallback)
	assert.Contains(t, fmt.Sprint(result.Diagnostics), "the model declined")
}

func TestAModelsAnswersAreCheckedOnThePage(t *testing.T) {
	p := newProject(t, "typescript", &library{})
	answer := func(op, element, value string) string {
		return fmt.Sprintf(`{"declined": false, "more": false, "ops": [{"op": %q, "element": %s, "value": %q}]}`, op, element, value)
	}
	var findings []string
	model := scripted(func(prompt string) string {
		_, finding, hasFailed := strings.Cut(prompt, "your last answer failed: ")
		if hasFailed {
			findings = append(findings, strings.TrimSpace(finding))
		}
		switch isAction := strings.Contains(prompt, `step to bind: "When`); {
		case isAction && !hasFailed:
			return answer("open", "0", "//elsewhere.invalid/")
		case isAction:
			return answer("click", regexp.MustCompile(`element (\d+): link "About"`).FindStringSubmatch(prompt)[1], "")
		case strings.Contains(prompt, `step to bind: "Then the hours`):
			return answer("text", "0", "We open at nine")
		}
		return answer("text", "0", "nine")
	})
	p.useModel(model)
	messages := p.generate(document("Hours",
		"Given I am on the home page, when I wonder about the place, then nine o'clock is mentioned.",
		"Given I am on the About page, then the hours are mentioned."))

	assert.Equal(t, "bound 4 of 5 steps, 2 of them by a model", messages["grounded"])
	assert.Contains(t, p.pages(), "// qagen:model\n    await this.page.getByRole('link', { name: 'About', exact: true }).click();")
	assert.Contains(t, p.pages(), "// qagen:model\n    await this.ui.expectText('nine');")
	assert.NotContains(t, p.pages(), "We open")
	report, err := audit.Folder(t.Context(), os.DirFS(filepath.Join(p.dir, "features")), audit.Options{})
	require.NoError(t, err)
	assert.Empty(t, report.Diagnostics)
	assert.Len(t, report.ByModel, 2)
	const copied = `"the expected value does not stand in the step"`
	assert.Equal(t, []string{`"that path is not among the listed ones"`, copied, copied}, findings)
}
