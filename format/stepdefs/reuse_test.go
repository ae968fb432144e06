package stepdefs_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func generate(tb testing.TB, markdown string) (coverage.Plan, scenario.Suite) {
	tb.Helper()
	document, _, err := parse.Markdown{}.Parse(tb.Context(), parse.Source{Name: "requirements.md", Content: []byte(markdown)})
	require.NoError(tb, err)
	engine, err := coverage.NewEngine(coverage.Options{})
	require.NoError(tb, err)
	plan, err := engine.Analyze(tb.Context(), []parse.Document{document})
	require.NoError(tb, err)
	suite, err := scenario.RuleGenerator{}.Generate(tb.Context(), plan)
	require.NoError(tb, err)
	return plan, suite
}

func story(id, role string, criteria ...string) string {
	return fmt.Sprintf("## %s Work\n\nAs a %s, I want to use the site so that I save time.\n\nAcceptance criteria:\n\n- %s\n\n", id, role, strings.Join(criteria, "\n- "))
}

func stepLines(suite scenario.Suite) (lines []string) {
	for _, feature := range suite.Features {
		for _, rule := range slices.Concat([]scenario.Rule{{Scenarios: feature.Scenarios}}, feature.Rules) {
			for _, s := range rule.Scenarios {
				for _, step := range s.Steps {
					lines = append(lines, string(step.Keyword)+" "+step.Text)
				}
			}
		}
	}
	return lines
}

// reworded lists the distinct steps that changed. It also holds Reuse to what it always promises.
func reworded(t *testing.T, markdown string, library *stepdefs.Library) (changed []string) {
	t.Helper()
	plan, suite := generate(t, markdown)
	before, err := json.Marshal(suite)
	require.NoError(t, err)
	reused := reuse(t, plan, suite, library)
	after, err := json.Marshal(suite)
	require.NoError(t, err)
	assert.JSONEq(t, string(before), string(after), "the input is unchanged")
	assert.Equal(t, reused, reuse(t, plan, suite, library))
	was, is := verify(t, plan, suite.Features...), verify(t, plan, reused.Features...)
	assert.Equal(t, was.Met, is.Met)
	assert.Subset(t, was.Faults, is.Faults)
	ours := stepLines(suite)
	for i, line := range stepLines(reused) {
		if line != ours[i] && !slices.Contains(changed, line) {
			changed = append(changed, line)
		}
	}
	return changed
}

func TestReuse(t *testing.T) {
	const (
		password = "The password must be 8 to 64 characters long."
		report   = "WHEN the user reports the comment THEN the system SHALL hide the comment."
		deletion = "WHEN the customer deletes a comment THEN the system SHALL notify the moderator."
	)
	for name, c := range map[string]struct{ markdown, definitions, want string }{
		"an outline":                {story("A-1", "visitor", password), `When('I enter a password of {int} character(s)', f)`, "When I enter a password of <length> characters"},
		"a choice serves a column":  {story("A-1", "visitor", password), `Then(/^the password gets (accepted|refused)$/, f)`, "Then the password gets <result>"},
		"a choice that lacks a row": {story("A-1", "visitor", password), `Then(/^the password gets (accepted|saved)$/, f)`, ""},
		"a type that lacks a row":   {story("A-1", "customer", "A parcel must not weigh more than 2.5 kg."), `When('I enter a parcel of {int} kg', f)`, ""},
		"a quoted number":           {story("A-1", "visitor", password), `When('I enter a password of {string} characters', f)`, `When I enter a password of "<length>" characters`},
		"a comparison":              {story("A-1", "visitor", password), `When('I enter a password of over {int} characters', f)`, ""},
		"a defined step stays":      {story("A-1", "visitor", password), `When('I enter a password of {int} characters', f); When(/is \d+ characters long/, f)`, ""},
		"a check is no action":      {story("A-1", "visitor", password), `Then('my password has {int} characters', f)`, ""},
		"the role":                  {story("A-1", "customer", deletion), `When('I delete a comment', f)`, "When I delete a comment"},
		"another role":              {story("A-1", "moderator", deletion), `When('I delete a comment', f)`, ""},
		"another role elsewhere":    {story("A-1", "customer", deletion) + story("B-1", "moderator", deletion), `When('I delete a comment', f)`, ""},
		"any comment is not mine":   {story("A-1", "customer", deletion), `When('I delete my comment', f)`, ""},
		"the comment is not mine":   {story("A-1", "user", report), `When('I report my comment', f); Then('my comment should be hidden', f)`, ""},
		"said to be mine":           {story("A-1", "user", report, "The user's comments are public."), `When('I report my comment', f)`, "When I report my comment"},
		"said to be their own":      {story("A-1", "user", report, "The user can edit their own comment."), `When('I report my comment', f)`, "When I report my comment"},
		"said to be another's":      {story("A-1", "user", report, "The author can edit their comment.", "Another user's comment is grey."), `When('I report my comment', f)`, ""},
		"staff own nothing":         {story("A-1", "clerk", "WHEN the clerk closes the account THEN the system SHALL send a letter."), `When('I close my account', f)`, ""},
		"the passive":               {story("A-1", "customer", deletion), `Then('the moderator should be notified', f)`, "Then the moderator should be notified"},
		"swapped parties":           {story("A-1", "customer", deletion), `Then('the moderator notifies the system', f)`, ""},
		"the opposite":              {story("A-1", "customer", deletion), `Then('the moderator should not be notified', f)`, ""},
		"an added outcome":          {story("A-1", "customer", deletion), `Then('the moderator is notified by email', f)`, ""},
		"a slot takes no phrase":    {story("A-1", "customer", deletion), `When('I delete {string}', f); When('I {word} a comment', f)`, ""},
		"a description is no value": {story("A-1", "customer", "The address is required."), `When('I enter {string} as the address', f)`, ""},
		"the author's steps":        {story("A-1", "customer", "Given a post, when the customer deletes a comment, then the post is shown.", deletion), `When('I delete a comment', f)`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			library, _ := load(t, map[string]string{"steps.js": c.definitions})
			assert.Equal(t, c.want, strings.Join(reworded(t, c.markdown, library), "\n"))
		})
	}
}

func TestReuse_TakesWordingFromFeaturesThatPeopleWrote(t *testing.T) {
	markdown := story("A-1", "visitor", "The password must be 8 to 64 characters long.")
	want := []string{"When I type a password with <length> characters"}
	files := map[string]string{"features/a/b.feature": "Feature: A\n Scenario: B\n  When I type a password with 12 characters\n"}
	library, _ := load(t, files)
	assert.Equal(t, want, reworded(t, markdown, library))

	files["features/.qagen/a/b.feature.lock"] = "{}"
	library, _ = load(t, files)
	assert.Empty(t, reworded(t, markdown, library))

	files["steps.js"] = `When(/password with/, f)`
	library, _ = load(t, files)
	assert.Equal(t, want, reworded(t, markdown, library))
}

func TestReuse_LeavesStepsThatCarryMoreThanText(t *testing.T) {
	library, _ := load(t, map[string]string{"steps.js": `When('I enter a password of {int} characters', f)`})
	for name, change := range map[string]func(*scenario.Step){
		"action":     func(s *scenario.Step) { s.Action = "http.send" },
		"table":      func(s *scenario.Step) { s.Table = [][]string{{"a"}} },
		"doc string": func(s *scenario.Step) { s.DocString = &parse.DocString{Content: "a"} },
	} {
		plan, suite := generate(t, story("A-1", "visitor", "The password must be 8 to 64 characters long."))
		change(&suite.Features[0].Rules[0].Scenarios[0].Steps[0])
		assert.Equal(t, suite.Features, reuse(t, plan, suite, library).Features, name)
	}
}

func BenchmarkReuse(b *testing.B) {
	var markdown, definitions strings.Builder
	for i := range 1000 {
		thing := fmt.Sprintf("item%c%c%cx", 'a'+i%10, 'a'+i/10%10, 'a'+i/100)
		markdown.WriteString(story(fmt.Sprint("A-", i), "customer",
			"The "+thing+" must be 8 to 64 characters long.", "WHEN the customer deletes the "+thing+" THEN the system SHALL notify the moderator."))
		fmt.Fprintf(&definitions, "When('I enter a(n) %s of {int} character(s)', f)\nWhen('I delete the/my %[1]s', f)\n", thing)
	}
	plan, suite := generate(b, markdown.String())
	for b.Loop() {
		library, _ := load(b, map[string]string{"steps.js": definitions.String()})
		require.Contains(b, reuse(b, plan, suite, library).Diagnostics[0].Message, "2000 of")
	}
}

func verify(tb testing.TB, plan coverage.Plan, features ...scenario.Feature) scenario.Verdict {
	tb.Helper()
	verdict, err := scenario.Verify(tb.Context(), plan, features...)
	require.NoError(tb, err)
	return verdict
}

func reuse(tb testing.TB, plan coverage.Plan, suite scenario.Suite, vocabulary scenario.Vocabulary) scenario.Suite {
	tb.Helper()
	reused, err := scenario.Reuse(tb.Context(), plan, suite, vocabulary)
	require.NoError(tb, err)
	return reused
}
