package store

import (
	"context"
	"sync"

	"github.com/qagen/qagen/internal/likeness"
)

// recordsPerQuery is about how many records can be fetched in the time of one search by words in a database.
const recordsPerQuery = 20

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
	reading likeness.Case
}

// newTwinPool is for a number of seekers, each of which must leave it.
func newTwinPool(ctx context.Context, backend Backend, values string, seekers int) *twinPool {
	return &twinPool{backend: backend, seekers: seekers, fetch: sync.OnceValues(func() (*fetchedRecords, error) {
		most := seekers * recordsPerQuery
		if seekers > 1 { // Else counting would cost as much as it can save.
			if count, err := backend.Count(ctx, values, most); err != nil || count >= most {
				return nil, err
			}
		}
		records, err := backend.Find(ctx, Query{All: []string{values}, Limit: most})
		if err != nil || len(records) == most {
			return nil, err
		}
		fetched := &fetchedRecords{index: termIndex{}, records: records}
		for i, record := range records {
			fetched.index.add(Record{Position: int64(i + 1), Terms: record.Terms}) // Neighbours make a small index.
			records[i].Terms, records[i].Text = nil, ""
		}
		return fetched, nil
	})}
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

// read decodes each record once, or twice where two seekers meet.
func (p *twinPool) read(record Record, reader *likeness.Reader) (*storedCase, error) {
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
	stored = &storedCase{c, reader.Read(c.Case)}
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
