package inspect

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

// Candidates gives the locators that may find a node alone, the best first. None uses XPath or a position.
// Those that the outline shows to be ambiguous are left out; only [Session.Locate] confirms one.
//
// A control is found by role and name, label or test ID. Any other element is first sought without its
// text, since that is what a test will assert. Names are exact, so that a look-alike never stands in.
// Where an element repeats, the search starts from the row, item, form or region around it.
func Candidates(node *Node) []locator.Locator {
	var found []locator.Locator
	everything := node.everything()
	scopes := scopesOf(node, everything)
	for _, steps := range stepsTo(node) {
		var repeated, alone []locator.Step
		for _, step := range steps {
			if isAlone(node, step, everything) {
				alone, found = append(alone, step), append(found, locator.Locator{step})
			} else {
				repeated = append(repeated, step)
			}
		}
		found = append(found, scoped(node, repeated, scopes)...)
		// The outline does not show hidden twins, such as those of a layout for phones.
		found = append(found, scoped(node, alone, scopes)...)
	}
	for _, own := range scopesAt(node, nil, everything) {
		if !slices.ContainsFunc(found, func(other locator.Locator) bool { return slices.Equal(own, other) }) {
			found = append(found, own)
		}
	}
	return found
}

// scoped gives the first few pairs of a scope and a step that single out a node.
func scoped(node *Node, steps []locator.Step, scopes []scope) []locator.Locator {
	const most = 4
	var found []locator.Locator
	for _, scope := range scopes {
		for _, step := range steps {
			if len(found) < most && isAlone(node, step, scope.inside) {
				found = append(found, append(slices.Clone(scope.locator), step))
			}
		}
	}
	return found
}

func (n *Node) everything() []*Node {
	if n.outline == nil {
		return []*Node{n}
	}
	return slices.Collect(n.outline.All())
}

// stepsTo gives the steps that match a node, in ranks. A scoped step of one rank beats a bare one of the next.
func stepsTo(n *Node) [][]locator.Step {
	exact := func(by locator.By, value string) []locator.Step {
		if !isQuotable(value) {
			return nil
		}
		return []locator.Step{{By: by, Value: value, Exact: by != locator.TestID && by != locator.CSS}}
	}
	var named, bare, counted []locator.Step
	if n.Role != "" {
		bare = []locator.Step{{By: locator.Role, Role: n.Role}}
		if isQuotable(n.Name) {
			named = []locator.Step{{By: locator.Role, Role: n.Role, Value: n.Name, Exact: true}}
		}
		if stem := counter.ReplaceAllString(n.Name, ""); stem != n.Name && isQuotable(stem) {
			counted = []locator.Step{{By: locator.Role, Role: n.Role, Value: stem}}
		}
	}
	label, testID, id := exact(locator.Label, n.Label), exact(locator.TestID, n.TestID), exact(locator.CSS, idSelector(n))
	if !isSteady(n.TestID) {
		testID = nil
	}
	attribute, text, title := exact(locator.CSS, n.TestAttribute), exact(locator.Text, n.Text), exact(locator.Title, n.Title)
	class := exact(locator.CSS, classSelector(n))
	if !n.OwnText {
		text = nil
	}
	switch {
	case n.Field != nil:
		first := slices.Concat(named, label)
		if slices.Contains(typesWithoutRole, n.Field.Type) {
			first = slices.Concat(label, named)
		}
		return [][]locator.Step{
			slices.Concat(first, testID, exact(locator.Placeholder, n.Field.Placeholder)),
			slices.Concat(attribute, id, exact(locator.CSS, nameSelector(n))), bare, class,
		}
	case n.IsControl() && counted != nil:
		return [][]locator.Step{slices.Concat(testID, counted, named), slices.Concat(attribute, id, exact(locator.CSS, hrefSelector(n)))}
	case n.IsControl():
		if n.Role != "" {
			text = nil
		}
		if named != nil {
			bare = nil
		}
		return [][]locator.Step{slices.Concat(named, testID, text), slices.Concat(title, attribute, id, exact(locator.CSS, hrefSelector(n))), bare, class}
	case n.Role == "heading" || n.Name != "" && n.Name != n.Text:
		return [][]locator.Step{slices.Concat(named, testID), slices.Concat(attribute, id), bare}
	case slices.Contains(itemRoles, n.Role):
		return [][]locator.Step{testID, slices.Concat(attribute, id)}
	case slices.Contains(tellingRoles, n.Role):
		return [][]locator.Step{slices.Concat(testID, label, bare), slices.Concat(attribute, id), slices.Concat(named, text)}
	}
	return [][]locator.Step{slices.Concat(testID, label), slices.Concat(attribute, id), slices.Concat(named, text), bare, class}
}

var (
	// typesWithoutRole have none in ARIA. Playwright lends them one, which a reader would not expect.
	typesWithoutRole = []string{"password", "file", "date", "datetime-local", "month", "week", "time", "color"}
	// tellingRoles say enough about an element to stand without a name.
	tellingRoles = []string{
		"alert", "alertdialog", "banner", "cell", "complementary", "contentinfo", "dialog", "grid", "gridcell", "log", "main", "menu",
		"navigation", "progressbar", "search", "status", "table", "tablist", "tabpanel", "timer", "tooltip",
	}
	// counter is the part of a name such as "Cart (2)" that changes as a test goes on.
	counter = lazy.Regexp(`\s*\(\d+( \pL+)?\)$`)
)

func isQuotable(text string) bool { return text != "" && utf8.RuneCountInString(text) <= 120 }

// isAlone reports whether a step that matches a node seems to match no other of some nodes.
func isAlone(node *Node, step locator.Step, among []*Node) bool {
	return !slices.ContainsFunc(among, func(other *Node) bool { return other != node && matches(other, step) })
}

func matches(n *Node, step locator.Step) bool {
	switch step.By {
	case locator.Role:
		return n.Role == step.Role && (step.Exact && n.Name == step.Value || !step.Exact && holds(n.Name, step.Value))
	case locator.Label:
		return n.Label == step.Value
	case locator.TestID:
		return n.TestID == step.Value
	case locator.Text:
		return n.OwnText && n.Text == step.Value
	case locator.Placeholder:
		return n.Field != nil && n.Field.Placeholder == step.Value
	case locator.Title:
		return n.Title == step.Value
	case locator.CSS:
		return matchesSelector(n, step.Value)
	default:
		return false
	}
}

// holds compares as Playwright's hasText does.
func holds(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
