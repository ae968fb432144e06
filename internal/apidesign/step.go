package apidesign

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// Step is a step with its meaning. An argument that is JSON in the text is that JSON, as text.
type Step struct {
	parse.Step
	Action string
	Args   []Datum
	// quoted has the places of the arguments that are names, which no blank stands for.
	quoted []int
}

func given(phrase apistep.Step, args ...string) Step { return say(parse.Given, phrase, args) }
func when(phrase apistep.Step, args ...string) Step  { return say(parse.When, phrase, args) }
func then(phrase apistep.Step, args ...string) Step  { return say(parse.Then, phrase, args) }

func say(phase parse.Keyword, phrase apistep.Step, args []string) Step {
	step := Step{Step: parse.Step{Keyword: phase}, Action: phrase.Action}
	step.Text = phrase.Spell(func(slot apistep.Slot) string {
		next := len(step.Args)
		switch slot.Name {
		case "a":
			article, _, _ := strings.Cut(english.Indefinite(args[next]), " ")
			if article != "an" {
				return "a"
			}
			return article
		case "s":
			if args[next-1] == "1" {
				return ""
			}
			return "s"
		}
		arg, value := args[next], parse.Text(args[next])
		if count, err := strconv.Atoi(arg); err == nil && slot.Name == "count" {
			value = parse.Number(float64(count))
		}
		step.Args = append(step.Args, Datum{slot.Name, value})
		if slot.Form != apistep.Quoted || slot.Name == "input" && arg == apistep.TheBody {
			return arg
		}
		step.quoted = append(step.quoted, next)
		return quote(arg)
	})
	return step
}

func quote(text string) string { return plainAngles(jsonvalue.Quote(text)) }

// spell gives a value for a step.
func spell(value jsonvalue.Value) string { return plainAngles(value.String()) }

// plainAngles keeps a description's own "<value>" from being taken for an outline's column.
func plainAngles(json string) string {
	if strings.Contains(json, ">") {
		return strings.ReplaceAll(json, "<", `\u003c`)
	}
	return json
}

func blank(name, text string) Datum { return Datum{name, parse.Text(text)} }

// withDistinctBlanks renames each blank that a name in the steps spells, as a field called
// "<value>" does. An argument has no escapes, so filling in the blank would change that name.
func (c Check) withDistinctBlanks() Check {
	for i, b := range c.Blanks {
		name := b.Name
		for n := 2; slices.ContainsFunc(c.Steps, func(s Step) bool { return s.quotes("<" + name + ">") }); n++ {
			name = b.Name + strconv.Itoa(n)
		}
		if name == b.Name {
			continue
		}
		rename := strings.NewReplacer("<"+b.Name+">", "<"+name+">").Replace
		c.Name, c.Blanks[i].Name, c.Steps = rename(c.Name), name, slices.Clone(c.Steps)
		for j := range c.Steps {
			step := &c.Steps[j]
			step.Text, step.Args = rename(step.Text), slices.Clone(step.Args)
			for k, arg := range step.Args {
				if !slices.Contains(step.quoted, k) && arg.Value.String() == "<"+b.Name+">" {
					step.Args[k].Value = parse.Text("<" + name + ">")
				}
			}
		}
	}
	return c
}

func (s Step) quotes(text string) bool {
	return slices.ContainsFunc(s.quoted, func(at int) bool { return strings.Contains(s.Args[at].Value.String(), text) })
}

// changes makes the argument of a step that sets several inputs.
func changes(name string, value jsonvalue.Value) jsonvalue.Value {
	return jsonvalue.ObjectOf(jsonvalue.Field{Name: name, Value: value})
}

// exists makes a resource under a name of its own, with some inputs changed.
func exists(r *resource, name string, changed jsonvalue.Value) Step {
	switch plain := len(changed.Fields) == 0; {
	case name == r.name && plain:
		return given(apistep.ExistsNew, r.name)
	case name == r.name:
		return given(apistep.ExistsWith, r.name, spell(changed))
	case plain:
		return given(apistep.ExistsAs, r.name, name)
	}
	return given(apistep.ExistsAsWith, r.name, name, spell(changed))
}

func merged(a, b jsonvalue.Value) jsonvalue.Value {
	for _, field := range b.Fields {
		a = a.With([]string{field.Name}, field.Value)
	}
	return a
}
