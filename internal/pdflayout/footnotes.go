package pdflayout

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/runes"
)

// deferFootnotes moves each page's footnotes past the sentence that runs on to
// the next page, and takes their marks out of the text.
func deferFootnotes(flow []element, bodySize float64) []element {
	var result, waiting []element
	for len(flow) > 0 {
		end := 1
		for end < len(flow) && flow[end].page() == flow[0].page() {
			end++
		}
		body, notes := cutFootnotes(flow[:end], bodySize)
		for i, e := range body {
			if len(waiting) > 0 && (e.line == nil || i > 0 && body[i-1].line != nil && endsParagraph(body[i-1].line, e.line)) {
				result, waiting = append(result, waiting...), nil
			}
			result = append(result, e)
		}
		flow, waiting = flow[end:], append(waiting, notes...)
	}
	return append(result, waiting...)
}

func endsParagraph(l, next *line) bool {
	return runes.EndsSentence(l.text) && (hasRoom(l, next) || next.baseline-l.baseline > 1.6*l.size)
}

func (e element) page() int {
	if e.table != nil {
		return e.table.page
	}
	return e.line.frame.page
}

// cutFootnotes knows a footnote by its small type and by the raised mark that
// refers to it.
func cutFootnotes(page []element, bodySize float64) (body, notes []element) {
	marks := map[string]bool{}
	for _, e := range page {
		e.eachLine(func(l *line) {
			for _, w := range l.words {
				if w.raised {
					marks[w.text] = true
				}
			}
		})
	}
	start, used := len(page), map[string]bool{}
	for i := len(page) - 1; i > 0 && page[i].line != nil && page[i].line.size < 0.95*bodySize; i-- {
		text := page[i].line.text
		number := text[:len(text)-len(strings.TrimLeft(text, "0123456789*†‡"))]
		if mark := spell([]rune(number), true); marks[mark] {
			start, used[mark] = i, true
		}
	}
	for _, e := range page[start:] {
		e.line.note = true
	}
	for _, e := range page[:start] {
		e.eachLine(func(l *line) {
			if len(used) > 0 {
				l.dropMarks(used)
			}
		})
	}
	return page[:start], page[start:]
}

func (l *line) dropMarks(marks map[string]bool) {
	words := slices.Clone(l.words)
	for i := len(words) - 1; i > 0; i-- {
		if mark := words[i]; mark.raised && marks[mark.text] {
			words[i-1].right = mark.right
			for k := range words[:i] {
				words[k].order++
			}
			words = slices.Delete(words, i, i+1)
		}
	}
	l.words, l.text = words, newLine(words, l.frame).text
}
