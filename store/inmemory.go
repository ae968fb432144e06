package store

import (
	"context"
	"slices"
	"sync"

	"github.com/qagen/qagen/internal/vectors"
)

// InMemory gives an empty backend that lasts as long as the process.
func InMemory() Backend {
	return &inMemory{byKey: map[string]*held{}, byPosition: map[int64]*held{}, index: termIndex{}}
}

type inMemory struct {
	mutex      sync.RWMutex
	index      termIndex
	byPosition map[int64]*held
	byKey      map[string]*held
	last       int64
}

type held struct {
	Record
	vectors map[string][]float32
}

func (m *inMemory) Save(ctx context.Context, records []Record) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, record := range records {
		h := m.byKey[record.Key]
		if h == nil {
			m.last++
			h = &held{Record: Record{Position: m.last}}
			m.byPosition[m.last], m.byKey[record.Key] = h, h
		}
		if h.Text != record.Text || h.vectors == nil {
			h.vectors = map[string][]float32{}
		}
		record.Position = h.Position
		if !slices.Equal(h.Terms, record.Terms) {
			m.index.remove(h.Record)
			m.index.add(record)
		}
		h.Record = record
	}
	return nil
}

func (m *inMemory) Get(ctx context.Context, keys []string) ([]Record, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	var records []Record
	for _, key := range keys {
		if h := m.byKey[key]; h != nil {
			records = append(records, h.Record)
		}
	}
	return records, ctx.Err()
}

func (m *inMemory) Delete(ctx context.Context, keys []string) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	before := len(m.byKey)
	for _, key := range keys {
		if h := m.byKey[key]; h != nil {
			m.index.remove(h.Record)
			delete(m.byKey, key)
			delete(m.byPosition, h.Position)
		}
	}
	return before - len(m.byKey), nil
}

func (m *inMemory) Find(ctx context.Context, query Query) ([]Record, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	var records []Record
	for position := range m.index.matches(query) {
		if len(records) == query.Limit {
			break
		}
		records = append(records, m.byPosition[position].Record)
	}
	return records, ctx.Err()
}

func (m *inMemory) Count(ctx context.Context, term string, most int) (int, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return min(m.index[term].count(), most), ctx.Err()
}

func (m *inMemory) Unembedded(ctx context.Context, space string, after int64, limit int) ([]Record, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	var records []Record
	for position := after + 1; position <= m.last && len(records) < limit; position++ {
		if h := m.byPosition[position]; h != nil && h.Text != "" && h.vectors[space] == nil {
			records = append(records, h.Record)
		}
	}
	return records, ctx.Err()
}

func (m *inMemory) SaveVectors(ctx context.Context, space string, records []Record, found [][]float32) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for i, record := range records {
		if h := m.byKey[record.Key]; h != nil && h.Text == record.Text {
			h.vectors[space] = found[i]
		}
	}
	return ctx.Err()
}

func (m *inMemory) Nearest(ctx context.Context, space string, terms []string, queries [][]float32, limit int) ([][]Neighbour, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	nearest := vectors.NewNearest[Neighbour](queries, limit)
	for position := range m.index.matches(Query{All: terms}) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if h := m.byPosition[position]; h.vectors[space] != nil {
			nearest.Offer(h.Key, h.vectors[space])
		}
	}
	return nearest.Found(), ctx.Err()
}

func (*inMemory) Close() error { return nil }
