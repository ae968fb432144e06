package unit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/parse"
)

// pairing is a table with an adapter that could serve it, and the table's columns in the adapter's order.
type pairing struct {
	table           *table
	adapter         *adapter
	inputs, outputs []*column
	score           float64
}

// attach gives each table the adapter that was written for it, if there is one. An adapter
// on the wrong rule could pass without checking it, so in doubt a table gets none.
func (s *suite) attach(adapters []*adapter) {
	titles := map[string]bool{}
	for _, requirement := range s.document.Requirements {
		titles[wording(requirement.Title)] = true
	}
	byTitle := map[string][]*table{}
	for _, t := range s.tables {
		title := wording(t.requirement.Title)
		byTitle[title] = append(byTitle[title], t)
	}
	var pairings []pairing
	for _, a := range adapters {
		candidates := s.tables
		if title := wording(a.title); titles[title] { // Its own requirement is still there.
			candidates = byTitle[title]
		}
		for _, t := range candidates {
			if p, fits := pair(t, a); fits {
				pairings = append(pairings, p)
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })
	used := map[*adapter]bool{}
	for _, p := range pairings {
		if p.table.adapter == nil && !used[p.adapter] {
			used[p.adapter] = true
			p.apply()
			s.noteRewording(p.table)
		}
	}
	var unused []string
	for _, a := range adapters {
		if !used[a] && !a.unwritten {
			unused = append(unused, a.name)
		}
	}
	severity := parse.SeverityNote
	if slices.ContainsFunc(s.tested(), func(t *table) bool { return t.adapter == nil }) { // A test that ran may be about to skip.
		severity = parse.SeverityWarning
	}
	if len(unused) > 0 {
		s.report(parse.Position{File: s.document.Path}, severity, "adapter-unused",
			fmt.Sprintf("no rule fits %d of the written adapters in %s any more: %s", len(unused), s.folder, some(unused)),
			"delete one whose rule has gone; where the rule changed, move the code into its new adapter")
	}
}

func wording(text string) string { return strings.Join(split(text), " ") }

func pair(t *table, a *adapter) (pairing, bool) {
	if len(t.inputs) != len(a.inputs) || len(t.outputs) != len(a.outputs) {
		return pairing{}, false
	}
	p := pairing{table: t, adapter: a}
	title, recorded := termsOf(t.requirement.Title), termsOf(a.title)
	switch {
	case wording(t.requirement.Title) == wording(a.title):
		p.score = 8
	case t.requirement.ID != a.requirement && (!title.agrees(recorded) && title.similarity(recorded) < 0.6 || !title.inOrderOf(recorded) || !haveSameLabels(t.requirement.Title, a.title)):
		return p, false
	}
	p.inputs, p.outputs = matching(a.inputs, t.inputs, false), matching(a.outputs, t.outputs, true)
	if p.inputs == nil || p.outputs == nil || !agreeInParts(t.given, a.given) {
		return p, false
	}
	rule, before := termsOf(t.rule), termsOf(a.rule)
	sameList := t.inputs[0].listed && rule.similarity(before) >= 0.6 // Some of its values may have changed.
	if t.isNameless() && a.isNameless() && !sameList && (!rule.agrees(before) || !t.hasLabelsOf(a.rule)) {
		return p, false
	}
	p.score += title.similarity(recorded) + 2*rule.similarity(before) + 2*termsOf(t.given).similarity(termsOf(a.given))
	for _, bonus := range []struct {
		applies bool
		worth   float64
	}{
		{wording(markColumns(p.inputs)+markColumns(p.outputs)) == wording(markColumns(a.inputs)+markColumns(a.outputs)), 2},
		{wording(t.rule) == wording(a.rule), 1}, {wording(t.given) == wording(a.given), 0.5}, {t.criterion.ID == a.criterion, 0.02}, {!a.unwritten, 0.01},
	} {
		if bonus.applies {
			p.score += bonus.worth
		}
	}
	return p, true
}

// agreeInParts compares two lists of statements, which may come in any order.
func agreeInParts(a, b string) bool {
	sorted := func(list string) terms {
		return termsOf(strings.Join(slices.Sorted(strings.SplitSeq(list, ", ")), " "))
	}
	return termsOf(a).agrees(termsOf(b)) || sorted(a).agrees(sorted(b))
}

// matching gives the column for each that an adapter has, or nil if one has none. A number in a
// name tells one thing from another, except in an outcome, where it is an amount that may change.
func matching(recorded, columns []*column, areOutputs bool) []*column {
	ordered := make([]*column, len(recorded))
	for _, alike := range []func(a, b string) bool{
		func(a, b string) bool { return wording(a) == wording(b) },
		func(a, b string) bool { return slices.Equal(termsOf(a), termsOf(b)) },
		func(a, b string) bool {
			return termsOf(a).agrees(termsOf(b)) && termsOf(a).shared(termsOf(b)) > 0
		},
	} {
		for i, r := range recorded {
			at := slices.IndexFunc(columns, func(c *column) bool {
				return !slices.Contains(ordered, c) && r.holds(c) && alike(r.name, c.name) && (areOutputs && c.kind == truthKind || haveSameLabels(r.name, c.name))
			})
			if ordered[i] == nil && at >= 0 {
				ordered[i] = columns[at]
			}
		}
	}
	if slices.Contains(ordered, nil) {
		return nil
	}
	return ordered
}

// holds tells whether an adapter's column takes the values of another without loss.
func (c *column) holds(other *column) bool {
	_, convertible := factor(other.unit, c.unit)
	return convertible && c.isAccepted() == other.isAccepted() && (c.kind == other.kind || c.kind == numberKind && other.kind == wholeKind)
}

// apply gives the table the order, the types and the units that the adapter has.
func (p pairing) apply() {
	t, recorded := p.table, slices.Concat(p.adapter.inputs, p.adapter.outputs)
	t.adapter, t.inputs, t.outputs = p.adapter, p.inputs, p.outputs
	for i, c := range t.columns() {
		scale, _ := factor(c.unit, recorded[i].unit)
		c.kind, c.unit = recorded[i].kind, recorded[i].unit
		for _, r := range t.rows {
			v := r.values[c]
			v.number = scaled(v.number, scale)
			r.values[c] = v
		}
	}
}

// constants gives the statements that an adapter has to make true or to check by itself.
func (s shape) constants() string {
	statements := []string{s.given}
	for _, c := range slices.Concat(s.inputs, s.outputs) {
		if c.kind == truthKind && !c.isAccepted() {
			statements = append(statements, c.name)
		}
	}
	return strings.TrimPrefix(strings.Join(statements, "; "), "; ")
}

func numbersIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

// haveSameLabels tells "line 1" from "line 2", and "plan A" from "plan B".
func haveSameLabels(a, b string) bool {
	endsInA := func(text string) bool { return strings.HasSuffix(wording(text), " a") }
	return slices.Equal(numbersIn(a), numbersIn(b)) && endsInA(a) == endsInA(b)
}

// hasLabelsOf tells whether each number in the rule is a limit, which rows pass, or was in an earlier wording.
func (t *table) hasLabelsOf(earlier string) bool {
	return terms(numbersIn(t.rule)).within(slices.Concat(t.limits, numbersIn(earlier)))
}

// hasWordsOf tells whether the rule differs from an earlier wording in its limits at most.
func (t *table) hasWordsOf(earlier string) bool {
	words := func(text string) []string {
		return slices.DeleteFunc(split(text), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
	}
	return slices.Equal(words(t.rule), words(earlier)) && t.hasLabelsOf(earlier)
}

// names gives the words of all that an adapter takes, assumes and gives.
func (s shape) names() string {
	return wording(s.given + " " + joined(slices.Concat(s.inputs, s.outputs), func(c *column) string { return c.name }))
}

func (s *suite) noteRewording(t *table) {
	a := t.adapter
	switch now, before := t.constants(), a.constants(); {
	case a.unwritten || !t.isTested():
	case !slices.Equal(numbersIn(now), numbersIn(before)):
		s.report(t.criterion.Position, parse.SeverityWarning, "adapter-outdated", fmt.Sprintf("the adapter %s of %s was written for %q, which is now %q", a.name, t.criterion.ID, before, now),
			"no row passes that number to it; change its code and its qagen: lines in "+a.file)
	case !t.hasWordsOf(a.rule) || wording(t.requirement.Title) != wording(a.title):
		s.report(t.criterion.Position, parse.SeverityNote, "adapter-reworded", fmt.Sprintf("%s keeps the adapter %s, which was written for %q under %q", t.criterion.ID, a.name, a.rule, a.title),
			"if it still fits, put the new words in its qagen: lines in "+a.file)
	case t.names() != a.names():
		s.report(t.criterion.Position, parse.SeverityNote, "adapter-reworded", fmt.Sprintf("%s keeps the adapter %s, which was written for %q, now %q", t.criterion.ID, a.name, a.names(), t.names()),
			"if it still fits, put the new words in its qagen: lines in "+a.file)
	}
}
