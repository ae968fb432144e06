package pdflayout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

// vocabulary tells a hyphen of the typesetter's from one of the author's, by how
// the document spells its words where no line ends in them.
type vocabulary struct {
	words map[string]bool
	// hyphenates is true where a good share of the hyphens that end lines are
	// plainly inside a word, or where more lines end in one than chance allows.
	hyphenates bool
}

var (
	// compoundStarts keep their hyphen in a word that the document has only once.
	compoundStarts = strings.Fields("non self well cross third real read built end high low long short two one user role")
	// wordEnding matches syllables that end many words, and are none themselves.
	wordEnding = lazy.Regexp(`^(?:(?:[a-z]{0,3}a|[a-z]{0,2})?(?:tions?|tional|ción|ção)|[st]ions?|[a-z]?ments?|[a-jl-qt-v]?ings?|ly|[a-bd-z]?ity|` +
		`[a-z]?ties|[a-z]?ances?|[a-z]?ences?|[a-z]?ted|[a-z]?ters?|ers?|[ai]?bl[ey]|[a-z]?cal(?:ly)?|[ts]ives?|tures?|ness|[a-z]{0,2}ung(?:en)?|` +
		`[a-z]?lich|keit|mente|dade?|gen)$`)
	conjunctions = strings.Fields("and or und oder bzw sowie")
)

func newVocabulary(flow []element) vocabulary {
	v := vocabulary{words: map[string]bool{}}
	var broken [][2]string
	head, wraps := "", 0
	for _, e := range flow {
		e.eachLine(func(l *line) {
			fields := strings.Fields(l.text)
			if l.startsLower() {
				wraps++
			}
			if head != "" && l.startsLower() {
				broken, fields = append(broken, [2]string{head, bare(fields[0])}), fields[1:]
			}
			if head = ""; len(fields) > 0 && endsInHyphen(fields[len(fields)-1]) {
				head, fields = bare(fields[len(fields)-1]), fields[:len(fields)-1]
			}
			for _, field := range fields {
				v.words[bare(field)] = true
			}
		})
	}
	inside := 0
	for _, halves := range broken {
		if v.words[halves[0]+halves[1]] && !v.words[halves[0]] || wordEnding.MatchString(halves[1]) {
			inside++
		}
	}
	v.hyphenates = inside > 0 && inside*4 >= len(broken) || len(broken) >= 2 && len(broken)*8 >= wraps
	return v
}

func bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

func endsInHyphen(word string) bool {
	last := runes.Last(word)
	return (last == '-' || last == softHyphen) && bare(word) != ""
}

// mend says how a wrapped line joins the one above it.
func (v vocabulary) mend(above, below *line) (space, dropHyphen bool) {
	last := above.text[strings.LastIndexByte(above.text, ' ')+1:]
	first, _, _ := strings.Cut(below.text, " ")
	head, tail := bare(last), bare(first)
	if endsInHyphen(last) && !strings.Contains(last, "//") {
		head = head[strings.LastIndexAny(head, "/'")+1:]
		tail, _, _ = strings.Cut(tail, "/")
	}
	switch {
	case !endsInHyphen(last):
		// A word or an address that is longer than a line is broken with no hyphen.
		overflows := last == above.text && above.right > above.frame.right-above.size &&
			(len(head) > 5 && tail != "" && v.words[head+tail] || strings.Contains(last, "://") && strings.ContainsAny(tail, "/-_.=") && !strings.Contains(first, "://"))
		return !overflows && !strings.HasSuffix(last, "--") && !runes.Unspaced(runes.Last(last)) && !runes.Unspaced(runes.First(first)) &&
			(len(last) <= 3 || !strings.ContainsRune("/–—", runes.Last(last))), false
	case runes.Last(last) == softHyphen:
		return false, true
	case v.words[head+"-"+tail]:
		return false, false
	case v.words[head+tail] && unicode.IsLetter(runes.Last(head)) && unicode.IsLetter(runes.First(tail)):
		return false, true
	case slices.Contains(conjunctions, first):
		return true, false
	case !below.startsLower(), strings.ContainsAny(head+tail, "-/_0123456789"), len(head) < 2,
		last == strings.ToUpper(last), slices.Contains(compoundStarts, head):
		return false, false
	}
	return false, wordEnding.MatchString(tail) || v.hyphenates && (len(head) < 4 || len(tail) < 4 || !v.words[head] || !v.words[tail])
}
