package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// FieldRule is a demand on what is entered in a field.
type FieldRule struct {
	Kind FieldKind
	// Fields name the fields, with their article.
	Fields []string
	// Scope is the words that limit where a value must be unique, or given.
	Scope string
	// Format names a known format, for which Valid and Invalid hold samples. The
	// first of each is the plainest. Valid is empty where the sentence asks for more
	// than the format.
	Format         string
	Valid, Invalid []string
}

// FieldKind is the sort of demand on a field.
type FieldKind string

// The sorts of demand.
const (
	Required  FieldKind = "required"
	Optional  FieldKind = "optional"
	Unique    FieldKind = "unique"
	Formatted FieldKind = "format"
	// Sided takes the values on one side of zero, of now, or of another date. Valid and
	// Invalid name the sides.
	Sided FieldKind = "sided"
	// Containing needs a character of the class that the rule's Format names.
	Containing FieldKind = "containing"
)

var (
	fieldNouns = valueWords.Get("fields")
	formats    = valueWords.Get("formats")
)

// ReadFieldRule reads "the title is required", "the name must be unique" and
// "the address must be a valid URL".
func ReadFieldRule(text string) (FieldRule, bool) {
	c := english.Parse(text)
	for _, read := range []func(english.Clause) (FieldRule, bool){readPresence, readUniqueness} {
		if rule, found := read(c); found {
			return rule, true
		}
	}
	if !c.HasVerb() {
		return FieldRule{}, false
	}
	rule, subject := FieldRule{}, english.Split(c.Subject())
	predicate := c.From(c.Main)
	if c.Lemma == "be" && c.Form == english.Finite {
		predicate = c.Rest()
	}
	if predicate.Is(0, "a", "an", "both", "all") {
		predicate = predicate.From(1)
	}
	if predicate.Is(0, "required", "mandatory", "compulsory") && predicate.Is(1, "for", "on", "in", "with") && predicate.Is(2, "every", "each", "all") && predicate.Len() <= 5 && !c.Negated {
		// "For every submission" makes no exception. The rule is then one on a known field, whatever its article.
		return ruleOn(Required, subject, false)
	}
	bare := predicate.Len() == 1 || predicate.Is(1, "field", "fields") && predicate.Len() == 2
	class, classed := classIn(c.Rest())
	switch {
	case classed && c.Modal == "must" && !c.Negated && (c.Lemma == "have" || c.Lemma == "contain" || c.Lemma == "include") && fieldNouns.HasNoun(english.HeadWord(c.Subject())):
		rule.Kind, rule.Format = Containing, class
	case rule.readSide(c, predicate):
	case predicate.Is(0, "required", "mandatory", "compulsory") && bare && !c.Negated, c.Negated && c.Modal != "" && predicate.Len() <= 3 && predicate.Is(predicate.Len()-1, "empty", "blank"):
		rule.Kind = Required
	case predicate.Is(0, "optional") && bare && !c.Negated, predicate.Is(0, "required", "mandatory") && bare && c.Negated:
		rule.Kind = Optional
	case predicate.Is(0, "unique") && !c.Negated && (predicate.Len() == 1 || english.IsPreposition(predicate.Word(1))):
		rule.Kind, rule.Scope = Unique, predicate.From(1).String()
	case c.Negated || !rule.readFormat(c):
		return FieldRule{}, false
	case !havingVerbs.Has(c.Lemma) && c.Lemma != "match" && c.Lemma != "follow" && c.Lemma != "use":
		subject = english.Split(rule.Format)
	}
	for _, part := range chunks(subject) {
		field := english.Definite(part.String())
		known := fieldNouns.HasNoun(english.HeadWord(field)) || part.Is(0, "the") && part.Len() <= 4 && !english.IsMachine(english.HeadWord(field)) || part.At(part.Len()-1).Kind == english.Quoted || c.Has("field", "fields", "empty", "blank") || rule.Kind == Formatted || isFieldLabel(part.Phrase)
		if !known || part.Has("all", "no") || part.Len() == 0 || part.Len() > 6 {
			return FieldRule{}, false
		}
		rule.Fields = append(rule.Fields, field)
	}
	return rule, len(rule.Fields) > 0
}

// isFieldLabel tells the "Client" of "Client is required". Prose would give such a noun an
// article, so it is the label of a form. "Admin" may mean rights instead.
func isFieldLabel(p english.Phrase) bool {
	word := p.Word(0)
	person := english.IsPerson(word) && !english.IsPronoun(word) && !strings.Contains(word, "admin") && word != "superuser"
	return p.Len() == 1 && !english.IsPlural(word) && (person || valueWords.Get("labels of a field").Has(word))
}

// readSide reads "must be positive", "cannot be in the past" and "must be after the start date".
func (r *FieldRule) readSide(c english.Clause, predicate english.Phrase) bool {
	head := english.HeadWord(c.Subject())
	if c.Lemma != "be" || c.Modal == "" || c.Modal == "can" && !c.Negated || c.Has("will") || !measures.HasNoun(head) && !fieldNouns.HasNoun(head) && !limitWords.Get("sums").HasNoun(head) {
		return false
	}
	side := ""
	if match, found := valueWords.Get("sides").At(predicate, 0); found && (match.End == predicate.Len() || match.End == predicate.Len()-1 && predicate.Is(match.End, "number", "integer", "value", "amount", "date")) {
		side = match.Value
	}
	other := predicate.From(1)
	if predicate.Is(1, "than") {
		other = predicate.From(2)
	}
	if other.Len() <= 3 && other.Is(other.Len()-1, "date", "time") {
		moment := other.String()
		if !other.Is(0, "today's", "tomorrow's", "yesterday's") {
			moment = english.Definite(moment)
		}
		later, earlier := "after "+moment, "before "+moment
		if predicate.Is(0, "after", "later") {
			side = later + " | " + earlier
		} else if predicate.Is(0, "before", "earlier") {
			side = earlier + " | " + later
		}
	}
	inside, outside, found := strings.Cut(side, " | ")
	if !found {
		return false
	}
	if c.Negated {
		inside, outside = outside, inside
	}
	r.Kind, r.Valid, r.Invalid = Sided, strings.Split(inside, " ; "), strings.Split(outside, " ; ")
	return true
}

func (r *FieldRule) readFormat(c english.Clause) bool {
	rest := c.Rest()
	holds := (c.Modal == "must" || c.Lemma == "be") && (havingVerbs.Has(c.Lemma) || c.Lemma == "match" || c.Lemma == "follow" || c.Lemma == "use")
	if r.readDatePattern(rest) && holds || r.readCharacters(c) {
		return true
	}
	checks := c.Lemma == "validate" && !c.Passive && !rest.Has("and", ",")
	demands := holds && rest.Has("valid", "well-formed", "format") && rest.Len() <= 7 && !rest.Has("and", "or")
	matches := formats.All(rest)
	if len(matches) == 0 && rest.Has("format") {
		matches = formats.All(english.Split(c.Subject()))
	}
	if !checks && !demands || len(matches) == 0 || matches[0].Value == "date" && rest.Has("format") && !rest.Has("iso") {
		return false
	}
	r.Kind, r.Format = Formatted, matches[0].Value
	valid, invalid, _ := strings.Cut(valueWords.Get("samples").Value(r.Format), " | ")
	r.Valid, r.Invalid = strings.Split(valid, " ; "), strings.Split(invalid, " ; ")
	for i, token := range rest.Tokens {
		named := slices.ContainsFunc(formats.All(rest), func(m english.Match) bool { return i >= m.Start && i < m.End })
		if !named && !valueWords.Get("around a format").Has(token.Lower) { // "a valid UK phone number" may rule out the sample.
			r.Valid = nil
		}
	}
	return true
}

// readDatePattern makes its samples from "DD/MM/YYYY".
func (r *FieldRule) readDatePattern(p english.Phrase) bool {
	for _, token := range p.Tokens {
		pattern := strings.ToUpper(strings.Trim(token.Text, "`\"'"))
		date := func(year, month, day string) string {
			return strings.NewReplacer("YYYY", year, "MM", month, "DD", day).Replace(pattern)
		}
		if len(pattern) == len("YYYY-MM-DD") && len(date("", "", "")) == len("--") && p.Len() <= 5 {
			r.Kind, r.Format = Formatted, "date"
			r.Valid, r.Invalid = []string{date("2025", "03", "14"), date("2024", "02", "29")}, []string{date("2025", "14", "03"), date("2025", "02", "29")}
			return true
		}
	}
	return false
}

// readCharacters makes its samples from "may contain only letters and digits".
func (r *FieldRule) readCharacters(c english.Clause) bool {
	if !c.Has("only") || !havingVerbs.Has(c.Lemma) || c.Lemma == "be" {
		return false
	}
	valid := ""
	for _, token := range c.Rest().Tokens {
		sample := valueWords.Get("characters").Value(token.Lower)
		if sample == "" && !slices.Contains([]string{"only", "of", "and", "or", ",", "characters"}, token.Lower) {
			return false
		}
		valid += strings.ReplaceAll(sample, "SPACE", " ")
	}
	if valid == "" {
		return false
	}
	if !strings.ContainsAny(valid[len(valid)-1:], "abc123") { // A mark may be refused at the end.
		valid += valid[:1]
	}
	r.Kind, r.Format, r.Valid, r.Invalid = Formatted, "text", []string{valid}, []string{valid + "!"}
	return true
}
