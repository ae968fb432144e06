package store

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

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
	kind := m.store.Cases().kindTerm()
	if count, err := m.store.backend.Count(ctx, kind, 1); err != nil || count == 0 {
		return err
	}
	marks, err := parallel.Map(ctx, len(cases), func(i int) (twinMarks, error) { return twinMarksOf(cases[i]), nil })
	if err != nil {
		return err
	}
	alike := map[string][]int{}
	for i, mark := range marks {
		alike[mark.values] = append(alike[mark.values], i)
	}
	near, err := m.nearInMeaning(ctx, cases, alike)
	if err != nil {
		return err
	}
	pools := map[string]*twinPool{}
	var order []int // The cases of one pool come together, so that few pools are held at once.
	labels := slices.Sorted(maps.Keys(alike))
	for i, pool := range newTwinPools(ctx, m.store.backend, kind, labels, func(values string) int { return len(alike[values]) }) {
		pools[labels[i]], order = pool, append(order, alike[labels[i]]...)
	}
	readers := sync.Pool{New: func() any { return &likeness.Reader{} }}
	return parallel.Each(ctx, len(order), min(runtime.GOMAXPROCS(0), mostTwinSearches), func(ctx context.Context, at int) (err error) {
		i, reader := order[at], readers.Get().(*likeness.Reader)
		defer readers.Put(reader)
		search := twinSearch{memory: m, pool: pools[marks[i].values], reader: reader}
		defer search.pool.leave()
		twins[i], err = search.twin(ctx, cases[i], marks[i], near[i])
		return err
	})
}

// nearInMeaning asks once for all the cases that have the same values.
func (m memory) nearInMeaning(ctx context.Context, cases []scenario.Case, alike map[string][]int) ([]candidates, error) {
	near := make([]candidates, len(cases))
	if m.store.meaning == nil || len(cases) == 0 {
		return near, nil
	}
	texts := make([]string, len(cases))
	for i, c := range cases {
		near[i], texts[i] = candidates{}, entryOf(c.Title, c.AllSteps(), nil).text()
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

// twinSearch is that for one case.
type twinSearch struct {
	memory
	pool   *twinPool
	reader *likeness.Reader
}

// twin gives a copy of the case, or the most similar of those near in meaning and of the cases in
// the same words, or else of those that have the same values and enough of the same words.
func (t twinSearch) twin(ctx context.Context, c scenario.Case, marks twinMarks, near candidates) (*scenario.Twin, error) {
	if len(marks.words) == 0 {
		return nil, nil
	}
	least, read := t.store.similarity, sync.OnceValue(func() likeness.Case { return t.reader.Read(c) })
	// A set whose Dice coefficient with another is d has at least d/(2-d) of the other's words.
	// One more may be missing, since the index knows no synonyms.
	missing := 1 + int(float64(len(marks.words))*(1-least/(2-least)))
	seen := map[int64]bool{}
	for _, query := range []Query{
		{All: []string{marks.wording}, Limit: twinCandidates},
		{All: []string{marks.values}, AnyGroup: dealt(marks.words, min(missing+1, mostQueryWords)), Limit: 2 * twinCandidates},
	} {
		records, err := t.pool.find(ctx, query)
		if err != nil {
			return nil, err
		}
		var rivals []rival
		for _, one := range near.before(records) {
			if seen[one.Position] {
				continue
			}
			seen[one.Position] = true
			switch stored, err := t.pool.decode(one.Record); {
			case err != nil:
				return nil, err
			case t.isVersionOf(&stored.Case, c):
			case likeness.IsCopy(c, stored.Case.Case):
				return &scenario.Twin{Case: stored.Case.Case, Similarity: 1}, nil
			default:
				rivals = append(rivals, rival{stored, one.score})
			}
		}
		if best := t.mostSimilar(read, rivals); best != nil {
			return best, nil
		}
	}
	return nil, nil
}

// rival is a stored case that may be a twin. Its nearness is that in meaning, or 0.
type rival struct {
	*storedCase
	nearness float64
}

func (t twinSearch) mostSimilar(read func() likeness.Case, rivals []rival) (best *scenario.Twin) {
	for _, r := range rivals {
		theirs := r.read(t.reader)
		similarity := max(r.nearness, read().Similarity(theirs))
		if similarity >= t.store.similarity && (best == nil || similarity > best.Similarity) && !read().Differs(theirs) {
			if best = (&scenario.Twin{Case: r.Case.Case, Similarity: similarity}); similarity == 1 {
				break
			}
		}
	}
	return best
}

// before gives the candidates by rank, and then the records with no score. A record may be among both.
func (c candidates) before(records []Record) []candidate {
	all := make([]candidate, 0, len(c)+len(records))
	if len(c) > 0 {
		all = append(all, c.ranked()...)
	}
	for _, record := range records {
		all = append(all, candidate{Record: record})
	}
	return all
}

// isVersionOf also knows a generated case whose ID has changed with its wording.
func (m memory) isVersionOf(stored *Case, c scenario.Case) bool {
	sameObligation := slices.ContainsFunc(stored.Obligations, func(id string) bool { return slices.Contains(c.Obligations, id) })
	sameCriterion := stored.Fate != Own && c.Criterion != "" && stored.Criterion == c.Criterion
	return stored.Project == m.project && (stored.ID == c.ID || sameObligation || sameCriterion)
}
