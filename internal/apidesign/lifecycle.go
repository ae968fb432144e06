package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/parse"
)

var send = when(apistep.Send)

// behave adds a check of behaviour over several calls, which conventions imply.
func (o *operation) behave(name string, outcome Outcome, steps ...[]Step) {
	o.add(Check{Name: english.Capital(name), About: name, Technique: State, Outcome: outcome, Assumed: true, Steps: slices.Concat(steps...)})
}

func do(steps ...Step) []Step { return steps }

func (o *operation) checkValidRequest() {
	steps := append(do(send), o.accepted...)
	if o.role == reads && o.entity != nil {
		steps = append(steps, then(apistep.Shows, o.target.name))
	}
	o.add(Check{Name: "A valid request is accepted", About: o.String(), Technique: Example, Tags: []string{apistep.TagSmoke}, Steps: steps})
}

func (o *operation) checkLifecycle() {
	if o.body != nil && o.encoding < apishape.Raw {
		o.checkFewestAndAllFields()
	}
	if o.creates != nil {
		o.checkCreation()
	}
	t := o.target
	if t == nil {
		return
	}
	o.checkUnknownIDs()
	if t.create == nil || !t.create.prepare() {
		return
	}
	o.checkConditions()
	switch {
	case o.role == reads && len(t.create.optionalValues().Fields) > 0:
		o.behave(english.Indefinite(t.noun)+" is read with all of its fields", Accepted, do(exists(t, t.name, t.create.optionalValues()), send), o.accepted, do(then(apistep.Shows, t.name)))
	case o.role == patches || o.role == replaces:
		o.checkUpdate()
	case o.role == removes:
		o.checkDeletion()
	case o.role == uses && o.creates == nil && !apishape.IsSafe(o.Operation):
		o.checkAction()
	}
	if o.role > reads && t.read != nil {
		o.behave("another "+t.noun+" is left alone", Accepted, do(exists(t, "other", jsonvalue.Value{}), send, o.successStep(), then(apistep.Unchanged, "other")))
		for _, field := range t.create.fields() {
			held, _ := t.create.valid.Get(field.input...)
			if parents := placeholder.Resources(held); held.Kind == jsonvalue.String && parents != nil && !mentions(t.create.conflicts(), parents[0]) {
				o.behave("another "+t.noun+" with the same "+quote(field.label)+" is left alone", Accepted,
					do(exists(t, "other", changes(field.label, held)), send, o.successStep(), then(apistep.Unchanged, "other")))
			}
		}
	}
}

func (o *operation) checkFewestAndAllFields() {
	if leaving, _ := o.leavingOptionals(); len(leaving) > 0 && len(o.sentEntity.Required) > 0 {
		o.add(Check{Name: "A request with only the required fields is accepted", About: "required", Technique: Partition, Steps: slices.Concat(leaving, do(send), o.accepted)})
	}
	if all := o.optionalValues(); len(all.Fields) > 1 {
		o.add(Check{Name: "A request with every field is accepted", About: "properties", Technique: Partition, Steps: append(do(when(apistep.SendChanged, spell(all))), o.accepted...)})
	}
}

func (o *operation) checkCreation() {
	r := o.creates
	var found []Step
	if r.list != nil && !o.isQueued() {
		found = append(found, then(apistep.Listed, r.name))
	}
	for _, header := range cmp.Or(o.response("201"), &parse.Response{}).Headers {
		if strings.EqualFold(header.Name, "Location") && r.read != nil {
			found = append(found, then(apistep.Locates, r.name))
		}
	}
	if found != nil {
		o.behave("the new "+r.noun+" can be found", Accepted, do(send, o.successStep()), found)
	}
	if r.read != nil && r.key != nil && !o.isQueued() && o.chosenKey == "" {
		setUp := do(exists(r, "second", jsonvalue.Value{}))
		if r.removable() { // An ID that comes from a count repeats after a deletion.
			setUp = do(exists(r, "first", jsonvalue.Value{}), setUp[0], given(apistep.Deleted, "first"))
		}
		o.behave("an earlier "+r.noun+" is left alone", Accepted, setUp, do(send, o.successStep(), then(apistep.Unchanged, "second")))
	}
	o.checkDefaults()
	o.checkServerFields(r)
	o.checkDuplicates(r)
}

func (o *operation) checkDefaults() {
	leaving, request := o.leavingOptionals()
	var expected []Step
	for _, field := range o.fields() {
		if field.flat.Default == nil || field.flat.WriteOnly || request.Has(field.input...) {
			continue
		}
		name, value := jsonvalue.JoinPath(field.input[len(field.input)-1:]), spell(placeholder.Escape(jsonvalue.From(*field.flat.Default)))
		if o.set.At(o.entity, field.name) != nil {
			expected = append(expected, then(apistep.Has, name, value))
		}
		if r := o.written(); r != nil && o.set.At(r.read.entity, field.name) != nil {
			expected = append(expected, then(apistep.StoredField, r.name, name, value))
		}
	}
	if expected != nil {
		o.add(Check{Name: "Fields that are left out get their defaults", About: "default", Technique: Contract, Steps: slices.Concat(leaving, do(send, o.successStep()), expected)})
	}
}

// checkServerFields sends the fields that only the server sets. It may refuse or ignore them.
func (o *operation) checkServerFields(r *resource) {
	if o.entity == nil || o.sentEntity == nil || o.encoding != apishape.JSON || o.IsGraphQL() || o.sentEntity.Kind() != "object" {
		return
	}
	for _, property := range o.entity.Properties {
		own, sent := o.set.Flat(property.Schema), o.set.At(o.sentEntity, property.Name)
		if sent != nil && !sent.ReadOnly || sent == nil && !own.ReadOnly && (o.sentEntity.Closed || !slices.Equal(r.key, []string{property.Name})) {
			continue
		}
		n := node{name: property.Name, flat: own, input: slices.Concat([]string{apishape.InBody}, o.sentAt, []string{property.Name})}
		value, found := o.madeUp(n)
		if own.Format == "date-time" {
			value, found = jsonvalue.Text("2001-02-03T04:05:06Z"), true
		}
		if kind := own.Kind(); found && own.Values == nil && (kind == "string" || own.IsNumeric()) && (sent != nil || !o.sentEntity.Closed) {
			o.add(Check{
				Name: "The server's own " + quote(property.Name) + " cannot be set", About: property.Name, Technique: Contract, Outcome: Handled, Position: cmp.Or(property.Position, o.position),
				Steps: slices.Concat(do(when(apistep.SendWith, o.label(n.input), spell(value))), o.handled, do(then(apistep.Ignored, jsonvalue.JoinPath([]string{property.Name})))),
			})
		}
	}
}

// nothingCreated checks that a refused creation left nothing behind, if some field would show it.
func (o *operation) nothingCreated(except string) []Step {
	if r := o.creates; r != nil && r.list != nil {
		for _, field := range o.fields() {
			value, _ := o.valid.Get(field.input...)
			random := strings.Contains(value.Text, "${unique}") || strings.Contains(value.Text, "${isbn}")
			if random && field.label != except && o.set.At(r.list.item, field.name) != nil {
				return do(then(apistep.NoneListed, r.name, field.name))
			}
		}
	}
	return nil
}
