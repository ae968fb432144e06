package merge

import (
	"context"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
)

// recognize gives each item the entry that it descends from, and marks the other entries as deleted.
func recognize(ctx context.Context, lock *lockfile.Lock, items []*item) {
	recognizeHeadings(lock, items)
	owner, byDigest := map[*lockfile.Scenario]*lockfile.Criterion{}, map[string][]*lockfile.Scenario{}
	var entries []*lockfile.Scenario
	for _, c := range lock.Criteria {
		for _, entry := range c.Scenarios {
			digest := featuretext.DigestOf(entry.Seal)
			owner[entry], byDigest[digest], entries = c, append(byDigest[digest], entry), append(entries, entry)
		}
	}
	found := map[*lockfile.Scenario]bool{}
	take := func(it *item, entry *lockfile.Scenario) {
		it.entry, it.criterion, found[entry] = entry, owner[entry], true
		it.untouched = !entry.Own && it.Seal(it.criterion.ID) == entry.Seal
	}
	items = slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.Role != featuretext.Scenario })

	var pairs []pair[*item, *lockfile.Scenario]
	for _, it := range items {
		for _, entry := range byDigest[it.Digest()] {
			score := points(!entry.Deleted, 4) + points(slices.Contains(it.tagged, owner[entry]), 2) + points(it.Seal(owner[entry].ID) == entry.Seal, 1)
			pairs = append(pairs, pair[*item, *lockfile.Scenario]{it, entry, score})
		}
	}
	pairUp(pairs, take)

	items = slices.DeleteFunc(items, func(it *item) bool { return it.entry != nil })
	entries = slices.DeleteFunc(entries, func(entry *lockfile.Scenario) bool { return found[entry] })
	if len(items) > 0 && len(entries) > 0 {
		recognizeEdited(ctx, items, entries, owner, take)
	}

	for _, c := range lock.Criteria {
		c.Scenarios = slices.DeleteFunc(c.Scenarios, func(entry *lockfile.Scenario) bool {
			entry.Deleted = !found[entry]
			return entry.Deleted && entry.Own
		})
	}
}

func recognizeEdited(ctx context.Context, items []*item, entries []*lockfile.Scenario, owner map[*lockfile.Scenario]*lockfile.Criterion, take func(*item, *lockfile.Scenario)) {
	keysOf := func(name, prints string, criteria ...*lockfile.Criterion) []string {
		keys := append(featuretext.SplitPrints(prints), "named "+name)
		for _, c := range criteria {
			keys = append(keys, "under "+c.Key)
		}
		return keys
	}
	prints, itemKeys := make([]string, len(items)), make([][]string, len(items))
	for i, it := range items {
		prints[i] = it.Prints()
		itemKeys[i] = keysOf(it.Name, prints[i], it.tagged...)
	}
	owners, entryKeys := make([]*lockfile.Criterion, len(entries)), make([][]string, len(entries))
	for i, entry := range entries {
		owners[i], entryKeys[i] = owner[entry], keysOf(entry.Name, entry.Prints, owner[entry])
	}
	pairAlike(ctx, itemKeys, entryKeys,
		func(a, b int) float64 { return kinship(items[a], prints[a], entries[b], owners[b]) },
		func(a, b int) { take(items[a], entries[b]) })
}

// kinship is above 0 where an item may be an edited copy of the entry. A mistake either way
// is safe: the item stays as it is, and the entry is not generated again.
func kinship(it *item, prints string, entry *lockfile.Scenario, of *lockfile.Criterion) float64 {
	likeness, named, near := featuretext.Likeness(prints, entry.Prints), it.Name == entry.Name, slices.Contains(it.tagged, of)
	if named && (near || likeness > 0) || !entry.Deleted && (near && likeness >= 0.5 || likeness >= 0.75) {
		return points(!entry.Deleted, 4) + points(named, 1) + points(near, 1) + likeness
	}
	return 0
}

// recognizeHeadings goes by tag and text, then by tag, then by text. It uses the mark "untouched"
// for the heading that was generated, edited or not.
func recognizeHeadings(lock *lockfile.Lock, items []*item) {
	headings := slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.Role != featuretext.Rule && it.Role != featuretext.Caption })
	ranks, found := map[*lockfile.Criterion]int{}, map[*lockfile.Criterion]bool{}
	for i, c := range lock.Criteria {
		ranks[c] = i
	}
	take := func(it *item, c *lockfile.Criterion) { it.criterion, it.untouched, found[c] = c, true, true }
	var pairs []pair[*item, *lockfile.Criterion]
	for _, it := range headings {
		tagged := slices.Clone(it.tagged)
		slices.SortFunc(tagged, func(a, b *lockfile.Criterion) int { return ranks[a] - ranks[b] })
		for _, c := range tagged {
			if c.Heading != "" {
				pairs = append(pairs, pair[*item, *lockfile.Criterion]{it, c, points(featuretext.DigestOf(c.Heading) == it.Digest(), 1)})
			}
		}
	}
	pairUp(pairs, take)
	pairEqual(slices.DeleteFunc(headings, func(it *item) bool { return it.untouched }),
		slices.DeleteFunc(slices.Clone(lock.Criteria), func(c *lockfile.Criterion) bool { return found[c] }),
		(*item).Digest, func(c *lockfile.Criterion) string { return featuretext.DigestOf(c.Heading) }, take)
}

// deletedChecks gives those of an item's checks whose rows were deleted. Rows that
// the lock does not know count as edits of the first ones that are missing.
func (it *item) deletedChecks() []lockfile.Check {
	if it.entry == nil || it.untouched {
		return nil
	}
	rows, listed := it.Rows(), rowsOf(it.entry.Checks)
	present := setOf(rows)
	unknown := len(slices.DeleteFunc(rows, func(row string) bool { return listed[row] }))
	var deleted []lockfile.Check
	edited := map[string]bool{}
	for _, check := range it.entry.Checks {
		switch {
		case present[check.Row], edited[check.Row]:
		case len(edited) < unknown:
			edited[check.Row] = true
		default:
			deleted = append(deleted, check)
		}
	}
	return deleted
}

// rowsOf gives the digests of the rows that the checks stand in.
func rowsOf(checks []lockfile.Check) map[string]bool {
	rows := map[string]bool{}
	for _, check := range checks {
		rows[check.Row] = true
	}
	return rows
}

// withoutChecks changes the list that it is given.
func withoutChecks(checks, deleted []lockfile.Check) []lockfile.Check {
	if len(deleted) == 0 {
		return checks
	}
	goes := setOf(deleted)
	return slices.DeleteFunc(checks, func(check lockfile.Check) bool { return goes[check] })
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, one := range list {
		set[one] = true
	}
	return set
}
