package ground

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/locator"
)

// expectOf adds a check of an element, which must be found without the text that is expected of it.
func (t *trip) expectOf(element target, op script.Op, isSo bool, showed string) (err error) {
	if op.Kind == script.Contains || op.Kind == script.Items {
		op.Target, err = t.locateBlind(element)
	} else {
		op.Target, err = t.locate(element)
	}
	if err == nil {
		t.expect(op, isSo != op.Not, showed)
	}
	return err
}

var leadingLabel = regexp.MustCompile(`^(\pL[\pL ]*?)\s*(?::|\(|[-$€£\d])`)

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
		if shared(wanted, badgeWords) > 0 && counter.MatchString(n.Name) && fitOf(strings.Join(without(wanted, badgeWords), " "), counter.ReplaceAllString(n.Name, "")) >= sameWords {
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
	for _, variant := range []string{name, strings.Join(without(wanted, partWords), " "), sameBadge(wanted)} {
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
	return strings.Join(append(without(words, append(badgeWords[:len(badgeWords):len(badgeWords)], "item")), "count"), " ")
}

func (t *trip) findPart(in intent.Intent, page *inspect.Outline) (target, *stuck) {
	found := best(nodesOf(page, func(*node) bool { return true }), func(n *node) fit { return partFit(in.Name, n) })
	// Of a value and what wraps it, the value is meant.
	found = those(found, func(n *node) bool {
		return len(inside(n, func(other *node) bool { return slices.Contains(found, other) })) == 0
	})
	return t.one(found, in, "element", page)
}

func (t *trip) planShows(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	part, why := t.findPart(in, page)
	field, fieldWhy := t.findField(in, page)
	if fieldWhy == nil && (why != nil || in.Role != "" || fieldFit(in.Name, field.node) >= 2*sameWords && partFit(in.Name, part.node) < 6) {
		return t.planFieldValue(in, field)
	}
	if label := labelInText(in, page); label != "" && (why != nil || partFit(in.Name, part.node) < 3) {
		text := label + in.Value.Text
		return t.checking(script.Op{Kind: script.Text, Value: script.Value{Text: text}, Not: in.Not}, showsText(page, text), fmt.Sprintf("%q is followed by another value", label)), nil
	}
	switch {
	case in.Value.Kind == intent.Empty && why == nil && hasRole("list", "table")(part.node):
		return func() error {
			return t.expectOf(part, script.Op{Kind: script.Items, Value: script.Value{Text: "0"}, Not: in.Not}, len(itemsOf(part.node)) == 0, "it has items")
		}, nil
	case in.Value.Kind == intent.Empty:
		return nil, stuckf("%s has no field or list named %q; quote what the page says", address(page), in.Name)
	case why != nil && in.Within != "":
		return t.planTextIn(intent.Intent{Within: in.Within, Value: in.Value, Not: in.Not}, page)
	case why != nil:
		return nil, why
	case partFit(in.Name, part.node) < 3 && (in.Not || !hasPhrase(part.Text, in.Value.Text)):
		return nil, stuckf("%s has nothing named just %q, and the nearest shows %q", address(page), in.Name, brief(part.Text))
	}
	return t.containing(part, in), nil
}

// labelInText gives the words that lead up to a value which has no element of its own, such as "Total: ", if one line has them.
func labelInText(in intent.Intent, page *inspect.Outline) string {
	label, err := regexp.Compile(`(?i)\b(` + regexp.QuoteMeta(in.Name) + `(?:: ?| \(?| is ))([$€£]?)(\S)`)
	if err != nil || in.Within != "" || in.Value.Text == "" {
		return ""
	}
	var labels []string
	for _, line := range linesOf(page) {
		for _, found := range label.FindAllStringSubmatch(line, -1) {
			isFigure := strings.ContainsAny(found[3], "0123456789")
			if isFigure && strings.ContainsAny(in.Value.Text[:1], "0123456789") {
				found[1] += found[2]
			}
			if isFigure || strings.Contains(found[1], ":") {
				labels = append(labels, found[1])
			}
		}
	}
	if labels = slices.Compact(labels); len(labels) != 1 {
		return ""
	}
	return labels[0]
}

func (t *trip) containing(part target, in intent.Intent) deed {
	return func() error {
		op := script.Op{Kind: script.Contains, Value: script.Value{Text: in.Value.Text}, Not: in.Not}
		isSo := hasPhrase(part.Text, in.Value.Text) || len(inside(part.node, func(n *node) bool { return hasPhrase(n.Text, in.Value.Text) })) > 0
		return t.expectOf(part, op, isSo, fmt.Sprintf("the page shows %q", brief(part.Text)))
	}
}

// planTextIn checks a text within a named part of the page, or within a row.
func (t *trip) planTextIn(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	if in.Within == "" {
		part, why := t.findPart(in, page)
		if why != nil {
			return nil, why
		}
		// An emptied list may be gone, and a counter is not the list that it counts.
		if in.Not && hasRole("list", "table")(part.node) || partFit(in.Name, part.node) < 3 {
			return nil, stuckf("%s has no part named %q", address(page), in.Name)
		}
		return t.containing(part, in), nil
	}
	rows := nodesOf(page, func(n *node) bool { return isRow(n) && hasPhrase(n.Text, in.Within) })
	if len(rows) == 0 {
		for _, title := range nodesOf(page, func(n *node) bool { return n.OwnText && strings.EqualFold(n.Text, in.Within) && n.Parent() != nil }) {
			rows = append(rows, title.Parent())
		}
	}
	if len(rows) != 1 {
		why := stuckf("%d rows of %s hold %q", len(rows), address(page), in.Within)
		why.ambiguous = len(rows) > 1
		return nil, why
	}
	return t.containing(target{rows[0], rows[0], in.Within}, in), nil
}

func (t *trip) planFieldValue(in intent.Intent, field target) (deed, *stuck) {
	op, held := script.Op{Kind: script.HasValue, Value: script.Value{Text: in.Value.Text}, Not: in.Not}, ""
	if isTyped(field.node) {
		held = field.Field.Value
		return func() error {
			return t.expectOf(field, op, held == in.Value.Text || isPassword(field.node) && !in.Not, fmt.Sprintf("the field holds %q", brief(held)))
		}, nil
	}
	options := optionsFitting(field.node, in.Value.Text)
	if len(options) != 1 {
		return nil, stuckf("%q has no one option %q", nameOf(field.node), in.Value.Text)
	}
	if radio := options[0].radio; radio != nil {
		return func() error {
			return t.expectOf(target{node: radio}, script.Op{Kind: script.Checked, Not: in.Not}, radio.Checked, "another option is chosen")
		}, nil
	}
	op.Value.Text = options[0].value
	return func() error {
		return t.expectOf(field, op, field.Field.Value == options[0].label, fmt.Sprintf("%q is chosen", brief(field.Field.Value)))
	}, nil
}
