package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/words"
)

type node = inspect.Node

func nodesOf(page *inspect.Outline, has func(*node) bool) []*node {
	return those(slices.Collect(page.All()), has)
}

func inside(n *node, has func(*node) bool) []*node {
	return those(slices.Collect(n.Descendants()), has)
}

// around gives the nearest node above one that has a quality, or nil.
func around(n *node, has func(*node) bool) *node {
	for n = n.Parent(); n != nil && !has(n); {
		n = n.Parent()
	}
	return n
}

func hasRole(roles ...string) func(*node) bool {
	return func(n *node) bool { return slices.Contains(roles, n.Role) }
}

func isField(n *node) bool { return n.Field != nil }

func isRadio(n *node) bool { return n.Role == "radio" }

func isTickable(n *node) bool { return hasRole("checkbox", "radio", "switch")(n) }

func isSelect(n *node) bool { return n.Field != nil && n.Field.Type == "select" }

func isTyped(n *node) bool {
	return n.Field != nil && !isTickable(n) && !isSelect(n) && n.Field.Type != "file"
}

func isRadioGroup(n *node) bool {
	return hasRole("group", "radiogroup")(n) && len(inside(n, isRadio)) > 0 && len(inside(n, isField)) == len(inside(n, isRadio))
}

func isClickable(n *node) bool {
	return n.Field == nil && !isTickable(n) && n.IsControl()
}

func isButton(n *node) bool { return n.Role == "button" }

func isLink(n *node) bool { return n.Role == "link" && n.Href != "" }

func inDialog(n *node) bool { return around(n, hasRole("dialog", "alertdialog")) != nil }

func inFurniture(n *node) bool {
	return around(n, hasRole("banner", "navigation", "contentinfo")) != nil
}

// nameOf gives what a person would call an element.
func nameOf(n *node) string {
	if n.Field != nil {
		return cmp.Or(n.Name, n.Label, n.Field.Placeholder, n.Field.Name, n.Tag)
	}
	return cmp.Or(n.Name, n.Label, n.Text, n.Title, n.TestID, n.Tag)
}

var (
	counter     = lazy.Regexp(`\s*\(?\b\d+(?: items?)?\)?$`)
	destructive = lazy.Regexp(`(?i)\b(?:(?:sign|log)[ _-]?(?:out|off)|delete|remove|destroy|unsubscribe|deactivate|cancel|reset|clear|empty|revoke|archive|discard|disable|close[ _-]account)\b`)
)

// fieldFit also knows a field by its placeholder and its attributes, which count for less than its label.
func fieldFit(name string, n *node) fit {
	score := 2 * fitOf(name, n.Name, n.Label)
	if n.Field != nil {
		score = max(score, 2*min(fitOf(name, n.Field.Placeholder, n.Field.Name, n.TestID), narrower)-1)
		if n.Field.Type == "search" && fitOf(name, "search") >= wider {
			score = max(score, 1)
		}
	}
	return max(score, 0)
}

// controlFit takes a quoted name only whole, so that a look-alike never stands in for what is missing.
func controlFit(in intent.Intent, n *node) fit {
	names := []string{n.Name, counter.ReplaceAllString(n.Name, ""), n.Text, n.Title}
	if in.Within != "" && hasPhrase(n.Name, in.Within) {
		names = append(names, strings.Join(lists.Without(wordsOf(n.Name), wordsOf(in.Within)), " "))
	}
	if score := fitOf(in.Name, names...); score >= sameWords || score == narrower && !in.Quoted && !slices.Contains(wordsOf(n.Name), "not") {
		return min(score, sameWords) + 1
	}
	if !in.Quoted && (fitOf(in.Name, n.TestID) >= sameWords || n.Submits && strings.EqualFold(in.Name, "submit")) {
		return 1
	}
	return noFit
}

// target is an element, with the row that a step names it by.
type target struct {
	*node
	row    *node
	within string
}

// one picks among like elements the one that a step means.
func (t *trip) one(found []*node, in intent.Intent, what string, page *inspect.Outline) (target, *stuck) {
	if len(found) == 0 {
		return target{}, stuckf("%s has no %s named %q", pathOf(page.URL), what, in.Name)
	}
	if in.Within != "" {
		return inRow(found, in.Within, page)
	}
	found = preferring(found, inDialog)
	if t.form != nil && !t.form.sent && page == t.page {
		found = preferring(found, func(n *node) bool { return formOf(n, page).key() == t.form.key })
	}
	found = preferring(found, func(n *node) bool { return !isLink(n) || pathOf(n.Href) != pathOf(page.URL) })
	if in.Role == "link" || in.Role == "button" || in.Role == "tab" {
		found = preferring(found, hasRole(in.Role))
	}
	if !slices.ContainsFunc(found, func(n *node) bool { return !isLink(n) || n.Href != found[0].Href }) {
		found = found[:1] // They all do the same.
	}
	if len(found) > 1 && isField(found[0]) {
		found = t.byTopic(found, page)
	}
	if found = preferring(found, func(n *node) bool { return !inFurniture(n) }); len(found) > 1 {
		var names []string
		for _, n := range found {
			names = append(names, `"`+nameOf(n)+`"`)
		}
		return target{}, ambiguousf("%d elements of %s fit %q (%s); name the row or the whole label", len(found), pathOf(page.URL), in.Name, words.Some(slices.Compact(names), 3))
	}
	return target{node: found[0]}, nil
}

// byTopic chooses among the namesakes of several forms by what the requirement is about, and by the button that comes next.
func (t *trip) byTopic(fields []*node, page *inspect.Outline) []*node {
	fitting := best(fields, func(n *node) int {
		f := formOf(n, page)
		score := shared(wordsOf(f.name()), wordsOf(t.Topic))
		for _, clause := range t.ahead() {
			if in := clause[0]; in.Kind == intent.Click && f.button != nil && controlFit(in, f.button) > noFit {
				score += 10
			}
		}
		return score
	})
	if len(fitting) == 0 {
		return fields
	}
	return fitting
}

// rowOf gives the nearest node around an element that holds a text, unless one of its likes is in there too.
func rowOf(n *node, likes []*node, text string) *node {
	if hasPhrase(n.Name, text) {
		return n
	}
	row := around(n, func(above *node) bool { return hasPhrase(above.Text, text) })
	if row == nil || len(inside(row, func(other *node) bool { return slices.Contains(likes, other) })) > 1 {
		return nil
	}
	// Around a lone element, the text may be anywhere on the page.
	isHeaded := len(inside(row, func(h *node) bool { return h.Role == "heading" && hasPhrase(h.Text, text) })) > 0
	if own := around(n, isRow); own != nil && !hasPhrase(own.Text, text) || own == nil && !isHeaded && (row.Role == "main" || row.Parent() == nil) {
		return nil
	}
	return row
}

func isRow(n *node) bool { return hasRole("row", "listitem", "article")(n) }

func inRow(found []*node, text string, page *inspect.Outline) (target, *stuck) {
	var fitting []target
	for _, n := range found {
		if row := rowOf(n, found, text); row != nil {
			fitting = append(fitting, target{n, row, text})
		}
	}
	fitting = preferring(fitting, func(c target) bool {
		return len(inside(c.row, func(n *node) bool { return strings.EqualFold(n.Text, text) })) > 0
	})
	switch len(fitting) {
	case 0:
		return target{}, stuckf("%s has no %q beside %q", pathOf(page.URL), nameOf(found[0]), text)
	case 1:
		return fitting[0], nil
	}
	return target{}, ambiguousf("%d rows of %s hold %q", len(fitting), pathOf(page.URL), text)
}
