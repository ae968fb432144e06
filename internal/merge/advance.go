package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// outdated is the Reading of an edited scenario whose own obligation changed.
const outdated = "outdated"

// advance moves the locks and the tags on to the plan.
func (s *Suite) advance(ctx context.Context) error {
	taken := map[string]bool{}
	for _, r := range s.requirements {
		taken[r.ID] = true
		for _, c := range r.Criteria {
			taken[c.ID] = true
		}
	}
	everywhere, within := map[string]string{}, make([]map[string]string, len(s.Sheets))
	for i, sheet := range s.Sheets {
		within[i] = s.newIDs(sheet, taken)
		for old, now := range within[i] {
			everywhere[old] = cmp.Or(everywhere[old], now)
		}
	}
	for i, sheet := range s.Sheets {
		rename := func(tag string) string { return cmp.Or(within[i][tag], everywhere[tag], tag) }
		for _, part := range sheet.parts() {
			part.Retag(rename)
		}
		sheet.Lock.Feature.Requirement = rename(sheet.Lock.Feature.Requirement)
		sheet.forgetDeletions(s.replaced)
		before := map[*lockfile.Criterion]string{}
		for _, c := range sheet.Lock.Criteria {
			if err := ctx.Err(); err != nil {
				return err
			}
			before[c], c.ID = c.Current(), rename(c.ID)
			sheet.advanceCriterion(c, s.today[c])
		}
		for _, it := range sheet.scenarios() {
			switch {
			case it.entry == nil || it.entry.Own:
				sheet.watchOwn(it, before)
			case !it.untouched && s.today[it.criterion] != nil && s.today[it.criterion].IsOperation:
				watchRequest(it, before[it.criterion], s.today[it.criterion])
			}
		}
	}
	return nil
}

// newIDs gives today's ID for each in the lock. One that has gone must not pass for
// the criterion that took its number, so it becomes "was-" and that.
func (s *Suite) newIDs(sheet *Sheet, taken map[string]bool) map[string]string {
	ids, locked := map[string]string{}, map[string]bool{}
	for _, c := range sheet.Lock.Criteria {
		locked[c.ID] = true
	}
	retire := func(id string) string {
		if !taken[id] {
			return id
		}
		free := "was-" + id
		for n := 2; taken[free] || locked[free]; n++ {
			free = fmt.Sprintf("was-%s-%d", id, n)
		}
		return free
	}
	for _, c := range sheet.Lock.Criteria {
		if now := s.today[c]; now != nil {
			ids[c.ID] = now.ID
		} else {
			ids[c.ID] = retire(c.ID)
		}
	}
	if old := sheet.Lock.Feature.Requirement; sheet.requirement != nil {
		ids[old] = sheet.requirement.ID
	} else if ids[old] == "" {
		ids[old] = retire(old)
	}
	return ids
}

func (s *Sheet) advanceCriterion(c *lockfile.Criterion, now *identity.Criterion) {
	if c.Gone = now == nil; c.Gone {
		return
	}
	s.followMeaning(c, now)
	c.ID, c.Text, c.Shape = now.ID, now.Text, now.Shape
	for _, entry := range c.Scenarios {
		for i, check := range entry.Checks {
			o, _ := now.Obligation(check.Signature)
			entry.Checks[i].Obligation = cmp.Or(o.ID, check.Obligation)
		}
	}
	for i, waiver := range c.Waivers {
		o, _ := now.Obligation(waiver.Signature)
		c.Waivers[i].Obligation = cmp.Or(o.ID, waiver.Obligation)
	}
}

// watchOwn lists a person's scenario once its criterion changes. Until then the lock
// need not know it, and so does not change when one is added.
func (s *Sheet) watchOwn(it *item, before map[*lockfile.Criterion]string) {
	at := slices.IndexFunc(it.tagged, func(c *lockfile.Criterion) bool { return before[c] != c.Current() && before[c] != "gone" })
	if it.entry != nil {
		if slices.Contains(it.tagged, it.criterion) && (at < 0 || it.tagged[at] == it.criterion || it.isStale()) {
			return
		}
		s.unlist(it.criterion, func(entry *lockfile.Scenario) bool { return entry == it.entry })
		if it.entry, it.criterion = nil, nil; len(it.tagged) > 0 {
			it.criterion = it.tagged[0]
		}
	}
	if at >= 0 {
		c := it.tagged[at]
		id := "S-" + identity.Digest(10, c.Key, it.Digest())
		it.criterion, it.entry = c, s.list(c, &lockfile.Scenario{ID: id, Name: it.Name, Seal: it.Digest(), Prints: it.Prints(), Reading: before[c], Own: true})
	}
}

// watchRequest judges an edited scenario of an operation by its own obligations,
// since most changes to an operation concern other fields.
func watchRequest(it *item, before string, now *identity.Criterion) {
	allHold := true
	for i, check := range it.entry.Checks {
		o, holds := now.Obligation(check.Signature)
		if allHold = allHold && holds; holds && o.Detail != check.Detail {
			it.entry.Reading, it.entry.Checks[i].Detail = outdated, o.Detail
		}
	}
	if allHold && it.entry.Reading == before {
		it.entry.Reading = it.criterion.Current()
	}
}

func (it *item) isStale() bool {
	return it.entry != nil && !it.untouched && it.entry.Reading != it.criterion.Current()
}
