package clarify_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/clarify"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/workflow"
)

// project is a folder with one document.
type project struct {
	*testing.T
	dir, document string
}

func newProject(t *testing.T, source string) project {
	t.Helper()
	p := project{t, t.TempDir(), "shop.md"}
	p.write(p.document, source)
	return p
}

func story(criteria ...string) string {
	return "## R-1 Orders\n\nAcceptance criteria:\n- " + strings.Join(criteria, "\n- ") + "\n"
}

func (p project) write(name, content string) {
	require.NoError(p, os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o644))
}

func (p project) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(content)
}

func (p project) generate() *qagen.Result {
	answers, err := coverage.ReadAnswers([]byte(p.read(answersfile.Name)))
	require.NoError(p, err)
	pipeline, err := qagen.New(qagen.Config{Coverage: coverage.Options{Answers: answers}})
	require.NoError(p, err)
	result, err := pipeline.Generate(p.Context(), qagen.Path(filepath.Join(p.dir, p.document)))
	require.NoError(p, err)
	return result
}

func (p project) gherkin() string { return string(p.generate().Files[0].Content) }

func (p project) config() clarify.Config {
	pipeline, err := qagen.New(qagen.Config{})
	require.NoError(p, err)
	result, err := pipeline.Parse(p.Context(), qagen.Path(filepath.Join(p.dir, p.document)))
	require.NoError(p, err)
	return clarify.Config{Documents: result.Plan.Documents, File: clarify.File{Folder: p.dir, Name: answersfile.Name, Shown: answersfile.Name}}
}

// start gives the interview after some answers.
func (p project) start(answers ...string) *workflow.Session {
	p.Helper()
	w, err := clarify.Open(p.Context(), p.config())
	require.NoError(p, err)
	session, err := workflow.Start(p.Context(), w, workflow.Options{})
	require.NoError(p, err)
	p.answer(session, answers...)
	return session
}

func (p project) answer(session *workflow.Session, answers ...string) {
	p.Helper()
	for _, answer := range answers {
		q := session.State().Question
		require.NoError(p, session.Answer(p.Context(), "", answer), "%q for %+v", answer, q)
	}
}

// clarify holds a whole interview, and leaves out what follows the answers.
func (p project) clarify(answers ...string) workflow.State {
	p.Helper()
	session := p.start(answers...)
	if session.State().Question != nil {
		p.answer(session, "finish")
	}
	require.NoError(p, session.Complete(p.Context()))
	return session.State()
}

// rewrite says yes to the diff, and gives the notes.
func (p project) rewrite() []string {
	w, notes, err := clarify.Rewrite(p.Context(), p.config())
	require.NoError(p, err)
	session, err := workflow.Start(p.Context(), w, workflow.Options{})
	require.NoError(p, err)
	if session.State().Question != nil {
		p.answer(session, "yes")
	}
	require.NoError(p, session.Complete(p.Context()))
	return notes
}
