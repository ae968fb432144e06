package sentence

import (
	"slices"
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
	// label counts the tokens before the list that go with it: a colon.
	label int
	// files is true where the values are types of file that are taken or turned down.
	files bool
	// barred is true where the values are the ones that a field must not have.
	barred bool
	// varied is the thing whose values stand in brackets after it.
	varied string
}

// Setting says that the thing which varies has a value, or returns "" where the
// clause names no such thing.
func (c Choice) Setting(value string) string {
	if c.varied == "" {
		return ""
	}
	return english.Join(c.varied, "is", value)
}

// With rewrites the clause with one value in place of the list.
func (c Choice) With(value string) string {
	text := english.Split(c.clause.Replace(c.start-c.label, c.end, value))
	noun := c.start - c.label - 1
	for count := noun - 1; c.label > 0 && count >= noun-3 && count > 0; count-- { // "5 levels: A" becomes "the level A".
		if c.clause.At(count).Kind == english.Number || spelled(c.clause.Word(count)) > 1 {
			text = english.Split(c.clause.Replace(count, c.end, english.Join("the", c.clause.Slice(count+1, noun).String(), english.Singular(c.clause.At(noun).Text), value)))
		}
	}
	if only := text.Index("only"); only >= 0 {
		text = english.Split(text.Replace(only, only+1, ""))
	}
	if both := text.Index("both"); both >= 0 && both == c.start-1 {
		return text.Replace(both, both+1, "")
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
	if choice, found := subjectChoice(c); found && condition {
		return choice, true
	}
	for _, read := range []func(english.Clause) (Choice, bool){variedChoice, bracketedChoice, slashedChoice, quotedChoice, fileTypeChoice} {
		if choice, found := read(c); found && !condition {
			return choice, true
		}
	}
	if condition && c.HasVerb() { // "a PNG or GIF file is dropped"
		subject := english.Clause{Phrase: c.Phrase, Main: -1}
		if link := c.Slice(0, c.Verb).Index("or"); link > 0 && !c.Denies() {
			if choice, found := listAround(subject, link); found && choice.Name != "" {
				choice.Words = c.Slice(choice.start, choice.end).String()
				return choice, true
			}
		}
	}
	for link := max(c.Main, 0) + 2; link < c.Len()-1; link++ {
		if !c.Is(link, "or", "and") && (!c.Is(link, ",") || c.From(link).Has("or", "and") || !c.From(link+1).Has(",") && (!c.Is(link-2, ":") || link+2 < c.Len())) || c.At(link).Nested {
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
		return i > c.Main && i < c.Len() && !c.At(i).Nested && (english.IsNoun(c.At(i)) || c.At(i).Kind == english.Number || c.At(i).Text == "A" || english.Capitalised(c.At(i)) && !c.Is(i, "and", "or", "the", "an") || c.Is(i, "other", "none") && c.Is(i-1, "or", ",") && i == c.Len()-1 || english.IsAdverb(c.Word(i)) && strings.HasSuffix(c.Word(i), "ly") && !c.Is(i, "only"))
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
		if !value.Is(0, "etc") {
			c.Values = append(c.Values, value.String())
		}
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
	able := (abilities.In(lead) || clause.Modal == "can") && (alternative || lead.Is(c.start-1, "by", "as")) && (lead.Is(c.start-1, "by", "as", "in", "with", "via", "to", "from", "using", "through", "on") || len(c.Values) > 2 && c.end == clause.Len())
	switch {
	case lead.From(clause.Main+1).Has("that", "who", "which", ",", "so"), slices.ContainsFunc(c.Values, func(value string) bool {
		return english.IsGerund(english.Split(value).Word(0)) != english.IsGerund(english.Split(c.Values[0]).Word(0))
	}):
		return false
	case clause.Passive && !condition && english.IsParticiple(english.Split(c.Values[len(c.Values)-1]).Word(0)) && !english.IsParticiple(english.Split(c.Values[0]).Word(0)):
		return false // "are shown in red and logged"
	case len(Limits(c.Words)) > 0, clause.Is(c.start-1, "between") && verb != "picks", clause.Denies() && !able && !demanded && verb == "":
		return false
	case !alternative && !opened && verb != "uses" && !slices.ContainsFunc(c.Values, func(value string) bool { return !namesField(value) }):
		return false // "accepts email and password" takes them together.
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
	if clause.Is(c.start-1, ":") && clause.Form == english.Finite && english.IsNoun(clause.At(c.start-2)) {
		c.label = 1
	}
	open = open || clause.From(c.start).Has("etc", "others", "more") || namesWork(english.Split(c.Values[0]).Word(0))
	c.Closed = !condition && !open && !clause.Denies() && (demanded || opened && opener.Value == "drop" && clause.Lemma == "be" || verb == "takes" && direct || lead.Has("only", "allowed", "accepted", "valid", "permitted"))
	c.barred = !condition && demanded && clause.Denies()
	c.Picked = !condition && !clause.Denies() && (verb == "picks" || demanded || opened)
	c.Name = c.name(clause)
	c.files = c.Name == "format" && c.Closed && clause.Form == english.Fragment
	return true
}

func namesField(value string) bool {
	head := english.HeadWord(value)
	return fieldNouns.HasNoun(head) && !valueWords.Get("kinds").HasNoun(head) || units.Has(head)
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
			if strings.HasPrefix(listed, ".") {
				return "." + strings.ToLower(outsider)
			}
			return outsider
		}
	}
	return ""
}

// Field returns what the values are entered as, where the clause says "the size
// must be S or M". It is "" for any other clause.
func (c Choice) Field() string {
	clause := english.ParsePhrase(c.clause)
	if clause.Lemma != "be" || !clause.HasVerb() || !c.Closed && !c.barred || c.end < c.clause.Len() || c.clause.Slice(clause.Main+1, c.start).Has("for", "in", "to", "as") {
		return ""
	}
	subject := clause.Subject()
	switch {
	case !english.IsPlural(subject):
	case clause.Modal != "must" || !clause.Rest().Is(0, "one") || english.Split(subject).Has("and"):
		return "" // "Uploads must be PDF or PNG" says what they are, and names no field.
	case !clause.Is(0, "the"):
		subject = english.Indefinite(subject)
	}
	return english.Definite(subject)
}

// Entering says that a value is entered, and names what is then taken or turned
// down. It fails for a clause that is not about taking inputs.
func (c Choice) Entering(value, system string) (input, object string, found bool) {
	if field := c.Field(); field != "" {
		return english.Be(field, value), field, true
	}
	if c.files {
		return english.Join(system, "is given a file of the type", value), "the file", true
	}
	clause := english.Parse(c.With(value))
	subject := english.Definite(clause.Subject())
	if clause.Form == english.Imperative {
		subject = system
	}
	judges := clause.Lemma == "accept" || clause.Lemma == "reject" || clause.Lemma == "refuse"
	if !judges || clause.Passive || clause.Denies() || english.IsPerson(english.HeadWord(subject)) || clause.From(clause.Main).Has("with", "to") || subject == "" {
		return "", "", false
	}
	return english.Be(subject, "given", clause.Rest().String()), "the input", true
}
