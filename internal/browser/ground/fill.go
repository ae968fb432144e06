package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

// planForm finds the form that a step fills or sends as a whole.
func (t *trip) planForm(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	forms := those(formsOf(page), func(f form) bool { return f.button != nil })
	if t.form != nil && !t.form.sent && page == t.page {
		forms = preferring(forms, func(f form) bool { return f.key() == t.form.key })
	}
	if in.Name != "" {
		forms = best(forms, func(f form) int {
			if fitOf(in.Name, f.name()) > noFit {
				return 2
			}
			return min(int(pageFit(in.Name, page)), 1)
		})
	}
	forms = those(forms, func(f form) bool { return t.canSet(in.With, f, page) })
	forms = preferring(preferring(forms, func(f form) bool { return inDialog(f.button) }), func(f form) bool { return !inFurniture(f.button) })
	if forms = preferring(forms, func(f form) bool { return !f.isSearch() }); len(forms) > 1 {
		forms = best(forms, func(f form) int { return 1 + shared(wordsOf(f.name()), wordsOf(t.Topic)) })
	}
	switch {
	case len(forms) == 0 || t.page == nil && forms[0].isSearch() && in.Name == "":
		return nil, stuckf("%s has no such form", address(page))
	case len(forms) > 1:
		return nil, ambiguousf("%s has %d forms; name the button", address(page), len(forms))
	}
	return func() error { return t.complete(forms[0], in) }, nil
}

func (t *trip) canSet(assignments []intent.Intent, f form, page *inspect.Outline) bool {
	return !slices.ContainsFunc(assignments, func(in intent.Intent) bool {
		_, why := t.planIn(f, in, page)
		return why != nil
	})
}

// planIn plans an assignment for a field of one form.
func (t *trip) planIn(f form, in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	if in.Name == "" && f.signsIn() {
		in.Name = nameOf(f.fields[0])
		if t.form != nil && !t.form.sent && page == t.page && len(t.form.values) > 0 {
			in.Name = "password"
		}
	}
	own, current := t.form, t.page
	t.form, t.page = &attempt{key: f.key()}, page // Namesakes in other forms then yield.
	defer func() { t.form, t.page = own, current }()
	if field, why := t.findField(in, page); why == nil && formOf(field.node, page).key() != f.key() {
		return nil, stuckf("%q is in another form", in.Name)
	}
	return t.planSet(in, page)
}

// complete sets what a step says of a form, gives the rest valid values and, unless it is only to be filled, sends it.
func (t *trip) complete(f form, in intent.Intent) error {
	key := f.key()
	again := func() *stuck {
		found := those(formsOf(t.page), func(other form) bool {
			return other.key() == key || f.root != nil && other.root != nil && other.root.Ref == f.root.Ref
		})
		if len(found) == 0 || t.halted != "" {
			return stuckf("%s", strings.TrimSpace("the form went away while it was filled in. "+t.halted))
		}
		f = found[0]
		return nil
	}
	for _, assignment := range in.With {
		do, why := t.planIn(f, assignment, t.page)
		if why != nil {
			return why
		}
		if err := do(); err != nil {
			return err
		}
		if why := again(); why != nil {
			return why
		}
	}
	wantsRest := in.Value.Kind == intent.Valid || in.Value.Kind != intent.Empty && (in.Kind == intent.Goal || t.wantsRest(f))
	if in.Kind != intent.Fill {
		sender := f.button
		if sender == nil {
			sender = f.fields[0]
		}
		return t.submit(f, target{node: sender}, wantsRest)
	}
	if in.Value.Kind == intent.Empty {
		return nil
	}
	rest, err := t.supply(f)
	if rest != nil {
		t.record(script.Op{Kind: script.Complete, Rest: rest})
	}
	return err
}

// endsProbe tells that a step describes a value, and that a check of its outcome follows it in every case.
// Its body then sends the form, so that the check's can serve all forms.
func (t *trip) endsProbe() bool {
	own := t.clauses[t.at]
	if t.isCheck(t.at) || t.isSetup || !own[len(own)-1][0].Probe {
		return false
	}
	for _, c := range t.cases {
		for i, step := range c.Steps {
			if step.Key() == t.Steps[t.at].Key() && (!c.isCheck(i+1) || c.clauses[i+1] == nil || c.clauses[i+1][0][0].Kind != intent.Accepted) {
				return false
			}
		}
	}
	return true
}

// sendPending sends the form in which steps have set fields, if there is one and no step says otherwise.
func (t *trip) sendPending() error {
	refrains := slices.ContainsFunc(slices.Concat(t.clauses...), func(c intent.Clause) bool { return c[0].Kind == intent.Refrain })
	if t.form == nil || t.form.sent || refrains || t.halted != "" {
		return nil
	}
	field := t.form.last(t.page)
	if field == nil {
		return nil
	}
	switch f := formOf(field, t.page); {
	case f.button != nil:
		return t.submit(f, target{node: f.button}, t.wantsRest(f))
	case isTyped(field) && field.Field.Type != "textarea":
		return t.submit(f, target{node: field}, t.wantsRest(f))
	}
	return nil
}
