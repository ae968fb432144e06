package apisample

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	birthWords = apishape.Of("birth born birthday birthdate dob")
	pastWords  = apishape.Of("published publication founded released release hired hire created updated modified joined issued purchased purchase occurred recorded manufactured received established signed paid worked spent logged")
	timeWords  = apishape.Of("at timestamp datetime")
	dateWords  = apishape.Of("date birthday birthdate dob")
	tenseWords = lazy.Regexp(`(?i)\b(not |never |cannot |can't )?(?:be |lie |is )?(?:in the (past|future)\b|a (past|future) )`)
	dateShape  = lazy.Regexp(`^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d))?$`)
)

// IsBirth tells whether a field is for the day on which someone was born.
func IsBirth(name string) bool { return birthWords.In(name) }

// Tense is the side of the present on which a description wants a date.
type Tense int

// The tenses.
const (
	AnyTime Tense = iota
	Past
	Future
)

// TenseOf reads phrases such as "must not be in the past".
func TenseOf(f *apischema.Flat) Tense {
	switch match := tenseWords.FindStringSubmatch(f.Description); {
	case match == nil:
		return AnyTime
	case strings.EqualFold(match[2]+match[3], "past") == (match[1] == ""):
		return Past
	}
	return Future
}

// MomentFormat gives "date" or "date-time" for a field that holds one, whether its
// format says so or only its example or name.
func MomentFormat(name string, f *apischema.Flat, examples ...jsonvalue.Value) string {
	if f.Format == "date" || f.Format == "date-time" {
		return f.Format
	}
	if f.Kind() != "string" || f.Values != nil {
		return ""
	}
	if len(f.Examples) > 0 {
		examples = append(slices.Clip(examples), jsonvalue.From(f.Examples[0]))
	}
	var match []string
	if len(examples) > 0 {
		match = dateShape.FindStringSubmatch(examples[0].Text)
	}
	switch {
	case match != nil && match[1] != "", len(examples) == 0 && timeWords.Ends(name):
		return "date-time"
	case match != nil, len(examples) == 0 && dateWords.Ends(name):
		return "date"
	}
	return ""
}

// moments are relative to the run, since an example's date goes stale. Each
// further value of a start is earlier and of an end later, so any two make a range.
func (s *Sampler) moments(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	format := MomentFormat(wish.Name, f, wish.Examples...)
	if format == "" || f.Values != nil {
		return nil
	}
	base, ends := "+7d", Upper.In(wish.Name)
	switch tense := TenseOf(f); {
	case IsBirth(wish.Name):
		base = "-34y"
	case tense == Past, tense == AnyTime && pastWords.In(wish.Name):
		base = "-30d"
	}
	var values []jsonvalue.Value
	for variant := range 4 {
		days, minutes := -variant, -15*variant
		if ends {
			days, minutes = 2+variant, 60+15*variant
		}
		text := "today" + base
		if base[len(base)-1] == 'd' {
			text = fmt.Sprintf("today%+dd", map[string]int{"+7d": 7, "-30d": -30}[base]+days)
		} else if days != 0 {
			text += fmt.Sprintf("%+dd", days)
		}
		if format == "date-time" {
			text = "now" + base + strings.TrimSuffix(fmt.Sprintf("%+dm", minutes), "+0m")
		}
		values = append(values, jsonvalue.Text("${"+text+"}"))
	}
	return values
}
