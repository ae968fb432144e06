package intent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

const number = `[-+]?[$€£]?\d+(?:[.,]\d+)*(?: ?%)?`

var (
	figure     = rule(number)
	token      = rule(`\S*[\d@/]\S*`)
	length     = rule(`(?:exactly |only )?(\d+)[- ](character|char|letter|digit)s?(?: long| in length)?`)
	beyond     = rule(`(shorter|longer|fewer|less|more) than (\d{1,6}) characters(?: long)?`)
	repeated   = rule(`(Q) repeated (\d+) times`)
	noneOf     = rule(`(?:none of|neither|not one of|something other than|other than) (.+)`)
	listJoint  = lazy.Regexp(`,? (?:or|nor|and) |, `)
	dayCount   = rule(`(\d+) days? (ago|ahead|from (?:today|now)|in the (?:future|past))`)
	containing = rule(`(\d+|an?|one|no) (digit|number|upper-?case|capital|lower-?case|special|symbol|space)\w*(?: letters?| characters?)?`)

	described = map[string]Value{
		"empty": {Kind: Empty}, "blank": {Kind: Empty}, "left empty": {Kind: Empty}, "left blank": {Kind: Empty}, "missing": {Kind: Empty}, "omitted": {Kind: Empty},
		"cleared": {Kind: Empty}, "nothing": {Kind: Empty}, "no": {Kind: Empty}, "left out": {Kind: Empty},
		"only spaces": {Kind: Spaces}, "spaces": {Kind: Spaces},
		"filled in": {Kind: Valid}, "filled": {Kind: Valid}, "entered": {Kind: Valid}, "given": {Kind: Valid}, "provided": {Kind: Valid},
		"valid": {Kind: Valid}, "correct": {Kind: Valid}, "right": {Kind: Valid}, "new": {Kind: Valid}, "not yet in use": {Kind: Valid}, "yet in use": {Kind: Taken},
		"invalid": {Kind: Invalid}, "malformed": {Kind: Invalid}, "wrong": {Kind: Wrong}, "incorrect": {Kind: Wrong}, "unknown": {Kind: Wrong}, "unregistered": {Kind: Wrong},
		"already registered": {Kind: Taken}, "already taken": {Kind: Taken}, "already in use": {Kind: Taken}, "existing": {Kind: Taken},
		"in the past": {Kind: Days, Text: "-7"}, "past": {Kind: Days, Text: "-7"}, "in the future": {Kind: Days, Text: "7"}, "future": {Kind: Days, Text: "7"},
		"today": {Kind: Days, Text: "0"}, "tomorrow": {Kind: Days, Text: "1"}, "yesterday": {Kind: Days, Text: "-1"},
	}
	// opposites say what "is not" makes of a description.
	opposites = map[ValueKind]ValueKind{Empty: Valid, Invalid: Valid, Wrong: Valid, Taken: Valid}
)

// value reads the words that give or describe a value.
func (r *reader) value(text string) Value {
	if known, found := described[strings.ToLower(text)]; found && text != "no" && text != "No" {
		return known
	}
	if m := match(length, text); m != nil {
		if strings.EqualFold(m[2], "digit") {
			return Value{Kind: Digits, Text: m[1]}
		}
		return Value{Kind: Characters, Text: m[1]}
	}
	if m := match(beyond, text); m != nil {
		limit, _ := strconv.Atoi(m[2]) // It has at most six digits.
		if strings.EqualFold(m[1], "longer") || strings.EqualFold(m[1], "more") {
			return Value{Kind: Characters, Text: strconv.Itoa(limit + 1)}
		}
		return Value{Kind: Characters, Text: strconv.Itoa(max(limit-1, 0))}
	}
	if m := match(repeated, text); m != nil {
		return Value{Kind: Repeated, Text: m[2], Unit: r.plain(m[1])}
	}
	if m := match(noneOf, text); m != nil {
		value := Value{Kind: Unlisted}
		for _, item := range listJoint.Split(m[1], -1) {
			value.Listed = append(value.Listed, r.plain(item))
		}
		return value
	}
	if m := match(dayCount, text); m != nil {
		if when := strings.ToLower(m[2]); when == "ago" || when == "in the past" {
			m[1] = "-" + m[1]
		}
		return Value{Kind: Days, Text: m[1]}
	}
	if isMark(text) || figure.MatchString(text) || token.MatchString(text) {
		return Value{Text: r.plain(text)}
	}
	return Value{Kind: Bare, Text: r.plain(text)}
}

var (
	valueInField = rule(`(.+?) (?:in|into|as|for|from|under|on|to) (.+)`)
	fieldOfValue = rule(`(.+?)(?: (?:with|to|set to|as|of|=)|:) (.+)`)
	fieldValue   = rule(`(.+?) (Q|` + number + `|\S+@\S+|(?-i:[A-Z]+-?\d[\w-]*)|left (?:empty|blank)|empty|blank|in the (?:past|future))`)
	valueField   = rule(`(Q|` + number + `) ([\pL -]+)`)
	suchAField   = rule(`DET?(already \w+|\d+[- ](?:character|digit|letter)|\w+) (.+)`)
	danglesOn    = rule(`(?:in|into|as|for|from|to) .*|.* (?:with|to|as|of)|` + number)
	fieldBeyond  = rule(`(.+?) (?:that is |of |with )?((?:shorter|longer|fewer|less|more) than .+)`)
	rowFieldTo   = rule(`(.+ (?:of|for|in) .+) (?:to|with) (.+)`)
	fieldThat    = rule(`(.+?) that is (.+)`)
	anyDetails   = rule(`(?:all )?DET?(?:otherwise )?(?:(?:valid|correct|complete|required|other|remaining|mandatory) )*(?:details|data|values|information|input|fields|credentials|form|rest)`)
)

// assignment reads the words that pair one field with one value, in either order.
func (r *reader) assignment(text string) Clause {
	var readings Clause
	add := func(field string, value Value) {
		if value.Kind == Bare && slices.ContainsFunc(r.quotes, func(quote string) bool { return quote != "" && strings.Contains(value.Text, quote) }) || danglesOn.MatchString(field) {
			return
		}
		for _, in := range r.targets(Set, field) {
			in.Value = value
			readings = append(readings, in)
		}
	}
	if m := match(valueInField, text); m != nil && !fieldValue.MatchString(text) || m != nil && isMark(m[1]) || m != nil && anyMark.MatchString(m[2]) && r.value(m[1]).Kind != Bare {
		value := r.value(m[1])
		if inner := r.assignment(m[1]); value.Kind == Bare && len(inner) > 0 {
			value = inner[0].Value
		}
		add(m[2], value)
	}
	for _, form := range []*lazy.Pattern{fieldBeyond, rowFieldTo, fieldOfValue, fieldThat, fieldValue} {
		if m := match(form, text); m != nil {
			add(m[1], r.value(m[2]))
		}
	}
	if m := match(valueField, text); m != nil {
		add(m[2], r.value(m[1]))
	}
	if m := match(suchAField, text); m != nil {
		if known, found := described[strings.ToLower(m[1])]; found {
			add(m[2], known)
		} else if length.MatchString(m[1]) {
			add(m[2], r.value(m[1]))
		}
	}
	switch value := r.value(text); {
	case value.Kind == Literal:
		readings = append(readings, Intent{Kind: Set, Value: value})
	case len(readings) == 0 && match(determined, text)[1] != text && !anyMark.MatchString(text):
		add(text, Value{Kind: Valid})
	}
	return readings
}

// assignments reads a list of them. Words such as "valid details" add none, and tell that the rest is to be filled.
func (r *reader) assignments(text string) (clauses []Clause, fills, understood bool) {
	for _, part := range split(text, func(before, _ string) bool { return !strings.Contains(before, "none of") }) {
		if anyDetails.MatchString(part) {
			fills = true
			continue
		}
		readings := r.assignment(part)
		if last := len(clauses) - 1; len(readings) == 0 && last >= 0 && clauses[last][0].Value.Kind == Valid {
			readings = r.assignment("a valid " + part) // "a valid email and password"
		}
		if len(readings) == 0 {
			return nil, false, false
		}
		clauses = append(clauses, readings)
	}
	return clauses, fills, true
}

var tableHeader = rule(`(?:field|label|name) value`)

// tableReadings reads a table as labels beside their values, and as a header above one row.
func (r *reader) tableReadings(kind Kind) Clause {
	var readings Clause
	add := func(place ValueKind, labels []string) {
		in := Intent{Kind: kind, Value: Value{Kind: Valid}}
		for _, label := range labels {
			in.With = append(in.With, Intent{Kind: Set, Name: label, Value: Value{Kind: place, Text: label}})
		}
		readings = append(readings, in)
	}
	if !slices.ContainsFunc(r.Table, func(row []string) bool { return len(row) != 2 }) {
		var labels []string
		for i, row := range r.Table {
			if i > 0 || !tableHeader.MatchString(row[0]+" "+row[1]) {
				labels = append(labels, row[0])
			}
		}
		add(Beside, labels)
	}
	if len(r.Table) == 2 {
		add(Below, r.Table[0])
	}
	return readings
}
