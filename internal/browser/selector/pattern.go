package selector

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// Pattern is a text that a [Part] asks for.
type Pattern struct {
	// Value is the text, or the source of Regexp.
	Value string
	// Exact asks for the whole text in the same case, and not for a part of it in any case.
	Exact  bool
	Regexp *regexp.Regexp
}

// Matches compares a text as Playwright does, with runs of white space as one space.
func (p *Pattern) Matches(text string) bool {
	switch {
	case p.Regexp != nil:
		return p.Regexp.MatchString(text)
	case p.Exact:
		return Normal(text) == Normal(p.Value)
	}
	return strings.Contains(strings.ToLower(Normal(text)), strings.ToLower(Normal(p.Value)))
}

var invisible = strings.NewReplacer("\u200b", "", "\u00ad", "")

// Normal gives a text as Playwright compares it.
func Normal(text string) string { return words.OneLine(invisible.Replace(text)) }

var quoting = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Quote gives a text of one line as a string of a selector or of CSS.
func Quote(text string) string { return `"` + quoting.Replace(text) + `"` }

func parsePattern(body string) (*Pattern, error) {
	if end := strings.LastIndex(body, "/"); end > 0 && body[0] == '/' {
		source, modes := body[1:end], ""
		for _, flag := range body[end+1:] {
			if strings.ContainsRune("ims", flag) {
				modes += "(?" + string(flag) + ")"
			}
		}
		compiled, err := regexp.Compile(modes + source)
		if err != nil {
			return nil, fmt.Errorf("its regular expression is beyond Go's: %w", err)
		}
		return &Pattern{Value: source, Regexp: compiled}, nil
	}
	if !strings.HasPrefix(body, `"`) && !strings.HasPrefix(body, "'") {
		return &Pattern{Value: body}, nil
	}
	value, suffix, err := unquote(body)
	return &Pattern{Value: value, Exact: !strings.EqualFold(strings.TrimSpace(suffix), "i")}, err
}

// unquote reads the string that starts a text. Playwright writes some as JSON, and escapes only
// quotes and backslashes in others.
func unquote(text string) (value, rest string, err error) {
	var plain strings.Builder
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			if json.Unmarshal([]byte(text[:i+1]), &value) != nil {
				value = plain.String()
			}
			return value, text[i+1:], nil
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return "", "", errors.New("a quote is not closed")
}
