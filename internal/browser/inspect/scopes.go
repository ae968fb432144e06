package inspect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/browser/locator"
)

// scope is an element around a node, with a locator that seems to match it alone.
type scope struct {
	locator locator.Locator
	inside  []*Node
}

// itemRoles repeat by nature, and are told apart by what they hold.
var itemRoles = []string{"row", "listitem", "article", "treeitem", "figure", "group"}

// scopesOf gives the scopes around a node: the nearest first, but those that need CSS after all others.
func scopesOf(node *Node, everything []*Node) []scope {
	var semantic, byCSS []scope
	for around := node.parent; around != nil; around = around.parent {
		found := scopesAt(around, node, everything)
		if len(found) == 0 {
			found = nestedScopesAt(around, node, everything)
		}
		if len(found) == 0 {
			continue
		}
		next := scope{found[0], slices.Collect(around.Descendants())}
		if slices.ContainsFunc(next.locator, func(step locator.Step) bool { return step.By == locator.CSS }) {
			byCSS = append(byCSS, next)
		} else {
			semantic = append(semantic, next)
		}
	}
	return append(semantic, byCSS...)
}

// nestedScopesAt serves an item that stands in two lists, such as a product in the catalogue and in the cart.
func nestedScopesAt(item, target *Node, everything []*Node) []locator.Locator {
	if !slices.Contains(itemRoles, item.Role) {
		return nil
	}
	for around := item.parent; around != nil; around = around.parent {
		inner := scopesAt(item, target, slices.Collect(around.Descendants()))
		if len(inner) == 0 {
			return nil
		}
		if outer := scopesAt(around, item, everything); len(outer) > 0 && len(outer[0]) == 1 {
			return []locator.Locator{slices.Concat(outer[0], inner[0])}
		}
	}
	return nil
}

// scopesAt gives locators that single out a container among some nodes. They do not rest on the target's own text.
func scopesAt(container, target *Node, among []*Node) []locator.Locator {
	var found []locator.Locator
	add := func(step locator.Step, alone, filtered bool) {
		if step.Role == "" && step.Value == "" {
			return
		}
		if alone && isAlone(container, step, among) {
			found = append(found, locator.Locator{step})
		} else if filtered {
			if text := tellingText(container, target, step, among); text != "" {
				found = append(found, locator.Locator{step, {By: locator.HasText, Value: text}})
			}
		}
	}
	role, isItem := locator.Step{By: locator.Role, Role: container.Role}, slices.Contains(itemRoles, container.Role)
	if container.Role != "" && container.Role != "row" && isQuotable(container.Name) && container.Name != container.Text {
		add(locator.Step{By: locator.Role, Role: container.Role, Value: container.Name, Exact: true}, true, false)
	}
	// An item gets its text even while it is the only one, since a test may add more.
	add(role, slices.Contains(tellingRoles, container.Role), isItem)
	if isSteady(container.TestID) {
		add(locator.Step{By: locator.TestID, Value: container.TestID}, true, true)
	}
	add(locator.Step{By: locator.CSS, Value: container.TestAttribute}, true, true)
	add(locator.Step{By: locator.CSS, Value: idSelector(container)}, true, false)
	if container.Tag == "form" || container.Tag == "section" || container.Tag == "details" {
		add(locator.Step{By: locator.CSS, Value: container.Tag}, true, true)
	}
	add(locator.Step{By: locator.CSS, Value: classSelector(container)}, target != nil, true)
	return found
}

// tellingText gives a text in the container that none of its peers holds. A title is best, and a number worst.
func tellingText(container, target *Node, kind locator.Step, among []*Node) string {
	const largestItem = 60
	inside := slices.Collect(container.Descendants())
	if len(inside) > largestItem || !isAlone(container, kind, inside) { // One of its many texts would not describe it.
		return ""
	}
	var parts []*Node
	for _, part := range inside {
		isTarget := target != nil && (part == target || isWithin(part, target) || isWithin(target, part))
		if part.OwnText && part.Field == nil && isQuotable(part.Text) && !isTarget {
			parts = append(parts, part)
		}
	}
	rank := func(part *Node) int {
		switch {
		case !strings.ContainsFunc(part.Text, unicode.IsLetter):
			return 2
		case part.Role == "heading" || part.Role == "rowheader" || part.parent.Role == "heading":
			return 0
		case part.Role == "button":
			return 3
		}
		return 1
	}
	slices.SortStableFunc(parts, func(a, b *Node) int { return cmp.Compare(rank(a), rank(b)) })
	var texts []string
	if container.OwnText {
		texts = []string{leadingText(container)}
	}
	for _, part := range parts {
		texts = append(texts, part.Text)
	}
	for _, text := range texts {
		isShared := func(peer *Node) bool { return peer != container && matches(peer, kind) && holds(peer.Text, text) }
		if isQuotable(text) && !slices.ContainsFunc(among, isShared) {
			return text
		}
	}
	return ""
}

// leadingText gives the first run of a node's own text: "Milk" for <li>Milk <button>Delete</button></li>.
func leadingText(node *Node) string {
	rest := node.Text
	for _, child := range node.Children {
		before, after, found := strings.Cut(rest, child.Text)
		if !found || child.Text == "" {
			continue
		}
		if strings.TrimSpace(before) != "" {
			return strings.TrimSpace(before)
		}
		rest = after
	}
	return strings.TrimSpace(rest)
}

func isWithin(node, container *Node) bool {
	for around := node.parent; around != nil; around = around.parent {
		if around == container {
			return true
		}
	}
	return false
}
