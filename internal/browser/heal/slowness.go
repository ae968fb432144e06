package heal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/lazy"
)

// leastWait is the shortest time-out that a patch sets. A page that has shown no sign of life
// for so long is not waited for.
const leastWait = 15 * time.Second

var (
	testTimeout = lazy.Regexp(`(?m)^Test timeout of (\d{1,9})ms exceeded`)
	loadingText = lazy.Regexp(`(?i)^(?:(?:loading|please wait|one moment)\b.{0,30}|\pL+ing\b.{0,30}(?:…|\.\.\.))$`)
	loadingHook = lazy.Regexp(`(?i)^(?:[a-z]+[-_]+)*(?:spinner|loader|loading|skeleton)(?:[-_]+[a-z]+)*$`)
	blankValue  = lazy.Regexp(`^[\s.…–—?-]*$`)
)

// wait is a longer time-out for one call, or for the whole test.
type wait struct {
	from, to  time.Duration
	wholeTest bool
	call      callKey
}

// callKey names a call in reruns too, where its line has moved and the runner may have made other calls.
type callKey struct {
	method, selector string
	// repeats counts the like calls before it.
	repeats int
}

func (s *scene) callKey() callKey {
	alike := func(call *trace.Call) bool { return call.Method == s.call.Method && call.Selector == s.call.Selector }
	return callKey{s.call.Method, s.call.Selector, slices.Index(filtered(s.trace.Calls, alike), s.call)}
}

func (s *scene) longerWait() wait {
	w := wait{call: s.callKey()}
	if found := testTimeout.FindStringSubmatch(s.failure.Detail); found != nil {
		milliseconds, _ := strconv.Atoi(found[1]) // The pattern lets only numbers through.
		w.from, w.wholeTest = time.Duration(milliseconds)*time.Millisecond, true
		w.to = min(w.from+max(w.from, leastWait), 3*guard.DefaultMaxTimeout)
	} else {
		w.from = s.waited()
		w.to = min(max(4*w.from.Round(time.Second), leastWait), guard.DefaultMaxTimeout)
	}
	return w
}

// isAt tells whether the failing call is the one that a wait was for.
func (s *scene) isAt(w *wait) bool {
	return s.call != nil && s.callKey() == w.call
}

// slowness gives the signs that the page was still at work when the call gave up.
func (s *scene) slowness() []string {
	signs := s.slowRequests(s.call.Start, s.pageStart())
	if len(signs) == 0 && s.longerWait().wholeTest {
		signs = s.slowRequests(s.trace.Calls[0].Start, 0)
	}
	if s.page == nil {
		return signs
	}
	if at := slices.IndexFunc(s.page.Elements(), isLoading); at >= 0 {
		node := s.page.Elements()[at]
		signs = append(signs, fmt.Sprintf("the page showed a loading state: <%s> %s", node.Tag, s.quote(node.Text())))
	}
	if !slices.ContainsFunc(s.page.Elements(), isContent) {
		signs = append(signs, "the page was still empty")
	}
	if last := s.trace.PageAtEnd(nil); last != nil && s.foundNothing() {
		if late, _ := last.Select(s.call.Selector); len(late) > 0 && !late[0].Hidden() { // An error finds nothing.
			signs = append(signs, "the element was there just after the call gave up")
		}
	}
	return signs
}

// slowRequests names the requests that filled at least half of the time from a moment to the
// failure, and lasted into its last quarter. Those from before since are another page's.
func (s *scene) slowRequests(from, since time.Duration) (signs []string) {
	const noticeable = 250 * time.Millisecond
	var busy, latest time.Duration
	for _, request := range s.trace.Requests {
		end := min(request.Start+request.Duration, s.call.End)
		overlap := end - max(request.Start, from)
		if overlap < noticeable || request.Start < since || request.Failed() || !s.matters(request) {
			continue
		}
		busy, latest = busy+overlap, max(latest, end)
		if request.Pending || end == s.call.End {
			signs = append(signs, fmt.Sprintf("%s had no answer after %s", describeRequest(request), seconds(end-request.Start)))
		} else {
			signs = append(signs, fmt.Sprintf("%s took %s", describeRequest(request), seconds(request.Duration)))
		}
	}
	if span := s.call.End - from; busy < span/2 || latest < s.call.End-span/4 {
		return nil
	}
	return signs[max(0, len(signs)-3):]
}

func isContent(node *dom.Node) bool {
	shows := node.Is("input", "select", "textarea", "img", "svg", "canvas", "iframe") ||
		slices.ContainsFunc(node.Children, func(child *dom.Node) bool { return strings.TrimSpace(child.Data) != "" })
	return shows && !node.Is("script", "style", "title", "noscript") && !node.Hidden()
}

func isLoading(node *dom.Node) bool {
	hooks := append(node.Classes(), node.Attr("id"), node.Attr("data-testid"))
	endless := node.Role() == "progressbar" && !node.Has("aria-valuenow") && !node.Has("value")
	says := len(node.Elements()) == 0 && !node.Is("script", "style", "title", "option") && loadingText.MatchString(node.Text())
	named := slices.ContainsFunc(hooks, func(hook string) bool { return loadingHook.MatchString(hook) && !strings.Contains(hook, "lazy") })
	return (node.Attr("aria-busy") == "true" || endless || says || named) && !node.Hidden()
}

// untouched tells whether the asserted value is blank, or still what it was before the test's
// last action. Only then can a timer explain it: a value that has changed is the page's answer.
func (s *scene) untouched() bool {
	nodes, known := s.found()
	if s.call.Selector != "" && (!known || len(nodes) == 0) {
		return false
	}
	if len(nodes) > 0 && (nodes[0].Hidden() || blankValue.MatchString(nodes[0].Text()+nodes[0].Value)) {
		return true
	}
	for _, call := range slices.Backward(s.trace.Calls[:slices.Index(s.trace.Calls, s.call)]) {
		if call.Assertion == nil {
			return s.sameSince(call, nodes)
		}
	}
	return false
}

func (s *scene) sameSince(action *trace.Call, nodes []*dom.Node) bool {
	before, _ := s.trace.Found(action)
	if before == nil || s.page == nil || before.URL != s.page.URL || action.Method == "goto" {
		return false
	}
	if s.call.Selector == "" {
		return true
	}
	earlier, _ := before.Select(s.call.Selector) // An error finds nothing.
	return slices.EqualFunc(earlier, nodes, func(a, b *dom.Node) bool { return a.Text() == b.Text() && a.Value == b.Value })
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(d.Round(100*time.Millisecond).Seconds(), 'f', -1, 64) + " s"
}
