package merge

import (
	"slices"

	"github.com/qagen/qagen/internal/lockfile"
)

// displaced gives the untouched scenarios that go under [Options.Adopt]: those of an earlier
// meaning, and those that have no obligation left once the proposals have taken theirs.
func (w *criterionWeave) displaced() []*item {
	taken := map[string]bool{}
	for _, p := range w.proposals {
		for _, checks := range p.rows {
			for i, check := range checks {
				// A writer's own columns are no made-up values, which a later run would follow.
				o, _ := w.today.Obligation(check.Signature)
				checks[i].Detail, taken[check.Signature] = o.Detail, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(w.items), func(it *item) bool {
		switch {
		case !it.untouched:
			return true
		case it.entry.Reading != w.criterion.Reading && !w.today.IsOperation:
			return false
		}
		return it.entry.Suggested || it.giveUp(func(check lockfile.Check) bool { return taken[check.Signature] })
	})
}

// keepsAdopted tells whether an untouched adopted scenario stays. It does not give way to a larger
// outline or a lower level, and loses only the rows that are waived or no longer true.
func (w *criterionWeave) keepsAdopted(it *item) bool {
	if w.relaid && !it.section.isRule() {
		it.AddTag(w.criterion.ID)
	}
	return it.giveUp(func(check lockfile.Check) bool {
		o, holds := w.today.Obligation(check.Signature)
		return holds && o.Detail != check.Detail || w.isWaived(check)
	})
}

// giveUp takes checks from an untouched scenario, with their rows. If that
// would leave none, it changes nothing and reports false.
func (it *item) giveUp(goes func(lockfile.Check) bool) (stays bool) {
	left := slices.DeleteFunc(slices.Clone(it.entry.Checks), goes)
	if len(left) == 0 || len(left) == len(it.entry.Checks) {
		return len(left) > 0
	}
	var keep []bool
	rows := rowsOf(left)
	for _, row := range it.Rows() {
		keep = append(keep, rows[row])
	}
	it.Part = it.WithRows(keep)
	it.entry.Checks, it.entry.Seal, it.entry.Prints = left, it.Seal(it.criterion.ID), it.Prints()
	return true
}
