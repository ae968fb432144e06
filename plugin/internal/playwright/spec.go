package playwright

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// noCheck is the reason to skip a case that would pass whatever the page shows.
const noCheck = "no Then step, so this would check nothing"

// spec is the file of one requirement's tests.
type spec struct {
	feature scenario.Feature
	// source is its document. Folder and stem make its path and its usualHome.
	source, folder, stem, path, usualHome string
	// entry is the requirement as it is now.
	entry entry
	// partial tells that the requirement may have steps besides those that this run binds.
	partial  bool
	hasCases bool
	// steps has each of its steps once.
	steps []scenario.Step

	// These are set by assignHomes. Home is the page that gets its new methods, and earlier may be nil.
	home string
	// reach has the pages whose methods it may call.
	reach   []string
	roster  *roster
	earlier *entry

	// The rest is set by bind.
	fixtures []*fixture
	sections []section
}

// fixture is a page object under the names that one spec has for it.
type fixture struct {
	class       *class
	name, alias string
}

// section holds the tests of a rule, or, with no name, those before the first rule.
type section struct {
	name  string
	tests []*test
}

// test is one case, or some rows of an outline that call the same methods.
type test struct {
	// name is the scenario's, which may have placeholders.
	name, criterion string
	// tags leave out the criterion.
	tags  []string
	calls []call
	rows  []row
}

// call is a step of a test's first row.
type call struct {
	scenario.Step
	*method
	fixture *fixture
}

type row struct {
	title string
	// arguments has the slots' texts for each call.
	arguments [][]string
}

// specsOf also gives the requirements that have no test now, so that they keep their pages.
func specsOf(d dialect, plan coverage.Plan, features []scenario.Feature) []*spec {
	sources, requirements, omitted := map[string]string{}, map[string]parse.Requirement{}, map[string]bool{}
	for _, document := range plan.Documents {
		sources[document.Key] = document.Path
		for _, requirement := range document.Requirements {
			requirements[requirement.ID] = requirement
		}
	}
	for _, obligation := range plan.Omitted {
		omitted[obligation.Criterion] = omitted[obligation.Criterion] || !obligation.Unsuited
	}
	var specs []*spec
	for i, name := range format.FileNames(features) {
		s := &spec{feature: features[i], source: sources[features[i].Document]}
		cases, own := codegen.Cases(s.feature), requirements[s.feature.Requirement]
		s.entry, s.hasCases = entryFor(s, own), len(cases) > 0
		s.partial = slices.ContainsFunc(own.Criteria, func(c parse.Criterion) bool { return omitted[c.ID] })
		folder, stem := path.Split(name)
		if folder = strings.TrimSuffix(folder, "/"); slices.Contains(toolFolders, folder) || slices.Contains([]string{"", "conftest", "support"}, folder) {
			folder = strings.TrimPrefix(folder+"-tests", "-")
		}
		s.folder, s.stem = folder, stem
		s.path, s.usualHome = d.paths(folder, stem)
		seen := map[stepKey]bool{}
		for _, c := range cases {
			for _, step := range c.AllSteps() {
				if !seen[keyOf(step)] {
					s.steps, seen[keyOf(step)] = append(s.steps, step), true
				}
			}
		}
		specs = append(specs, s)
	}
	return specs
}

func (s *spec) title() string {
	return cmp.Or(strings.TrimSpace(s.feature.Name), s.feature.Requirement, "Requirement")
}

// bind finds the method of each step, and makes the tests.
func (s *spec) bind(pages *library) error {
	titles := map[string]bool{}
	for _, rule := range append([]scenario.Rule{{Scenarios: s.feature.Scenarios}}, s.feature.Rules...) {
		part := section{name: cmp.Or(rule.Name, rule.Criterion)}
		for _, written := range rule.Scenarios {
			alone := s.feature
			rule.Scenarios = []scenario.Scenario{written}
			alone.Scenarios, alone.Rules = nil, []scenario.Rule{rule}
			var last *test
			for _, c := range codegen.Cases(alone) {
				t, err := s.newTest(pages, c, uniqueTitle(cmp.Or(c.Title, c.Criterion, "Scenario"), titles))
				switch {
				case err != nil:
					return err
				case last != nil && last.isLike(t):
					last.rows, last.name = append(last.rows, t.rows...), cmp.Or(written.Name, last.name)
				default:
					part.tests, last = append(part.tests, t), t
				}
			}
		}
		if len(part.tests) > 0 {
			s.sections = append(s.sections, part)
		}
	}
	s.nameFixtures(pages.language())
	return nil
}

func uniqueTitle(wanted string, given map[string]bool) string {
	wanted = strings.Join(strings.Fields(strings.ToValidUTF8(wanted, "\uFFFD")), " ")
	title := wanted
	for n := 2; given[untagged(title)]; n++ {
		title = fmt.Sprintf("%s (%d)", wanted, n)
	}
	given[untagged(title)] = true
	return title
}

func (s *spec) newTest(pages *library, c scenario.Case, title string) (*test, error) {
	t := &test{name: title, criterion: c.Criterion, rows: []row{{title: title}}}
	for _, tag := range append(slices.Clone(c.Tags), string(c.Kind)) {
		if tag != "" && tag != c.Criterion && !slices.Contains(t.tags, tag) && !slices.Contains(s.feature.Tags, tag) {
			t.tags = append(t.tags, tag)
		}
	}
	for _, step := range c.AllSteps() {
		m := pages.find(s, step)
		if m == nil {
			return nil, fmt.Errorf("%s: no method could be made for the step %q", cmp.Or(c.Criterion, s.feature.Requirement), step.Text)
		}
		at := slices.IndexFunc(s.fixtures, func(f *fixture) bool { return f.class == m.class })
		if at < 0 {
			at, s.fixtures = len(s.fixtures), append(s.fixtures, &fixture{class: m.class})
		}
		arguments, _ := m.arguments(step)
		t.calls, t.rows[0].arguments = append(t.calls, call{step, m, s.fixtures[at]}), append(t.rows[0].arguments, arguments)
	}
	return t, nil
}

// isLike tells whether two rows of an outline differ only in their titles and arguments.
func (t *test) isLike(other *test) bool {
	return slices.Equal(t.tags, other.tags) && slices.EqualFunc(t.calls, other.calls, func(a, b call) bool {
		return a.method == b.method && reflect.DeepEqual(a.DocString, b.DocString) && reflect.DeepEqual(a.Table, b.Table)
	})
}

// runnerNames are those that a spec imports, and the runners' own fixtures, which a namesake would replace.
var runnerNames = strings.Fields(`Literal Page base withPages test pytest pytestmark step title l page context browser playwright device cache
	request baseURL base_url browser_name browser_type browser_channel browser_context_args browser_type_launch_args launch_browser
	connect_options new_context output_path pytestconfig delete_output_dir viewport locale video trace screenshot`)

func (s *spec) nameFixtures(language codegen.Language) {
	taken := slices.Clone(runnerNames)
	var clashing []*fixture
	for _, f := range s.fixtures {
		if slices.Contains(taken, f.class.name) {
			clashing = append(clashing, f)
		}
		f.alias, taken = f.class.name, append(taken, f.class.name)
	}
	names := language.Names(taken...)
	for _, f := range clashing {
		f.alias = names.New(codegen.Pascal, f.class.name)
	}
	for _, f := range s.fixtures {
		f.name = names.New(styleOf(language), f.alias)
	}
}

// fixtures gives those that the test calls.
func (t *test) fixtures() []*fixture {
	var used []*fixture
	for _, c := range t.calls {
		if !slices.Contains(used, c.fixture) {
			used = append(used, c.fixture)
		}
	}
	return used
}

func (t *test) checks() bool {
	return slices.ContainsFunc(t.calls, func(c call) bool { return c.check })
}

// keyword gives the word that opens a call's line in Gherkin.
func (t *test) keyword(at int) string {
	switch c := t.calls[at]; {
	case c.But:
		return "But"
	case at > 0 && t.calls[at-1].Keyword == c.Keyword:
		return "And"
	default:
		return string(c.Keyword)
	}
}

// leftOut names the cases that get no test, and those whose test can never run.
func leftOut(features []scenario.Feature) []parse.Diagnostic {
	var notes []parse.Diagnostic
	var manual []string
	for _, feature := range features {
		for _, c := range feature.Cases() {
			switch {
			case slices.Contains(c.Tags, scenario.TagManual):
				manual = append(manual, cmp.Or(c.Criterion, feature.Requirement))
			case !slices.ContainsFunc(c.AllSteps(), func(step scenario.Step) bool { return step.Keyword == parse.Then }):
				notes = append(notes, parse.Diagnostic{
					Position: c.Source, Severity: parse.SeverityNote, Code: "no-check",
					Message: fmt.Sprintf("the e2e test %q of %s is skipped: it has %s", c.Title, cmp.Or(c.Criterion, feature.Requirement), noCheck), Hint: "say in the criterion what must be seen",
				})
			}
		}
	}
	if len(manual) > 0 {
		notes = append(notes, parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "manual-check",
			Message: fmt.Sprintf("@manual checks get no e2e test; there are %d: %s", len(manual), strings.Join(slices.Compact(manual), ", ")),
		})
	}
	return notes
}
