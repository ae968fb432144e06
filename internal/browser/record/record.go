// Package record keeps what each locator found while its test passed, and finds that element
// again on a page that has changed.
//
// [Keep] writes the record from a run's traces. For a failed call, [Record.Lookup] gives the entry,
// and [Relocate] either a new locator for the same element or a [Refusal]. [Vet] holds someone
// else's locator to the same rules.
package record

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/scenario/results"
)

// Record is what the locators of one suite found. Its texts have been through [dom.Page.Mask].
type Record struct {
	Version int     `json:"version"`
	Entries []Entry `json:"locators"`
	// Noise has, for each test, the failed requests and the errors that it passed with.
	Noise map[string][]string `json:"noise,omitempty"`
}

// Entry is what one selector found on one page.
type Entry struct {
	Selector string `json:"selector"`
	UsedBy   []Use  `json:"usedBy"`
	Page     Place  `json:"page"`
	// Element is the one that was found, or the first of several.
	Element Element `json:"element"`
	// List is true where the selector found the element's counterparts in all other rows, and nothing else.
	List bool `json:"list,omitempty"`
	// Several is true where it found more than one element.
	Several bool `json:"several,omitempty"`
	// Others are the like elements of the page, which the element must never be mistaken for.
	Others []Element `json:"others,omitempty"`
	// Omitted counts the like elements, the least alike, that were left out of Others.
	Omitted int `json:"omitted,omitempty"`

	// call is the one that the entry was looked up for.
	call *trace.Call
}

// Use is a test that has an entry.
type Use struct {
	Test string `json:"test"`
	// After counts the test's earlier calls with the selector, which found something else.
	After int `json:"after,omitempty"`
}

// Place tells one page from another.
type Place struct {
	// Path has "*" for each segment with a digit.
	Path    string `json:"path"`
	Title   string `json:"title,omitempty"`
	Heading string `json:"heading,omitempty"`
}

// TestName names a scenario in the record of the suite at suiteRoot. Dir is the folder that was run.
func TestName(suiteRoot, dir string, test results.Scenario) string {
	file, _ := fileWithin(suiteRoot, dir, test)
	return file + " › " + test.Name
}

func fileWithin(suiteRoot, dir string, test results.Scenario) (file string, within bool) {
	file, err := filepath.Rel(realPath(suiteRoot), filepath.Join(realPath(dir), filepath.FromSlash(test.File)))
	if err != nil {
		return test.File, false
	}
	return filepath.ToSlash(file), filepath.IsLocal(file)
}

func realPath(folder string) string {
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	return folder
}

// Lookup gives what a call's selector found at the same point of the test when it last passed.
// For a test that has no entry, it gives another test's for the same selector and page, provided
// that all of those agree on the element.
func (r *Record) Lookup(test string, t *trace.Trace, call *trace.Call) (Entry, bool) {
	page := t.PageAtEnd(call)
	if page == nil || call == nil {
		return Entry{}, false
	}
	earlier := 0
	for _, other := range t.Calls[:max(0, slices.Index(t.Calls, call))] {
		if other.Selector == call.Selector {
			earlier++
		}
	}
	key, latest := page.Mask(call.Selector), -1
	var own Entry
	var borrowed []Entry
	for _, entry := range r.Entries {
		if entry.Selector != key {
			continue
		}
		entry.call = call
		for _, use := range entry.UsedBy {
			if use.Test == test && use.After <= earlier && use.After > latest {
				own, latest = entry, use.After
			}
		}
		if entry.Page.Path == placeOf(page).Path {
			borrowed = append(borrowed, entry)
		}
	}
	if latest >= 0 {
		return own, true
	}
	return agreed(borrowed, page)
}

// agreed gives the entry whose page had most in common with this one, unless the entries differ.
func agreed(entries []Entry, page *dom.Page) (Entry, bool) {
	if len(entries) == 0 || slices.ContainsFunc(entries, func(other Entry) bool {
		a, b := entries[0].Element, other.Element
		return a.Role != b.Role || a.Name != b.Name || a.Item != b.Item || a.Section != b.Section
	}) {
		return Entry{}, false
	}
	now := survey(page)
	return slices.MaxFunc(entries, func(a, b Entry) int { return cmp.Compare(now.share(a.Others), now.share(b.Others)) }), true
}
