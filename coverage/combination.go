package coverage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage/covering"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// parameter is an option that a user sets, independently of the others.
type parameter struct {
	name   string
	values []string
	words  string
	// keys are the values as [sentence.ValueKey] has them, between spaces.
	keys []string
	// on is the place of the value that means yes, or -1.
	on int
}

func newParameter(name string, values []string, words string) parameter {
	p := parameter{name: name, values: values, words: words}
	for _, value := range values {
		p.keys = append(p.keys, " "+sentence.ValueKey(value)+" ")
	}
	p.on = slices.IndexFunc(values, func(value string) bool { return sentence.Cell(value) == "yes" })
	return p
}

// parametersIn reads items such as "Size: S, M or L". It returns none unless all are such.
func parametersIn(items []string) []parameter {
	var parameters []parameter
	for _, item := range items {
		name, list, _ := strings.Cut(item, ":")
		values := sentence.ListedValues(list)
		if len(values) < 2 {
			return nil
		}
		parameters = append(parameters, newParameter(english.LowerFirst(strings.TrimSpace(name)), values, item))
	}
	return parameters
}

func parametersInTable(table parse.Table, roles []string) []parameter {
	at := slices.Index(roles, "values")
	if at < 1 {
		return nil
	}
	var items []string
	for _, row := range table.Rows {
		items = append(items, strings.ReplaceAll(row[0], ":", "")+": "+row[at])
	}
	return parametersIn(items)
}

// designOptions leaves a list of options to [addCombinations], with a check of
// the list itself in case they cannot be combined.
func (t *task) designOptions(lead sentence.Statement, options []parameter) {
	t.addReading(Reading{Text: lead.Text})
	t.parameters = append(t.parameters, options...)
	steps := then("these options are offered:")
	for _, option := range options {
		steps[0].Table = append(steps[0].Table, []string{option.name, strings.Join(option.values, ", ")})
	}
	t.add(example("each option is offered", steps, lead.Text))
}

// addCombinations covers the options of a requirement with a covering array:
// three or more, or two that one criterion lists.
func addCombinations(ctx context.Context, siblings []*task) error {
	var owner *task
	var parameters []parameter
	for _, t := range siblings {
		if owner == nil && len(t.parameters) > 0 {
			owner = t
		}
		parameters = append(parameters, t.parameters...)
	}
	if len(parameters) < 2 || len(parameters) == 2 && len(owner.parameters) < 2 || owner.options.Level == Quick {
		return nil
	}
	model := covering.Model{Strength: owner.options.Strength, Excluded: exclusionsOf(siblings, parameters)}
	for _, p := range parameters {
		model.Levels = append(model.Levels, len(p.values))
	}
	array, err := covering.Build(ctx, model)
	for ; errors.Is(err, covering.ErrTooLarge) && model.Strength > 2; array, err = covering.Build(ctx, model) {
		model.Strength--
	}
	switch id := owner.criterion.ID; {
	case errors.Is(err, covering.ErrUnsatisfiable):
		owner.ask(Contradiction, "options", fmt.Sprintf("The rules around %s leave no combination of its options. Which ones are allowed?", id))
		return nil
	case errors.Is(err, covering.ErrTooLarge):
		owner.report(parse.SeverityWarning, "capped", fmt.Sprintf("the options of %s are not combined: %v", id, err), "split them over several requirements")
		return nil
	case err != nil:
		return err
	case model.Strength < owner.options.Strength:
		owner.report(parse.SeverityWarning, "capped", fmt.Sprintf("the options of %s are too many for strength %d, and are combined at strength %d", id, owner.options.Strength, model.Strength), "split them over several requirements")
	}
	for _, row := range array.Rows {
		owner.add(owner.combination(parameters, row))
	}
	return nil
}

func (t *task) combination(parameters []parameter, row []int) check {
	var blanks []Blank
	var marks, settings, words []string
	for i, p := range parameters {
		blank := Blank{t.column(p.name, blanks...), parse.Text(p.values[row[i]])}
		subject := english.Definite(blank.Name)
		blanks, marks, words = append(blanks, blank), append(marks, blank.mark()), append(words, p.words)
		settings = append(settings, english.Be(subject, blank.mark()))
	}
	inputs := when(settings...)
	if t.goal != "" {
		inputs = inOrder(given(settings...), when(t.goal))
	}
	c := example("the combination "+strings.Join(marks, ", ")+" is "+accepted, inOrder(inputs, then("the combination is "+accepted)), strings.Join(words, "; "))
	c.Technique, c.Assumed, c.main, c.Values, c.sketch.Blanks = ByPairwise, true, false, valuesOf(blanks), blanks
	c.row.Inputs = blankCells(blanks...)
	return c
}

// exclusionsOf finds the statements that name values of two or more options, and
// either forbid them together or allow one only with the others.
func exclusionsOf(siblings []*task, parameters []parameter) []covering.Exclusion {
	var exclusions []covering.Exclusion
	for _, t := range siblings {
		for _, s := range t.statements {
			if len(t.parameters) > 0 {
				continue
			}
			exclude := func(groups [][]covering.Choice) {
				own, complete := product(groups)
				if exclusions = append(exclusions, own...); !complete {
					t.report(parse.SeverityWarning, "capped", fmt.Sprintf("%s rules out more than %d combinations, so the options are combined without it", t.criterion.ID, mostExclusions),
						"split it into sentences that each name fewer values")
				}
			}
			switch named := namedValues(s.Text, parameters); {
			case len(named) == 0:
			case len(named) == 1:
				if value := parameters[named[0][0].Parameter].values[named[0][0].Value]; sentence.RulesOut(s.Text, value) {
					exclude(named)
					t.ask(Contradiction, value, fmt.Sprintf("%s rules out %s, which another criterion offers. Which is right?", t.criterion.ID, quoted(value)))
				}
			case sentence.Restricts(s.Text):
				last := named[len(named)-1]
				var others []covering.Choice
				for value := range parameters[last[0].Parameter].values {
					if choice := (covering.Choice{Parameter: last[0].Parameter, Value: value}); !slices.Contains(last, choice) {
						others = append(others, choice)
					}
				}
				exclude(append(named[:len(named)-1], others))
			case s.effect == sentence.Refuses || english.Parse(s.Outcome).Denies():
				exclude(named)
			}
		}
	}
	return exclusions
}

// namedValues lists, option by option in the order of the text, the values that a text names.
func namedValues(text string, parameters []parameter) [][]covering.Choice {
	var named [][]covering.Choice
	key := " " + sentence.ValueKey(text) + " "
	position := func(c covering.Choice) int { return strings.Index(key, parameters[c.Parameter].keys[c.Value]) }
	order := func(group []covering.Choice) int { return (position(group[0]) + len(key) + 1) % (len(key) + 1) } // A switch comes last.
	for i, p := range parameters {
		var choices []covering.Choice
		for value := range p.values {
			if choice := (covering.Choice{Parameter: i, Value: value}); position(choice) >= 0 {
				choices = append(choices, choice)
			}
		}
		if on := p.on; on >= 0 {
			choices = slices.DeleteFunc(choices, func(c covering.Choice) bool { return c.Value == on || !sentence.SwitchesOn(text, p.name) })
			if len(choices) == 0 && sentence.SwitchesOn(text, p.name) {
				choices = []covering.Choice{{Parameter: i, Value: on}}
			}
		}
		if len(choices) > 0 {
			named = append(named, choices)
		}
	}
	slices.SortStableFunc(named, func(a, b []covering.Choice) int { return order(a) - order(b) })
	return named
}

// mostExclusions bounds what one sentence can exclude.
const mostExclusions = 4096

// product takes one choice of each group, in every way. It gives none where those are too many.
func product(groups [][]covering.Choice) (exclusions []covering.Exclusion, complete bool) {
	exclusions = []covering.Exclusion{nil}
	for _, group := range groups {
		if len(exclusions)*len(group) > mostExclusions {
			return nil, false
		}
		var longer []covering.Exclusion
		for _, exclusion := range exclusions {
			for _, choice := range group {
				longer = append(longer, append(slices.Clone(exclusion), choice))
			}
		}
		exclusions = longer
	}
	return exclusions, true
}
