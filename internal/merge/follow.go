package merge

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// The least similarity at which a criterion is a rewording of an earlier one.
const (
	alikeInPlace   = 0.5
	alikeElsewhere = 0.8
)

// Suite is the sheets of a folder that a plan speaks for.
type Suite struct {
	Sheets []*Sheet

	requirements []*identity.Requirement
	today        map[*lockfile.Criterion]*identity.Criterion
	recorded     map[*identity.Criterion]*lockfile.Criterion
	// replaced marks the criteria that have only their ID in common with today's.
	replaced map[*lockfile.Criterion]bool
}

// Follow finds the sheets' criteria among the requirements: by text, then by
// similarity, then by ID. It brings the locks and the ID tags up to date with them.
// Paths gives the file that a requirement would have, by its ID. It fails only when the context ends.
func Follow(ctx context.Context, sheets []*Sheet, requirements []*identity.Requirement, paths map[string]string) (*Suite, error) {
	s := match(ctx, sheets, requirements, paths)
	return s, cmp.Or(s.advance(ctx), ctx.Err())
}

// Match gives the recorded criterion that [Follow] finds for each of today's, and changes no lock.
// A sheet needs only its Path and its Lock.
func Match(ctx context.Context, sheets []*Sheet, requirements []*identity.Requirement, paths map[string]string) (map[*identity.Criterion]*lockfile.Criterion, error) {
	return match(ctx, sheets, requirements, paths).recorded, ctx.Err()
}

func match(ctx context.Context, sheets []*Sheet, requirements []*identity.Requirement, paths map[string]string) *Suite {
	s := &Suite{Sheets: sheets, requirements: requirements, today: map[*lockfile.Criterion]*identity.Criterion{}, recorded: map[*identity.Criterion]*lockfile.Criterion{}}
	s.matchByText(paths)
	s.matchRequirements(paths)
	s.matchTheRest(ctx)
	return s
}

// lockedCriterion is a criterion of a lock, with its sheet.
type lockedCriterion struct {
	*lockfile.Criterion
	sheet *Sheet
}

// unmatched lists, in order, the criteria of both sides that have no partner yet.
func (s *Suite) unmatched() (old []lockedCriterion, now []*identity.Criterion) {
	for _, sheet := range s.Sheets {
		for _, c := range sheet.Lock.Criteria {
			if s.today[c] == nil {
				old = append(old, lockedCriterion{c, sheet})
			}
		}
	}
	for _, r := range s.requirements {
		for _, c := range r.Criteria {
			if s.recorded[c] == nil {
				now = append(now, c)
			}
		}
	}
	return old, now
}

func (s *Suite) link(old *lockfile.Criterion, now *identity.Criterion) {
	s.today[old], s.recorded[now] = now, old
}

// matchByText prefers, among criteria of one text, one that has not gone, then the same
// file, then the same document, then the same requirement.
func (s *Suite) matchByText(paths map[string]string) {
	const sameFile, sameDocument, sameRequirement = 4, 2, 1
	old, now := s.unmatched()
	for _, gone := range []bool{false, true} {
		waiting := slices.DeleteFunc(slices.Clone(old), func(c lockedCriterion) bool { return c.Gone != gone })
		for same := sameFile | sameDocument | sameRequirement; same >= 0 && len(waiting) > 0; same-- {
			key := func(text, file, document, requirement string) (key [4]string) {
				for i, field := range [...]string{requirement, document, file} {
					if same&(1<<i) != 0 {
						key[i] = field
					}
				}
				key[3] = text
				return key
			}
			pairEqual(waiting, now,
				func(c lockedCriterion) [4]string {
					return key(c.Text, c.sheet.Home(), c.sheet.Lock.Key, c.sheet.Lock.Feature.Requirement)
				},
				func(c *identity.Criterion) [4]string {
					return key(c.Text, paths[c.Requirement.ID], c.Requirement.Document, c.Requirement.ID)
				},
				func(old lockedCriterion, now *identity.Criterion) { s.link(old.Criterion, now) })
			now = slices.DeleteFunc(now, func(c *identity.Criterion) bool { return s.recorded[c] != nil })
			texts := map[string]bool{}
			for _, c := range now {
				texts[c.Text] = true
			}
			waiting = slices.DeleteFunc(waiting, func(c lockedCriterion) bool { return s.today[c.Criterion] != nil || !texts[c.Text] })
		}
	}
}

// matchRequirements gives a sheet to the requirement that needs its path, or else has
// most of its criteria, or else has its ID.
func (s *Suite) matchRequirements(paths map[string]string) {
	byPath, byID := map[string]*identity.Requirement{}, map[string]*identity.Requirement{}
	for _, r := range s.requirements {
		byPath[paths[r.ID]], byID[r.ID] = r, r
	}
	var pairs []pair[*Sheet, *identity.Requirement]
	for _, sheet := range s.Sheets {
		scores := map[*identity.Requirement]float64{}
		var candidates []*identity.Requirement
		vote := func(r *identity.Requirement, worth float64) {
			if r == nil {
				return
			}
			if scores[r] == 0 {
				candidates = append(candidates, r)
			}
			scores[r] += worth
		}
		vote(byPath[sheet.Home()], 1e9)
		for _, old := range sheet.Lock.Criteria {
			if now := s.today[old]; now != nil {
				vote(now.Requirement, 1)
			}
		}
		if r := byID[sheet.Lock.Feature.Requirement]; r != nil && r.Document == sheet.Lock.Key {
			vote(r, 0.5)
		}
		for _, r := range candidates {
			pairs = append(pairs, pair[*Sheet, *identity.Requirement]{sheet, r, scores[r]})
		}
	}
	pairUp(pairs, func(sheet *Sheet, r *identity.Requirement) { sheet.requirement = r })
}

func (s *Suite) matchTheRest(ctx context.Context) {
	old, now := s.unmatched()
	if len(old) == 0 || len(now) == 0 {
		return
	}
	var glossary identity.Glossary
	oldWordings, oldKeys := make([]identity.Wording, len(old)), make([][]string, len(old))
	for i := 0; i < len(old) && ctx.Err() == nil; i++ {
		oldWordings[i] = glossary.Read(old[i].Text)
		if oldKeys[i] = oldWordings[i].Words(); old[i].sheet.requirement != nil {
			oldKeys[i] = append(oldKeys[i], placeKeys(old[i].sheet.requirement, old[i].ID)...)
		}
	}
	wordings, keys := make([]identity.Wording, len(now)), make([][]string, len(now))
	for i := 0; i < len(now) && ctx.Err() == nil; i++ {
		wordings[i] = glossary.Read(now[i].Text)
		keys[i] = append(wordings[i].Words(), placeKeys(now[i].Requirement, now[i].ID)...)
	}
	compare := func(a, b int) (score float64, alike bool) {
		old, now := old[a], now[b]
		inPlace := now.Requirement == old.sheet.requirement && !old.Gone
		sameID, similarity := inPlace && now.ID == old.ID, oldWordings[a].Similarity(wordings[b])
		// Two operations are alike in most of their paths.
		alike = !now.IsOperation && (similarity >= alikeElsewhere || inPlace && (similarity >= alikeInPlace || oldWordings[a].SameMeaning(wordings[b])))
		if alike || sameID || inPlace && now.IsOperation {
			score = points(alike, 1) + similarity + points(inPlace, 0.1) + points(sameID, 0.01)
		}
		return score, alike
	}
	s.replaced = map[*lockfile.Criterion]bool{}
	pairAlike(ctx, oldKeys, keys, func(a, b int) float64 { score, _ := compare(a, b); return score }, func(a, b int) {
		_, alike := compare(a, b)
		s.link(old[a].Criterion, now[b])
		s.replaced[old[a].Criterion] = !alike && !now[b].IsOperation
	})
}

// placeKeys bring criteria of one requirement, or of one ID, together whatever their words. No word has a line break at its start.
func placeKeys(r *identity.Requirement, id string) []string {
	return []string{"\nin " + r.ID, "\nas " + id}
}
