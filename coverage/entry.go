package coverage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// Entry says what an obligation puts in a field, so that test data can be made for it.
type Entry struct {
	Field string `json:"field"`
	// Type is empty where only the field's name hints at it.
	Type FieldType `json:"type,omitempty"`
	// Spans hold every limit that the requirement and the domain put on the field.
	// That which the obligation probes is narrowed to the probe.
	Spans []Span `json:"spans,omitempty"`
	// Options, if any, are all the values allowed, and Alphabet all the characters.
	Options  []string `json:"options,omitempty"`
	Alphabet string   `json:"alphabet,omitempty"`
	// Prefix and Suffix are texts that a value starts and ends with, and First and Last
	// the classes of its first and last character.
	Prefix string  `json:"prefix,omitempty"`
	Suffix string  `json:"suffix,omitempty"`
	First  Measure `json:"first,omitempty"`
	Last   Measure `json:"last,omitempty"`
	// Unread is true where a rule on the field was not understood, so that any value
	// might break it. Only Field goes with it.
	Unread bool `json:"unread,omitempty"`
	// Value is set where the obligation names the very value. Only Field goes with it.
	Value *parse.Value `json:"value,omitempty"`
}

// Span is the least and the most of one measure, both allowed. Either may be nil.
type Span struct {
	Of  Measure  `json:"of"`
	Min *float64 `json:"min,omitempty"`
	Max *float64 `json:"max,omitempty"`
}

// Measure is something that can be counted in a value.
type Measure string

// The measures. All but Amount count parts of a text.
const (
	// Amount is a number itself.
	Amount Measure = "amount"
	// Characters are Unicode code points.
	Characters Measure = "character"
	Words      Measure = "word"
	Letters    Measure = "letter"
	Digits     Measure = "digit"
	Uppercase  Measure = "uppercase letter"
	Lowercase  Measure = "lowercase letter"
	// Specials are neither letters, digits nor spaces.
	Specials Measure = "special character"
)

// attempt is the value that a check tries in a field: a probe of a limit, a class of
// a rule, or one of the options.
type attempt struct {
	// name stands in where the field is no name to show.
	field, name string
	limit       *sentence.Limit
	// counts is what the limit counts in a text, or "".
	counts  Measure
	rule    *sentence.FieldRule
	options []string
	class   string
	// validates is true where the value decides whether the input is taken.
	validates bool
}

// probing knows the field only by its sentence where the subject was not read, as in
// other languages than English.
func (t *task) probing(l sentence.Limit) *attempt {
	if t.language == nil && !l.Nameless() {
		return &attempt{field: l.Subject, limit: &l, counts: Measure(l.Counts())}
	}
	tried := &attempt{field: strings.Replace(t.criterion.Text, l.Words, "", 1), name: "value", limit: &l, counts: Measure(l.Counts())}
	if t.language != nil {
		tried.name = t.language.Say("value", "")
	}
	return tried
}

func (a *attempt) unit() string {
	if a.limit == nil {
		return ""
	}
	return cmp.Or(string(a.counts), fieldKey(a.limit.Unit))
}

// fieldLimits gathers what a requirement demands of one field.
type fieldLimits struct {
	Entry
	key string
	// opaque is true for a demand that an Entry cannot hold, such as a date in the future.
	opaque bool
	// unread is true for a demand that was not understood.
	unread bool
}

// limitsByField gathers the demands of a requirement, and of the lessons that it has taken, by [fieldKey].
func limitsByField(siblings []*task) map[string]*fieldLimits {
	var sources []*task
	fields := map[string]*fieldLimits{}
	learn := func(t *task) {
		sources = append(sources, t)
		for _, c := range t.checks {
			if c.tries == nil || c.tries.field == "" {
				continue
			}
			key := fieldKey(c.tries.field)
			if fields[key] == nil {
				fields[key] = &fieldLimits{key: key, Entry: Entry{Field: cmp.Or(c.tries.name, sentence.FieldName(c.tries.field))}}
			}
			fields[key].learn(c)
		}
	}
	for _, t := range siblings {
		learn(t)
		for _, o := range t.offers {
			for i, draft := range o.drafts {
				if o.linked && !o.disputed[i] {
					learn(draft)
				}
			}
		}
	}
	if len(fields) > 0 {
		index := indexFields(fields)
		for _, t := range sources {
			for _, f := range index.spokenOfBy(t) {
				f.learnUnprobed(t)
			}
		}
	}
	return fields
}

// describeEntries gives an Entry to each check of a requirement that tries a field.
func describeEntries(siblings []*task) {
	fields := limitsByField(siblings)
	for _, t := range siblings {
		for i, c := range t.checks {
			if c.tries != nil && c.tries.field != "" {
				field := fields[fieldKey(c.tries.field)]
				t.checks[i].Entry, t.checks[i].row.entry = field.entryFor(c), field.bestEntryFor(c)
			}
		}
	}
}

func (f *fieldLimits) learn(c check) {
	switch tried := c.tries; {
	case tried.options != nil:
		f.Options = tried.options
	case tried.rule != nil:
		f.learnRule(*tried.rule)
	case tried.limit != nil && c.Probe != nil:
		f.Alphabet = cmp.Or(tried.limit.Alphabet(), f.Alphabet)
		if !tried.validates || c.Expect != Refusal {
			return
		}
		// The valid value next to a refused one is the edge, whichever way the limit is worded.
		probes, refused := tried.limit.Probes(true), tried.limit.Admits(*c.Probe)
		at := slices.IndexFunc(probes, func(p sentence.Probe) bool { return p.Value == *c.Probe })
		valid := func(i int) bool {
			return at >= 0 && i >= 0 && i < len(probes) && tried.limit.Admits(probes[i].Value) != refused
		}
		if valid(at + 1) {
			f.narrow(Span{Of: tried.measure(), Min: &probes[at+1].Value})
		}
		if valid(at - 1) {
			f.narrow(Span{Of: tried.measure(), Max: &probes[at-1].Value})
		}
	}
}

func (a *attempt) measure() Measure { return cmp.Or(a.counts, Amount) }

func (f *fieldLimits) learnRule(rule sentence.FieldRule) {
	switch {
	case rule.Kind == sentence.Containing:
		f.narrow(Span{Of: Measure(rule.Format), Min: new(1.0)})
	case rule.Kind == sentence.Sided:
		switch valid, err := strconv.ParseFloat(rule.Valid[0], 64); {
		case err != nil:
			f.opaque = true
		case !slices.Contains(rule.Invalid, "-1"):
			f.narrow(Span{Of: Amount, Max: &valid})
		default:
			f.narrow(Span{Of: Amount, Min: &valid})
		}
	case rule.Kind != sentence.Formatted:
	case len(rule.Valid) == 0:
		f.opaque = true
	case rule.Format == "text":
		f.Alphabet = sentence.AlphabetOf(rule.Valid[0])
	default:
		for fieldType, name := range formatNames {
			if name == rule.Format && fieldType != DateField {
				f.Type = fieldType
				return
			}
		}
		f.Options = rule.Valid // These keep the author's pattern.
	}
}

func (f *fieldLimits) narrow(span Span) {
	at := slices.IndexFunc(f.Spans, func(own Span) bool { return own.Of == span.Of })
	if at < 0 {
		f.Spans = append(f.Spans, span)
		return
	}
	own := &f.Spans[at]
	if span.Min != nil && (own.Min == nil || *span.Min > *own.Min) {
		own.Min = span.Min
	}
	if span.Max != nil && (own.Max == nil || *span.Max < *own.Max) {
		own.Max = span.Max
	}
}

// entryFor returns nil where no value can be described.
func (f *fieldLimits) entryFor(c check) *Entry {
	exactly := func(value parse.Value) *Entry { return &Entry{Field: f.Field, Value: &value} }
	switch tried := c.tries; {
	case tried.limit != nil && c.Probe != nil && tried.measure() == Amount:
		return exactly(parse.Number(*c.Probe))
	case tried.limit != nil && c.Probe != nil:
		return f.pinned(Span{tried.measure(), c.Probe, c.Probe})
	case strings.HasPrefix(tried.class, leftEmpty):
		return exactly(parse.Text(""))
	case strings.HasPrefix(tried.class, onlySpaces):
		return exactly(parse.Text("   "))
	case tried.class == "":
		return nil
	case tried.rule == nil, tried.rule.Kind == sentence.Formatted:
		return exactly(parse.Text(tried.class))
	case tried.rule.Kind == sentence.Sided:
		if number, err := strconv.ParseFloat(tried.class, 64); err == nil {
			return exactly(parse.Number(number))
		}
		return nil
	case tried.rule.Kind == sentence.Containing && c.Expect == Refusal:
		return f.pinned(Span{Of: Measure(tried.rule.Format), Max: new(0.0)})
	}
	return f.pinned()
}

// pinned puts spans in place of the field's own for the same measure.
func (f *fieldLimits) pinned(spans ...Span) *Entry {
	if f.opaque {
		return nil
	}
	if f.unread {
		return &Entry{Field: f.Field, Unread: true}
	}
	entry := f.Entry
	entry.Spans = slices.DeleteFunc(slices.Concat(entry.Spans), func(own Span) bool {
		return slices.ContainsFunc(spans, func(span Span) bool { return span.Of == own.Of })
	})
	entry.Spans = append(entry.Spans, spans...)
	slices.SortFunc(entry.Spans, func(a, b Span) int { return cmp.Compare(a.Of, b.Of) })
	return &entry
}
