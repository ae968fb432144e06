package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/parse"
)

// The words for what becomes of an input.
const (
	accepted = "accepted"
	refused  = "refused"
)

// The words for a field with nothing in it.
const (
	leftEmpty  = "left empty"
	onlySpaces = "only spaces"
)

// check is an obligation in the making.
type check struct {
	Obligation
	sketch Sketch
	// deep checks belong to the exhaustive level alone.
	deep bool
	// main marks a check that can stand for its criterion.
	main bool
	// facts are the conditions that the check sets up, and point the value that it
	// probes. Other criteria may speak of the same.
	facts []fact
	point *point
	// denies is the outcome that an assumed check takes to be absent.
	denies string
	// tries is nil where the check puts no value in a field.
	tries *attempt
	// accented is the field that the check fills with one accented letter.
	accented string
	// row is the check as data, and alsoRow the row of its conditions where it stands in for that too.
	row     rowDraft
	alsoRow *rowDraft
}

// extended is append for lists of checks, which are large. It takes the second list over where the first is empty.
func extended(checks, more []check) []check {
	if len(checks) == 0 {
		return more
	}
	return append(checks, more...)
}

func example(name string, steps []parse.Step, words string) check {
	return check{
		Obligation: Obligation{Technique: ByExample, Kind: Functional, Expect: Success, Words: words},
		sketch:     Sketch{Name: name, Steps: steps}, main: true,
	}
}

// judged makes a check whose input is either taken or turned down. Its two sides
// share one outline. Name is a noun phrase, and so is object.
func (t *task) judged(technique Technique, name string, inputs []parse.Step, object string, taken bool, blanks ...Blank) check {
	c := check{Obligation: Obligation{Technique: technique, Kind: Functional, Expect: Success}, main: taken}
	result := Blank{t.column("result", blanks...), parse.Text(accepted)}
	if !taken {
		c.Kind, c.Expect, result.Value = Negative, Refusal, parse.Text(refused)
	}
	c.Values, c.row.Inputs = valuesOf(blanks), blankCells(blanks...)
	c.sketch = Sketch{
		Name:   english.Join(name, result.mark()),
		Steps:  slices.Concat(inputs, then(english.Be(object, result.mark()))),
		Blanks: append(slices.Clone(blanks), result),
	}
	return c
}

// expecting sets the expectation, and the kind that goes with it.
func (c check) expecting(expect Expectation) check {
	if c.Expect = expect; c.Kind == Functional && expect != Success {
		c.Kind = Negative
	}
	return c
}

// replacing puts a placeholder in place of a stand-in.
func (c check) replacing(standIn, mark string) check {
	c.sketch.Name, c.sketch.Steps = strings.ReplaceAll(c.sketch.Name, standIn, mark), slices.Clone(c.sketch.Steps)
	for i := range c.sketch.Steps {
		c.sketch.Steps[i].Text = strings.ReplaceAll(c.sketch.Steps[i].Text, standIn, mark)
	}
	return c
}

func (b Blank) mark() string { return "<" + b.Name + ">" }

func valuesOf(blanks []Blank) map[string]parse.Value {
	if len(blanks) == 0 {
		return nil
	}
	values := map[string]parse.Value{}
	for _, blank := range blanks {
		values[blank.Name] = blank.Value
	}
	return values
}

// filled puts the blanks' values in place of their marks.
func (s Sketch) filled(text string) string {
	if len(s.Blanks) == 0 {
		return text
	}
	var filled strings.Builder
	filled.Grow(len(text))
	for {
		before, rest, found := strings.Cut(text, "<")
		if filled.WriteString(before); !found {
			return filled.String()
		}
		at := slices.IndexFunc(s.Blanks, func(b Blank) bool {
			return strings.HasPrefix(rest, b.Name) && strings.HasPrefix(rest[len(b.Name):], ">")
		})
		if text = rest; at < 0 {
			filled.WriteByte('<')
			continue
		}
		filled.WriteString(s.Blanks[at].Value.String())
		text = rest[len(s.Blanks[at].Name)+len(">"):]
	}
}

// setup is the same for two checks that start alike.
func (c check) setup() string {
	return english.Key(c.sketch.filled(strings.Join(textsOf(inPhase(c.sketch.Steps, parse.Given, parse.When)), " ; ")))
}

func given(texts ...string) []parse.Step { return stepsOf(parse.Given, texts) }
func when(texts ...string) []parse.Step  { return stepsOf(parse.When, texts) }
func then(texts ...string) []parse.Step  { return stepsOf(parse.Then, texts) }

func stepsOf(keyword parse.Keyword, texts []string) []parse.Step {
	var steps []parse.Step
	for _, text := range texts {
		if text != "" {
			steps = append(steps, parse.Step{Keyword: keyword, Text: text})
		}
	}
	return steps
}

func byPhase(a, b parse.Step) int {
	phases := []parse.Keyword{parse.Given, parse.When, parse.Then}
	return slices.Index(phases, a.Keyword) - slices.Index(phases, b.Keyword)
}

// inOrder joins steps, the Given ones first and the Then ones last.
func inOrder(lists ...[]parse.Step) []parse.Step {
	steps := slices.Concat(lists...)
	slices.SortStableFunc(steps, byPhase)
	return steps
}

func inPhase(steps []parse.Step, keywords ...parse.Keyword) []parse.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step parse.Step) bool { return !slices.Contains(keywords, step.Keyword) })
}

func hasPhase(steps []parse.Step, keyword parse.Keyword) bool {
	return slices.ContainsFunc(steps, func(step parse.Step) bool { return step.Keyword == keyword })
}

func acts(steps []parse.Step) bool { return hasPhase(steps, parse.When) }

func textsOf(steps []parse.Step) []string {
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.Text
	}
	return texts
}

// dropRepeatedChecks keeps one of the checks that read the same, as the probes of
// two limits do where both stand at an edge.
func (t *task) dropRepeatedChecks() {
	boundaries := 0
	for i := range t.checks {
		boundaries += count(t.checks[i].Technique == ByBoundary)
	}
	if boundaries < 2 {
		return
	}
	first, kept := map[string]int{}, t.checks[:0]
	for _, c := range t.checks {
		text := c.sketch.filled(strings.Join(textsOf(c.sketch.Steps), "\n"))
		if at, found := first[text]; found && c.Technique == ByBoundary && kept[at].Technique == ByBoundary {
			kept[at].deep = kept[at].deep && c.deep
			continue
		}
		first[text], kept = len(kept), append(kept, c)
	}
	t.checks = kept
}

// summarise gives the checks the words that a plan shows. Each sketch is a copy, so that
// a plan does not keep alive all that went into its making.
func (t *task) summarise() {
	for i := range t.checks {
		if c := &t.checks[i]; t.options.due(c.deep, c.Kind) {
			c.sketch.Name = english.Capital(c.sketch.Name)
			c.Summary, c.Sketch = english.Capital(c.sketch.filled(c.sketch.Name)), new(c.sketch)
		}
	}
}
