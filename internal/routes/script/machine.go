package script

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes"
)

// Budgets. Each module, and each call of a function that deals with routes, has maxSteps. All else that
// such code calls has maxAsideSteps for each call, and gives an unknown result when they are spent.
const (
	maxSteps      = 400_000
	maxAsideSteps = 20_000
	maxTotalSteps = 20_000_000
	maxDepth      = 2000
)

// Dialect is what differs between languages, and all that is known of libraries.
type Dialect interface {
	// Parse reads a file, and puts the names that it has from the start into globals.
	Parse(file string, src []byte, globals *Object) ([]Node, []lexer.Error)
	// Import resolves an import in a file.
	Import(file string, spec *Import) Value
	// Member gives a member of something unknown, or nil.
	Member(of *Unknown, name string) Value
	// Call gives the result of calling something unknown, or nil.
	Call(callee *Unknown, call Call) Value
	// Decorate applies a decorator to a function or a class.
	Decorate(decorator, target Value, at Place)
	// Rank says how soon to start a function that nothing was seen to call: 1 is first, and 0 never.
	Rank(f *Func) int
}

// Machine walks the code of one language in a tree.
type Machine struct {
	Tree routes.Tree
	// Python selects its rules for "self", dictionaries and truth.
	Python bool
	// Globals are the names that every module sees.
	Globals *Object

	ctx      context.Context
	dialect  Dialect
	modules  map[string]*Object
	waiting  [2][]*Closure
	ranks    map[*Func]int
	called   map[*Func]bool
	active   map[*Func]int
	envFiles map[string]map[string]string
	// declared are the defaults that schemas give to environment variables.
	declared map[string]Value
	// registered are the routers in object literals, by key: a container may hand them out by that name.
	registered map[string][]Value
	routers    []*Router
	problems   []routes.Problem

	file                         string
	stepsLeft, totalSteps, depth int
	aside                        bool
	// localReads counts reads of parameters and variables, as against a module's constants.
	localReads int
	// guessing is true while a function runs with unknown arguments.
	guessing bool
	// decorating is where the outermost decorator that is running was applied.
	decorating Place
}

// NewMachine makes a machine that has read nothing yet.
func NewMachine(ctx context.Context, tree routes.Tree, dialect Dialect) *Machine {
	return &Machine{
		Tree: tree, Globals: &Object{}, ctx: ctx, dialect: dialect, stepsLeft: maxSteps,
		modules: map[string]*Object{}, ranks: map[*Func]int{}, called: map[*Func]bool{}, active: map[*Func]int{},
		envFiles: map[string]map[string]string{}, declared: map[string]Value{}, registered: map[string][]Value{},
	}
}

// Run walks the files in order, and then the functions that nothing called: factories, callbacks and plug-ins.
func (m *Machine) Run(files []string) {
	for _, file := range files {
		m.Load(file)
	}
	for m.ctx.Err() == nil {
		rank := slices.IndexFunc(m.waiting[:], func(queue []*Closure) bool { return len(queue) > 0 })
		if rank < 0 {
			return
		}
		f := m.waiting[rank][0]
		m.waiting[rank] = m.waiting[rank][1:]
		if !m.called[f.Func] {
			m.guessing = true
			m.Budgeted(f.place(), func() { m.start(f) })
		}
	}
}

// Load gives the globals of a file, which is walked once. Within a cycle they are incomplete.
func (m *Machine) Load(file string) *Object {
	if globals, ok := m.modules[file]; ok {
		return globals
	}
	globals := &Object{}
	m.modules[file] = globals
	src, err := fs.ReadFile(m.Tree.FS, file)
	if err != nil {
		m.problems = append(m.problems, routes.Problem{File: file, Message: err.Error(), Unreadable: true})
		return globals
	}
	body, faults := m.dialect.Parse(file, src, globals)
	if len(faults) > 0 {
		m.problems = append(m.problems, routes.Problem{
			File: file, Line: faults[0].Line, Unreadable: true,
			Message: faults[0].Message + ", so routes in this file may be missing",
		})
	}
	decorating, guessing := m.decorating, m.guessing
	m.decorating, m.guessing = Place{}, false
	defer func() { m.decorating, m.guessing = decorating, guessing }()
	m.Budgeted(Place{file, 1}, func() {
		s := &scope{vars: globals, file: file, frame: &frame{}, function: true}
		for _, n := range body {
			m.exec(n, s)
		}
	})
	return globals
}

// Budgeted does some work on a budget of its own, and reports at the place if that was not enough.
func (m *Machine) Budgeted(at Place, run func()) {
	stepsLeft, aside, spent := m.stepsLeft, m.aside, m.totalSteps > maxTotalSteps
	m.stepsLeft, m.aside = maxSteps, false
	run()
	if m.exhausted() && !spent {
		m.Report(at, "this code takes too long to follow, so routes may be missing")
	}
	m.stepsLeft, m.aside = stepsLeft, aside
}

// putAside runs code that has no routes, on a budget that all which it calls shares.
func (m *Machine) putAside(run func()) {
	if m.aside {
		run()
		return
	}
	stepsLeft := m.stepsLeft
	m.stepsLeft, m.aside = maxAsideSteps, true
	run()
	m.stepsLeft, m.aside = stepsLeft, false
}

func (m *Machine) exhausted() bool { return m.stepsLeft < 0 || m.totalSteps > maxTotalSteps }

// enter counts a step and a level, unless a budget is spent. The caller must then leave.
func (m *Machine) enter() bool {
	m.spend(1)
	if m.totalSteps%4096 == 0 && m.ctx.Err() != nil {
		m.totalSteps += maxTotalSteps
	}
	if m.exhausted() || m.depth > maxDepth {
		return false
	}
	m.depth++
	return true
}

func (m *Machine) leave() { m.depth-- }

func (m *Machine) spend(steps int) {
	m.stepsLeft -= steps
	m.totalSteps += steps
}

// File is that of the code which is being walked.
func (m *Machine) File() string { return m.file }

// Report records something that a person should look at.
func (m *Machine) Report(at Place, format string, args ...any) {
	message := strings.NewReplacer(holeStart, "<?", holeEnd, ">").Replace(fmt.Sprintf(format, args...))
	m.problems = append(m.problems, routes.Problem{File: at.File, Line: at.Line, Message: message})
}
