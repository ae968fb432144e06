package ground

import (
	"regexp"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var phrasePart = lazy.Regexp(`\d+(?:,\d{3})*(?:\.\d+)?|\s+|[^\d\s]+`)

// hasPhrase compares as the helper "phrase" of the generated tests does: whole words in any case, and numbers by their value.
func hasPhrase(text, phrase string) bool {
	var expression strings.Builder
	parts := phrasePart.FindAllString(strings.TrimSpace(phrase), -1)
	for i, part := range parts {
		switch first := part[0]; {
		case strings.TrimSpace(part) == "":
			expression.WriteString(`[\s\x{a0}]+`)
		case first >= '0' && first <= '9':
			whole, fraction, _ := strings.Cut(strings.ReplaceAll(part, ",", ""), ".")
			if i == 0 {
				expression.WriteString(`(?:^[.,]?|[^\w.,]|\D[.,])`)
			}
			expression.WriteString(strings.Join(strings.Split(whole, ""), ",?"))
			if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
				expression.WriteString(`\.` + fraction + `0*`)
			} else {
				expression.WriteString(`(?:\.0+)?`)
			}
			if i == len(parts)-1 {
				expression.WriteString(`(?:[.,]?$|[^\d.,]|[.,]\D)`)
			}
		default:
			if i == 0 && startsWord.MatchString(part) {
				expression.WriteString(`\b`)
			}
			expression.WriteString(apostrophe.ReplaceAllString(regexp.QuoteMeta(part), `['’]`))
			if i == len(parts)-1 && endsWord.MatchString(part) {
				expression.WriteString(`\b`)
			}
		}
	}
	found, err := regexp.MatchString("(?i)"+expression.String(), text)
	return len(parts) > 0 && err == nil && found
}

var (
	startsWord = lazy.Regexp(`^\w`)
	endsWord   = lazy.Regexp(`[a-zA-Z]$`)
	apostrophe = lazy.Regexp(`['’]`)
)
