package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Column says what a table's column holds, by its header: from, event, to, guard,
// allowed, outcome, action, values, remark, or "" for any other.
func Column(header string) string {
	return valueWords.Get("columns").Value(strings.Trim(header, " ?:"))
}

// Cell says whether a table's cell means yes, no or any, or is a mark that may
// mean either of the first two. It returns "" otherwise.
func Cell(cell string) string {
	if cell = strings.TrimSpace(strings.ReplaceAll(cell, "\ufe0f", "")); cell == "" {
		return "any"
	}
	return valueWords.Get("cells").Value(cell)
}

// CellLimit reads a cell that holds a range and nothing else: "10-49", "over 5 kg".
func CellLimit(cell string) (Limit, bool) {
	limits := Limits(cell)
	if len(limits) != 1 || limits[0].start > 0 || limits[0].end < limits[0].clause.Len() || limits[0].syntax == "" {
		return Limit{}, false
	}
	return limits[0], true
}

// IsRole tells whether a label names a kind of person.
func IsRole(label string) bool { return english.IsPerson(english.HeadWord(label)) }

// AnnouncesRule tells whether a sentence says that one thing follows from others.
func AnnouncesRule(lead string) bool { return valueWords.Get("before a rule").In(english.Split(lead)) }

// Offers tells whether a sentence introduces options to pick from.
func Offers(lead string) bool { return valueWords.Get("before options").In(english.Split(lead)) }

// PointsToValues tells whether a criterion takes its values from a table elsewhere.
func PointsToValues(text string) bool {
	_, found := pointer(english.Split(text))
	return found
}

// pointer finds "one of the currencies in the table below".
func pointer(p english.Phrase) (english.Match, bool) {
	matches := valueWords.Get("pointers").All(p)
	if len(matches) == 0 {
		return english.Match{}, false
	}
	match := matches[0]
	for p.Is(match.Start-1, "listed", "given", "shown", "named") {
		match.Start--
	}
	noun := match.Start - 1
	if !english.IsPlural(p.Word(noun)) && !p.Is(noun, "those") {
		return match, false
	}
	for match.Start = noun; english.IsAdjective(p.Word(match.Start-1)) || english.IsParticiple(p.Word(match.Start-1)) || p.Is(match.Start-1, "the", "of", "one", "any", "each", "all"); {
		match.Start--
	}
	match.Value = english.Singular(p.Word(noun))
	return match, true
}

// Placeholders finds only "TBD" and its kin, for text that is data and not prose.
func Placeholders(text string) []Doubt {
	return slices.DeleteFunc(Vagueness(text), func(d Doubt) bool { return d.Kind != "placeholder" })
}

// ThingWithStates names what a state table or diagram is about, from the first
// text that tells: "order life cycle" gives "the order".
func ThingWithStates(texts ...string) string {
	for _, text := range texts {
		p := english.Split(text).Trim()
		if c := english.ParsePhrase(p); c.Form == english.Finite && clauseWords.Get("transition verbs").Has(c.Lemma) && !clauseWords.Get("state nouns").In(english.Split(c.Subject())) {
			return english.Definite(english.Indefinite(c.Subject()))
		}
		for _, match := range valueWords.Get("words for states").All(p) {
			if owner := ownerOfStates(p, match); owner != "" {
				return owner
			}
			before := match.Start
			for before > 0 && p.At(before-1).Kind == english.Symbol { // "Orders / states"
				before--
			}
			thing := p.Slice(before-1, before)
			if p.Is(match.End, "of", "for") {
				thing = p.From(match.End + 1)
				thing = thing.Slice(0, min(english.Head(thing)+1, 2))
			}
			if last := thing.Word(thing.Len() - 1); thing.At(thing.Len()-1).Kind != english.Symbol && !english.IsFunctionWord(last) && !english.IsGerund(last) && !english.IsParticiple(last) && !english.IsAdjective(last) {
				return "the " + english.Singular(strings.TrimSuffix(english.LowerFirst(english.Bare(thing.String())), "'s"))
			}
		}
	}
	return "the system"
}

// ownerOfStates finds the subject of "a paper follows this life cycle", or gives "".
func ownerOfStates(p english.Phrase, states english.Match) string {
	verb := p.Index("follows", "follow", "has", "have")
	if verb < 1 || verb > 3 || verb > states.Start || !p.Is(states.Start-1, "this", "these", "following") || p.Is(states.End, "of", "for") {
		return ""
	}
	subject := english.Bare(p.Slice(0, verb).String())
	if head := english.HeadWord(subject); english.IsFunctionWord(p.Word(verb-1)) || english.IsPronoun(head) || english.IsMachine(head) || clauseWords.Get("state nouns").HasNoun(head) {
		return ""
	}
	return english.Definite(english.Indefinite(english.LowerFirst(subject)))
}

// NamesOption tells the label of "Browser: Chrome, Firefox", which takes one of its
// values, from that of "Columns: name, date".
func NamesOption(label string) bool {
	p := english.Split(label)
	return p.Len() <= 2 && !english.IsPlural(label) && (valueWords.Get("kinds").Has(p.Word(p.Len()-1)) || valueWords.Get("options").Has(p.Word(p.Len()-1)))
}

// IsNoState tells whether a To cell says that the transition does not happen.
func IsNoState(cell string) bool {
	return cell == "" || Cell(cell) == "no" || valueWords.Get("no state").Value(strings.Trim(cell, "()")) != ""
}

var asBareCommas = strings.NewReplacer(", or ", ",", " or ", ",", ", ", ",", " / ", ",")

// StatesIn lists the states of a From cell. It returns none for "Any".
func StatesIn(cell string) []string {
	if Cell(cell) == "any" || english.Split(cell).Is(0, "any", "all") && english.Split(cell).Len() <= 2 {
		return nil
	}
	return strings.FieldsFunc(asBareCommas.Replace(cell), func(r rune) bool { return r == ',' })
}

// IsRuleLabel tells a header such as "R1" or "Rule 2".
func IsRuleLabel(header string) bool {
	name := strings.TrimRight(strings.ToLower(header), "0123456789")
	return len(name) < len(header) && slices.Contains([]string{"", "r", "rule", "tc", "case", "t", "test", "#"}, strings.Trim(name, " -"))
}
