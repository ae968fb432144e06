package clarify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// subject is the documents as they are written, and the answers that the file had at the start.
type subject struct {
	documents []parse.Document
	options   coverage.Options
	file      File
	answers   coverage.Answers
	// criteria are by ID. A requirement that has none stands for its first. Order has each document's IDs.
	criteria map[string]*criterion
	order    [][]string
	// asWritten are the questions that the documents raise without any answer.
	asWritten []coverage.Question
}

type criterion struct {
	parse.Criterion
	// index is its place in the document's order.
	document, index int
	requirement     *parse.Requirement
	// key withdraws it, and keys are all under which the file may hold its wording, the one that counts first.
	key  string
	keys []string
}

func study(ctx context.Context, config Config) (*subject, error) {
	_, answers, err := config.File.read()
	if err != nil {
		return nil, err
	}
	s := &subject{options: config.Coverage, file: config.File, answers: answers}
	s.options.Kinds, s.options.Max = nil, 0
	return s.about(ctx, config.Documents)
}

// about gives the same subject with other documents.
func (s subject) about(ctx context.Context, documents []parse.Document) (*subject, error) {
	listed := s.listing(documents)
	return listed, listed.findKeys(ctx)
}

// listing is [subject.about] without the keys that take a plan.
func (s subject) listing(documents []parse.Document) *subject {
	s.documents, s.criteria, s.order = documents, map[string]*criterion{}, make([][]string, len(documents))
	keys := coverage.CriterionKeys(documents)
	for d := range documents {
		for r := range documents[d].Requirements {
			requirement := &documents[d].Requirements[r]
			criteria := requirement.Criteria
			if len(criteria) == 0 {
				criteria = []parse.Criterion{{ID: requirement.ID, Position: requirement.Position}}
			}
			for _, c := range criteria {
				s.criteria[c.ID], s.order[d] = &criterion{c, d, len(s.order[d]), requirement, keys[c.ID], []string{keys[c.ID]}}, append(s.order[d], c.ID)
			}
		}
	}
	return &s
}

func (s *subject) findKeys(ctx context.Context) error {
	plan, err := s.plan(ctx, coverage.Answers{}, s.documents...)
	s.asWritten = plan.Questions
	for _, q := range plan.Questions {
		s.criteria[q.Criterion].keys = append(s.criteria[q.Criterion].keys, q.ID)
	}
	return err
}

func (s *subject) plan(ctx context.Context, answers coverage.Answers, documents ...parse.Document) (coverage.Plan, error) {
	options := s.options
	options.Answers = answers
	engine, err := coverage.NewEngine(options)
	if err != nil {
		return coverage.Plan{}, err
	}
	return engine.Analyze(ctx, documents)
}

// answered gives the wording that the answers have for a criterion, and its key. Both may be empty.
func (c *criterion) answered(answers coverage.Answers) (wording, key string) {
	for _, key := range c.keys {
		if wording := strings.TrimSpace(answers.Answers[key]); wording != "" {
			return wording, key
		}
	}
	return "", ""
}

// reading gives the correction under "readings" that outranks any answer, and its key.
func (c *criterion) reading(answers coverage.Answers) (coverage.Correction, string) {
	if correction, found := answers.Readings[c.ID]; found {
		return correction, c.ID
	}
	// Of several keys with its words, the planner takes the last.
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(answers.Readings))) {
		if c.Text != "" && sameWords(key, c.Text) {
			return answers.Readings[key], key
		}
	}
	return coverage.Correction{}, ""
}

func sameWords(a, b string) bool { return plainWords(a) == plainWords(b) }

func plainWords(text string) string {
	return strings.ToLower(strings.TrimRight(words.OneLine(text), ".。"))
}

// wording gives what the planner reads for a criterion.
func (s *subject) wording(answers coverage.Answers, id string) string {
	c := s.criteria[id]
	if c == nil {
		return ""
	}
	if reading, _ := c.reading(answers); reading.As != "" {
		return reading.As
	}
	if wording, _ := c.answered(answers); wording != "" {
		return wording
	}
	return c.Worded().Text
}

// label is a criterion as a reviewer reads it in a comment.
func (s *subject) label(id string) string {
	c := s.criteria[id]
	text := c.Text
	if text == "" {
		text = c.requirement.Title
	}
	return fmt.Sprintf("%s, %s: %s", s.documents[c.document].Key, id, text)
}

func (s *subject) isEnglish(c *criterion) bool {
	language := s.documents[c.document].Language
	return language == "" || language == "en"
}

// view is what an interview needs of one document's plan.
type view struct {
	questions []coverage.Question
	assumed   []coverage.Obligation
	// settled has the obligations that the answers confirm or correct.
	settled []coverage.Obligation
	// pieced is true once it has parts from an excerpt, and so may lack a question that pairs distant criteria.
	pieced bool
}

// views plans all the documents.
func (s *subject) views(ctx context.Context, answers coverage.Answers) ([]*view, error) {
	plan, err := s.plan(ctx, answers, s.documents...)
	views := make([]*view, len(s.documents))
	for d := range views {
		views[d] = s.viewOf(plan, answers, d)
	}
	return views, err
}

func (s *subject) viewOf(plan coverage.Plan, answers coverage.Answers, document int) *view {
	v := &view{}
	for _, q := range plan.Questions {
		if s.criteria[q.Criterion].document == document {
			v.questions = append(v.questions, q)
		}
	}
	for _, o := range plan.Obligations {
		switch c := s.criteria[o.Criterion]; {
		case c == nil || c.document != document || o.Sketch == nil:
		case o.Assumed:
			v.assumed = append(v.assumed, o)
		case answers.Outcomes[o.ID] != "" || slices.Contains(answers.Confirmed, o.ID):
			v.settled = append(v.settled, o)
		}
	}
	return v
}

// stepsOf gives an obligation's steps with their blanks filled in.
func stepsOf(o coverage.Obligation) []parse.Step {
	var pairs []string
	for _, blank := range o.Sketch.Blanks {
		pairs = append(pairs, "<"+blank.Name+">", blank.Value.String())
	}
	steps := slices.Clone(o.Sketch.Steps)
	for i := range steps {
		steps[i].Text = strings.NewReplacer(pairs...).Replace(steps[i].Text)
	}
	return steps
}

// scenarioLine gives an obligation's steps as one sentence.
func scenarioLine(o coverage.Obligation) string {
	var parts []string
	steps := stepsOf(o)
	for i, step := range steps {
		keyword := string(step.Keyword)
		if i > 0 && steps[i-1].Keyword == step.Keyword {
			keyword = "and"
		} else if i > 0 {
			keyword = strings.ToLower(keyword)
		}
		parts = append(parts, keyword+" "+step.Text)
	}
	return strings.Join(parts, ", ")
}
