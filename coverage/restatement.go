package coverage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/parse"
)

// outcomeOf gives what the answers say happens in place of an obligation's outcome, or "".
func (s *settlement) outcomeOf(id string) string {
	outcome, found := s.Outcomes[id]
	if found {
		s.used[id] = true
	}
	return strings.TrimSpace(outcome)
}

// restate ends a check with the author's outcome in place of the assumed one.
func (t *task) restate(c *check, outcome string) {
	var results []string
	for line := range strings.Lines(outcome) {
		if line = strings.TrimRight(strings.TrimSpace(line), ".。"); line != "" && t.language == nil {
			results = append(results, t.present(line))
		} else if line != "" {
			results = append(results, line)
		}
	}
	if len(results) > 0 {
		c.endWith(then(results...), expectationOf(results))
	}
}

// restateStatus does the same for an API operation, whose steps must be ones that the runner knows.
func (c *check) restateStatus(outcome string) bool {
	digits := strings.TrimPrefix(strings.ToLower(strings.TrimSuffix(outcome, ".")), "the status is ")
	status, err := strconv.Atoi(digits)
	if err != nil || status < 100 || status > 599 {
		return false
	}
	expect := Success
	if status >= 400 {
		expect = Refusal
	}
	digits = strconv.Itoa(status)
	c.endWith(then(apistep.Status.Spell(func(apistep.Slot) string { return digits })), expect)
	c.sketch.Actions = append(slices.Clip(c.sketch.Actions[:len(c.sketch.Steps)-1]), Action{apistep.Status.Action, []Blank{{"status", parse.Text(digits)}}})
	c.sketch.Tags = slices.DeleteFunc(slices.Clone(c.sketch.Tags), func(tag string) bool { return tag == string(Negative) && expect == Success })
	c.Summary = c.sketch.filled(c.sketch.Name)
	return true
}

func noStatus(id string, operation *parse.Requirement) parse.Diagnostic {
	return parse.Diagnostic{
		Position: operation.Position, Severity: parse.SeverityWarning, Code: "unused-answer",
		Message: fmt.Sprintf("the outcome of %q is no status, and is not used", id), Hint: `write it as "the status is 422"`,
	}
}

// endWith replaces the closing Then steps, and whatever else of the check spoke of them.
func (c *check) endWith(results []parse.Step, expect Expectation) {
	setup := c.sketch.Steps
	for len(setup) > 0 && setup[len(setup)-1].Keyword == parse.Then {
		setup = setup[:len(setup)-1]
	}
	c.sketch.Name = c.nameFor(setup, results[0].Text)
	c.sketch.Steps = slices.Concat(setup, results)
	c.sketch.Blanks = slices.DeleteFunc(slices.Clone(c.sketch.Blanks), isVerdict)
	if c.Kind == Negative && expect == Success {
		c.Kind = Functional
	}
	*c = c.expecting(expect)
	c.Assumed, c.Corrected = false, true
}

func isVerdict(b Blank) bool {
	return strings.HasPrefix(b.Name, "result") && (b.Value == parse.Text(accepted) || b.Value == parse.Text(refused))
}

// nameFor keeps the part of a name that says what is tried, and none that tells the old outcome.
func (c *check) nameFor(setup []parse.Step, result string) string {
	name := c.sketch.Name
	for _, blank := range c.sketch.Blanks {
		if isVerdict(blank) {
			name = strings.ReplaceAll(name, blank.mark(), blank.Value.String())
		}
	}
	for _, link := range []string{" is ", " are ", ": "} {
		for _, verdict := range []string{accepted, refused} {
			if tried, found := strings.CutSuffix(name, link+verdict); found {
				return tried + ": " + result
			}
		}
	}
	if c.denies != "" && c.Technique == ByDecision {
		return name
	}
	return english.Capital(strings.TrimPrefix(strings.Join(textsOf(setup), " and ")+": "+result, ": "))
}

// editedSteps gives the author's steps, with their tables and doc strings, for a wording that
// has a line for each of them with the same keyword. Otherwise it gives nil.
func editedSteps(c parse.Criterion, wording string) []parse.Step {
	before, after := strings.Split(c.Text, "\n"), strings.Split(wording, "\n")
	if len(c.Steps) != len(before) || len(before) != len(after) {
		return nil
	}
	steps := slices.Clone(c.Steps)
	for i, step := range steps {
		keyword, _, found := strings.Cut(before[i], step.Text)
		text, kept := strings.CutPrefix(after[i], keyword)
		if steps[i].Text = strings.TrimRight(text, " ,.。"); !found || !kept || keyword == "" || steps[i].Text == "" {
			return nil
		}
	}
	return steps
}

// lineSteps reads a wording that has several steps, each on a line with its keyword. Otherwise it gives nil.
func lineSteps(wording string) []parse.Step {
	phases := map[string]parse.Keyword{"given": parse.Given, "when": parse.When, "then": parse.Then}
	var steps []parse.Step
	for line := range strings.Lines(wording) {
		word, text, _ := strings.Cut(strings.TrimRight(strings.TrimSpace(line), ",."), " ")
		word = strings.ToLower(word)
		phase := phases[word]
		if (word == "and" || word == "but") && len(steps) > 0 {
			phase = steps[len(steps)-1].Keyword
		}
		if phase == "" || text == "" {
			return nil
		}
		steps = append(steps, parse.Step{Keyword: phase, But: word == "but", Text: text})
	}
	if len(steps) < 2 {
		return nil
	}
	return steps
}
