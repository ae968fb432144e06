package lexicon

import (
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/runes"
)

// index holds a list's folded phrases. Those in scripts without spaces can match
// anywhere, and the others are found by their first word.
type index struct {
	byFirstWord map[string][]string
	unspaced    []string
	// lengths has, for each first byte, a bit for the length of each first word.
	// It turns most words away without a look in the map.
	lengths [256]uint16
}

func lengthBit(word string) uint16 { return 1 << (len(word) % 16) }

// indexes builds each when it is first asked for.
var indexes = sync.OnceValue(func() map[List]func() *index {
	all := map[List]func() *index{}
	for list, phrases := range entries() {
		all[list] = sync.OnceValue(func() *index { return newIndex(phrases) })
	}
	return all
})

func indexOf(list List) *index {
	if built := indexes()[list]; built != nil {
		return built()
	}
	return &index{}
}

func newIndex(phrases []entry) *index {
	x := &index{byFirstWord: map[string][]string{}}
	for _, phrase := range phrases {
		folded := string(Fold(phrase.text))
		if hasUnspaced(folded) {
			x.unspaced = append(x.unspaced, folded)
			continue
		}
		first := firstWord(folded)
		if x.byFirstWord[first] = append(x.byFirstWord[first], folded); first != "" {
			x.lengths[first[0]] |= lengthBit(first)
		}
	}
	return x
}

func firstWord(text string) string {
	for i := range len(text) {
		if text[i] == ' ' {
			return text[:i]
		}
	}
	return text
}

func hasUnspaced(text string) bool {
	return !runes.IsASCII(text) && strings.ContainsFunc(text, runes.Unspaced)
}

func (x *index) startingWith(word string) []string {
	if word != "" && x.lengths[word[0]]&lengthBit(word) == 0 {
		return nil
	}
	return x.byFirstWord[word]
}

// starts takes a text and its first word.
func (x *index) starts(text, first string) bool {
	for _, phrase := range x.startingWith(first) {
		if rest, found := strings.CutPrefix(text, phrase); found && (rest == "" || rest[0] == ' ') {
			return true
		}
	}
	return false
}
