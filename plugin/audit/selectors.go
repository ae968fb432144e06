package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lazy"
)

const htmlTags = `a|article|aside|b|body|button|canvas|dd|details|dialog|div|dl|dt|fieldset|footer|form|h[1-6]|header|i|iframe|img|input|label|li|main|nav|ol|option|` +
	`p|section|select|small|span|strong|summary|svg|table|tbody|td|textarea|th|thead|tr|ul`

var (
	quotedText = lazy.Regexp(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`)
	// Playwright takes a selector for XPath by its start. One that goes on from a computed part with a step is one too.
	xpathStart   = lazy.Regexp(`^(\(*//|\.\.|\(*` + gap + `\)?(/|\[\d))`)
	engineName   = lazy.Regexp(`^\*?([\w:+-]+)\s*=\s*`)
	selectorLike = lazy.Regexp(`^(\(*\.?//[\w*]+($|\[|/)|(css|xpath|text|id|role|data-[\w-]+)=|[#.][A-Za-z_:\\` + gap + `]|\[[\w-]+[\]=*^$~]|` + gap + `(/|\s*>|\s*[:.#[]\w)|` +
		`(` + htmlTags + `|[a-z]+-[a-z-]+)([#.:][a-zA-Z]|\[|\s*>|\s+([#.[]|(` + htmlTags + `)\b))|(` + htmlTags + `)$)`)
	byPosition = lazy.Regexp(`:(nth-(child|last-child|of-type|last-of-type|match)\(|(first|last)-(child|of-type)\b)`)
	// notShown are the parts of a document that have no role, label or test ID.
	notShown  = lazy.Regexp(`^(\*|:root|:scope|:focus|html|body)$|^(head\b|(meta|link|script|style|title|iframe)($|\[))`)
	byWording = lazy.Regexp(`^:(text|text-is|text-matches|has-text)\([^()]*\)$`)

	innermostBracket = lazy.Regexp(`\([^()]*\)|\[[^\[\]]*\]`)
	attribute        = lazy.Regexp(`\[\s*([\w-]+)[^\]]*\]`)
	idOrClass        = lazy.Regexp(`[#.]((?:\\.|[\w«»` + gap + `-])+)`)
	namingAttribute  = lazy.Regexp(`(?:^|[\[@(])\s*(?:id|class|for|aria-(?:controls|labelledby|describedby)|data-test[\w-]*)\s*[~,]?=?\s*["']?([^"'\]]+)`)
	combinator       = lazy.Regexp(`[\s>+~]+`)
	xpathStep        = lazy.Regexp(`/+`)
)

// looksLikeSelector is for a text that may just as well be a value to type.
func looksLikeSelector(text string) bool { return selectorLike.MatchString(strings.TrimSpace(text)) }

// judgeSelector gives all that is wrong with a selector, the gravest kind first, without places.
func (p *Policy) judgeSelector(text string) []breach {
	broken, steps := map[rule]bool{}, 0
	var generated string
	for _, part := range selector.Split(text) {
		engine, body := engineOf(part)
		shape := quotedText.ReplaceAllString(body, `""`)
		switch {
		case engine == "xpath":
			broken[xpath] = true
			steps += len(xpathStep.FindAllString(withoutBrackets(strings.TrimLeft(shape, "(")), -1))
		case engine == "nth":
			broken[positional] = broken[positional] || strings.Trim(body, "-0123456789") == ""
		case engine == "text", engine == "css" && byWording.MatchString(shape):
			broken[textLocator] = true
			continue
		case engine == "css":
			broken[positional] = broken[positional] || byPosition.MatchString(shape)
			broken[cssSelector] = broken[cssSelector] || !p.isSemantic(shape)
			steps += longestChain(shape)
		case engine == "id":
			broken[cssSelector] = true
		}
		if name := generatedName(engine, part, shape); name != "" {
			generated = name
		}
	}
	var breaches []breach
	add := func(r rule, applies bool, what string) {
		if applies {
			breaches = append(breaches, breach{rule: r, message: shown(text) + " " + what, hint: preferred})
		}
	}
	add(xpath, broken[xpath], "is XPath, which breaks when the markup moves")
	add(positional, broken[positional], "picks an element by its position")
	add(unstableSelector, generated != "", "relies on "+shown(generated)+", which looks generated")
	add(unstableSelector, steps > p.longestChain, fmt.Sprintf("is a chain of %d steps, each of which can move", steps))
	add(cssSelector, broken[cssSelector], "is CSS, which depends on the markup")
	add(textLocator, broken[textLocator], "finds an element by its wording alone")
	return breaches
}

func engineOf(part string) (engine, body string) {
	switch match := engineName.FindStringSubmatch(part); {
	case match != nil:
		return strings.TrimSuffix(match[1], ":light"), part[len(match[0]):]
	case xpathStart.MatchString(part):
		return "xpath", part
	case part != "" && quotedText.FindString(part) == part:
		return "text", part
	}
	return "css", part
}

func withoutBrackets(shape string) string {
	for innermostBracket.MatchString(shape) {
		shape = innermostBracket.ReplaceAllString(shape, "_")
	}
	return shape
}

func longestChain(shape string) int {
	longest := 0
	for chain := range strings.SplitSeq(withoutBrackets(shape), ",") {
		longest = max(longest, len(combinator.Split(strings.TrimSpace(chain), -1)))
	}
	return longest
}

// isSemantic tells whether each step of some CSS goes by role, label or test ID, or has no better way.
func (p *Policy) isSemantic(shape string) bool {
	const named = "\x00"
	for chain := range strings.SplitSeq(shape, ",") {
		if notShown.MatchString(strings.TrimSpace(chain)) {
			continue
		}
		chain = attribute.ReplaceAllStringFunc(chain, func(text string) string {
			name := attribute.FindStringSubmatch(text)[1]
			if name == "role" || name == "aria-label" || slices.Contains(p.testIDAttributes, name) {
				return named
			}
			return "_"
		})
		for _, step := range combinator.Split(withoutBrackets(chain), -1) {
			if step != "" && strings.Trim(step, gap) != "" && !strings.HasPrefix(step, ":") && (!strings.Contains(step, named) || strings.ContainsAny(step, ".#")) {
				return false
			}
		}
	}
	return true
}
