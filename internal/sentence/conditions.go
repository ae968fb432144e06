package sentence

import (
	"slices"

	"github.com/qagen/qagen/internal/english"
)

// addMarked reads a run of conditions that each start with a marker.
func (s *Statement) addMarked(p english.Phrase) {
	markers := findMarkers(p)
	if len(markers) == 0 {
		markers = []marker{markerAt(p, 0)}
	}
	before := s.Formula
	var alternatives []Formula
	s.Formula = Formula{}
	for i, m := range markers {
		end := p.Len()
		if i+1 < len(markers) {
			end = markers[i+1].Start
		}
		words := p.Slice(m.End, end).Trim()
		alternative := words.Is(words.Len()-1, "or") || p.Is(end-1, ",") && i+2 < len(markers) && p.Is(markers[len(markers)-1].Start-1, "or") && !words.Has("and")
		if words.Is(words.Len()-1, "and", "or", "but") {
			words = words.Slice(0, words.Len()-1).Trim()
		}
		if p.Is(m.End-1, "after") && words.Is(1, "first") && words.Is(2, "time") {
			words = english.Split(words.From(3).String() + " again")
		} else if p.Is(m.End-2, "first") {
			words = english.Split(words.String() + " for the first time")
		}
		if m.Value == "unless" && len(alternatives) > 0 {
			s.Formula, alternatives = Combine(Or, append(alternatives, s.Formula)...), nil
		}
		s.addConditions(words, m)
		if alternative {
			alternatives, s.Formula = append(alternatives, s.Formula), Formula{}
		}
	}
	s.Formula = Combine(And, before, Combine(Or, append(alternatives, s.Formula)...))
}

// addConditions reads the conditions under one marker, and joins them to the
// earlier ones by "and".
func (s *Statement) addConditions(p english.Phrase, m marker) {
	if neither := p.Index("neither"); neither >= 0 && p.From(neither).Has("nor") && m.Value != "unless" {
		s.addNeither(p, neither, m)
		return
	}
	pieces := splitConditions(p)
	if len(pieces) == 0 {
		return
	}
	for i := range pieces {
		pieces[i].formula = Formula{Operator: Leaf, Condition: len(s.Conditions)}
		s.Conditions = append(s.Conditions, Condition{Text: pieces[i].text, Trigger: m.Value == "when", Lasting: m.Value == "while"})
	}
	formula := join(pieces)
	if m.Value == "unless" {
		formula = Formula{Operator: Not, Terms: []Formula{formula}}
	}
	s.Only = s.Only || m.only
	s.Exclusive = s.Exclusive || m.only || m.Value == "unless"
	s.Formula = Combine(And, s.Formula, formula)
}

// addNeither reads "neither A nor B" as "not A and not B".
func (s *Statement) addNeither(p english.Phrase, neither int, m marker) {
	if and := lastIndex(p.Slice(0, neither), "and"); and > 0 {
		s.addConditions(p.Slice(0, and), m)
		p, neither = p.From(and+1), neither-and-1
	}
	p = english.Split(p.Replace(neither, neither+1, "either"))
	for nor := p.Index("nor"); nor >= 0; nor = p.Index("nor") {
		p = english.Split(p.Replace(nor, nor+1, "or"))
	}
	for _, alternative := range splitConditions(p) {
		s.Formula = Combine(And, s.Formula, Formula{Operator: Leaf, Condition: len(s.Conditions)})
		s.Conditions = append(s.Conditions, Condition{Text: Denial(alternative.text), Lasting: true})
	}
	s.Only, s.Exclusive = s.Only || m.only, s.Exclusive || m.only
}

// How tightly a link holds the conditions on its two sides.
const (
	afterComma = iota
	looseOr
	looseAnd
	shared
)

// piece is a condition, with the link to the one before it.
type piece struct {
	text     string
	operator Operator
	binding  int
	// listed is true after a bare comma, which takes the operator that ends its list.
	listed  bool
	formula Formula
}

// join builds the formula by cutting at the loosest link first.
func join(pieces []piece) Formula {
	if len(pieces) == 1 {
		return pieces[0].formula
	}
	loosest := slices.MinFunc(pieces[1:], func(a, b piece) int {
		if a.binding != b.binding {
			return a.binding - b.binding
		}
		return int(b.operator) - int(a.operator)
	})
	var terms []Formula
	start := 0
	for i := 1; i <= len(pieces); i++ {
		if i == len(pieces) || pieces[i].binding == loosest.binding && pieces[i].operator == loosest.operator {
			terms, start = append(terms, join(pieces[start:i])), i
		}
	}
	return Combine(loosest.operator, terms...)
}

// ReadSteps reads an author's Given and When steps as conditions.
func ReadSteps(steps []string) Statement {
	var s Statement
	for _, step := range steps {
		s.addConditions(english.Split(step), marker{})
	}
	return s
}

// SetConditions replaces the conditions with ones that are already apart.
func (s *Statement) SetConditions(texts []string, alternatives bool) {
	s.Conditions, s.Formula = nil, Formula{}
	leaves := make([]Formula, len(texts))
	for i, text := range texts {
		s.Conditions, leaves[i] = append(s.Conditions, Condition{Text: text}), Formula{Operator: Leaf, Condition: i}
	}
	if s.Formula = Combine(And, leaves...); alternatives && len(leaves) > 0 {
		s.Formula = Combine(Or, leaves...)
	}
}

// Rejoin joins the conditions by "or", or by "and", whatever joined them before.
func (s *Statement) Rejoin(alternatives bool) {
	texts := make([]string, len(s.Conditions))
	for i, condition := range s.Conditions {
		texts[i] = condition.Text
	}
	s.SetConditions(texts, alternatives)
}
