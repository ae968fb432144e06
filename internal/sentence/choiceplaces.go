package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// subjectChoice reads "the title, the body or a tag changes".
func subjectChoice(c english.Clause) (Choice, bool) {
	subject := english.Split(c.Subject())
	values := ListedValues(subject.String())
	if !c.HasVerb() || !subject.Has("or") || subject.Has("and", "no", "either", "with", "of") || len(values) < 2 || c.Denies() || len(values) == 2 && english.Split(english.Bare(values[0])).Len() != english.Split(english.Bare(values[1])).Len() {
		return Choice{}, false
	}
	choice := Choice{Name: "subject", Values: values, Words: subject.String(), clause: c.Phrase, end: subject.Len()}
	if first := english.Split(values[0]); english.IsDeterminer(first.Word(0)) && !english.IsDeterminer(english.Split(values[1]).Word(0)) {
		choice.start, choice.Values[0] = 1, first.From(1).String()
	}
	return choice, true
}

// bracketedChoice reads "accepts valid coins (nickels, dimes and quarters)".
func bracketedChoice(c english.Clause) (Choice, bool) {
	open := c.Bracket()
	if open <= c.Main+1 || open > c.Main+4 || !c.Is(c.Len()-1, ")") || c.Passive || !choiceVerbs.Has(c.Lemma) && !refusals.Has(c.Lemma) || !english.IsPlural(c.Word(open-1)) || c.Slice(c.Main+1, open).Has("to", "for", "of", "with") {
		return Choice{}, false
	}
	inside := c.Slice(open+1, c.Len()-1).String()
	values := ListedValues(inside)
	if _, sample := openLists.At(english.Split(inside), 0); len(values) == 0 || len(values) == 1 && (!english.IsPlural(values[0]) || strings.Contains(inside, " ")) || sample || english.IsAdjective(values[0]) || strings.ContainsAny(inside, "():") || strings.Contains(inside, "etc") {
		return Choice{}, false
	}
	return Choice{Name: english.Singular(c.Word(open - 1)), Values: values, Words: inside, clause: c.Phrase, start: c.Main + 1, end: c.Len()}, true
}

// variedChoice reads "reports the protocol version (1.1, 2 or 3) in its log".
func variedChoice(c english.Clause) (Choice, bool) {
	open := c.Bracket()
	end := open
	for end >= 0 && c.At(end+1).Nested && !c.Is(end, ")") {
		end++
	}
	if open <= c.Main+1 || c.Passive || c.Denies() || !valueWords.Get("verbs that vary with a value").Has(c.Lemma) || !valueWords.Get("things that vary").HasNoun(c.Word(open-1)) || c.Slice(c.Main+1, open).Has("and", "or", ",", "of", "for", "with", "to") {
		return Choice{}, false
	}
	inside := c.Slice(open+1, end).String()
	values := slices.DeleteFunc(ListedValues(inside), func(value string) bool { return strings.HasPrefix(value, "etc") })
	if _, sample := openLists.At(english.Split(inside), 0); len(values) < 2 || sample || strings.ContainsAny(inside, "():") {
		return Choice{}, false
	}
	start := c.Main + 1
	for english.IsDeterminer(c.Word(start)) || c.Is(start, "different", "various", "distinct") || spelled(c.Word(start)) > 0 || c.At(start).Kind == english.Number {
		start++
	}
	name := english.Singular(c.Word(open - 1))
	thing := english.Join("the", c.Slice(start, open-1).String(), name)
	reworded := english.Split(c.Replace(c.Main+1, open, thing))
	shift := reworded.Len() - c.Len()
	return Choice{Name: name, Values: values, Words: inside, clause: reworded, start: open + 1 + shift, end: end + shift, varied: thing}, true
}

// slashedChoice reads "shows the total per day/week/month".
func slashedChoice(c english.Clause) (Choice, bool) {
	last := c.Len() - 1
	values := strings.Split(c.At(last).Text, "/")
	if !reactions.Has(c.Lemma) && !choiceVerbs.Has(c.Lemma) && c.Lemma != "report" && c.Lemma != "group" || !c.Is(last-1, "per", "by") || c.At(last).Kind != english.Word || len(values) < 3 || slices.Contains(values, "") || hasNumber(c.Phrase) {
		return Choice{}, false
	}
	return Choice{Name: "option", Values: values, Words: c.At(last).Text, clause: c.Phrase, start: last, end: c.Len()}, true
}

// quotedChoice reads "pluralizes the word: `0 days`, `1 day`, `2 days`".
func quotedChoice(c english.Clause) (Choice, bool) {
	colon := c.Index(":")
	if colon <= c.Main || c.Denies() || !valueWords.Get("verbs shown by cases").Has(c.Lemma) {
		return Choice{}, false
	}
	choice := Choice{Name: "case", Words: c.From(colon + 1).String(), clause: c.Phrase, start: colon + 1, end: c.Len()}
	for _, token := range c.From(colon + 1).Tokens {
		switch {
		case token.Lower == ",", token.Lower == "and", token.Lower == "or":
		case token.Kind == english.Quoted:
			choice.Values = append(choice.Values, token.Text)
		default:
			return Choice{}, false
		}
	}
	return choice, len(choice.Values) > 1 && c.From(colon).Bracket() < 0
}

// fileTypeChoice reads the file types that a clause takes or turns down, where they
// are its subject or there is only one: "only PDF files are allowed".
func fileTypeChoice(c english.Clause) (Choice, bool) {
	choice := Choice{Name: "format", clause: c.Phrase, start: -1}
	words := c.Rest()
	offset := c.Main + 1
	if c.Passive {
		words, offset = c.Slice(0, c.Verb), 0
	}
	for i, token := range words.Tokens {
		if fileTypes.Has(strings.Trim(token.Lower, "`.\"")) && (token.Text != token.Lower || token.Text[0] == '.') {
			choice.Values, choice.end = append(choice.Values, token.Text), offset+i+1
			if choice.start < 0 {
				choice.start = offset + i
			}
		}
	}
	taken := c.Lemma == "accept" || c.Lemma == "allow" || c.Lemma == "permit" || c.Passive && (c.Lemma == "support" || c.Lemma == "upload" && c.Modal == "can")
	if len(choice.Values) == 0 || !taken && !refusals.Has(c.Lemma) || !c.Passive && len(choice.Values) > 1 || len(Limits(c.String())) > 0 || c.Passive && c.Rest().Len() > 2 || !c.Passive && (words.Len() > 6 || words.Has("to", "for", "with", "that")) {
		return Choice{}, false
	}
	choice.Words, choice.Closed = c.Slice(choice.start, choice.end).String(), taken && !c.Denies() && (c.Has("only") || c.Has("valid"))
	choice.files = true
	return choice, true
}
