// Package clarify interviews the author of some documents: about each question of their plan, and each
// assumed outcome. It checks an answer by planning again, and keeps it in the answers file. [Rewrite] moves
// the answers from there into the Markdown sources.
//
// Both are workflows of package workflow. Their steps keep nothing themselves: whatever one shows or refuses
// is worked out from the history of answers, so that restoring and changing an answer need no more code.
package clarify

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/internal/workflow"
	"github.com/qagen/qagen/parse"
)

// Name is the workflow's name.
const Name = "clarify"

// mostTopics keeps an interview within the engine's bounds. The summary counts what is left for the next.
const mostTopics = 200

// Config says what an interview is about.
type Config struct {
	// Documents are as written, with their IDs assigned.
	Documents []parse.Document
	// Coverage gives the level and the domain. Its answers are read from the file.
	Coverage coverage.Options
	File     File
}

// File is the answers file, which need not exist.
type File struct {
	// Name is inside Folder, and no link leads it out.
	Folder, Name string
	// Shown is what messages call it.
	Shown string
}

func (f File) read() ([]byte, coverage.Answers, error) {
	var content []byte
	root, err := os.OpenRoot(f.Folder)
	if err == nil {
		content, err = bounded.Settings.ReadIn(root, f.Name)
		err = errors.Join(err, root.Close())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, coverage.Answers{}, fmt.Errorf("read the answers: %w", err)
	}
	answers, err := coverage.ReadAnswers(content)
	if err != nil {
		return nil, answers, fmt.Errorf("%s: %w", f.Shown, err)
	}
	return content, answers, nil
}

// edit reads the file anew, since someone may have changed it during the interview.
func (f File) edit(changes []answersfile.Change) (workflow.Undo, error) {
	if len(changes) == 0 {
		return nil, nil
	}
	content, _, err := f.read()
	if err == nil {
		content, err = answersfile.Edit(content, changes...)
	}
	if err == nil {
		err = os.MkdirAll(f.Folder, 0o755)
	}
	if err != nil {
		return nil, err
	}
	return workflow.WriteFile(f.Folder, f.Name, content)
}

// interview is what the steps of one workflow share.
type interview struct {
	*subject
	// asked has the IDs of the questions that the interview starts with.
	asked  map[string]bool
	topics map[string]*topic
	// questionTopics counts the topics that are about questions.
	questionTopics int

	mutex sync.Mutex
	first *state
}

// topic is one nested workflow: the questions about a criterion, or the assumed outcomes of several.
type topic struct {
	id       string
	document int
	// number counts the topics that are about questions, from 1, and is 0 for the others.
	number   int
	criteria []string
}

// Open gives the interview. It has no steps where nothing is left to ask.
func Open(ctx context.Context, config Config) (*workflow.Workflow, error) {
	subject, err := study(ctx, config)
	if err != nil {
		return nil, err
	}
	views, err := subject.views(ctx, subject.answers)
	if err != nil {
		return nil, err
	}
	iv := &interview{subject: subject, asked: map[string]bool{}, topics: map[string]*topic{}, first: &state{answers: subject.answers, views: views}}
	definition := workflow.Definition{
		Name: Name, Revision: iv.revision(), Summary: iv.summary,
		Effects: []workflow.Effect{{Name: "write " + config.File.Shown, Apply: func(_ context.Context, answers workflow.Answers) (workflow.Undo, error) {
			return config.File.edit(iv.at(answers).changes)
		}}},
	}
	for _, t := range iv.listTopics(views) {
		iv.topics[t.id] = t
		steps := iv.assumptionSteps(t)
		if t.number > 0 {
			steps = iv.questionSteps(t)
		}
		definition.Steps = append(definition.Steps, workflow.Step{ID: t.id, Applies: steps[0].Applies, Workflow: &workflow.Definition{Name: t.id, Steps: steps}})
	}
	return workflow.Compile(definition)
}

// listTopics puts the questions first, since their answers can change what is assumed.
func (iv *interview) listTopics(views []*view) []*topic {
	var questions, assumptions []*topic
	for d, v := range views {
		seen := map[string]bool{}
		for _, q := range v.questions {
			if iv.asked[q.ID] = true; !seen[q.Criterion] {
				questions = append(questions, &topic{id: q.ID, document: d, number: len(questions) + 1, criteria: []string{q.Criterion}})
			}
			seen[q.Criterion] = true
		}
		if len(v.questions)+len(v.assumed) == 0 {
			continue
		}
		assumed := map[string]int{}
		for _, o := range v.assumed {
			assumed[o.Criterion]++
		}
		size := pageSize
		for _, id := range iv.order[d] {
			if size > 0 && size+assumed[id] > pageSize || size == pageSize {
				assumptions, size = append(assumptions, &topic{id: fmt.Sprint("assumed-", len(assumptions)+1), document: d}), 0
			}
			last := assumptions[len(assumptions)-1]
			last.criteria, size = append(last.criteria, id), size+assumed[id]
		}
	}
	iv.questionTopics = len(questions)
	topics := slices.Concat(questions, assumptions)
	return topics[:min(len(topics), mostTopics)]
}

// revision changes with whatever the interview shows, and with nothing else, such as a comment or a line's number.
func (iv *interview) revision() string {
	sum := sha256.New()
	for _, v := range iv.first.views {
		for _, q := range v.questions {
			fmt.Fprintf(sum, "%q %q %q\n", q.ID, iv.wording(iv.answers, q.Criterion), iv.wording(iv.answers, q.Related))
		}
		for _, o := range v.assumed {
			fmt.Fprintf(sum, "%q %q\n", o.ID, scenarioLine(o))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (iv *interview) summary(answers workflow.Answers) string {
	s := iv.at(answers)
	if slices.ContainsFunc(s.views, func(v *view) bool { return v.pieced }) {
		if views, err := iv.views(context.Background(), s.answers); err == nil {
			s = &state{answers: s.answers, changes: s.changes, views: views}
		}
	}
	questions, assumed := 0, len(s.assumptions(nil))
	for _, v := range s.views {
		questions += len(v.questions)
	}
	left := words.Count(questions, "question") + " and " + words.Count(assumed, "assumed outcome") + " left"
	changed := map[answersfile.Section][]string{}
	for _, c := range s.changes {
		if !c.Remove && !slices.Contains(changed[c.Section], c.Key) {
			changed[c.Section] = append(changed[c.Section], c.Key)
		}
	}
	var done []string
	for _, part := range []struct {
		section    answersfile.Section
		noun, verb string
	}{
		{answersfile.Wordings, "criterion", "reworded"}, {answersfile.Withdrawn, "criterion", "withdrawn"},
		{answersfile.Confirmed, "outcome", "confirmed"}, {answersfile.Outcomes, "outcome", "corrected"},
	} {
		if keys := changed[part.section]; len(keys) > 0 {
			done = append(done, words.Count(len(keys), part.noun)+" "+part.verb)
		}
	}
	switch {
	case len(done) > 0:
		return fmt.Sprintf("%s; %s; wrote %s", strings.Join(done, ", "), left, filepath.ToSlash(iv.file.Shown))
	case questions+assumed == 0:
		return "nothing to ask: " + left
	}
	return "nothing answered; " + left
}
