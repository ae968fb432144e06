// Package golang finds the routes of Go code.
//
// It reads each program from its main function as if it ran, with only strings,
// structs, lists, functions and routers known, and takes every branch that a
// setting could choose. So a prefix is followed through calls, fields and tables
// as the compiler would, with no dependency at hand and none of the code run.
// Functions that add routes and were not reached are then read on their own.
package golang

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/qagen/qagen/internal/routes"
)

// mostSteps bounds the statements and expressions that one run reads.
const mostSteps = 4_000_000

// machine holds the state of the reading.
type machine struct {
	*program
	callGraph
	ctx      context.Context
	settings *settings
	// ran holds the functions that any run has entered.
	ran map[*ast.BlockStmt]bool
	// lost and unsetAt hold problems until it is known that no run resolved them.
	lost    map[token.Pos]string
	unsetAt map[string]token.Pos
	// hasProgram is true once a main function has led to routes.
	hasProgram bool
	process

	stack         []*frame
	closures      []*function
	registrations []*registration
	// steps counts the work of this run, and effects what it did to routers.
	steps, effects int
	// unsure and aside count the enclosing branches that may not run, and that do not by default.
	unsure, aside int
	undo          []func()
}

// process is the state of one program.
type process struct {
	globals    map[*global]value
	defaultMux *router
	// lastHeld and provided stand in for what a value that was made out of sight holds.
	lastHeld map[fieldID]value
	provided map[identity]value
	// wasted counts the steps of each function's calls that touched no router.
	wasted map[*ast.BlockStmt]int
}

// Find is the [routes.Finder] for Go.
func Find(ctx context.Context, tree routes.Tree) (routes.Found, error) {
	p, err := load(ctx, tree)
	if err != nil {
		return routes.Found{}, err
	}
	m := &machine{
		program: p, callGraph: graphOf(p), ctx: ctx, ran: map[*ast.BlockStmt]bool{}, lost: map[token.Pos]string{}, unsetAt: map[string]token.Pos{},
	}
	if len(m.routing) == 0 {
		return routes.Found{Problems: p.problems}, nil
	}
	m.settings = readSettings(tree)
	m.startProcess()
	results := resultSet{}
	var busiest process
	most := -1
	for _, command := range p.packages {
		for _, main := range command.mains {
			order := loadOrder(command)
			if !slices.ContainsFunc(order, func(p *pkg) bool { return m.registers[p] }) {
				continue
			}
			m.startProcess()
			all := m.run(main, order)
			if len(all) > most {
				busiest, most = m.process, len(all)
			}
			results.add(m, all, true)
		}
	}
	if most >= 0 {
		m.process = busiest
	}
	m.hasProgram = most > 0
	m.readUnreached(results)
	return m.found(results), ctx.Err()
}

func (m *machine) startProcess() {
	m.process = process{
		globals: map[*global]value{}, defaultMux: &router{framework: frameworkOf("net/http")},
		lastHeld: map[fieldID]value{}, provided: map[identity]value{}, wasted: map[*ast.BlockStmt]int{},
	}
}

// run loads some packages, calls a function, and then the callbacks that it left behind.
func (m *machine) run(entry *function, packages []*pkg) []*registration {
	m.steps, m.registrations, m.closures = 0, nil, nil
	for _, p := range packages {
		for _, g := range p.starts {
			m.global(g)
		}
		for _, fn := range p.inits {
			m.invoke(fn, nil, nil)
		}
	}
	m.invoke(entry, nil, nil)
	for len(m.closures) > 0 {
		// One that takes a router may yet be handed it by another.
		next := max(slices.IndexFunc(m.closures, func(fn *function) bool { return fn.routerParameters() == 0 }), 0)
		fn := m.closures[next]
		if m.closures = slices.Delete(m.closures, next, next+1); !m.ran[fn.body] && m.steps <= mostSteps {
			m.invoke(fn, nil, nil)
		}
	}
	if m.steps > mostSteps {
		m.problems = append(m.problems, m.problem(entry.body.Pos(), "the code that "+entry.label()+" calls is too involved to follow to its end, so routes may be missed"))
	}
	m.steps = 0
	return withoutSpares(m.linkMounts(m.registrations))
}

func (m *machine) step() bool {
	if m.steps++; m.steps%4096 == 0 && m.ctx.Err() != nil {
		m.steps = mostSteps + 1
	}
	return m.steps <= mostSteps
}

func (m *machine) noteClosure(fn *function) {
	if m.routing[fn.body] && !m.ran[fn.body] && !fn.isHandler() && len(m.closures) < longestList {
		m.closures = append(m.closures, fn)
	}
}

// readUnreached reads the functions that no main function was seen to call, callers first.
func (m *machine) readUnreached(results resultSet) {
	for _, fn := range m.callersFirst {
		if m.ran[fn.body] || m.ctx.Err() != nil || fn.isHandler() {
			continue
		}
		all := m.run(fn, nil)
		if !m.hasProgram || !m.isUnused(fn) {
			results.add(m, all, false)
		} else if slices.ContainsFunc(all, func(reg *registration) bool { return results[reg.at] == nil && isKnown(reg.path) }) {
			m.problems = append(m.problems, m.problem(fn.signature.Pos(), fmt.Sprintf("the routes of %s are left out: nothing calls it", fn.label())))
		}
	}
}
