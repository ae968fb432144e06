package suite

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
)

// Selection says what a decision is about, as the locks knew it at the last [Write].
type Selection struct {
	// IDs are those of scenarios, criteria, requirements or obligations. One that
	// selects nothing is an error, and then nothing is changed.
	IDs []string
	// All selects everything that waits for the decision.
	All bool
}

// Decision is one thing that was decided on.
type Decision struct {
	// Path is the feature's, relative to the folder. It is empty for an obligation that no lock lists.
	Path string `json:"path,omitempty"`
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// Accept confirms stale scenarios for their criteria as they are now. An edited
// scenario that is named is confirmed too: until it is edited again, it counts for
// what it was generated for, whatever its words. So is a Background that a person
// edited, added or deleted above a scenario that is named. It changes only locks.
func Accept(ctx context.Context, dir string, which Selection) ([]Decision, error) {
	return decide(ctx, dir, which, "nothing is stale or newly edited under %s; if the requirements have changed, generate first", func(d *desk) {
		for _, sheet := range d.sheets {
			var backgrounds []string
			for _, s := range sheet.Standings(nil) {
				if s.Entry == nil || s.Criterion == nil {
					continue
				}
				ids := []string{s.Entry.ID, s.Criterion.ID, sheet.Lock.Feature.Requirement}
				if len(s.Backgrounds) > 0 && !s.Entry.Own && d.names(ids...) {
					backgrounds = append(backgrounds, s.Backgrounds...)
				}
				unconfirmed := !s.Untouched && !s.Entry.Own && s.Entry.Accepted != s.Digest
				if s.Stale != "" && d.selects(ids...) || unconfirmed && d.names(ids...) {
					s.Entry.Reading, s.Entry.Accepted = s.Criterion.Current(), s.Digest
					d.decided(sheet, s.Entry.ID, s.Name)
				}
			}
			if feature := sheet.Lock.Feature; feature.StaleBackground && d.selects(feature.Requirement) || len(backgrounds) > 0 {
				sheet.AcceptBackgrounds(backgrounds)
				d.decided(sheet, feature.Requirement, "Background")
			}
		}
	})
}

var obligationID = lazy.Regexp(`^O-[0-9a-f]{10}$`)

// Waive records why obligations are left out. All selects those that were deleted and have no
// reason yet. The ID of an outline stands for its deleted rows, if it has any. The next [Write]
// takes out an untouched scenario that is waived. It changes only locks.
func Waive(ctx context.Context, dir string, which Selection, reason string) ([]Decision, error) {
	if reason = strings.TrimSpace(reason); reason == "" {
		return nil, errors.New("a waiver needs a reason")
	}
	return decide(ctx, dir, which, "no lock lists %s as an obligation, a generated scenario, a criterion or a requirement", func(d *desk) {
		for _, sheet := range d.sheets {
			deletions := map[*lockfile.Scenario]merge.Deletion{}
			for _, deletion := range sheet.Deletions(nil) {
				deletions[deletion.Entry] = deletion
			}
			for _, c := range sheet.Lock.Criteria {
				if !c.Gone && d.names(c.ID, sheet.Lock.Feature.Requirement) {
					c.Waive(lockfile.Waiver{Signature: lockfile.Everything, Reason: reason})
					d.decided(sheet, c.ID, c.Text)
				}
				for _, entry := range c.Scenarios {
					checks := d.checksToWaive(entry, deletions[entry])
					for _, check := range checks {
						c.Waive(lockfile.Waiver{Signature: check.Signature, Obligation: check.Obligation, Scenario: entry.ID, Reason: reason})
					}
					if len(checks) > 0 {
						d.decided(sheet, entry.ID, entry.Name)
					}
				}
			}
		}
		for _, id := range d.IDs {
			if !d.used[id] && obligationID.MatchString(id) && d.names(id) {
				d.loose[id], d.decisions = reason, append(d.decisions, Decision{ID: id})
			}
		}
	})
}

func (d *desk) checksToWaive(entry *lockfile.Scenario, deletion merge.Deletion) []lockfile.Check {
	checks := slices.DeleteFunc(slices.Clone(entry.Checks), func(check lockfile.Check) bool { return !d.names(check.Obligation) })
	switch {
	case len(deletion.Checks) > 0 && (d.names(entry.ID) || d.All && deletion.Reason(d.loose) == ""):
		return append(checks, slices.DeleteFunc(deletion.Checks, func(check lockfile.Check) bool {
			return !d.names(entry.ID) && deletion.Criterion.Reason(check.Signature) != ""
		})...)
	case len(entry.Checks) > 0 && d.names(entry.ID):
		return entry.Checks
	}
	return checks
}

// Unwaive takes waivers back. A deleted scenario stays deleted, and is a gap again.
func Unwaive(ctx context.Context, dir string, which Selection) ([]Decision, error) {
	return decide(ctx, dir, which, "nothing is waived under %s", func(d *desk) {
		for _, sheet := range d.sheets {
			for _, c := range sheet.Lock.Criteria {
				c.Waivers = slices.DeleteFunc(c.Waivers, func(w lockfile.Waiver) bool {
					ids := []string{w.Obligation, c.ID, sheet.Lock.Feature.Requirement, w.Scenario}
					for _, entry := range c.Scenarios {
						if entry.Has(w.Signature) {
							ids = append(ids, entry.ID)
						}
					}
					if !d.selects(ids...) {
						return false
					}
					d.decided(sheet, slices.DeleteFunc(ids, func(id string) bool { return id == "" })[0], w.Reason)
					return true
				})
			}
		}
		for _, id := range slices.Sorted(maps.Keys(d.loose)) {
			if d.selects(id) {
				d.decisions = append(d.decisions, Decision{ID: id, Name: d.loose[id]})
				delete(d.loose, id)
			}
		}
	})
}

// Restore forgets that scenarios or rows were deleted, and any waivers of just those, so that
// the next [Write] has them again. It changes only locks.
func Restore(ctx context.Context, dir string, which Selection) ([]Decision, error) {
	return decide(ctx, dir, which, "nothing is deleted under %s", func(d *desk) {
		for _, sheet := range d.sheets {
			for _, deletion := range sheet.Deletions(nil) {
				entry, c := deletion.Entry, deletion.Criterion
				whole := d.selects(entry.ID, c.ID, sheet.Lock.Feature.Requirement)
				checks := slices.DeleteFunc(deletion.Checks, func(check lockfile.Check) bool { return !d.names(check.Obligation) && !whole })
				if !whole && len(checks) == 0 {
					continue
				}
				for _, check := range checks {
					entry.Checks = slices.DeleteFunc(entry.Checks, func(other lockfile.Check) bool { return other == check })
					c.Waivers = slices.DeleteFunc(c.Waivers, func(w lockfile.Waiver) bool { return w.Signature == check.Signature })
					delete(d.loose, check.Obligation)
				}
				c.Scenarios = slices.DeleteFunc(c.Scenarios, func(other *lockfile.Scenario) bool { return other == entry && entry.Deleted && len(entry.Checks) == 0 })
				d.decided(sheet, entry.ID, entry.Name)
			}
		}
	})
}
