package suiterun

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/tagexpr"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// NoneSelectedError means that the suites were loaded, and none of their tests is to run.
type NoneSelectedError struct{ error }

// Grep compiles a pattern as in [Options.Grep].
func Grep(pattern string) (func(results.Scenario) bool, error) {
	compiled, err := regexp.Compile("(?i)" + pattern)
	if err != nil {
		return nil, fmt.Errorf("--grep %q is no regular expression: %w", pattern, err)
	}
	return func(s results.Scenario) bool {
		return compiled.MatchString(s.Name) || compiled.MatchString(strings.Join(append([]string{s.File, s.Name}, s.Tags...), " "))
	}, nil
}

// choose gives a suite's job, unless it has nothing to run. Only a filter costs a listing.
func (s *session) choose(ctx context.Context, suite preparedSuite) (whole job, anything bool, err error) {
	whole = job{repeat: s.options.Repeat, ignored: s.filesSeen()}
	if suite.Runner == Playwright && suite.config == "" && s.configured(suite.files) {
		return whole, false, nil
	}
	for _, scenario := range s.options.Only {
		if key := (testKey{filepath.Join(s.dir, scenario.File), scenario.Name}); s.outcomes[key] == nil && s.mayHold(suite.Suite, key.file) {
			whole.only = append(whole.only, key)
		}
	}
	// The runner does not know a test by a name from which a secret was taken.
	disguised := slices.ContainsFunc(whole.only, func(key testKey) bool { return strings.Contains(key.name, runs.Hidden) })
	switch {
	case len(s.options.Only) > 0 && len(whole.only) == 0:
		return whole, false, nil
	case s.options.Tags == "" && s.options.Grep == "" && !s.options.DryRun && !disguised:
		return whole, true, nil
	}
	listing := job{list: true, ignored: whole.ignored}
	whole.only = nil
	seen := map[testKey]bool{}
	p, err := s.start(ctx, suite, listing, func(p *process, e event) {
		if e.Type == broken {
			s.addBreak(p, e.Errors)
		}
		if e.Type != listed || seen[e.Test.key()] {
			return
		}
		s.known, seen[e.Test.key()] = append(s.known, e.Test), true
		if scenario := s.blank(e.Test); s.hasTags(scenario.Tags) && s.matches(scenario) && s.wants(scenario) {
			whole.only = append(whole.only, e.Test.key())
			s.outcomeOf(e.Test)
		}
	})
	if err == nil {
		err = s.explainExit(p)
	}
	return whole, len(whole.only) > 0 && !s.options.DryRun, err
}

// configured tells whether specs that were found without a configuration may have one after all,
// whose choice of tests must then stand.
func (s *session) configured(specs []string) bool {
	if len(s.options.Projects) > 0 || slices.ContainsFunc(s.filesSeen(), func(file string) bool { return slices.Contains(specs, file) }) {
		return true
	}
	for key := range s.outcomes {
		if strings.HasPrefix(key.name, outsideTests) {
			return true
		}
	}
	return false
}

func (s *session) wants(scenario results.Scenario) bool {
	return len(s.options.Only) == 0 || includes(s.options.Only, scenario)
}

func includes(scenarios []results.Scenario, one results.Scenario) bool {
	return slices.ContainsFunc(scenarios, func(s results.Scenario) bool { return s.File == one.File && s.Name == one.Name })
}

// mayHold also counts a file outside a configuration's folder, where its testDir may point.
func (s *session) mayHold(suite Suite, file string) bool {
	holds := func(suite Suite) bool {
		return ospath.Holds(suite.Root, file) && !slices.ContainsFunc(suite.ignored, func(path string) bool { return ospath.Holds(path, file) })
	}
	switch {
	case suite.Runner != runnerOf(file) || !ospath.Exists(file):
		return false
	case suite.Runner == Pytest || suite.config == "" || holds(suite):
		return holds(suite)
	}
	return !slices.ContainsFunc(s.suites, func(other preparedSuite) bool {
		return other.Runner == Playwright && other.config != "" && holds(other.Suite)
	})
}

func (s *session) filesSeen() (files []string) {
	for key := range s.outcomes {
		files = append(files, key.file)
	}
	for _, test := range s.known {
		files = append(files, test.File)
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

func (s *session) checkSelection(run results.Run) error {
	for _, wanted := range s.options.Only {
		if !includes(run.Scenarios, wanted) {
			return fmt.Errorf("%s has no test %q", wanted.File, wanted.Name)
		}
	}
	var tags [][]string
	for _, test := range s.known {
		tags = append(tags, test.Tags)
	}
	switch {
	case len(s.outcomes) > 0:
		return nil
	case len(s.known) == 0:
		return NoneSelectedError{fmt.Errorf("%s: the runner found no tests here; check the suite's own settings, such as testDir, testMatch or testpaths", s.options.Dir)}
	case !slices.ContainsFunc(tags, s.hasTags):
		return NoneSelectedError{tagexpr.NothingSelected(s.options.Tags, tags)}
	}
	return NoneSelectedError{fmt.Errorf("--grep %q selects none of the %s", s.options.Grep, words.Count(len(s.known), "test"))}
}
