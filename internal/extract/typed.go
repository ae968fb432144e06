package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// promote turns sequence[i] into a section where it serves as a heading. chapter is
// the number of the last whole-numbered item, if that was a bold heading.
func promote(sequence []*node, i int, plainText bool, chapter int) []*node {
	n := sequence[i]
	if !n.isText() || n.verbatim {
		return []*node{n}
	}
	var next *node
	if i+1 < len(sequence) {
		next = sequence[i+1]
	}
	first := n.lines[0]
	if n.kind == itemNode {
		if !numberedHeading(n, next, plainText) && !boldHeading(n, next, chapter) {
			if headsGroup(n, next) && (i == 0 || sequence[i-1].number == "") {
				return []*node{newSection(n.lines, groupLevel)}
			}
			return []*node{n}
		}
		section := typedSection(n.lines, typedLevel+min(strings.Count(n.number, "."), 8))
		section.numbered = true
		return append([]*node{section}, n.children...)
	}
	if name, value, found := cutField(first); found && value.text != "" && classify(name) == criteriaClass {
		first.text = name
		return append([]*node{newSection([]line{first}, labelLevel)}, pieces(n.withFirstLine(value).lines)...)
	}
	if len(n.lines) > 1 {
		return []*node{n}
	}
	if level := typedHeadingLevel(first, next, plainText); level > 0 {
		return []*node{typedSection(n.lines, level)}
	}
	return []*node{n}
}

// typedSection takes capitals for markup, except in what may be an acronym.
func typedSection(lines []line, level int) *node {
	const longestAcronym = 5
	section := newSection(lines, level)
	if title := section.heading.title; isUpper(title) && len(title) > longestAcronym {
		section.heading.title = capitalise(strings.ToLower(title))
	}
	return section
}

func isTitle(text string) bool {
	return len(text) <= 160 && !runes.EndsSentence(text) && !strings.ContainsRune(",;；", runes.Last(text)) &&
		lexicon.Fold(text).Count() <= maxHeadingWords && (forceOf(text) < modal || classify(text) != unknown)
}

// numberedHeading recognises "3.1 Log in" and, in plain text, "2. SCOPE".
func numberedHeading(n, next *node, plainText bool) bool {
	first := n.lines[0]
	if n.number == "" || len(n.lines) > 1 || !isTitle(first.text) || runes.EndsWithColon(first.text) || startsStep(first) {
		return false
	}
	leadsDeeper := next != nil && (next.kind != itemNode && next.kind != sectionNode && next.kind != ruleNode ||
		next.kind == itemNode && (next.number == "" || next.number == "a" || strings.HasPrefix(next.number, n.number+".")))
	if strings.Contains(n.number, ".") {
		return (leadsDeeper || len(n.children) > 0) && (plainText || first.allBold() || !isStatement(first.text))
	}
	if !plainText {
		return false
	}
	known := lexicon.Fold(first.text).Count() <= 4 && classify(first.text) != unknown
	return (leadsDeeper || len(n.children) > 0) && (known || isUpper(first.text)) ||
		leadsDeeper && strings.HasPrefix(next.number, n.number+".")
}

// boldHeading recognises a bold "3.1 Log in:", and a bold "4. Risks" by the heading
// before it or the subsection after it.
func boldHeading(n, next *node, chapter int) bool {
	first := n.lines[0]
	if n.number == "" || len(n.lines) > 1 || !first.allBold() || !isTitle(trimColon(first.text)) || startsStep(first) {
		return false
	}
	opensSubsection := next != nil && strings.HasPrefix(next.number, n.number+".")
	hasContent := len(n.children) > 0 || opensSubsection || next != nil && next.number == "" && next.kind != sectionNode
	if strings.Contains(n.number, ".") {
		return hasContent
	}
	return hasContent && chapter > 0 && n.number == strconv.Itoa(chapter+1) || opensSubsection && next.isText() && next.lines[0].allBold()
}

// isNumberedName is true for a line such as "3.1 Saved searches", which is a
// heading even with no blank line under it.
func isNumberedName(l line) bool {
	number, rest, _ := cutMarker(l)
	return strings.Contains(number, ".") && isTitle(rest.text) && !runes.EndsWithColon(rest.text) && !isStatement(rest.text)
}

// headsGroup is true for a numbered name whose content is not indented under it.
func headsGroup(n, next *node) bool {
	if n.number == "" || len(n.children) > 0 || next == nil || !next.isText() || next.number != "" {
		return false
	}
	text := n.text()
	words := lexicon.Fold(text)
	return isTitle(text) && words.Count() <= 6 && forceOf(text) == plain && !words.Has(lexicon.Verb) &&
		(next.kind == itemNode || forceOf(next.text()) >= modal)
}

// typedHeadingLevel gives 0 for a line that is no heading.
func typedHeadingLevel(l line, next *node, plainText bool) int {
	if len(l.text) > 200 || startsStep(l) && !runes.EndsWithColon(l.text) && next != nil && next.isText() && startsStep(next.lines[0]) {
		return 0
	}
	if _, isStory := lexicon.ReadStory(l.text); isStory {
		return 0
	}
	h := readHeading(l.text)
	if h.scenario {
		return scenarioLevel
	}
	if lexicon.Fold(l.text).Is(lexicon.Examples) && next != nil && next.kind == tableNode {
		return 0
	}
	_, value, isField := cutField(l)
	if h.class == criteriaClass && runes.EndsWithColon(l.text) {
		return labelLevel
	}
	if !isTitle(l.text) && (!l.allBold() || h.id == "" && !h.owns || forceOf(h.title) >= modal) || isField && value.text != "" && h.id == "" && !h.owns {
		return 0
	}
	opensStory := next != nil && next.kind == paragraphNode && (startsStory(next) || classify(next.lines[0].text) == criteriaClass)
	switch alone := standsAlone(l); {
	case h.id != "" && isCriterionID(h.id) && (alone || next != nil && next.isText() && startsStep(next.lines[0])):
		return scenarioLevel
	case h.owns && alone, h.id != "" && (alone || opensStory):
		return ownerLevel
	case !alone && (!plainText || !looksLikePlainHeading(l, next)) && (!opensStory || runes.EndsWithColon(l.text) || isStatement(l.text)):
		return 0
	case h.class == criteriaClass || h.class != unknown && (!plainText || runes.EndsWithColon(l.text) || h.class == storyClass || h.class >= fieldClass):
		return labelLevel
	case plainText && !runes.EndsWithColon(l.text) && (isUpper(l.text) || h.class != unknown):
		return typedLevel
	case opensStory && !isField || !l.allBold() && !runes.EndsWithColon(l.text):
		return ownerLevel
	}
	return groupLevel
}

// looksLikePlainHeading is true for a few words above a list or a sentence.
func looksLikePlainHeading(l line, next *node) bool {
	return next != nil && next.isText() && !runes.EndsWithColon(l.text) && !isStatement(l.text) && !strings.Contains(l.text, ": ") &&
		l.text == capitalise(l.text) && (next.kind == itemNode || runes.EndsSentence(next.text()))
}

func isCriterionID(id string) bool {
	return id != "" && slices.Contains([]string{"AC", "CA", "AK", "SC", "TC", "AT"}, idPrefix(id))
}
