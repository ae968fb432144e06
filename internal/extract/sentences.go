package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

var abbreviations = strings.Fields("e.g i.e eg ie etc vs cf approx incl min max no nr fig mr mrs ms dr st z.b d.h bzw ca ggf inkl usw ej ex p sr sra т.е т.д")

// maxQuotation is how far a quotation or an aside in brackets may run.
const maxQuotation = 400

// quotedEnd gives the offset after the code span, quotation or brackets that open
// at offset, or offset where nothing opens or closes.
func quotedEnd(text string, offset int) int {
	opener, size := utf8.DecodeRuneInString(text[offset:])
	var closers string
	switch opener {
	case '`':
		closers = "`"
	case '"', '“', '„':
		closers = `"”“`
	case '«':
		closers = "»"
	case '「':
		closers = "」"
	case '(', '（':
		closers = ")）"
	default:
		return offset
	}
	inside := text[offset+size : min(len(text), offset+maxQuotation)]
	end := strings.IndexAny(inside, closers)
	if end < 0 {
		return offset
	}
	_, closerSize := utf8.DecodeRuneInString(inside[end:])
	return offset + size + end + closerSize
}

// sentences splits prose into statements. A sentence that leans on the one
// before it ("Otherwise, ...") stays with it.
func sentences(lines []line) []line {
	joined := join(lines)
	text := joined.text
	var cuts []int
	for i := 0; i < len(text); {
		if end := quotedEnd(text, i); end > i {
			i = end
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if r == '。' || r == '！' || (r == '.' || r == '!') && breaksAfter(text, i) {
			if !lexicon.Fold(text[i:min(len(text), i+40)]).Starts(lexicon.Dependent) {
				cuts = append(cuts, i)
			}
		}
	}
	return joined.split(cuts)
}

func breaksAfter(text string, offset int) bool {
	if !strings.HasPrefix(text[offset:], " ") {
		return false
	}
	next := runes.First(strings.TrimLeft(text[offset:], " "))
	if !unicode.IsUpper(next) && !runes.Unspaced(next) && !strings.ContainsRune("`\"“¿", next) {
		return false
	}
	before := text[max(0, offset-12) : offset-1]
	word := before[strings.LastIndexAny(before, " (")+1:]
	initial := utf8.RuneCountInString(word) == 1 && unicode.IsLetter(runes.First(word))
	return !initial && !slices.Contains(abbreviations, strings.ToLower(word))
}

// force is how firmly a sentence's wording demands something.
type force uint8

const (
	plain force = iota
	weak
	modal
	binding
)

func forceOf(text string) force {
	return forceIn(text, lexicon.Fold(text))
}

// forceIn takes a text that is already folded to words.
func forceIn(text string, words lexicon.Words) force {
	switch {
	case words.Has(lexicon.Binding) || strings.Contains(text, "MUST"):
		return binding
	case words.Has(lexicon.Modal):
		return modal
	case words.Has(lexicon.WeakModal) || words.Starts(lexicon.Condition):
		return weak
	}
	return plain
}

// isStatement tells a clause that can stand alone from a name or a value.
func isStatement(text string) bool {
	if isNamedValue(text) && forceOf(text) < modal {
		return false
	}
	words := lexicon.Fold(text)
	count := words.Count()
	if unicode.IsLower(runes.First(text)) {
		return count >= 3 && (forceIn(text, words) >= modal || words.Has(lexicon.Verb) && count <= 12)
	}
	return count >= 3 && (forceIn(text, words) > plain || words.Has(lexicon.Verb) || runes.EndsSentence(text)) || count >= 5
}

func isNamedValue(text string) bool {
	name, _, found := cutName(text)
	return found && lexicon.Fold(name).Count() <= 4
}

// cutName splits "name: meaning" or "name - meaning".
func cutName(text string) (name, meaning string, found bool) {
	head := text[:min(len(text), 80)]
	if runes.IsASCII(head) && strings.IndexByte(head, ':') < 0 && strings.IndexByte(head, '-') < 0 {
		return text, "", false
	}
	best, size := -1, 0
	for _, separator := range []string{": ", "：", " — ", " – ", " - "} {
		if i := strings.Index(head, separator); i > 0 && (best < 0 || i < best) {
			best, size = i, len(separator)
		}
	}
	if best < 0 {
		return text, "", false
	}
	return strings.TrimSpace(text[:best]), strings.TrimSpace(text[best+size:]), true
}
