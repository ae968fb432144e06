package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

var (
	keywordLists = []lexicon.List{lexicon.Given, lexicon.When, lexicon.Then, lexicon.And, lexicon.But}
	stepKeywords = lexicon.NewPrefixes(keywordLists...)
	phaseNames   = map[lexicon.List]string{lexicon.Given: "Given", lexicon.When: "When", lexicon.Then: "Then"}
)

// writtenStep is a step with the keyword that its author used.
type writtenStep struct {
	Step
	keyword lexicon.List
	written string
	at      blocks.Position
}

// stepKeyword gives the keyword that a line starts with, if any.
func stepKeyword(l line) lexicon.Prefix {
	keyword := stepKeywords.Cut(l.text)
	if next := runes.First(l.text[keyword.Length:]); keyword.Length == 0 || strings.ContainsRune("-./_)", next) || unicode.IsDigit(next) && next < 0x80 && l.text[0] < 0x80 ||
		strings.HasPrefix(l.text, "当前") || strings.HasPrefix(l.text, "前提条件") {
		return lexicon.Prefix{}
	}
	return keyword
}

func startsStep(l line) bool { return stepKeyword(l).Length > 0 }

// splitSteps cuts text that starts with a keyword at each further keyword.
func splitSteps(n *node) []writtenStep {
	joined := join(n.lines)
	first := stepKeyword(n.lines[0])
	cuts := keywordOffsets(joined, first)
	// In Gherkin, a line is one step unless it holds a whole scenario.
	if n.verbatim && (first.List != lexicon.Given || len(cuts) < 2) {
		cuts = nil
	}
	var steps []writtenStep
	for _, part := range joined.split(cuts) {
		keyword := stepKeywords.Cut(part.text)
		step := writtenStep{keyword: keyword.List, written: part.text, at: part.at}
		step.Text = strings.TrimRight(strings.TrimLeft(part.text[keyword.Length:], " :：,，"), " ,.;，。；、")
		step.But = keyword.List == lexicon.But
		steps = append(steps, step)
	}
	steps[0].at = n.at
	return steps
}

// keywordOffsets finds the keywords after the first. One in lower case counts
// only where it opens the next phase: "and" inside a step is the step's own.
func keywordOffsets(joined prose, first lexicon.Prefix) []int {
	var cuts []int
	text, phase, nextLine := joined.text, first.List, 1
	for i := first.Length; i < len(text); {
		if end := quotedEnd(text, i); end > i {
			i = end
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		for nextLine < len(joined.starts) && joined.starts[nextLine] < i {
			nextLine++
		}
		startsLine := nextLine < len(joined.starts) && joined.starts[nextLine] == i
		before := runes.Last(text[:i])
		if unicode.IsLetter(r) && (startsLine || before == ' ' || before == ',' || before >= 0x80 && (strings.ContainsRune("，、。；", before) || runes.Unspaced(before) && r < 0x80)) {
			keyword := stepKeyword(line{text: text[i:]})
			marked := startsLine && (!unicode.IsLower(r) || joined.lines[nextLine].bold > 0 || joined.lines[nextLine-1].forced)
			if keyword.Length > 0 && keyword.SharesLanguage(first) && (marked || opensStep(text, i, keyword, phase)) {
				cuts = append(cuts, i)
				if phaseNames[keyword.List] != "" {
					phase = keyword.List
				}
				size = keyword.Length
			}
		}
		i += size
	}
	return cuts
}

func opensStep(text string, offset int, keyword lexicon.Prefix, phase lexicon.List) bool {
	word := text[offset : offset+keyword.Length]
	afterPause := strings.ContainsRune(",;.，、。；", runes.Last(strings.TrimRight(text[max(0, offset-8):offset], " ")))
	capital := unicode.IsUpper(runes.First(word))
	switch keyword.List {
	case lexicon.Given:
		return capital && afterPause && phase == lexicon.Then
	case lexicon.When:
		if capital {
			return phase != lexicon.Then || afterPause
		}
		// Of two lower-case candidates, the one after a comma is the keyword.
		later := text[offset:min(len(text), offset+maxQuotation)]
		return phase == lexicon.Given && (afterPause || !strings.Contains(later, ", "+word+" ") && !runes.Unspaced(runes.First(word)))
	case lexicon.Then:
		later := text[offset:min(len(text), offset+maxQuotation)]
		return capital || phase != lexicon.Then && (afterPause || !strings.Contains(later, ", "+word+" ") && !strings.HasSuffix(text[:offset], "and "))
	}
	return capital && (afterPause || utf8.RuneCountInString(word) > 2 && (word != strings.ToUpper(word) || !strings.Contains(text[offset:min(len(text), offset+40)], "logic")))
}
