package apisample

import (
	"regexp/syntax"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// matches builds texts from a field's pattern: of a usual length where the pattern
// leaves a choice, and random where the field needs that or a further value.
func (s *Sampler) matches(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	if len(f.Patterns) == 0 || f.Kind() != "string" || f.Length.Min > LongestText {
		return nil
	}
	length := max(f.Length.Min, 10)
	if f.Length.Max != nil {
		length = min(length, *f.Length.Max)
	}
	var texts []string
	for _, pattern := range f.Patterns {
		for _, random := range []bool{wish.unique, true} {
			for _, length := range []int{length, length + 1, 0} {
				if text, _ := match(pattern, length, random); text != "" {
					texts = append(texts, text)
				}
			}
		}
	}
	return jsonvalue.Texts(texts...)
}

// match gives a text that a pattern matches, as near a length as the pattern lets
// it be, and tells whether it has that length.
func match(pattern string, length int, random bool) (text string, exact bool) {
	tree, err := syntax.Parse(apischema.GoPattern(pattern), syntax.Perl)
	if err != nil || max(length, shortest(tree)) > LongestText {
		return "", false
	}
	w := patternWriter{spare: length - shortest(tree), random: random}
	w.write(tree)
	w.flush()
	return w.text.String(), w.spare == 0
}

// MatchLengths gives the lengths of a pattern's shortest and longest match, if it has a longest.
func MatchLengths(pattern string) (least, most int, bounded bool) {
	const far = 2000
	tree, err := syntax.Parse(apischema.GoPattern(pattern), syntax.Perl)
	if err != nil || shortest(tree) > far {
		return 0, 0, false
	}
	w := patternWriter{spare: far}
	w.write(tree)
	return shortest(tree), shortest(tree) + far - w.spare, w.spare > far/2
}

// NearMatch gives a text of a length that would match, if the pattern's ranged counts were one wider.
func NearMatch(pattern string, length int) string {
	tree, err := syntax.Parse(apischema.GoPattern(pattern), syntax.Perl)
	if err != nil {
		return ""
	}
	var widen func(tree *syntax.Regexp)
	widen = func(tree *syntax.Regexp) {
		if tree.Op == syntax.OpRepeat && tree.Min < tree.Max {
			tree.Min, tree.Max = max(tree.Min-1, 0), tree.Max+1
		}
		for _, sub := range tree.Sub {
			widen(sub)
		}
	}
	widen(tree)
	text, _ := match(tree.String(), length, true)
	return text
}

func shortest(tree *syntax.Regexp) int {
	length := 0
	switch tree.Op {
	case syntax.OpLiteral:
		return len(tree.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpStar, syntax.OpQuest:
	case syntax.OpRepeat:
		length = tree.Min * shortest(tree.Sub[0])
	case syntax.OpAlternate:
		length = shortest(firstOption(tree))
	default:
		for _, sub := range tree.Sub {
			length += shortest(sub)
		}
	}
	return length
}

// firstOption passes over the options that match only the empty text.
func firstOption(tree *syntax.Regexp) *syntax.Regexp {
	for _, option := range tree.Sub {
		if option.Op != syntax.OpEmptyMatch && option.String() != `(?-m:\A$)` {
			return option
		}
	}
	return tree.Sub[0]
}

type patternWriter struct {
	text strings.Builder
	// spare is how many characters may still be added beyond the shortest match.
	spare  int
	random bool
	// alphabet and count are the run of free characters that is not written yet.
	alphabet string
	count    int
}

func (w *patternWriter) write(tree *syntax.Regexp) {
	switch tree.Op {
	case syntax.OpLiteral:
		w.plain(string(tree.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.free("letters")
	case syntax.OpCharClass:
		w.class(tree.Rune)
	case syntax.OpAlternate:
		w.write(firstOption(tree))
	case syntax.OpStar:
		w.repeat(tree.Sub[0], 0, -1)
	case syntax.OpPlus:
		w.repeat(tree.Sub[0], 1, -1)
	case syntax.OpQuest:
		w.repeat(tree.Sub[0], 0, 1)
	case syntax.OpRepeat:
		w.repeat(tree.Sub[0], tree.Min, tree.Max)
	default:
		for _, sub := range tree.Sub {
			w.write(sub)
		}
	}
}

func (w *patternWriter) repeat(tree *syntax.Regexp, least, most int) {
	each := shortest(tree)
	for n := 0; n < least || n != most && each > 0 && each <= w.spare; n++ {
		if n >= least {
			w.spare -= each
		}
		w.write(tree)
	}
}

var alphabetRanges = []struct {
	name   string
	ranges string
}{{"letters", "az"}, {"capitals", "AZ"}, {"hex", "09af"}, {"digits", "09"}}

func (w *patternWriter) class(ranges []rune) {
	holds := func(low, high rune) bool {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= low && high <= ranges[i+1] {
				return true
			}
		}
		return false
	}
	for _, alphabet := range alphabetRanges {
		r := []rune(alphabet.ranges)
		if holds(r[0], r[1]) && holds(r[len(r)-2], r[len(r)-1]) {
			w.free(alphabet.name)
			return
		}
	}
	for _, r := range "abcdefxyzABCDEFXYZ1234567890-_" {
		if holds(r, r) {
			w.plain(string(r))
			return
		}
	}
	for i := 0; i < len(ranges); i += 2 {
		if r := max(ranges[i], min(ranges[i+1], ' ')); unicode.IsPrint(r) || i == len(ranges)-2 {
			w.plain(string(r))
			return
		}
	}
}

func (w *patternWriter) free(alphabet string) {
	if alphabet != w.alphabet {
		w.flush()
	}
	w.alphabet, w.count = alphabet, w.count+1
}

func (w *patternWriter) plain(text string) {
	w.flush()
	w.text.WriteString(placeholder.EscapeText(text))
}

var fixedRuns = map[string]string{"letters": "abcdefghijkl", "capitals": "ABCDEFGHIJKL", "digits": "123456789012", "hex": "1a2b3c4d5e6f"}

func (w *patternWriter) flush() {
	// After a dollar sign, a placeholder would be read as plain text.
	if fixed := fixedRuns[w.alphabet]; w.count <= len(fixed) && (!w.random || strings.HasSuffix(w.text.String(), "$")) {
		w.text.WriteString(fixed[:w.count])
	} else {
		w.text.WriteString(Run(w.alphabet, w.count))
	}
	w.count = 0
}
