package apidesign

import (
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// checkAction checks a call such as "POST /orders/{id}/cancel".
func (o *operation) checkAction() {
	t := o.target
	if o.onlyAsks() {
		return
	}
	var lasting []Step
	if t.read != nil && !o.isQueued() && t.read.entity != nil {
		if o.entity != nil && o.entity.Name != "" && o.entity.Name == t.read.entity.Name {
			lasting = append(lasting, then(apistep.StoredAnswer, t.name))
		}
		if field, value, found := o.reachedState(); found {
			lasting = append(lasting, then(apistep.StoredField, t.name, field, spell(value)))
		}
	}
	if lasting != nil {
		o.behave("the change to the "+t.noun+" lasts", Accepted, do(send, o.successStep()), lasting)
	}
	o.checkAfterOthers()
	o.checkValuesInTurn()
	again := do(send, o.successStep(), when(apistep.SendAgain))
	if o.Method == "POST" && o.declares("409") && (o.body == nil || strings.Contains(o.conflicts(), "already")) && !idempotent.MatchString(o.prose()) {
		o.behave("a second call is refused", Refused, again, do(then(apistep.Status, "409"), matches))
	} else {
		o.behave("a second call is handled", Handled, again, o.handled)
	}
}

// reachedState finds the value that the action's own verb names: "cancelled" for cancel.
func (o *operation) reachedState() (field string, state jsonvalue.Value, found bool) {
	verb := apishape.Key(o.segments[len(o.segments)-1])
	for _, property := range o.target.read.entity.Properties {
		for _, value := range o.set.Flat(property.Schema).Values {
			if key := apishape.Key(value.Text); len(verb) > 2 && key != verb && english.Lemma(key) == verb && english.IsParticiple(key) {
				return jsonvalue.JoinPath([]string{property.Name}), placeholder.Escape(value), true
			}
		}
	}
	return "", state, false
}

var onlyWhile = regexp.MustCompile(`(?i)\b(unless|only|not)\b`)

// checkAfterOthers does the action once another one has moved its target to a new state.
func (o *operation) checkAfterOthers() {
	t := o.target
	for _, other := range o.all {
		if other == o || other.target != t || other.Method != "POST" || other.role != uses || other.creates != nil || t.read == nil || t.read.entity == nil {
			continue
		}
		field, state, moves := other.reachedState()
		if !moves || !other.prepare() || other.valid.Has(apishape.InBody) {
			continue
		}
		named, others := mentions(o.conflicts(), state.Text), false
		for _, value := range o.set.At(t.read.entity, jsonvalue.SplitPath(field)...).Values {
			others = others || mentions(o.conflicts(), value.Text)
		}
		first := given(apistep.Done, other.String())
		if only := onlyWhile.MatchString(o.conflicts()); named && !only || !named && others && only {
			o.behave("it is refused once the "+t.noun+" is "+plainAngles(state.Text), Refused, do(first, send, then(apistep.Status, "409"), matches))
		} else {
			o.behave("it is handled once the "+t.noun+" is "+plainAngles(state.Text), Handled, do(first, send), o.handled)
		}
	}
}

// checkValuesInTurn sends each listed value to the same target, which reaches states that one call cannot.
func (o *operation) checkValuesInTurn() {
	for _, field := range o.fields() {
		if values := field.flat.Values; field.required && len(values) > 1 && len(values) <= mostForms {
			var steps []Step
			for _, value := range values {
				steps = slices.Concat(steps, do(when(apistep.SendWith, field.label, spell(placeholder.Escape(value)))), o.handled)
			}
			o.behave("each "+quote(field.label)+" in turn is handled", Handled, steps)
			return
		}
	}
}
