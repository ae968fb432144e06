package pdflayout

import (
	"slices"
	"strings"
	"unicode"
)

// vocabulary tells a hyphen of the typesetter's from one of the author's, by how
// the document spells its words where no line ends in them.
type vocabulary struct {
	words map[string]bool
	// hyphenates is true where some word is plainly broken at the end of a line,
	// and neverHyphenates where many lines wrap and none is.
	hyphenates, neverHyphenates bool
}

var (
	// compoundStarts keep their hyphen in a word that the document has only once.
	compoundStarts = strings.Fields("non self well cross third real read built end high low long short two one user role")
	conjunctions   = strings.Fields("and or und oder bzw sowie")
)

func newVocabulary(flow []element) vocabulary {
	v := vocabulary{words: map[string]bool{}}
	var broken []string
	head, wraps := "", 0
	for _, e := range flow {
		e.eachLine(func(l *line) {
			fields := strings.Fields(l.text)
			if l.startsLower() {
				wraps++
			}
			if head != "" && l.startsLower() {
				broken, fields = append(broken, head+bare(fields[0])), fields[1:]
			}
			if head = ""; len(fields) > 0 && endsInHyphen(fields[len(fields)-1]) {
				head, fields = bare(fields[len(fields)-1]), fields[:len(fields)-1]
			}
			for _, field := range fields {
				v.words[bare(field)] = true
			}
		})
	}
	whole := len(slices.DeleteFunc(slices.Clone(broken), func(word string) bool { return !v.words[word] }))
	v.hyphenates = whole > 0 && whole*5 >= len(broken)
	v.neverHyphenates = !v.hyphenates && wraps > 20 && len(broken)*12 < wraps
	return v
}

func bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

func endsInHyphen(word string) bool {
	last := lastRune(word)
	return (last == '-' || last == softHyphen) && bare(word) != ""
}

// mend says how a wrapped line joins the one above it.
func (v vocabulary) mend(above, below string) (space, dropHyphen bool) {
	last := above[strings.LastIndexByte(above, ' ')+1:]
	first, _, _ := strings.Cut(below, " ")
	if !endsInHyphen(last) {
		unbroken := isUnspaced(lastRune(last)) || isUnspaced(firstRune(first)) ||
			len(last) > 3 && strings.ContainsRune("/–—", lastRune(last))
		return !unbroken, false
	}
	head, tail := bare(last), bare(first)
	switch {
	case lastRune(last) == softHyphen:
		return false, true
	case v.words[head+"-"+tail]:
		return false, false
	case v.words[head+tail] && unicode.IsLetter(lastRune(head)) && unicode.IsLetter(firstRune(tail)):
		return false, true
	case slices.Contains(conjunctions, first):
		return true, false
	case !unicode.IsLower(firstRune(first)), strings.ContainsAny(head+tail, "-/_0123456789"), len(head) < 2,
		last == strings.ToUpper(last), v.neverHyphenates, slices.Contains(compoundStarts, head):
		return false, false
	}
	knownHead, knownTail := len(head) > 3 && v.words[head], len(tail) > 3 && v.words[tail]
	return false, !(knownHead && knownTail) && (v.hyphenates || !knownHead && !knownTail)
}
