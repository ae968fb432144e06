package sentence

import (
	"slices"
	"strconv"
	"strings"
)

// Operator joins the terms of a formula.
type Operator int

// The operators. A Leaf names one condition.
const (
	And Operator = iota
	Or
	Not
	Leaf
)

// Formula says how conditions decide an outcome. Each condition appears once.
// The zero value has no conditions, and always holds.
type Formula struct {
	Operator  Operator
	Condition int
	Terms     []Formula
}

// Combine joins terms, and flattens those that have the same operator.
func Combine(operator Operator, terms ...Formula) Formula {
	joined := Formula{Operator: operator}
	for _, term := range terms {
		if term.Operator == operator || term.Operator == And && len(term.Terms) == 0 {
			joined.Terms = append(joined.Terms, term.Terms...)
		} else {
			joined.Terms = append(joined.Terms, term)
		}
	}
	switch len(joined.Terms) {
	case 0:
		return Formula{}
	case 1:
		return joined.Terms[0]
	}
	return joined
}

// Holds evaluates the formula for one truth value for each condition.
func (f Formula) Holds(row []bool) bool {
	switch f.Operator {
	case Leaf:
		return row[f.Condition]
	case Not:
		return !f.Terms[0].Holds(row)
	case Or:
		return slices.ContainsFunc(f.Terms, func(term Formula) bool { return term.Holds(row) })
	default:
		return !slices.ContainsFunc(f.Terms, func(term Formula) bool { return !term.Holds(row) })
	}
}

// Uses tells whether an operator negates a term, or joins two or more, anywhere in the formula.
func (f Formula) Uses(operator Operator) bool {
	return f.Operator == operator && (operator == Not || len(f.Terms) > 1) || slices.ContainsFunc(f.Terms, func(term Formula) bool { return term.Uses(operator) })
}

// String numbers the conditions from 1: "1 and (2 or not 3)".
func (f Formula) String() string {
	return f.Write(func(i int) string { return strconv.Itoa(i + 1) })
}

// Write spells the formula out, with a name for each condition.
func (f Formula) Write(name func(condition int) string) string {
	if f.Operator == Leaf {
		return name(f.Condition)
	}
	terms := make([]string, len(f.Terms))
	for i, term := range f.Terms {
		if terms[i] = term.Write(name); len(term.Terms) > 1 {
			terms[i] = "(" + terms[i] + ")"
		}
	}
	switch f.Operator {
	case Not:
		return "not " + terms[0]
	case Or:
		return strings.Join(terms, " or ")
	default:
		return strings.Join(terms, " and ")
	}
}

// MCDC returns n+1 rows for n conditions, those that hold first. For each
// condition, two of the rows differ in it alone, and in their outcome.
func (f Formula) MCDC(n int) [][]bool {
	holding, failing := f.rows(n)
	return append(holding, failing...)
}

// rows leaves the conditions of other terms false. The first row of each list
// stands for the term while its siblings vary.
func (f Formula) rows(n int) (holding, failing [][]bool) {
	switch f.Operator {
	case Leaf:
		set := make([]bool, n)
		set[f.Condition] = true
		return [][]bool{set}, [][]bool{make([]bool, n)}
	case Not:
		failing, holding = f.Terms[0].rows(n)
		return holding, failing
	}
	neutral, deciding := make([][][]bool, len(f.Terms)), make([][][]bool, len(f.Terms))
	for i, term := range f.Terms {
		if neutral[i], deciding[i] = term.rows(n); f.Operator == Or {
			neutral[i], deciding[i] = deciding[i], neutral[i]
		}
	}
	among := func(varied int, row []bool) []bool {
		merged := slices.Clone(row)
		for i := range f.Terms {
			for condition, truth := range neutral[i][0] {
				merged[condition] = merged[condition] || truth && i != varied
			}
		}
		return merged
	}
	holding = [][]bool{among(-1, make([]bool, n))}
	for i := range f.Terms {
		for _, row := range neutral[i][1:] {
			holding = append(holding, among(i, row))
		}
		for _, row := range deciding[i] {
			failing = append(failing, among(i, row))
		}
	}
	if f.Operator == Or {
		return failing, holding
	}
	return holding, failing
}
