package unit

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/qagen/qagen/plugin/codegen"
)

// call is the body of an adapter that calls one function.
type call struct {
	*body
	pkg      *packages.Package
	function callable
	binding  *binding
	table    *table
	suite    *suite
	// doubts are what the call assumes of units.
	doubts []string
	// err is the first thing that could not be written.
	err error
}

func (c *call) fail(format string, args ...any) string {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	return "nil"
}

func (c *call) write() error {
	if _, found := c.table.control(); !found && c.table.verdict() != nil {
		return errors.New("every row that is left expects a refusal or no outcome, so the test would pass whatever else is wrong with the call; write the adapter yourself")
	}
	c.use(c.pkg.PkgPath, c.pkg.Name) // Before any variable takes its name.
	var receiver *slot
	parameters := c.slotsOf(c.function.Signature(), "", nil)
	all := parameters
	if c.function.receiver != nil {
		receiver = c.newSlot(codegen.Go.Names().New(codegen.Camel, typeLabel(c.function.receiver)), "", c.function.receiver, nil)
		all = append([]*slot{receiver}, all...)
	}
	if err := c.assign(flatten(all)); err != nil {
		return err
	}
	owner := c.use(c.pkg.PkgPath, c.pkg.Name)
	if receiver != nil {
		if owner = c.valueOf(receiver); !token.IsIdentifier(owner) || receiver.maker == nil {
			name := c.names.New(codegen.Camel, receiver.name)
			if _, isBasic := receiver.typ.Underlying().(*types.Basic); isBasic && !strings.HasPrefix(owner, c.typeName(receiver.typ)) {
				owner = c.typeName(receiver.typ) + "(" + owner + ")"
			}
			c.say("%s := %s", name, owner)
			owner = name
		}
	}
	if err := c.finish(owner+"."+c.function.Name()+"("+c.argumentList(parameters)+")", owner); err != nil {
		return err
	}
	return c.err
}

func (c *call) parameter(input *column) string {
	return c.parameters[1+slices.Index(c.table.inputs, input)]
}

// assign gives each input its slot: first as the binding says, then by name, then by type.
func (c *call) assign(slots []*slot) error {
	placed := map[*column]bool{}
	for _, a := range c.binding.arguments {
		target, err := named("parameter", a.target, slots, func(s *slot) string { return s.path })
		if err != nil {
			return err
		}
		if target.expression, err = c.explicit(target, a.value, placed); err != nil {
			return err
		}
	}
	for _, choose := range []func(*column, *slot) int{nameScore, oppositeScore, c.typeScore} {
		for _, input := range c.table.inputs {
			if placed[input] {
				continue
			}
			best := bestOf(slots, func(s *slot) int {
				if !s.isFree() || !s.takes(input) {
					return 0
				}
				return choose(input, s)
			})
			if len(best) > 1 {
				return fmt.Errorf("%s fits %s; choose one, as in %s", c.parameter(input), some(each(best, (*slot).String)), c.example(best[0].path+"="+c.argumentFor(input, best[0])))
			}
			if len(best) == 1 && oppositeScore(input, best[0]) > 0 {
				placed[input], best[0].expression = true, c.negated(input, best[0])
			} else if len(best) == 1 {
				placed[input], best[0].expression = true, c.converted(input, best[0], 0)
			}
		}
	}
	for _, input := range c.table.inputs {
		if placed[input] {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return !s.isFree() || !s.takes(input) })
		if len(fitting) == 0 {
			return fmt.Errorf("no parameter or exported field takes %s (%s); it has %s", c.parameter(input), input.kind, some(each(slots, (*slot).String)))
		}
		example := c.example("NAME=" + c.parameter(input))
		if input.kind == truthKind {
			example += ", or with NAME=!" + c.parameter(input) + " for one that says the opposite"
		}
		return fmt.Errorf("no parameter or field is named like %s; choose among %s, as in %s", c.parameter(input), some(each(fitting, (*slot).String)), example)
	}
	return c.err
}

func (c *call) argumentFor(input *column, s *slot) string {
	if oppositeScore(input, s) > 0 {
		return "!" + c.parameter(input)
	}
	return c.parameter(input)
}

func (c *call) negated(input *column, s *slot) string {
	return c.pointed(s, c.as(s.plain(), "!"+c.parameter(input), types.Bool))
}

// oppositeScore is above 0 for a flag that says the contrary of a condition.
func oppositeScore(input *column, s *slot) int {
	if input.kind != truthKind || !isOpposite(s.name, input.name) {
		return 0
	}
	return termsOf(input.name).shared(termsOf(s.path+" "+typeLabel(s.typ))) + 1
}

func (c *call) example(argument string) string {
	return fmt.Sprintf("%s=%s(%s)", c.binding.criterion, c.binding.function, argument)
}

// bestOf gives the items with the highest score above 0.
func bestOf[T any](list []T, score func(T) int) []T {
	var best []T
	most := 1
	for _, item := range list {
		if s := score(item); s > most {
			best, most = []T{item}, s
		} else if s == most {
			best = append(best, item)
		}
	}
	return best
}

// named finds the item that has a path, or whose path ends in it.
func named[T any](what, name string, list []T, path func(T) string) (T, error) {
	best := bestOf(list, func(item T) int {
		switch own := path(item); {
		case own == name:
			return 3
		case strings.EqualFold(own, name):
			return 2
		case strings.HasSuffix(strings.ToLower(own), "."+strings.ToLower(name)):
			return 1
		}
		return 0
	})
	var none T
	switch len(best) {
	case 0:
		return none, unknown(what, name, each(list, path))
	case 1:
		return best[0], nil
	}
	return none, fmt.Errorf("%q may be any of %s", name, some(each(best, path)))
}

// nameScore is above 0 where a place is called what a column is, and rises with each word that they share.
func nameScore(input *column, s *slot) int {
	wanted, own, kind := termsOf(input.name), termsOf(s.name), termsOf(typeLabel(s.typ))
	if unit := s.unit(); unit != "" && len(own) > 1 {
		own = slices.DeleteFunc(own, func(word string) bool { return word == stem(unit) })
	}
	context := termsOf(s.path + " " + typeLabel(s.typ))
	switch {
	case len(own) == 0 || len(wanted) == 0 || wanted.denies() != own.denies():
		return 0
	case own.within(wanted), input.kind != truthKind && wanted.within(context) && wanted.shared(own) > 0:
		return 2 + 2*wanted.shared(context) + wanted.shared(own) - min(len(own)-own.shared(wanted), 1)
	case input.kind != truthKind && len(kind) > 0 && kind.within(wanted):
		return 1
	}
	return 0
}

// typeScore is 1 for a place that has the column's dimension or its values as constants, and
// for a lone parameter that can only mean the table's lone input.
func (c *call) typeScore(input *column, s *slot) int {
	_, measured := factor(input.unit, s.unit())
	constants := constantsOf(s.typ)
	lists := input.listed && len(constants) > 0 && !slices.ContainsFunc(c.table.distinct(input), func(v value) bool {
		return !v.unlisted && constantFor(v.text(), constants) == nil
	})
	alone := len(c.table.inputs) == 1 && s.path == s.name && input.kind != truthKind &&
		(len(s.name) <= 2 || slices.Contains(strings.Fields("value text input str raw"), s.name) || termsOf(c.binding.function).shared(termsOf(input.name)) > 0)
	if measured && input.unit != "" || lists || alone {
		return 1
	}
	return 0
}
