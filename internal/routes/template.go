package routes

import (
	"cmp"
	"strconv"
	"strings"
)

// Template respells a path whose parameters stand in braces as [Route.Path] has it.
// It drops patterns and marks, as in "{id:[0-9]+}", "{rest...}" and "{*rest}", and makes
// "{path}" of a bare star. Types has the parameters whose pattern takes only digits.
func Template(written string) (template string, types map[string]string) {
	var out strings.Builder
	unnamed := 0
	nextName := func() string {
		for {
			name := "path"
			if unnamed++; unnamed > 1 {
				name += strconv.Itoa(unnamed)
			}
			if !strings.Contains(written, "{"+name+"}") {
				return name
			}
		}
	}
	for rest := written; rest != ""; {
		switch end := closingBrace(rest); {
		case end > 0:
			name, pattern, _ := strings.Cut(rest[1:end], ":")
			if name = strings.Trim(name, "*. "); name != "$" {
				name = cmp.Or(name, "value")
				out.WriteString("{" + name + "}")
			}
			if digits := strings.Trim(pattern, "^$ "); digits == `\d+` || digits == "[0-9]+" || digits == `[\d]+` {
				if types == nil {
					types = map[string]string{}
				}
				types[name] = "integer"
			}
			rest = rest[end+1:]
		case rest[0] == '*':
			out.WriteString("{" + nextName() + "}")
			rest = strings.TrimLeft(rest, "*")
		case rest[0] == '/' && strings.HasSuffix(out.String(), "/"):
			rest = rest[1:]
		default:
			out.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return "/" + strings.TrimPrefix(out.String(), "/"), types
}

// closingBrace gives the end of the braces that a text starts with, or 0.
func closingBrace(text string) int {
	for i, depth := 0, 0; i < len(text) && text[0] == '{'; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}
