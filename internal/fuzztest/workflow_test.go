package fuzztest_test

import (
	"cmp"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/workflow"
)

// FuzzWorkflow loads a definition, answers its questions, and restores the saved interview. It runs no effect.
func FuzzWorkflow(f *testing.F) {
	addFiles(f, "examples/workflows/load.yaml", "examples/workflows/release.yaml")
	addTexts(f, `version: 1
name: a
steps:
- {id: age, type: integer, prompt: Age, default: 3}
- &b {id: b, prompt: "B of {{ age }}", choices: [red, blue], when: age > 1}
- id: c
  auto: b + "x"
  next: [{when: age > 5, to: age}, end]
`)
	file := newScratch(f, "w.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		w, err := workflow.Loader{Root: filepath.Dir(file.holding(t, text))}.Load("w.yaml")
		if err != nil {
			require.ErrorContains(t, err, "w.yaml")
			return
		}
		session, err := workflow.Start(t.Context(), w, workflow.Options{})
		if err != nil {
			return
		}
		for range 8 {
			if question := session.State().Question; question == nil || session.Answer(t.Context(), question.ID, answerTo(question)) != nil {
				break
			}
		}
		restored, err := workflow.Restore(t.Context(), w, session.Progress(), workflow.Options{})
		require.NoError(t, err)
		require.Equal(t, session.State().History, restored.State().History)
	})
}

func answerTo(question *workflow.Question) string {
	if len(question.Choices) > 0 {
		return question.Choices[0].Value
	}
	if question.Type == workflow.Boolean {
		return "yes"
	}
	return cmp.Or(question.Default, "2")
}
