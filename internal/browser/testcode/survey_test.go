package testcode_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/scenario/results"
)

// TestSurvey counts the actions and assertions whose locator can be found and rewritten, in the suites
// under BENCH_SUITES. No browser runs: the locator that would run is worked out from the source, and a call
// for which that fails counts as not found. The drift is one more word in the last step's text.
func TestSurvey(t *testing.T) {
	if os.Getenv("BENCH_SUITES") == "" {
		t.Skip("set BENCH_SUITES to a folder of Playwright suites")
	}
	dirs, err := filepath.Glob(filepath.Join(os.Getenv("BENCH_SUITES"), "*"))
	require.NoError(t, err)
	total := map[string]int{}
	for _, dir := range dirs {
		files, err := testcode.Read(t.Context(), dir)
		require.NoError(t, err)
		s := survey{files, dataflow.New(files), testcode.Parse(files), map[string]string{}}
		counts := map[string]int{}
		for _, file := range s.flow.Files {
			require.NoError(t, file.Err)
			for n := range file.Root.All() {
				if subject := s.subject(n); subject != nil {
					outcome := s.outcome(n, subject)
					counts[outcome]++
					total[outcome]++
					if outcome != "accepted" {
						t.Logf("%s: %s:%d: %.90q", outcome, file.Path, n.Line(), n.Text())
					}
				}
			}
		}
		t.Log(filepath.Base(dir), counts)
	}
	t.Log("all", total)
	assert.NotContains(t, slices.Collect(maps.Keys(total)), "rejected: unreadable")
}

type survey struct {
	files    testcode.Files
	flow     *dataflow.Suite
	suite    *testcode.Suite
	verdicts map[string]string
}

func (s survey) subject(n *syntax.Node) *syntax.Node {
	call, assertion := s.flow.Timed(n), s.flow.Assertion(n)
	subject := call.Receiver
	switch {
	case call.Node == nil || call.Effect == dataflow.Navigates || call.Method == "poll" || assertion.Matcher == "toPass":
		return nil
	case call.Selector != nil:
		return n
	case assertion.Node != nil:
		subject = assertion.Subject
	}
	if strings.HasSuffix(strings.ToLower(subject.Name), "page") {
		return nil
	}
	return subject
}

func (s survey) selectors(n *syntax.Node, context dataflow.Context, depth int) []string {
	for _, v := range s.flow.Values(n, context) {
		base, links := s.flow.Links(v.Node)
		if len(links) == 0 || depth > 6 {
			continue
		}
		all := s.selectors(base, v.Context, depth+1)
		for _, link := range links {
			for _, part := range link.Parts(func(n *syntax.Node) dataflow.Text { return dataflow.TextOf(s.flow.Values(n, v.Context)[0].Node) }) {
				all = append(all, dataflow.Holes.ReplaceAllString(logged(part), "7"))
			}
		}
		return all
	}
	return nil
}

func logged(part dataflow.Part) string {
	switch {
	case part.Spelled != "":
		return part.Spelled
	case part.By == locator.Nth:
		return "nth=" + part.Value
	case part.By == dataflow.Frame:
		return "internal:control=enter-frame"
	case !part.IsStep():
		return "internal:" + strings.NewReplacer("Not", "-not", "Text", "-text").Replace(string(part.By)) + "=" + strconv.Quote(part.Value)
	}
	return locator.Locator{{By: part.By, Role: part.Role, Value: dataflow.Holes.ReplaceAllString(part.Value, "7"), Exact: part.Exact}}.Selector("")
}

func (s survey) outcome(call, subject *syntax.Node) string {
	selectors := s.selectors(subject, dataflow.Context{}, 0)
	stack := []results.Frame{{File: call.File.Path, Line: call.File.LineAt(call.Kid(0).End)}}
	place, err := s.suite.Find(testcode.Call{Stack: stack, Selector: strings.Join(selectors, " >> ")})
	if err != nil {
		return "not found"
	}
	var to locator.Locator
	for _, selector := range selectors {
		steps, _ := locator.FromSelector(selector)
		to = append(to, steps...)
	}
	for i := len(to) - 1; i >= 0; i-- {
		if to[i].By == locator.CSS && strings.Contains(to[i].Value, "/") {
			to[i].Value += "[@new]"
			break
		} else if to[i].By != locator.Nth {
			to[i].Value += map[bool]string{true: ".new", false: " new"}[to[i].By == locator.CSS]
			break
		}
	}
	changed, err := s.suite.Rewrite(to, "why", place)
	if err != nil {
		return "not rewritten"
	}
	key := place.File + strconv.Itoa(place.Line) + to.String()
	if s.verdicts[key] == "" {
		s.verdicts[key] = "accepted"
		if violations := guard.Check(s.files, s.files.With(changed), guard.Options{Recorded: true}); len(violations) > 0 {
			s.verdicts[key] = "rejected: " + string(violations[0].Rule)
		}
	}
	return s.verdicts[key]
}
