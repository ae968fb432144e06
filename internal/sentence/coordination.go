package sentence

import (
	"slices"

	"github.com/qagen/qagen/internal/english"
)

// chunk is the words between two links.
type chunk struct {
	english.Phrase
	link  string
	comma bool
}

func chunks(p english.Phrase) []chunk {
	var found []chunk
	current, start, inRange := chunk{}, 0, false
	for i := 0; i <= p.Len(); i++ {
		link, isLink := linkOf(p.Word(i))
		_, suffix := suffixes.At(p, i)
		switch {
		case p.Is(i, "between"):
			inRange = true
		case i == p.Len():
			current.Phrase = p.From(start)
			found = append(found, current)
		case !isLink || p.At(i).Nested && !p.Is(i, "and", "or") || p.At(i).Nested && !groupsConditions(p, i):
		case suffix && !p.Is(i+2, "than") && p.At(i+2).Kind != english.Number && (link != "and" || !english.IsNoun(p.At(i+2))) && p.Slice(i-5, i).Len() > 0 && hasNumber(p.Slice(i-5, i)), p.Is(i+1, "equal", "not") && p.Is(i, "or") && p.Is(i-1, "than", "whether"), p.Is(i-2, "equal"):
		case inRange && link == "and":
			inRange = false
		case start == i:
			current.link, start = link, i+1
		default:
			current.Phrase = p.Slice(start, i)
			found = append(found, current)
			current, start = chunk{link: link, comma: link == ""}, i+1
		}
	}
	return found
}

// groupsConditions tells "A and (B or C)" from a remark in brackets.
func groupsConditions(p english.Phrase, i int) bool {
	for p.At(i).Nested && !p.Is(i, "(") {
		i--
	}
	return i == 0 || p.Is(i-1, "and", "or")
}

func hasNumber(p english.Phrase) bool { return len(quantities(p)) > 0 }

// splitConditions cuts at each "and" and "or" that joins conditions, not things.
func splitConditions(p english.Phrase) []piece {
	all := chunks(p.Trim())
	var pieces []piece
	either := false
	for i := 0; i < len(all); i++ {
		c := all[i]
		if c.Len() == 0 {
			continue
		}
		next := piece{binding: looseAnd, listed: c.link == ""}
		if c.link == "or" {
			next.operator, next.binding = Or, looseOr
		}
		if c.comma {
			next.binding = afterComma
		} else if either && c.link == "or" {
			next.binding = shared
		}
		either = (c.Has("either") || c.Is(0, "(")) || either && c.link == "or" && !c.Is(c.Len()-1, ")")
		if len(pieces) > 0 {
			if text, tight := completion(english.Parse(pieces[len(pieces)-1].text), c, all[i+1:]); text != "" {
				if next.text = text; tight && !c.comma && c.link == "or" {
					next.binding = shared
				}
				pieces = append(pieces, next)
				continue
			}
		}
		if startsCondition(pieces, all, i) {
			next.text = unbracketed(c.Phrase).String()
			pieces = append(pieces, next)
			continue
		}
		last := i
		for last < len(all)-1 && !isClause(unbracketed(span(p, c, all[last]))) && !standsApart(c, all[last+1]) && (c.link != "" || i != 0 || !p.Has("+", "&", "&&")) {
			last++
		}
		whole := unbracketed(span(p, c, all[last]))
		if len(pieces) > 0 && continuesList(english.Parse(pieces[len(pieces)-1].text), c, whole, last > i) && !p.Has("+", "&", "&&") {
			pieces[len(pieces)-1].text += linkText(c) + c.String()
			continue
		}
		clause := english.ParsePhrase(whole)
		twoSubjects := last == i+1 && clause.Form == english.Finite && !clause.Denies() && all[last].Is(0, "the", "a", "an") && clause.Verb > c.Len()
		switch {
		case last > i && c.Is(0, "either") && clause.HasVerb(), twoSubjects && all[last].link == "or" && c.Is(0, "the", "a", "an") && !c.Has("of", "for", "with", "from", "to"):
			predicate := clause.From(clause.Verb).String()
			for k := i; k < last; k++ {
				next.text = english.Join(unbracketed(all[k].Phrase).String(), predicate)
				pieces, next = append(pieces, next), piece{operator: Or, binding: shared}
			}
			whole = all[last].Phrase
		case twoSubjects && c.Is(0, "both") && clause.Is(clause.Verb, "are", "have"):
			alone := func(subject english.Phrase) string {
				verb := map[string]string{"are": "be", "have": "have"}[clause.Word(clause.Verb)]
				return english.Join(subject.String(), english.Agree(subject.String(), verb), clause.From(clause.Verb+1).String())
			}
			next.text = alone(c.From(1))
			pieces, next = append(pieces, next), piece{operator: And, binding: shared}
			whole = english.Split(alone(clause.Slice(c.Len()+1, clause.Verb)))
		}
		next.text, i = whole.String(), last
		pieces = append(pieces, next)
	}
	return settleLists(pieces)
}

// startsCondition finds the conditions whose verb is in doubt, or left out.
func startsCondition(pieces []piece, all []chunk, i int) bool {
	c := all[i]
	if isClause(c.Phrase) || c.Is(0, "either", "both") {
		return false
	}
	if len(pieces) == 0 {
		return i+1 < len(all) && english.ParseClause(c.Phrase).HasVerb() && !english.Parse(all[i+1].String()).Has("are", "have")
	}
	previous := english.ParseClause(english.Split(pieces[len(pieces)-1].text))
	return opensClause(previous, c) || !previous.HasVerb() && previous.Form != english.Gerund && standsApart(all[i-1], c)
}

// opensClause tells "the key is pulled or the belt slips" from a further object:
// the condition before it has none, or "a" rules out a plural.
func opensClause(previous english.Clause, c chunk) bool {
	clause := english.ParseClause(c.Phrase)
	ended := previous.Rest().Len() == 0 || previous.Lemma == "be" || !english.IsNoun(previous.At(previous.Len()-1)) || english.IsGerund(previous.Word(previous.Len()-1))
	return clause.HasVerb() && (ended || c.Is(0, "a", "an") || english.IsDeterminer(clause.Word(clause.Verb+1)) || clause.Is(clause.Verb+1, "for", "to") && clause.Is(clause.Verb+2, "it", "them"))
}

// standsApart tells a state without a verb from the first of two subjects.
func standsApart(c, next chunk) bool {
	clause := english.ParsePhrase(next.Phrase)
	singular := clause.HasVerb() && (clause.Is(clause.Verb, "is", "has") || clause.Word(clause.Verb) == english.Third(clause.Lemma))
	return next.link == "and" && (singular && english.IsDeterminer(next.Word(0)) || c.Is(0, "a", "an") && next.Is(0, "a", "an", "no") && !clause.HasVerb() || c.Is(c.Len()-1, "on", "off"))
}

func linkText(c chunk) string {
	if c.comma && c.link != "" {
		return ", " + c.link + " "
	}
	if c.comma {
		return ", "
	}
	return " " + c.link + " "
}

func span(p english.Phrase, first, last chunk) english.Phrase {
	from := slices.IndexFunc(p.Tokens, func(t english.Token) bool { return t.Start == first.At(0).Start })
	to := slices.IndexFunc(p.Tokens, func(t english.Token) bool { return t.End == last.At(last.Len()-1).End })
	return p.Slice(from, max(to+1, from+first.Len()))
}

// unbracketed drops the words and brackets that only group conditions.
func unbracketed(p english.Phrase) english.Phrase {
	if p.Is(0, "(") || p.Is(0, "either") || p.Is(0, "both") && english.IsDeterminer(p.Word(1)) && !p.Has("and") {
		p = english.Split(p.From(1).String())
	}
	if p.Is(p.Len()-1, ")") && !slices.ContainsFunc(p.Tokens, func(t english.Token) bool { return t.Text == "(" }) {
		p = english.Split(p.Slice(0, p.Len()-1).String())
	}
	return p
}

func isClause(p english.Phrase) bool {
	clause := english.ParsePhrase(p)
	return clause.HasVerb() || clause.Form == english.Gerund || p.Has("<", ">", "<=", ">=", "=", "==", "!=", "≤", "≥")
}

// continuesList tells whether a chunk is one more thing in the previous condition.
func continuesList(previous english.Clause, c chunk, whole english.Phrase, borrowedVerb bool) bool {
	clause := english.ParsePhrase(whole)
	switch {
	case !isClause(whole):
		return true
	case borrowedVerb:
		return !c.Is(0, "either", "both") && (previous.Rest().Len() > 0 && english.IsNoun(previous.At(previous.Len()-1)) && previous.Lemma != "be" || c.link == "")
	case clause.Form == english.Gerund:
		return previous.Form != english.Gerund
	}
	return clause.Form == english.Headline && previous.Form == english.Finite && previous.Rest().Len() > 0 && !english.IsDeterminer(whole.Word(0))
}

// completion gives a chunk the subject, and perhaps the verb, that it shares
// with the condition before it. It returns "" where it shares none.
func completion(previous english.Clause, c chunk, later []chunk) (text string, tight bool) {
	words := unbracketed(c.Phrase)
	clause := english.ParsePhrase(words)
	if !previous.HasVerb() {
		if limits := Limits(words.String()); len(limits) > 0 && limits[0].start == 0 && len(Limits(previous.String())) > 0 {
			return english.Join(previous.Slice(0, Limits(previous.String())[0].start).String(), words.String()), true
		}
		return "", false
	}
	verbless := !clause.HasVerb() && !english.IsHelper(words.Word(0))
	stem := previous.Slice(0, previous.Main+1)
	if previous.Passive {
		stem = previous.Slice(0, previous.Main)
	}
	if stem.Is(stem.Len()-1, "either") {
		stem = stem.Slice(0, stem.Len()-1)
	}
	own, earlier := Limits(words.String()), Limits(previous.String())
	switch {
	case clause.Form == english.Predicate, clause.Form == english.Imperative && english.IsPlural(previous.Subject()) && previous.Rest().Len() > 0 && !english.IsAdjective(words.Word(0)),
		verbless && words.Word(0) != english.Lemma(words.Word(0)) && words.Word(0) == english.Third(english.Lemma(words.Word(0))) && (english.IsPerson(english.HeadWord(previous.Subject())) && !english.IsPlural(previous.Rest().String()) || previous.Rest().Len() == 0 || previous.Lemma == "be"):
		if previous.Rest().Len() == 0 && words.Len() > 1 && english.IsDeterminer(words.Word(1)) && english.IsPerson(english.HeadWord(previous.Subject())) && !previous.Passive {
			return "", false // "creates or edits a post" shares its object.
		}
		return english.Join(previous.Subject(), words.String()), true
	case !verbless:
		return "", false
	case len(own) > 0 && len(earlier) > 0 && own[0].start == 0:
		if c.link != "or" && own[0].Unit == earlier[0].Unit || earlier[0].Unit == "" && c.link != "or" {
			return "", false
		}
		return english.Join(previous.Slice(0, earlier[0].start).String(), words.String()), true
	case c.link == "or" && previous.Lemma == "be" && !previous.Negated && (previous.Has("either") || words.Is(0, "a", "an", "the") && previous.Rest().Is(0, "a", "an", "the") && (english.IsPerson(english.HeadWord(words.String())) || english.IsPerson(english.HeadWord(previous.Rest().String())))):
		return english.Join(stem.String(), words.String()), true
	case (previous.Lemma == "be" || previous.Passive) && !previous.Negated && isQuality(words) && isQuality(previous.From(stem.Len())) && (c.link != "" || len(later) > 0):
		return english.Join(stem.String(), words.String()), true
	}
	return "", false
}

// isQuality tells "expired" and "out of stock" from "a student".
func isQuality(p english.Phrase) bool {
	for english.IsAdverb(p.Word(0)) || p.Is(0, "either", "both") {
		p = p.From(1)
	}
	word := p.Word(0)
	return (english.IsAdjective(word) || english.IsParticiple(word) || p.Is(0, "in", "out", "on")) && !english.Capitalised(p.At(0)) && (!english.IsNoun(p.At(1)) || english.IsPreposition(word))
}

// settleLists gives each bare comma the operator that ends its list.
func settleLists(pieces []piece) []piece {
	for i := len(pieces) - 1; i >= 0; i-- {
		words := english.Split(pieces[i].text)
		if either := words.Index("either"); either >= 0 && !words.Has("or") {
			pieces[i].text = words.Replace(either, either+1, "")
		}
		if !pieces[i].listed || i == 0 {
			continue
		}
		if k := slices.IndexFunc(pieces[i+1:], func(later piece) bool { return later.binding != shared || later.listed }); k >= 0 {
			pieces[i].operator, pieces[i+1+k].binding = pieces[i+1+k].operator, afterComma
		} else if i+1 < len(pieces) {
			pieces[i].operator = pieces[i+1].operator
		}
	}
	return pieces
}

// linkOf tells how a word joins what stands around it: by "and", by "or", or by "" for a comma.
func linkOf(word string) (link string, found bool) {
	switch word {
	case "and", "but", "nor", "&&", "&", "+":
		return "and", true
	case "or", "||", "and/or":
		return "or", true
	}
	return "", word == ","
}
