// Package guard decides whether a patch to a test suite may be made, and makes it safely.
//
// [Check] is an allow-list. A patch may change how a locator finds its element, raise a time-out,
// add a wait of a known form, and change comments and layout. All other tokens must stay as they
// are, and what cannot be read or followed is rejected.
//
// The text in a locator is an expected value wherever an assertion is about presence, however far
// from the locator that assertion is written. One case is open to two readings: a control that a
// test sees and then uses. Its name may change only if a record vouches for the element, each check
// of its presence is followed by an action on it in the same function, and no title quotes the
// name. The check is then a wait. A test that only looks at the control pins its name.
//
// The source cannot show which element a new locator finds. That is for the caller to prove.
//
// [Folder] writes a patch as a [Trial], which can be undone even after a kill.
package guard

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/browser/testcode"
)

// DefaultMaxTimeout is the longest time-out that a patch may give one call. A whole test may get three times as much.
const DefaultMaxTimeout = time.Minute

// Options adjust a check. The zero value is the strictest.
type Options struct {
	// Recorded vouches that each new locator finds the very element that a passing run recorded
	// for the old one. It never lets an expected text change.
	Recorded bool
	// MaxTimeout defaults to [DefaultMaxTimeout].
	MaxTimeout time.Duration
}

// Rule names a kind of violation.
type Rule string

// The rules.
const (
	ExpectedValue     Rule = "expected-value"
	InputChanged      Rule = "input-changed"
	AssertionRemoved  Rule = "assertion-removed"
	AssertionWeakened Rule = "assertion-weakened"
	Skipped           Rule = "test-skipped"
	Bypassed          Rule = "failure-bypassed"
	Forced            Rule = "action-forced"
	Mocked            Rule = "product-mocked"
	Retried           Rule = "retries"
	NewImport         Rule = "new-import"
	Widened           Rule = "locator-widened"
	Vacuous           Rule = "vacuous-locator"
	TimeIsExpected    Rule = "time-is-expected"
	BadTimeout        Rule = "bad-timeout"
	MarkerChanged     Rule = "marker-changed"
	Unreadable        Rule = "unreadable"
	// NotAllowed is any other change that is not on the allow-list.
	NotAllowed Rule = "not-allowed"
)

// Violation is one reason to reject a patch.
type Violation struct {
	File string `json:"file"`
	// Line is in the file before the patch.
	Line    int    `json:"line"`
	Rule    Rule   `json:"rule"`
	Message string `json:"message"`
}

func (v Violation) String() string {
	return fmt.Sprintf("%s:%d: %s [%s]", v.File, v.Line, v.Message, v.Rule)
}

// Change is one thing that a patch does to a locator or to the waiting.
type Change struct {
	File string
	// Line is in the file before the patch.
	Line int
	// Text says it for a person.
	Text string
	// IsLocator is true for a locator's change. Old and New are then the steps that are written
	// in one piece, without those of a parent in a variable, or nil where a Locator cannot hold them.
	IsLocator bool
	Old, New  locator.Locator
	// Timeout is the new value of a time-out.
	Timeout time.Duration
}

// Check gives the reasons to reject a patch, in the order of files and lines. Before and after
// hold the whole suite, since a locator's assertions may be in any file.
func Check(before, after testcode.Files, options Options) []Violation {
	return review(before, after, options).violations
}

// Changes lists the locators, time-outs and waits that a patch changes. It is complete only for a patch that [Check] accepts.
func Changes(before, after testcode.Files) []Change { return review(before, after, Options{}).changes }

type checker struct {
	Options
	before, after *dataflow.Suite
	// relocations are judged last, as one may depend on another.
	relocations []relocation
	changes     []Change
	violations  []Violation
}

func review(before, after testcode.Files, options Options) *checker {
	options.MaxTimeout = cmp.Or(options.MaxTimeout, DefaultMaxTimeout)
	c := &checker{Options: options, before: dataflow.New(before), after: dataflow.New(after)}
	for _, name := range slices.Sorted(maps.Keys(before.With(after))) {
		switch a, b := c.before.File(name), c.after.File(name); {
		case a == nil:
			c.rejectFile(name, NotAllowed, "a file is added")
		case b == nil:
			c.rejectFile(name, AssertionRemoved, "a file is removed")
		case bytes.Equal(before[name], after[name]):
		case a.Err != nil || b.Err != nil:
			c.rejectFile(name, Unreadable, "the source cannot be read: "+cmp.Or(a.Err, b.Err).Error())
		default:
			c.checkSyntax(b)
			c.compareComments(a, b)
			c.compare(a.Root, b.Root)
		}
	}
	for _, r := range c.relocations {
		if rule, message := c.judge(r); rule != "" {
			c.reject(r.at, rule, message)
		}
	}
	slices.SortStableFunc(c.violations, func(a, b Violation) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return c
}

func (c *checker) add(v Violation) {
	if !slices.Contains(c.violations, v) {
		c.violations = append(c.violations, v)
	}
}

func (c *checker) rejectFile(name string, rule Rule, message string) {
	c.add(Violation{name, 1, rule, message})
}

func (c *checker) reject(at *syntax.Node, rule Rule, message string) {
	c.add(Violation{at.File.Path, at.Line(), rule, message})
}

func (c *checker) checkSyntax(f *syntax.File) {
	if f.Python {
		return
	}
	loader := api.LoaderJSX
	if extension := path.Ext(f.Path); extension == ".tsx" {
		loader = api.LoaderTSX
	} else if strings.HasSuffix(extension, "ts") {
		loader = api.LoaderTS
	}
	for _, fault := range api.Transform(f.Source, api.TransformOptions{Loader: loader, LogLevel: api.LogLevelSilent}).Errors {
		c.rejectFile(f.Path, Unreadable, "the patched source has a syntax error: "+fault.Text)
	}
}
