package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// wordingIndex holds each wording under the rarest of its words. A step that lacks
// that word cannot say the same.
type wordingIndex map[string][]indexedWording

type indexedWording struct {
	Wording
	words []string
}

var wordingSlot = lazy.Regexp(regexp.QuoteMeta(NumberSlot) + "|" + regexp.QuoteMeta(TextSlot))

func indexWordings(wordings []Wording) wordingIndex {
	indexed := make([]indexedWording, len(wordings))
	counts := map[string]int{}
	for i, w := range wordings {
		indexed[i] = indexedWording{w, indexWords(wordingSlot.ReplaceAllString(w.Text, "0"))}
		for _, word := range indexed[i].words {
			counts[word]++
		}
	}
	index := wordingIndex{}
	for _, w := range indexed {
		rarest := ""
		if len(w.words) > 0 {
			rarest = slices.MinFunc(w.words, func(a, b string) int { return counts[a] - counts[b] })
		}
		index[rarest] = append(index[rarest], w)
	}
	return index
}

// rewording is a wording with its slots filled.
type rewording struct {
	Wording
	text string
	// distance counts the words that it and the step do not share.
	distance int
}

// rewordings lists the texts that say what one row of a step says, the best first.
func (x wordingIndex) rewordings(row stepRow) []rewording {
	words := append(indexWords(row.text+" "+row.role), "", "user")
	slices.Sort(words)
	words = slices.Compact(words)
	values, meaning := row.values(), row.meaning(row.text, row.bare)
	var found []rewording
	for _, word := range words {
		for _, w := range x[word] {
			// A check and a set-up may read alike, and their definitions do different things.
			if w.Keyword != "" && (w.Keyword == parse.Then) != (row.phase == parse.Then) ||
				slices.ContainsFunc(w.words, func(own string) bool { return !slices.Contains(words, own) }) {
				continue
			}
			for _, text := range fillSlots(w.Text, values) {
				if meaning.equals(row.meaning(text, row.bare)) {
					found = append(found, rewording{w.Wording, text, wordDistance(row.text, text)})
				}
			}
		}
	}
	rank := map[bool]int{false: 1}
	slices.SortStableFunc(found, func(a, b rewording) int {
		return cmp.Or(rank[a.Defined]-rank[b.Defined], b.Uses-a.Uses, a.distance-b.distance, strings.Compare(a.text, b.text))
	})
	return found
}

var wrongArticle = lazy.Regexp(`\b(a [aeio]|an [^aeiouh\W\d])`)

func wordDistance(ours, theirs string) (distance int) {
	a, b := strings.Fields(ours), strings.Fields(theirs)
	for _, word := range slices.Concat(a, b) {
		if !slices.Contains(a, word) || !slices.Contains(b, word) {
			distance++
		}
	}
	if wrongArticle.MatchString(theirs) { // Of the two forms of "a(n)", the other is better.
		distance += len(b)
	}
	return distance
}

// slotValue is a part of a step that may fill a slot.
type slotValue struct {
	text                     string
	number, quoted, unquoted bool
}

// values gives the numbers, the quotations and the one-word cells of a row. No other
// word may fill a slot: `I see {string}` does not serve "I see an empty cart".
func (r stepRow) values() []slotValue {
	var values []slotValue
	p := english.Split(r.text)
	for i, token := range p.Tokens {
		isCell := slices.ContainsFunc(r.cells, func(cell Datum) bool { return cell.Value.String() == token.Text })
		switch {
		case token.Kind == english.Number:
			text := token.Text
			if p.Is(i-1, "-") && p.Joined(i) {
				text = "-" + text
			}
			values = append(values, slotValue{text: text, number: true, quoted: r.bare[text], unquoted: true})
		case token.Kind == english.Quoted:
			values = append(values, slotValue{text: insideQuotes(token.Text), quoted: true})
		case isCell && !isListedAs("descriptions", token.Lower):
			values = append(values, slotValue{text: token.Text, quoted: r.bare[token.Text], unquoted: true})
		}
	}
	return values
}

// mostSlots bounds the ways to fill a wording, which grow as the factorial.
const mostSlots = 5

// fillSlots gives each way to put a different value in each slot.
func fillSlots(text string, values []slotValue) []string {
	slot := wordingSlot.FindStringIndex(text)
	if slot == nil {
		return []string{text}
	}
	if len(values) > mostSlots {
		return nil
	}
	before, after := text[:slot[0]], text[slot[1]:]
	inQuotes := before != "" && after != "" && before[len(before)-1] == after[0] && strings.ContainsAny(after[:1], "\"'`")
	var texts []string
	for i, value := range values {
		if text[slot[0]:slot[1]] == NumberSlot && !value.number || inQuotes && !value.quoted || !inQuotes && !value.unquoted {
			continue
		}
		for _, rest := range fillSlots(after, slices.Delete(slices.Clone(values), i, i+1)) {
			texts = append(texts, before+value.text+rest)
		}
	}
	return texts
}
