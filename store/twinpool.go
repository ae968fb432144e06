package store

import (
	"context"
	"sync"

	"github.com/qagen/qagen/internal/likeness"
)

const (
	// recordsPerQuery is about how many records can be fetched in the time of one search by words in a database.
	recordsPerQuery = 20
	// seekersTogether share a search, which gives up at recordsPerSeeker, before much is fetched in vain.
	seekersTogether  = 64
	recordsPerSeeker = 5
)

// twinPool is the stored cases that have certain values, while some new cases with those values are looked up.
//
// A database's search by words takes longer the more it holds, so one for each new case would grow as the
// square. Unless the stored cases far outnumber the new ones, they are fetched once and searched here.
type twinPool struct {
	backend Backend
	// fetch gives nil where the backend is to be asked.
	fetch func() (*fetchedRecords, error)

	mutex sync.Mutex
	// readings are by position.
	readings map[int64]*storedCase
	seekers  int
}

type fetchedRecords struct {
	index   termIndex
	records []Record
}

type storedCase struct {
	Case
	once    sync.Once
	reading likeness.Case
}

func (s *storedCase) read(reader *likeness.Reader) likeness.Case {
	s.once.Do(func() { s.reading = reader.Read(s.Case.Case) })
	return s.reading
}

// newTwinPools gives a pool for each label of values, in their order. Each seeker must leave its pool.
// Most values have one or two stored cases, so neighbouring pools first try one search for all of theirs.
func newTwinPools(ctx context.Context, backend Backend, kind string, values []string, seekers func(values string) int) []*twinPool {
	var pools []*twinPool
	for len(values) > 0 {
		var groups [][]string
		count := 0
		for ; len(values) > 0 && (count == 0 || count+seekers(values[0]) <= seekersTogether); values = values[1:] {
			groups, count = append(groups, values[:1:1]), count+seekers(values[0])
		}
		together := sync.OnceValues(func() (*fetchedRecords, error) {
			if len(groups) == 1 {
				return nil, nil
			}
			return fetchAll(ctx, backend, Query{All: []string{kind}, AnyGroup: groups, Limit: count * recordsPerSeeker})
		})
		for _, group := range groups {
			pools = append(pools, newTwinPool(ctx, backend, group[0], seekers(group[0]), together))
		}
	}
	return pools
}

func newTwinPool(ctx context.Context, backend Backend, values string, seekers int, together func() (*fetchedRecords, error)) *twinPool {
	return &twinPool{backend: backend, seekers: seekers, fetch: sync.OnceValues(func() (*fetchedRecords, error) {
		if fetched, err := together(); err != nil || fetched != nil {
			return fetched, err
		}
		most := seekers * recordsPerQuery
		if seekers > 1 { // Else counting would cost as much as it can save.
			if count, err := backend.Count(ctx, values, most); err != nil || count >= most {
				return nil, err
			}
		}
		return fetchAll(ctx, backend, Query{All: []string{values}, Limit: most})
	})}
}

// fetchAll gives nil where the query's Limit may have left some records out.
func fetchAll(ctx context.Context, backend Backend, query Query) (*fetchedRecords, error) {
	records, err := backend.Find(ctx, query)
	if err != nil || len(records) == query.Limit {
		return nil, err
	}
	fetched := &fetchedRecords{index: termIndex{}, records: records}
	for i, record := range records {
		fetched.index.add(Record{Position: int64(i + 1), Terms: record.Terms}) // Neighbours make a small index.
		records[i].Terms, records[i].Text = nil, ""
	}
	return fetched, nil
}

// find takes a query that only the pool's cases can match. It may leave out their Terms and Text.
func (p *twinPool) find(ctx context.Context, query Query) ([]Record, error) {
	fetched, err := p.fetch()
	if err != nil {
		return nil, err
	}
	if fetched == nil {
		return p.backend.Find(ctx, query)
	}
	var records []Record
	for number := range fetched.index.matches(query) {
		if records = append(records, fetched.records[number-1]); len(records) == query.Limit {
			break
		}
	}
	return records, nil
}

// decode decodes each record once, or twice where two seekers meet.
func (p *twinPool) decode(record Record) (*storedCase, error) {
	p.mutex.Lock()
	stored := p.readings[record.Position]
	p.mutex.Unlock()
	if stored != nil {
		return stored, nil
	}
	c, err := decode[Case](record)
	if err != nil {
		return nil, err
	}
	stored = &storedCase{Case: c}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.readings == nil {
		p.readings = map[int64]*storedCase{}
	}
	p.readings[record.Position] = stored
	return stored, nil
}

// leave frees what the pool holds once the last seeker has left.
func (p *twinPool) leave() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.seekers--; p.seekers == 0 {
		p.fetch, p.readings = nil, nil
	}
}
