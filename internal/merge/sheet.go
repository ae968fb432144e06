// Package merge brings feature files up to date with a plan, scenario by scenario,
// and keeps what people did to them.
//
// [Open] finds out who wrote each part of a file. [Follow] finds each of the locks'
// criteria in the plan, and so what is stale. [Suite.Weave] then takes in newly generated files.
// Nothing here touches the disk.
package merge

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// Sheet is a feature file together with its lock.
type Sheet struct {
	// Path is where it belongs, and From where it was. From is empty for a new one.
	Path, From string
	Lock       *lockfile.Lock
	// Moved is true where it took part in a move, so that its file must be written with others.
	Moved bool
	// Reworded counts the scenarios that kept their text, although there is a new one.
	Reworded int
	// Lapses and Slips are what [Follow] found.
	Lapses []Lapse
	Slips  []Slip

	file               *featuretext.File
	exists             bool
	header, background *featuretext.Part
	sections           []*section
	requirement        *identity.Requirement
	draft              *Draft
	// shrunk is true once a scenario has been taken out.
	shrunk bool
	// taken is nil until [Sheet.names] is called.
	taken *lockNames
	index sheetIndex
}

// section is a rule with all below it or, outside rules, neighbours with one criterion.
type section struct {
	criterion *lockfile.Criterion
	// heading is a rule, a caption or nil. It is ours if it is the one that was generated.
	heading *featuretext.Part
	ours    bool
	items   []*item
	shrunk  bool
	// placed is false for a section that is new to its sheet.
	placed bool
	// order is its place when the sheet was indexed.
	order int
}

func (s *section) isRule() bool { return s.heading != nil && s.heading.Role == featuretext.Rule }

// item is a scenario, a rule's background or a remark.
type item struct {
	*featuretext.Part
	// tagged are the lock's criteria that its tags name, its own before those that it inherits.
	tagged    []*lockfile.Criterion
	criterion *lockfile.Criterion
	entry     *lockfile.Scenario
	untouched bool
	// section is nil once it has been taken out.
	section *section
	// order is its place when the sheet was indexed.
	order int
}

// Open matches the parts of a file with the entries of its lock. The file is nil if it was deleted.
// It fails only when the context ends.
func Open(ctx context.Context, path string, lock *lockfile.Lock, file *featuretext.File) (*Sheet, error) {
	s := &Sheet{Path: path, From: path, Lock: lock, file: cmp.Or(file, &featuretext.File{}), exists: file != nil}
	s.file.SplitCaptions(captionFinder(lock))
	items := s.tagItems()
	recognize(ctx, lock, items)
	s.group(items)
	return s, ctx.Err()
}

// captionFinder tells how many lines at the start of some comments are the caption of a criterion, the first that fits.
func captionFinder(lock *lockfile.Lock) func(comments []featuretext.Line) int {
	places := map[int]map[string]int{}
	for i, c := range slices.Backward(lock.Criteria) {
		if c.Caption <= 0 {
			continue
		}
		if places[c.Caption] == nil {
			places[c.Caption] = map[string]int{}
		}
		places[c.Caption][c.Heading] = i
	}
	return func(comments []featuretext.Line) (length int) {
		earliest := len(lock.Criteria)
		for lines, byDigest := range places {
			if lines > len(comments) {
				continue
			}
			if at, found := byDigest[featuretext.Digest(comments[:lines])]; found && at < earliest {
				earliest, length = at, lines
			}
		}
		return length
	}
}

// tagItems gives an item for each part below the head, the headings among them.
func (s *Sheet) tagItems() []*item {
	var items []*item
	var ofFeature, ofRule []*lockfile.Criterion
	byID := map[string]*lockfile.Criterion{}
	for _, c := range slices.Backward(s.Lock.Criteria) {
		byID[c.ID] = c
	}
	for _, part := range s.file.Parts {
		var own []*lockfile.Criterion
		for _, tag := range part.Tags() {
			if c := byID[tag]; c != nil {
				own = append(own, c)
			}
		}
		switch part.Role {
		case featuretext.Header:
			s.header, ofFeature = part, own
		case featuretext.Background:
			s.background = part
		case featuretext.Rule, featuretext.Caption:
			ofRule, items = own, append(items, &item{Part: part, tagged: own})
		default:
			items = append(items, &item{Part: part, tagged: slices.Concat(own, ofRule, ofFeature)})
		}
	}
	return items
}

func (s *Sheet) group(items []*item) {
	var current *section
	for _, it := range items {
		if it.criterion == nil && len(it.tagged) > 0 {
			it.criterion = it.tagged[0]
		}
		if it.Role == featuretext.Rule || it.Role == featuretext.Caption {
			current = &section{criterion: it.criterion, heading: it.Part, ours: it.untouched, placed: true}
			s.sections = append(s.sections, current)
			continue
		}
		if current == nil || !current.isRule() && it.criterion != nil && it.criterion != current.criterion {
			current = &section{criterion: it.criterion, placed: true}
			s.sections = append(s.sections, current)
		}
		it.section, current.items = current, append(current.items, it)
	}
}

// scenarios lists the items that are scenarios, in order.
func (s *Sheet) scenarios() []*item {
	var all []*item
	for _, sec := range s.sections {
		for _, it := range sec.items {
			if it.Role == featuretext.Scenario {
				all = append(all, it)
			}
		}
	}
	return all
}

func (s *Sheet) parts() []*featuretext.Part {
	parts := []*featuretext.Part{s.header, s.background}
	for _, sec := range s.sections {
		parts = append(parts, sec.heading)
		for _, it := range sec.items {
			parts = append(parts, it.Part)
		}
	}
	return slices.DeleteFunc(parts, func(part *featuretext.Part) bool { return part == nil })
}

// holdsWork tells whether a person wrote any of the file.
func (s *Sheet) holdsWork() bool {
	edited := s.header != nil && s.header.Seal(s.Lock.Feature.Requirement) != s.Lock.Feature.Heading ||
		s.background != nil && s.background.Seal("") != s.Lock.Feature.Background
	return edited || featuretext.HasComment(s.file.Tail) ||
		slices.ContainsFunc(s.parts(), func(part *featuretext.Part) bool { return part.HasRemarks() }) ||
		slices.ContainsFunc(s.sections, func(sec *section) bool { return sec.holdsWork() })
}

func (s *section) holdsWork() bool {
	return s.headingEdited() || slices.ContainsFunc(s.items, func(it *item) bool { return !it.untouched })
}

func (s *section) headingEdited() bool {
	return s.heading != nil && (!s.ours || s.heading.Seal(s.criterion.ID) != s.criterion.Heading)
}

// Home is the path that the sheet's requirement has, wherever a person keeps the file.
func (s *Sheet) Home() string { return cmp.Or(s.Lock.Feature.Home, s.Path) }
