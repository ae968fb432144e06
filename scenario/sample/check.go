package sample

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

var forms = map[coverage.FieldType]*lazy.Pattern{
	coverage.EmailField: lazy.Regexp(`^[^@\s]{1,64}@[^@\s.]+(\.[^@\s.]+)+$`),
	coverage.URLField:   lazy.Regexp(`^https?://[^\s/.]+(\.[^\s/.]+)+(/\S*)?$`),
	coverage.PhoneField: lazy.Regexp(`^\+?[0-9][0-9 ()-]{5,}[0-9]$`),
}

// Check names the first limit that a value breaks, or returns nil.
func (n Need) Check(value parse.Value) error {
	text := value.String()
	numeric := n.Type == coverage.IntegerField || n.Type == coverage.NumberField || slices.ContainsFunc(n.Spans, func(s coverage.Span) bool { return s.Of == coverage.Amount })
	switch {
	case value.Type() != parse.TextType && value.Type() != parse.NumberType:
		return errors.New("it is neither a text nor a number")
	case numeric && value.Type() != parse.NumberType:
		return errors.New("it is no number")
	case strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }):
		return errors.New("it has a character that cannot be printed")
	case strings.TrimSpace(text) != text:
		return errors.New("it starts or ends with a space")
	case text == "" && !slices.ContainsFunc(n.Spans, func(s coverage.Span) bool {
		return s.Max != nil && *s.Max == 0 && (s.Of == coverage.Characters || s.Of == coverage.Words)
	}):
		return errors.New("it is empty")
	case len(n.Options) > 0 && !slices.Contains(n.Options, text):
		return errors.New("it is none of the listed values")
	case n.Alphabet != "" && strings.Trim(text, n.Alphabet) != "":
		return errors.New("it has a character that is not allowed")
	case !strings.HasPrefix(text, n.Prefix) || n.First != "" && strings.IndexFunc(text, isOf(n.First)) != 0:
		return errors.New("it does not start as it must")
	case !strings.HasSuffix(text, n.Suffix) || n.Last != "" && strings.TrimRightFunc(text, isOf(n.Last)) == text:
		return errors.New("it does not end as it must")
	case !hasForm(n.Type, text):
		return fmt.Errorf("it is no valid %s", n.Type)
	}
	for _, span := range n.Spans {
		switch measured := Measure(span.Of, text); {
		case span.Min != nil && measured < *span.Min:
			return fmt.Errorf("%ss: %v, below %v", span.Of, measured, *span.Min)
		case span.Max != nil && measured > *span.Max:
			return fmt.Errorf("%ss: %v, above %v", span.Of, measured, *span.Max)
		}
	}
	return nil
}

func isOf(class coverage.Measure) func(rune) bool {
	return func(r rune) bool { return Measure(class, string(r)) > 0 }
}

func hasForm(fieldType coverage.FieldType, text string) bool {
	switch fieldType {
	case coverage.DateField:
		_, err := time.Parse(time.DateOnly, text)
		return err == nil
	case coverage.IntegerField:
		number := Measure(coverage.Amount, text)
		return number == math.Trunc(number)
	default:
		return forms[fieldType] == nil || forms[fieldType].MatchString(text)
	}
}

var classes = map[coverage.Measure]func(rune) bool{
	coverage.Characters: func(rune) bool { return true },
	coverage.Letters:    unicode.IsLetter,
	coverage.Digits:     unicode.IsDigit,
	coverage.Uppercase:  unicode.IsUpper,
	coverage.Lowercase:  unicode.IsLower,
	coverage.Specials:   func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsSpace(r) },
}

// Measure counts in a text as [Need.Check] does. It gives 0 for an unknown measure,
// and for the amount of a text that is no number.
func Measure(of coverage.Measure, text string) float64 {
	switch of {
	case coverage.Amount:
		number, _ := strconv.ParseFloat(text, 64) // 0 is the answer for any other text.
		return number
	case coverage.Words:
		return float64(len(strings.Fields(text)))
	default:
		count, counts := 0.0, classes[of]
		for _, r := range text {
			if counts != nil && counts(r) {
				count++
			}
		}
		return count
	}
}
