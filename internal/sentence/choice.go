package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Choice is a list of values in a clause, each of which is a case of its own.
type Choice struct {
	// Name is what the values are of: "format".
	Name   string
	Values []string
	// Closed is true where the list holds every input that is allowed.
	Closed bool
	// Picked is true where a user picks one of the values, as an option.
	Picked bool
	// Words are the author's words for the list.
	Words string

	clause     english.Phrase
	start, end int
}

// With rewrites the clause with one value in place of the list.
func (c Choice) With(value string) string {
	text := english.Split(c.clause.Replace(c.start, c.end, value))
	if only := text.Index("only"); only >= 0 {
		text = english.Split(text.Replace(only, only+1, ""))
	}
	return text.String()
}

var (
	choiceOpeners = valueWords.Get("before a choice")
	choiceVerbs   = valueWords.Get("verbs of choice")
	openLists     = valueWords.Get("open lists")
	fileTypes     = valueWords.Get("file types")
)

// longestValue is the most tokens that one value in a sentence may have.
const longestValue = 3

// ReadChoice finds a list of alternatives in a clause. In a condition, any
// list with "or" is one; in an outcome, the verb must make it a list of inputs.
func ReadChoice(text string, condition bool) (Choice, bool) {
	c := english.Parse(text)
	if c.Form == english.Fragment && !c.Has(":") {
		return Choice{}, false
	}
	for link := max(c.Main, 0) + 2; link < c.Len()-1; link++ {
		if !c.Is(link, "or", "and") && !(c.Is(link, ",") && !c.From(link).Has("or", "and") && c.From(link+1).Has(",")) || c.At(link).Nested {
			continue
		}
		choice, found := listAround(c, link)
		if found && choice.classify(c, c.Is(link, "or"), condition) {
			return choice, true
		}
	}
	return Choice{}, false
}

// listAround collects the values on both sides of a link.
func listAround(c english.Clause, link int) (Choice, bool) {
	isValue := func(i int) bool {
		return i > c.Main && i < c.Len() && !c.At(i).Nested && (english.IsNoun(c.At(i)) || c.At(i).Kind == english.Number || c.At(i).Text == "A" || english.IsAdverb(c.Word(i)) && strings.HasSuffix(c.Word(i), "ly") && !c.Is(i, "only"))
	}
	choice := Choice{clause: c.Phrase}
	var before []english.Phrase
	end := link
	if c.Is(link-1, ",") {
		end--
	}
	for {
		start := end
		for isValue(start - 1) {
			start--
		}
		if start == end {
			return choice, false
		}
		before, choice.start = append([]english.Phrase{c.Slice(start, end)}, before...), start
		if !c.Is(start-1, ",") {
			break
		}
		end = start - 1
	}
	values := before
	for next := link; next == link || c.Is(next, ",") && c.Is(link, ","); next = choice.end {
		for choice.end = next + 1; isValue(choice.end); {
			choice.end++
		}
		values = append(values, c.Slice(next+1, choice.end))
	}
	return choice, choice.takeValues(values)
}

// takeValues leaves the words that the values share outside the list: "files"
// in "PDF or PNG files".
func (c *Choice) takeValues(values []english.Phrase) bool {
	last := len(values) - 1
	named := func(p english.Phrase, i int) bool {
		return p.At(i).Kind != english.Word || p.At(i).Text != p.Word(i)
	}
	single := true
	for _, value := range values[1:last] {
		single = single && value.Len() == 1
	}
	if first := values[0]; first.Len() > 1 && named(first, first.Len()-1) && !named(first, first.Len()-2) && named(values[1], 0) {
		c.start, values[0] = c.start+first.Len()-1, first.From(first.Len()-1)
	}
	if tail := values[last]; single && values[0].Len() == 1 && tail.Len() > 1 && (!named(tail, 1) && named(tail, 0) || valueWords.Get("kinds").HasNoun(tail.Word(tail.Len()-1)) || values[0].At(0).Kind == english.Number) {
		c.end, values[last], c.Name = c.end-tail.Len()+1, tail.Slice(0, 1), english.Singular(tail.Word(tail.Len()-1))
	}
	for _, value := range values {
		_, compares := suffixes.At(english.Split("or "+value.String()), 0)
		if value.Len() == 0 || value.Len() > longestValue || compares || value.Len() > 1 && len(values) == 2 && !named(value, 0) && values[0].Len() != values[1].Len() {
			return false
		}
		c.Values = append(c.Values, value.String())
	}
	next := c.clause.At(c.end)
	return !english.IsHelper(next.Lower) && !english.IsDeterminer(next.Lower) && !c.clause.Is(c.end, "and", "or")
}

func (c *Choice) classify(clause english.Clause, alternative, condition bool) bool {
	c.Words = clause.Slice(c.start, c.end).String()
	opener, opened := choiceOpeners.Before(clause.Phrase, c.start)
	_, open := openLists.Before(clause.Phrase, c.start)
	lead := clause.Slice(0, c.start)
	verb := choiceVerbs.Value(clause.Lemma)
	if capability, ok := ReadCapability(clause.String()); ok {
		verb = choiceVerbs.Value(english.Split(capability.Action).Word(0))
	}
	demanded := clause.Lemma == "be" && (clause.Modal == "must" || lead.Has("only")) && c.start-clause.Main <= 3 && alternative && !english.IsMachine(english.HeadWord(clause.Subject()))
	direct := verb != "" && !clause.Passive && c.start-clause.Main <= 5 && !lead.From(clause.Main+1).Has("for", "with", "of", "in", "and", "that", "when")
	able := abilities.In(lead) && (alternative || lead.Is(c.start-1, "by", "as")) && english.IsPreposition(lead.Word(c.start-1))
	switch {
	case len(Limits(c.Words)) > 0, clause.Is(c.start-1, "between") && verb != "picks", clause.Denies() && !able && verb == "":
		return false
	case condition:
		if !alternative || clause.Denies() {
			return false
		}
	case open && verb == "", !opened && !demanded && !direct && !able:
		return false
	}
	if opened && opener.Value == "drop" {
		c.start = opener.Start
	}
	open = open || clause.From(c.end).Has("etc", "others", "more")
	c.Closed = !condition && !open && !clause.Denies() && (demanded || opened && opener.Value == "drop" && clause.Lemma == "be" || verb == "takes" && direct || lead.Has("only", "allowed", "accepted", "valid", "permitted"))
	c.Picked = !condition && (verb == "picks" || demanded || opened)
	c.Name = c.name(clause)
	return true
}

func (c Choice) name(clause english.Clause) string {
	typed := true
	for _, value := range c.Values {
		typed = typed && fileTypes.Has(strings.ToLower(strings.Trim(value, "`.\"")))
	}
	before := clause.Slice(0, c.start).Trim()
	for english.IsFunctionWord(before.Word(before.Len()-1)) && before.Len() > clause.Main+1 {
		before = before.Slice(0, before.Len()-1)
	}
	switch last := before.At(before.Len() - 1); {
	case typed:
		return "format"
	case c.Name != "":
		return c.Name
	case (clause.Lemma == "be" || clause.Lemma == "come") && clause.HasVerb() && !english.IsPronoun(english.HeadWord(clause.Subject())):
		return english.Singular(english.HeadWord(clause.Subject()))
	case last.Kind == english.Word && english.IsNoun(last) && (before.Len() > clause.Main+1 || clause.Form == english.Fragment) && (clause.Is(before.Len(), ":", "of", "from") || valueWords.Get("kinds").HasNoun(last.Lower)):
		return english.Singular(last.Lower)
	}
	return "option"
}

// Outsider returns a value that is not in the list, or "" where none is known to fit.
func Outsider(values []string) string {
	listed := strings.ToLower(strings.Join(values, " "))
	if !fileTypes.Has(strings.ToLower(strings.Trim(values[0], "`.\""))) {
		return ""
	}
	for _, outsider := range []string{"EXE", "BMP", "ODT"} {
		if !strings.Contains(listed, strings.ToLower(outsider)) {
			return outsider
		}
	}
	return ""
}

// LeadIn says what a list that stands under a sentence is.
type LeadIn int

// The kinds of lead-in.
const (
	// Contents are all there at once: "the receipt shows:".
	Contents LeadIn = iota
	// Cases each stand alone: "the system supports:".
	Cases
	// Inputs are cases, and nothing else is allowed: "the status is one of:".
	Inputs
	// Predicates each complete the sentence: "the worker shall:".
	Predicates
	// AllOf and AnyOf are conditions: "an order ships if:".
	AllOf
	AnyOf
)

// ReadLeadIn classifies a list by the sentence that introduces it.
func ReadLeadIn(text string, items []string) LeadIn {
	c := english.Parse(text)
	last := c.Word(c.Len() - 1)
	verbs, clauses := 0, 0
	for _, item := range items {
		p := english.Parse(item)
		if english.IsVerb(p.Word(0)) {
			verbs++
		}
		if p.HasVerb() {
			clauses++
		}
	}
	markers := findMarkers(english.Split(c.String() + " x"))
	switch {
	case len(markers) > 0 && clauses*2 > len(items) && (markers[len(markers)-1].End == c.Len() || c.From(markers[len(markers)-1].End).Has("following", "these", "all", "any")):
		if c.Has("any", "either", "one") || english.Split(items[0]).Trim().Is(english.Split(items[0]).Trim().Len()-1, "or") {
			return AnyOf
		}
		return AllOf
	case (english.IsHelper(last) || last == "to" || last == "not") && verbs*2 > len(items):
		return Predicates
	case c.Has("one") && c.Has("of") && c.Lemma == "be", c.Has("only", "allowed", "accepted", "permitted", "valid") && (choiceVerbs.Has(c.Lemma) || !c.HasVerb() || c.Lemma == "be"):
		return Inputs
	case choiceVerbs.Has(c.Lemma) && !c.Passive && !strings.Contains(strings.Join(items, ""), ":"), refusals.Has(c.Lemma), refusals.Has(last):
		return Cases
	}
	return Contents
}

// Completed puts one item into the sentence that introduces its list.
func Completed(lead, item string) string {
	p := english.Split(lead).Trim()
	words := english.Split(item).Trim()
	if words.Is(words.Len()-1, "and", "or") {
		words = words.Slice(0, words.Len()-1).Trim()
	}
	if following := p.Index("following", "these"); following > 0 {
		start := following
		for p.Is(start-1, "the", "of", "one", "any", "all", "each", "only", "exactly") {
			start--
		}
		end := following + 1
		for english.IsNoun(p.At(end)) {
			end++
		}
		return p.Replace(start, end, words.String())
	}
	if p.Is(p.Len()-1, "of") && p.Is(p.Len()-2, "one", "any") {
		p = p.Slice(0, p.Len()-2)
	}
	return english.Join(p.String(), words.String())
}
