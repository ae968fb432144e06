package merge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lockfile"
)

// reclaim lists what the file already has of the proposals and the lock lacks, as when that lost its last lines.
func (w *criterionWeave) reclaim() {
	c, listed := w.criterion, w.listed()
	unlisted := slices.DeleteFunc(slices.Clone(w.proposals), func(p proposal) bool {
		return p.suggested || slices.ContainsFunc(p.checks(), func(check lockfile.Check) bool { return listed[check.Signature] || w.isWaived(check) })
	})
	if len(unlisted) == 0 {
		return
	}
	rule, index := w.reclaimRule(), &w.sheet.index
	for _, p := range unlisted {
		var it *item
		if len(index.unlisted) > 0 {
			it = first(index.unlisted[p.Digest()], func(it *item) bool {
				return (it.entry == nil || it.entry.Own) && (it.criterion == nil || it.criterion == c)
			})
		}
		if it == nil && rule != nil { // Under the very rule that is generated, a namesake is an edited copy.
			it = index.firstNamed(p.Name, func(it *item) bool { return it.entry == nil && it.section == rule })
		}
		if it == nil {
			continue
		}
		if it.entry != nil {
			w.sheet.unlist(c, func(entry *lockfile.Scenario) bool { return entry == it.entry })
		}
		index.assign(it, c)
		it.entry = w.sheet.list(c, p.entry(c))
		it.untouched = it.Seal(c.ID) == it.entry.Seal
	}
}

// reclaimRule gives the criterion a rule that the lock does not know, if that has its text or its tag.
// It returns the criterion's rule if that has the generated text.
func (w *criterionWeave) reclaimRule() *section {
	if w.heading == nil {
		return nil
	}
	c, index, digest := w.criterion, &w.sheet.index, w.heading.Digest()
	isStray := func(sec *section) bool { return sec.isRule() && sec.criterion == nil }
	sec := cmp.Or(first(index.sections[c], (*section).isRule), first(index.strayRules[digest], isStray), first(index.strayRules["@"+c.ID], isStray))
	if sec == nil {
		return nil
	}
	if sec.criterion == nil {
		sec.ours, c.Heading = true, w.heading.Seal(c.ID)
		sec.heading.AddTag(c.ID)
		index.assignRule(sec, c)
	}
	if sec.heading.Digest() != digest {
		return nil
	}
	return sec
}

var numberSuffix = lazy.Regexp(`^ \(\d+\)$`)

// namedApart numbers a scenario whose name one of a person's has, since reports know a scenario
// and its rows by name. The forerunner, which may be nil, is the one that it replaces.
func (w *criterionWeave) namedApart(part *featuretext.Part, forerunner *item) *featuretext.Part {
	// One run's scenarios have their names apart already. An adopted one is from another run.
	isApart := func(it *item) bool {
		return it.untouched && (!w.options.Adopt && !it.entry.Adopted || !slices.Contains(it.criterion.Scenarios, it.entry))
	}
	if w.sheet.index.firstNamed(part.Name, func(it *item) bool { return it != forerunner && !isApart(it) }) == nil {
		return part
	}
	for n := 2; ; n++ {
		suffix := fmt.Sprintf(" (%d)", n)
		if w.sheet.index.firstNamed(part.Name+suffix, func(it *item) bool { return it != forerunner }) == nil {
			return part.WithSuffix(suffix)
		}
	}
}
