package english

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

// List is a set of words and phrases, each with an optional value. Its lines are read
// at its first use, so that a program starts fast. The zero value is empty.
type List struct {
	lines   string
	reading sync.Once
	read    atomic.Pointer[listIndex]
}

type listIndex struct {
	values  map[string]string
	entries []string
	longest int
	// keys has each entry, and starts and ends its first and last word.
	keys, starts, ends sieve
}

// Lists are the named lists of one data file.
type Lists map[string]*List

// ReadLists reads a data file. A line "[name]" starts a list, and "#" a comment.
// Any other line holds entries with ", " between them, and may end in " = value".
func ReadLists(data string) Lists {
	lists, list := Lists{}, &List{}
	start, end := 0, 0
	for line := range strings.Lines(data) {
		end += len(line)
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") {
			list, start = &List{}, end
			lists[strings.Trim(line, "[]")] = list
		}
		list.lines = data[start:end]
	}
	return lists
}

func (l *List) index() *listIndex {
	if index := l.read.Load(); index != nil {
		return index
	}
	return l.readLines()
}

func (l *List) readLines() *listIndex {
	l.reading.Do(func() {
		index := &listIndex{values: map[string]string{}}
		for line := range strings.Lines(l.lines) {
			if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "# ") {
				continue
			}
			entries, value, _ := strings.Cut(line, " = ")
			for entry := range strings.SplitSeq(entries, ", ") {
				index.add(entry, value)
			}
		}
		l.read.Store(index)
	})
	return l.read.Load()
}

func (x *listIndex) add(entry, value string) {
	phrase := split(entry)
	key := string(appendKey(nil, phrase))
	x.values[key], x.entries, x.longest = value, append(x.entries, entry), max(x.longest, phrase.Len())
	x.keys.add(key)
	x.starts.add(phrase.Word(0))
	x.ends.add(phrase.Word(phrase.Len() - 1))
}

// Get returns a list. The files are compiled in, so an unknown name is a bug,
// and it panics.
func (l Lists) Get(name string) *List {
	list := l[name]
	if list == nil {
		panic(fmt.Sprintf("english: no word list named %q", name))
	}
	return list
}

func appendKey(key []byte, p Phrase) []byte {
	for i := range p.Tokens {
		if i > 0 {
			key = append(key, ' ')
		}
		key = append(key, p.Tokens[i].Lower...)
	}
	return key
}

// keyRoom holds the key of most phrases, which then needs no allocation.
const keyRoom = 128

func (x *listIndex) find(p Phrase) (string, bool) {
	value, found := x.values[string(appendKey(make([]byte, 0, keyRoom), p))]
	return value, found
}

// Entries returns the phrases as written, in file order.
func (l *List) Entries() []string { return l.index().entries }

// Has tells whether the list holds a lower-case word.
func (l *List) Has(word string) bool {
	index := l.index()
	if !index.keys.mayHave(word) {
		return false
	}
	_, found := index.values[word]
	return found
}

// HasNoun tells whether the list holds a word or its singular.
func (l *List) HasNoun(word string) bool { return l.Has(word) || l.Has(Singular(word)) }

// Value returns the value of an entry, in any case.
func (l *List) Value(entry string) string {
	index := l.index()
	for i := range len(entry) {
		if !isSmallLetter(entry[i]) {
			value, _ := index.find(Split(entry))
			return value
		}
	}
	if !index.keys.mayHave(entry) {
		return ""
	}
	return index.values[entry]
}

// Match is an entry found in a phrase, from token Start up to End.
type Match struct {
	Start, End int
	Value      string
}

// At finds the longest entry that starts at token i.
func (l *List) At(p Phrase, i int) (Match, bool) {
	index := l.index()
	if i < 0 || !index.starts.mayHave(p.Word(i)) {
		return Match{}, false
	}
	for end := min(i+index.longest, p.Len()); end > i; end-- {
		if !index.ends.mayHave(p.Word(end - 1)) {
			continue
		}
		if value, found := index.find(p.Slice(i, end)); found {
			return Match{i, end, value}, true
		}
	}
	return Match{}, false
}

// Before finds the longest entry that ends just before token end.
func (l *List) Before(p Phrase, end int) (Match, bool) {
	index := l.index()
	if end > p.Len() || !index.ends.mayHave(p.Word(end-1)) {
		return Match{}, false
	}
	for i := max(end-index.longest, 0); i < end; i++ {
		if !index.starts.mayHave(p.Word(i)) {
			continue
		}
		if value, found := index.find(p.Slice(i, end)); found {
			return Match{i, end, value}, true
		}
	}
	return Match{}, false
}

// All finds the entries in a phrase, from left to right, without overlaps.
func (l *List) All(p Phrase) []Match {
	var matches []Match
	for i := 0; i < p.Len(); i++ {
		if match, found := l.At(p, i); found {
			matches = append(matches, match)
			i = match.End - 1
		}
	}
	return matches
}

// In tells whether a phrase holds an entry, or a word whose singular or plain
// verb is one.
func (l *List) In(p Phrase) bool {
	for i := range p.Tokens {
		if _, found := l.At(p, i); found {
			return true
		}
		if word := p.Tokens[i].Lower; l.HasNoun(word) || l.Has(Lemma(word)) {
			return true
		}
	}
	return false
}
