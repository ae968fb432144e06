package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

// Language reads what can be read of a language other than English with a list of its
// common verbs: one condition in a sentence, abilities, and limits written in digits.
type Language struct {
	words english.Lists
	// spaced is false for scripts that put no space between words.
	spaced bool
	// verbLast is true for German, where an infinitive or a condition ends in its verb.
	verbLast bool
	grammar  func() grammar
}

var languages = map[string]func() *Language{
	"de": lazyLanguage("de", true), "es": lazyLanguage("es", true), "pt": lazyLanguage("pt", true), "fr": lazyLanguage("fr", true),
	"ru": lazyLanguage("ru", true), "ja": lazyLanguage("ja", false), "zh-CN": lazyLanguage("zh", false),
}

// LanguageOf returns the reader for a Gherkin language code. It returns nil for
// English, and for an English sentence in a document of another language.
func LanguageOf(code, text string) *Language {
	load := languages[code]
	if load == nil {
		return nil
	}
	p := english.Split(text)
	plainLetters := !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r > unicode.MaxASCII })
	if plainLetters && p.Has("the", "is", "are") && english.Parse(text).Form == english.Finite && !p.Has("der", "die", "das", "el", "la", "le", "o") {
		return nil
	}
	return load()
}

// Say returns one of the language's phrases, with a text in its gap.
func (g *Language) Say(phrase, text string) string {
	return strings.Replace(g.words.Get("phrases").Value(phrase), "…", text, 1)
}

// find returns the longest entry of a list for which a test holds, in lower case.
func (g *Language) find(list string, test func(entry string) bool) (entry, value string) {
	for _, candidate := range g.list(list).Entries() {
		if len(candidate) > len(entry) && test(candidate) {
			entry = candidate
		}
	}
	if entry == "" {
		return "", ""
	}
	return entry, g.list(list).Value(entry)
}

func (g *Language) apart(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return !g.spaced || !unicode.IsLetter(last) || !unicode.IsLetter(first)
}

func (g *Language) starts(text, list string) (entry, value string) {
	return g.find(list, func(entry string) bool {
		return len(text) >= len(entry) && strings.EqualFold(text[:len(entry)], entry) && g.apart(entry, text[len(entry):])
	})
}

func (g *Language) ends(text, list string) (entry, value string) {
	return g.find(list, func(entry string) bool {
		at := len(text) - len(entry)
		return at >= 0 && strings.EqualFold(text[at:], entry) && g.apart(text[:at], entry)
	})
}

// holds matches the starts of words, so that a list need not hold every ending.
func (g *Language) holds(text, list string) (entry, value string) {
	lower := strings.ToLower(text)
	return g.find(list, func(entry string) bool {
		before, _, found := strings.Cut(lower, entry)
		return found && g.apart(before, entry)
	})
}

var earsKeyword = lazy.Regexp(`^(?:WHEN|IF|WHILE|WHERE)\b`)

// Read splits a condition from its outcome, and keeps the author's words.
func (g *Language) Read(text string) Statement {
	text = strings.TrimRight(strings.TrimSpace(text), ".。")
	s := Statement{Text: text, Outcome: text}
	marker, kind := g.starts(text, "markers")
	rest := text[len(marker):]
	keyword := earsKeyword.FindString(text)
	if keyword != "" {
		marker, kind, rest = keyword, strings.ToLower(keyword), text[len(keyword):]
	}
	condition, outcome := g.cut(rest, marker != "")
	if marker == "" && condition == "" {
		condition, outcome = g.cutVerbFirst(text)
		kind = "when"
	}
	if marker == "" && condition == "" {
		outcome, condition, kind = g.cutTrailing(text)
	}
	if condition = strings.Trim(condition, " ,，、"); condition == "" || strings.TrimSpace(outcome) == "" {
		return s
	}
	outcome = strings.TrimLeft(outcome, " ,，、")
	then, _ := g.starts(outcome, "then")
	s.Outcome = strings.TrimLeft(outcome[len(then):], " ,，、")
	s.Conditions, s.Formula = []Condition{{Text: condition, Trigger: true, Event: kind == "when"}}, Formula{Operator: Leaf}
	if keyword != "" {
		g.plainEARS(&s, kind)
	}
	return s
}

func (g *Language) cut(text string, marked bool) (condition, outcome string) {
	for _, keyword := range append([]string{"THEN", "THE "}, g.words.Get("keywords").Entries()...) {
		if before, after, found := strings.Cut(text, keyword); found && marked {
			return before, after
		}
	}
	for _, ending := range g.words.Get("endings").Entries() {
		if before, after, found := strings.Cut(text, ending); found && !strings.Contains(before, "。") {
			return before, after
		}
	}
	if marked && g.spaced {
		if condition, outcome = g.cutAtMainClause(text); condition != "" {
			return condition, outcome
		}
	}
	comma := ", "
	if !g.spaced {
		comma = "，"
	}
	if before, after, _ := strings.Cut(text, comma); marked && strings.Count(text, comma) == 1 && !strings.Contains(before, ". ") && balanced(before) {
		return before, after
	}
	return "", ""
}

// cutTrailing finds a condition that ends a sentence with no other pause in it.
func (g *Language) cutTrailing(text string) (outcome, condition, kind string) {
	for _, marker := range g.words.Get("trailing markers").Entries() {
		before, after, found := strings.Cut(text, " "+marker+" ")
		before = strings.TrimSuffix(before, ",")
		last, _ := g.ends(before, "before no condition")
		if found && last == "" && !strings.ContainsAny(before+after, ";:()") && g.listsOnly(before) && g.listsOnly(after) && !strings.Contains(text, ". ") && len(strings.Fields(before)) > 2 && len(strings.Fields(after)) > 1 {
			return before, after, g.words.Get("trailing markers").Value(marker)
		}
	}
	return "", "", ""
}

// listsOnly tells whether each comma of a clause is one of a list of nouns.
func (g *Language) listsOnly(clause string) bool {
	parts := strings.Split(clause, ", ")
	if len(parts) == 1 {
		return true
	}
	verbs := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !g.hasFinite(part) })
	return len(verbs) == 1 && g.Joins(parts[len(parts)-1]) && !g.mentions(clause, "subordinators")
}

// Refuses tells whether an outcome turns something down.
func (g *Language) Refuses(outcome string) bool {
	entry, _ := g.holds(outcome, "refusals")
	return entry != ""
}

// Doubts finds the language's common vague words, and placeholders.
func (g *Language) Doubts(text string) []Doubt {
	entry, kind := g.holds(text, "vague")
	if p := english.Split(text); p.Has("tbd", "tbc") {
		entry, kind = "TBD", "placeholder"
	}
	if entry == "" || kind != "placeholder" && strings.ContainsAny(text, "0123456789") {
		return nil
	}
	problem, ask, _ := strings.Cut(asks.Value(kind), " | ")
	central := g.spaced && len(strings.Fields(text)) <= 6 && kind != "list"
	return []Doubt{{Words: entry, Kind: kind, Term: entry, Central: central, Problem: problem, Ask: strings.ReplaceAll(ask, "SUBJECT", "it")}}
}

// IsProcess tells whether a criterion is about how the work is done.
func (g *Language) IsProcess(text string) bool {
	entry, _ := g.holds(text, "process")
	return entry != ""
}

// Sentences splits a criterion where a further sentence has a condition, an
// ability or a limit of its own.
func (g *Language) Sentences(text string) []string {
	var found []string
	anyone := g.ActorOf("", "")
	for i, phrase := range sentences(english.Split(text)) {
		if next := phrase.String(); i == 0 || len(g.ReadFor(next, anyone).Conditions) > 0 || len(g.Attempts(next, anyone)) > 0 || len(g.Limits(next)) > 0 {
			found = append(found, next)
		} else {
			found[len(found)-1] += map[bool]string{true: ". ", false: "。"}[g.spaced] + next
		}
	}
	if len(found) < 2 {
		return []string{text}
	}
	return found
}

// Joins tells whether a condition holds more than one.
func (g *Language) Joins(condition string) bool {
	entry, _ := g.find("joins", func(entry string) bool {
		if g.spaced {
			entry = " " + entry + " "
		}
		return strings.Contains(strings.ToLower(condition), entry)
	})
	return entry != ""
}

// Lower starts a sentence in lower case, where its first word is surely no name.
func (g *Language) Lower(text string) string {
	for _, list := range []string{"openers", "articles", "markers", "prepositions"} {
		if entry, _ := g.starts(text, list); entry != "" && !strings.HasPrefix(text[len(entry):], "-") {
			return entry + text[len(entry):]
		}
	}
	first, _, _ := strings.Cut(text, " ")
	if endings := g.words["infinitive endings"]; endings != nil && !g.verbLast && len(first) > 5 && slices.ContainsFunc(endings.Entries(), func(ending string) bool { return strings.HasSuffix(first, ending) }) {
		return english.LowerFirst(text)
	}
	return text
}
