package dom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lazy"
)

func (l selectorList) matches(n, scope *Node) bool {
	return slices.ContainsFunc(l, func(s complexSelector) bool { return s.matches(n, scope) })
}

// reach gives the elements that the list may find from a scope: with ":scope", those beside it too.
func (l selectorList) reach(scope *Node) []*Node {
	if scope.Parent != nil && slices.ContainsFunc(l, func(s complexSelector) bool {
		return s[0].scope && (len(s) == 1 || s[1].combinator == '+' || s[1].combinator == '~')
	}) {
		return scope.Parent.Descendants()
	}
	return scope.Descendants()
}

func (s complexSelector) weight() int {
	sum := 0
	for _, c := range s {
		sum += c.weight
	}
	return sum
}

// matches tests an element. As in Playwright, every compound must lie within the scope, if there is one.
func (s complexSelector) matches(n, scope *Node) bool {
	// The elements that each compound may be, from the last to the first. Sets keep this from backtracking.
	reached := []*Node{n}
	for i := len(s) - 1; ; i-- {
		reached = slices.DeleteFunc(reached, func(n *Node) bool {
			outside := scope != nil && !s[0].scope && (n == scope || !scope.Contains(n))
			return outside || !s[i].matches(n, scope)
		})
		if i == 0 || len(reached) == 0 {
			return len(reached) > 0
		}
		reached = related(reached, s[i].combinator)
	}
}

func (c compound) matches(n, scope *Node) bool {
	if c.scope && n != scope && (scope != nil || n.Parent != nil) {
		return false
	}
	return !slices.ContainsFunc(c.tests, func(t test) bool { return !t(n) })
}

func related(nodes []*Node, combinator byte) []*Node {
	var found []*Node
	seen := map[*Node]bool{nil: true}
	for _, n := range nodes {
		step := func(n *Node) *Node { return n.Parent }
		if combinator == '+' || combinator == '~' {
			step = (*Node).Previous
		}
		for next := step(n); !seen[next]; next = step(next) {
			found, seen[next] = append(found, next), true
			if combinator == '>' || combinator == '+' {
				break
			}
		}
	}
	return found
}

// Previous gives the element before this one among its siblings, or nil.
func (n *Node) Previous() *Node {
	if n.place == 0 {
		return nil
	}
	return n.page.elements[n.order-1].Closest(func(above *Node) bool { return above.Parent == n.Parent })
}

var plainPseudoClasses = map[string]test{
	"scope":    func(*Node) bool { return true },
	"root":     func(n *Node) bool { return n.Parent == nil },
	"visible":  func(n *Node) bool { return !n.Hidden() },
	"checked":  func(n *Node) bool { return n.Checked },
	"disabled": (*Node).Disabled,
	"enabled":  func(n *Node) bool { return n.Is("button", "input", "select", "textarea", "option") && !n.Disabled() },
	"required": func(n *Node) bool { return n.Has("required") },
	"empty":    func(n *Node) bool { return len(n.Descendants()) == 0 && n.ownText() == "" },
}

// pseudoClass knows CSS's structural pseudo-classes and Playwright's own for text.
func pseudoClass(name, argument string, depth int) (test, error) {
	if plain := plainPseudoClasses[name]; plain != nil {
		return plain, nil
	}
	text := &selector.Pattern{Value: cssString(argument)}
	switch name {
	case "has-text":
		return func(n *Node) bool { return !n.holdsNoText() && text.Matches(n.fullText()) }, nil
	case "text":
		return func(n *Node) bool { return n.isSmallestWith(text) }, nil
	case "text-is":
		text.Exact = true
		return func(n *Node) bool {
			return slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Tag == "" && text.Matches(child.Data) })
		}, nil
	case "not", "is", "where":
		list, err := parseCSS(argument, depth+1)
		return func(n *Node) bool { return list.matches(n, nil) != (name == "not") }, err
	case "has":
		list, err := parseCSS(argument, depth+1)
		return func(n *Node) bool {
			return slices.ContainsFunc(list.reach(n), func(inner *Node) bool { return list.matches(inner, n) })
		}, err
	}
	return positional(name, argument)
}

var (
	positionalName = lazy.Regexp(`^(first|last|only|nth|nth-last)-(child|of-type)$`)
	positionRule   = lazy.Regexp(`^(?:([+-]?\d*)(n))?([+-]?\d+)?$`)
)

func positional(name, argument string) (test, error) {
	argument = strings.NewReplacer(" ", "", "odd", "2n+1", "even", "2n").Replace(argument)
	kind, rule := positionalName.FindStringSubmatch(name), positionRule.FindStringSubmatch(argument)
	if kind == nil || rule == nil {
		return nil, fmt.Errorf("the pseudo-class %q is not known", ":"+name)
	}
	step, err := strconv.Atoi(rule[1])
	if err != nil && rule[2] != "" {
		step, _ = strconv.Atoi(rule[1] + "1")
	}
	offset, _ := strconv.Atoi(rule[3])
	if argument == "" {
		offset = 1
	}
	return func(n *Node) bool {
		if n.Parent == nil {
			return false
		}
		siblings := slices.DeleteFunc(n.Parent.Elements(), func(other *Node) bool { return kind[2] == "of-type" && other.Tag != n.Tag })
		place := slices.Index(siblings, n) + 1
		switch {
		case kind[1] == "only":
			return len(siblings) == 1
		case strings.HasSuffix(kind[1], "last"):
			place = len(siblings) + 1 - place
		}
		return place == offset || step != 0 && (place-offset)%step == 0 && (place-offset)/step > 0
	}, nil
}
