package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/internal/words"
)

// longestWording is the maxLength of a wording. One that reaches it may have been cut there.
const longestWording = 1000

// faultOf gives the first check that an English wording of a source fails, or "".
// Vagueness matters only in a text that is tested.
func faultOf(source, wording string, from language, tested bool) fault {
	const growth, allowance = 3, 80
	switch {
	case len(wording) > growth*len(source)+allowance || utf8.RuneCountInString(wording) >= longestWording:
		return tooLong
	case from != inEnglish && isUntranslated(source, wording):
		return notEnglish
	case !slices.Equal(messagesOf(source), messagesOf(wording)):
		return changedMessage
	case !sameNumbers(numbersOf(source, from), numbersOf(wording, inEnglish)):
		return changedNumber
	case from == inEnglish && !sharesWords(source, wording):
		return unrelated
	case !sentence.Readable(source) || !sentence.Readable(wording):
		return tooLong
	case !keepsLimits(source, wording, from):
		return changedLimit
	case !keepsNegations(source, wording, from):
		return changedNegation
	case tested && !keepsVagueness(source, wording, from):
		return lostVagueness
	}
	return ""
}

// message is quoted text, code or an outline's placeholder. A single quotation
// mark counts only where it cannot be an apostrophe.
var message = lazy.Regexp("`([^`]+)`" + `|["“„]([^"“”]+)["”“]|«([^»]+)»|»([^«]+)«|[「『]([^」』]+)[」』]|(<\pL[^<>]*>)|` +
	`(?:^|[\s(])['‘‚]((?:[^'‘’]|\pL['’]\pL)+)['’‘](?:$|[^a-zA-Z])`)

// messagesOf gives each message once, in sorted order.
func messagesOf(text string) []string {
	var messages []string
	for _, match := range message.FindAllStringSubmatch(text, -1) {
		content := words.OneLine(strings.Join(match[1:], ""))
		messages = append(messages, strings.ReplaceAll(content, "’", "'"))
	}
	slices.Sort(messages)
	return slices.Compact(messages)
}

func withoutMessages(text string) string { return message.ReplaceAllString(text, " ") }

func sharesWords(source, wording string) bool {
	content := func(text string) []string {
		var lemmas []string
		for _, word := range wordsOf(text) {
			if !english.IsFunctionWord(word) && !english.IsHelper(word) && !english.IsDeterminer(word) {
				lemmas = append(lemmas, cmp.Or(english.Lemma(word), english.Singular(word)))
			}
		}
		return lemmas
	}
	own := content(source)
	return len(own) == 0 || len(numbersOf(source, inEnglish)) > 0 && len(sentence.Limits(wording)) > 0 ||
		slices.ContainsFunc(content(wording), func(lemma string) bool { return slices.Contains(own, lemma) })
}

// keepsVagueness is false where the engine would ask the author about the source,
// and would ask less about the wording.
func keepsVagueness(source, wording string, from language) bool {
	after := englishDoubts(wording)
	if from != inEnglish {
		return from.reader() == nil || len(from.reader().Doubts(source)) == 0 || len(after) > 0
	}
	before := englishDoubts(source)
	central := func(d sentence.Doubt) bool { return d.Central }
	return len(after) >= len(before) && (slices.ContainsFunc(after, central) || !slices.ContainsFunc(before, central)) &&
		(sentence.OnlyPermits(wording) || !sentence.OnlyPermits(source))
}

func englishDoubts(text string) []sentence.Doubt {
	var doubts []sentence.Doubt
	for _, c := range clausesOf(text, inEnglish) {
		doubts = append(doubts, sentence.VaguenessIn(c.text, text)...)
	}
	return doubts
}

// clause is a condition, or a part of an outcome.
type clause struct {
	text      string
	condition bool
	// negative is true where the outcome, its own or the one that it decides, refuses or denies.
	negative bool
}

// clausesOf parts a text as the engine does, so that a negation in an outcome is
// not taken for one of a limit in its condition.
func clausesOf(text string, in language) []clause {
	var statements []sentence.Statement
	negative := func(outcome string) bool { return sentence.EffectOf(outcome) == sentence.Refuses }
	if reader := in.reader(); reader != nil {
		negative = reader.Refuses
		for _, part := range reader.Sentences(text) {
			statements = append(statements, reader.Read(part))
		}
	} else {
		statements = sentence.Statements(text)
	}
	var clauses []clause
	for _, s := range statements {
		for _, condition := range s.Conditions {
			clauses = append(clauses, clause{condition.Text, true, negative(s.Outcome)})
		}
		outcomes := []string{s.Outcome}
		if in == inEnglish && s.Outcome != "" {
			outcomes = sentence.Parts(s.Outcome)
		}
		for _, outcome := range slices.Concat(outcomes, s.Also, []string{s.Otherwise}) {
			clauses = append(clauses, clause{outcome, false, negative(outcome)})
		}
	}
	return slices.DeleteFunc(clauses, func(c clause) bool { return c.text == "" })
}
