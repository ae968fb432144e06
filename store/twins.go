package store

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/qagen/qagen/internal/likeness"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/scenario"
)

// twinCandidates is how many stored cases each look-up compares with a new one.
const twinCandidates = 25

// mostTwinSearches bounds the connections that one call of Twins takes.
const mostTwinSearches = 4

func (m memory) Twins(ctx context.Context, query scenario.TwinQuery) ([]*scenario.Twin, error) {
	twins := make([]*scenario.Twin, len(query.Cases))
	err := m.findTwins(ctx, query.Document, query.Cases, twins)
	if err != nil {
		return nil, fmt.Errorf("look for duplicates: %w", err)
	}
	return twins, nil
}

func (m memory) findTwins(ctx context.Context, document string, cases []scenario.Case, twins []*scenario.Twin) error {
	m, err := m.withoutOutput(ctx, []string{document}, Kept, Edited)
	if err != nil {
		return err
	}
	// The look-ups cost about as much as generating does, also where there is nothing to find.
	if first, err := m.store.Cases().List(ctx, Filter{}, "", 1); err != nil || len(first.Items) == 0 {
		return err
	}
	near, err := m.nearInMeaning(ctx, cases)
	if err != nil {
		return err
	}
	workers := min(runtime.GOMAXPROCS(0), mostTwinSearches)
	return parallel.Each(ctx, workers, workers, func(ctx context.Context, first int) (err error) {
		search := twinSearch{memory: m}
		for i := first; i < len(cases) && err == nil; i += workers {
			twins[i], err = search.twin(ctx, cases[i], near[i])
		}
		return err
	})
}

// nearInMeaning asks once for all the cases that have the same values.
func (m memory) nearInMeaning(ctx context.Context, cases []scenario.Case) ([]candidates, error) {
	near, texts := make([]candidates, len(cases)), make([]string, len(cases))
	alike := map[string][]int{}
	for i, c := range cases {
		values := valuesLabel(c)
		near[i], texts[i], alike[values] = candidates{}, entryOf(c.Title, c.AllSteps(), nil).text(), append(alike[values], i)
	}
	if m.store.meaning == nil || len(cases) == 0 {
		return near, nil
	}
	vectors, err := m.store.meaning.prepare(ctx, texts)
	if err != nil {
		return nil, err
	}
	for _, values := range slices.Sorted(maps.Keys(alike)) {
		var found []candidates
		var queries [][]float32
		for _, i := range alike[values] {
			found, queries = append(found, near[i]), append(queries, vectors[i])
		}
		if err := m.store.meaning.addNearest(ctx, found, []string{values}, queries, m.store.similarity, twinCandidates); err != nil {
			return nil, err
		}
	}
	return near, nil
}

// twinSearch is one worker in a call of Twins, which reads each distinct step once.
type twinSearch struct {
	memory
	reader likeness.Reader
}

// twin gives the most similar of the candidates and of the cases in the same words, or
// else of those that have the same values and enough of the same words.
func (t *twinSearch) twin(ctx context.Context, c scenario.Case, near candidates) (*scenario.Twin, error) {
	words := stepWords(c)
	if len(words) == 0 {
		return nil, nil
	}
	least, read := t.store.similarity, t.reader.Read(c)
	// A set whose Dice coefficient with another is d has at least d/(2-d) of the other's words.
	// One more may be missing, since the index knows no synonyms.
	missing := 1 + int(float64(len(words))*(1-least/(2-least)))
	var best *scenario.Twin
	seen := map[string]bool{}
	for _, query := range []Query{
		{All: []string{wordingLabel(c)}, Limit: twinCandidates},
		{All: []string{valuesLabel(c)}, AnyGroup: dealt(words, min(missing+1, mostQueryWords)), Limit: 2 * twinCandidates},
	} {
		records, err := t.store.backend.Find(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			near.add(record, 0)
		}
		for _, one := range near.ranked() {
			if seen[one.Key] {
				continue
			}
			seen[one.Key] = true
			stored, err := decode[Case](one.Record)
			if err != nil {
				return nil, err
			}
			other := t.reader.Read(stored.Case)
			similarity := max(one.score, read.Similarity(other))
			if similarity >= least && (best == nil || similarity > best.Similarity) && !t.isVersionOf(stored, c) && !read.Differs(other) {
				best = &scenario.Twin{Case: stored.Case, Similarity: similarity}
			}
		}
		if best != nil {
			break
		}
	}
	return best, nil
}

// isVersionOf also knows a generated case whose ID has changed with its wording.
func (m memory) isVersionOf(stored Case, c scenario.Case) bool {
	sameObligation := slices.ContainsFunc(stored.Obligations, func(id string) bool { return slices.Contains(c.Obligations, id) })
	sameCriterion := stored.Fate != Own && c.Criterion != "" && stored.Criterion == c.Criterion
	return stored.Project == m.project && (stored.ID == c.ID || sameObligation || sameCriterion)
}
