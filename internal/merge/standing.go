package merge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// Standing is what is known of one scenario in a sheet.
type Standing struct {
	Line int
	Name string
	// Digest is that of its text as it stands.
	Digest string
	// Entry is nil for a person's own scenario that the lock does not list.
	Entry *lockfile.Scenario
	// Criterion is nil if it has none of the lock's.
	Criterion *lockfile.Criterion
	Untouched bool
	// Backgrounds are the digests of those above it that a person edited, added or deleted, and has not accepted.
	Backgrounds []string
	// Stale says why a person must look at it again, or is empty.
	Stale string
	// Outdated says why an untouched one must be generated again, or is empty.
	Outdated string
	// Checks are those that it has a row for, and that still hold.
	Checks []lockfile.Check
}

// Deletion is a generated scenario, or some rows of one, that a person deleted.
type Deletion struct {
	Entry     *lockfile.Scenario
	Criterion *lockfile.Criterion
	// Checks are those that went with it, and still hold.
	Checks []lockfile.Check
}

// Standings lists the scenarios in order. With the suite that the sheet is part of, a
// check holds if the plan has it. Without one, all do.
func (s *Sheet) Standings(suite *Suite) []Standing {
	scenarios, backgrounds := s.scenarios(), s.ownBackgrounds()
	standings := make([]Standing, 0, len(scenarios))
	for _, it := range scenarios {
		standing := Standing{Line: it.Line, Name: it.Name, Digest: it.Digest(), Entry: it.entry, Criterion: it.criterion, Untouched: it.untouched}
		standing.Backgrounds = slices.DeleteFunc(slices.Clone(backgrounds[it]), func(digest string) bool { return slices.Contains(s.Lock.Feature.Accepted, digest) })
		if it.entry != nil {
			standing.Checks = withoutChecks(suite.holding(it.criterion, it.entry.Checks), it.deletedChecks())
		}
		if it.isStale() {
			standing.Stale = fmt.Sprintf("%s has changed since the scenario was written", it.criterion.ID)
			if it.criterion.Gone {
				standing.Stale = fmt.Sprintf("its criterion has gone: %q", it.criterion.Text)
			}
		}
		if it.untouched && suite != nil {
			standing.Outdated = outdatedBecause(it, suite.today[it.criterion])
		}
		standings = append(standings, standing)
	}
	return standings
}

func outdatedBecause(it *item, now *identity.Criterion) string {
	if now == nil {
		return fmt.Sprintf("its criterion has gone: %q", it.criterion.Text)
	}
	changed := it.entry.Reading != it.criterion.Reading
	if now.IsOperation {
		changed = slices.ContainsFunc(it.entry.Checks, func(check lockfile.Check) bool {
			o, holds := now.Obligation(check.Signature)
			return holds && o.Detail != check.Detail || !holds && changed
		})
	}
	if changed {
		return now.ID + " has changed since the scenario was generated"
	}
	return ""
}

// Deletions leaves out those of which no check holds, as [Sheet.Standings] judges that.
func (s *Sheet) Deletions(suite *Suite) []Deletion {
	rows := map[*lockfile.Scenario][]lockfile.Check{}
	for _, it := range s.scenarios() {
		if deleted := it.deletedChecks(); deleted != nil {
			rows[it.entry] = deleted
		}
	}
	var deletions []Deletion
	for _, c := range s.Lock.Criteria {
		for _, entry := range c.Scenarios {
			checks := rows[entry]
			if entry.Deleted {
				checks = entry.Checks
			}
			if checks = suite.holding(c, checks); !c.Gone && (len(checks) > 0 || entry.Deleted && entry.Suggested) {
				deletions = append(deletions, Deletion{Entry: entry, Criterion: c, Checks: checks})
			}
		}
	}
	return deletions
}

// Reason says why all of a deletion is waived, or is empty. Loose has more reasons, by obligation ID.
func (d Deletion) Reason(loose map[string]string) string {
	var reason string
	for _, check := range d.Checks {
		if reason = d.Criterion.Reason(check.Signature); reason == "" {
			if reason = loose[check.Obligation]; reason == "" {
				return ""
			}
		}
	}
	return reason
}

// holding gives a copy of the checks that the plan has, in its order, and each obligation once.
func (s *Suite) holding(c *lockfile.Criterion, checks []lockfile.Check) []lockfile.Check {
	holding := slices.Clone(checks)
	if s == nil || len(checks) == 0 {
		return holding
	}
	now := s.today[c]
	holding = slices.DeleteFunc(holding, func(check lockfile.Check) bool { return now.Place(check.Signature) < 0 })
	slices.SortStableFunc(holding, func(a, b lockfile.Check) int { return now.Place(a.Signature) - now.Place(b.Signature) })
	return slices.CompactFunc(holding, func(a, b lockfile.Check) bool { return a.Signature == b.Signature })
}

// Waived gives the reasons of the sheet's waivers, by obligation ID. The suite may be nil.
func (s *Sheet) Waived(suite *Suite) map[string]string {
	reasons := map[string]string{}
	for _, c := range s.Lock.Criteria {
		if len(c.Waivers) == 0 {
			continue
		}
		note := func(id, signature string) {
			if reason := c.Reason(signature); reason != "" && id != "" {
				reasons[id] = reason
			}
		}
		if suite != nil {
			for _, o := range cmp.Or(suite.today[c], &identity.Criterion{}).Obligations {
				note(o.ID, o.Signature)
			}
			continue
		}
		for _, waiver := range c.Waivers {
			note(waiver.Obligation, waiver.Signature)
		}
		for _, entry := range c.Scenarios {
			for _, check := range entry.Checks {
				note(check.Obligation, check.Signature)
			}
		}
	}
	return reasons
}

// BackgroundLine is that of the feature's Background, or 0.
func (s *Sheet) BackgroundLine() int {
	if s.background == nil {
		return 0
	}
	return s.background.Line
}
