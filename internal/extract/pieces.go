package extract

import (
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// pieces splits a paragraph where a line starts something new: a typed list
// marker, an ID, a label or a story.
func pieces(lines []line) []*node {
	var result, open []*node
	for len(lines) > 0 {
		piece := &node{at: lines[0].at}
		number, rest, isItem := cutMarker(lines[0])
		end := pieceEnd(lines, isItem)
		piece.lines, lines = lines[:end:end], lines[end:]
		if !isItem {
			result, open = append(result, piece), nil
			continue
		}
		piece.kind, piece.number, piece.lines[0] = itemNode, number, rest
		for len(open) > 0 && (len(open) >= blocks.MaxDepth || !nestsUnder(piece, open[len(open)-1])) {
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			result = append(result, piece)
		} else {
			parent := open[len(open)-1]
			parent.children = append(parent.children, piece)
		}
		open = append(open, piece)
	}
	return result
}

func nestsUnder(item, parent *node) bool {
	lettered := func(n *node) bool { return n.number != "" && unicode.IsLetter(runes.First(n.number)) }
	return item.at.Line != parent.at.Line && item.at.Column > parent.at.Column+1 ||
		runes.EndsWithColon(parent.lines[len(parent.lines)-1].text) && parent.number != "" && !lettered(parent) && (lettered(item) || item.number == "")
}

func cutMarker(l line) (number string, rest line, found bool) {
	if first := runes.First(l.text); len(l.text) > 4 && unicode.IsLetter(first) && first < 0x80 && !strings.ContainsAny(l.text[:5], ".)") {
		return "", l, false
	}
	head := l.text[:min(len(l.text), 40)]
	parts := typedMarker.FindStringSubmatch(head)
	if parts == nil {
		if parts := hastyMarker.FindStringSubmatch(head); parts != nil {
			return parts[2] + parts[4], l.from(len(parts[1]) + len(parts[3])), true
		}
		return "", l, false
	}
	rest = l.from(len(parts[0]))
	// "2.5 seconds" and "1.5 GB" are quantities.
	if word, _, _ := strings.Cut(rest.text, " "); rest.text == "" || strings.Count(parts[1], ".") == 1 &&
		(unicode.IsLower(runes.First(word)) || len(word) <= 3 && strings.HasSuffix(strings.TrimRight(word, ".,"), "B")) {
		return "", l, false
	}
	return strings.Join(parts[1:], ""), rest, true
}

func pieceEnd(lines []line, isItem bool) int {
	if len(lines) == 1 {
		return 1
	}
	inStory := opening(lines[0].text).Starts(lexicon.StoryStart)
	if _, value, found := cutField(lines[0]); found {
		inStory = inStory || opening(value.text).Starts(lexicon.StoryStart)
	}
	_, first := cutID(lines[0])
	inSteps := startsStep(first)
	for i := 1; i < len(lines); i++ {
		previous, current := lines[i-1], lines[i]
		words := opening(current.text)
		switch {
		case current.text == tripleQuote && runes.EndsWithColon(previous.text) && !inSteps:
			return i
		case inStory && words.Starts(lexicon.StoryContinues) && (!words.Starts(lexicon.StoryStart) || i == 1 && !runes.EndsSentence(previous.text)):
		case inSteps && startsStep(current):
		case isItem && runsOn(previous, current):
		case i == 1 && isItem && isNumberedName(previous) && unicode.IsUpper(runes.First(current.text)):
			return i
		case previous.struck != current.struck, startsPiece(previous, current),
			i == 1 && standsAlone(previous) && !inSteps && !unicode.IsLower(runes.First(current.text)),
			inStory && (runes.EndsSentence(previous.text) || previous.forced),
			!isItem && !inSteps && (previous.forced || runes.EndsWithColon(previous.text)) && !unicode.IsLower(runes.First(current.text)):
			return i
		}
	}
	return len(lines)
}

// runsOn is true where a statement wraps just before a word such as WHEN.
func runsOn(previous, current line) bool {
	return current.bold == 0 && !previous.forced && !runes.EndsSentence(previous.text) && !runes.EndsWithColon(previous.text) &&
		startsStep(current) && stepKeyword(current).List != lexicon.Given && forceOf(previous.text) >= modal
}

// opening folds enough of a text to see how it starts.
func opening(text string) lexicon.Words { return lexicon.Fold(text[:min(len(text), 48)]) }

func startsPiece(previous, current line) bool {
	if _, _, found := cutMarker(current); found {
		return true
	}
	if unicode.IsLower(runes.First(current.text)) && current.bold == 0 {
		return false
	}
	if found, _ := cutID(current); found.id != "" && (!idOnly(current.text) || runes.EndsSentence(previous.text) || current.bold > 0) {
		return true
	}
	if _, _, found := cutField(current); found {
		return true
	}
	if part, _ := cutStoryField(current.text); part >= 0 {
		return true
	}
	keyword := stepKeyword(current)
	if keyword.List == lexicon.Given || keyword.List == lexicon.When && (current.bold > 0 || strings.HasPrefix(current.text, "WHEN")) {
		return true
	}
	return standsAlone(current) && (!isUpper(current.text) || runes.EndsSentence(previous.text) || previous.forced) ||
		opening(current.text).Starts(lexicon.StoryStart) && (runes.EndsSentence(previous.text) || len(previous.text) < 60)
}

// standsAlone is true for a line that reads like a heading or a bare label.
func standsAlone(l line) bool {
	if len(l.text) > 160 || opening(l.text).Starts(lexicon.StoryStart) && lexicon.Fold(l.text).Count() > 1 {
		return false
	}
	if l.allBold() && !runes.EndsSentence(l.text) || isUpper(l.text) && !runes.EndsSentence(l.text) {
		return true
	}
	if headingLabels.Cut(l.text).Length > 0 {
		if h := readHeading(l.text); h.scenario || h.owns && !runes.EndsSentence(l.text) {
			return true
		}
	}
	words := lexicon.Fold(l.text)
	return words.Count() <= 4 && !runes.EndsSentence(l.text) && !unicode.IsLower(runes.First(l.text)) && classify(l.text) != unknown &&
		!strings.ContainsAny(trimColon(l.text), ":：")
}

func isUpper(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			letters++
		} else if unicode.IsLetter(r) || r == '`' || r == '_' {
			return false
		}
	}
	return letters >= 4
}
