package merge

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// sectionFor gives the criterion's section with or without a heading, which it adds if need be.
func (s *Sheet) sectionFor(c *lockfile.Criterion, headed bool) *section {
	sec := first(s.index.sections[c], func(sec *section) bool { return (sec.heading != nil) == headed })
	if sec == nil {
		sec = &section{criterion: c, order: len(s.sections)}
		s.sections, s.index.sections[c] = append(s.sections, sec), append(s.index.sections[c], sec)
	}
	return sec
}

// insert puts a new scenario into its criterion's section, behind another if that is there.
func (w *criterionWeave) insert(it, behind *item) {
	c := w.criterion
	sec := w.sheet.sectionFor(c, w.heading != nil)
	if w.heading != nil && sec.heading == nil {
		sec.heading, sec.ours, c.Heading, c.Caption = w.heading, true, w.heading.Seal(c.ID), captionLength(w.heading)
	}
	if w.heading != nil && w.heading.Role == featuretext.Rule && !sec.isRule() {
		it.AddTag(c.ID)
	}
	at := len(sec.items) // New scenarios mostly come last.
	for at > 0 && sec.items[at-1] != behind {
		at--
	}
	if at == 0 {
		if at = slices.IndexFunc(sec.items, func(other *item) bool { return other.Role == featuretext.Scenario }); at < 0 || behind != nil {
			at = len(sec.items)
		}
	}
	it.section, sec.items = sec, slices.Insert(sec.items, at, it)
	w.sheet.index.noteName(it)
}

// remove takes scenarios out, and leaves the comments around them.
func (s *Sheet) remove(items []*item) {
	shrunk := map[*section]bool{}
	for _, it := range items {
		s.shrunk, it.section.shrunk, shrunk[it.section] = true, true, true
		if remarks := it.Remarks(); remarks != nil {
			*it = item{Part: remarks, section: it.section}
		} else {
			it.section = nil
		}
	}
	for sec := range shrunk {
		sec.dropLeavers()
	}
}

// dropLeavers forgets the items that are in another section now, or in none.
func (s *section) dropLeavers() {
	s.items = slices.DeleteFunc(s.items, func(it *item) bool { return it.section != s })
}

// dropEmptySections leaves a rule that a person emptied, while its criterion has scenarios.
func (w *criterionWeave) dropEmptySections() {
	for _, sec := range w.sheet.index.sections[w.criterion] {
		filled := slices.ContainsFunc(sec.items, func(it *item) bool { return it.Role != featuretext.Remark })
		if sec.heading == nil || filled || sec.headingEdited() || !sec.shrunk && w.heading != nil {
			continue
		}
		if remarks := sec.heading.Remarks(); remarks != nil {
			sec.items = slices.Insert(sec.items, 0, &item{Part: remarks, section: sec})
		}
		sec.heading, sec.criterion, w.criterion.Heading, w.criterion.Caption = nil, nil, "", 0
	}
}

// relocate takes each criterion that is now another requirement's, with its scenarios, to that one's sheet.
func (s *Suite) relocate(homes map[*identity.Requirement]*Sheet) {
	owners := map[*lockfile.Criterion]*Sheet{}
	for _, sheet := range s.Sheets {
		for _, c := range sheet.disown(func(c *lockfile.Criterion) bool {
			if owners[c] = sheet; s.today[c] != nil {
				if home := homes[s.today[c].Requirement]; home != nil && home.draft != nil {
					owners[c] = home
				}
			}
			return owners[c] != sheet
		}) {
			owners[c].adopt(c)
			sheet.Moved, sheet.shrunk, owners[c].Moved = true, true, true
		}
	}
	for _, sheet := range s.Sheets {
		sheet.sections = slices.DeleteFunc(sheet.sections, func(sec *section) bool {
			home := cmp.Or(owners[sec.criterion], sheet)
			switch {
			case home == sheet:
			case sec.heading == nil:
				sec.criterion = nil
			default:
				sec.placed, home.sections = false, append(home.sections, sec)
				return true
			}
			return false
		})
	}
	for _, sheet := range s.Sheets {
		sheet.indexSections()
	}
	for _, sheet := range s.Sheets {
		for _, it := range sheet.scenarios() {
			if home := cmp.Or(owners[it.criterion], sheet); home != sheet {
				to := home.sectionFor(it.criterion, slices.ContainsFunc(home.index.sections[it.criterion], func(sec *section) bool { return sec.heading != nil }))
				if it.section.shrunk, it.section, to.items = true, to, append(to.items, it); !to.isRule() {
					it.AddTag(it.criterion.ID)
				}
			}
		}
		for _, sec := range sheet.sections {
			sec.dropLeavers()
		}
	}
}
