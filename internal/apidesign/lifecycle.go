package apidesign

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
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
	}
}

// optionalValues gives the changes that add each optional field to the valid request.
func (o *operation) optionalValues() jsonvalue.Value {
	if o.optional != nil {
		return *o.optional
	}
	added, request := jsonvalue.ObjectOf(), o.valid
	o.optional = &added
	for _, field := range o.fields() {
		if request.Has(field.input...) || !o.sampler.MaySend(field.name, field.flat) {
			continue
		}
		wish := field.wish()
		wish.Full = true
		if value, found := o.sampler.Value(field.flat, wish); found && o.sendable(field, value) {
			if field.request = request; o.isValid(field.holding(value)) {
				added, request = merged(added, changes(field.label, value)), request.With(field.input, value)
			}
		}
	}
	return added
}

// leavingOptionals gives the steps that take all that is optional out of the valid request.
func (o *operation) leavingOptionals() (steps []Step, request jsonvalue.Value) {
	request = o.valid
	for _, field := range o.fields() {
		if _, link := o.link(field.name, field.flat); field.required || !request.Has(field.input...) || link == apisample.Linked && o.IsGraphQL() {
			continue
		}
		if fewer := request.Without(field.input); len(o.violations(fewer, field.input, placeholder.Mixed)) == 0 {
			steps, request = append(steps, given(apistep.LeaveOut, field.label)), fewer
		}
	}
	return steps, request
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
		o.behave("an earlier "+r.noun+" is left alone", Accepted, do(exists(r, "first", jsonvalue.Value{}), send, o.successStep(), then(apistep.Unchanged, "first")))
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
		if kind := own.Kind(); found && own.Values == nil && (kind == "string" || own.IsNumeric()) && !(sent == nil && o.sentEntity.Closed) {
			o.add(Check{
				Name: "The server's own " + quote(property.Name) + " cannot be set", About: property.Name, Technique: Contract, Outcome: Handled, Position: cmp.Or(property.Position, o.position),
				Steps: slices.Concat(do(when(apistep.SendWith, o.label(n.input), spell(value))), o.handled, do(then(apistep.Ignored, jsonvalue.JoinPath([]string{property.Name})))),
			})
		}
	}
}

var (
	repeatWords = regexp.MustCompile(`(?i)already|duplicate|taken|unique|same|another \w+ (has|uses)|exists`)
	bareWords   = regexp.MustCompile(`(?i)^\W*(conflict\W*)?$`)
)

// uniqueFields lists the fields that no two instances may share, by the description's words or by custom.
func (o *operation) uniqueFields(r *resource) []node {
	stated := func(n node) bool {
		return uniqueWords.In(n.flat.Description) || repeatWords.MatchString(o.says("409")) && mentions(o.says("409"), n.name)
	}
	customary := func(n node) bool { return uniqueNames[apishape.Key(n.name)] || slices.Equal(r.key, []string{n.name}) }
	fields := slices.DeleteFunc(o.fields(), func(n node) bool {
		return n.flat.Kind() != "string" && n.flat.Kind() != "integer" || n.flat.Values != nil || !o.mayAccept(n)
	})
	switch {
	case slices.ContainsFunc(fields, stated):
		return slices.DeleteFunc(fields, func(n node) bool { return !stated(n) })
	case o.declares("409") && (repeatWords.MatchString(o.says("409")) || bareWords.MatchString(o.says("409"))):
		if fields = slices.DeleteFunc(fields, func(n node) bool { return !customary(n) }); len(fields) == 1 {
			return fields
		}
	}
	return nil
}

func (o *operation) checkDuplicates(r *resource) {
	for _, field := range r.create.uniqueFields(r) {
		at := slices.IndexFunc(o.fields(), func(n node) bool { return n.name == field.name && o.mayAccept(n) })
		value, found := r.create.current(field)
		if at < 0 || !found {
			continue
		}
		// The twin shares the scenario's parents, in case the field is unique only within one.
		twin := changes(field.label, value)
		for _, other := range r.create.fields() {
			if held, _ := r.create.valid.Get(other.input...); placeholder.Resources(held) != nil {
				twin = merged(twin, changes(other.label, held))
			}
		}
		label := o.fields()[at].label
		sendAs := func(name string) Step {
			return when(apistep.SendWith, label, spell(placeholder.Reference(name, field.name)))
		}
		conflict := o.refusal(apistep.ClientError, "409")
		o.behave(quote(label)+" of another "+r.noun+" is refused", Refused, do(exists(r, "other", twin), sendAs("other")), conflict)
		switch accepted := append(do(then(apistep.NoConflict)), o.accepted...); {
		case o.IsGraphQL():
		case o.creates == nil:
			o.behave(quote(label)+" may stay as it is", Accepted, do(exists(r, r.name, twin), sendAs(r.name)), accepted)
		case r.removable():
			o.behave(quote(label)+" of a deleted "+r.noun+" is free again", Accepted, do(exists(r, "other", twin), given(apistep.Deleted, "other"), sendAs("other")), accepted)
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

var keepWords = regexp.MustCompile(`(?i)unchanged|\bkept\b|\bkeeps\b|retain|preserv`)

func (o *operation) checkUpdate() {
	t := o.target
	o.checkServerFields(t)
	o.checkDuplicates(t)
	if o.written() == nil {
		return
	}
	optional := t.create.optionalValues()
	full := exists(t, t.name, optional)
	if o.role == patches {
		o.checkSingleChanges(full)
		return
	}
	leaving, request := o.leavingOptionals()
	var lost []Step
	for _, field := range o.fields() {
		hadIt := optional.Has(field.label) || t.create.valid.Has(field.input...)
		if request.Has(field.input...) || !hadIt || o.set.At(t.read.entity, field.name) == nil || field.flat.WriteOnly || keepWords.MatchString(field.flat.Description) {
			continue
		}
		if name := jsonvalue.JoinPath([]string{field.name}); field.flat.Default != nil {
			lost = append(lost, then(apistep.StoredField, t.name, name, spell(placeholder.Escape(jsonvalue.From(*field.flat.Default)))))
		} else if field.flat.Values == nil && field.flat.Kind() != "boolean" { // Those may fall back to the value that they had.
			lost = append(lost, then(apistep.Lost, t.name, name))
		}
	}
	if lost != nil {
		o.behave("a replacement drops the fields that it leaves out", Accepted, do(full), leaving, do(send, o.successStep()), lost)
	}
}

// checkSingleChanges changes each field alone, of an instance that has them all.
func (o *operation) checkSingleChanges(full Step) {
	leaving, request := o.leavingOptionals()
	for i, field := range o.fields() {
		if i >= o.limit(mostValues) || !o.mayAccept(field) || !o.sampler.MaySend(field.name, field.flat) {
			continue
		}
		wish := field.wish()
		wish.Variant, wish.Full, field.request = 1, true, request
		value, found := o.sampler.Value(field.flat, wish)
		rows := [][2]jsonvalue.Value{{jsonvalue.Text("Changing"), value}}
		if empty, has := emptyOf(field); has {
			rows = append(rows, [2]jsonvalue.Value{jsonvalue.Text("Clearing"), empty})
		}
		for _, row := range rows {
			if !found || !o.sendable(field, row[1]) || !o.isValid(field.holding(row[1])) {
				continue
			}
			o.add(Check{
				Name: "<change> keeps the other fields", About: field.label, Technique: State, Assumed: true, Position: field.position,
				Blanks: []Datum{blank("change", row[0].Text+" "+quote(field.label)), blank("fields", spell(changes(field.label, row[1])))},
				Steps:  slices.Concat(do(full), leaving, do(when(apistep.SendChanged, "<fields>")), o.accepted, do(then(apistep.KeepsOthers, o.target.name))),
			})
		}
	}
}

// emptyOf gives the value that clears a field, which careless code takes for "not sent".
func emptyOf(n node) (jsonvalue.Value, bool) {
	switch f := n.flat; {
	case n.required || f.Default != nil && f.Kind() != "array" && !f.IsNumeric():
		return jsonvalue.Value{}, false
	case f.Nullable:
		return jsonvalue.Value{}, true
	case f.Kind() == "array":
		return jsonvalue.ListOf(), true
	}
	return jsonvalue.Int(0), n.flat.IsNumeric() && n.flat.Minimum != nil
}
