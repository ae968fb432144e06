package merge

import (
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
	rule := w.reclaimRule()
	items := w.sheet.scenarios()
	for _, p := range unlisted {
		digest := p.Digest()
		at := slices.IndexFunc(items, func(it *item) bool {
			return (it.entry == nil || it.entry.Own) && (it.criterion == nil || it.criterion == c) && it.Digest() == digest
		})
		if at < 0 && rule != nil { // Under the very rule that is generated, a namesake is an edited copy.
			at = slices.IndexFunc(items, func(it *item) bool { return it.entry == nil && it.Name == p.Name && slices.Contains(rule.items, it) })
		}
		if at < 0 {
			continue
		}
		it := items[at]
		c.Scenarios = slices.DeleteFunc(c.Scenarios, func(entry *lockfile.Scenario) bool { return entry == it.entry })
		it.criterion, it.entry = c, p.entry(w.sheet.freeID(p.id), c)
		c.Scenarios, it.untouched = append(c.Scenarios, it.entry), it.Seal(c.ID) == it.entry.Seal
	}
}

// reclaimRule gives the criterion a rule that the lock does not know, if that has its text or its tag.
// It returns the criterion's rule if that has the generated text.
func (w *criterionWeave) reclaimRule() *section {
	if w.heading == nil {
		return nil
	}
	c, sections, digest := w.criterion, w.sheet.sections, w.heading.Digest()
	at := slices.IndexFunc(sections, func(sec *section) bool { return sec.isRule() && sec.criterion == c })
	if at < 0 {
		at = slices.IndexFunc(sections, func(sec *section) bool { return sec.isRule() && sec.criterion == nil && sec.heading.Digest() == digest })
	}
	if at < 0 {
		at = slices.IndexFunc(sections, func(sec *section) bool {
			return sec.isRule() && sec.criterion == nil && slices.Contains(sec.heading.Tags(), c.ID)
		})
	}
	if at < 0 {
		return nil
	}
	sec := sections[at]
	if sec.criterion == nil {
		sec.criterion, sec.ours, c.Heading = c, true, w.heading.Seal(c.ID)
		sec.heading.AddTag(c.ID)
		for _, it := range sec.items {
			if it.criterion == nil {
				it.criterion = c
			}
		}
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
	others := slices.DeleteFunc(w.sheet.scenarios(), func(it *item) bool { return it == forerunner })
	// One run's scenarios have their names apart already. An adopted one is from another run.
	isApart := func(it *item) bool {
		return it.untouched && (!w.options.Adopt && !it.entry.Adopted || !slices.Contains(it.criterion.Scenarios, it.entry))
	}
	if !slices.ContainsFunc(others, func(it *item) bool { return it.Name == part.Name && !isApart(it) }) {
		return part
	}
	for n := 2; ; n++ {
		suffix := fmt.Sprintf(" (%d)", n)
		if !slices.ContainsFunc(others, func(it *item) bool { return it.Name == part.Name+suffix }) {
			return part.WithSuffix(suffix)
		}
	}
}
