package merge

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// Relock mends what is left of a lock, which may be nothing, so that it fits a file again.
// The file is nil if it was deleted, and the draft is nil if the requirement has gone. A scenario that
// differs from both the lock and the draft counts as a person's, so no work can be lost.
// It gives the number of the draft's scenarios that the lock still does not list, and fails only when the context ends.
func Relock(ctx context.Context, lock *lockfile.Lock, file *featuretext.File, d *Draft) (unlisted int, err error) {
	file = cmp.Or(file, &featuretext.File{})
	present := map[string]*featuretext.Part{}
	for _, part := range file.Parts {
		present[part.Digest()] = part
	}
	var planned []*identity.Criterion
	if d != nil {
		planned = d.requirement.Criteria
		mendHead(&lock.Feature, d, present)
	}
	chooseSides(lock, planned, present)
	sheet, guessed := &Sheet{Lock: lock}, map[*lockfile.Scenario]bool{}
	added := map[*lockfile.Criterion]bool{}
	known := match(ctx, []*Sheet{{Lock: lock}}, requirementsOf(d), nil)
	for _, now := range planned {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		c := known.recorded[now]
		if c == nil {
			c = newCriterion(now)
			sheet.adopt(c)
			added[c] = true
		}
		if heading := d.headings[now.ID]; heading != nil && (c.Heading == "" || present[heading.Digest()] != nil) {
			c.Heading, c.Caption = heading.Seal(now.ID), captionLength(heading)
			// The file may be older than the document's numbering.
			if rule := present[heading.Digest()]; rule != nil && len(rule.Tags()) == 1 {
				c.ID = rule.Tags()[0]
			}
		}
		listed := signaturesOf(c.Scenarios...)
		for _, p := range d.proposals[now.ID] {
			if !slices.ContainsFunc(p.checks(), func(check lockfile.Check) bool { return listed[check.Signature] }) && !p.suggested {
				entry := sheet.list(c, p.entry(c))
				entry.Seal, guessed[entry] = p.Seal(now.ID), true
				maps.Copy(listed, signaturesOf(entry))
			}
		}
		for _, stray := range lock.Strays {
			if o, _ := now.Obligation(stray.Signature); stray.Of == c.Key || stray.Obligation != "" && o.ID == stray.Obligation {
				c.Waive(stray)
			}
		}
	}
	opened, err := Open(ctx, "", lock, file)
	if err != nil {
		return 0, err
	}
	holders := map[string]int{}
	for _, c := range lock.Criteria {
		holders[c.ID]++
		live := signaturesOf(slices.DeleteFunc(slices.Clone(c.Scenarios), func(entry *lockfile.Scenario) bool { return entry.Deleted })...)
		c.Scenarios = slices.DeleteFunc(c.Scenarios, func(entry *lockfile.Scenario) bool {
			if entry.Deleted && guessed[entry] && slices.ContainsFunc(entry.Checks, func(check lockfile.Check) bool { return c.Reason(check.Signature) == "" }) {
				unlisted++
			}
			return entry.Deleted && (guessed[entry] || slices.ContainsFunc(entry.Checks, func(check lockfile.Check) bool { return live[check.Signature] }))
		})
	}
	// A criterion that the file knows nothing of may be new, and its ID still another's.
	lock.Criteria = slices.DeleteFunc(lock.Criteria, func(c *lockfile.Criterion) bool {
		return added[c] && len(c.Scenarios)+len(c.Waivers) == 0 && holders[c.ID] > 1
	})
	if opened.background == nil && d != nil && lock.Feature.Background != "" && len(added) > 0 {
		lock.Feature.Background = ""
	}
	return unlisted, nil
}

func requirementsOf(d *Draft) []*identity.Requirement {
	if d == nil {
		return nil
	}
	return []*identity.Requirement{d.requirement}
}

func mendHead(feature *lockfile.Feature, d *Draft, present map[string]*featuretext.Part) {
	if feature.Requirement == "" {
		feature.Requirement = d.requirement.ID
		if header := present[d.header.Digest()]; header != nil && len(header.Tags()) == len(d.header.Tags()) && len(header.Tags()) > 0 {
			feature.Requirement = header.Tags()[0]
		}
	}
	if present[featuretext.DigestOf(feature.Heading)] == nil {
		feature.Heading = d.header.Seal(d.requirement.ID)
	}
	if d.background != nil && present[featuretext.DigestOf(feature.Background)] == nil {
		feature.Background = d.background.Seal("")
	}
}

// chooseSides keeps one of each entry that both sides of a merge have: the one that
// the document and the file bear out, and of those an accepted one.
func chooseSides(lock *lockfile.Lock, planned []*identity.Criterion, present map[string]*featuretext.Part) {
	fit := func(c *lockfile.Criterion) float64 {
		return points(present[featuretext.DigestOf(c.Heading)] != nil, 4) +
			points(slices.ContainsFunc(planned, func(now *identity.Criterion) bool { return now.Text == c.Text }), 2) +
			points(slices.ContainsFunc(planned, func(now *identity.Criterion) bool { return now.Text == c.Text && now.ID == c.ID }), 1)
	}
	lock.Criteria = distinct(lock.Criteria, func(c *lockfile.Criterion) string { return c.Key }, func(kept, other *lockfile.Criterion) {
		if fit(other) > fit(kept) {
			other.Scenarios, other.Waivers = kept.Scenarios, kept.Waivers
			*kept = *other
		}
	})
	for _, c := range lock.Criteria {
		fit := func(entry *lockfile.Scenario) float64 {
			return points(present[featuretext.DigestOf(entry.Seal)] != nil, 4) + points(entry.Reading == c.Current(), 2) + points(entry.Accepted != "", 1)
		}
		c.Scenarios = distinct(c.Scenarios, func(entry *lockfile.Scenario) string { return entry.ID }, func(kept, other *lockfile.Scenario) {
			if fit(other) > fit(kept) {
				*kept = *other
			}
		})
	}
}

func distinct[T any](entries []*T, key func(*T) string, settle func(kept, other *T)) []*T {
	first := map[string]*T{}
	return slices.DeleteFunc(entries, func(entry *T) bool {
		kept, repeated := first[key(entry)]
		if repeated {
			settle(kept, entry)
		} else {
			first[key(entry)] = entry
		}
		return repeated
	})
}
