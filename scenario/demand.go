package scenario

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/parse"
)

// demand is an obligation as the things that a scenario must say.
type demand struct {
	coverage.Obligation
	scope *scope
	// order is its place among all demands, scope by scope.
	order int
	// steps are the sketch's, with its blanks filled in.
	steps []Step
	facts func() []fact
	heart func() heart
	// values are the probe and the values of the obligation, as text.
	values func() []string
	// stated holds the words of the criterion. Ground adds those of the story and the sketch.
	stated, ground func() *claim.Source
}

// fact is one step of a sketch.
type fact struct {
	Step
	says claim.Statement
	// optional is a When for which any action will do: one that comes from the
	// story's goal, or that only tries to see what the Then sees.
	optional bool
	// value is true where the step holds a value of the obligation.
	value bool
}

func newDemand(obligation coverage.Obligation, s *scope) *demand {
	d := &demand{Obligation: obligation, scope: s, steps: []Step{{Keyword: parse.Then, Text: obligation.Summary}}}
	if sketch := obligation.Sketch; sketch != nil {
		blanks := make(rowBinding, len(sketch.Blanks))
		for i, blank := range sketch.Blanks {
			blanks[i] = Datum(blank)
		}
		d.steps = stepsOf(*sketch)
		for i, step := range d.steps {
			d.steps[i] = blanks.step(step)
		}
	}
	d.stated = sync.OnceValue(func() *claim.Source { return s.sourceOf(s.wordsOf(d.Criterion)) })
	d.ground = sync.OnceValue(func() *claim.Source {
		return s.sourceOf(slices.Concat(s.wordsOf(d.Criterion), d.values(), s.storyTexts(), d.stepTexts()))
	})
	d.facts, d.heart, d.values = sync.OnceValue(d.readFacts), sync.OnceValue(d.readHeart), sync.OnceValue(d.readValues)
	return d
}

func (d *demand) stepTexts() []string {
	texts := make([]string, len(d.steps))
	for i, step := range d.steps {
		texts[i] = step.Text
	}
	return texts
}

func (d *demand) readValues() []string {
	var values []string
	if d.Probe != nil {
		values = append(values, parse.Number(*d.Probe).String())
	}
	for _, name := range slices.Sorted(maps.Keys(d.Values)) {
		values = append(values, d.Values[name].String())
	}
	return slices.Clip(values)
}

func (d *demand) readFacts() []fact {
	steps := d.steps
	if d.Sketch == nil && len(d.values()) > 0 { // Another analyzer's summary is no wording to hold a scenario to.
		steps = nil
		for _, value := range d.values() {
			steps = append(steps, Step{Keyword: parse.When, Text: value})
		}
		steps = append(steps, Step{Keyword: parse.Then, Text: map[coverage.Expectation]string{
			coverage.Success: "accepted", coverage.Refusal: "refused", coverage.Absence: d.Summary,
		}[d.Expect]})
	}
	stated, story := d.stated(), d.scope.story()
	var outcome claim.Source
	for _, step := range steps {
		if step.Keyword == parse.Then {
			outcome.Add(d.scope.read(step.Text))
		}
	}
	facts := make([]fact, len(steps))
	for i, step := range steps {
		f := fact{Step: step, says: d.scope.read(step.Text)}
		f.value = slices.ContainsFunc(d.values(), func(value string) bool { return strings.Contains(step.Text, value) })
		if step.Keyword == parse.When && !f.value {
			known, unstated := stated.Words(f.says)
			_, beyondStory := story.Words(f.says)
			_, unchecked := outcome.Words(f.says)
			f.optional = len(beyondStory) == 0 && (len(unstated) >= len(known) || !stated.HasVerb(f.says)) || f.says.Perceives() && len(unchecked) == 0
		}
		facts[i] = f
	}
	return facts
}

// isSketchedBy tells whether a case has just the sketch's steps.
func (d *demand) isSketchedBy(c caseReading) bool {
	own := c.steps[min(len(d.scope.background), len(c.steps)):]
	return slices.EqualFunc(own, d.steps, sameStep)
}

func sameStep(a, b Step) bool {
	return a.Keyword == b.Keyword && strings.EqualFold(a.Text, b.Text) && sameAttachment(a, b)
}

func sameAttachment(a, b Step) bool {
	return reflect.DeepEqual(a.DocString, b.DocString) && slices.EqualFunc(a.Table, b.Table, slices.Equal)
}

// unmetBy gives the first thing that a case lacks, or nil where it meets the obligation.
func (d *demand) unmetBy(c caseReading) *Fault {
	if d.isSketchedBy(c) {
		return nil
	}
	if d.Sketch != nil && len(d.Sketch.Actions) > 0 {
		return d.unmetAction(c)
	}
	fault := d.unmetByRound(c, c.whole)
	if fault != nil && slices.ContainsFunc(c.rounds, func(r round) bool { return d.unmetByRound(c, r) == nil }) {
		return nil
	}
	if fault != nil && c.claims == d.Criterion && slices.ContainsFunc(append([]round{c.whole}, c.rounds...), d.isBorneOutBy) {
		return nil
	}
	return fault
}

// unmetAction demands the very steps, in their order, since a runner reads them.
func (d *demand) unmetAction(c caseReading) *Fault {
	rest := c.steps
	for _, step := range d.steps {
		at := slices.IndexFunc(rest, func(own Step) bool { return sameStep(own, step) })
		if at < 0 {
			return d.fault(missingCode(step), fmt.Sprintf("it needs the step %q", string(step.Keyword)+" "+step.Text))
		}
		rest = rest[at+1:]
	}
	return nil
}

func missingCode(step Step) FaultCode {
	if step.Keyword == parse.Then {
		return MissingOutcome
	}
	return MissingCondition
}

func (d *demand) unmetByRound(c caseReading, r round) *Fault {
	for _, f := range d.facts() {
		if (f.Table != nil || f.DocString != nil) && !slices.ContainsFunc(c.steps, func(own Step) bool { return sameAttachment(own, f.Step) }) {
			return d.fault(missingCode(f.Step), fmt.Sprintf("it needs the table or the text under %q", f.Text))
		}
	}
	for _, value := range d.values() { // A value such as "System" is a word that a comparison passes over.
		says := func(step Step) bool { return strings.Contains(strings.ToLower(step.Text), strings.ToLower(value)) }
		if d.scope.read(value).IsBare() && slices.ContainsFunc(d.steps, says) && !slices.ContainsFunc(c.steps, says) {
			return d.fault(MissingValue, fmt.Sprintf("a step must have the value %q", value))
		}
	}
	if fault := d.unmetSetup(r); fault != nil {
		return fault
	}
	return d.unmetOutcome(r)
}

// setupFor keeps a state apart from an event, since "Paid" and "pays" share a word.
func (d *demand) setupFor(f fact, r round) claim.Steps {
	setup := claim.Steps{Statements: r.setup, InTurn: true, Role: d.scope.role()}
	switch {
	case d.Technique != coverage.ByState:
	case f.Keyword == parse.Given:
		setup.Statements = r.setup[:r.states]
	default:
		setup.Statements, setup.Earlier = r.setup[r.states:], r.setup[:r.states]
	}
	return setup
}

func (d *demand) unmetSetup(r round) *Fault {
	for _, f := range d.facts() {
		if f.Keyword == parse.Then {
			continue
		}
		setup := d.setupFor(f, r)
		switch found := setup.Find(f.says); {
		case f.value && d.Probe != nil && setup.GoBeyond(f.says):
			return d.fault(MissingValue, "its steps go one further than "+f.Text)
		case found.Gap == claim.Opposite && (!f.optional || !d.deniesAnything()):
			return d.fault(MissingCondition, fmt.Sprintf("its Given and When steps say the opposite of %q", f.Text))
		case found.Gap == claim.None, f.optional:
		case found.Gap == claim.OtherValue, f.value:
			return d.fault(MissingValue, fmt.Sprintf("a Given or When step must say that %s%s", f.Text, lacking(found)))
		default:
			return d.fault(MissingCondition, fmt.Sprintf("a Given or When step must say that %s%s", f.Text, lacking(found)))
		}
	}
	return nil
}

// deniesAnything tells whether the sketch's own set-up has a negation, which a
// scenario may then fold into its action.
func (d *demand) deniesAnything() bool {
	return slices.ContainsFunc(d.facts(), func(f fact) bool { return f.Keyword != parse.Then && f.says.Denies() })
}

func lacking(found claim.Finding) string {
	if len(found.Words) == 0 {
		return ""
	}
	return " (it lacks " + strings.Join(slices.Compact(found.Words), ", ") + ")"
}

func (d *demand) fault(code FaultCode, message string) *Fault {
	return &Fault{Obligation: d.ID, Code: code, Message: message}
}
