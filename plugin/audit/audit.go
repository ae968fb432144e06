package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// Options adjust a review. The zero value is usable.
type Options struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Python is the interpreter whose compiler checks Python's syntax. It defaults to "python3".
	// Where it cannot be started, a weaker check runs, and a note says so.
	Python string
	// Policy is that of [DefaultPolicy] where it is nil.
	Policy *Policy
}

// Report is what a review found.
type Report struct {
	Summary Summary `json:"summary"`
	// Diagnostics are in the order of their files and lines.
	Diagnostics []parse.Diagnostic `json:"diagnostics"`
	// Unwritten are the bodies that hold [codegen.Unwritten], and ByModel those that hold [codegen.ByModel].
	Unwritten []Body `json:"unwritten"`
	ByModel   []Body `json:"byModel"`
}

// Failed tells whether any diagnostic is an error.
func (r Report) Failed() bool { return r.Summary.Errors > 0 }

// Body is a function that a comment marks.
type Body struct {
	// Position is that of the comment.
	Position parse.Position `json:"position"`
	// Name is empty for a comment outside any function. Owner is a method's type or class.
	Name  string `json:"name"`
	Owner string `json:"owner,omitempty"`
	// FirstLine and LastLine are those of the function.
	FirstLine int `json:"firstLine"`
	LastLine  int `json:"lastLine"`
	// Check is true for a body that must assert: a test, a Then step, or a function that is
	// named like expectTotal.
	Check bool `json:"check,omitempty"`
	// Alone is true where the comment's line holds all the code of the body.
	Alone bool `json:"alone,omitempty"`
	// Pattern is that of the step which the function defines, if any.
	Pattern string `json:"pattern,omitempty"`
}

// Summary counts a report.
type Summary struct {
	Files int `json:"files"`
	Tests int `json:"tests"`
	// Checks counts the definitions of Then steps.
	Checks    int `json:"checks"`
	Unwritten int `json:"unwritten"`
	ByModel   int `json:"byModel"`
	// Allowed counts the forbidden uses, and the exceptions from the policy, that a comment justifies.
	Allowed  int    `json:"allowed"`
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Health   Health `json:"health"`
}

// String gives a line such as "4 files, 12 tests, 3 unwritten bodies; no errors".
func (s Summary) String() string {
	parts := []string{words.Count(s.Files, "file"), words.Count(s.Tests, "test")}
	add := func(count int, one, many string) {
		if count == 1 {
			many = one
		}
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", many))
		}
	}
	add(s.Checks, "Then step", "Then steps")
	add(s.Unwritten, "unwritten body", "unwritten bodies")
	add(s.ByModel, "body by a model", "bodies by a model")
	add(s.Allowed, "allowed use", "allowed uses")
	line := strings.Join(parts, ", ")
	if parts = []string{"no errors"}; s.Errors > 0 {
		parts[0] = words.Count(s.Errors, "error")
	}
	add(s.Warnings, "warning", "warnings")
	line, parts = line+"; "+strings.Join(parts, ", "), nil
	add(s.Health.Violations, "against the selector policy", "against the selector policy")
	add(s.Health.UnstableSelectors, "unstable selector", "unstable selectors")
	add(s.Health.DuplicateHelpers, "duplicate helper", "duplicate helpers")
	add(s.Health.UnseededData, "use of unseeded data", "uses of unseeded data")
	if len(parts) > 0 {
		line += " (" + strings.Join(parts, ", ") + ")"
	}
	return line
}

// review is the state of one call.
type review struct {
	sources []*source
	classes *classIndex
	report  Report
}

// Review reviews files together, so that a test may use a helper from another. Of each it reads
// the Path, whose extension gives the language, and the Content. It passes over those of other
// languages, and fails only when the context ends.
func Review(ctx context.Context, files []format.File, options Options) (Report, error) {
	r := &review{report: Report{Diagnostics: []parse.Diagnostic{}, Unwritten: []Body{}, ByModel: []Body{}}}
	for _, file := range files {
		if language := codegen.LanguageOf(file.Path); language != "" {
			r.sources = append(r.sources, newSource(file, language))
		}
	}
	r.compilePython(ctx, cmp.Or(options.Python, "python3"))
	for _, s := range r.sources {
		if ctx.Err() != nil {
			break
		}
		s.read()
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	r.classes = newClassIndex(r.sources)
	calls := newCallGraph(r.sources, r.classes)
	for _, s := range r.sources {
		r.report.Summary.Files++
		if s.fault != nil {
			r.report.Diagnostics = append(r.report.Diagnostics, *s.fault)
			continue
		}
		r.listBodies(s)
		r.judgeUses(s)
		r.judgeAssertions(s, calls)
		r.judgeMethods(s)
	}
	r.applyPolicy(cmp.Or(options.Policy, defaultPolicy()))
	r.report.settle()
	return r.report, nil
}

func (r *review) fail(s *source, offset int, code, message, hint string) {
	r.report.Diagnostics = append(r.report.Diagnostics, parse.Diagnostic{
		Position: s.position(offset), Severity: parse.SeverityError, Code: code, Message: message, Hint: hint,
	})
}

func (r *review) listBodies(s *source) {
	for _, c := range s.comments {
		switch {
		case c.marksUnwritten():
			r.report.Unwritten = append(r.report.Unwritten, s.bodyAt(c.offset))
		case c.marksModel() && s.functionAt(c.offset) != nil:
			r.report.ByModel = append(r.report.ByModel, s.bodyAt(c.offset))
		}
	}
}

// settle sorts the diagnostics, and counts.
func (r *Report) settle() {
	slices.SortStableFunc(r.Diagnostics, func(a, b parse.Diagnostic) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	r.Diagnostics = slices.Compact(r.Diagnostics)
	counts := map[parse.Severity]int{}
	for _, d := range r.Diagnostics {
		counts[d.Severity]++
	}
	r.Summary.Errors, r.Summary.Warnings = counts[parse.SeverityError], counts[parse.SeverityWarning]
	r.Summary.Unwritten, r.Summary.ByModel = len(r.Unwritten), len(r.ByModel)
	r.Summary.Health = healthOf(r.Diagnostics)
}
