package dom

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// compound is the conditions on one element, such as "a.next[href]".
type compound struct {
	// combinator joins it to the compound before it: ' ', '>', '+' or '~'.
	combinator byte
	tests      []test
	// class is one that the element must have, or "".
	class  string
	weight int
	// scope is true for ":scope".
	scope bool
}

type (
	test            func(*Node) bool
	complexSelector []compound
	selectorList    []complexSelector
)

const identifier = `(?:[\w-]|[^\x00-\x7f]|\\[0-9a-fA-F]{1,6} ?|\\.)+`

var (
	leadingName   = lazy.Regexp(`^` + identifier)
	cssEscape     = lazy.Regexp(`\\[0-9a-fA-F]{1,6} ?|\\.`)
	attributeTest = lazy.Regexp(`^\s*(` + identifier + `)\s*(?:([~|^$*]?)=\s*("(?:\\.|[^"])*"|'(?:\\.|[^'])*'|[^\s"']+)\s*([iIsS])?)?\s*$`)
)

func parseCSS(text string, depth int) (selectorList, error) {
	const maxNesting = 4
	if depth > maxNesting {
		return nil, errors.New("the CSS nests too deeply")
	}
	var list selectorList
	for _, rest := range splitOutside(text, ',') {
		var chain complexSelector
		for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
			next := compound{combinator: ' '}
			if strings.IndexByte(">+~", rest[0]) >= 0 {
				next.combinator, rest = rest[0], strings.TrimSpace(rest[1:])
				if len(chain) == 0 {
					chain = append(chain, compound{scope: true})
				}
			}
			for more := true; more; more = rest != "" && strings.IndexByte(" \t\r\n>+~", rest[0]) < 0 {
				var err error
				if rest, err = next.read(rest, depth); err != nil {
					return nil, err
				}
			}
			chain = append(chain, next)
		}
		if len(chain) == 0 {
			return nil, errors.New("the CSS is empty")
		}
		list = append(list, chain)
	}
	return list, nil
}

// read takes one condition from the front of a text.
func (c *compound) read(text string, depth int) (rest string, err error) {
	const idWeight, classWeight = 1 << 16, 1 << 8
	switch {
	case text == "":
		return "", errors.New("the CSS ends in a combinator")
	case text[0] == '*':
		return text[1:], nil
	case text[0] == '[':
		end := closing(text, 0)
		c.weight += classWeight
		return text[min(end+1, len(text)):], c.readAttribute(text[1:end])
	}
	sign := text[0]
	if strings.IndexByte("#.:", sign) >= 0 {
		text = text[1:]
	}
	written := leadingName.FindString(text)
	if written == "" {
		return "", fmt.Errorf("the CSS is not understood at %q", text)
	}
	name, rest := unescape(written), text[len(written):]
	switch sign {
	case '#':
		c.add(idWeight, func(n *Node) bool { return n.Attr("id") == name })
	case '.':
		c.class = name
		c.add(classWeight, func(n *Node) bool { return slices.Contains(n.Classes(), name) })
	case ':':
		var argument string
		if strings.HasPrefix(rest, "(") {
			end := closing(rest, 0)
			argument, rest = strings.TrimSpace(rest[1:end]), rest[min(end+1, len(rest)):]
		}
		c.scope = c.scope || name == "scope"
		pseudo, err := pseudoClass(name, argument, depth)
		c.add(classWeight, pseudo)
		return rest, err
	default:
		c.add(1, func(n *Node) bool { return strings.EqualFold(n.Tag, name) })
	}
	return rest, nil
}

func (c *compound) add(weight int, t test) { c.weight, c.tests = c.weight+weight, append(c.tests, t) }

func (c *compound) readAttribute(text string) error {
	parts := attributeTest.FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf("the CSS is not understood at %q", text)
	}
	name, wanted := strings.ToLower(unescape(parts[1])), cssString(parts[3])
	compare := map[string]func(value, wanted string) bool{
		"":  func(value, wanted string) bool { return parts[3] == "" || value == wanted },
		"~": func(value, wanted string) bool { return slices.Contains(strings.Fields(value), wanted) },
		"|": func(value, wanted string) bool { return strings.HasPrefix(value+"-", wanted+"-") },
		"^": strings.HasPrefix, "$": strings.HasSuffix, "*": strings.Contains,
	}[parts[2]]
	anyCase := strings.EqualFold(parts[4], "i") || name == "type"
	c.add(0, func(n *Node) bool {
		if anyCase {
			return n.Has(name) && compare(strings.ToLower(n.Attr(name)), strings.ToLower(wanted))
		}
		return n.Has(name) && compare(n.Attr(name), wanted)
	})
	return nil
}

func cssString(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : len(text)-1]
	}
	return unescape(text)
}

func unescape(text string) string {
	return cssEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// closing finds the bracket that closes the one at open, or gives the length of the text.
func closing(text string, open int) int {
	return open + scanOutside(text[open:], func(c byte) bool { return c == ')' || c == ']' || c == '}' })
}

func splitOutside(text string, separator byte) []string {
	var parts []string
	for {
		end := scanOutside(text, func(c byte) bool { return c == separator })
		if parts = append(parts, text[:end]); end == len(text) {
			return parts
		}
		text = text[end+1:]
	}
}

// scanOutside finds the first wanted byte after which no bracket or quote is open.
func scanOutside(text string, wanted func(byte) bool) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
			continue
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
		if depth == 0 && quote == 0 && wanted(text[i]) {
			return i
		}
	}
	return len(text)
}
