package claim

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
)

// Source is all that some texts say, against which a step's inventions show. The
// zero value is empty.
type Source struct {
	plain strings.Builder
	// quotable holds what may be the product's own words.
	quotable strings.Builder
	// quotes spares a large source the search for what it quotes itself.
	stems, quotes map[string]bool
	// numbers holds the units with which each stands, "" for none.
	numbers map[float64][]string
}

// Add takes in one more statement.
func (s *Source) Add(statement Statement) {
	if s.stems == nil {
		s.stems, s.quotes, s.numbers = map[string]bool{}, map[string]bool{}, map[float64][]string{}
	}
	s.plain.WriteString(statement.plain + "\n")
	if statement.NamesScreen() {
		s.quotable.WriteString(statement.plain + "\n")
	}
	for _, c := range statement.clauses {
		for _, t := range c.terms {
			s.stems[t.stem] = true
		}
		amounts := c.numbers()
		for _, quote := range c.quotes {
			s.quotable.WriteString(plainText(quote) + "\n")
			s.quotes[plainText(quote)] = true
			for _, inner := range Read("", quote).clauses {
				amounts = append(amounts, inner.numbers()...)
			}
		}
		for _, a := range amounts {
			for _, value := range a.values {
				if !slices.Contains(s.numbers[value], a.unit) {
					s.numbers[value] = append(s.numbers[value], a.unit)
				}
			}
		}
	}
}

// Contains tells whether the source has a text word for word, in any case.
func (s *Source) Contains(text string) bool {
	return strings.Contains(s.plain.String(), plainText(text))
}

// NewNumbers lists the numbers, dates and times of a step that the source lacks.
// Up to two, a number in words only tells a story: "one of two users".
func (s *Source) NewNumbers(step Statement) []string {
	var found []string
	for _, c := range step.clauses {
		for _, a := range c.numbers() {
			if !slices.ContainsFunc(a.values, func(value float64) bool { return s.counts(value, a.unit) || a.spelled && value <= 2 }) {
				found = append(found, a.text)
			}
		}
		for _, t := range c.terms {
			if !t.quoted && unicode.IsDigit([]rune(t.stem)[0]) && !s.stems[t.stem] {
				found = append(found, t.word)
			}
		}
	}
	return found
}

// counts tells whether the source has a number, and not only as a count of something else.
func (s *Source) counts(value float64, unit string) bool {
	own := s.numbers[value]
	return len(own) > 0 && (!units()[unit] || slices.Contains(own, unit) || slices.Contains(own, ""))
}

// NewQuotes lists the quotations of a step that the source lacks. A rule's own
// sentence is no message, so a long one must be quoted or shown there too.
func (s *Source) NewQuotes(step Statement) []string {
	var found []string
	for _, c := range step.clauses {
		for _, quote := range c.quotes {
			plain := plainText(quote)
			if s.quotes[plain] {
				continue
			}
			cell := strings.Contains(s.plain.String(), "\n"+plain+"\n")
			if !cell && !strings.Contains(s.quotable.String(), plain) && (len(strings.Fields(plain)) > 3 || !s.Contains(quote)) {
				found = append(found, quote)
			}
		}
	}
	return found
}

// Words sorts the content words of a step into those that the source has and
// those that it lacks. The words that any check may use are neither.
func (s *Source) Words(step Statement) (known, unknown []string) {
	for _, t := range step.terms() {
		switch {
		case t.quoted || checkWords()[t.stem]:
		case s.stems[t.stem]:
			known = append(known, t.word)
		default:
			unknown = append(unknown, t.word)
		}
	}
	return known, unknown
}

// NamesScreen tells whether a step speaks of what the product shows, so that a
// quotation in it is no test data.
func (s Statement) NamesScreen() bool {
	return slices.ContainsFunc(s.terms(), func(t term) bool { return !t.quoted && screens()[t.stem] })
}

// NewMatter lists the unknown words of each clause that speaks of something else:
// its predicate is unknown, or half of its words. The set-up may supply the things
// of which a clause speaks, and not what it says of them.
func (s *Source) NewMatter(step Statement, setup *Source) []string {
	var found []string
	for _, c := range step.clauses {
		known, unknown := s.Words(Statement{clauses: []clause{c}})
		predicate := c.predicate()
		newPredicate := slices.Contains(unknown, predicate.word) && !c.has(acceptStem()) && !c.has(errorStem()) && len(c.numbers())+len(c.messages) == 0
		unknown = slices.DeleteFunc(unknown, func(word string) bool { return setup.stems[termOf(word).stem] && word != predicate.word })
		if newPredicate || len(unknown) > 1 && len(unknown) >= len(known) {
			found = append(found, unknown...)
		}
	}
	return found
}

var literal = lazy.Regexp(`\S+://\S+|\bwww\.\S+|\b(?:shows|displays|says|reads|sees|message):? (\p{Lu}\p{Ll}+ \p{Ll}.*)`)

// NewLiterals lists the addresses of a step, and the messages without quotation
// marks, that the source lacks.
func (s *Source) NewLiterals(step Statement) []string {
	if !strings.ContainsFunc(step.Text, func(r rune) bool { return r == '/' || r == '.' || unicode.IsUpper(r) }) {
		return nil
	}
	var found []string
	for _, match := range literal.FindAllStringSubmatch(step.Text, -1) {
		text := strings.Trim(cmp.Or(match[1], match[0]), `"'.,`)
		if start := strings.Fields(text); !s.Contains(strings.Join(start[:min(len(start), 2)], " ")) {
			found = append(found, text)
		}
	}
	return found
}

// HasVerb tells whether the source has what a step says of its subject.
func (s *Source) HasVerb(step Statement) bool {
	return !slices.ContainsFunc(step.clauses, func(c clause) bool { return !s.stems[c.predicate().stem] })
}

// LacksThing tells whether a step has a word that the source lacks, besides its
// verbs and its people, which are the first things that a rewording changes.
func (s *Source) LacksThing(step Statement) bool {
	return slices.ContainsFunc(step.clauses, func(c clause) bool {
		return slices.ContainsFunc(c.terms, func(t term) bool {
			return !s.stems[t.stem] && !checkWords()[t.stem] && !t.person && t.stem != c.verb
		})
	})
}
