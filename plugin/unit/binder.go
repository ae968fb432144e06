package unit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// binder writes the adapters of the criteria that Options.Bind names.
type binder struct {
	pkg       *packages.Package
	bindings  map[string][]*binding
	functions map[*binding]callable
}

func newBinder(ctx context.Context, options Options, input plugin.Input, suites []*suite) (*binder, error) {
	b := &binder{bindings: map[string][]*binding{}, functions: map[*binding]callable{}}
	bindings, err := parseBindings(options.Bind)
	switch {
	case err != nil || len(bindings) == 0:
		return b, err
	case options.Package == "":
		return nil, errors.New("a binding needs the folder of the package that has its function")
	}
	for _, one := range bindings {
		if err := checkCriterion(one.criterion, suites); err != nil {
			return nil, fmt.Errorf("binding %q: %w", one.text, err)
		}
		b.bindings[one.criterion] = append(b.bindings[one.criterion], one)
	}
	if b.pkg, err = loadPackage(ctx, options.Package); err == nil {
		err = checkReach(b.pkg, input.Dir)
	}
	if err != nil {
		return nil, fmt.Errorf("load the package in %s: %w", options.Package, err)
	}
	for _, one := range bindings {
		if b.functions[one], err = findFunction(b.pkg.Types, one.function); err != nil {
			return nil, fmt.Errorf("binding %q: %w", one.text, err)
		}
	}
	return b, nil
}

func checkCriterion(id string, suites []*suite) error {
	var tabled []string
	exists := false
	for _, s := range suites {
		tabled = append(tabled, each(s.tables, func(t *table) string { return t.criterion.ID })...)
		exists = exists || slices.ContainsFunc(s.document.Requirements, func(r parse.Requirement) bool {
			return slices.ContainsFunc(r.Criteria, func(c parse.Criterion) bool { return c.ID == id })
		})
	}
	switch tabled = slices.Compact(tabled); {
	case slices.Contains(tabled, id):
		return nil
	case exists:
		return fmt.Errorf("%s gives no table of inputs and results; these do: %s", id, some(tabled))
	}
	return unknown("criterion", id, tabled)
}

// bodyFor gives nil where the adapter stays as it is. Of several bindings for one criterion,
// which may have several tables, the first that fits is taken.
func (b *binder) bodyFor(s *suite, source *goSource, t *table) *body {
	bindings, a := b.bindings[t.criterion.ID], t.adapter
	if len(bindings) == 0 {
		return nil
	}
	parameters := append([]string{"t"}, goParameters(t)...)
	if !a.fresh {
		d := source.declared[a.name]
		if parameters = d.parameters; d.line == nil || len(parameters) != len(t.inputs)+1 || slices.Contains(parameters, "_") {
			if !slices.ContainsFunc(bindings, func(one *binding) bool { return b.calls(d.code, one) }) {
				s.report(t.criterion.Position, parse.SeverityNote, "adapter-kept", fmt.Sprintf("%s is not bound to %s, since its adapter %s has been edited", t.criterion.ID, bindings[0].function, a.name),
					"to bind it anew, delete the adapter and its comment from "+a.file)
			}
			return nil
		}
	}
	var problems []string
	for _, one := range bindings {
		c := &call{body: source.newBody(parameters), pkg: b.pkg, function: b.functions[one], binding: one, table: t, suite: s}
		err := b.checkNumbering(s, source, t, one)
		if err == nil {
			err = c.write()
		}
		if err == nil {
			if len(c.doubts) > 0 {
				s.report(t.criterion.Position, parse.SeverityNote, "unit-assumed", fmt.Sprintf("in the adapter %s of %s, %s", a.name, t.criterion.ID, strings.Join(c.doubts, "; ")),
					"if the code counts in another unit, convert it in "+a.file+"; a scale in the binding says which")
			}
			return c.body
		}
		problems = append(problems, one.function+": "+err.Error())
	}
	s.report(t.criterion.Position, parse.SeverityError, "cannot-bind", fmt.Sprintf("%s cannot be bound to %s", t.criterion.ID, strings.Join(problems, "; nor to ")),
		fmt.Sprintf("change the binding, or write %s in %s yourself", a.name, a.file))
	return nil
}

func (b *binder) calls(code string, one *binding) bool {
	return strings.Contains(code, "."+b.functions[one].Name()+"(")
}

// checkNumbering fails where a binding has done its work for a rule that has since been renumbered.
func (b *binder) checkNumbering(s *suite, source *goSource, t *table, one *binding) error {
	for _, other := range s.tables {
		a := other.adapter
		if a == nil || a.fresh || a.criterion != t.criterion.ID || other.criterion.ID == a.criterion || !b.calls(source.declared[a.name].code, one) {
			continue
		}
		if !slices.ContainsFunc(b.bindings[other.criterion.ID], func(own *binding) bool { return b.calls(source.declared[a.name].code, own) }) {
			return fmt.Errorf("the rule that was %s and calls it is now %s; change the binding to that", a.criterion, other.criterion.ID)
		}
	}
	return nil
}
