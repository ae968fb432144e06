package claim

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Statement is what one step says.
type Statement struct {
	// Text is the step as written.
	Text string
	// plain is the text in lower case with single spaces.
	plain   string
	clauses []clause
	// refers is true where a pronoun may stand for something in another step.
	refers bool
}

// clause is a stretch of words that one negation covers.
type clause struct {
	terms   []term
	amounts []amount
	quotes  []string
	// messages are the quotations that must be found word for word.
	messages []string
	negated  bool
	// negatedFrom counts the terms that stand before the negation.
	negatedFrom int
	// lists is true where it names several things, of which none may be left out.
	lists bool
	// hedged is true for "before it is accepted", which does not say that it is.
	hedged bool
	// spoiler is a word such as "partly", by which the clause falls short of a fact.
	spoiler string
	// verb is the stem of the main verb, where that is known.
	verb string
}

// term is a word with content.
type term struct {
	word, stem string
	// opposite is true for "inactive", whose stem is that of "active".
	opposite bool
	person   bool
	// modifies is true before another content word: "the delivery address".
	modifies bool
	// quoted is true inside a quotation of several words, which counts as a whole.
	quoted bool
	// direction is "to" or "from" for the first word after one of those.
	direction string
	// unit is true for what a number counts.
	unit bool
}

// Read takes a step apart. Language is a Gherkin language code; empty means English.
func Read(language, text string) Statement {
	s := Statement{Text: text, plain: plainText(text)}
	if language != "" && language != "en" {
		s.clauses, s.refers = readForeign(text), true
		return s
	}
	p := english.Split(withNumbersApart(text))
	s.refers = standIns.In(p)
	for _, part := range splitClauses(p) {
		if c := readClause(part); len(c.terms)+len(c.amounts)+len(c.quotes) > 0 {
			s.clauses = append(s.clauses, c)
		}
	}
	return s
}

var quoteMarks = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "„", `"`)

func plainText(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(quoteMarks.Replace(strings.ToLower(text))), " "), ".:!。")
}

// Same tells whether two steps differ only in case, spacing and closing marks.
func (s Statement) Same(other Statement) bool { return s.plain == other.plain }

// IsFiller tells whether a step would fit any test of any product.
func (s Statement) IsFiller() bool { return len(filler.All(english.Split(s.Text))) > 0 }

// IsBare tells whether a text has no word that a comparison heeds, and is no yes or no.
func (s Statement) IsBare() bool {
	return len(s.clauses) == 0 && s.plain != "yes" && !negations.Has(s.plain)
}

// Denies tells whether a step has a negation, or a word for refusing or lacking.
func (s Statement) Denies() bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool { return c.negated || c.denies(c) })
}

// Permits tells whether a step says that something can be done, and denies nothing.
func (s Statement) Permits() bool {
	p := english.Split(s.Text)
	return p.Has("can", "may") && !p.Has("only") && !s.Denies()
}

// Repeats tells whether a step says that something happens once more.
func (s Statement) Repeats() bool { return len(lists.Get("repeats").All(english.Split(s.Text))) > 0 }

// Perceives tells whether a step is about seeing something.
func (s Statement) Perceives() bool { return s.has(stem("show")) }

// RuleWords lists the words by which a step reads as a rule, and not as a fact.
func (s Statement) RuleWords() []string {
	p := english.Split(s.Text)
	var found []string
	for _, match := range lists.Get("rule words").All(p) {
		found = append(found, strings.ToLower(p.Slice(match.Start, match.End).String()))
	}
	return found
}

func (c clause) has(stem string) bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return t.stem == stem })
}

func (s Statement) has(stem string) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool { return c.has(stem) })
}

func (s Statement) terms() []term {
	var terms []term
	for _, c := range s.clauses {
		terms = append(terms, c.terms...)
	}
	return terms
}

// Key is the same for two steps that differ only in their grammar.
func (s Statement) Key() string {
	var parts []string
	for _, c := range s.clauses {
		denied := c.negated
		for _, t := range c.terms {
			parts, denied = append(parts, t.stem), denied != t.opposite
		}
		for _, a := range c.numbers() {
			parts = append(parts, a.comparison+a.text)
		}
		if parts = append(parts, c.messages...); denied {
			parts = append(parts, "not "+c.predicate().stem)
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), " ")
}
