package extract

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// line is a line of text without its styles, but for what they signal.
type line struct {
	text string
	at   blocks.Position
	// bold is how many bytes at the start are bold or italic.
	bold   int
	forced bool
	// struck is true where the line is mostly struck out, from its start. Its
	// text is then whole; otherwise struck words are left out.
	struck bool
}

func readLine(source blocks.Line) line {
	if len(source.Spans) == 1 && source.Spans[0].Style == 0 {
		return line{text: strings.TrimSpace(strings.ReplaceAll(source.Spans[0].Text, "\t", " ")), at: source.Position, forced: source.Break}
	}
	result := line{at: source.Position, forced: source.Break, struck: mostlyStruck(source)}
	var text strings.Builder
	leading, dropped := true, false
	for _, span := range source.Spans {
		words := strings.ReplaceAll(span.Text, "\t", " ")
		if span.Style&blocks.Struck != 0 && !result.struck {
			dropped = true
			continue
		}
		if text.Len() == 0 || dropped && strings.HasSuffix(text.String(), " ") {
			words = strings.TrimLeftFunc(words, unicode.IsSpace)
		}
		if span.Style&blocks.Monospace != 0 && words != "" {
			words = "`" + words + "`"
		}
		text.WriteString(words)
		if span.Style&(blocks.Bold|blocks.Italic) == 0 {
			leading = leading && !strings.ContainsFunc(words, isWordRune)
		} else if leading {
			result.bold = text.Len()
		}
		dropped = false
	}
	result.text = strings.TrimRightFunc(text.String(), unicode.IsSpace)
	result.bold = min(result.bold, len(result.text))
	return result
}

// mostlyStruck allows for an ID before the struck words and a remark after them.
func mostlyStruck(source blocks.Line) bool {
	if !slices.ContainsFunc(source.Spans, func(span blocks.Span) bool { return span.Style&blocks.Struck != 0 }) {
		return false
	}
	var before, struck, after strings.Builder
	for _, span := range source.Spans {
		switch {
		case span.Style&blocks.Struck != 0:
			struck.WriteString(span.Text)
		case struck.Len() == 0:
			before.WriteString(span.Text)
		default:
			after.WriteString(span.Text)
		}
	}
	if struck.Len() == 0 || lexicon.Fold(before.String()).Count() > 0 && !idOnly(before.String()) {
		return false
	}
	remark := strings.TrimSpace(after.String())
	first, _ := utf8.DecodeRuneInString(remark)
	return !isWordRune(first) || lexicon.Fold(remark).Starts(lexicon.Withdrawn)
}

// from gives the line without its first bytes and the spaces after them.
func (l line) from(offset int) line {
	rest := strings.TrimLeftFunc(l.text[offset:], unicode.IsSpace)
	offset = len(l.text) - len(rest)
	if l.at.Column > 0 {
		l.at.Column += utf8.RuneCountInString(l.text[:offset])
	}
	l.text, l.bold = rest, max(0, l.bold-offset)
	return l
}

func (l line) allBold() bool {
	return l.bold > 0 && strings.Trim(l.text[l.bold:], " :：") == ""
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isQuestion(text string) bool { return strings.ContainsRune("?？", runes.Last(text)) }

// indexColon finds the first colon, of either width, in so many bytes of a text.
func indexColon(text string, within int) int {
	if text = text[:min(len(text), within)]; runes.IsASCII(text) {
		return strings.IndexByte(text, ':')
	}
	return strings.IndexAny(text, ":：")
}

func trimColon(text string) string { return strings.TrimRight(text, " :：") }

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if text == "" {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// prose is lines joined into one text that still knows where each came from.
type prose struct {
	text   string
	lines  []line
	starts []int
}

func join(lines []line) prose {
	joined := prose{lines: lines, starts: make([]int, len(lines))}
	if len(lines) == 1 {
		joined.text = lines[0].text
		return joined
	}
	var text strings.Builder
	for i, l := range lines {
		if text.Len() > 0 && l.text != "" && (!runes.Unspaced(runes.Last(text.String())) || !runes.Unspaced(runes.First(l.text))) {
			text.WriteByte(' ')
		}
		joined.starts[i] = text.Len()
		text.WriteString(l.text)
	}
	joined.text = text.String()
	return joined
}

// split cuts the text at ascending offsets, and leaves out empty parts.
func (p prose) split(offsets []int) []line {
	var parts []line
	start, index, counted, columns := 0, -1, 0, 0
	for _, end := range append(offsets, len(p.text)) {
		text := strings.TrimLeft(p.text[start:end], " ")
		if start = end - len(text); text != "" {
			if i := sort.SearchInts(p.starts, start+1) - 1; i != index {
				index, counted, columns = i, p.starts[i], 0
			}
			columns += utf8.RuneCountInString(p.text[counted:start])
			counted = start
			part := line{text: strings.TrimRight(text, " "), at: p.lines[index].at}
			if part.at.Column > 0 {
				part.at.Column += columns
			}
			parts = append(parts, part)
		}
		start = end
	}
	return parts
}
