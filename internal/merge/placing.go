package merge

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
)

// incoming gives what is left of each proposal, or nil.
func (w *criterionWeave) incoming() []*proposal {
	listed := w.listed()
	incoming := make([]*proposal, len(w.proposals))
	for i, p := range w.proposals {
		left, found := p.only(func(check lockfile.Check) bool { return !listed[check.Signature] && !w.isWaived(check) })
		// A model has other ideas each time, so a criterion takes some once for each reading.
		if found || p.suggested && w.criterion.Reason(lockfile.Everything) == "" && !slices.ContainsFunc(w.criterion.Scenarios, func(entry *lockfile.Scenario) bool {
			return entry.Suggested && (entry.Reading == w.criterion.Reading || entry.Name == p.Name || featuretext.Likeness(entry.Prints, p.Prints()) >= 0.5)
		}) {
			incoming[i] = &left
		}
	}
	return incoming
}

// place puts each incoming scenario where its forerunner stood, or else behind the one
// generated before it. It gives back the outgoing ones that have no successor.
func (w *criterionWeave) place(outgoing []*item) []*item {
	incoming := w.incoming()
	slots, outgoing := w.forerunners(incoming, outgoing)
	// kin has, for each proposal, the items that share an obligation with it, or did before they were replaced.
	kin := make([][]*item, len(w.proposals))
	noteKin := func(it *item) {
		for _, i := range w.kinOf(it.entry) {
			kin[i] = append(kin[i], it)
		}
	}
	for _, it := range w.items {
		noteKin(it)
	}
	var previous *item
	for i, p := range incoming {
		it := slots[i]
		if p != nil {
			p.Part = w.namedApart(p.Part, it)
		}
		switch {
		case it != nil:
			w.replace(it, *p)
			noteKin(it)
		case p != nil:
			it = &item{Part: p.Part, criterion: w.criterion, entry: w.list(*p), untouched: true}
			w.insert(it, cmp.Or(w.proposals[i].lastOverlapping(kin[i]), previous))
		default:
			it = cmp.Or(w.proposals[i].lastOverlapping(kin[i]), previous)
		}
		previous = it
	}
	w.sortEntries()
	return outgoing
}

// forerunners gives each incoming scenario the first outgoing one that shares an obligation
// with it, or else any, or else nil. It also gives the outgoing ones that are left.
func (w *criterionWeave) forerunners(incoming []*proposal, outgoing []*item) (slots, left []*item) {
	slots = make([]*item, len(incoming))
	related, taken := make([][]*item, len(incoming)), map[*item]bool{}
	for _, it := range outgoing {
		for _, i := range w.kinOf(it.entry) {
			related[i] = append(related[i], it)
		}
	}
	for i, p := range incoming {
		if p != nil {
			slots[i] = first(related[i], func(it *item) bool { return !taken[it] && p.overlaps(it.entry) })
			taken[slots[i]] = true
		}
	}
	left = slices.DeleteFunc(outgoing, func(it *item) bool { return taken[it] })
	for i, p := range incoming {
		if p != nil && slots[i] == nil && len(left) > 0 {
			slots[i], left = left[0], left[1:]
		}
	}
	return slots, left
}

// list marks no scenario of an operation as adopted, since its words are the rules'.
func (w *criterionWeave) list(p proposal) *lockfile.Scenario {
	entry := p.entry(w.criterion)
	entry.Adopted = w.options.Adopt && !w.today.IsOperation
	return w.sheet.list(w.criterion, entry)
}

// lastOverlapping gives the last in the sheet of the items that share an obligation with the proposal, or nil.
func (p proposal) lastOverlapping(items []*item) (last *item) {
	for _, it := range items {
		if (last == nil || it.order > last.order) && p.overlaps(it.entry) {
			last = it
		}
	}
	return last
}

func (w *criterionWeave) replace(it *item, p proposal) {
	c, old := w.criterion, it.entry
	if p.overlaps(old) {
		p.id = old.ID
	}
	it.entry = w.list(p)
	if it.entry.Seal == old.Seal && !w.relaid {
		return
	}
	tagged := slices.Contains(it.Tags(), c.ID)
	it.Replace(p.Part)
	w.sheet.index.noteName(it)
	if sec := it.section; tagged && (!sec.isRule() || sec.criterion != c) {
		it.AddTag(c.ID)
	}
}

// sortEntries keeps the lock in the order of generation, whatever a person does to the file.
func (w *criterionWeave) sortEntries() {
	ranks := map[*lockfile.Scenario]int{}
	for _, entry := range w.criterion.Scenarios {
		if kin := w.kinOf(entry); len(kin) > 0 {
			ranks[entry] = kin[0] - len(w.proposals)
		}
	}
	slices.SortStableFunc(w.criterion.Scenarios, func(a, b *lockfile.Scenario) int { return ranks[a] - ranks[b] })
}
