package heal

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

const (
	chain      = " >> "
	enterFrame = "internal:control=enter-frame" + chain
)

// rename says that a patch put some steps of a selector in the place of others.
type rename struct{ from, to string }

// renamesOf gives the change from a selector to a locator, whole and by the steps that differ,
// since other locators may begin or end with those.
func (s *scene) renamesOf(selector string, to locator.Locator) []rename {
	whole := rename{withinFrame(selector), to.Selector(s.testIDAttribute())}
	old, now := strings.Split(whole.from, chain), strings.Split(whole.to, chain)
	for len(old) > 1 && len(now) > 1 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	for len(old) > 1 && len(now) > 1 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return appendNew([]rename{whole}, rename{strings.Join(old, chain), strings.Join(now, chain)})
}

func (s *scene) testIDAttribute() string {
	if s.page == nil {
		return ""
	}
	return s.page.TestIDAttribute
}

func withinFrame(selector string) string {
	parts := strings.Split(selector, enterFrame)
	return parts[len(parts)-1]
}

// replaceSteps replaces whole steps only.
func replaceSteps(selector, from, to string) string {
	replaced := strings.Replace(chain+selector+chain, chain+from+chain, chain+to+chain, 1)
	return replaced[len(chain) : len(replaced)-len(chain)]
}

// recordedAs gives the selector under which the record knows a call, from before any patch,
// and the patches that changed it.
func (s *scene) recordedAs(call *trace.Call, page *dom.Page) (string, []*patch) {
	known := func(selector string) bool {
		masked := page.Mask(selector)
		return slices.ContainsFunc(s.record.Entries, func(entry record.Entry) bool {
			return entry.Selector == masked && slices.ContainsFunc(entry.UsedBy, func(use record.Use) bool { return use.Test == s.name })
		})
	}
	selector, through := call.Selector, []*patch(nil)
	for _, p := range slices.Backward(s.patches) {
		for _, r := range p.renames {
			if earlier := replaceSteps(selector, r.to, r.from); earlier != selector && !known(selector) {
				selector, through = earlier, appendNew(through, p)
			}
		}
	}
	return selector, through
}

// recall gives what a call's locator found when the test last passed. Page is the one at the call.
func (s *scene) recall(call *trace.Call, page *dom.Page) (record.Entry, bool) {
	if s.record == nil || page == nil {
		return record.Entry{}, false
	}
	former, _ := s.recordedAs(call, page)
	if former == call.Selector {
		return s.record.Lookup(s.name, s.trace, call)
	}
	// The record is asked about the trace as it would be without the patches.
	asked, at := *s.trace, slices.Index(s.trace.Calls, call)
	asked.Calls = slices.Clone(asked.Calls)
	for i, other := range asked.Calls {
		if other.Selector == call.Selector {
			renamed := *other
			renamed.Selector, asked.Calls[i] = former, &renamed
		}
	}
	return s.record.Lookup(s.name, &asked, asked.Calls[at])
}
