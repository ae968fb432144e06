package english

import (
	"fmt"
	"strings"
)

// List is a set of words and phrases, each with an optional value.
type List struct {
	values  map[string]string
	longest int
	// starts and ends hold the first and last word of each entry, which rules out most places at once.
	starts, ends map[string]bool
	// Entries are the phrases as written, in file order.
	Entries []string
}

// Lists are the named lists of one data file.
type Lists map[string]*List

// ReadLists reads a data file. A line "[name]" starts a list, and "#" a comment.
// Any other line holds entries with ", " between them, and may end in " = value".
func ReadLists(data string) Lists {
	lists, list := Lists{}, newList()
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || strings.HasPrefix(line, "# "):
		case strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]"):
			list = newList()
			lists[strings.Trim(line, "[]")] = list
		default:
			entries, value, _ := strings.Cut(line, " = ")
			for entry := range strings.SplitSeq(entries, ", ") {
				phrase := Split(entry)
				list.values[key(phrase)] = value
				list.starts[phrase.Word(0)], list.ends[phrase.Word(phrase.Len()-1)] = true, true
				list.longest = max(list.longest, phrase.Len())
				list.Entries = append(list.Entries, entry)
			}
		}
	}
	return lists
}

func newList() *List {
	return &List{values: map[string]string{}, starts: map[string]bool{}, ends: map[string]bool{}}
}

// Get returns a list. The files are compiled in, so an unknown name is a bug,
// and it panics.
func (l Lists) Get(name string) *List {
	if l[name] == nil {
		panic(fmt.Sprintf("english: no word list named %q", name))
	}
	return l[name]
}

func key(p Phrase) string {
	if p.Len() == 1 {
		return p.Word(0)
	}
	words := make([]string, p.Len())
	for i := range words {
		words[i] = p.Word(i)
	}
	return strings.Join(words, " ")
}

// Has tells whether the list holds a lower-case word.
func (l *List) Has(word string) bool {
	_, found := l.values[word]
	return found
}

// HasNoun tells whether the list holds a word or its singular.
func (l *List) HasNoun(word string) bool { return l.Has(word) || l.Has(Singular(word)) }

// Value returns the value of an entry, in any case.
func (l *List) Value(entry string) string {
	if !strings.ContainsFunc(entry, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return l.values[entry]
	}
	return l.values[key(Split(entry))]
}

// Match is an entry found in a phrase, from token Start up to End.
type Match struct {
	Start, End int
	Value      string
}

// At finds the longest entry that starts at token i.
func (l *List) At(p Phrase, i int) (Match, bool) {
	for end := min(i+l.longest, p.Len()); end > i && i >= 0 && l.starts[p.Word(i)]; end-- {
		if value, found := l.values[key(p.Slice(i, end))]; found {
			return Match{i, end, value}, true
		}
	}
	return Match{}, false
}

// Before finds the longest entry that ends just before token end.
func (l *List) Before(p Phrase, end int) (Match, bool) {
	for i := max(end-l.longest, 0); i < end && l.ends[p.Word(end-1)]; i++ {
		if value, found := l.values[key(p.Slice(i, end))]; found {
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
	for i, token := range p.Tokens {
		if _, found := l.At(p, i); found || l.HasNoun(token.Lower) || l.Has(Lemma(token.Lower)) {
			return true
		}
	}
	return false
}
