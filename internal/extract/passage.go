package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

const (
	// maxWholeWords is the longest labelled passage that stays one criterion.
	maxWholeWords = 90
	// maxLeadIn is the longest lead-in that is repeated before each of its items.
	maxLeadIn = 400
)

// passage reads a paragraph or a list item, with what stands under it.
func (w *walker) passage(n *node, s scope) {
	isCriterion := n.kind == itemNode && s.mode == criteriaClass
	if story, found := storyIn(n); found && (!isCriterion || len(n.children) > 0) {
		w.story(n, story, s)
		return
	}
	if len(n.children) > 0 && len(n.lines) == 1 {
		if h := readHeading(n.lines[0].text); h.scenario {
			w.titled(n, h, s)
			return
		} else if isTitle(h.title) && (slices.ContainsFunc(n.children, startsStory) && n.kind == itemNode && h.class == unknown || h.owns) {
			w.section(&node{kind: sectionNode, lines: n.lines, at: n.at, level: ownerLevel, heading: h, children: n.children}, s)
			return
		}
	}
	found, rest := cutID(n.lines[0])
	if found.id == "" && found.number == "" {
		rest = n.lines[0]
	}
	if found.id == "" && (!isCriterion || len(n.children) > 0 && standsAlone(rest)) {
		if name, value, isField := cutField(rest); isField && w.field(n, name, value, s) {
			return
		}
		if c := classify(rest.text); len(n.children) > 0 && standsAlone(rest) && c != unknown {
			w.sequence(n.children, s.enter(c))
			return
		}
	}
	if name, value, isField := cutField(rest); isField && rest.bold >= len(name) && rest.bold < len(rest.text) && value.text != "" &&
		(forceOf(value.text) >= modal || found.id != "" && isStatement(value.text)) && !unicode.IsLower(runes.First(value.text)) && forceOf(name) < modal {
		found.title, rest = name, value
	}
	if found.number == "" {
		found.number = n.number
	}
	body := n.withFirstLine(rest)
	switch {
	case found.withdrawn:
		w.withdraw(n)
	case len(body.lines) == 0 || found.id != "" && len(n.children) > 0 && isTitle(body.text()) && !isStatement(body.text()):
		found.title = cmp.Or(trimColon(body.text()), found.title)
		w.titled(n, heading{label: found}, s)
	default:
		w.statements(body, found, s)
	}
}

// field reads "Label: value", and reports whether the label was a known one.
func (w *walker) field(n *node, name string, value line, s scope) bool {
	body := n.withFirstLine(value)
	c := classify(name)
	if n.kind == itemNode && c != criteriaClass && c != storyClass && c != priorityClass && s.mode == requirementsClass &&
		(forceOf(body.text()) >= modal || c == backgroundClass || c == requirementsClass || !s.identified && lexicon.Fold(name).Is(lexicon.FeatureName)) {
		return false
	}
	switch c {
	case unknown:
		return false
	case priorityClass:
		if priorityOf(value.text) == "" && len(n.children) > 0 {
			return false
		}
		w.prioritise(priorityOf(value.text), s)
	case fieldClass:
		if lexicon.Fold(name).Is(lexicon.IDColumn) && idOnly(value.text) && w.current.Label == "" {
			w.current.Label = value.text
		}
		if forceOf(body.text()) == binding && !strings.ContainsAny(value.text, `"“`) {
			return false
		}
	default:
		if s = s.enter(c); len(body.lines) > 0 {
			w.sequence([]*node{body}, s)
		} else {
			w.sequence(n.children, s)
		}
	}
	return true
}

// prioritise gives a priority to the labelled statement just before it, or else
// to the requirement.
func (w *walker) prioritise(priority string, s scope) {
	if all := w.current.proposals; len(all) > 0 && all[len(all)-1].Label != "" && !w.current.firm && !s.identified {
		all[len(all)-1].Priority = priority
	} else if priority != "" {
		w.current.Priority = priority
	}
}

// statements proposes a passage: an item whole, and prose sentence by sentence.
func (w *walker) statements(n *node, found label, s scope) {
	parts := []line{{text: n.text(), at: n.at}}
	whole := n.kind == itemNode && s.mode == criteriaClass ||
		(n.kind == itemNode || found.id != "") && lexicon.Fold(parts[0].text).Count() <= maxWholeWords
	if n.kind == paragraphNode && found.id == "" && s.mode == criteriaClass && isUnmarkedList(n.lines) {
		items := *n
		items.kind = itemNode
		n, parts = &items, n.lines
	} else if !whole {
		if parts = sentences(n.lines); len(parts) == 0 {
			return
		}
		parts[0].at = n.at
	}
	for i, part := range parts {
		w.origin = origin{heading: s.caption, paragraph: n, part: i}
		criterion := Criterion{Title: cmp.Or(found.title, s.group), Text: part.text, Priority: found.priority, Position: part.at}
		if i == 0 {
			criterion.Label, criterion.Number = found.id, found.number
		}
		if n.kind == itemNode && !looksLikeCode(part.text) {
			criterion.Text = cmp.Or(strings.TrimRight(part.text, " ;；"), part.text)
		}
		if found.id != "" {
			criterion.Text = unbracket(criterion.Text)
		}
		if tail := bracketedEnd(part.text[max(0, len(part.text)-60):]); tail != nil && lexicon.Fold(tail[1]).Has(lexicon.Priority) && priorityOf(tail[1]) != "" {
			criterion.Priority, criterion.Text = priorityOf(tail[1]), strings.TrimSuffix(criterion.Text, tail[0])
		}
		strength := w.weigh(n, part.text, found.id, s)
		if i > 0 && opening(part.text).Starts(lexicon.Explanation) && forceOf(part.text) < modal && s.mode != criteriaClass {
			strength = none
		}
		if i == len(parts)-1 && len(n.children) > 0 {
			w.leadIn(n, criterion, strength, s)
		} else {
			w.offer(criterion, strength, s)
		}
	}
}

// isUnmarkedList is true for statements that are typed one on each line, with no
// bullet and no full stop.
func isUnmarkedList(lines []line) bool {
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(l line) bool {
		return !unicode.IsUpper(runes.First(l.text)) || runes.EndsSentence(l.text) || strings.HasSuffix(l.text, ",") ||
			lexicon.Fold(l.text).Ends(lexicon.OpenEnd)
	})
}

// unbracket takes off the brackets that mark a statement for a tracing tool.
func unbracket(text string) string {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(strings.TrimRight(text, ". "), "]") {
		return strings.TrimSpace(text[1:strings.LastIndex(text, "]")])
	}
	return text
}

// offer proposes a criterion, or counts one that its section excludes.
func (w *walker) offer(criterion Criterion, strength evidence, s scope) {
	switch {
	case strength > none || !s.excluded():
		w.propose(criterion, strength)
	case s.mode != closedClass:
		w.setAside(criterion)
		if forceOf(criterion.Text) >= modal {
			w.skipStatement(reasonAside, criterion)
		}
	case forceOf(criterion.Text) >= modal:
		w.skip(reasonWithdrawn, criterion.Position)
	}
}
