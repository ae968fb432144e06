package claim

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/english"
)

func splitClauses(p english.Phrase) []english.Phrase {
	var parts []english.Phrase
	start, relative := 0, false
	for i := 1; i < p.Len(); i++ {
		_, breaking := breaks.At(p, i)
		hedge, hedges := hedgeWords.At(p, i)
		opens := relatives.Has(p.Word(i)) && hasVerb(untilLink(p.From(i+1)))
		switch {
		case breaking && !p.Is(i+1, "to") && !p.Is(i-1, "anything") && (!p.Is(i, "yet") || p.Is(i-1, ",")), opens:
		case hedges && hasVerb(untilLink(p.From(hedge.End))):
		case p.Is(i, "and", ",", "with") && (p.Is(i+1, "no", "not", "nothing", "never") || p.Is(i, "and") && p.Is(start, "no") && p.Is(i+1, "a", "an", "the")):
		case p.Is(i, "and", ",") && hasVerb(p.Slice(start, i)) && hasVerb(untilLink(p.From(i+1))):
		case relative && i > start+2 && isFinite(p, i) && hasVerb(p.Slice(start, i)): // "who is not new | places an order"
		default:
			continue
		}
		parts, start, relative = append(parts, p.Slice(start, i)), i, opens
	}
	return append(parts, p.From(start))
}

func untilLink(p english.Phrase) english.Phrase {
	if end := p.Index("and", ",", "or"); end >= 0 {
		return p.Slice(0, end)
	}
	return p
}

func hasVerb(p english.Phrase) bool {
	for i := range p.Tokens {
		if isFinite(p, i) || i == 0 && english.IsVerb(p.Word(0)) && english.IsDeterminer(p.Word(1)) || i == 1 && p.Is(0, "without") && english.IsGerund(p.Word(1)) {
			return true
		}
	}
	return false
}

// isFinite guesses from its neighbours whether a word is a verb with a subject.
func isFinite(p english.Phrase, i int) bool {
	word, lemma := p.Word(i), english.Lemma(p.Word(i))
	if english.IsHelper(word) {
		return true
	}
	before := p.Word(i - 1)
	return lemma != "" && word == english.Third(lemma) && !english.IsDeterminer(before) && !english.IsPreposition(before) && p.At(i-1).Kind != english.Number && (i > 0 || p.Len() > 1) ||
		lemma != "" && word == english.Third(lemma) && english.IsDeterminer(p.Word(i+1))
}

func readClause(p english.Phrase) clause {
	c := clause{lists: p.From(1).Has("and", ",", "or")}
	_, c.hedged = hedgeWords.At(p, 0)
	for _, found := range lists.Get("spoilers").All(p) {
		c.spoiler = strings.ToLower(p.Slice(found.Start, found.End).String())
	}
	if (p.Has("not", "never") || p.Is(0, "no")) && p.Has("twice", "again") {
		c.spoiler = "twice"
	}
	if verb := english.ParsePhrase(p.Trim()); verb.HasVerb() {
		c.verb = termOf(verb.Lemma).stem
		if rest := verb.Rest(); c.verb == "" && rest.Is(0, "to") && english.IsVerb(rest.Word(1)) { // "tries to publish"
			c.verb = termOf(rest.Word(1)).stem
		}
	}
	previousEnd := -1
	add := func(t term, start, end int) {
		if t.stem == "" {
			return
		}
		if previousEnd == start && len(c.terms) > 0 {
			c.terms[len(c.terms)-1].modifies = c.terms[len(c.terms)-1].stem != c.verb && t.stem != c.verb
		}
		for before := start - 1; before >= max(start-2, 0) && t.stem != c.verb; before-- {
			if p.Is(before, "to", "from") && (before == start-1 || english.IsDeterminer(p.Word(start-1))) {
				t.direction = p.Word(before)
			}
		}
		c.terms, previousEnd = append(c.terms, t), end
	}
	unitAt := -1
	for i := 0; i < p.Len(); {
		token := p.At(i)
		if found, end := readAmount(p, i, false); end > i && (!p.Is(i, "one") || !p.Is(i+1, "more")) {
			c.amounts, i, unitAt = append(c.amounts, found.amount), end, found.unitAt
			if found.currency.stem != "" {
				add(found.currency, -2, -2)
			}
			continue
		}
		listed, end := termAt(p, i)
		negation, negates := negations.At(p, i)
		switch {
		case end > i && lists.Get("nouns too").Has(token.Lower) && listed.stem != c.verb:
			add(term{word: token.Lower, stem: stem(token.Lower)}, i, end)
		case end > i:
			listed.unit = i == unitAt
			add(listed, i, end)
		case negates:
			c.negated, c.negatedFrom, end = !c.negated, len(c.terms), negation.End
		case strings.HasSuffix(token.Lower, "n't"):
			c.negated, c.negatedFrom = !c.negated, len(c.terms)
		case token.Kind == english.Quoted && strings.EqualFold(unquoted(token.Text), "no"):
			c.negated, c.negatedFrom = !c.negated, len(c.terms)
		case token.Kind == english.Quoted && strings.EqualFold(unquoted(token.Text), "yes"):
		case token.Kind == english.Quoted:
			c.addQuote(token.Text, p.Is(i-1, "state", "status", "event"))
		case token.Kind == english.Word:
			for _, t := range termsOf(token.Lower) {
				t.unit = i == unitAt
				add(t, i, i+1)
			}
		}
		i = max(end, i+1)
	}
	if c.has(presentStem()) { // "is left empty"
		c.terms = slices.DeleteFunc(c.terms, func(t term) bool { return t.stem == stem("leave") && t.stem == c.verb })
	}
	return c
}

// termsOf reads a word, which may be several with hyphens between them.
func termsOf(word string) []term {
	var terms []term
	rest, denied := strings.CutPrefix(word, "non-")
	if unicode.IsDigit([]rune(word)[0]) { // A date or a time.
		return []term{{word: word, stem: word}}
	}
	for part := range strings.SplitSeq(rest, "-") {
		t := termOf(part)
		t.opposite, denied = t.opposite != denied, false
		terms = append(terms, t)
	}
	return terms
}

// addQuote takes a name, or one word in quotes, for its words, and anything else for a message.
func (c *clause) addQuote(quoted string, name bool) {
	inner := unquoted(quoted)
	before := len(c.terms)
	c.quotes = append(c.quotes, inner)
	c.amounts = append(c.amounts, amount{values: []float64{float64(len([]rune(inner)))}, length: true})
	p := english.Split(inner)
	for i, token := range p.Tokens {
		if found, end := readAmount(p, i, false); end > i && p.Len() == 1 {
			c.amounts = append(c.amounts, found.amount)
		} else if token.Kind == english.Word {
			for _, t := range termsOf(token.Lower) {
				if t.quoted = p.Len() > 1 && !name; t.stem != "" {
					c.terms = append(c.terms, t)
				}
			}
		}
	}
	if !slices.ContainsFunc(c.terms[before:], func(t term) bool { return !t.quoted }) {
		c.messages = append(c.messages, inner)
	}
}

func unquoted(quoted string) string {
	runes := []rune(quoted)
	return string(runes[1 : len(runes)-1])
}
