package heal

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario/results"
)

// scene is what is known of one attempt. Any of its pointers may be nil.
type scene struct {
	failure  results.Failure
	language codegen.Language
	trace    *trace.Trace
	// blind says why there is no trace, or no page.
	blind string
	// call is the one that failed, and page is as that left it.
	call *trace.Call
	page *dom.Page
	// record is that of the test's suite, in which the test has the name.
	record *record.Record
	name   string
	// patches were in the files.
	patches []*patch
}

func (h *healer) sceneOf(a *attempt) *scene {
	if a.scene != nil {
		return a.scene
	}
	s := &scene{language: codegen.LanguageOf(a.File), patches: a.patches}
	if a.scene = s; a.Failure != nil {
		s.failure = *a.Failure
	}
	if suite, found := a.run.SuiteOf(a.File); found {
		s.record, s.name = h.recordOf(suite.Root), record.TestName(suite.Root, a.run.Dir, a.Scenario)
	}
	s.readTraces(a)
	if s.trace != nil && len(s.trace.Damage) > 0 {
		h.note("the trace of %q in %s is damaged, and what is left of it was used: %s", a.Name, a.File, s.trace.Damage[0])
	}
	return s
}

func (h *healer) recordOf(root string) *record.Record {
	if _, read := h.records[root]; !read {
		var err error
		if h.records[root], err = record.Read(root); err != nil {
			h.note("the record of locators cannot be used: %v", err)
			h.records[root] = nil
		}
	}
	return h.records[root]
}

// readTraces takes, of a test with several browser contexts, the one in which a call failed.
func (s *scene) readTraces(a *attempt) {
	s.blind = "the test left no trace"
	for _, artifact := range a.Artifacts {
		if artifact.Kind != results.Trace || s.call != nil {
			continue
		}
		switch read, err := trace.Open(filepath.Join(a.run.Folder, filepath.FromSlash(artifact.Path))); {
		case err != nil:
			s.blind = "its trace cannot be read: " + err.Error()
		case len(read.Calls) == 0 && len(read.Damage) > 0:
			s.blind = "its trace is damaged: " + read.Damage[0]
		default:
			s.trace, s.call, s.blind = read, read.Failed(), "its trace holds no page"
		}
	}
	if s.trace == nil || !a.failed() {
		return
	}
	if s.call == nil || s.call.Selector == "" && s.call.Assertion != nil && !strings.HasPrefix(s.call.Assertion.Matcher, "to.") {
		s.call = cmp.Or(s.failedWithin(), s.emptyRead(), s.call)
	}
	if s.call != nil && s.call.Unfinished { // Only a later call can show how the page ended.
		s.page = s.trace.PageAtEnd(nil)
	} else {
		s.page = s.trace.PageAtEnd(s.call)
	}
}

// failedWithin gives the last call that failed within one which repeats a block, such as toPass.
func (s *scene) failedWithin() *trace.Call {
	for _, call := range slices.Backward(s.trace.Calls) {
		if s.call != nil && call.Selector != "" && (call.Error != "" || call.Unfinished) && s.call.Start <= call.Start && call.Start < s.call.End {
			return call
		}
	}
	return nil
}

// instantReads answer at once, and with no error, where their locator finds nothing.
var instantReads = []string{"isVisible", "queryCount", "querySelector", "querySelectorAll", "evalOnSelectorAll"}

// emptyRead gives the call behind a failed assertion on a plain value, if that call found nothing.
func (s *scene) emptyRead() *trace.Call {
	for _, call := range slices.Backward(s.trace.Calls) {
		if call.Selector == "" {
			continue
		}
		if page := s.trace.PageAtEnd(call); page != nil && slices.Contains(instantReads, call.Method) {
			if found, err := page.Select(call.Selector); err == nil && len(found) == 0 {
				return call
			}
		}
		break
	}
	return nil
}

var (
	resolvedLine = lazy.Regexp(`locator resolved to (?:(?:hidden |visible )?<|[1-9]\d* element)`)
	timeoutText  = lazy.Regexp(`(?i)timeout:? +(?:of )?\d+ ?ms|Timed out \d+ms`)
)

// found gives what the failing call's locator finds on the page. Known is false where only a browser can tell.
func (s *scene) found() (nodes []*dom.Node, known bool) {
	if s.page == nil || s.call == nil || s.call.Selector == "" {
		return nil, false
	}
	nodes, err := s.page.Select(s.call.Selector)
	return nodes, err == nil
}

// logged tells whether the failing call's log or error has a text.
func (s *scene) logged(text string) bool {
	return s.call != nil && strings.Contains(strings.Join(s.call.Log, "\n")+s.call.Error, text)
}

// foundNothing goes by the browser's own log, and by the page for an element that came and went.
func (s *scene) foundNothing() bool {
	if s.call == nil || s.call.Selector == "" || s.foundSeveral() {
		return false
	}
	nodes, known := s.found()
	if !resolvedLine.MatchString(strings.Join(s.call.Log, "\n") + s.call.Error) {
		return len(s.call.Log) > 0 || len(nodes) == 0
	}
	return known && len(nodes) == 0 && !s.call.Unfinished && s.call.Assertion == nil && !s.logged("action done")
}

func (s *scene) foundSeveral() bool { return s.logged("strict mode violation") }

// timedOut tells whether more patience could have changed the outcome of the failing call.
func (s *scene) timedOut() bool {
	if s.call == nil || s.foundSeveral() || slices.Contains(instantReads, s.call.Method) {
		return false
	}
	polls := s.call.Assertion != nil && strings.HasPrefix(s.call.Assertion.Matcher, "to.")
	return polls || s.call.Unfinished || timeoutText.MatchString(s.call.Error)
}

func (s *scene) waited() time.Duration {
	if s.call.Timeout > 0 && !s.call.Unfinished {
		return s.call.Timeout
	}
	return (s.call.End - s.call.Start).Round(100 * time.Millisecond)
}

// expectsAbsence tells an assertion that holds where its locator finds nothing.
func expectsAbsence(call *trace.Call) bool {
	a := call.Assertion
	if a == nil {
		return call.Method == "isHidden" || slices.ContainsFunc(call.Log, func(line string) bool {
			return strings.HasSuffix(line, "to be hidden") || strings.HasSuffix(line, "to be detached")
		})
	}
	absent := a.Matcher == "to.be.hidden" || a.Matcher == "to.be.detached" || a.Matcher == "to.have.count" && slices.Equal(a.Expected, []string{"0"})
	return absent != a.Not
}

// describe gives a selector as the test would write it.
func (s *scene) describe(selector string) string {
	if written, ok := locator.FromSelector(selector); ok {
		return written.Code(cmp.Or(s.language, codegen.TypeScript))
	}
	return selector
}

func (s *scene) target() string {
	if s.call.Selector == "" {
		return "the element"
	}
	return s.describe(s.call.Selector)
}

// mask takes what the test typed out of a text of the page.
func (s *scene) mask(text string) string { return cmp.Or(s.page, &dom.Page{}).Mask(text) }

// sourceOf gives a call as package testcode looks for it.
func (s *scene) sourceOf(call *trace.Call) testcode.Call {
	source := testcode.Call{Selector: call.Selector}
	for _, frame := range call.Stack {
		if file := filepath.ToSlash(frame.File); !strings.Contains(file, "/node_modules/") && !strings.Contains(file, "/site-packages/") {
			source.Stack = append(source.Stack, results.Frame{File: file, Line: frame.Line, Column: frame.Column})
		}
	}
	if len(source.Stack) == 0 && call == s.call {
		source.Stack = s.failure.Stack
	}
	return source
}
