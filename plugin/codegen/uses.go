package codegen

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// use is one place where a step is run.
type use struct {
	scenario.Step
	feature  int
	pieces   []piece
	fillings []filling
	data     []scenario.Datum
}

// usesOf lists the steps of all but the manual checks, with each row of an outline filled in.
func usesOf(features []scenario.Feature) []use {
	var uses []use
	for at, feature := range features {
		for _, rule := range append([]scenario.Rule{{Scenarios: feature.Scenarios}}, feature.Rules...) {
			for _, written := range rule.Scenarios {
				templates := allSteps(feature, written)
				for row, expanded := range written.Expand() {
					if slices.Contains(slices.Concat(feature.Tags, rule.Tags, expanded.Tags), scenario.TagManual) {
						continue
					}
					for i, step := range allSteps(feature, expanded) {
						u := use{Step: step, feature: at, pieces: cut(step.Text), data: expanded.Data}
						if step.Text != templates[i].Text {
							u.fillings = fillingsOf(templates[i].Text, written.Examples.Columns, written.Examples.Rows[row].Values)
						}
						uses = append(uses, u)
					}
				}
			}
		}
	}
	return uses
}

func allSteps(feature scenario.Feature, s scenario.Scenario) []scenario.Step {
	steps := slices.Concat(feature.Background, s.Steps)
	for _, text := range s.Postconditions {
		steps = append(steps, scenario.Step{Keyword: parse.Then, Text: text})
	}
	return steps
}

// fillingsOf says where a row's values stand once they are put in.
func fillingsOf(template string, columns []string, values []parse.Value) []filling {
	var fillings []filling
	for read, written := 0, 0; read < len(template); {
		at := -1
		if template[read] == '<' {
			at = slices.IndexFunc(columns, func(column string) bool { return strings.HasPrefix(template[read+1:], column+">") })
		}
		if at < 0 || at >= len(values) {
			read, written = read+1, written+1
			continue
		}
		f := filling{columns[at], written, written + len(values[at].String())}
		fillings, read, written = append(fillings, f), read+len(f.column)+2, f.end
	}
	return fillings
}

func (u use) shape() string { return key(u.Keyword, shapeOf(u.pieces)) }

// probes gives the step with other values: each in turn, and then all numbers at once.
func (u use) probes() []use {
	with := func(value string, replaces func(at int) bool) use {
		var text strings.Builder
		for i, p := range u.pieces {
			if replaces(i) {
				p.text = value
			}
			if p.kind == quotedPiece {
				p.text = `"` + p.text + `"`
			}
			text.WriteString(p.text)
		}
		return use{Step: scenario.Step{Keyword: u.Keyword, Text: text.String()}, pieces: cut(text.String())}
	}
	var probes []use
	for _, value := range []string{"7", "7.5"} {
		for i, p := range u.pieces[:min(len(u.pieces), 16)] {
			if p.kind != wordsPiece {
				probes = append(probes, with(value, func(at int) bool { return at == i }))
			}
		}
		probes = append(probes, with(value, func(at int) bool { return u.pieces[at].kind == numberPiece }))
	}
	return probes
}

// nameOf gives the column or the datum that a piece comes from, if any.
func (u use) nameOf(p piece) string {
	for _, f := range u.fillings {
		if f.start <= p.start && p.start < f.end {
			return f.column
		}
	}
	for _, datum := range u.data {
		if datum.Value.String() == p.text {
			return datum.Name
		}
	}
	return ""
}

// key tells a check from an action of the same words, since they need different code.
func key(keyword parse.Keyword, text string) string {
	if keyword == parse.Then {
		return "T" + text
	}
	return "W" + text
}
