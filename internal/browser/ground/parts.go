package ground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

var leadingLabel = lazy.Regexp(`^(\pL[\pL ]*?)\s*(?::|\(|[-$€£\d])`)

// locateBlind gives a locator that holds none of an element's own value, so that it still finds one that is wrong.
func (t *trip) locateBlind(element target) (locator.Locator, error) {
	var candidates []locator.Locator
	if element.row == element.node {
		candidates = rowLocators(element.row, element.within)
	}
	for _, candidate := range inspect.Candidates(element.node) {
		isTelling := slices.ContainsFunc(candidate, func(step locator.Step) bool {
			isText := step.By == locator.Text || step.By == locator.HasText || step.By == locator.Role
			return isText && step.Value != "" && (step.Value == element.Text || strings.ContainsAny(step.Value, "0123456789"))
		})
		if !isTelling {
			candidates = append(candidates, candidate)
		}
	}
	if label := labelBefore(element.node); label != nil && !strings.ContainsAny(label.Text, `"\`) {
		candidates = append(candidates, locator.Locator{{By: locator.CSS, Value: fmt.Sprintf(`%s:text-is("%s") + %s`, label.Tag, label.Text, element.Tag)}})
	}
	if found := leadingLabel.FindStringSubmatch(element.Text); found != nil {
		candidates = append(candidates,
			locator.Locator{{By: locator.Text, Value: found[1]}},
			locator.Locator{{By: locator.CSS, Value: fmt.Sprintf(`%s:text-matches("^ *%s")`, element.Tag, found[1])}},
			locator.Locator{{By: locator.CSS, Value: element.Tag}, {By: locator.HasText, Value: found[1]}})
	}
	found, err := t.confirmed(element.node, candidates...)
	if found == nil && err == nil {
		return nil, ambiguousf("only its own text tells the element with %q from others; give it a label or a test ID", brief(element.Text))
	}
	return found, err
}

// labelBefore gives the term or the header that stands right before a value, or nil.
func labelBefore(n *node) *node {
	if parent := n.Parent(); parent != nil && !n.IsControl() && n.Role != "columnheader" {
		if at := slices.Index(parent.Children, n); at > 0 {
			label := parent.Children[at-1]
			if label.Tag == "dt" || label.Role == "rowheader" || len(parent.Children) == 2 && label.OwnText && !label.IsControl() && len(label.Text) < 40 {
				return label
			}
		}
	}
	return nil
}

var (
	badgeWords = []string{"count", "badge", "counter", "icon", "link", "indicator"}
	partWords  = []string{"list", "table", "section", "panel", "area", "column"}
)

// partFit says how well a name fits an element that shows something, by its label, its test ID, or the words before its value.
func partFit(name string, n *node) fit {
	if isField(n) || n.Text == "" && n.TestID == "" && n.ID == "" || n.Role == "heading" || n.Tag == "label" || n.Tag == "dt" {
		return noFit
	}
	wanted := wordsOf(name)
	if n.IsControl() {
		if shared(wanted, badgeWords) > 0 && counter.MatchString(n.Name) && fitOf(strings.Join(lists.Without(wanted, badgeWords), " "), counter.ReplaceAllString(n.Name, "")) >= sameWords {
			return 2
		}
		return noFit
	}
	labels := []string{n.Label}
	if n.Name != n.Text {
		labels = append(labels, n.Name)
	}
	if label := labelBefore(n); label != nil {
		labels = append(labels, label.Text)
	}
	if found := leadingLabel.FindStringSubmatch(n.Text); found != nil && (n.OwnText || len(n.Children) == 1) && len(inside(n, (*node).IsControl)) == 0 {
		labels = append(labels, found[1])
	}
	score := noFit
	for _, variant := range []string{name, strings.Join(lists.Without(wanted, partWords), " "), sameBadge(wanted)} {
		ids := fitOf(variant, n.TestID, n.ID, sameBadge(wordsOf(n.TestID+" "+n.ID)))
		switch byLabel := fitOf(variant, labels...); {
		case byLabel >= sameWords:
			return 6
		case ids >= sameWords:
			score = max(score, 5)
		case byLabel == wider || fitOf(variant, n.Classes...) >= sameWords || len(wanted) > 1 && fitOf(wanted[len(wanted)-1], labels...) >= sameWords && wanted[len(wanted)-1] == "total":
			score = max(score, 3)
		case byLabel == narrower || ids == narrower:
			score = max(score, 1)
		}
	}
	return score
}

// sameBadge gives one word to all that name a counter.
func sameBadge(words []string) string {
	if shared(words, badgeWords) == 0 {
		return ""
	}
	return strings.Join(append(lists.Without(words, slices.Concat(badgeWords, []string{"item"})), "count"), " ")
}

func (t *trip) findPart(in intent.Intent, page *inspect.Outline) (target, *stuck) {
	found := best(nodesOf(page, func(*node) bool { return true }), func(n *node) fit { return partFit(in.Name, n) })
	// Of a value and what wraps it, the value is meant.
	found = those(found, func(n *node) bool {
		return len(inside(n, func(other *node) bool { return slices.Contains(found, other) })) == 0
	})
	return t.one(found, in, "element", page)
}
