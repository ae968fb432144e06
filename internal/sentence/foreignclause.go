package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutAtMainClause finds where the main clause starts after a leading condition, in a
// sentence with any number of commas. It returns "" where that is in doubt.
func (g *Language) cutAtMainClause(text string) (condition, outcome string) {
	words := wordsOf(text)
	var starts []int
	for i := 2; i < len(words) && !g.endsSentence(words[i-1], words[i]); i++ {
		before, rest := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		paused := strings.HasSuffix(words[i-1], ",")
		segment, _, _ := strings.Cut(rest, ", ")
		_, _, subordinate := g.after(rest, "subordinators")
		switch {
		case g.is(words[i], "then") && (paused || g.is(words[i], "unmistakable then")) && !g.is(words[min(i+1, len(words)-1)], "joins", "subordinators"):
			return before, rest
		case g.verbLast && g.opensMainClause(rest) && (paused || g.isFinite(words[i-1]) && i+1 < len(words) && g.opensNounPhrase(words[i+1])):
			return before, rest
		case g.verbLast || !paused || subordinate || g.is(words[i], "joins", "sequels"):
		case len(starts) > 0 && g.Joins(strings.Join(words[starts[0]:i], " ")):
			return "", "" // The join may have closed a list of conditions.
		case g.hasFinite(before) || i >= 4 && !g.Joins(segment):
			if _, infinitive := g.verb(words[i]); infinitive || g.hasFinite(segment) {
				starts = append(starts, i)
			}
		}
	}
	if len(starts) == 0 {
		return "", ""
	}
	return strings.Join(words[:starts[0]], " "), strings.Join(words[starts[0]:], " ")
}

func (g *Language) endsSentence(word, next string) bool {
	return strings.HasSuffix(word, ".") && !startsLower(next) && !g.is(word, "joins")
}

// opensMainClause tells whether German text starts with a finite verb that is not one of a list.
func (g *Language) opensMainClause(text string) bool {
	word := firstWord(text)
	_, plural := g.verb(word)
	next := firstWord(strings.TrimSpace(text[len(word):]))
	return startsLower(word) && !g.is(next, "joins") && !strings.HasSuffix(word, ",") && (g.isFinite(word) || plural)
}

func (g *Language) opensNounPhrase(word string) bool {
	return !startsLower(word) || g.is(word, "articles", "prepositions", "reflexives", "pronouns")
}

// cutVerbFirst reads a German condition without a conjunction, and moves its verb to
// the end, where "Wenn" wants it: "Ist das Feld leer, …" gives "das Feld leer ist".
func (g *Language) cutVerbFirst(text string) (condition, outcome string) {
	words := wordsOf(text)
	if !g.verbLast || len(words) < 5 || !g.isFinite(strings.ToLower(words[0])) || !g.is(words[1], "articles", "pronouns", "negations") || strings.HasSuffix(text, "?") {
		return "", ""
	}
	condition, outcome = g.cutAtMainClause(strings.Join(words[1:], " "))
	condition, paused := strings.CutSuffix(condition, ",")
	if !paused || strings.Contains(condition, ",") || g.Joins(condition) && g.hasFinite(condition) {
		return "", ""
	}
	if rest := wordsOf(condition); !g.is(rest[len(rest)-1], "particles") {
		condition += " "
	}
	return condition + strings.ToLower(words[0]), outcome
}

// plainEARS words a sentence without its English keywords, in a language that has phrases for them.
func (g *Language) plainEARS(s *Statement, keyword string) {
	if g.Say("shall", "") == "" {
		return
	}
	plain := strings.NewReplacer(" SHALL NOT ", " SHALL NOT ", " SHALL ", g.Say("shall", ""), "SHALL ", g.Say("shall", ""), " AND ", g.Say("and", ""), "AND ", g.Say("and", ""), "THE ", "")
	s.Outcome = plain.Replace(s.Outcome)
	condition := plain.Replace(s.Conditions[0].Text)
	s.Conditions[0].Text = condition
	last, _ := utf8.DecodeLastRuneInString(condition)
	phrase := "ears " + keyword
	if opener, _ := g.starts(condition, "markers"); opener != "" || slices.ContainsFunc(g.list("condition ends").Entries(), func(end string) bool { return strings.HasSuffix(condition, end) }) {
		phrase = "ears worded"
	} else if !unicode.Is(unicode.Hiragana, last) {
		condition += g.Say("after a noun", "")
	}
	s.Text = g.fill(phrase, slots{"condition": condition, "outcome": s.Outcome})
}

// EndsInVerb tells whether a condition ends in its verb, and so cannot stand alone as a name.
func (g *Language) EndsInVerb() bool { return g.verbLast }
