package workflow_test

import (
	"context"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/internal/workflow"
)

// Set -rapid.seed and -rapid.checks to search further.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "150")); err != nil {
		panic(err)
	}
	leaktest.Main(m)
}

const secret = "sk/Zq8+vX3wKp7Lm2Ty9R"

func lookupKey(name string) (string, bool) { return secret, name == "KEY" }

// world is a random workflow, and what its effects did.
type world struct {
	workflow *workflow.Workflow
	// effects has the names of those that are wanted, by the prefix of their flow's questions.
	effects map[string][]string
	journal []string
	// failAt is the length of the journal at which an effect fails, or -1.
	failAt int
}

// lastStep ends each flow, so that the history shows in which order flows ended.
const lastStep = "done"

func drawWorld(t *rapid.T) *world {
	w := &world{effects: map[string][]string{}, failAt: -1}
	var err error
	w.workflow, err = workflow.Compile(w.drawFlow(t, "", nil, nil))
	require.NoError(t, err)
	return w
}

// drawFlow takes the conditions that the parents' answers allow, and the IDs of their sensitive questions.
func (w *world) drawFlow(t *rapid.T, prefix string, conditions, keys []string) (d workflow.Definition) {
	conditions, keys = slices.Clone(conditions), slices.Clone(keys)
	sometimes := func() string {
		if len(conditions) == 0 || rapid.IntRange(0, 2).Draw(t, "conditional") > 0 {
			return ""
		}
		return rapid.SampledFrom(conditions).Draw(t, "condition")
	}
	kinds := []string{"text", "number", "number", "flag", "flag", "pick", "many", "key", "offer", "again"}
	if strings.Count(prefix, ".") < 2 {
		kinds = append(kinds, "nested", "adapter")
	}
	var ids []string
	chosen := rapid.SliceOfN(rapid.SampledFrom(kinds), 2, 6).Draw(t, "kinds")
	for i, kind := range chosen {
		// The same ID may stand in a parent, which it then hides.
		ids = append(ids, fmt.Sprint(kind, i))
	}
	ids = append(ids, lastStep)
	for i, kind := range chosen {
		step := workflow.Step{ID: ids[i], When: sometimes(), Wording: workflow.Wording{Prompt: kind}}
		if kind == "nested" || kind == "adapter" {
			nested := w.drawFlow(t, prefix+step.ID+".", conditions, keys)
			if step.Workflow = &nested; kind == "adapter" {
				step.Workflow, step.Adapter = nil, &workflow.Adapter{Name: step.ID, Inputs: nested.Steps, Effects: nested.Effects}
			}
		} else {
			condition := sometimes()
			if kind == "number" && len(conditions) > 0 {
				condition = conditions[len(conditions)-1]
			}
			conditions = append(conditions, drawQuestion(t, &step, kind, condition, keys)...)
		}
		if kind == "key" {
			keys = append(keys, step.ID)
		}
		if kind == "again" {
			step.Next = []workflow.Transition{{When: step.ID, To: rapid.SampledFrom(ids[:i+1]).Draw(t, "back")}}
		} else if when := sometimes(); when != "" {
			step.Next = []workflow.Transition{{When: when, To: rapid.SampledFrom(ids[i+1:]).Draw(t, "forward")}}
		}
		d.Steps = append(d.Steps, step)
	}
	d.Steps = append(d.Steps, workflow.Step{ID: lastStep, Type: workflow.Boolean, Auto: "true"})
	for i, when := range rapid.SliceOfN(rapid.SampledFrom([]string{"", lastStep, "!" + lastStep}), 0, 3).Draw(t, "effects") {
		name := fmt.Sprint(prefix, "effect", i)
		d.Effects = append(d.Effects, workflow.Effect{Name: name, When: when, Apply: w.apply(name, slices.Clone(keys))})
		if !strings.HasPrefix(when, "!") {
			w.effects[prefix] = append(w.effects[prefix], name)
		}
	}
	return d
}

// drawQuestion gives conditions on the question's answer. Its functions leak the secrets wherever they can.
func drawQuestion(t *rapid.T, step *workflow.Step, kind, condition string, keys []string) []string {
	keys, id := slices.Clone(keys), step.ID
	step.Optional = rapid.Bool().Draw(t, "optional")
	switch kind {
	case "text":
		step.Pattern, step.Max, step.Default = "[a-z]+", new(5), rapid.SampledFrom([]string{"", "abc"}).Draw(t, "default")
		step.Validate = func(_ context.Context, answer string, answers workflow.Answers) error {
			if answer == "taken" {
				return leak(answers, keys)
			}
			return nil
		}
		return []string{id + ` == "abc"`}
	case "number":
		step.Type, step.Min, step.Max = workflow.Integer, new(0), new(9)
		if condition != "" {
			step.Checks = []workflow.Check{{That: fmt.Sprintf("%s == 1 || (%s)", id, condition)}}
		}
		return []string{fmt.Sprintf("(%s ?? 0) > 2", id)}
	case "flag":
		if step.Type = workflow.Boolean; condition != "" {
			step.Auto = fmt.Sprintf("(%s) ? true : nil", condition)
		}
		return []string{id, "!" + id}
	case "pick", "many":
		step.Choices, step.Multiple = []workflow.Option{{Value: "red"}, {Value: "a, b", Label: "Pair"}}, kind == "many"
		return []string{map[string]string{"pick": id + ` == "red"`, "many": `"red" in ` + id}[kind]}
	case "key":
		step.Sensitive = true
	case "offer":
		step.Other = true
		fails := rapid.Bool().Draw(t, "fails")
		step.Offer = func(_ context.Context, answers workflow.Answers) ([]workflow.Option, error) {
			if fails {
				return nil, leak(answers, keys)
			}
			return []workflow.Option{{Value: "red", Label: leak(answers, keys).Error()}, {Value: leak(answers, keys).Error()}}, nil
		}
	case "again":
		step.Type = workflow.Boolean
	}
	return nil
}

func leak(answers workflow.Answers, keys []string) error {
	text := "no"
	for _, id := range keys {
		if value, _ := answers.Secret(id); value != "" {
			text = fmt.Sprintf("%s, ?key=%s, Basic %s, ends in %s", value, url.QueryEscape(value),
				base64.StdEncoding.EncodeToString([]byte("user:"+value)), value[len(value)-8:])
		}
	}
	return fmt.Errorf("refused: %w", errors.New(text))
}

func (w *world) apply(name string, keys []string) func(context.Context, workflow.Answers) (workflow.Undo, error) {
	return func(_ context.Context, answers workflow.Answers) (workflow.Undo, error) {
		if len(w.journal) == w.failAt {
			return nil, leak(answers, keys)
		}
		w.journal = append(w.journal, name)
		return func() error { w.journal = append(w.journal, "undo "+name); return nil }, nil
	}
}

// move is what a person does next.
type move struct {
	question, text string
	restart        bool
}

func (m move) on(ctx context.Context, interview workflow.Interview) error {
	if m.restart {
		return interview.Restart(ctx)
	}
	return interview.Answer(ctx, m.question, m.text)
}

// drawMove mostly answers the open question, with texts that are often but not always taken.
func drawMove(t *rapid.T, state workflow.State) (m move) {
	id := ""
	switch roll := rapid.IntRange(0, 11).Draw(t, "roll"); {
	case roll == 11:
		return move{restart: true}
	case len(state.History) > 0 && (roll > 7 || state.Question == nil):
		m.question = rapid.SampledFrom(state.History).Draw(t, "earlier").Question
		id = m.question
	case state.Question != nil:
		id = state.Question.ID
	}
	texts := textsFor(id)
	m.text = rapid.SampledFrom(append(texts, "", "", workflow.None, "\x1b[2J")).Draw(t, "text")
	return m
}

// textsFor gives answers to a question. The first is always taken, and leaves any loop.
func textsFor(id string) []string {
	kind := strings.TrimRight(id[strings.LastIndex(id, ".")+1:], "#0123456789")
	return map[string][]string{
		"text": {"abc", " xy ", "taken", "UPPER", "toolong"}, "number": {"1", "+3", "2", "07", "8", "10", "two"},
		"flag": {"no", "Y", "true", "maybe"}, "again": {"no", "yes", "false"}, "offer": {"red", "blue"},
		"pick": {"red", "pair", "a, b", "blue"}, "many": {"red", `"a, b", RED`, "Pair", "red,blue"},
		"key": {"env:KEY", "${KEY}", secret, "env:" + secret, "env:UNSET"},
	}[kind]
}

func finish(t *rapid.T, interview workflow.Interview) {
	for q := interview.State().Question; q != nil; q = interview.State().Question {
		require.NoError(t, interview.Answer(t.Context(), "", textsFor(q.ID)[0]))
	}
}

// run is a session with all that it has given out.
type run struct {
	*workflow.Session
	store  workflow.MemoryStore
	events []workflow.Event
}

func (r *run) options() workflow.Options {
	return workflow.Options{Store: &r.store, LookupEnv: lookupKey, Observers: []workflow.Observer{func(e workflow.Event) { r.events = append(r.events, e) }}}
}

func (r *run) saved(t require.TestingT) []byte {
	saved, err := r.store.Load()
	require.NoError(t, err)
	return saved
}

func (w *world) start(t *rapid.T) *run {
	r := &run{}
	var err error
	r.Session, err = workflow.Start(t.Context(), w.workflow, r.options())
	require.NoError(t, err)
	return r
}

func (w *world) restore(t *rapid.T, r *run) {
	var err error
	r.Session, err = workflow.Restore(t.Context(), w.workflow, r.saved(t), r.options())
	require.NoError(t, err)
}
