package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// use is a place where code takes a power.
type use struct {
	offset int
	name   string
	power  power
	// imported is the offset of the import that the name comes from, or 0.
	imported int
	isImport bool
}

// allowance is a person's comment that justifies some powers, or exceptions from some rules, on a line.
type allowance struct {
	line  int
	kinds []string
}

const allowMark = "qagen:allow"

var allowForm = lazy.Regexp(`^` + allowMark + ` +([a-z, -]+):.*[\pL\pN]`)

func (s *source) addUse(u use) {
	if u.power != harmless {
		s.uses = append(s.uses, u)
	}
}

func isOwnVariable(name string) bool { return strings.HasPrefix(name, "QAGEN_") }

func (r *review) judgeUses(s *source) {
	s.allowed = r.allowances(s)
	used := map[int]bool{}
	for _, u := range s.uses {
		used[u.imported] = true
	}
	for _, u := range s.uses {
		f, message := s.modelFunctionAt(u.offset), u.name+" "+powerTexts[u.power]
		isAllowed := slices.ContainsFunc(s.allowed, func(a allowance) bool {
			return slices.Contains(a.kinds, string(u.power)) && (a.line == s.line(u.offset) || u.imported > 0 && a.line == s.line(u.imported))
		})
		switch {
		case f != nil && u.power == catching && !f.mustAssert():
		case f != nil:
			r.fail(s, u.offset, "model-forbidden", message+", which a model's code may not", "rewrite it, or review the body and remove its "+codegen.ByModel+" comment")
		case !slices.Contains(allowable, u.power), u.isImport && used[u.offset]: // The uses speak for their import.
		case isAllowed:
			r.report.Summary.Allowed++
		default:
			r.fail(s, u.offset, "forbidden-"+string(u.power), message,
				fmt.Sprintf("if the tests need it, say why in a comment here or at its import: %s %s: REASON", allowMark, u.power))
		}
	}
}

func (r *review) allowances(s *source) []allowance {
	var all []allowance
	for _, c := range s.comments {
		at := strings.Index(c.text, allowMark)
		// It may follow another tool's comment, but a sentence that speaks of it is none.
		if at < 0 || at > 0 && !strings.HasSuffix(c.text[:at], "# ") && !strings.HasSuffix(c.text[:at], "// ") {
			continue
		}
		if s.modelFunctionAt(c.offset) != nil {
			r.fail(s, c.offset, "model-forbidden", "a model's code cannot allow itself anything", "remove the comment")
			continue
		}
		a := allowance{line: s.line(c.offset)}
		if strings.TrimSpace(s.before(c.offset)) == "" {
			for a.line++; s.isCommentLine(a.line); {
				a.line++
			}
		}
		var err error
		if a.kinds, err = allowedKinds(c.text[at:]); err == nil {
			all = append(all, a)
			continue
		}
		r.report.Diagnostics = append(r.report.Diagnostics, parse.Diagnostic{
			Position: s.position(c.offset), Severity: parse.SeverityWarning, Code: "bad-allow", Message: "this comment allows nothing: " + err.Error(),
		})
	}
	return all
}

// isCommentLine is false for a directive, which may itself need allowing.
func (s *source) isCommentLine(line int) bool {
	return slices.ContainsFunc(s.comments, func(c comment) bool {
		return s.line(c.offset) == line && strings.TrimSpace(s.before(c.offset)) == "" && !strings.HasPrefix(c.text, "go:")
	})
}

func allowedKinds(text string) ([]string, error) {
	match := allowForm.FindStringSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf("it needs a kind and a reason, as in %q", allowMark+" process: starts the shop")
	}
	kinds := strings.Fields(strings.ReplaceAll(match[1], ",", " "))
	for _, kind := range kinds {
		if err := words.OneOf("kind", kind, slices.Concat(words.Strings(allowable), words.Strings(rules))...); err != nil {
			return nil, err
		}
	}
	return kinds, nil
}
