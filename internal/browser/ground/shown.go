package ground

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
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

func (t *trip) planShows(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	if in.Value.Kind == intent.Empty && !in.Not && (in.Role == "form" || in.Name == "form") && page == t.page && t.form != nil {
		return t.planCleared()
	}
	part, why := t.findPart(in, page)
	field, fieldWhy := t.findField(in, page)
	if fieldWhy == nil && (why != nil || in.Role != "" || fieldFit(in.Name, field.node) >= 2*sameWords && partFit(in.Name, part.node) < 6) {
		return t.planFieldValue(in, field)
	}
	if label := labelInText(in, page); label != "" && (part.node == nil || partFit(in.Name, part.node) < 3) {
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

// planCleared checks that each field of the last form in which a step typed is empty again.
func (t *trip) planCleared() (deed, *stuck) {
	fields := nodesOf(t.page, func(n *node) bool { return isTyped(n) && t.form.has(n, false) })
	if len(fields) == 0 {
		return nil, stuckf("no field that a step filled in is on the page")
	}
	return func() (err error) {
		for _, field := range fields {
			err = cmp.Or(err, t.expectOf(target{node: field}, script.Op{Kind: script.HasValue}, field.Field.Value == "", "a field keeps its text"))
		}
		return err
	}, nil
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
