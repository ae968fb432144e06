package record

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	plainName = lazy.Regexp(`^[A-Za-z_][\w-]*$`)
	// generated is a class or an id that the next build or visit will change.
	generated = lazy.Regexp(`^(css|sc|jsx|svelte|ng|emotion|mui|ember|radix|headlessui|react)-?\w*\d|^[:«_]r|\d{3,}`)
)

// lasts tells whether a text is fit for a locator: short, and without a token or a serial number.
func lasts(text string) bool {
	const longest = 100
	return text != "" && len(text) <= longest && (&dom.Page{}).Mask(text) == text
}

func css(text string) locator.Locator { return locator.Locator{{By: locator.CSS, Value: text}} }

// cssFor gives the CSS selectors that name an element by itself, the steadiest first.
func cssFor(n *dom.Node) []locator.Locator {
	var ways []locator.Locator
	steady := func(value string) bool { return lasts(value) && !generated.MatchString(value) }
	for _, name := range []string{"data-test-id", "data-test", "data-cy", "data-qa", "id", "name", "data-action"} {
		switch value := n.Attr(name); {
		case !steady(value):
		case name == "id" && plainName.MatchString(value):
			ways = append(ways, css("#"+value))
		default:
			ways = append(ways, css("["+name+"="+selector.Quote(value)+"]"))
		}
	}
	for _, class := range n.Classes() {
		if plainName.MatchString(class) && steady(class) {
			ways = append(ways, css("."+class))
		}
	}
	states := slices.DeleteFunc(n.Classes(), func(class string) bool { return len(statesOf(class)) == 0 })
	if len(states) > 0 && plainName.MatchString(n.Tag+states[0]) {
		ways = append(ways, css(n.Tag+"."+states[0]))
	}
	return ways
}

var scopeRoles = []string{
	"form", "dialog", "alertdialog", "region", "group", "navigation", "search", "table", "list", "tabpanel", "main", "banner",
	"contentinfo", "complementary", "article", "row", "listitem", "alert", "status",
}

// scopesOf gives the ways to name an element's containers: the nearest first.
func (q *inquiry) scopesOf(c *candidate) (robust, brittle []locator.Locator) {
	const mostLevels = 10
	item, level := q.now.itemOf(c.node, c.Name), 0
	_, around := q.texts()
	for above := range c.node.Ancestors() {
		if level++; level > mostLevels || above.Is("body", "html") {
			break
		}
		var ways []locator.Locator
		if role := above.Role(); slices.Contains(scopeRoles, role) {
			if name := above.Name(); lasts(name) && role != "row" {
				ways = append(ways, locator.Locator{{By: locator.Role, Role: role, Value: name}})
			}
			ways = append(ways, locator.Locator{{By: locator.Role, Role: role}})
		}
		if id := above.Attr(above.Page().TestIDAttribute); lasts(id) {
			ways = append(ways, locator.Locator{{By: locator.TestID, Value: id}})
		}
		others := cssFor(above)
		if above.Is("form", "section", "fieldset", "tbody", "tfoot") {
			others = append(others, css(above.Tag))
		}
		var keys []string
		for _, text := range around {
			if text.Regexp == nil && holderOf(c.node, text) == above {
				keys = append(keys, text.Value)
			}
		}
		switch {
		case above == item.node:
			keys = append(keys, q.shownAs(above, item.name))
		case (isRow(above) || above == c.node.Parent) && c.kind == content:
			keys = append(keys, q.shownAs(above, c.Name))
		default:
			keys = append(keys, q.shownAs(above, c.Section.Name))
		}
		isData := above == item.node && !q.many
		robust, brittle = append(robust, filtered(ways, keys, isData)...), append(brittle, filtered(others, keys, isData)...)
	}
	return robust, brittle
}

// shownAs gives the text within a container that the record has masked, or "".
func (q *inquiry) shownAs(container *dom.Node, masked string) string {
	for _, n := range append([]*dom.Node{container}, container.Descendants()...) {
		for _, child := range n.Children {
			if text := selector.Normal(child.Data); masked != "" && strings.TrimRight(q.now.clean(text), ": ") == strings.TrimRight(masked, ": ") {
				return text
			}
		}
	}
	return ""
}

// filtered adds to each way a filter for each key. For a row of data, those come first.
func filtered(ways []locator.Locator, keys []string, isData bool) []locator.Locator {
	var narrowed []locator.Locator
	for _, key := range keys {
		for _, way := range ways {
			if key != "" {
				narrowed = append(narrowed, append(slices.Clone(way), locator.Step{By: locator.HasText, Value: key}))
			}
		}
	}
	if isData {
		return append(narrowed, ways...)
	}
	return append(ways, narrowed...)
}

// besideCaption names a value by the caption before it, for want of anything else.
func besideCaption(c *candidate) []locator.Locator {
	before := c.node.Previous()
	if before == nil || c.Name == "" || strings.TrimRight(ownText(before), ": ") != c.Name || !plainName.MatchString(before.Tag+c.Tag) {
		return nil
	}
	return []locator.Locator{css(before.Tag + ":text-is(" + selector.Quote(ownText(before)) + ") + " + c.Tag)}
}

var childOf = lazy.Regexp(`\s*>\s*`)

// throughWrappers lets a path of children, such as "p > b", pass over new elements in between.
func throughWrappers(original locator.Locator) []locator.Locator {
	loose := slices.Clone(original)
	for i, step := range loose {
		if step.By == locator.CSS && !strings.ContainsAny(step.Value, `"'[(/`) {
			loose[i].Value = strings.TrimSpace(childOf.ReplaceAllString(step.Value, " "))
		}
	}
	if len(loose) == 0 {
		return nil
	}
	return []locator.Locator{loose}
}
