package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// eachValue makes one outline of a check that is worded around a stand-in.
func (t *task) eachValue(choice sentence.Choice, word func(standIn string) check) []check {
	standIn := "`v" + t.standIn() + "`"
	template := word(standIn)
	blank := Blank{Name: t.column(choice.Name, template.sketch.Blanks...)}
	template = template.replacing(standIn, blank.mark())
	if !strings.Contains(template.sketch.Name, blank.mark()) {
		template.sketch.Name += ": " + blank.mark()
	}
	checks := make([]check, len(choice.Values))
	for i, value := range choice.Values {
		c := template
		blank.Value = parse.Text(value)
		c.sketch.Blanks = append([]Blank{blank}, template.sketch.Blanks...)
		c.Technique, c.Words, c.Values = ByPartition, choice.Words, valuesOf([]Blank{blank})
		c.row.Inputs = append(slices.Clip(c.row.Inputs), blankCells(blank)...)
		checks[i] = c
	}
	return checks
}

// choiceChecks tries each value that an outcome lists, and an outsider where the
// list is a closed set of inputs.
func (t *task) choiceChecks(s *statement, part string, setup []parse.Step) []check {
	choice, found := sentence.ReadChoice(part, false)
	if !found {
		return nil
	}
	if choice.Picked && len(setup) == 0 {
		t.parameters = append(t.parameters, newParameter(choice.Name, choice.Values, choice.Words))
	}
	return t.valueChecks(s, choice, setup)
}

func (t *task) valueChecks(s *statement, choice sentence.Choice, setup []parse.Step) []check {
	tried := func(value string, taken bool) (check, bool) {
		input, object, found := choice.Entering(value, theSystem)
		verdict, expect := accepted, Success
		if !taken {
			verdict, expect = refused, Refusal
		}
		return example(input+": "+verdict, inOrder(setup, when(input), then(english.Be(object, verdict))), choice.Words).expecting(expect), found
	}
	checks := t.eachValue(choice, func(standIn string) check {
		if c, found := tried(standIn, sentence.EffectOf(choice.With(standIn)) != sentence.Refuses); found {
			return c
		}
		c := t.plainCheck(s, []string{choice.With(standIn)}, inOrder(setup, given(choice.Setting(standIn))), "")
		if !choice.Closed {
			c.row.outcome, c.row.follows = t.present(choice.With("the "+choice.Name)), true
		}
		return c
	})
	if !choice.Closed {
		return checks
	}
	field := cmp.Or(choice.Field(), choice.Name)
	for i, value := range choice.Values {
		checks[i].tries = &attempt{field: field, options: choice.Values, class: value, validates: true}
	}
	outsider := sentence.Outsider(choice.Values)
	c, found := tried(outsider, false)
	if unlisted := english.Join(english.Indefinite(choice.Name), "other than", english.Alternatives(choice.Values)); outsider == "" || !found {
		input, object := unlisted+" is given", "the input"
		if field := choice.Field(); field != "" {
			input, object = english.Be(field, "none of", english.Alternatives(choice.Values)), field
		}
		c = example(english.Join(english.Indefinite("unlisted "+choice.Name), "is", refused), inOrder(setup, when(input), then(english.Be(object, refused))), choice.Words).expecting(Refusal)
	} else {
		c.Values = map[string]parse.Value{choice.Name: parse.Text(outsider)}
	}
	c.Technique, c.main, c.Assumed = ByPartition, false, choice.Field() == "" && !sentence.IsExclusive(s.Text)
	c.tries = &attempt{field: field, options: choice.Values, validates: true}
	if c.Values != nil {
		c.tries.class = outsider
	}
	return append(checks, c)
}

// prerequisiteChecks tries "users must be signed in to comment" with and without what is needed.
func (t *task) prerequisiteChecks(s *statement, part string, setup []parse.Step) []check {
	need, found := sentence.ReadPrerequisite(part, t.person)
	if !found || acts(setup) {
		return nil
	}
	attempt := when(need.Action.Attempt(t.person))
	met := example(need.Met, inOrder(setup, given(need.Met), attempt, then(need.Action.Result(t.person))), s.Text)
	unmet := example(need.Unmet, inOrder(setup, given(need.Unmet), attempt, then(attemptRefused)), s.Text).expecting(Refusal)
	met.Technique, unmet.Technique, unmet.main = ByPartition, ByPartition, false
	return decidedByStatement(need.Met, met, unmet)
}

// enclosureChecks sends a request with what it must include, and without.
func (t *task) enclosureChecks(s *statement, part string, setup []parse.Step) []check {
	request, item, found := sentence.ReadEnclosure(part)
	if !found || len(setup) > 0 {
		return nil
	}
	lacking := english.Join(request, "is sent without", item)
	with := example(t.present(part), inOrder(when(request+" is sent"), then(t.present(part))), s.Text)
	without := example(lacking, inOrder(when(lacking), then("the request is "+refused)), s.Text).expecting(Refusal)
	with.Technique, without.Technique, without.main, without.Assumed = ByPartition, ByPartition, false, true
	return decidedByStatement(english.Join(request, "has", item), with, without)
}

// fieldChecks tries a required, optional, unique or formatted field with a value of each class.
func (t *task) fieldChecks(s *statement, part string, setup []parse.Step) []check {
	rule, found := sentence.ReadFieldRule(part)
	if !found {
		return nil
	}
	var checks []check
	if rule.Kind == sentence.Formatted && len(rule.Valid) == 0 {
		checks = append(checks, t.plainCheck(s, []string{part}, setup, ""))
	}
	for _, field := range rule.Fields {
		for _, class := range classesOf(rule) {
			blank := Blank{t.column("value"), parse.Text(class.value)}
			shown := blank.mark()
			if rule.Kind == sentence.Formatted {
				shown = quoted(shown)
			}
			verb := "be"
			if rule.Kind == sentence.Containing {
				verb = "have"
			}
			entry := english.Join(field, english.Agree(field, verb), shown)
			c := t.judged(ByPartition, entry+":", inOrder(setup, when(entry)), "the input", class.taken, blank)
			c.Words, c.Assumed, c.deep = part, class.assumed, class.edge
			c.tries = &attempt{field: field, rule: &rule, class: class.value, validates: true}
			if rule.Scope != "" && rule.Kind != sentence.Unique {
				c.row.Given = []string{rule.Scope}
			}
			c.main = class.taken == (rule.Kind == sentence.Optional || rule.Kind == sentence.Formatted)
			if class.edge {
				c.Kind = EdgeCase
			}
			checks = append(checks, c)
		}
	}
	return checks
}

// class is one sort of value for a field.
type class struct {
	value                string
	taken, edge, assumed bool
}

func classesOf(rule sentence.FieldRule) []class {
	switch rule.Kind {
	case sentence.Required:
		return []class{{value: english.Join("filled in", rule.Scope), taken: true}, {value: english.Join(leftEmpty, rule.Scope)}, {value: english.Join(onlySpaces, rule.Scope), edge: true, assumed: true}}
	case sentence.Optional:
		return []class{{value: leftEmpty, taken: true}, {value: "filled in", taken: true}}
	case sentence.Containing:
		return []class{{value: english.Indefinite(rule.Format), taken: true}, {value: "no " + rule.Format}}
	case sentence.Unique:
		return []class{{value: english.Join("not yet in use", rule.Scope), taken: true}, {value: english.Join("already in use", rule.Scope)}}
	}
	var classes []class
	samples := rule.Kind == sentence.Formatted
	for i, value := range rule.Valid {
		classes = append(classes, class{value: value, taken: true, edge: samples && i > 0})
	}
	for i, value := range rule.Invalid {
		classes = append(classes, class{value: value, edge: samples && i > 0})
	}
	return classes
}
