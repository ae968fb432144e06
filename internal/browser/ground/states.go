package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

// planState checks that a named element is there, enabled, ticked or focused.
func (t *trip) planState(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	element, why := t.findAny(in, page)
	isAbsence := in.Kind == intent.Present && in.Not
	switch {
	case isAbsence && in.Within == "" && (why == nil && element.IsControl() || why != nil && in.Role != "" && (in.Quoted || t.isKnown(in))):
		name := in.Name
		if why == nil {
			name = nameOf(element.node)
		}
		op := script.Op{Kind: script.NoControl, Value: script.Value{Text: name}}
		return t.checking(op, why != nil && !why.ambiguous, "the page has it"), nil
	case isAbsence && why != nil && page == t.page && t.before != nil:
		return t.planGone(in, why)
	case why != nil:
		return nil, why
	}
	op, isSo := script.Op{Kind: script.Visible, Not: in.Not}, true
	switch in.Kind {
	case intent.Enabled:
		op.Kind, isSo = script.Enabled, !element.Disabled
	case intent.Checked:
		op.Kind, isSo = script.Checked, element.Checked
	case intent.Focused:
		op.Kind, isSo = script.Focused, !in.Not // An outline does not tell.
	default:
	}
	return func() error { return t.expectOf(element, op, isSo, "it is not") }, nil
}

// planGone checks that a dialog which was open has closed. Any other name could be absent for a slip of the pen.
func (t *trip) planGone(in intent.Intent, why *stuck) (deed, *stuck) {
	was, missing := t.findAny(in, t.before)
	if missing != nil || why.ambiguous || !hasRole("dialog", "alertdialog")(was.node) || len(inside(was.node, hasRole("heading"))) == 0 {
		return nil, why
	}
	heading := inside(was.node, hasRole("heading"))[0].Text
	return t.checking(script.Op{Kind: script.Heading, Value: script.Value{Text: heading}, Not: true}, false, ""), nil
}

// isKnown tells whether any page has a control of exactly this name.
func (t *trip) isKnown(in intent.Intent) bool {
	pages := those([]*inspect.Outline{t.before}, func(page *inspect.Outline) bool { return page != nil })
	for _, s := range slices.Concat([]*site{t.fresh}, t.prepared) {
		pages = append(pages, s.pages...)
	}
	return slices.ContainsFunc(pages, func(page *inspect.Outline) bool {
		return len(nodesOf(page, func(n *node) bool { return n.IsControl() && strings.EqualFold(n.Name, in.Name) })) > 0
	})
}

func (t *trip) findAny(in intent.Intent, page *inspect.Outline) (target, *stuck) {
	isControl := slices.Contains([]string{"button", "link", "tab", "icon", "menu item"}, in.Role)
	switch {
	case in.Kind == intent.Checked:
		return t.one(best(nodesOf(page, isTickable), func(n *node) fit { return fieldFit(in.Name, n) }), in, "checkbox", page)
	case isControl:
		return t.findControl(in, page)
	case in.Role == "form":
		forms := those(formsOf(page), func(f form) bool {
			return f.button != nil && (fitOf(in.Name, f.name()) > noFit || pageFit(in.Name, page) > noFit && !f.isSearch())
		})
		if len(forms) == 1 {
			return target{node: forms[0].button}, nil
		}
		return target{}, stuckf("%s has no one form named %q", address(page), in.Name)
	case in.Role == "dialog" || in.Role == "modal" || in.Name == "dialog":
		return t.one(nodesOf(page, hasRole("dialog", "alertdialog")), in, "dialog", page)
	case in.Role != "":
		return t.findField(in, page)
	case in.Kind == intent.Present:
		part, why := t.findPart(in, page)
		if why == nil && partFit(in.Name, part.node) < 5 {
			why = stuckf("%s has no element named %q", address(page), in.Name)
		}
		return part, why
	}
	if control, why := t.findControl(in, page); why == nil || why.ambiguous {
		return control, why
	}
	return t.findField(in, page)
}
