package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	repeatWords = lazy.Regexp(`(?i)already|duplicate|taken|unique|same|another \w+ (has|uses)|exists`)
	bareWords   = lazy.Regexp(`(?i)^\W*(conflict\W*)?$`)
)

var (
	statements      = lazy.Regexp(`[^.]*(?:409|(?i:conflict))[^.]*`)
	uniqueSentences = lazy.Regexp(`(?i)[^.]*(\b(is|are|be) unique|only one|no two)[^.]*`)
	clashWords      = lazy.Regexp(`(?i)overlap|clash|double.book|duplicate|already (exists|booked|on loan|lent|a member|reviewed|registered|enrolled|reserved|taken|has an? )`)
)

// conflicts gives what the description says about when the operation answers 409.
func (o *operation) conflicts() string {
	if !o.declares("409") {
		return ""
	}
	return strings.TrimSpace(o.says("409") + " " + strings.Join(statements.FindAllString(o.Description, -1), "."))
}

// uniqueFields lists the fields that no two instances may share, by the description's words or by custom.
func (o *operation) uniqueFields(r *resource) []node {
	rules := strings.Join(uniqueSentences.FindAllString(o.Description, -1), ".")
	conflicts := o.conflicts()
	ofRepeats := repeatWords.MatchString(conflicts)
	stated := func(n node) bool {
		return statesUniqueness(n.flat) || o.declares("409") && mentions(rules, n.name) || ofRepeats && mentions(conflicts, n.name)
	}
	customary := func(n node) bool { return uniqueNames[apishape.Key(n.name)] || slices.Equal(r.key, []string{n.name}) }
	fields := slices.DeleteFunc(slices.Clone(o.fields()), func(n node) bool {
		return n.flat.Kind() != "string" && n.flat.Kind() != "integer" || n.flat.Values != nil || !o.mayAccept(n)
	})
	switch {
	case slices.ContainsFunc(fields, stated):
		return slices.DeleteFunc(fields, func(n node) bool { return !stated(n) })
	case o.declares("409") && (ofRepeats || bareWords.MatchString(conflicts)):
		if fields = slices.DeleteFunc(fields, func(n node) bool { return !customary(n) }); len(fields) == 1 {
			return fields
		}
	}
	return nil
}

func (o *operation) checkDuplicates(r *resource) {
	unique := r.create.uniqueFields(r)
	if o.creates != nil && len(unique) == 0 && clashWords.MatchString(o.conflicts()) {
		o.behave("the same "+r.noun+" twice is refused", Refused, do(send, o.successStep(), when(apistep.SendAgain), then(apistep.Status, "409"), matches))
	}
	// A twin shares the scenario's parents, in case a field is unique only within one.
	parents := jsonvalue.ObjectOf()
	for _, field := range r.create.fields() {
		if held, _ := r.create.valid.Get(field.input...); placeholder.Resources(held) != nil {
			parents.Fields = append(parents.Fields, jsonvalue.Field{Name: field.label, Value: held})
		}
	}
	for _, field := range r.create.fields() {
		demanded := slices.ContainsFunc(unique, func(n node) bool { return n.name == field.name })
		if !demanded && !uniqueNames.Ends(field.name) {
			continue
		}
		at := slices.IndexFunc(o.fields(), func(n node) bool { return n.name == field.name && o.mayAccept(n) })
		value, found := r.create.current(field)
		if at < 0 || !found {
			continue
		}
		twin, label := merged(changes(field.label, value), parents), o.fields()[at].label
		sendAs := func(name string) Step {
			return when(apistep.SendWith, label, spell(placeholder.Reference(name, field.name)))
		}
		if !demanded { // A unique index that the description omits must still not crash the server.
			o.behave(quote(label)+" of another "+r.noun+" is handled", Handled, do(exists(r, "other", twin), sendAs("other")), o.handled)
			continue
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
