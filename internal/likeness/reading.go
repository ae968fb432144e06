package likeness

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Reader reads cases, and each distinct step once. The zero value is ready. It is
// not safe for concurrent use.
type Reader struct{ known map[[2]string]step }

// Case is what a test case says.
type Case struct {
	// setUp has the Given and When steps.
	setUp, checks []step
	data          []scenario.Datum
	english       bool
	stems         map[string]bool
}

type step struct {
	claim.Statement
	stems []string
	// denies is true for "is not active", and for "is inactive".
	denies bool
	// tokens are the words and signs in lower case, without the articles.
	tokens []string
	values []string
}

var (
	// A case does not say its language.
	englishWord = lazy.Regexp(`(?i)\b(the|is|are|it|with|should|and|my|of|to)\b|\bI\b`)
	token       = lazy.Regexp(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|(?:[^\PL\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\pN\pM])+|[\pS%#*&]`)
	articles    = strings.Fields("a an the that this")
)

// Read takes a case apart.
func (r *Reader) Read(c scenario.Case) Case {
	steps := c.AllSteps()
	read := Case{data: c.Data, stems: map[string]bool{}}
	read.english = slices.ContainsFunc(steps, func(s scenario.Step) bool { return englishWord.MatchString(s.Text) })
	for _, written := range steps {
		s := r.step(read.english, written.Text)
		if written.DocString != nil || written.Table != nil {
			s.values = valuesOf(written)
		}
		if written.Keyword == parse.Then {
			read.checks = append(read.checks, s)
		} else {
			read.setUp = append(read.setUp, s)
		}
		for _, stem := range s.stems {
			read.stems[stem] = true
		}
	}
	return read
}

func (r *Reader) step(english bool, text string) step {
	language := "und"
	if english {
		language = "en"
	}
	if s, found := r.known[[2]string{language, text}]; found {
		return s
	}
	from, to := literalSpan(text)
	s := step{Statement: claim.Read(language, text[:from]+literal.ReplaceAllStringFunc(text[from:to], inDigits)+text[to:]), values: valuesOf(scenario.Step{Text: text})}
	s.stems = strings.Fields(s.Key())
	s.denies = slices.Contains(s.stems, "not")
	s.tokens = slices.DeleteFunc(tokensOf(s.Text), func(word string) bool { return slices.Contains(articles, word) })
	if r.known == nil {
		r.known = map[[2]string]step{}
	}
	r.known[[2]string{language, text}] = s
	return s
}

// tokensOf gives the words and signs of a text in lower case.
func tokensOf(text string) (tokens []string) {
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if strings.ContainsFunc(word, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
			tokens = append(tokens, token.FindAllString(word, -1)...)
		} else {
			tokens = append(tokens, word)
		}
	}
	return tokens
}

// Similarity is the Dice coefficient of the stems of the steps, from 0 to 1. Titles
// do not count, and a few synonyms share a stem.
func (c Case) Similarity(other Case) float64 {
	shared := 0
	for stem := range c.stems {
		if other.stems[stem] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(c.stems)+len(other.stems)))
}

func (c Case) steps() []step { return slices.Concat(c.setUp, c.checks) }

func statements(steps []step) []claim.Statement {
	all := make([]claim.Statement, len(steps))
	for i, s := range steps {
		all[i] = s.Statement
	}
	return all
}
