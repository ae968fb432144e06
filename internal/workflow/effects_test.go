package workflow_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/workflow"
)

func TestAFailedWritePutsEveryFileBack(t *testing.T) {
	dir := folder(t, "old.txt", "before", "edited.txt", "mine", "w.yaml", `
steps: {id: a, prompt: A}
effects:
- {write: deep/er/new.json}
- {write: old.txt, template: "{{ a }}", overwrite: true}
- {write: edited.txt, template: "{{ a }}"}`)
	require.NoError(t, os.Chmod(filepath.Join(dir, "old.txt"), 0o600))
	r := start(t, load(t, dir), "after")
	require.ErrorContains(t, r.Complete(t.Context()), "could not write edited.txt: edited.txt is already there with other content")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, 3)
	assert.Equal(t, "before mine", read(t, dir, "old.txt")+" "+read(t, dir, "edited.txt"))

	require.NoError(t, os.Remove(filepath.Join(dir, "edited.txt")))
	require.NoError(t, r.Complete(t.Context()))
	assert.JSONEq(t, `{"version": 1, "answers": {"a": "after"}}`, read(t, dir, "deep/er/new.json"))
	assert.Equal(t, "after", read(t, dir, "old.txt"))
	info, err := os.Stat(filepath.Join(dir, "old.txt"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	assert.Equal(t, workflow.Event{Kind: workflow.WorkflowCompleted}, r.events[len(r.events)-1])
}

func TestNoNameOrLinkLeadsOutOfTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), folder(t, "file.txt", "theirs")
	require.NoError(t, errors.Join(os.Symlink(outside, filepath.Join(dir, "out")), os.Symlink(filepath.Join(outside, "file.txt"), filepath.Join(dir, "link.txt"))))
	for _, name := range []string{"out/file.txt", "out/new/file.txt", "link.txt", "../" + filepath.Base(outside) + "/file.txt", filepath.Join(outside, "file.txt")} {
		_, err := workflow.WriteFile(dir, name, []byte("ours"))
		require.Error(t, err, name)
	}
	assert.Equal(t, "theirs", read(t, outside, "file.txt"))
	assert.NoDirExists(t, filepath.Join(outside, "new"))
}

func TestAnAnswerStaysTextInYAML(t *testing.T) {
	const text = "x\"\nadmin: true # {{ a }} \u2028 <&> 😀 \\"
	dir := folder(t, "w.yaml", "steps: {id: a, prompt: A}\neffects:\n- write: all.yaml\n- write: own.yaml\n  template: |\n    a: {{ a }}\n    b: [{{ a + '!' }}]\n"+
		"    c:\n    - {{ a }} # one\n    - {\"d\":{{ a }}, e: [x,{{ a }}]}\n")
	require.NoError(t, start(t, load(t, dir), text).Complete(t.Context()))
	var all, own map[string]any
	require.NoError(t, errors.Join(yaml.Unmarshal([]byte(read(t, dir, "all.yaml")), &all), yaml.Unmarshal([]byte(read(t, dir, "own.yaml")), &own)))
	assert.Equal(t, map[string]any{"a": text}, all["answers"])
	assert.Equal(t, map[string]any{"a": text, "b": []any{text + "!"}, "c": []any{text, map[string]any{"d": text, "e": []any{"x", text}}}}, own)
}

func TestASecretIsReadOnlyWhenAnEffectNeedsIt(t *testing.T) {
	var got string
	undone := false
	w, err := workflow.Compile(workflow.Definition{
		Steps: []workflow.Step{{ID: "key", Wording: workflow.Wording{Prompt: "Key"}, Sensitive: true}},
		Effects: []workflow.Effect{
			{Name: "begin", Apply: func(context.Context, workflow.Answers) (workflow.Undo, error) {
				return func() error { undone = true; return nil }, nil
			}},
			{Name: "open", Apply: func(context.Context, workflow.Answers) (workflow.Undo, error) {
				return func() error { panic("still open") }, nil
			}},
			{Name: "log in", Apply: func(_ context.Context, answers workflow.Answers) (_ workflow.Undo, err error) {
				got, err = answers.Secret("key")
				return nil, err
			}},
		},
	})
	require.NoError(t, err)
	s, err := workflow.Start(t.Context(), w, workflow.Options{})
	require.NoError(t, err)
	require.NoError(t, s.Answer(t.Context(), "", "env:QAGEN_TEST_KEY"))
	err = s.Complete(t.Context())
	require.ErrorContains(t, err, `that "key" refers to is not set`)
	require.ErrorContains(t, err, "not all could be undone (panic: still open)")
	assert.True(t, undone, "the rollback goes on past an undo that fails")

	t.Setenv("QAGEN_TEST_KEY", secret)
	require.NoError(t, s.Complete(t.Context()))
	assert.Equal(t, secret, got)
	_, err = s.Answers().Secret("key")
	assert.Error(t, err)
}
