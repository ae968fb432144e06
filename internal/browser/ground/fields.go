package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/words"
)

var narrows = lazy.Regexp(`(?i)\b(?:filter|search|query|keyword)`)

func takesValue(n *node) bool {
	return isField(n) && !isRadio(n) && n.Field.Type != "file" || isRadioGroup(n)
}

// findField gives the field that a reading names. With no name, that is the one which offers the value, or the only one to type in.
func (t *trip) findField(in intent.Intent, page *inspect.Outline) (target, *stuck) {
	fields := nodesOf(page, takesValue)
	if in.Name == "" {
		text := in.Value.Text
		offering := those(fields, func(n *node) bool { return len(optionsFitting(n, text)) > 0 })
		if len(offering) == 0 && in.Role != "option" {
			offering = preferring(those(fields, isTyped), func(n *node) bool { return strings.Contains(text, "@") && isEmail(n) })
		}
		in.Name = text
		return t.one(offering, in, "field for a value", page)
	}
	if in.Probe && !narrows.MatchString(in.Name) {
		// A rule for the client is none for "Filter by client".
		fields = those(fields, func(n *node) bool { return !narrows.MatchString(nameOf(n)) })
	}
	found := best(fields, func(n *node) fit { return fieldFit(in.Name, n) })
	// The words before the field's own may say whose it is: "task title".
	if own := wordsOf(in.Name); len(found) == 0 && len(own) > 1 && !in.Quoted && slices.Contains(wordsOf(t.Topic+" "+subjectOf(page)), own[0]) {
		found = those(fields, func(n *node) bool { return fitOf(strings.Join(own[1:], " "), n.Name, n.Label) >= sameWords })
	}
	if in.Probe && in.Within == "" && len(found) > 1 && !slices.ContainsFunc(found, func(n *node) bool { return nameOf(n) != nameOf(found[0]) || around(n, isRow) == nil }) {
		found = found[:1] // A rule for the field of each row holds for the first.
	}
	return t.one(found, in, "field", page)
}

// option is one choice of a select, or one radio button.
type option struct {
	label, value string
	radio        *node
}

func optionsOf(n *node) []option {
	var options []option
	if isRadioGroup(n) {
		for _, radio := range inside(n, func(n *node) bool { return isRadio(n) && !n.Disabled }) {
			options = append(options, option{label: radio.Name, radio: radio})
		}
	} else if n.Field != nil {
		for _, o := range those(n.Field.Options, func(o inspect.Option) bool { return !o.Disabled && o.Value != "" }) {
			options = append(options, option{label: o.Label, value: o.Value})
		}
	}
	return options
}

func optionsFitting(n *node, text string) []option {
	return best(optionsOf(n), func(o option) fit {
		if text != "" && o.value == text {
			return max(sameWords, fitOf(text, o.label))
		}
		if rest := lists.Without(wordsOf(text), wordsOf(n.Name)); fitOf(text, o.label) == noFit && len(rest) > 0 {
			return min(fitOf(strings.Join(rest, " "), o.label), narrower) // "the country Spain"
		}
		return fitOf(text, o.label)
	})
}

func (t *trip) planSet(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	field, why := t.findField(in, page)
	if why != nil {
		return nil, why
	}
	op := script.Op{Kind: script.Enter}
	switch {
	case isTickable(field.node):
		if in.Value.Kind != intent.Empty && in.Value.Kind != intent.Valid {
			return nil, stuckf("%q is ticked, and takes no value", nameOf(field.node))
		}
		op = script.Op{Kind: script.Tick, Not: in.Value.Kind == intent.Empty}
	case !isTyped(field.node):
		return t.planChoice(in, field, page)
	default:
		if op.Value, why = t.valueFor(in, field.node, page); why != nil {
			return nil, why
		}
	}
	return func() error { return t.set(field, op) }, nil
}

func (t *trip) planChoice(in intent.Intent, field target, page *inspect.Outline) (deed, *stuck) {
	options := optionsOf(field.node)
	switch in.Value.Kind {
	case intent.Unlisted:
		return func() error { return t.chooseOther(field, in.Value.Listed) }, nil
	case intent.Empty:
		if isSelect(field.node) && slices.ContainsFunc(field.Field.Options, func(o inspect.Option) bool { return o.Value == "" && !o.Disabled }) {
			return func() error { return t.set(field, script.Op{Kind: script.Choose}) }, nil
		}
		if len(options) > 0 && options[0].radio != nil {
			field = target{node: options[0].radio} // That is the one which completing the form would choose.
		}
		if isUnset(field.node, formOf(field.node, page)) {
			return func() error { return t.set(field, script.Op{Kind: script.Leave}) }, nil
		}
		return nil, stuckf("%q cannot be emptied", nameOf(field.node))
	case intent.Valid:
		options = options[:min(1, len(options))]
	case intent.Beside, intent.Below:
		if isSelect(field.node) {
			return func() error {
				return t.set(field, script.Op{Kind: script.Choose, Value: cellValue(in.Value)})
			}, nil
		}
		options = optionsFitting(field.node, t.concrete(cellValue(in.Value)))
	case intent.Literal, intent.Bare:
		options = optionsFitting(field.node, in.Value.Text)
	default:
		options = nil
	}
	if len(options) != 1 {
		var labels []string
		for _, o := range optionsOf(field.node) {
			labels = append(labels, o.label)
		}
		why := stuckf("%q has no one option %q; it offers %s", nameOf(field.node), in.Value.Text, words.Some(labels, 5))
		why.Disagrees = len(options) == 0 && (in.Probe || in.Value.Kind == intent.Literal)
		return nil, why
	}
	return func() error { return t.choose(field, options[0]) }, nil
}

func (t *trip) choose(field target, o option) error {
	if o.radio != nil {
		return t.set(target{node: o.radio}, script.Op{Kind: script.Tick})
	}
	return t.set(field, script.Op{Kind: script.Choose, Value: script.Value{Text: o.label}})
}

func (t *trip) chooseOther(field target, listed []string) error {
	others := those(optionsOf(field.node), func(o option) bool { return fitOf(o.label, listed...) == noFit })
	// An option may say more than the requirement's word for it.
	for _, o := range optionsOf(field.node) {
		if score := fitOf(o.label, listed...); score != sameText && slices.ContainsFunc(listed, func(name string) bool { return fitOf(name, o.label) >= narrower }) {
			listed, others = append(slices.Clone(listed), o.label), those(others, func(other option) bool { return other != o })
		}
	}
	found, err := t.locate(field)
	if err != nil {
		return err
	}
	ops := len(t.leg().Ops)
	if len(others) == 0 {
		t.attemptAt(field.node).outcome = refused
	} else if err := t.choose(field, others[0]); err != nil {
		return err
	}
	t.leg().Ops = append(t.leg().Ops[:ops], script.Op{Kind: script.ChooseOther, Target: found, Listed: listed})
	return nil
}

func (t *trip) planTick(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	boxes := nodesOf(page, isTickable)
	found := best(boxes, func(n *node) fit {
		score := fieldFit(in.Name, n)
		if group := around(n, isRadioGroup); group != nil && fitOf(in.Name, n.Name+" "+group.Name) >= narrower && shared(wordsOf(n.Name), wordsOf(in.Name)) > 0 {
			score = max(score, 2*narrower)
		}
		return score
	})
	if len(found) == 0 && in.Quoted && in.Within == "" {
		in.Within = in.Name // The box of a list's item may have no name of its own.
		found = those(boxes, func(n *node) bool { return around(n, isRow) != nil && rowOf(n, boxes, in.Within) != nil })
	}
	if len(found) == 0 && !in.Not && !in.Quoted {
		offering := nodesOf(page, func(n *node) bool { return isSelect(n) && len(optionsFitting(n, in.Name)) == 1 })
		if len(offering) == 1 {
			return t.planChoice(intent.Intent{Value: intent.Value{Text: in.Name}}, target{node: offering[0]}, page)
		}
	}
	box, why := t.one(found, in, "checkbox or option", page)
	switch {
	case why != nil:
		return nil, why
	case isRadio(box.node) && in.Not && box.Checked:
		return nil, stuckf("%q is chosen, and the step does not say what to choose instead", nameOf(box.node))
	}
	return func() error { return t.set(box, script.Op{Kind: script.Tick, Not: in.Not}) }, nil
}

// set performs an operation on a field, and remembers it as a step's own.
func (t *trip) set(field target, op script.Op) (err error) {
	if field.Disabled || field.Field != nil && field.Field.ReadOnly {
		return stuckf("%q cannot be changed at this step", nameOf(field.node))
	}
	if op.Target, err = t.locate(field); err != nil {
		return err
	}
	form := t.attemptAt(field.node)
	// Only a form that has a button waits for it. Any other field may save itself.
	if t.readOnly != "" && (field.Form == 0 || formOf(field.node, t.page).button == nil || around(field.node, isRow) != nil) {
		t.halt(op)
		return nil
	}
	done := op
	done.Value = script.Value{Text: t.concrete(op.Value)}
	if err := t.perform(done); err != nil {
		return err
	}
	t.record(op)
	form.note(entry{key: fieldKey(field.node), target: op.Target, text: done.Value.Text, isEmptied: op.Not || op.Kind != script.Tick && done.Value.Text == ""})
	if limit := field.Field; op.Kind == script.Enter && limit != nil && limit.MaxLength != nil && len([]rune(done.Value.Text)) > *limit.MaxLength {
		form.outcome = refused
	}
	return nil
}
