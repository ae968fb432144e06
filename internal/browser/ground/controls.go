package ground

import (
	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

func (t *trip) findControl(in intent.Intent, page *inspect.Outline) (target, *stuck) {
	found := best(nodesOf(page, isClickable), func(n *node) fit { return controlFit(in, n) })
	return t.one(found, in, "button or link", page)
}

func (t *trip) planClick(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	control, why := t.findControl(in, page)
	if why != nil {
		return nil, why
	}
	return func() error {
		if in.Kind == intent.Hover {
			found, err := t.locate(control)
			if err != nil {
				return err
			}
			return t.do(script.Op{Kind: script.Hover, Target: found})
		}
		return t.sendOrClick(control)
	}, nil
}

func (t *trip) sendOrClick(control target) error {
	if f := formOf(control.node, t.page); f.isSentBy(control.node) {
		return t.submit(f, control, t.wantsRest(f))
	}
	return t.click(control)
}

func (t *trip) click(control target) error {
	if control.Disabled {
		return disagreef("%q is disabled at this step", nameOf(control.node))
	}
	found, err := t.locate(control)
	if err != nil {
		return err
	}
	op := script.Op{Kind: script.Click, Target: found}
	if t.readOnly != "" && !isSafe(control.node) && control.Role != "tab" {
		t.halt(op)
		return nil
	}
	return t.do(op)
}

func (t *trip) press(key string) error {
	if key == "Enter" && t.form != nil && !t.form.sent {
		if field := t.form.last(t.page); field != nil && isTyped(field) {
			f := formOf(field, t.page)
			return t.submit(f, target{node: field}, t.wantsRest(f))
		}
	}
	op := script.Op{Kind: script.Press, Value: script.Value{Text: key}}
	if t.readOnly != "" && key == "Enter" {
		t.halt(op)
		return nil
	}
	return t.do(op)
}

// planConfirm finds that the click before has already accepted the browser's dialog, or presses the button of the page's own.
func (t *trip) planConfirm(page *inspect.Outline) (deed, *stuck) {
	if page == t.page && len(t.effect.Dialogs) > 0 {
		return func() error { return nil }, nil
	}
	buttons := nodesOf(page, func(n *node) bool { return isButton(n) && inDialog(n) && !backsOut.MatchString(n.Name) })
	if len(buttons) != 1 {
		return nil, stuckf("no dialog with one button to confirm is open")
	}
	return func() error { return t.click(target{node: buttons[0]}) }, nil
}
