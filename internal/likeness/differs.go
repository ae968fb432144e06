package likeness

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario"
)

// Differs tells whether two cases try another value or expect another thing. It errs
// towards yes: a duplicate that is missed costs less than a test that is dropped.
func (c Case) Differs(other Case) bool {
	return c.otherValues(other) || c.otherPolarity(other) || c.otherExtent(other) || c.otherChecks(other) || c.departsFrom(other) || other.departsFrom(c)
}

// IsCopy tells whether two cases have the very same steps and data, which costs far less than reading them.
func IsCopy(a, b scenario.Case) bool {
	return slices.Equal(a.Data, b.Data) && slices.EqualFunc(a.AllSteps(), b.AllSteps(), func(x, y scenario.Step) bool {
		sameDocString := x.DocString == y.DocString || x.DocString != nil && y.DocString != nil && *x.DocString == *y.DocString
		return x.Keyword == y.Keyword && x.Text == y.Text && sameDocString && slices.EqualFunc(x.Table, y.Table, slices.Equal)
	})
}

// otherValues heeds the order, which tells a balance of 100 and a payment of 10 from
// the reverse, unless whole steps have only changed places.
func (c Case) otherValues(other Case) bool {
	for _, pair := range [][2][]step{{c.setUp, other.setUp}, {c.checks, other.checks}} {
		if !slices.Equal(valuesIn(pair[0]), valuesIn(pair[1])) && !slices.Equal(sortedSteps(pair[0]), sortedSteps(pair[1])) {
			return true
		}
	}
	for _, datum := range c.data {
		for _, theirs := range other.data {
			if datum.Name == theirs.Name && datum.Value.String() != theirs.Value.String() {
				return true
			}
		}
	}
	return false
}

func valuesIn(steps []step) (values []string) {
	for _, s := range steps {
		values = append(values, s.values...)
	}
	return values
}

func sortedSteps(steps []step) (texts []string) {
	for _, s := range steps {
		texts = append(texts, strings.Join(slices.Concat(s.tokens, s.values), " "))
	}
	slices.Sort(texts)
	return texts
}

func (c Case) otherPolarity(other Case) bool {
	return denials(c.setUp) != denials(other.setUp) || c.expectsNo() != other.expectsNo()
}

func denials(steps []step) (count int) {
	for _, s := range steps {
		if s.denies {
			count++
		}
	}
	return count
}

func (c Case) expectsNo() bool {
	verdicts := claim.Steps{Statements: statements(c.checks), Earlier: statements(c.setUp)}.Verdicts()
	return verdicts.Refused || verdicts.Undone || denials(c.checks) > 0
}

// otherChecks is true where each case expects something for which the other has no
// word. An embedder puts "refunded" as near to "credited" as to "paid back".
func (c Case) otherChecks(other Case) bool {
	return c.checksMoreThan(other) && other.checksMoreThan(c)
}

func (c Case) checksMoreThan(other Case) bool {
	return slices.ContainsFunc(c.checks, func(s step) bool { return s.saysMoreThan(other) })
}

func (s step) saysMoreThan(other Case) bool {
	return slices.ContainsFunc(s.stems, func(stem string) bool { return !other.stems[stem] })
}

// departsFrom looks at the steps that the other case does not have.
func (c Case) departsFrom(other Case) bool {
	setUp, checks := unmatched(c.setUp, other.setUp), unmatched(c.checks, other.checks)
	theirSetUp, theirChecks := unmatched(other.setUp, c.setUp), unmatched(other.checks, c.checks)
	if c.hasOwnValue(other) {
		return true
	}
	// With no grammar and no synonyms, nothing tells a new word that matters from one that does not.
	if !c.english && slices.ContainsFunc(c.steps(), func(s step) bool { return s.saysMoreThan(other) }) {
		return true
	}
	for _, phase := range []struct{ own, theirs []step }{{setUp, theirSetUp}, {checks, theirChecks}} {
		if len(phase.own) > 0 && len(phase.theirs) == 0 {
			return true // It is one more condition, action or check.
		}
		for _, s := range phase.own {
			rivals := s.counterparts(phase.theirs)
			said := claim.Steps{Statements: statements(rivals)}
			if gap := said.Find(s.Statement).Gap; gap == claim.Opposite || gap == claim.OtherValue {
				return true
			}
			if slices.ContainsFunc(rivals, func(theirs step) bool { return s.isVariantOf(theirs, other) || s.reverses(theirs) }) {
				return true
			}
		}
	}
	// Where most steps are the same, the case was copied and changed, not reworded.
	own := slices.Concat(setUp, checks)
	return 2*len(own) <= len(c.steps()) && len(unknownWords(own, other.steps())) > 0
}

// counterparts gives those of the steps that have the most stems in common with this one.
func (s step) counterparts(steps []step) (closest []step) {
	most := 0
	for _, theirs := range steps {
		shared := len(slices.DeleteFunc(slices.Clone(s.stems), func(stem string) bool { return !slices.Contains(theirs.stems, stem) }))
		if shared > most {
			closest, most = nil, shared
		}
		if shared == most {
			closest = append(closest, theirs)
		}
	}
	return closest
}

func unmatched(steps, others []step) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool {
		return slices.ContainsFunc(others, func(theirs step) bool { return slices.Equal(s.tokens, theirs.tokens) })
	})
}

func unknownWords(steps, others []step) (words []string) {
	var source claim.Source
	for _, s := range others {
		source.Add(s.Statement)
	}
	for _, s := range steps {
		_, unknown := source.Words(s.Statement)
		words = append(words, unknown...)
	}
	return words
}

// name finds a capital inside a sentence: "Monday", "PNG".
var name = lazy.Regexp(`\s(\p{Lu}[\pL\pN]*)`)

// hasOwnValue tells whether the other case lacks a name or an example value of this one.
func (c Case) hasOwnValue(other Case) bool {
	text := func(c Case) (all string) {
		for _, s := range c.steps() {
			all += " " + strings.Join(s.tokens, " ") + " "
		}
		return all
	}
	var values []string
	for _, datum := range c.data {
		values = append(values, datum.Value.String())
	}
	for _, s := range c.steps() {
		for _, found := range name.FindAllStringSubmatch(s.Text, -1) {
			if c.english && found[1] != "I" {
				values = append(values, found[1])
			}
		}
	}
	ours, theirs := text(c), text(other)
	return slices.ContainsFunc(values, func(value string) bool {
		value = " " + strings.Join(tokensOf(value), " ") + " "
		return strings.Contains(ours, value) && !strings.Contains(theirs, value)
	})
}

// contrasts are small words that decide a test, though they have no stem or share one.
var contrasts = strings.Fields(`above below near before after over under on off in out up down inside outside within without from to
	all some any each every only first last next previous more less most least min max minimum maximum and or again twice
	my own their another other same start end < > = ≤ ≥ +`)

// isVariantOf tells whether a step is another with a few words put in, changed or swapped.
func (s step) isVariantOf(theirs step, other Case) bool {
	const few = 3
	a, b := s.tokens, theirs.tokens
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if last := len(a) - 1; last > 1 && len(b) == len(a) && a[0] == b[last] && a[last] == b[0] && slices.Equal(a[1:last], b[1:last]) {
		return true
	}
	if len(a) > few || len(b) > few || len(a) == len(s.tokens) {
		return false
	}
	isContrast := func(word string) bool { return slices.Contains(contrasts, word) }
	if len(a) == 1 && len(b) <= 1 && isContrast(a[0]) {
		return true
	}
	if len(a) == 1 && len(b) == 1 && english.Singular(a[0]) == b[0] {
		return true
	}
	lacks := func(stems []string) func(string) bool {
		return func(stem string) bool { return !slices.Contains(stems, stem) }
	}
	replaced := slices.ContainsFunc(s.stems, lacks(theirs.stems)) && slices.ContainsFunc(theirs.stems, lacks(s.stems))
	inserted := !slices.ContainsFunc(theirs.stems, lacks(s.stems)) && s.saysMoreThan(other)
	return replaced || inserted
}
