package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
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
		if move := o.transition(); move.to.Text != "" {
			lasting = append(lasting, then(apistep.StoredField, t.name, move.field, spell(placeholder.Escape(move.to))))
		}
	}
	if lasting != nil {
		o.behave("the change to the "+t.noun+" lasts", Accepted, do(send, o.successStep()), lasting)
	}
	o.checkAfterOthers()
	o.checkValuesInTurn()
	again := do(send, o.successStep(), when(apistep.SendAgain))
	if o.Method == "POST" && o.declares("409") && (o.body == nil || strings.Contains(o.conflicts(), "already") || o.leavesItsStart()) && !idempotent.MatchString(o.prose()) {
		o.behave("a second call is refused", Refused, again, do(then(apistep.Status, "409"), matches))
	} else {
		o.behave("a second call is handled", Handled, again, o.handled)
	}
}

// checkAfterOthers does the action in each state that another one leads to.
func (o *operation) checkAfterOthers() {
	t, own, before := o.target, o.transition(), o.prerequisite()
	refused := do(send, then(apistep.Status, "409"), matches)
	if before != nil {
		o.behave("it is refused before the "+t.noun+" is "+plainAngles(before.transition().to.Text), Refused, do(exists(t, t.name, jsonvalue.Value{})), refused)
		return
	}
	for _, other := range o.siblingActions() {
		state := other.transition().to.Text
		if state == "" || other.prerequisite() != nil {
			continue
		}
		first, forbidden := do(given(apistep.Done, other.String())), mentions(o.conflicts(), state)
		if own.from != nil {
			forbidden = !slices.Contains(own.from, state)
		}
		if forbidden && o.declares("409") {
			o.behave("it is refused once the "+t.noun+" is "+plainAngles(state), Refused, first, refused)
		} else {
			o.behave("it is handled once the "+t.noun+" is "+plainAngles(state), Handled, first, do(send), o.handled)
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
