package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	testPath = lazy.Regexp(`(?i)(^|[/._-])(tests?|testing|specs?|e2e|conftest|fixtures?|helpers?|steps?|support|pages?|pom|page_?objects?)([/._-]|$)`)
	testTool = lazy.Regexp(`^testing$|\b(pytest\w*|unittest|playwright|selenium|allure|behave|testify|godog|gomega|cucumber|chai|vitest|jest)\b`)
	// judgingName adds the names under which an exception or a wait is the very point.
	judgingName = lazy.Regexp(checkName.String() + `|^_*(confirm|compare|match|then)`)
)

// belongsToTests tells a helper's file from the application's, whose exceptions check nothing.
func (s *source) belongsToTests(test *source) bool {
	if s.language == codegen.Go {
		return s == test || s.usesTestTool || strings.HasSuffix(s.Path, "_test.go")
	}
	folder := path.Dir(test.Path)
	return s.usesTestTool || s.hasTestPath || folder == "." || strings.HasPrefix(s.Path, folder+"/")
}

// visit is a function, with what its failures mean to the test at the start of a search.
type visit struct {
	*function
	// errorCounts is true where an error that it returns fails the step.
	errorCounts bool
	// endsTest is true where the test does nothing after it, and judges within a function that
	// is named as a check. Elsewhere a wait or an exception only guards an action.
	endsTest, judges bool
}

// canFail searches a function, and those that it calls, for an assertion.
func (g *callGraph) canFail(start *function) bool {
	first := visit{start, start.role != test, true, start.role != test}
	for queue, seen := []visit{first}, map[visit]bool{first: true}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		inTests := v.in.belongsToTests(start.in)
		raiseCounts := v.in == start.in || v.role == fixture || v.endsTest || v.judges
		if v.asserts || inTests && (v.raises && raiseCounts || v.returnsError && v.errorCounts) {
			return true
		}
		for i := range v.references {
			ref := &v.references[i]
			if ref.isMuted || start.byModel && ref.isFixture || !inTests && ref.isMember {
				continue
			}
			targets := g.resolve(v.in, ref)
			// A plain assert may be in a helper that looks like the application's, if its name is certain.
			isCertain := len(targets) == 1 && v.in.script != nil
			helpers := slices.DeleteFunc(slices.Clone(targets), func(f *function) bool { return !f.in.belongsToTests(start.in) })
			// A wrapper may have the name of what it wraps.
			isOutside := len(helpers) == 0 || len(helpers) == 1 && helpers[0] == v.function && ref.isMember && !start.byModel
			if inTests && isOutside && (ref.presumed || ref.returned && v.errorCounts || ref.waits && (v.judges || v.endsTest && ref.isLast)) {
				return true
			}
			if !isCertain {
				targets = helpers
			}
			for _, f := range targets {
				next := visit{f, v.errorCounts && ref.returned, v.endsTest && ref.isLast, v.judges || judgingName.MatchString(f.name)}
				if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return false
}
