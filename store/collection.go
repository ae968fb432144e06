package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/parallel"
)

var (
	// ErrNotFound is for an item that the store does not hold.
	ErrNotFound = errors.New("it is not in the store")
	// ErrInvalid is for an item, a cursor or a limit that cannot be used.
	ErrInvalid = errors.New("invalid")
	// ErrWrite is for a backend that could not save or delete, as on a full disk. The items were not at fault.
	ErrWrite = errors.New("the store cannot be written")
)

// writeFailure gives nil for nil.
func writeFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrWrite, err)
}

const (
	defaultPageSize = 50
	batchSize       = 500
)

// Collection is the items of one kind in a [Store].
type Collection[T Item] struct{ store *Store }

// Page is a part of a list.
type Page[T Item] struct {
	Items []T `json:"items"`
	// Next is the cursor of the next page. It is empty on the last one.
	Next string `json:"next,omitempty"`
}

// Get gives one item, or [ErrNotFound].
func (c Collection[T]) Get(ctx context.Context, project, id string) (item T, err error) {
	records, err := c.store.backend.Get(ctx, []string{c.key(project, id)})
	if err == nil && len(records) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return item, fmt.Errorf("get the %s %q of %q: %w", c.kind(), id, project, err)
	}
	return decode[T](records[0])
}

// List gives a page of items, in the order in which they were first saved. The cursor
// is empty for the first page, and a limit of 0 means 50. Whatever is saved or deleted
// meanwhile, an item that was there throughout is on exactly one page.
func (c Collection[T]) List(ctx context.Context, filter Filter, cursor string, limit int) (Page[T], error) {
	after, err := strconv.ParseUint(cmp.Or(cursor, "0"), 10, 63)
	if err != nil {
		return Page[T]{}, fmt.Errorf("%w cursor %q; take it from the page before", ErrInvalid, cursor)
	}
	if limit, err = checkLimit(limit, defaultPageSize); err != nil {
		return Page[T]{}, err
	}
	records, err := c.store.backend.Find(ctx, Query{All: c.scope(filter), After: int64(after), Limit: limit + 1})
	if err != nil {
		return Page[T]{}, fmt.Errorf("list the %ss: %w", c.kind(), err)
	}
	var page Page[T]
	if len(records) > limit {
		records, page.Next = records[:limit], strconv.FormatInt(records[limit-1].Position, 10)
	}
	page.Items = make([]T, len(records))
	for i, record := range records {
		if page.Items[i], err = decode[T](record); err != nil {
			return Page[T]{}, err
		}
	}
	return page, nil
}

// All goes through every page of a list. It ends after an error.
func (c Collection[T]) All(ctx context.Context, filter Filter) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for cursor := ""; ; {
			page, err := c.List(ctx, filter, cursor, batchSize)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if cursor = page.Next; cursor == "" {
				return
			}
		}
	}
}

// Save adds items, or replaces those of the same project and ID: all of them, or none.
// Of two with one ID, the later counts. It never calls the embedder.
func (c Collection[T]) Save(ctx context.Context, items ...T) error {
	records, err := c.records(ctx, items)
	if err == nil && len(records) > 0 {
		err = writeFailure(c.store.backend.Save(ctx, records))
	}
	if err != nil {
		return fmt.Errorf("save the %ss: %w", c.kind(), err)
	}
	return nil
}

// Delete removes items, and counts those that were there.
func (c Collection[T]) Delete(ctx context.Context, project string, ids ...string) (int, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = c.key(project, id)
	}
	count, err := c.store.backend.Delete(ctx, keys)
	if err != nil {
		return 0, fmt.Errorf("delete the %ss: %w", c.kind(), writeFailure(err))
	}
	return count, nil
}

func (c Collection[T]) records(ctx context.Context, items []T) ([]Record, error) {
	all, err := parallel.Map(ctx, len(items), func(i int) (Record, error) { return c.record(items[i]) })
	if err != nil {
		return nil, err
	}
	records, places := all[:0], map[string]int{}
	for _, record := range all {
		if place, repeated := places[record.Key]; repeated {
			records[place] = record
		} else {
			places[record.Key], records = len(records), append(records, record)
		}
	}
	return records, nil
}

func (c Collection[T]) record(item T) (Record, error) {
	kind, project, id := item.identity()
	if project == "" || id == "" || !utf8.ValidString(project) || !utf8.ValidString(id) {
		return Record{}, fmt.Errorf("%w %s %q of %q: it needs a project and an ID or a name, in UTF-8", ErrInvalid, kind, id, project)
	}
	e, err := item.entry()
	if err != nil {
		return Record{}, fmt.Errorf("%w %s %q: %w", ErrInvalid, kind, id, err)
	}
	return Record{Key: c.key(project, id), Body: e.body, Terms: slices.Concat(e.terms(), c.scope(Filter{Project: project})), Text: e.text()}, nil
}

func (Collection[T]) kind() string {
	var item T
	kind, _, _ := item.identity()
	return kind
}

func (c Collection[T]) key(project, id string) string { return digest(c.kind(), project, id) }

func (c Collection[T]) scope(filter Filter) []string { return append(filter.labels(), c.kindTerm()) }

// kindTerm is one that all items of the kind have.
func (c Collection[T]) kindTerm() string { return "_" + c.kind() }

func decode[T Item](record Record) (item T, err error) {
	if err := json.Unmarshal([]byte(record.Body), &item); err != nil {
		return item, fmt.Errorf("record %d of the store is damaged: %w", record.Position, err)
	}
	return item, nil
}

func checkLimit(limit, usual int) (int, error) {
	const most = 1_000_000
	if limit < 0 || limit > most {
		return 0, fmt.Errorf("%w limit %d; it must be from 0 to %d", ErrInvalid, limit, most)
	}
	return cmp.Or(limit, usual), nil
}
