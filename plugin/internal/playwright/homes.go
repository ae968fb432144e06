package playwright

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// sharedName is the file, or the folder, in which people put the methods that all requirements may call.
const sharedName = "shared"

func isShared(file string) bool {
	parts := strings.Split(file, "/")[2:]
	stem, _, _ := strings.Cut(parts[len(parts)-1], ".")
	return stem == sharedName || stem == sharedName+"_page" || slices.Contains(parts, sharedName)
}

// assignHomes gives each requirement a page of its own: the one that it had, or else a new one.
func (l *library) assignHomes(specs []*spec) {
	for _, s := range specs {
		file := path.Join(path.Dir(s.path), l.rosterName())
		s.roster = cmp.Or(l.rosters[file], &roster{path: file})
		s.roster.inRun, s.roster.vanished, s.roster.source, l.rosters[file] = true, false, s.source, s.roster
	}
	entries := l.currentEntries()
	recognise(specs, entries)
	for _, s := range specs {
		if s.earlier != nil && l.pages[s.earlier.Page] != nil {
			s.home = s.earlier.Page
		}
	}
	taken := map[string]bool{}
	for _, e := range entries {
		taken[e.Page] = l.pages[e.Page] != nil
	}
	loose := slices.DeleteFunc(l.sortedPages(), func(p *page) bool { return taken[p.Path] || isShared(p.Path) })
	for _, fits := range likelyHomes() {
		for _, s := range specs {
			if s.home != "" {
				continue
			}
			if at := slices.IndexFunc(loose, func(p *page) bool { return fits(s, p) }); at >= 0 {
				s.home = loose[at].Path
				loose = slices.Delete(loose, at, at+1)
			}
		}
	}
	shared := slices.DeleteFunc(slices.Sorted(maps.Keys(l.pages)), func(file string) bool { return !isShared(file) })
	for _, s := range specs {
		for n := 1; s.home == ""; n++ {
			file := s.usualHome
			if n > 1 {
				_, file = l.paths(s.folder, fmt.Sprintf("%s-%d", s.stem, n))
			}
			if l.pages[file] == nil && !taken[file] && !isShared(file) {
				s.home, taken[file] = file, true
			}
		}
		l.owners[s.home], s.reach = s, append([]string{s.home}, shared...)
	}
	l.assignParts(specs, loose)
}

// likelyHomes are the ways to find a page that no roster lists, the surest first.
func likelyHomes() []func(*spec, *page) bool {
	isNear := func(s *spec, p *page) bool {
		return documentOf(p.Path) == documentOf(s.path) || s.earlier != nil && documentOf(p.Path) == documentOf(s.earlier.Page)
	}
	hasHeading := func(s *spec, p *page) bool {
		return s.earlier != nil && p.heading != "" && p.heading == s.earlier.Heading
	}
	hasClass := func(s *spec, p *page) bool {
		return s.earlier != nil && slices.ContainsFunc(p.classes, func(c *class) bool { return c.name != "" && c.name == s.earlier.Class })
	}
	return []func(*spec, *page) bool{
		func(s *spec, p *page) bool { return p.Path == s.usualHome },
		func(s *spec, p *page) bool { return isNear(s, p) && hasHeading(s, p) && hasClass(s, p) },
		func(s *spec, p *page) bool { return isNear(s, p) && (hasHeading(s, p) || hasClass(s, p)) },
		func(s *spec, p *page) bool { return hasHeading(s, p) && hasClass(s, p) },
		func(s *spec, p *page) bool { return isNear(s, p) && strings.EqualFold(p.heading, s.entry.Title) },
	}
}

// assignParts lets a person split a page: a file beside it with the same heading has the same owner.
func (l *library) assignParts(specs []*spec, loose []*page) {
	for _, part := range loose {
		var owners []*spec
		for _, s := range specs {
			if home := l.pages[s.home]; home != nil && part.heading != "" && part.heading == home.heading && documentOf(part.Path) == documentOf(s.home) {
				owners = append(owners, s)
			}
		}
		if len(owners) == 1 {
			l.owners[part.Path], owners[0].reach = owners[0], append(owners[0].reach, part.Path)
		}
	}
}

func documentOf(file string) string {
	_, rest, _ := strings.Cut(file, "/")
	document, _, _ := strings.Cut(rest, "/")
	return document
}

func (l *library) sortedRosters() []*roster {
	return slices.SortedFunc(maps.Values(l.rosters), func(a, b *roster) int { return strings.Compare(a.path, b.path) })
}

// currentEntries leaves one entry for each page, since a roster goes on listing a page that
// another document has taken over.
func (l *library) currentEntries() []*entry {
	var all []*entry
	for _, r := range l.sortedRosters() {
		all, r.entries = append(all, r.entries...), nil
	}
	slices.SortStableFunc(all, func(a, b *entry) int {
		return cmp.Or(prefer(!a.Gone && !a.roster.vanished, !b.Gone && !b.roster.vanished), prefer(!a.roster.vanished, !b.roster.vanished))
	})
	var current []*entry
	listed := map[string]bool{}
	for _, e := range all {
		if !listed[e.Page] {
			listed[e.Page], current, e.roster.entries = true, append(current, e), append(e.roster.entries, e)
		}
	}
	return current
}

// recognise pairs requirements with the entries that they had, the most alike first.
func recognise(specs []*spec, entries []*entry) {
	type pair struct {
		spec     *spec
		entry    *entry
		likeness int
	}
	var pairs []pair
	for _, s := range specs {
		for _, e := range entries {
			if likeness := s.likeness(e); likeness > 0 {
				pairs = append(pairs, pair{s, e, likeness})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, p := range pairs {
		if p.spec.earlier == nil && p.entry.heir == nil {
			p.spec.earlier, p.entry.heir = p.entry, p.spec
		}
	}
}

// likeness is zero where an entry may well be another requirement's. A wrong page lets a test
// pass that checks something else, whereas a new page only skips it.
func (s *spec) likeness(e *entry) int {
	if !e.isOpen() {
		return 0
	}
	kept := 0
	for _, criterion := range e.Criteria {
		if slices.Contains(s.entry.Criteria, criterion) {
			kept++
		}
	}
	var (
		document = e.roster == s.roster
		title    = strings.EqualFold(e.Title, s.entry.Title)
		criteria = kept > 0 && 2*kept >= len(e.Criteria)
		// An ID is soon given to another requirement, so it counts only against the last run.
		id      = e.Requirement == s.entry.Requirement && !e.Gone
		story   = e.Story != "" && e.Story == s.entry.Story
		noStory = e.Story == "" && s.entry.Story == "" && (document || e.roster.vanished) && !e.Gone
	)
	if alike := title && (document || criteria || story || id) || criteria && (id || story || noStory) || id && story; !alike {
		return 0
	}
	weigh := func(holds bool, weight int) int {
		if holds {
			return weight
		}
		return 0
	}
	return weigh(document, 2000) + weigh(title, 450) + 300*kept/max(len(e.Criteria), 1) + weigh(story, 200) + weigh(id, 100) + weigh(!e.Gone, 10)
}
