// Package recent spares a pure function of a text the calls that it has just had.
//
// The rules that read a sentence each ask for its tokens and its verb anew, which keeps them
// independent of each other. Nothing is kept for long: a processor holds the last few results,
// and the garbage collector drops them once the work has stopped.
package recent

import (
	"hash/maphash"
	"sync"
)

// slots is enough for the clauses of two or three sentences.
const slots = 128

var seed = maphash.MakeSeed()

// Results holds the latest results of one function. The zero value is ready, and safe for
// concurrent use. Callers share a result, so none may change it.
type Results[V any] struct {
	tables sync.Pool
}

type table[V any] [slots]struct {
	text   string
	result V
}

// Of returns compute(text). Compute may call Of again.
func (r *Results[V]) Of(text string, compute func(string) V) V {
	if text == "" { // That is the text of a free slot.
		return compute(text)
	}
	at := maphash.String(seed, text) % slots
	t := r.take()
	if t[at].text != text {
		r.tables.Put(t)
		result := compute(text)
		t = r.take()
		t[at].text, t[at].result = text, result
	}
	result := t[at].result
	r.tables.Put(t)
	return result
}

func (r *Results[V]) take() *table[V] {
	if t, found := r.tables.Get().(*table[V]); found {
		return t
	}
	return new(table[V])
}
