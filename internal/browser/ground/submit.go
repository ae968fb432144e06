package ground

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

// attempt is what a trip has done to one form. It mirrors the Attempt of the generated helpers.
type attempt struct {
	key string
	// anchor is the field or the group that was set last, and name says what the form is for.
	anchor int
	name   string
	// subject has the words of its page and of its fields.
	subject string
	// before has the page's lines before the first field was set.
	before []string
	values []entry
	sent   bool
	// sender names the button or the field that sent it.
	sender string
	byKey  bool
	// outcome is set where it was plain before anything was sent.
	outcome string
	// answer is what the sending brought.
	answer inspect.Effect
}

// entry is a field that was set.
type entry struct {
	key, text string
	target    locator.Locator
	// isSupplied is true where no step asked for it.
	isSupplied, isEmptied bool
}

func (t *trip) attemptAt(n *node) *attempt {
	if t.form == nil || t.form.sent {
		t.form = &attempt{before: linesOf(t.page)}
	}
	f := formOf(n, t.page)
	t.form.subject = subjectOf(t.page)
	for _, field := range f.fields {
		t.form.subject += " " + nameOf(field)
	}
	if t.form.key, t.form.name = f.key(), f.name(); !isButton(n) {
		t.form.anchor = n.Ref
	}
	return t.form
}

func (a *attempt) note(e entry) {
	a.values = append(those(a.values, func(other entry) bool { return other.key != e.key }), e)
}

func (a *attempt) last(page *inspect.Outline) *node { return page.ByRef(a.anchor) }

func (a *attempt) has(n *node, supplied bool) bool {
	return a != nil && slices.ContainsFunc(a.values, func(e entry) bool { return e.key == fieldKey(n) && e.isSupplied == supplied })
}

var (
	complaintWords = lazy.Regexp(`(?i)\b(must|required|invalid|incorrect|wrong|too \w+|at (least|most)|cannot|can't|error|failed|already|not (a )?(valid|allowed)|(do|does) not match|unable|could(n't| not)|please (enter|choose|select|fill|provide|accept))\b`)
	refusalWords   = lazy.Regexp(`(?i)\b(please|unknown|refused|rejected|denied|sorry|missing|taken|not found|expired|warning)\b|"(enter|choose|select|fill) `)
	missingWords   = lazy.Regexp(`(?i)\b(required|missing|empty|blank|fill|enter|provide|choose|select|accept|agree)\b`)
)

// expectation gives the text of the checks that follow a step, and whether they expect a complaint.
func (c *readCase) expectation(after int) (text string, complains bool) {
	at := after
	for at < len(c.Steps) && !c.isCheck(at) {
		at++
	}
	for ; c.isCheck(at); at++ {
		isDenied := false
		for _, clause := range c.clauses[at] {
			in := clause[0]
			complains = complains || in.Not && (in.Kind == intent.Accepted || in.Kind == intent.SignedIn)
			isDenied = isDenied || in.Not
		}
		if !isDenied {
			text += " " + c.Steps[at].Text
		}
	}
	return text, complains || complaintWords.MatchString(text) || refusalWords.MatchString(text)
}

func (t *trip) expectsComplaint() bool {
	_, complains := t.expectation(t.at)
	return complains
}

// wantsRest tells from the requirement alone whether the fields that no step names are meant to be valid, or empty.
func (t *trip) wantsRest(f form) bool {
	text, complains := t.expectation(t.at)
	if !complains || t.spares {
		return !t.spares
	}
	if t.form == nil || t.form.sent {
		return false
	}
	isAboutEmpty := missingWords.MatchString(text)
	if isAboutEmpty && slices.ContainsFunc(t.form.values, func(e entry) bool { return e.isEmptied }) {
		return true
	}
	isOwn := func(n *node) bool { return t.form.has(n, false) }
	named := best(f.fields, func(n *node) int { return shared(wordsOf(nameOf(n)), wordsOf(text)) })
	return !isAboutEmpty || slices.ContainsFunc(named, isOwn)
}

// completion has the operations that give a form valid values, with the key of each one's field.
type completion struct {
	script.Rest
	keys []string
}

func (t *trip) completionOf(f form) (*completion, error) {
	signature := pathName(t.path()) + f.key()
	for _, field := range f.fields {
		signature += "|" + fieldKey(field)
	}
	if known := t.rests[signature]; known != nil {
		return known, nil
	}
	c := &completion{Rest: script.Rest{Form: "the"}}
	if f.button != nil {
		c.Form = f.button.Name
	}
	for _, field := range t.needed(f) {
		value, known := t.validFor(field, f)
		if !known {
			continue
		}
		found, err := t.locate(target{node: field})
		if err != nil {
			return nil, err
		}
		if original := repeats(field, f); original != nil {
			if at := slices.Index(c.keys, fieldKey(original)); at >= 0 {
				value = script.Value{Form: script.SameAs, Of: c.Ops[at].Target}
			}
		}
		c.Ops, c.keys = append(c.Ops, script.Op{Kind: script.Supply, Target: found, Value: value}), append(c.keys, fieldKey(field))
	}
	t.rests[signature] = c
	return c, nil
}

// isOpen tells whether a field still waits for a value.
func (t *trip) isOpen(n *node, f form) bool {
	if t.form != nil && !t.form.sent && (t.form.has(n, false) || t.form.has(n, true)) {
		return false
	}
	return isUnset(n, f)
}

func isUnset(n *node, f form) bool {
	switch {
	case isRadio(n):
		return !slices.ContainsFunc(f.fields, func(other *node) bool { return fieldKey(other) == fieldKey(n) && other.Checked })
	case isTickable(n):
		return !n.Checked
	case isSelect(n):
		return !slices.ContainsFunc(n.Field.Options, func(o inspect.Option) bool { return o.Selected && o.Value != "" })
	}
	return n.Field != nil && n.Field.Value == "" // A group of radio buttons is no field itself.
}

// supply fills the fields that a form needs and that are still open. It gives nil where there is none.
func (t *trip) supply(f form) (*script.Rest, error) {
	open := those(t.needed(f), func(n *node) bool { return t.isOpen(n, f) })
	if len(open) == 0 {
		return nil, nil
	}
	c, err := t.completionOf(f)
	if err != nil {
		return nil, err
	}
	form := t.attemptAt(open[0])
	for _, field := range open {
		at := slices.Index(c.keys, fieldKey(field))
		if at < 0 {
			return nil, stuckf("no valid value for %q is known; give one in a criterion", nameOf(field))
		}
		op := script.Op{Kind: script.Enter, Target: c.Ops[at].Target, Value: script.Value{Text: t.concrete(c.Ops[at].Value)}}
		if isTickable(field) {
			op.Kind = script.Tick
		} else if isSelect(field) {
			op.Kind = script.Choose
		}
		if err := t.performBlind(op); err != nil {
			return nil, err
		}
		form.note(entry{key: c.keys[at], target: op.Target, text: op.Value.Text, isSupplied: true})
	}
	t.guessed = true
	return &script.Rest{Form: c.Form, Ops: c.Ops}, t.look()
}

// submit sends a form by a button, or by the Enter key in a field.
func (t *trip) submit(f form, sender target, wantsRest bool) (err error) {
	op := script.Op{Kind: script.Submit}
	if isField(sender.node) {
		op.Kind = script.SubmitByKey
	}
	if op.Target, err = t.locate(sender); err != nil {
		return err
	}
	t.leg().hadEntered = t.form != nil && !t.form.sent
	if wantsRest {
		if op.Rest, err = t.supply(f); err != nil {
			return err
		}
	} else {
		t.leg().withheld = slices.ContainsFunc(t.needed(f), func(n *node) bool { return t.isOpen(n, f) })
	}
	if now := t.page.ByRef(sender.Ref); now != nil {
		sender.node, f = now, formOf(now, t.page)
	}
	form := t.attemptAt(sender.node)
	form.sent, form.sender, form.byKey = true, nameOf(sender.node), isField(sender.node)
	if broken := those(f.fields, func(n *node) bool { return len(n.Field.Violations) > 0 }); form.outcome == "" && sender.Form != 0 && (f.root == nil || !f.root.NoValidate) {
		form.outcome = form.blame(broken)
	}
	switch {
	case sender.Disabled:
		form.outcome = cmp.Or(form.outcome, refused)
		t.record(op)
	case t.readOnly != "" && !f.isSearch():
		t.halt(op)
	default:
		err = t.do(op)
		form.answer = t.effect
	}
	return err
}
