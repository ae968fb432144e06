package merge

import (
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
)

// sheetIndex spares each criterion a search through the whole sheet. Its lists only grow,
// so whoever reads one checks that what it finds still belongs there.
type sheetIndex struct {
	sections map[*lockfile.Criterion][]*section
	// strayRules are those without a criterion, by their digest and by each tag with its "@".
	strayRules map[string][]*section
	scenarios  map[*lockfile.Criterion][]*item
	named      map[string][]*item
	// unlisted are the scenarios that the lock does not have as generated, by their digest.
	unlisted map[string][]*item
}

func (s *Sheet) indexSections() {
	s.index.sections, s.index.strayRules = map[*lockfile.Criterion][]*section{}, map[string][]*section{}
	for i, sec := range s.sections {
		sec.order, s.index.sections[sec.criterion] = i, append(s.index.sections[sec.criterion], sec)
		if sec.isRule() && sec.criterion == nil {
			s.index.strayRules[sec.heading.Digest()] = append(s.index.strayRules[sec.heading.Digest()], sec)
			for _, tag := range sec.heading.Tags() {
				s.index.strayRules["@"+tag] = append(s.index.strayRules["@"+tag], sec)
			}
		}
	}
}

func (s *Sheet) indexScenarios() {
	x := &s.index
	x.scenarios, x.named, x.unlisted = map[*lockfile.Criterion][]*item{}, map[string][]*item{}, map[string][]*item{}
	for i, it := range s.scenarios() {
		it.order, x.scenarios[it.criterion] = i, append(x.scenarios[it.criterion], it)
		x.noteName(it)
		if it.entry == nil || it.entry.Own {
			x.unlisted[it.Digest()] = append(x.unlisted[it.Digest()], it)
		}
	}
}

func (x *sheetIndex) noteName(it *item) { x.named[it.Name] = append(x.named[it.Name], it) }

// firstNamed gives a scenario of a name that fits, or nil.
func (x *sheetIndex) firstNamed(name string, fits func(*item) bool) *item {
	return first(x.named[name], func(it *item) bool {
		return it.section != nil && it.Role == featuretext.Scenario && it.Name == name && fits(it)
	})
}

// assign gives an item to a criterion.
func (x *sheetIndex) assign(it *item, c *lockfile.Criterion) {
	if it.criterion != c && it.Role == featuretext.Scenario {
		x.scenarios[c] = append(x.scenarios[c], it)
	}
	it.criterion = c
}

// assignRule gives a stray rule to a criterion, with what it holds that has none.
func (x *sheetIndex) assignRule(sec *section, c *lockfile.Criterion) {
	sec.criterion, x.sections[c] = c, append(x.sections[c], sec)
	slices.SortStableFunc(x.sections[c], func(a, b *section) int { return a.order - b.order })
	for _, it := range sec.items {
		if it.criterion == nil {
			x.assign(it, c)
		}
	}
}

// scenariosOf lists those that a criterion has before it is woven, in order.
func (x *sheetIndex) scenariosOf(c *lockfile.Criterion) []*item {
	own := slices.DeleteFunc(slices.Clone(x.scenarios[c]), func(it *item) bool { return it.criterion != c })
	slices.SortFunc(own, func(a, b *item) int { return a.order - b.order })
	return slices.Compact(own)
}

// first gives nil if none fits.
func first[T any](list []*T, fits func(*T) bool) *T {
	if at := slices.IndexFunc(list, fits); at >= 0 {
		return list[at]
	}
	return nil
}
