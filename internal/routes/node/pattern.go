package node

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// maxOptional bounds the optional parts of one path, each of which doubles its forms.
const maxOptional = 5

// patternPart is an escape, a parameter with its pattern and modifier, a wildcard or a brace.
var patternPart = lazy.Regexp(`\\.|([/.]?):(\w+)(\((?:\\.|[^()\\]|\([^()]*\))*\))?([?*+]?)|\(\.\*\)|\*\w*|[{}]|/\?$`)

var digitsOnly = lazy.Regexp(`^\((\\d|\[0-9\])(\+|\{[\d,]+\})\)$`)

// spell reads a pattern of Express 4 or 5. One with optional parts has a form with and one without each.
func spell(pattern string) ([]string, map[string]string) {
	types, wildcards := map[string]string{}, 0
	// Optional parts are first marked with "\x02" and "\x03", as braces will stand for parameters.
	marked := patternPart.ReplaceAllStringFunc(pattern, func(part string) string {
		switch match := patternPart.FindStringSubmatch(part); {
		case match[2] != "":
			if digitsOnly.MatchString(match[3]) {
				types[match[2]] = "integer"
			}
			if match[4] == "?" {
				return "\x02" + match[1] + "{" + match[2] + "}\x03"
			}
			return match[1] + "{" + match[2] + "}"
		case part[0] == '\\':
			return part[1:]
		case part == "{":
			return "\x02"
		case part == "}":
			return "\x03"
		case part == "/?":
			return ""
		case part == "*" || part == "(.*)":
			if wildcards++; wildcards > 1 {
				return "{path" + strconv.Itoa(wildcards) + "}"
			}
			return "{path}"
		}
		return "{" + part[1:] + "}"
	})
	forms := expand(marked, maxOptional)
	for i, form := range forms {
		forms[i] = "/" + strings.TrimLeft(form, "/")
	}
	return forms, types
}

func expand(marked string, budget int) []string {
	end := strings.IndexByte(marked, '\x03')
	start := strings.LastIndexByte(marked[:max(end, 0)], '\x02')
	if start < 0 || budget == 0 {
		return []string{strings.NewReplacer("\x02", "", "\x03", "").Replace(marked)}
	}
	with := expand(marked[:start]+marked[start+1:end]+marked[end+1:], budget-1)
	rest := marked[end+1:]
	if strings.HasPrefix(marked[start+1:], "/{") && strings.HasPrefix(rest, "\x02/{") {
		// A parameter that is left out takes the optional ones after it along.
		rest = rest[strings.LastIndexByte(rest, '\x03')+1:]
	}
	return append(with, expand(marked[:start]+rest, budget-1)...)
}
