package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
)

// Doubt is a piece of wording from which no pass or fail follows.
type Doubt struct {
	// Words are the author's.
	Words string
	// Kind names the question in words/vague.txt: "speed". Term is the vague part of Words.
	Kind, Term string
	// Problem completes a sentence about the words: "has no measure".
	Problem string
	// Ask is the question for the author.
	Ask string
	// Central is true where the clause says nothing else that could be checked.
	Central bool
}

var (
	alwaysVague = vagueWords.Get("always")
	unmeasured  = vagueWords.Get("without a measure")
	predicative = vagueWords.Get("as a predicate")
	sizeWords   = vagueWords.Get("before a noun")
	fixedTerms  = vagueWords.Get("fixed terms")
	asks        = vagueWords.Get("questions")
	emptyVerbs  = vagueWords.Get("empty verbs")
)

var recentMeasures recent.Results[bool]

// Vagueness finds the vague wording in one clause. A number in the clause
// counts as its measure.
func Vagueness(text string) []Doubt { return VaguenessIn(text, text) }

// VaguenessIn is [Vagueness] for a clause whose measure may stand anywhere in a
// longer text.
func VaguenessIn(text, context string) []Doubt {
	if text == "" {
		return nil
	}
	c := english.Parse(text)
	measured := recentMeasures.Of(context, func(context string) bool { return hasMeasure(english.Split(context)) })
	var doubts []Doubt
	for i := 0; i < c.Len(); i++ {
		if term, found := fixedTerms.At(c.Phrase, i); found {
			if !c.Is(i-1, ":") || !c.Is(i+1, "be") {
				i = term.End - 1
				continue
			}
		}
		match, found := alwaysVague.At(c.Phrase, i)
		if tag := c.Word(i); len(tag) > 2 && tag[0] == '<' && len(Placeholders("["+tag[1:len(tag)-1]+"]")) > 0 {
			match, found = english.Match{Start: i, End: i + 1, Value: "placeholder"}, true
		}
		if pending := c.Is(i, "to") && c.Is(i+1, "be") && english.IsParticiple(c.Word(i+2)); pending && (c.Is(i-1, ":", "still", "yet") && !measured || c.Is(i+3, "]", ">")) {
			doubts, i = append(doubts, newDoubt(c, english.Match{Start: i, End: i + 3, Value: "placeholder"})), i+2
			continue
		}
		if !found && !measured {
			match, found = vagueHere(c, i)
		}
		if !found || isName(c, match) || isSettled(c, match) {
			continue
		}
		if c.At(i).Nested && match.Value != "placeholder" && (match.Value != "list" || c.Slice(0, i).Len() > 0 && strings.Contains(c.Slice(0, i).String(), "e.g")) {
			continue
		}
		doubts = append(doubts, newDoubt(c, match))
		i = match.End - 1
	}
	return doubts
}

func vagueHere(c english.Clause, i int) (english.Match, bool) {
	if match, found := unmeasured.At(c.Phrase, i); found {
		return match, !c.Is(match.End, "than") || !english.IsDeterminer(c.Word(match.End+1))
	}
	if match, found := predicative.At(c.Phrase, i); found && isPredicate(c, match) {
		return match, true
	}
	felt := c.Main == i-1 && c.Lemma == "feel" && !c.Passive && c.At(i).Kind == english.Word
	most := c.Is(i, "most") && !c.Is(i-1, "the", "at") && english.IsPlural(c.Word(i+1)) && c.At(i+1).Kind == english.Word
	if word := c.Word(i); english.IsAdverb(word) && strings.HasSuffix(word, "ly") && !vagueWords.Get("adverbs that a test can show").Has(word) && c.Form != english.Fragment && (i == c.Main+1 && !c.Passive || i == c.Len()-1) && !strings.HasSuffix(word, "ally") {
		return english.Match{Start: i, End: i + 1, Value: "manner"}, true
	}
	if felt || most {
		return english.Match{Start: i, End: i + 1, Value: map[bool]string{true: "look", false: "amount"}[felt]}, true
	}
	match, found := sizeWords.At(c.Phrase, i)
	return match, found && vagueWords.Get("things without a size").In(c.Slice(match.End, match.End+2)) && !c.Is(i-1, "the", "how")
}

// isPredicate tells "the page is light" from "the interior light".
func isPredicate(c english.Clause, match english.Match) bool {
	before := match.Start - 1
	for english.IsAdverb(c.Word(before)) || c.Is(before, "and", ",", "more", "as") || predicative.Has(c.Word(before)) || unmeasured.Has(c.Word(before)) {
		before--
	}
	linked := c.Is(before, "is", "are", "be", "been") || vagueWords.Get("linking verbs").Has(english.Lemma(c.Word(before)))
	ends := !english.IsNoun(c.At(match.End)) && !c.Is(match.End, "than", "of")
	if c.Is(match.Start, "well", "soon", "often", "better", "fast") {
		return ends && !c.Is(match.Start-1, "as", "how") && !english.IsDeterminer(c.Word(match.End))
	}
	return linked && ends
}

// isSettled tells whether the words around a vague one make up for it: they spell
// it out, or make it only the reason for a demand.
func isSettled(c english.Clause, match english.Match) bool {
	if _, demanded := readPresence(c); demanded && c.Is(match.Start-1, "has", "have") && c.Is(match.Start, "to") {
		return true // "The surname has to be specified" is said to the user.
	}
	if match.Value == "placeholder" || match.Value == "list" || match.Value == "escape" {
		return false
	}
	if isListedValue(c, match) {
		return true
	}
	if c.Is(match.End-1, "accessible") && (c.Has("only") || c.Is(match.End, "from", "via", "through", "at")) {
		return true // It says who gets there, or how.
	}
	after := match.End
	for after < match.End+3 && c.At(after).Kind == english.Word && english.IsNoun(c.At(after)) && !english.IsGerund(c.Word(after)) {
		after++
	}
	spelled := c.Is(after, "(") && !c.From(after).Slice(0, 2).Is(1, "tbd") || c.At(after).Kind == english.Quoted || c.Is(after, ":") && c.At(after+1).Kind == english.Quoted || c.Is(after, "indicating", "stating", "saying", "naming")
	before := c.Slice(0, match.Start)
	purpose := c.Is(0, "to") && !before.Has(",") && c.Has(",")
	for _, reason := range vagueWords.Get("reasons").All(before) {
		purpose = purpose || reason.Start > c.Main+1 && c.Form != english.Fragment && !emptyVerbs.Has(c.Lemma)
	}
	return spelled || purpose
}

// isListedValue tells the "quick" of "one of quick, standard or full", which names a setting.
func isListedValue(c english.Clause, match english.Match) bool {
	one := c.Index("one")
	opened := one >= 0 && one < match.Start && c.Is(one+1, "of") && c.Is(match.Start-1, "of", ":", ",", "or", "and")
	return opened && (match.End == c.Len() || c.Is(match.End, ",", "or", "and")) && !c.Slice(one, match.Start).Has("be", "is", "are", "must", "shall", "should")
}

// isName tells the "Fast" of "the Fast Checkout button" from the adjective.
func isName(c english.Clause, match english.Match) bool {
	if match.Value == "placeholder" {
		if c.Is(match.Start, "open") && match.Start > c.Verb && c.Form == english.Finite && c.Lemma != "be" && c.Is(match.Start-1, "an", "the", "each", "every", "no") && !c.At(match.Start).Nested {
			return true // "The list shows each open question" is about such things.
		}
		if c.Is(match.Start, "xx", "nn", "xxxx") {
			return c.At(match.Start).Text != strings.ToUpper(c.Word(match.Start)) || c.Joined(match.Start) && !currencies.Has(c.Word(match.Start-1)) || c.Has("format", "pattern", "masked", "form")
		}
		if c.Is(match.Start, "to") && match.End-match.Start <= 4 && c.Is(match.End-1, "follow", "come", "set", "added", "chosen", "in", "supplied", "provided", "established", "settled", "confirmed") {
			return !c.Is(match.Start-1, "is", "are", ":", "still", "(", "details", "rules") && match.Start > 0 && match.End < c.Len() && !c.Is(match.End, ">", "]", ")") || c.Is(match.Start-1, "has", "have", "needs", "need", "able", "allowed", "users", "user")
		}
		return c.Is(match.Start, "todo", "xxx") && (c.Is(match.Start-1, "status", "state", "column", "label", "labelled", "marked", "in", "from", "to") || c.At(match.Start).Text != strings.ToUpper(c.Word(match.Start)) || english.IsNoun(c.At(match.End)) && !c.Is(match.Start-1, ":"))
	}
	next := c.At(match.End)
	return english.Capitalised(c.At(match.Start)) && (match.Start > 0 && !c.Is(match.Start-1, ":") || english.Capitalised(next) || vagueWords.Get("named things").HasNoun(next.Lower)) ||
		vagueWords.Get("named things").HasNoun(next.Lower) && match.Value != "list" && c.Is(match.Start-1, "the", "in") || c.Is(match.Start-1, "marked", "labelled", "labeled", "named", "called", "rated")
}

// hasMeasure tells whether a text gives a number to test against, or defines its terms.
func hasMeasure(p english.Phrase) bool {
	for _, q := range quantities(p) {
		if q.unit != "" && !(q.value == 1 && p.At(q.number).Kind == english.Word) && !isLabelled(p, q.start) {
			return true
		}
	}
	return vagueWords.Get("definitions").In(p) || len(Limits(p.String())) > 0
}

func newDoubt(c english.Clause, match english.Match) Doubt {
	start, end := match.Start, match.End
	attributive := english.IsNoun(c.At(end)) && c.At(end).Kind == english.Word && !english.IsAdverb(c.Word(end-1)) && !c.Is(end, "regardless")
	switch {
	case match.Value == "placeholder" || match.Value == "list":
	case attributive:
		for most := end + 3; end < most && c.At(end).Kind == english.Word && english.IsNoun(c.At(end)) && (end == match.End || end != c.Verb); {
			end++
		}
	case c.Form != english.Fragment && start == c.Main+1 && c.Lemma != "be":
		start--
	case english.IsAdverb(c.Word(end-1)) && (english.IsAdjective(c.Word(end)) || end == c.Main):
		end++
	}
	subject := "it"
	if c.HasVerb() && english.Split(c.Subject()).Len() <= 5 && start >= c.Verb {
		subject = english.Definite(c.Subject())
	}
	if english.IsPerson(english.HeadWord(subject)) {
		subject = "the system"
	}
	problem, ask, _ := strings.Cut(asks.Value(match.Value), " | ")
	doubt := Doubt{Words: c.Slice(start, end).String(), Kind: match.Value, Term: c.Slice(match.Start, match.End).String(), Problem: problem, Ask: strings.ReplaceAll(ask, "SUBJECT", subject)}
	hollow := emptyVerbs.Has(c.Lemma) && !c.Is(c.Main+1, "able", "possible") && match.Start-c.Main <= 6 || c.Form == english.Fragment
	switch {
	case match.Value == "placeholder":
		doubt.Central = !c.At(start).Nested && c.From(end).Len() < 12
	case match.Value == "list", match.Value == "escape":
	case attributive:
		doubt.Central = hollow && c.Len()-c.Main-(end-start) <= 3 && start > c.Main || c.Form == english.Fragment && c.Len() <= 5
	default:
		doubt.Central = hollow && !c.Has("by", ":", "with") || c.Len()-c.Main-(match.End-match.Start) <= 1 && match.Value == "speed"
	}
	return doubt
}

// isEscape tells whether "when warranted" or its kin starts at token i.
func isEscape(p english.Phrase, i int) bool {
	match, found := alwaysVague.At(p, i)
	return found && match.Value == "escape" && match.End == p.Len()
}
