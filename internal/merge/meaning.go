package merge

import (
	"slices"

	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// Lapse is a waiver that ended because its criterion changed.
type Lapse struct {
	// Criterion is today's ID.
	Criterion, Reason string
}

// Slip is a change to a criterion that was taken for a typo.
type Slip struct {
	Criterion string
	identity.Typo
}

// followMeaning gives a criterion a new reading if it means something else now, and ends the waivers that were for the old one.
func (s *Sheet) followMeaning(c *lockfile.Criterion, now *identity.Criterion) {
	var typos []identity.Typo
	same := c.Shape == now.Shape && (c.Text == now.Text || !now.IsOperation)
	if same && c.Text != now.Text {
		typos, same = identity.Typos(c.Text, now.Text)
	}
	for _, typo := range typos {
		s.Slips = append(s.Slips, Slip{now.ID, typo})
	}
	if same {
		return
	}
	c.Reading = now.Reading()
	earlier := len(s.Lapses)
	c.Waivers = slices.DeleteFunc(c.Waivers, func(w lockfile.Waiver) bool {
		// Outside an API a signature does not say what is tested: all plain statements have the same.
		o, exists := now.Obligation(w.Signature)
		if exists && (now.IsOperation || o.Probes && identity.SameButForNumbers(c.Text, now.Text)) {
			return false
		}
		if lapse := (Lapse{now.ID, w.Reason}); !slices.Contains(s.Lapses[earlier:], lapse) {
			s.Lapses = append(s.Lapses, lapse)
		}
		return true
	})
}

// forgetDeletions is for the criteria whose ID an unrelated one has taken.
func (s *Sheet) forgetDeletions(replaced map[*lockfile.Criterion]bool) {
	for _, c := range s.Lock.Criteria {
		if replaced[c] {
			s.unlist(c, func(entry *lockfile.Scenario) bool { return entry.Deleted })
		}
	}
	for _, it := range s.scenarios() {
		if replaced[it.criterion] && it.entry != nil {
			it.entry.Checks = withoutChecks(it.entry.Checks, it.deletedChecks())
		}
	}
}
