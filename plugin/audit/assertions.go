package audit

import (
	"fmt"
	"path"
	"slices"
	"strings"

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
		testEnd := 0 // What a test declares is part of it, and of no other.
		for _, f := range s.functions {
			isLocal := f.start < testEnd
			if f.role == test && !isLocal {
				testEnd = f.end
			}
			if f.name != "" && !isLocal && (f.role != test || s.language != codegen.TypeScript) {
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
		case dir != folder && strings.HasSuffix(f.in.Path, "_test.go"):
			fits = false
		case from.language == codegen.Python && f.in != from && !ref.isMember && !ref.isFixture:
			_, isImported := from.script.imports[ref.name]
			fits = fits && (isImported || len(from.script.starred) > 0)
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

// callsSkip tells whether a function calls one that always skips, at any depth.
func (g *callGraph) callsSkip(start *function) bool {
	for queue, seen := []*function{start}, map[*function]bool{start: true}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0].references {
			ref := &queue[0].references[i]
			for _, f := range g.resolve(queue[0].in, ref) {
				if seen[f] || start.byModel && ref.isFixture {
					continue
				}
				if f.skips {
					return true
				}
				seen[f], queue = true, append(queue, f)
			}
		}
	}
	return false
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
		case !f.byModel && (f.role != test && f.role != thenStep || f.skips || calls.callsSkip(f)):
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
	case calls.callsSkip(f):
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
