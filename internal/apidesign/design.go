// Package apidesign computes what must be tested of an API description, and words
// each check in the steps of package apistep.
//
// Every request that it proposes is held against the schema first: one to be
// accepted breaks no rule, and one to be refused breaks exactly one.
package apidesign

import (
	"context"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/parse"
)

// Options say how far a design goes.
type Options struct {
	// Quick stops at each operation's valid request, and Exhaustive probes what
	// operations share in each of them, and lifts the caps.
	Quick, Exhaustive bool
	// Strength is that of the combinations.
	Strength int
}

// Design is all that must be tested of one description.
type Design struct {
	// Features has one entry for each requirement that is an operation alone, in order.
	Features    []Feature
	Resources   []Resource
	Diagnostics []parse.Diagnostic
}

// Feature holds the checks of one operation.
type Feature struct {
	Requirement *parse.Requirement
	Tags        []string
	Background  []Step
	// Checks start with the valid request.
	Checks []Check
	// Limits are those that only the prose of a field states.
	Limits []Limit
}

// Outcome is what must come of a check's request.
type Outcome int

// The outcomes.
const (
	Accepted Outcome = iota
	Refused
	// Handled allows either answer, and no server error.
	Handled
)

// Technique says where a check comes from, in the words of package coverage.
type Technique string

// The techniques.
const (
	Example   Technique = "example"
	Boundary  Technique = "boundary"
	Partition Technique = "partition"
	State     Technique = "state"
	Pairwise  Technique = "pairwise"
	Contract  Technique = "contract"
)

// Check is one scenario, or one row of an outline.
type Check struct {
	Name      string
	Technique Technique
	Outcome   Outcome
	// About names the input or the behaviour that is checked.
	About string
	Steps []Step
	// Blanks fill each "<name>" in Name and Steps.
	Blanks []Datum
	Tags   []string
	// Assumed marks what rests on prose or on convention, and Deep what belongs to
	// the exhaustive level.
	Assumed, Deep bool
	Probe         *float64
	Values        map[string]parse.Value
	Position      parse.Position
}

// Datum is a named value.
type Datum struct {
	Name  string
	Value parse.Value
}

// Resource says how to get, read and remove one kind of thing. Any call may be nil.
type Resource struct {
	Name string
	// Key is the path of the field that identifies one.
	Key                                string
	Create, Read, List, Delete, Cancel *Call
	// Needs names what must be created first, besides what Create refers to.
	Needs []string
}

// Call is one request of a [Resource].
type Call struct {
	Request string
	Set     []Datum
	Body    *parse.Value
}

// designer holds what the operations of one description share.
type designer struct {
	Options
	index
	set      *apischema.Set
	document *parse.Document
	api      *parse.API
	// all includes the operations that a filter left out.
	all       []*operation
	resources []*resource
	// examined counts the resources whose parents are known.
	examined int
	// uses counts the operations that have a parameter or a nested schema, and
	// probed holds those that have had their turn.
	uses   map[string]int
	probed map[string]bool
	gaps   map[gap][]string
	firsts map[gap]parse.Position
}

// Of designs the tests of a document that has an API. Only a cancelled context makes it fail.
func Of(ctx context.Context, document *parse.Document, options Options) (Design, error) {
	d := &designer{
		Options: options, document: document,
		uses: map[string]int{}, probed: map[string]bool{}, gaps: map[gap][]string{}, firsts: map[gap]parse.Position{},
	}
	api := document.API
	if api == nil {
		api = &parse.API{}
	}
	d.api = api
	d.set = apischema.NewSet(api, assumeLimits)
	for i := range document.Requirements {
		if requirement := &document.Requirements[i]; requirement.Operation != nil && len(requirement.Criteria) == 0 {
			d.all = append(d.all, d.newOperation(requirement.Operation, requirement))
		}
	}
	selected := d.all
	for i := range api.Unselected {
		d.all = append(d.all, d.newOperation(&api.Unselected[i], nil))
	}
	if api.FromSource {
		return d.designRoutes(), ctx.Err()
	}
	d.index = indexOf(d.all)
	d.inferResources()
	for _, o := range selected {
		o.countUses()
	}
	var design Design
	for _, o := range selected {
		if err := ctx.Err(); err != nil {
			return Design{}, err
		}
		if err := o.design(ctx); err != nil {
			return Design{}, err
		}
		design.Features = append(design.Features, o.feature)
	}
	design.Resources, design.Diagnostics = d.fixtures(), d.diagnostics()
	return design, nil
}
