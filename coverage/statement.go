package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// statement is one demand of a criterion, with its limits sorted by kind.
type statement struct {
	sentence.Statement
	// parts are the clauses of the outcome, as written.
	parts  []string
	effect sentence.Effect
	limits []limit
	// doubted is true where the first part is vague, so that its opposite says nothing.
	doubted bool
	// table goes with the last step.
	table [][]string
	// frame holds the author's own steps that lead up to the statement.
	frame []parse.Step
	// sole is the statement's one limit, if it has one that is no direct rule, and rest the key of its other words.
	sole *sentence.Limit
	rest string
}

// limit is a limit in its place: in one condition, or else in one part.
type limit struct {
	sentence.Limit
	kind LimitKind
	// condition is -1 outside the conditions.
	condition int
	part      string
	// stated is true for a limit from a correction, which no clause holds.
	stated bool
	// unclear is true where the clause is too tangled to put a probe in.
	unclear bool
}

func (l limit) probed() bool { return (l.kind == Validity || l.kind == Threshold) && !l.unclear }

func (l limit) readings() []Limit {
	limits := make([]Limit, len(l.Bounds))
	for i, bound := range l.Bounds {
		limits[i] = Limit{Subject: l.Subject, Op: bound.Op, Value: bound.Value, Unit: l.Unit, Kind: l.kind, Words: l.Words}
	}
	return limits
}

func (t *task) newStatement(read sentence.Statement) *statement {
	s := &statement{Statement: read, effect: sentence.EffectOf(read.Outcome)}
	if read.Outcome != "" {
		s.parts = sentence.Parts(read.Outcome)
	}
	for i, condition := range read.Conditions {
		for _, l := range sentence.Limits(condition.Text) {
			s.limits = append(s.limits, limit{Limit: l, kind: LimitKind(l.KindInCondition(s.effect, s.Only)), condition: i, unclear: !l.Rewordable()})
		}
	}
	for _, part := range s.parts {
		for _, l := range sentence.Limits(part) {
			if last := len(s.limits) - 1; last >= 0 && l.Nameless() { // "the minimum stay is 2 nights and the maximum is 28"
				l.Subject = s.limits[last].Subject
				if l.Unit == "" {
					l = l.InUnitOf(s.limits[last].Limit)
				}
			}
			s.limits = append(s.limits, limit{Limit: l, kind: LimitKind(l.KindInOutcome()), condition: -1, part: part, unclear: !l.Rewordable()})
		}
	}
	for _, l := range sentence.Limits(read.Otherwise) {
		s.limits = append(s.limits, limit{Limit: l, kind: OnOutcome, condition: -1})
	}
	return s
}

// correctedStatement reads the criterion, and puts the user's parts in place of its own.
func (t *task) correctedStatement() *statement {
	c := t.correction
	read := sentence.Read(t.criterion.Text)
	if c.Conditions != nil {
		if len(c.Conditions) == 0 {
			read.Outcome = read.Text
		}
		read.SetConditions(c.Conditions, c.Logic == LogicOr)
	}
	if c.Conditions == nil && c.Logic != "" {
		read.Rejoin(c.Logic == LogicOr)
	}
	read.Outcome = cmp.Or(c.Outcome, read.Outcome)
	s := t.newStatement(read)
	if c.Limits == nil {
		return s
	}
	for _, l := range s.limits { // The outcome must not go on stating the old limit.
		if at := slices.Index(s.parts, l.part); at >= 0 && l.Modifies() && len(c.Limits) > 0 {
			s.parts[at] = l.Try("", theSystem, t.person).Outcome
		}
	}
	s.limits = nil
	for _, stated := range c.Limits {
		bounds, kind := []sentence.Bound{{Op: stated.Op, Value: stated.Value}}, cmp.Or(stated.Kind, Validity)
		if last := len(s.limits) - 1; last >= 0 && s.limits[last].Subject == stated.Subject && s.limits[last].kind == kind {
			bounds, s.limits = append(s.limits[last].Bounds, bounds...), s.limits[:last]
		}
		l := limit{Limit: sentence.NewLimit(stated.Subject, stated.Unit, bounds...), kind: kind, condition: -1, stated: true}
		if len(s.parts) > 0 {
			l.part = s.parts[0]
		}
		s.limits = append(s.limits, l)
	}
	return s
}

func (s *statement) reading() Reading {
	r := Reading{Text: s.Plain(), Outcome: s.Outcome, Otherwise: s.Otherwise, Logic: LogicAnd}
	for _, l := range s.limits {
		r.Limits = append(r.Limits, l.readings()...)
	}
	for _, condition := range s.Conditions {
		r.Conditions = append(r.Conditions, condition.Text)
	}
	r.Formula = s.Formula.String()
	switch and, or := s.Formula.Uses(sentence.And), s.Formula.Uses(sentence.Or); {
	case len(s.Conditions) == 0:
		r.Logic = LogicNone
	case len(s.Conditions) == 1:
		r.Logic = LogicSingle
	case and && or:
		r.Logic = LogicMixed
	case or:
		r.Logic = LogicOr
	}
	return r
}

// designStatement adds the reading, the questions and the checks of one demand.
func (t *task) designStatement(s *statement) {
	if s.Role != "" {
		t.person = sentence.PersonOf(s.Role)
	}
	t.addReading(s.reading())
	t.statements = append(t.statements, s)
	t.noteUnprobed(s)
	if t.question(s); len(s.parts) == 0 {
		return
	}
	if label, _, found := strings.Cut(s.Text, ":"); found && sentence.NamesOption(label) {
		t.parameters = append(t.parameters, parametersIn([]string{s.Text})...)
	}
	var checks []check
	switch {
	case sentence.IsProcess(s.Outcome) && len(s.Conditions) == 0:
		manual := example(english.Capital(s.Text), t.withTable(s, then(t.present(s.Text))), s.Text)
		manual.sketch.Manual = true
		checks = []check{manual}
	case len(s.Conditions) > 0:
		checks = t.decisionChecks(s)
	default:
		checks = t.unconditionalChecks(s)
	}
	advice, hedged := sentence.IsAdvice(s.Text, s.Outcome), sentence.IsHedged(s.Outcome)
	for i := range checks {
		c := &checks[i]
		c.sketch.Manual, c.Assumed = c.sketch.Manual || advice, c.Assumed || hedged
	}
	t.add(append(checks, t.repetitionChecks(s, checks)...)...)
}

func (t *task) withTable(s *statement, steps []parse.Step) []parse.Step {
	if last := len(steps) - 1; last >= 0 && s.table != nil {
		steps[last].Text, steps[last].Table = steps[last].Text+":", s.table
	}
	return steps
}
