package audit

import (
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/plugin/codegen"
)

// callGraph follows names to the folder's functions. Where a name could mean several, it takes
// them all, and so errs on the side of silence.
type callGraph struct {
	byName  map[string][]*function
	classes *classIndex
	targets map[*reference][]*function
}

func newCallGraph(sources []*source, classes *classIndex) *callGraph {
	g := &callGraph{byName: map[string][]*function{}, classes: classes, targets: map[*reference][]*function{}}
	for _, s := range sources {
		for _, f := range s.functions {
			if f.name != "" && (f.role != test || s.language != codegen.TypeScript) {
				g.byName[f.name] = append(g.byName[f.name], f)
			}
		}
	}
	for _, s := range sources {
		for _, step := range s.steps {
			for _, f := range g.resolve(s, &reference{name: step.function, isMember: step.isMethod}) {
				if f.pattern = step.pattern; step.isThen {
					f.role = thenStep
				}
			}
		}
	}
	return g
}

func (g *callGraph) resolve(from *source, ref *reference) []*function {
	found, known := g.targets[ref]
	if known {
		return found
	}
	name, folder := ref.name, path.Dir(from.Path)
	if from.script != nil && !ref.isMember {
		name = from.script.originalName(name)
	}
	for _, f := range g.byName[name] {
		fits := f.in.language == from.language && (ref.isMember || f.owner == "") && (f.role == fixture || !ref.isFixture)
		switch dir := path.Dir(f.in.Path); {
		case ref.folder != "":
			fits = fits && (path.Base(dir) == ref.folder || dir == "." && folder != ".")
		case from.language == codegen.Go:
			fits = fits && (dir == folder || ref.isMember) && ref.isMember == (f.owner != "")
		}
		if fits {
			found = append(found, f)
		}
	}
	near := func(f *function) bool { return f.in == from }
	switch {
	case len(found) == 0:
	case from.script == nil && ref.folder == "":
		near = func(f *function) bool { return path.Dir(f.in.Path) == folder }
	case from.script == nil:
		near = func(f *function) bool { return path.Base(path.Dir(f.in.Path)) == ref.folder }
	case ref.isMember:
		found, near = g.classes.narrow(from.script, ref.token, found), func(*function) bool { return true }
	}
	if slices.ContainsFunc(found, near) {
		found = slices.DeleteFunc(found, func(f *function) bool { return !near(f) })
	}
	g.targets[ref] = found
	return found
}

// visit is a function, with what its failures mean to the test at the start of a search.
type visit struct {
	*function
	// errorCounts is true where an error that it returns fails the step.
	errorCounts bool
	// inFixture is true during set-up, where an exception is no check.
	inFixture bool
}

// reaches searches the functions that one calls, and itself. With presume, a call that leaves the
// folder and looks like an assertion is a find.
func (g *callGraph) reaches(start *function, presume bool, wanted func(visit) bool) bool {
	first := visit{function: start, errorCounts: start.role != test}
	queue, seen := []visit{first}, map[visit]bool{first: true}
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if wanted(v) {
			return true
		}
		for i := range v.references {
			ref := &v.references[i]
			targets := g.resolve(v.in, ref)
			// A wrapper may have the name of what it wraps.
			if presume && ref.presumed && (len(targets) == 0 || len(targets) == 1 && targets[0] == v.function && ref.isMember && !start.byModel) {
				return true
			}
			for _, f := range targets {
				next := visit{f, v.errorCounts && ref.returned, v.inFixture || f.role == fixture}
				if !seen[next] && (!start.byModel || !ref.isFixture) {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return false
}

func (g *callGraph) canFail(f *function) bool {
	return g.reaches(f, true, func(v visit) bool {
		return v.asserts || v.raises && !v.inFixture || v.returnsError && v.errorCounts
	})
}

func (g *callGraph) isSkipped(f *function) bool {
	return g.reaches(f, false, func(v visit) bool { return v.skips })
}

func (r *review) judgeAssertions(s *source, calls *callGraph) {
	for _, f := range s.functions {
		what := "the check"
		switch f.role {
		case test:
			r.report.Summary.Tests++
			what = "the test"
		case thenStep:
			r.report.Summary.Checks++
			what = "the Then step"
		default:
		}
		switch {
		case f.byModel && r.failsAsModelBody(f, calls):
		case !f.byModel && (f.role != test && f.role != thenStep || calls.isSkipped(f)):
		case f.mustAssert() && !calls.canFail(f):
			r.fail(s, f.start, "no-assertion", fmt.Sprintf("%s %q has no assertion that can fail", what, f.name),
				"compare what happened with what was expected, or skip it until it does")
		}
	}
}

// failsAsModelBody reports a body that only pretends to do its work.
func (r *review) failsAsModelBody(f *function, calls *callGraph) bool {
	ignored := slices.DeleteFunc(slices.Clone(f.inputs), func(name string) bool {
		return slices.ContainsFunc(f.references, func(ref reference) bool { return ref.name == name && !ref.isFixture && !ref.isMember })
	})
	switch {
	case calls.reaches(f, false, func(v visit) bool { return v.skips && v.function != f }):
		r.fail(f.in, f.start, "model-forbidden", f.name+" calls a function that skips the test, which a model's code may not", "call only what is written")
	case !f.works || f.results == 1 && f.fixedResults == 1:
		r.fail(f.in, f.start, "model-hollow", "the body of "+f.name+" is empty or has a hard-coded result", "it must call the application, or use the scenario's state")
	case len(ignored) > 0 && (f.mustAssert() || len(ignored) == len(f.inputs)):
		r.fail(f.in, f.start, "model-hollow", "the body of "+f.name+" ignores its parameter "+ignored[0], "take each value from its parameter")
	default:
		return false
	}
	return true
}
