package record

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/scenario/results"
)

// Keep brings a suite's record up to date from the traces of the tests that passed, and were not
// flaky. Every other test keeps its entries, unless its file has gone. Dir is the folder that was run,
// and runFolder holds the artifacts. The warnings name the traces that could not be used.
// A record that cannot be read is an error, and stays as it is.
func Keep(suiteRoot, dir, runFolder string, run results.Run) (warnings []string, err error) {
	r, err := Read(suiteRoot)
	if err != nil {
		return nil, err
	}
	seen, noise := map[string][]Entry{}, map[string][]string{}
	for _, test := range run.Scenarios {
		at := slices.IndexFunc(test.Artifacts, func(a results.Artifact) bool { return a.Kind == results.Trace })
		if _, within := fileWithin(suiteRoot, dir, test); !within || test.Status != results.Passed || test.Flaky || at < 0 {
			continue
		}
		name := TestName(suiteRoot, dir, test)
		t, err := trace.Open(filepath.Join(runFolder, filepath.FromSlash(test.Artifacts[at].Path)))
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("the locators of %q were not recorded: %v", name, err))
			continue
		}
		switch entries, blind := entriesOf(name, t); {
		case len(t.Damage) > 0:
			warnings = append(warnings, fmt.Sprintf("the locators of %q were not recorded, for its trace is damaged: %s", name, t.Damage[0]))
		case blind:
			warnings = append(warnings, fmt.Sprintf("the locators of %q were not recorded, for its trace has no snapshots", name))
		default:
			seen[name], noise[name] = entries, noiseOf(t)
		}
	}
	if len(seen) == 0 {
		return warnings, nil
	}
	r.merge(seen, noise, func(test string) bool {
		file, _, _ := strings.Cut(test, " › ")
		_, err := os.Stat(filepath.Join(suiteRoot, filepath.FromSlash(file)))
		return os.IsNotExist(err)
	})
	return warnings, r.write(suiteRoot)
}

// entriesOf gives an entry each time that a selector finds something else than it did before.
// Blind is true for a trace that has selectors and no pages.
func entriesOf(test string, t *trace.Trace) (entries []Entry, blind bool) {
	calls, latest, pages := map[string]int{}, map[string]Entry{}, 0
	for _, call := range t.Calls {
		if call.Selector == "" {
			continue
		}
		calls[call.Selector]++
		page, found := t.Found(call)
		if page != nil {
			pages++
		}
		if len(found) == 0 || call.Error != "" {
			continue
		}
		entry := Observe(call, found)
		entry.UsedBy = []Use{{Test: test}}
		if before, used := latest[call.Selector]; used {
			if before.covers(entry) {
				continue
			}
			entry.UsedBy[0].After = calls[call.Selector] - 1
		}
		entries, latest[call.Selector] = append(entries, entry), entry
	}
	return entries, len(calls) > 0 && pages == 0
}

// covers tells whether a later entry has the same element, and no new one beside it.
func (e Entry) covers(later Entry) bool {
	isNew := func(other Element) bool {
		return !slices.ContainsFunc(e.Others, func(known Element) bool {
			return known.Tag == other.Tag && known.ID == other.ID && known.Name == other.Name && known.Item == other.Item
		})
	}
	return e.Page == later.Page && e.List == later.List && e.Several == later.Several && e.Element.sameAs(later.Element) &&
		!slices.ContainsFunc(later.Others, isNew)
}

// maxOthers keeps the record small. The likest elements are the ones that could be mistaken.
const maxOthers = 24

// Observe gives the entry of a call that found some elements. Found must not be empty.
func Observe(call *trace.Call, found []*dom.Node) Entry {
	page := found[0].Page()
	now := survey(page)
	target := now.of(subjectOf(found[0], call))
	entry := Entry{
		Selector: page.Mask(call.Selector), Page: placeOf(page), Element: target.Element, call: call,
		Several: len(found) > 1, List: (len(found) > 1 || demandOf(call).many) && slices.Equal(counterparts(found[0]), found),
	}
	var others []*seen
	likeness := map[*seen]float64{}
	for _, other := range now.elements {
		if other.node != target.node && other.kind == target.kind {
			others, likeness[other] = append(others, other), compare(target, other).score
		}
	}
	distance := func(s *seen) int { return max(s.node.Order()-target.node.Order(), target.node.Order()-s.node.Order()) }
	slices.SortStableFunc(others, func(a, b *seen) int { return cmp.Compare(distance(a), distance(b)) })
	if len(others) > maxOthers {
		// The nearest stay in any case, since they may move into the element's place.
		slices.SortStableFunc(others[maxOthers/2:], func(a, b *seen) int { return cmp.Compare(likeness[b], likeness[a]) })
		others, entry.Omitted = others[:maxOthers], len(others)-maxOthers
	}
	slices.SortFunc(others, func(a, b *seen) int { return cmp.Compare(a.node.Order(), b.node.Order()) })
	for _, other := range others {
		entry.Others = append(entry.Others, other.brief())
	}
	return entry
}

func (r *Record) merge(seen map[string][]Entry, noise map[string][]string, gone func(test string) bool) {
	var entries []Entry
	earlier := map[string]Entry{}
	for _, entry := range r.Entries {
		for _, use := range entry.UsedBy {
			earlier[entry.Selector+use.key()] = entry
		}
		entry.UsedBy = slices.DeleteFunc(slices.Clone(entry.UsedBy), func(use Use) bool {
			_, passed := seen[use.Test]
			return passed || gone(use.Test)
		})
		if len(entry.UsedBy) > 0 {
			entries = append(entries, entry)
		}
	}
	for _, ofTest := range seen {
		for _, entry := range ofTest {
			// Dates and serial numbers alone do not make a diff, unless they name the element's row.
			old := earlier[entry.Selector+entry.UsedBy[0].key()]
			if old.Element.Item == entry.Element.Item && withoutNumbers(old.content()) == withoutNumbers(entry.content()) {
				old.UsedBy = entry.UsedBy
				entry = old
			}
			entries = append(entries, entry)
		}
	}
	r.Entries = joined(entries)
	for test, lines := range r.Noise {
		if _, passed := seen[test]; !passed && !gone(test) {
			noise[test] = lines
		}
	}
	r.Noise = map[string][]string{}
	for test, lines := range noise {
		if len(lines) > 0 {
			r.Noise[test] = lines
		}
	}
}

// joined makes one of the entries that say the same, and sorts them.
func joined(entries []Entry) []Entry {
	var all []Entry
	places := map[string]int{}
	for _, entry := range entries {
		content := entry.content()
		if place, known := places[content]; known {
			all[place].UsedBy = append(all[place].UsedBy, entry.UsedBy...)
		} else {
			places[content], all = len(all), append(all, entry)
		}
	}
	byUse := func(a, b Use) int { return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.After, b.After)) }
	for _, entry := range all {
		slices.SortFunc(entry.UsedBy, byUse)
	}
	slices.SortFunc(all, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Page.Path, b.Page.Path), cmp.Compare(a.Selector, b.Selector), byUse(a.UsedBy[0], b.UsedBy[0]),
			cmp.Compare(a.content(), b.content()))
	})
	return all
}
