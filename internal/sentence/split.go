package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
)

var (
	abbreviations = clauseWords.Get("abbreviations")
	asides        = clauseWords.Get("asides")
	preambles     = clauseWords.Get("preambles")
)

// Statements reads each demand that a criterion makes. It returns at least one.
func Statements(text string) []Statement {
	var statements []Statement
	phrases := withoutAsides(sentences(english.Split(text)))
	answers := len(phrases) > 1 && phrases[0].Is(phrases[0].Len()-1, "?")
	for _, phrase := range withContext(phrases) {
		previous := len(statements) - 1
		if previous >= 0 {
			phrase, _ = ofOptionalField(withElidedVerb(phrase, statements[previous].Outcome), statements[previous].Outcome)
		}
		switch {
		case previous < 0:
		case otherwiseLength(phrase, 0) > 0 && statements[previous].decides() && statements[previous].Otherwise == "":
			statements[previous].Otherwise = phrase.From(otherwiseLength(phrase, 0)).Trim().String()
			statements[previous].Text += "; " + english.Lower(phrase.String())
			statements[previous].Exclusive = true
			continue
		case continues(statements[previous], phrase, answers):
			statements[previous].Also = append(statements[previous].Also, phrase.String())
			statements[previous].Text += ". " + english.Capital(phrase.String())
			continue
		}
		for _, branch := range branches(phrase) {
			statements = append(statements, Read(branch))
		}
	}
	if len(statements) == 0 {
		return []Statement{{Text: text, Outcome: text}}
	}
	return statements
}

// decides tells whether a condition or a limit picks the cases of the outcome.
func (s Statement) decides() bool {
	return len(s.Conditions) > 0 || len(Limits(s.Outcome)) > 0
}

// withoutAsides drops the sentences that demand nothing, unless none would be left.
func withoutAsides(phrases []english.Phrase) []english.Phrase {
	demands := slices.DeleteFunc(slices.Clone(phrases), func(p english.Phrase) bool {
		_, aside := asides.At(p, 0)
		return workedCase(p).Len() == p.Len() && (aside || p.At(0).Nested && p.At(p.Len()-1).Nested) && !p.Has("shall", "must")
	})
	if len(demands) == 0 {
		return phrases[:min(len(phrases), 1)]
	}
	for i := range demands {
		demands[i] = workedCase(demands[i])
	}
	return demands
}

// workedCase drops the "e.g." of an example that has its own condition and demand,
// since that can be tested. It returns any other sentence whole.
func workedCase(p english.Phrase) english.Phrase {
	match, found := asides.At(p, 0)
	rest := p.From(match.End).Trim()
	if !found || !p.Is(0, "e.g", "eg", "for", "example") || !markerAt(rest, 0).found() || !rest.Has("should", "will") {
		return p
	}
	return english.Split(english.Capital(rest.String()))
}

// continues tells whether a sentence only says more about the statement before it.
// The sentences that answer one question all share its scene.
func continues(previous Statement, p english.Phrase, answers bool) bool {
	if previous.Outcome == "" || len(Read(p.String()).Conditions) > 0 || len(Limits(p.String())) > 0 || p.Is(p.Len()-1, "?") {
		return false
	}
	_, earlier := ReadCapability(previous.Outcome)
	_, later := ReadCapability(p.String())
	_, field := ReadFieldRule(p.String())
	bothPlain := len(previous.Conditions) == 0 && len(Limits(previous.Outcome)) == 0 && !earlier && !later && !field && !p.Has("shall", "must", "should")
	return p.Is(0, "it", "this", "they", "these") || bothPlain || answers && len(previous.Conditions) > 0
}

// withElidedVerb completes "sent notes cannot" from "drafts can be deleted".
func withElidedVerb(p english.Phrase, earlier string) english.Phrase {
	c := english.Parse(earlier)
	if !p.Is(p.Len()-1, "cannot", "can't") || c.Modal != "can" || c.Denies() {
		return p
	}
	if capability, found := ReadCapability(earlier); found && english.IsPerson(p.Word(p.Len()-2)) {
		return english.Split(english.Join(p.String(), capability.Action))
	}
	return english.Split(english.Join(p.String(), c.From(c.Verb+1).String()))
}

// ofOptionalField gives "the phone must be valid" for "if given, it must be valid", after "the phone is
// optional". It gives any other sentence as it is.
func ofOptionalField(p english.Phrase, earlier string) (english.Phrase, bool) {
	it := 2
	if p.Is(it, ",") {
		it++
	}
	if !p.Is(0, "if", "when") || !p.Is(1, "given", "provided", "present", "entered", "set", "supplied", "specified", "filled") || !p.Is(it, "it") {
		return p, false
	}
	if c := english.Parse(earlier); c.Form == english.Finite && c.Is(c.Len()-1, "optional") {
		return english.Split(english.Join(c.Subject(), p.From(it+1).String())), true
	}
	return p, false
}

// handledCase states the object of "how does the system handle" as a clause, or returns "".
func handledCase(p english.Phrase) string {
	if english.ParsePhrase(p).Form == english.Finite {
		return ""
	}
	for i := 1; i < p.Len()-1 && !english.IsPreposition(p.Word(i)); i++ {
		if english.IsGerund(p.Word(i)) && english.IsPerson(p.Word(i-1)) {
			return english.Present(p.Replace(i, i+1, "must "+english.Lemma(p.Word(i))), "")
		}
	}
	if english.IsGerund(p.Word(0)) || p.Is(0, "the") || p.Has("and", "or") {
		return ""
	}
	return english.Join("there", english.Agree(p.String(), "be"), p.String())
}

// withContext joins a sentence that only sets the scene to the demand after it:
// "What happens when the link drops? The client must retry."
func withContext(phrases []english.Phrase) []english.Phrase {
	if len(phrases) < 2 {
		return phrases
	}
	first, second := phrases[0], phrases[1]
	demands := func(p english.Phrase) bool { return p.Has("shall", "must", "should") }
	joined := func(condition english.Phrase) []english.Phrase {
		return append([]english.Phrase{english.Split("When " + english.Lower(condition.String()) + ", then " + english.Lower(second.String()))}, phrases[2:]...)
	}
	opener, asks := clauseWords.Get("questions").At(first, 0)
	switch {
	case first.Is(first.Len()-1, "?") && !second.Is(second.Len()-1, "?"):
		situation := first.Slice(opener.End, first.Len()-1)
		if opener.Value == "noun" {
			situation = english.Split(handledCase(situation))
		}
		if asks && situation.Len() > 0 && !markerAt(second, 0).found() {
			return joined(situation)
		}
		return phrases[1:]
	case demands(first) || !demands(second) || len(findMarkers(first))+len(findMarkers(second)) > 0:
	case english.ParsePhrase(first).Form == english.Finite && second.From(1).Has("it", "them", "this"):
		return joined(first)
	case english.ParsePhrase(first).Form == english.Fragment && !hasNumber(first):
		return phrases[1:]
	}
	return phrases
}

func sentences(p english.Phrase) []english.Phrase {
	var found []english.Phrase
	start := 0
	for i := range p.Tokens {
		if i == p.Len()-1 || endsSentence(p, start, i) {
			if phrase := p.Slice(start, i+1).Trim(); phrase.Len() > 0 {
				found = append(found, phrase)
			}
			start = i + 1
		}
	}
	return found
}

func endsSentence(p english.Phrase, start, i int) bool {
	next, _ := utf8.DecodeRuneInString(p.At(i + 1).Text)
	switch {
	case p.At(i).Nested:
		return false
	case p.Is(i, ";"):
		rest := p.Slice(i+1, i+40)
		return otherwiseLength(rest, 0) > 0 || (english.ParsePhrase(p.Slice(start, i)).Form != english.Fragment || hasNumber(p.Slice(start, i)) && english.IsDeterminer(rest.Word(0))) && (english.ParsePhrase(rest).HasVerb() || markerAt(rest, 0).found())
	case p.At(i).Kind == english.Quoted:
		return strings.HasSuffix(strings.TrimRight(p.Word(i), `"”`), ".") && english.Capitalised(p.At(i+1)) && english.IsFunctionWord(p.Word(i+1))
	}
	return p.Is(i, "?") && !p.Is(i-1, "?", ":") && i > start+1 && !p.Joined(i+1) || p.Is(i, ".", "!", "。") && i > start+1 && !abbreviations.Has(p.Word(i-1)) && (unicode.IsUpper(next) || next == '`' || next == '(' && english.Capitalised(p.At(i+2)) || p.Is(i, "。"))
}

// branches splits "A if B, and C if D" and "A, but if B, C" into their two demands.
func branches(p english.Phrase) []string {
	markers := findMarkers(p)
	if len(markers) > 0 && p.Is(markers[0].Start-1, "and", "but") && !p.At(markers[0].Start).Nested {
		left, right := p.Slice(0, markers[0].Start-1).Trim(), p.From(markers[0].Start)
		if english.ParsePhrase(left).Form == english.Finite {
			if own, found := ofOptionalField(right, left.String()); found {
				return []string{left.String(), own.String()}
			}
			if second := Read(right.String()); len(second.Conditions) > 0 && second.Outcome != "" && english.Parse(second.Outcome).Form != english.Fragment {
				return append([]string{left.String()}, branches(right)...)
			}
		}
	}
	for i := 1; i < len(markers); i++ {
		previous, next := markers[i-1], markers[i]
		for at := previous.End + 2; at < next.Start; at++ {
			leading := at == next.Start-1
			if !p.Is(at, "and", "but") || p.At(at).Nested || leading != (markers[0].Start == 0) {
				continue
			}
			left, right := p.Slice(0, at).Trim(), p.From(at+1)
			first, second := Read(left.String()), Read(right.String())
			if first.Outcome != "" && len(second.Conditions) > 0 && second.Outcome != "" && (leading || english.Parse(second.Outcome).Form == english.Finite) {
				return []string{left.String(), right.String()}
			}
		}
	}
	return []string{p.String()}
}

// withoutPreamble drops "Make sure that" and "As a clerk,", and returns the role.
func withoutPreamble(p english.Phrase) (english.Phrase, string) {
	if match, found := clauseWords.Get("connectives").At(p, 0); found && p.Is(match.End, ",") {
		p = p.From(match.End + 1)
	}
	if colon := p.Index(":"); colon == 2 && p.Is(1, "filter") && len(ListedValues(p.From(3).String())) > 1 {
		p = english.Split(english.Join("filter by", p.Word(0)+":", strings.Join(ListedValues(p.From(3).String()), ", ")))
	}
	if p.Is(0, "filter", "search") && p.Is(1, "by") && listsKeys(p.From(2)) {
		return english.Split("the user can " + english.LowerFirst(p.String())), ""
	}
	if colon := p.Index(":"); colon > 0 && colon <= 4 && english.IsHelper(p.Word(colon+1)) { // "Password: must be set"
		p = english.Split(english.Join(english.Definite(english.LowerFirst(p.Slice(0, colon).String())), p.From(colon+1).String()))
	}
	if colon := p.Index(":"); colon > 0 && colon <= 4 && isLabel(p.Slice(0, colon), p.From(colon+1)) {
		p = p.From(colon + 1)
	}
	p = withPlainDenial(p)
	if match, found := preambles.At(p, 0); found {
		rest := p.From(match.End)
		switch infinitive := p.Is(match.End-1, "to"); {
		case infinitive && english.IsVerb(rest.Word(0)):
			return english.Split("the system must " + rest.String()), ""
		case !infinitive && (english.ParsePhrase(rest).Form == english.Finite || hasVerbAfterLimit(rest)):
			return rest, ""
		}
	}
	if comma := p.Index(","); p.Is(0, "as") && p.Is(1, "a", "an") && comma > 2 && p.Is(comma+1, "i") {
		return p.From(comma + 1), p.Slice(2, comma).String()
	}
	return p, ""
}

// listsKeys tells "name or due date" after "filter by" from the rest of a sentence.
func listsKeys(p english.Phrase) bool {
	if colon := p.Index(":"); colon >= 0 {
		p = p.Slice(0, colon)
	}
	return !slices.ContainsFunc(chunks(p), func(key chunk) bool {
		return key.Len() > 2 || key.Len() == 2 && english.ParseClause(key.Phrase).HasVerb()
	})
}

// isLabel tells "Refunds: a clerk may..." from "Columns: name, date".
func isLabel(label, rest english.Phrase) bool {
	c := english.ParsePhrase(untilComma(rest))
	own := c.Form == english.Finite && !english.IsPronoun(c.Word(0)) && (english.IsHelper(c.Word(c.Verb)) || english.IsDeterminer(c.Word(0)))
	return !english.ParsePhrase(label).HasVerb() && !markerAt(label, 0).found() && (own || markerAt(rest, 0).found()) && len(Limits(label.String()+": "+rest.String())) == len(Limits(rest.String()))
}

// The most tokens and numbers of a sentence that is analysed. The work grows
// faster than either, and no reading of a longer one could be trusted.
const (
	longestSentence = 100
	mostNumbers     = 14
)

// Readable tells whether each sentence of a text is short enough to be analysed.
func Readable(text string) bool {
	whole, numbers := english.Split(text), 0
	for i := range whole.Tokens {
		if mayOpenNumber(&whole.Tokens[i]) {
			numbers++
		}
	}
	if whole.Len() <= longestSentence && numbers <= mostNumbers {
		return true
	}
	return !slices.ContainsFunc(sentences(whole), func(p english.Phrase) bool {
		return p.Len() > longestSentence || len(quantities(p)) > mostNumbers
	})
}
