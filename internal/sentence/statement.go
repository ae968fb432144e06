package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Statement is one demand: an outcome, and the conditions that decide it.
type Statement struct {
	Text       string
	Conditions []Condition
	Formula    Formula
	// Outcome is empty where the sentence has only conditions.
	Outcome string
	// Also holds later sentences that say more about the outcome.
	Also []string
	// Otherwise is the stated outcome when the conditions are not met.
	Otherwise string
	// Exclusive is true where "only", "unless" or "otherwise" speaks of the other case.
	Exclusive bool
	// Only is true where "only" makes the conditions a must.
	Only bool
	// Role is who "I" is.
	Role string
}

// Condition is one state or event.
type Condition struct {
	Text string
	// Trigger is true under "when", as against "if", "while" or "where".
	Trigger bool
	// Event is true for the happening under "when", which is never negated.
	Event bool
	// Lasting is true under "while", which makes a state of any clause.
	Lasting bool
}

var (
	conditionMarkers = clauseWords.Get("markers")
	reportingVerbs   = clauseWords.Get("reporting verbs")
	otherwiseWords   = clauseWords.Get("otherwise")
)

// Read finds the conditions and the outcome of one sentence. What it cannot
// split stays whole, as the outcome.
func Read(text string) Statement {
	p, role := withoutPreamble(english.Split(text).Trim())
	s := Statement{Text: english.Split(text).Trim().String(), Role: role}
	if last := p.Len() - 1; p.Is(last, "?") && !p.Is(last-1, "?", ":") || p.Is(last, "can", "shall", "must", "should") && !p.Is(last-2, "as", "if", "when") && !p.Is(last-1, "not") {
		return s
	}
	p = withFreedCondition(english.Uncontracted(withNumberSpelled(p)))
	p = s.takeOtherwise(p)
	if arrow := p.Index("->", "=>", "→", "⇒", "-->"); arrow > 0 && arrow < p.Len()-1 && !p.From(arrow+1).Has(p.Word(arrow)) && isArrowRule(p, arrow) {
		condition := p.Slice(0, arrow)
		s.addConditions(condition.From(markerAt(condition, 0).End), marker{})
		s.Outcome = p.From(arrow + 1).Trim().String()
		return s
	}
	p = s.takeLeading(p)
	s.Outcome = s.takeTrailing(p)
	if s.Otherwise != "" && !s.decides() {
		return Statement{Text: s.Text, Outcome: s.Text, Role: role}
	}
	if len(s.Conditions) == 0 {
		s.takeOccasion(p)
	}
	s.findEvents()
	return s
}

// takeOccasion reads a condition that has no verb: "on error", "upon a reset", and
// "without a token" after an error.
func (s *Statement) takeOccasion(p english.Phrase) {
	take := func(condition string, outcome english.Phrase, trigger bool) {
		s.Outcome, s.Conditions, s.Formula = outcome.String(), []Condition{{Text: condition, Trigger: trigger}}, Formula{Operator: Leaf}
	}
	for i := range p.Tokens {
		match, found := clauseWords.Get("occasions").At(p, i+1)
		if !found || !p.Is(i, "on", "upon") || p.At(i).Nested || p.Is(i-1, "and", "or", "based", "only", "both", "depends", "even") {
			continue
		}
		rest := english.Split(english.Join(p.Slice(0, i).String(), p.From(match.End).Trim().String()))
		if c := english.ParsePhrase(rest); c.Form != english.Fragment && (match.End == p.Len() || p.Is(match.End, ",") && i == 0 || c.Verb == i) && len(english.Parts(rest.String())) == 1 {
			take(match.Value, rest, true)
			return
		}
	}
	comma, without := p.Index(","), p.Index("without")
	switch occasion, lack := p.Slice(1, comma), p.From(without+1); {
	case p.Is(0, "upon") && comma > 1 && english.ParsePhrase(p.From(comma+1)).HasVerb():
		take(occurrence(occasion), p.From(comma+1), true)
	case without > 2 && lack.Len() > 0 && lack.Len() <= 4 && !hasNumber(lack) && !english.IsGerund(lack.Word(0)) && reportsError(english.ParsePhrase(p.Slice(0, without))) && !english.IsPlural(english.ParsePhrase(p).Subject()):
		take("there "+english.Agree(lack.String(), "be")+" no "+english.Bare(lack.String()), p.Slice(0, without), false)
	}
}

// occurrence makes a clause of the noun after "upon".
func occurrence(noun english.Phrase) string {
	if thing := noun.From(2).String(); noun.Is(0, "receipt") && noun.Is(1, "of") {
		return english.Be(thing, "received")
	}
	return english.Join(noun.String(), english.Agree(noun.String(), "occur"))
}

// isArrowRule tells "cart empty -> hide the button" from "Draft -> Sent".
func isArrowRule(p english.Phrase, arrow int) bool {
	left := p.Slice(0, arrow)
	return arrow > 1 && !left.Has("from", "then", "shall", "must", ":") && !p.Is(arrow+1, "else", "otherwise") && (english.ParsePhrase(left).Form != english.Fragment || english.ParsePhrase(p.From(arrow+1)).Form != english.Fragment || left.Has("+", "&", "and", "or"))
}

func otherwiseLength(p english.Phrase, at int) int {
	match, found := otherwiseWords.At(p, at)
	if !found || p.Is(at-1, "unless", "or", "everything", "anything", "someone", "anyone", "nothing") && !p.Is(at-2, ",") || p.Is(at, "if") && !p.Is(match.End, ",") {
		return 0
	}
	return match.End - at
}

func (s *Statement) takeOtherwise(p english.Phrase) english.Phrase {
	for i := 2; i < p.Len(); i++ {
		length := otherwiseLength(p, i)
		if length == 0 || p.At(i).Nested {
			continue
		}
		before, after := p.Slice(0, i).Trim(), p.From(i+length).Trim()
		if after.Len() == 0 { // "..., and stays hidden otherwise"
			and := lastIndex(before, "and", "but")
			if and < 0 {
				return p
			}
			before, after = before.Slice(0, and).Trim(), before.From(and+1)
		}
		if before.Is(before.Len()-1, "and", "but", "or") {
			before = before.Slice(0, before.Len()-1).Trim()
		}
		s.Otherwise, s.Exclusive = after.String(), true
		return before
	}
	return p
}

func lastIndex(p english.Phrase, words ...string) int {
	for i := p.Len() - 1; i >= 0; i-- {
		if p.Is(i, words...) && !p.At(i).Nested {
			return i
		}
	}
	return -1
}

// takeLeading reads the conditions before the outcome, and returns the rest.
func (s *Statement) takeLeading(p english.Phrase) english.Phrase {
	lead := ""
	if markers := findMarkers(p); len(markers) > 0 && markers[0].Start > 1 && p.Is(markers[0].Start-1, ",", ":") &&
		english.ParsePhrase(p.Slice(0, markers[0].Start-1)).Form == english.Fragment && mainStart(p.From(markers[0].End)) > 0 {
		if english.IsPreposition(p.Word(0)) {
			lead = english.Lower(p.Slice(0, markers[0].Start-1).String())
		}
		p = p.From(markers[0].Start)
	}
	first := markerAt(p, 0)
	if !first.found() {
		return p
	}
	end := p.Len()
	if start := mainStart(p.From(first.End)); start > 0 {
		end = first.End + start
	} else if p.Has("shall", "must", "should", "will") || p.Has(",") {
		return p
	}
	conditions := p.Slice(0, end).Trim()
	if p.Is(0, "should") {
		conditions = english.Split("if " + english.Uninverted(conditions.From(1)))
	}
	s.addMarked(english.Split(english.Join(conditions.String(), lead)))
	p = p.From(end).Trim()
	if p.Is(0, "then") {
		p = p.From(1).Trim()
	}
	return s.takeLeading(p)
}

// takeTrailing reads the conditions after the outcome, and returns the outcome.
func (s *Statement) takeTrailing(p english.Phrase) string {
	for _, m := range findMarkers(p) {
		before, condition := p.Slice(0, m.Start).Trim(), p.From(m.Start)
		if last := before.Len() - 1; before.Is(last, "but") { // "is shown, but only if"
			before = before.Slice(0, last).Trim()
		}
		if before.Len() == 0 || before.Is(before.Len()-1, "and", "or") || before.Is(0, "the") && english.ParsePhrase(before).Form == english.Fragment && p.Is(m.Start, "after") {
			break
		}
		condition, tail := cutTail(condition)
		words := condition.From(m.End - m.Start)
		clause := english.ParseClause(untilComma(words))
		elliptic := isElliptic(words) && !p.Is(m.Start, "after", "once", "provided", "given")
		if !elliptic && !clause.HasVerb() && clause.Form != english.Gerund && !english.ParsePhrase(words).HasVerb() && !words.Has("<", ">", "<=", ">=", "=", "==") && !p.Is(m.End-1, "of") {
			continue
		}
		if later := findMarkers(words); len(later) > 0 && words.Slice(0, later[0].Start).Has("and") && !words.Is(later[0].Start-1, "and", "or", "but", ",") && later[0].Value == m.Value {
			break // "rises by 2 when A and by 3 when B"
		}
		relative := lastIndex(before, "that", "which")
		if relative > 1 && relative >= before.Len()-3 && english.Lemma(before.Word(relative+1)) != "" && !english.IsParticiple(before.Word(before.Len()-1)) {
			break // "a banner that closes when it is tapped"
		}
		if len(s.Conditions) > 0 && m.Value != "unless" && before.Has("or") { // It may hold for the last alternative alone.
			break
		}
		if tail.Len() > 0 && (len(findMarkers(tail)) > 0 || before.Len() < 4 && english.ParsePhrase(before).Form == english.Fragment) {
			break
		}
		if only := before.Index("only"); only > 0 && (english.IsHelper(before.Word(only-1)) || english.Lemma(before.Word(only+1)) != "" && !english.IsNoun(before.At(only+2))) {
			before, s.Only, s.Exclusive = english.Split(before.Replace(only, only+1, "")), true, true
		}
		s.addMarked(resolved(condition, m.End-m.Start, before, len(s.Conditions) == 0))
		return english.Join(before.String(), tail.String())
	}
	return p.String()
}

// resolved names what "it" or "they" stands for, since a trailing condition will
// come before its outcome.
func resolved(condition english.Phrase, at int, outcome english.Phrase, first bool) english.Phrase {
	c := english.ParsePhrase(outcome)
	subject := english.Split(c.Subject())
	if owner := slices.IndexFunc(outcome.Tokens, func(t english.Token) bool { return english.IsPerson(t.Lower) && !english.IsPronoun(t.Lower) }); first && owner >= 0 && condition.Is(at, "their") {
		return english.Split(condition.Replace(at, at+1, english.Indefinite(outcome.Word(owner))+"'s"))
	}
	if !first || c.Form != english.Finite || subject.Len() > 5 || english.IsMachine(english.HeadWord(subject.String())) || english.IsPronoun(subject.Word(0)) || subject.Is(0, "no") {
		return condition
	}
	if !condition.Is(at, "it", "they") && !condition.Has("or", "and") {
		at = condition.Len() - 1
	}
	if at == condition.Len()-1 && condition.Slice(3, at).Has("the", "a", "an") {
		return condition // A nearer noun may be meant.
	}
	plural, alone := english.IsPlural(subject.String()), !slices.ContainsFunc(c.Rest().Tokens, func(t english.Token) bool { return english.IsDeterminer(t.Lower) })
	if (alone || at == condition.Len()-1) && !english.IsPerson(english.HeadWord(subject.String())) && (condition.Is(at, "it") && !plural && !condition.Is(at+1, "rains") || condition.Is(at, "they", "them") && plural) {
		return english.Split(condition.Replace(at, at+1, english.Definite(subject.String())))
	}
	return condition
}

// cutTail separates a trailing condition from words that go on with the outcome.
func cutTail(p english.Phrase) (condition, tail english.Phrase) {
	for i := 3; i < p.Len()-1; i++ {
		if p.At(i).Nested {
			continue
		}
		comment := p.Is(i, ",") && (english.IsAdverb(p.Word(i+1)) && !markerAt(p, i+1).found() || english.IsGerund(p.Word(i+1)) ||
			english.IsPreposition(p.Word(i+1)) && !markerAt(p, i+1).found() && !p.Is(i+1, "at") || p.Is(i+1, "so", "which", "but") && !markerAt(p, i+2).found())
		demand := p.Is(i, "and") && untilComma(p.From(i+1)).Has("shall", "must", "should") && !p.From(i+1).Has("and")
		if comment || demand || p.Is(i, "so") && p.Is(i+1, "that") || p.Is(i, "—", ";") {
			return p.Slice(0, i).Trim(), p.From(i)
		}
	}
	return p, p.From(p.Len())
}

// mainStart finds where the outcome starts after a leading condition, or returns 0.
func mainStart(p english.Phrase) int {
	if then := p.Index("then"); then > 0 && !p.Is(then-1, "and") && !p.Slice(0, then).Has("shall", "must") {
		return then
	}
	modal := p.Index("shall", "must", "should", "will")
	for i := 1; i < modal; i++ {
		if p.At(i).Text == "THE" && !p.Slice(i+1, modal).Has("the", ",") {
			return i
		}
	}
	comma := mainStartAtComma(p)
	if bare := mainStartAtSubject(untilComma(p)); bare > 0 && bare < modal && modal < p.Index(",") {
		return bare
	}
	if comma > 0 {
		return comma
	}
	return mainStartAtSubject(p)
}

// mainStartAtSubject finds an outcome that no comma sets off.
func mainStartAtSubject(p english.Phrase) int {
	for i := 2; i < p.Len()-1; i++ {
		opens := english.IsDeterminer(p.Word(i)) && !p.Is(i, "that") || p.Is(i, "it", "they", "i", "we", "there", "system", "user", "users")
		joined := english.IsFunctionWord(p.Word(i-1)) && !p.Is(i-1, "in", "out", "up", "off", "on", "it", "them") || p.Is(i-1, ",")
		if !opens || joined || p.At(i).Nested {
			continue
		}
		left, right := english.ParsePhrase(p.Slice(0, i)), english.ParsePhrase(p.From(i))
		second := right.Slice(1, right.Verb)
		if of := second.Index("of", "in", "for"); of >= 0 && right.Modal != "" {
			second = second.Slice(0, of)
		}
		if (left.HasVerb() || left.Form == english.Gerund) && english.StandsAlone(right) && !second.Has("the", "a", "an", "it", "they", "and") {
			return i
		}
	}
	return 0
}

// mainStartAtComma passes over the commas of a list of conditions: "if A, B, and C, ...".
func mainStartAtComma(p english.Phrase) int {
	var starts []int
	for i, token := range p.Tokens {
		if p.Is(i, ",", ":") && !token.Nested && i > 0 && i < p.Len()-1 {
			starts = append(starts, i+1)
		}
	}
	segment := func(k int) english.Phrase { return untilComma(p.From(starts[k])) }
	opens := func(k int) bool {
		form := english.ParsePhrase(segment(k)).Form
		return !p.Is(starts[k], "and", "or", "but", "which", "such", "e.g") && !markerAt(p, starts[k]).found() &&
			(form == english.Finite || form == english.Imperative || form == english.Headline)
	}
	first := 0
	for k := range starts {
		if opens(k) && segment(k).Has("shall", "must", "should", "will") {
			return starts[k]
		}
		closesList := p.Is(starts[k], "and", "or", "but") || markerAt(p, starts[k]).found() || len(splitConditions(segment(k))) > 1
		if closesList && k+1 < len(starts) && opens(k+1) && english.ParsePhrase(segment(k+1)).Form != english.Imperative && first == 0 {
			first = k + 1
		}
	}
	for k := first; k < len(starts); k++ {
		if opens(k) {
			return starts[k]
		}
	}
	if len(starts) > 0 && !p.Is(starts[0], "and", "or") && (len(starts) == 1 || english.ParsePhrase(p.From(starts[0])).Form != english.Fragment) {
		return starts[0]
	}
	return 0
}

// findEvents picks the happening under "when". Alternatives are all events.
func (s *Statement) findEvents() {
	for i, condition := range s.Conditions {
		c := english.Parse(condition.Text)
		happens := !c.IsState() || c.Form == english.Fragment && strings.HasSuffix(c.Word(0), "ing")
		if condition.Trigger && !s.Only && happens && len(Limits(condition.Text)) == 0 {
			s.Conditions[i].Event = true
			if s.Formula.Operator != Or || s.Formula.Uses(And) {
				return
			}
		}
	}
}
