package merge

import (
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// nameSet hands out names that are not in use.
type nameSet struct {
	uses map[string]int
	// tried has the last number that a name was given, below which none is free.
	tried map[string]int
}

// take adds "-2", "-3" and so on to a name that is in use.
func (n *nameSet) take(name string) string {
	free := name
	for n.uses[free] > 0 {
		if n.tried == nil {
			n.tried = map[string]int{}
		}
		n.tried[name] = max(n.tried[name], 1) + 1
		free = name + "-" + strconv.Itoa(n.tried[name])
	}
	n.uses[free]++
	return free
}

func (n *nameSet) release(name string) {
	n.uses[name]--
	n.tried = nil
}

// lockNames are those that must be unique in a lock.
type lockNames struct{ keys, ids nameSet }

// names reads the lock at its first call. From then on, entries must come and go through the methods in this file.
func (s *Sheet) names() *lockNames {
	if s.taken == nil {
		s.taken = &lockNames{nameSet{uses: map[string]int{}}, nameSet{uses: map[string]int{}}}
		for _, c := range s.Lock.Criteria {
			s.taken.keys.uses[c.Key]++
			for _, entry := range c.Scenarios {
				s.taken.ids.uses[entry.ID]++
			}
		}
	}
	return s.taken
}

// list adds an entry to a criterion, under an ID that the lock does not have yet.
func (s *Sheet) list(c *lockfile.Criterion, entry *lockfile.Scenario) *lockfile.Scenario {
	entry.ID = s.names().ids.take(entry.ID)
	c.Scenarios = append(c.Scenarios, entry)
	return entry
}

// unlist takes entries from a criterion.
func (s *Sheet) unlist(c *lockfile.Criterion, goes func(*lockfile.Scenario) bool) {
	c.Scenarios = slices.DeleteFunc(c.Scenarios, func(entry *lockfile.Scenario) bool {
		if !goes(entry) {
			return false
		}
		if s.taken != nil {
			s.taken.ids.release(entry.ID)
		}
		return true
	})
}

// adopt lists a criterion, with a key and scenario IDs that the lock does not have yet.
func (s *Sheet) adopt(c *lockfile.Criterion) {
	c.Key = s.names().keys.take(c.Key)
	entries := c.Scenarios
	c.Scenarios, s.Lock.Criteria = nil, append(s.Lock.Criteria, c)
	for _, entry := range entries {
		s.list(c, entry)
	}
}

// disown takes criteria from the lock, with their entries, and gives them.
func (s *Sheet) disown(goes func(*lockfile.Criterion) bool) (gone []*lockfile.Criterion) {
	s.Lock.Criteria = slices.DeleteFunc(s.Lock.Criteria, func(c *lockfile.Criterion) bool {
		if !goes(c) {
			return false
		}
		gone, s.taken = append(gone, c), nil
		return true
	})
	return gone
}

func newCriterion(now *identity.Criterion) *lockfile.Criterion {
	return &lockfile.Criterion{Key: "C-" + identity.Digest(6, now.Text), ID: now.ID, Text: now.Text, Shape: now.Shape, Reading: now.Reading()}
}
