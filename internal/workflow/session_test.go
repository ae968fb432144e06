package workflow_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/workflow"
)

func start(t *testing.T, w *workflow.Workflow, answers ...string) *run {
	t.Helper()
	r := &run{}
	var err error
	r.Session, err = workflow.Start(t.Context(), w, r.options())
	require.NoError(t, err)
	for _, text := range answers {
		require.NoError(t, r.Answer(t.Context(), "", text))
	}
	return r
}

func release(t *testing.T, out string) *workflow.Workflow {
	t.Helper()
	w, err := workflow.Loader{Root: "../../examples/workflows", Out: out}.Load("release.yaml")
	require.NoError(t, err)
	return w
}

func history(interview workflow.Interview) string {
	var pairs []string
	for _, entry := range interview.State().History {
		pairs = append(pairs, entry.Question+"="+entry.Value)
	}
	return strings.Join(pairs, " ")
}

func read(t *testing.T, parts ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	require.NoError(t, err)
	return string(content)
}

func TestTheManualsExample(t *testing.T) {
	assert.Contains(t, read(t, "../../docs/interviews.md"), read(t, "../../examples/workflows/release.yaml"))
	out := filepath.Join(t.TempDir(), "new")
	r := start(t, release(t, out), "1.2.3", "")
	assert.Equal(t, "How many users does staging usually have?", r.State().Question.Prompt)
	require.NoError(t, r.Answer(t.Context(), "", "10"))
	require.EqualError(t, r.Answer(t.Context(), "", "9"), `the answer to "load.peak" is refused: the peak cannot be below the usual number`)
	for _, text := range []string{"50", "y", "100", "900", "", "${KEY}"} {
		require.NoError(t, r.Answer(t.Context(), "", text))
	}
	assert.NoDirExists(t, out)
	require.NoError(t, r.Complete(t.Context()))
	assert.Equal(t, "The plan for 1.2.3 is in release/plan.md.", r.State().Summary)
	assert.Equal(t, "# Test plan for 1.2.3\nTesters on staging: 1. Load tests: 50, 900\n", read(t, out, "release/plan.md"))
	assert.YAMLEq(t, `{version: 1, answers: {tag: 1.2.3, stage: staging, testers: 1, load.usual: 10, load.peak: 50, load.more: true,
		"load.usual#2": 100, "load.peak#2": 900, "load.more#2": false, token: "env:KEY"}}`, read(t, out, "release/answers.yaml"))
}

func TestRefusalsSayWhyAndNeverQuote(t *testing.T) {
	for _, c := range []struct{ step, text, reason string }{
		{"pattern: '[a-z]+'", "abc9", "it must match the pattern [a-z]+"},
		{"max: 2", "äöü", "its number of characters must be at most 2"},
		{"type: integer, min: 1, max: 5", "77", "it must be from 1 to 5"},
		{"type: integer", "1,200", "it must be a whole number"},
		{"type: integer", strings.Repeat("9", 30), "too many digits"},
		{"type: boolean", "perhaps", "yes or no"},
		{"choices: [red, blue]", "green", "it must be one of: red, blue"},
		{"choices: [red, blue], multiple: true, max: 1", "red, blue", "the number of choices must be at most 1"},
		{"checks: a != 'root'", "root ", "it must hold that a != 'root'"},
		{"type: string", "  ", "it needs an answer"},
		{"type: string", "a\x1b[0m", "control character"},
		{"type: string", "\xff", "not UTF-8"},
		{"sensitive: true", "AKIAQ4EXAMPLE7", "never give the value itself"},
		{"sensitive: true", "$ECRET99", "never give the value itself"},
		{"sensitive: true", "env:ghp_abc123", "never give the value itself"},
	} {
		r := start(t, load(t, folder(t, "w.yaml", "steps: {id: a, prompt: A, "+c.step+"}")))
		err := r.Answer(t.Context(), "", c.text)
		require.ErrorContains(t, err, c.reason)
		assert.NotContains(t, err.Error(), c.text)
	}
}

func TestNestedWorkflowsInheritAnswersAndKeepTheirOwn(t *testing.T) {
	w := load(t, folder(t,
		"w.yaml", "steps:\n- {id: name, prompt: N}\n- {id: my-db, workflow: db.yaml}\n- {id: both, auto: 'name + \" \" + my_db.name'}",
		"db.yaml", "steps:\n- {id: name, prompt: N, default: '{{ name }}_db'}\n- {id: user, auto: name}"))
	assert.Equal(t, "name=shop my-db.name=shop_db my-db.user=shop_db both=shop shop_db", history(start(t, w, "shop", "")))
}

func TestAnAutomaticAnswerFallsBackToAsking(t *testing.T) {
	w := load(t, folder(t, "w.yaml", "steps:\n- {id: a, type: integer, prompt: A, optional: true}\n- {id: half, type: integer, max: 5, auto: a / 2}"))
	assert.Equal(t, "a=8 half=4", history(start(t, w, "8")))
	for _, text := range []string{"", "7", "20"} {
		assert.Equal(t, "half", start(t, w, text).State().Question.ID, text)
	}
}

func TestAChangeKeepsWhatStillApplies(t *testing.T) {
	r := start(t, release(t, ""), "1.2.3", "staging", "10", "50", "no", "env:KEY")
	r.events = nil
	require.NoError(t, r.Answer(t.Context(), "load.usual", "60"))
	assert.Contains(t, r.State().Question.Problem, "the peak cannot be below")
	require.NoError(t, r.Answer(t.Context(), "stage", "production"))
	require.NoError(t, r.Answer(t.Context(), "", "4"))
	assert.NotContains(t, string(r.saved(t)), "load.")
	assert.Equal(t, "tag=1.2.3 stage=production testers=4 token=env:KEY", history(r))
	require.NoError(t, r.Answer(t.Context(), "token", "env:OTHER"))
	assert.Equal(t, []workflow.Event{
		{Kind: workflow.AnswerUpdated, Question: "load.usual", Value: "60", Previous: "10"},
		{Kind: workflow.QuestionReady, Question: "load.peak"},
		{Kind: workflow.AnswerUpdated, Question: "stage", Value: "production", Previous: "staging"},
		{Kind: workflow.QuestionReady, Question: "testers"},
		{Kind: workflow.AnswerEntered, Question: "testers", Value: "4"},
		{Kind: workflow.AnswerUpdated, Question: "token", Value: workflow.Redacted, Previous: workflow.Redacted},
	}, r.events)
}

func TestAnAdapterThatFailsLosesNoAnswers(t *testing.T) {
	calls, down := 0, false
	models := workflow.Adapter{Name: "models", Inputs: []workflow.Step{{
		ID: "model", Wording: workflow.Wording{Prompt: "Which {{ model }}?"},
		Offer: func(_ context.Context, answers workflow.Answers) ([]workflow.Option, error) {
			if calls++; down {
				panic("the server is down")
			}
			return []workflow.Option{{Value: answers.Text("vendor") + "-small"}}, nil
		},
	}}}
	text := func(id string) workflow.Step { return workflow.Step{ID: id, Wording: workflow.Wording{Prompt: id}} }
	w, err := workflow.Compile(workflow.Definition{Steps: []workflow.Step{text("vendor"), {ID: "local", Adapter: &models}, text("note"), text("last")}})
	require.NoError(t, err)
	r := start(t, w, "acme")
	assert.Equal(t, "Which {{ model }}?", r.State().Question.Prompt)
	require.Error(t, r.Answer(t.Context(), "", "acme-large"))
	require.NoError(t, errors.Join(r.Answer(t.Context(), "", "acme-small"), r.Answer(t.Context(), "", "hello"), r.Answer(t.Context(), "note", "hi")))
	assert.Equal(t, 1, calls, "the choices are cached")

	down = true
	stuck, err := workflow.Restore(t.Context(), w, r.saved(t), workflow.Options{})
	require.NoError(t, err)
	assert.Contains(t, stuck.State().Question.Problem, "the server is down")
	require.ErrorContains(t, stuck.Answer(t.Context(), "", "anything"), "the server is down")

	down = false
	again, err := workflow.Restore(t.Context(), w, stuck.Progress(), workflow.Options{})
	require.NoError(t, err)
	require.NoError(t, stuck.Answer(t.Context(), "", ""))
	assert.Equal(t, r.State(), stuck.State())
	assert.Equal(t, r.State(), again.State())
}
