package coverage

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// longestSample is the most characters that a literal sample is stretched to.
const longestSample = 80

// learnUnprobed reads what a criterion demands of a field beyond what its checks try,
// and marks the field as unread where that fails.
func (f *fieldLimits) learnUnprobed(t *task) {
	key := f.key
	tries := func(c check) bool { return c.tries != nil && fieldKey(c.tries.field) == key }
	if len(t.statements) == 0 {
		refuses := slices.ContainsFunc(t.checks, func(c check) bool { return c.Expect == Refusal })
		rules := refuses && !namesValue(t.criterion.Steps, f.Field) || len(t.criterion.Steps)+len(t.transitions) == 0
		f.unread = f.unread || rules && t.stems().Index(f.Field) >= 0 && !slices.ContainsFunc(t.checks, tries)
	}
	for _, s := range t.statements {
		if field, cases := s.forbiddenCases(); field == key {
			for _, forbidden := range cases {
				f.narrow(Span{Of: forbidden, Max: new(0.0)})
			}
		}
		read := func(clause string, condition int) bool {
			limited := slices.ContainsFunc(s.limits, func(l limit) bool {
				return l.condition == condition && (condition >= 0 || l.part == clause) && l.probed() && (l.stated || l.Alone()) && fieldKey(l.Subject) == key
			})
			return limited || slices.ContainsFunc(t.checks, func(c check) bool {
				return tries(c) && (c.tries.rule != nil && c.Words == clause || c.tries.options != nil && strings.Contains(clause, c.Words))
			})
		}
		for _, part := range s.demands() {
			if read(part, -1) {
				continue
			}
			if p := english.Split(part); p.Is(0, "it") && sentence.Names(t.before+" "+t.criterion.Text, f.Field) {
				part = p.Replace(0, 1, english.Definite(f.Field))
			}
			if !sentence.Governs(part, f.Field) {
				continue
			}
			own := fieldKey(english.Parse(part).Subject()) == key
			if rule, found := sentence.ReadTextRule(part); found && own && len(s.Conditions) == 0 {
				f.learnText(rule)
			} else if len(s.Conditions) == 0 || own && !s.restricts() {
				f.unread = true
			}
		}
		for i, condition := range s.Conditions {
			// An empty or a taken value is none that would be made up.
			harmless := english.Split(condition.Text).Has("empty", "blank", "missing", "already", "invalid", "valid")
			if s.restricts() && sentence.Names(condition.Text, f.Field) && !harmless && !read(condition.Text, i) {
				f.unread = true
			}
		}
	}
}

// demands gives the clauses that could each state a rule. A vague demand is a rule too.
func (s *statement) demands() []string {
	if len(s.parts) == 0 || s.doubted {
		return slices.Concat(s.parts, []string{s.Outcome}, s.Also)
	}
	return append(slices.Clip(s.parts), s.Also...)
}

// restricts tells whether the conditions decide if an input is taken.
func (s *statement) restricts() bool { return s.effect == sentence.Refuses || s.Only }

// forbiddenCases reads "must be lowercase" in a list of rules, where the parts have it as a
// demand for one such letter. The field is a [fieldKey].
func (s *statement) forbiddenCases() (field string, cases []Measure) {
	if len(s.parts) > 1 && strings.Contains(s.Outcome, " be lowercase") {
		cases = append(cases, Uppercase)
	}
	if len(s.parts) > 1 && strings.Contains(s.Outcome, " be uppercase") {
		cases = append(cases, Lowercase)
	}
	if len(cases) == 0 {
		return "", nil
	}
	return fieldKey(english.Parse(s.Outcome).Subject()), cases
}

// namesValue tells whether steps put one very value in a field, and so state no rule for others.
func namesValue(steps []parse.Step, field string) bool {
	return slices.ContainsFunc(inPhase(steps, parse.Given, parse.When), func(step parse.Step) bool {
		p := english.Split(step.Text).Trim()
		last := p.At(p.Len() - 1).Kind
		return sentence.Names(step.Text, field) && (last == english.Quoted || last == english.Number)
	})
}

func (f *fieldLimits) learnText(rule sentence.TextRule) {
	f.Prefix, f.Suffix = cmp.Or(rule.Prefix, f.Prefix), cmp.Or(rule.Suffix, f.Suffix)
	f.First, f.Last = cmp.Or(Measure(rule.First), f.First), cmp.Or(Measure(rule.Last), f.Last)
	f.Alphabet = cmp.Or(f.Alphabet, rule.Alphabet)
	for _, class := range rule.Without {
		if class == sentence.Space {
			f.narrow(Span{Of: Words, Max: new(1.0)})
		} else {
			f.narrow(Span{Of: Measure(class), Max: new(0.0)})
		}
	}
}

// fitSamples holds the engine's own literal values to the other criteria on their field.
func fitSamples(siblings []*task) {
	hasSample := func(c check) bool {
		return c.accented != "" && siblings[0].options.due(c.deep, c.Kind) || c.triesFormat()
	}
	if !slices.ContainsFunc(siblings, func(t *task) bool { return slices.ContainsFunc(t.checks, hasSample) }) {
		return
	}
	fields := limitsByField(siblings)
	for _, t := range siblings {
		t.checks = slices.DeleteFunc(t.checks, func(c check) bool {
			if c.accented == "" {
				return false
			}
			f := fields[fieldKey(c.accented)]
			return f != nil && !f.takesAnyLetters()
		})
		for i := range t.checks {
			if c := &t.checks[i]; c.triesFormat() {
				fields[fieldKey(c.tries.field)].fit(c)
			}
		}
	}
}

func (c *check) triesFormat() bool {
	return c.tries != nil && c.tries.field != "" && c.tries.rule != nil && c.tries.rule.Kind == sentence.Formatted
}

// takesAnyLetters tells whether a run of one small letter breaks nothing but a length.
func (f *fieldLimits) takesAnyLetters() bool {
	counted := slices.ContainsFunc(f.Spans, func(s Span) bool { return s.Of != Characters && (s.Of != Words || s.Min != nil) })
	return !counted && !f.unread && !f.opaque && f.Type == "" && len(f.Options) == 0 && f.Alphabet+f.Prefix+f.Suffix+string(f.First+f.Last) == ""
}

// fit gives a sample of allowed characters an allowed length. Any other sample that is
// called accepted and breaks a limit becomes an assumption.
func (f *fieldLimits) fit(c *check) {
	if c.tries.rule.Format == "text" {
		text, valid := []rune(c.tries.class), []rune(c.tries.rule.Valid[0])
		if length := f.nearestLength(len(text)); length != len(text) && length > 0 && length <= longestSample {
			// The last character stays, since it is the one that a refused sample breaks the rule with.
			fitted := string(slices.Repeat(valid, length)[:length-1]) + string(text[len(text)-1])
			c.tries.class, c.sketch.Blanks[0].Value = fitted, parse.Text(fitted)
			c.Values = valuesOf(c.sketch.Blanks[:1])
		}
	}
	c.Assumed = c.Assumed || c.Expect == Success && !f.admitsSample(c.tries.class)
}

func (f *fieldLimits) nearestLength(length int) int {
	for _, span := range f.Spans {
		if span.Of == Characters && span.Min != nil {
			length = max(length, int(*span.Min))
		}
		if span.Of == Characters && span.Max != nil {
			length = min(length, int(*span.Max))
		}
	}
	return length
}

func (f *fieldLimits) admitsSample(text string) bool {
	length := utf8.RuneCountInString(text)
	return f.nearestLength(length) == length && strings.HasPrefix(text, f.Prefix) && strings.HasSuffix(text, f.Suffix)
}
