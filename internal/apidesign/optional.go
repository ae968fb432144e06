package apidesign

import (
	"slices"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
)

// edit changes one of [operation.fields].
type edit struct {
	field *node
	value jsonvalue.Value
}

func (e edit) name() string { return e.field.input[len(e.field.input)-1] }

// optionalValues gives the changes that add each optional field to the valid request.
func (o *operation) optionalValues() jsonvalue.Value {
	if o.optional != nil {
		return *o.optional
	}
	o.optional = new(jsonvalue.ObjectOf())
	var edits []edit
	fields := o.fields()
	for i, field := range fields {
		if o.valid.Has(field.input...) || !o.sampler.MaySend(field.name, field.flat) {
			continue
		}
		wish := field.wish()
		wish.Full = true
		if value, found := o.sampler.Value(field.flat, wish); found && o.sendable(field, value) {
			edits = append(edits, edit{&fields[i], value})
		}
	}
	made, _ := o.editWhileValid(edits, func(members []jsonvalue.Field, batch []edit) []jsonvalue.Field {
		for _, e := range batch {
			members = append(members, jsonvalue.Field{Name: e.name(), Value: e.value})
		}
		return members
	})
	for _, e := range made {
		o.optional.Fields = append(o.optional.Fields, jsonvalue.Field{Name: e.field.label, Value: e.value})
	}
	return *o.optional
}

// leavingOptionals gives the steps that take all that is optional out of the valid request.
func (o *operation) leavingOptionals() (steps []Step, request jsonvalue.Value) {
	var edits []edit
	fields := o.fields()
	for i, field := range fields {
		if _, link := o.link(field.name, field.flat); !field.required && o.valid.Has(field.input...) && (link != apisample.Linked || !o.IsGraphQL()) {
			edits = append(edits, edit{field: &fields[i]})
		}
	}
	made, request := o.editWhileValid(edits, func(members []jsonvalue.Field, batch []edit) []jsonvalue.Field {
		leaving := map[string]bool{}
		for _, e := range batch {
			leaving[e.name()] = true
		}
		return slices.DeleteFunc(members, func(member jsonvalue.Field) bool { return leaving[member.Name] })
	})
	for _, e := range made {
		steps = append(steps, given(apistep.LeaveOut, e.field.label))
	}
	return steps, request
}

// editWhileValid makes, in order, those edits after which the valid request is still valid. Apply
// gets a copy of the object's members. Each try checks the whole body, so very many edits are
// tried all at once, and then by halves.
func (o *operation) editWhileValid(edits []edit, apply func([]jsonvalue.Field, []edit) []jsonvalue.Field) (made []edit, request jsonvalue.Value) {
	request = o.valid
	object := append(apishape.Input{apishape.InBody}, o.sentAt...)
	var try func(batch []edit)
	try = func(batch []edit) {
		before, _ := request.Get(object...)
		after := request.With(object, jsonvalue.ObjectOf(apply(slices.Clone(before.Fields), batch)...))
		switch half := len(batch) / 2; {
		case o.isValid(node{request: after, input: object}):
			made, request = append(made, batch...), after
		case half > 0:
			try(batch[:half])
			try(batch[half:])
		}
	}
	size := 1
	if len(edits) > mostInputs {
		size = len(edits)
	}
	for batch := range slices.Chunk(edits, size) {
		try(batch)
	}
	return made, request
}
