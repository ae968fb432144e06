package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	defaultHits = 10
	// mostQueryWords are the rarest words of a query, which are those that count.
	mostQueryWords = 16
	// common is the number of records from which a word weighs no less.
	common = 1000
	// enough is how many candidates are ranked, at least, where there are that many.
	enough = 200
	// leastCosine leaves out what is near only because nothing is nearer.
	leastCosine = 0.25
)

// Searchable is a [Collection] that can be searched.
type Searchable[T Item] struct{ Collection[T] }

// Hit is an item that a search found.
type Hit[T Item] struct {
	Item T `json:"item"`
	// Score is from 0 to 1: the weighted share of the query's words that the item has,
	// or the cosine of their vectors, whichever is more.
	Score float64 `json:"score"`
}

// Search gives the items that are most like a text, the best first. A limit of 0
// means 10. The text has no operators, and an item need not have all of its words:
// rare ones, and those of a title, weigh most. Where hundreds of items match in the
// same way, only the newest are ranked.
func (s Searchable[T]) Search(ctx context.Context, text string, filter Filter, limit int) ([]Hit[T], error) {
	limit, err := checkLimit(limit, defaultHits)
	if err != nil {
		return nil, err
	}
	found := candidates{}
	err = s.store.searchWords(ctx, found, s.scope(filter), text, max(limit, enough))
	if err == nil && s.store.meaning != nil && strings.TrimSpace(text) != "" {
		err = s.store.searchMeaning(ctx, found, s.scope(filter), text, limit)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil { // A database may finish its query before it notices.
		return nil, fmt.Errorf("search the %ss: %w", s.kind(), err)
	}
	best := found.ranked()
	hits := make([]Hit[T], min(limit, len(best)))
	for i := range hits {
		hits[i].Score = best[i].score
		if hits[i].Item, err = decode[T](best[i].Record); err != nil {
			return nil, err
		}
	}
	return hits, nil
}

type candidate struct {
	Record
	score float64
}

// candidates holds each record's best score, by its key.
type candidates map[string]candidate

// add rounds the score, so that the arithmetic of a backend does not decide a tie.
func (c candidates) add(record Record, score float64) {
	c[record.Key] = candidate{record, max(c[record.Key].score, min(1, math.Round(score*1e4)/1e4))}
}

func (c candidates) ranked() []candidate {
	return slices.SortedFunc(maps.Values(c), func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Position, b.Position))
	})
}

// searchWords ranks a bounded number of candidates. Having the database rank every
// match would make a common word cost as much as reading the whole store.
func (s *Store) searchWords(ctx context.Context, found candidates, scope []string, text string, wanted int) error {
	query, err := s.weigh(ctx, wordsOf(text, false))
	if err != nil || len(query.words) == 0 {
		return err
	}
	gather := func(groups [][]string) error {
		records, err := s.backend.Find(ctx, Query{All: scope, AnyGroup: groups, Newest: true, Limit: wanted})
		if err != nil {
			return err // The last record may be half read.
		}
		for _, record := range records {
			found.add(record, query.score(record.Terms))
		}
		return nil
	}
	for _, parts := range widening(len(query.words)) {
		if err := gather(dealt(query.words, parts)); err != nil {
			return err
		}
		if len(found) >= wanted {
			break
		}
	}
	// One rare word can outweigh several common ones.
	var rare []string
	for total, i := 0, 0; i < len(query.words) && total+query.counts[query.words[i]] <= wanted; i++ {
		rare, total = append(rare, query.words[i]), total+query.counts[query.words[i]]
	}
	if len(found) < wanted || len(rare) == 0 {
		return nil
	}
	return gather(dealt(rare, len(rare)))
}

// widening gives 1, 2, 4 and so on, and ends with most.
func widening(most int) []int {
	var parts []int
	for n := 1; n < most; n *= 2 {
		parts = append(parts, n)
	}
	return append(parts, most)
}

// dealt deals words out into groups. A record that lacks fewer words than there are
// groups has one group whole.
func dealt(words []string, parts int) [][]string {
	groups := make([][]string, min(parts, len(words)))
	for i, word := range words {
		groups[i%parts] = append(groups[i%parts], word)
	}
	return groups
}

// weighted is a query whose words have been counted in the store.
type weighted struct {
	// words are those that some record has, the rarest first.
	words  []string
	counts map[string]int
	// known is the share of the query's words that some record has.
	known float64
}

func (s *Store) weigh(ctx context.Context, words []string) (weighted, error) {
	words = words[:min(len(words), 4*mostQueryWords)]
	query := weighted{counts: map[string]int{}}
	for _, word := range words {
		count, err := s.backend.Count(ctx, word, common)
		if err != nil {
			return query, err
		}
		if count > 0 {
			query.words, query.counts[word] = append(query.words, word), count
		}
	}
	query.known = float64(len(query.words)) / float64(max(1, len(words)))
	slices.SortStableFunc(query.words, func(a, b string) int { return query.counts[a] - query.counts[b] })
	query.words = query.words[:min(len(query.words), mostQueryWords)]
	return query, nil
}

func (q weighted) score(terms []string) float64 {
	const outsideTitle, forBrevity = 0.85, 0.1
	titleEnd := slices.Index(terms, endOfTitle)
	var total, reached, matches, length float64
	for _, word := range q.words {
		weight := math.Log(1 + common/float64(q.counts[word]))
		total += weight
		if at := slices.Index(terms, word); at > titleEnd {
			reached, matches = reached+weight*outsideTitle, matches+1
		} else if at >= 0 {
			reached, matches = reached+weight, matches+1
		}
	}
	for _, term := range terms {
		if term[0] != '_' {
			length++
		}
	}
	return q.known * reached / total * (1 - forBrevity + forBrevity*matches/max(1, length))
}

func (s *Store) searchMeaning(ctx context.Context, found candidates, scope []string, text string, limit int) error {
	vectors, err := s.meaning.prepare(ctx, []string{entry{prose: []string{text}}.text()})
	if err != nil {
		return err
	}
	return s.meaning.addNearest(ctx, []candidates{found}, scope, vectors, leastCosine, limit)
}
