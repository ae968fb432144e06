package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var keepWords = lazy.Regexp(`(?i)unchanged|\bkept\b|\bkeeps\b|retain|preserv`)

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
		// A PUT that requires no field may be either kind, unless its prose says.
		if o.Method != "PUT" || partialWords.MatchString(o.prose()) {
			o.checkSingleChanges(full)
		}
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
	for _, field := range capped(o.designer, o.fields(), mostValues, o.position, "the changes of single fields in "+o.String()) {
		if field.flat.IsNumeric() && o.isTied(field) || !o.mayAccept(field) || !o.sampler.MaySend(field.name, field.flat) {
			continue
		}
		wish := field.wish()
		wish.Variant, wish.Full, field.request = 1, true, request
		value, found := o.sampler.Value(field.flat, wish)
		rows := [][2]jsonvalue.Value{{jsonvalue.Text("Changing"), value}}
		if empty, has := emptyOf(field); has && (empty.Kind != jsonvalue.Null || o.storesNull(field)) {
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

// checkConditions checks the headers that make a request depend on an entity tag.
func (o *operation) checkConditions() {
	current := spell(placeholder.Reference(o.target.name, "etag"))
	for _, n := range o.roots() {
		switch header := strings.ToLower(n.name); {
		case n.input[0] != "header":
		case header == "if-match" && o.declares("412"):
			o.behave("a stale entity tag is refused", Refused, do(when(apistep.SendWith, n.label, spell(jsonvalue.Text(`"stale"`)))), o.refusal("412"))
			o.behave("the current entity tag is accepted", Accepted, do(when(apistep.SendWith, n.label, current)), o.accepted)
			if o.written() != nil {
				o.behave("an entity tag is stale after a change", Refused, do(when(apistep.SendWith, n.label, current), o.successStep(), when(apistep.SendAgain), then(apistep.Status, "412")))
			}
		case header == "if-none-match" && o.declares("304"):
			o.behave("what has not changed is not sent again", Accepted, do(when(apistep.SendWith, n.label, current), then(apistep.Status, "304")))
		}
	}
}
