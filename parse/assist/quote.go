package assist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// fewestWords is the shortest quote that picks out a statement.
const fewestWords = 3

// span is a range of a document's passages.
type span struct{ start, end int }

// typography folds the marks that a model may change as it copies.
var typography = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "« ", `"`, " »", `"`, "«", `"`, "»", `"`, "「", `"`, "」", `"`,
	"‘", `"`, "’", `"`, "‚", `"`, "'", `"`, "*", "", "_", "", "`", "")

// qualifier starts a sentence that changes the meaning of the one before it.
var qualifier = lazy.Regexp(`^(?:unless|except|but|however|otherwise|provided|only if|only when|not if|not when|not for|the (?:only )?exception|` +
	`(?:this|that) (?:does not|doesn"t|only) appl(?:y|ies)|(?:this|that) applies only|` +
	`außer|es sei denn|ausgenommen|sauf|à moins|excepto|salvo|a menos|exceto|tranne|a meno|tenzij|behalve|chyba że|кроме|если только)(?:$|\PL)|^(?:ただし|但是|除非|단,|다만)`)

// fold leaves out what may differ between a quote and its source.
func fold(text string) string {
	var folded strings.Builder
	for word := range strings.FieldsSeq(typography.Replace(words.Folded(text))) {
		folded.WriteString(gap(folded.String(), word) + word)
	}
	return folded.String()
}

// bare also leaves out the closing mark.
func bare(text string) string { return strings.TrimRight(fold(text), ".!。！;；") }

// gap is the space between two texts, which Chinese and Japanese do without.
func gap(before, after string) string {
	if before == "" || runes.Unspaced(runes.Last(before)) || runes.Unspaced(runes.First(after)) {
		return ""
	}
	return " "
}

// qualified is a passage with any exception to it that the rules took for a criterion.
func qualified(passage parse.Passage) string {
	if qualifier.MatchString(fold(passage.Next)) {
		return passage.Text + gap(passage.Text, passage.Next) + passage.Next
	}
	return passage.Text
}

// shown is a passage with the list that it introduces.
func shown(passage parse.Passage) string {
	return strings.TrimSpace(qualified(passage) + " " + strings.Join(passage.Items, "; "))
}

func joined(passages []parse.Passage, textOf func(parse.Passage) string) string {
	all := ""
	for _, passage := range passages {
		text := textOf(passage)
		all += gap(all, text) + text
	}
	return all
}

// locate finds the whole sentences behind a quote, among the paragraphs that the model saw.
func locate(q quotation, paragraphs []paragraphData, passages []parse.Passage) (finding, fault) {
	quote := bare(q.Quote)
	if wordCount(quote) < fewestWords {
		return finding{}, tooShort
	}
	if i := slices.IndexFunc(paragraphs, func(p paragraphData) bool { return p.Number == q.Passage }); i > 0 {
		paragraphs = slices.Concat(paragraphs[i:], paragraphs[:i])
	}
	for _, paragraph := range paragraphs {
		at, found := find(quote, paragraph.span, passages)
		if !found {
			continue
		}
		at = widened(at, passages)
		if at.end-at.start == 1 && onlyAsks(passages[at.start].Text) {
			return finding{}, asks
		}
		f := finding{span: at, quoted: len(quote)}
		if wording := words.OneLine(q.Wording); wording != "" {
			f.wordings = []string{strings.TrimSuffix(wording, ".") + "."}
		}
		return f, ""
	}
	return finding{}, notFound
}

// onlyAsks is true for a question that no answer comes before or after.
func onlyAsks(text string) bool {
	return strings.ContainsRune("?？", runes.Last(text)) && !strings.Contains(text, ". ")
}

// find prefers a sentence that is the quote to one that only holds it.
func find(quote string, within span, passages []parse.Passage) (span, bool) {
	var text string
	var ends []int
	for i := within.start; i < within.end; i++ {
		if bare(shown(passages[i])) == quote {
			return span{i, i + 1}, true
		}
		sentence := fold(shown(passages[i]))
		text += gap(text, sentence) + sentence
		ends = append(ends, len(text))
	}
	at := indexOfWords(text, quote)
	if at < 0 {
		return span{}, false
	}
	first, _ := slices.BinarySearch(ends, at+1)
	last, _ := slices.BinarySearch(ends, at+len(quote))
	return span{within.start + first, within.start + last + 1}, true
}

// indexOfWords passes over a match that starts or ends inside a word or a number.
func indexOfWords(text, part string) int {
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return -1
		}
		if from += at; !splitsWord(text, from) && !splitsWord(text, from+len(part)) {
			return from
		}
	}
}

func splitsWord(text string, at int) bool {
	inWord := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !runes.Unspaced(r) }
	return at > 0 && at < len(text) && inWord(runes.Last(text[:at])) && inWord(runes.First(text[at:]))
}

// widened takes in an exception that follows, and the rule before a quoted exception.
func widened(at span, passages []parse.Passage) span {
	qualifies := func(i int) bool {
		return i > 0 && i < len(passages) && passages[i].Continues && qualifier.MatchString(fold(passages[i].Text))
	}
	for qualifies(at.start) {
		at.start--
	}
	for qualifies(at.end) {
		at.end++
	}
	return at
}

// wordCount takes two characters of Chinese or Japanese for a word.
func wordCount(text string) int {
	halves := 2 * len(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || runes.Unspaced(r) }))
	for _, r := range text {
		if runes.Unspaced(r) && unicode.IsLetter(r) {
			halves++
		}
	}
	return halves / 2
}
