package apidesign

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	idempotent = lazy.Regexp(`(?i)idempotent|whether or not|even if`)
	cascades   = lazy.Regexp(`(?i)\b(also|cascad\w+|together with|along with|(and|with) (all )?(of )?(its|their))\b`)
)

func (o *operation) notFound() []Step {
	if o.IsGraphQL() {
		return do(then(apistep.HasNothing))
	}
	return do(o.statusStep(apistep.ClientError, "404", "410"), matches)
}

// checkUnknownIDs names what is not there. For a write that is something just
// deleted, since a made-up ID might be someone's.
func (o *operation) checkUnknownIDs() {
	t, safe := o.target, apishape.IsSafe(o.Operation)
	expected, outcome, verdict := o.notFound(), Refused, " is not found"
	// Without a declared 404, an empty list, a repeated deletion or a PUT that creates is as good an answer.
	lenient := o.role == removes && (o.IsGraphQL() || idempotent.MatchString(o.prose())) || o.Method == "PUT" && (o.declares("201") || o.chosenKey != "")
	if lenient || !o.declares("404") && !o.IsGraphQL() && (o.role == removes || o.Method == "PUT" || o.role == uses && safe) {
		expected, outcome, verdict = o.handled, Handled, " is handled"
	}
	if t.removable() && o.chosenKey == "" && (o.Method != "PUT" || outcome == Refused) {
		o.add(Check{
			Name: "A deleted " + t.noun + verdict, About: t.name, Technique: State, Outcome: outcome,
			Steps: slices.Concat(do(exists(t, t.name, jsonvalue.Value{}), given(apistep.Deleted, t.name), send), expected),
		})
	}
	for _, n := range o.roots() {
		b, bound := o.bound[n.name]
		if n.input[0] != "path" || !bound || n.name == o.chosenKey {
			continue
		}
		if b.resource != t {
			if b.create != nil && t.create != nil && t.create.names(b.resource) && o.declares("404") && outcome == Refused {
				o.behave(english.Indefinite(t.noun)+" is not found under another "+b.noun, Refused,
					do(exists(b.resource, "other", jsonvalue.Value{}), when(apistep.SendWith, n.label, spell(placeholder.Reference("other", b.field...)))), o.refusal(apistep.ClientError, "404"))
			}
			continue
		}
		if unknown, found := o.madeUp(n); found && (safe || !t.removable()) {
			c := Check{Name: "An unknown " + t.noun + verdict, About: n.label, Technique: Partition, Outcome: outcome, Steps: append(do(when(apistep.SendWith, n.label, spell(unknown))), expected...)}
			if n.flat.Kind() == "string" && n.flat.Format == "" && len(n.flat.Patterns) == 0 && outcome == Refused { // The ID may have a form that is not stated.
				c.Steps = append(c.Steps[:1], o.pathRefusal()...)
			}
			if !safe {
				c.Tags = []string{apistep.TagDestructive}
			}
			o.add(c)
		}
	}
}

func (o *operation) checkDeletion() {
	t := o.target
	if !t.removable() {
		return
	}
	var gone []Step
	if t.read != nil {
		gone = append(gone, then(apistep.Gone, t.name))
	}
	if t.list != nil {
		gone = append(gone, then(apistep.NotListed, t.name))
	}
	if gone != nil {
		o.behave("a deleted "+t.noun+" is gone", Accepted, do(send, o.successStep()), gone)
	}
	if parent := t.create.target; parent != nil && parent.create != nil && parent.read != nil {
		if count := cmp.Or(o.fieldNamed(parent.read.entity, t.nounKey+"count"), o.fieldNamed(parent.read.entity, apishape.Key(english.Plural(t.noun))+"count")); count != "" {
			none := jsonvalue.Value{}
			o.behave("a deleted "+t.noun+" is no longer counted", Accepted,
				do(exists(parent, parent.name, none), exists(t, t.name, none), send, o.successStep(), then(apistep.StoredField, parent.name, jsonvalue.JoinPath([]string{count}), "0")))
		}
	}
	for _, other := range o.byTarget[t] { // An action may supply it too, and leaves nothing that names it.
		if other.supplies() && other.creates == nil && goods.In(o.conflicts()) && other.prepare() {
			o.behave(english.Indefinite(t.noun)+" that has been supplied cannot be deleted", Refused, do(given(apistep.ExistsNew, other.supplied().name), send), o.refusal("409"))
		}
	}
	children := o.firstChildren(t, o.limit(mostForms)+1)
	for _, child := range capped(o.designer, children, mostForms, o.position, "the kinds of children that "+o.String()+" affects") {
		link, _ := child.create.fieldLinkedTo(t)
		subject, setUp := english.Indefinite(t.noun)+" that has "+english.Indefinite(child.noun), do(exists(child, child.name, link), send)
		switch {
		case mentions(o.conflicts(), child.noun) || child.create.supplies() && goods.In(o.conflicts()) || o.declares("409") && mentions(o.Description, child.noun) && !cascades.MatchString(o.Description):
			o.behave(subject+" cannot be deleted", Refused, setUp, o.refusal("409"))
		case cascades.MatchString(o.prose()) && mentions(o.prose(), child.noun) && child.read != nil:
			o.behave(subject+" takes it along", Accepted, setUp, do(o.successStep(), then(apistep.Gone, child.name)))
		default:
			o.behave("deleting "+subject+" is handled", Handled, setUp, o.handled)
		}
	}
}

// firstChildren gives the first resources whose creation names a parent. Each resource is examined once.
func (d *designer) firstChildren(parent *resource, most int) []*resource {
	for ; len(parent.children) < most && d.examined < len(d.resources); d.examined++ {
		child := d.resources[d.examined]
		if child.create == nil || child.attached || !child.create.prepare() {
			continue
		}
		for _, name := range child.create.namedResources() {
			if r := d.byName[name]; r != nil && r != child && len(r.children) < most && !slices.Contains(r.children, child) {
				r.children = append(r.children, child)
			}
		}
	}
	return parent.children
}

// namedResources lists, with repeats, what a request names or may name.
func (o *operation) namedResources() []string {
	names := slices.Clone(o.needs)
	if o.target != nil {
		names = append(names, o.target.name)
	}
	for _, field := range o.fields() {
		if value, link := o.link(field.name, field.flat); link == apisample.Linked {
			names = append(names, placeholder.Resources(value)...)
		}
	}
	return names
}
