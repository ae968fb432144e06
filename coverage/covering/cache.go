package covering

import (
	"container/list"
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"sync"
)

// recent holds the latest arrays, in the column order of their shapes. An array
// depends on nothing but its key, so the cache can change only the time taken.
var recent = newCache(16 << 20)

// cacheKey is a digest, so that a model with many exclusions has a small key.
type cacheKey [sha256.Size]byte

func newCacheKey(s shape, excluded []Exclusion, brief bool) cacheKey {
	text := strconv.AppendBool(nil, brief)
	write := func(n int) { text = binary.AppendUvarint(text, uint64(n)) }
	write(s.strength)
	write(len(s.levels))
	for _, level := range s.levels {
		write(level)
	}
	for _, exclusion := range excluded {
		write(len(exclusion))
		for _, c := range exclusion {
			write(c.Parameter)
			write(c.Value)
		}
	}
	return sha256.Sum256(text)
}

// cache drops its least recently used arrays to stay within a size. It is safe
// for concurrent use. Nobody may change an array that it has held.
type cache struct {
	mu        sync.Mutex
	freeBytes int
	byKey     map[cacheKey]*list.Element
	byUse     list.List // of cacheEntry, most recent first
}

type cacheEntry struct {
	key   cacheKey
	array Array
}

func (e cacheEntry) bytes() int {
	const perEntry, perRow, perCell = 256, 24, 8
	return perEntry + len(e.array.Rows)*(perRow+perCell*len(e.array.Rows[0]))
}

func newCache(bytes int) *cache {
	return &cache{freeBytes: bytes, byKey: map[cacheKey]*list.Element{}}
}

func (c *cache) get(key cacheKey) (Array, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.byKey[key]
	if !ok {
		return Array{}, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(cacheEntry).array, true
}

func (c *cache) put(key cacheKey, array Array) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.byKey[key]; ok {
		return
	}
	entry := cacheEntry{key, array}
	c.byKey[key] = c.byUse.PushFront(entry)
	c.freeBytes -= entry.bytes()
	for c.freeBytes < 0 {
		oldest := c.byUse.Remove(c.byUse.Back()).(cacheEntry)
		delete(c.byKey, oldest.key)
		c.freeBytes += oldest.bytes()
	}
}
