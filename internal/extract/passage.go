package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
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
		(forceOf(value.text) >= modal || found.id != "" && isStatement(value.text)) && !unicode.IsLower(firstRune(value.text)) && forceOf(name) < modal {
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
		(forceOf(body.text()) >= modal || c == backgroundClass || c == requirementsClass) {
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
	if !whole {
		if parts = sentences(n.lines); len(parts) == 0 {
			return
		}
		parts[0].at = n.at
	}
	for i, part := range parts {
		criterion := Criterion{Title: cmp.Or(found.title, s.group), Text: part.text, Priority: found.priority, Position: part.at}
		if i == 0 {
			criterion.Label, criterion.Number = found.id, found.number
		}
		if found.id != "" {
			criterion.Text = unbracket(criterion.Text)
		}
		if tail := bracketedTail.FindStringSubmatch(part.text[max(0, len(part.text)-60):]); tail != nil && lexicon.Fold(tail[1]).Has(lexicon.Priority) && priorityOf(tail[1]) != "" {
			criterion.Priority, criterion.Text = priorityOf(tail[1]), strings.TrimSuffix(criterion.Text, tail[0])
		}
		strength := w.weigh(n, part.text, found.id, s)
		if i == len(parts)-1 && len(n.children) > 0 {
			w.leadIn(n, criterion, strength, s)
		} else {
			w.offer(criterion, strength, s)
		}
	}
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
	case s.mode == closedClass && forceOf(criterion.Text) >= modal:
		w.skip(reasonWithdrawn, criterion.Position)
	case forceOf(criterion.Text) >= modal:
		w.skip(reasonAside, criterion.Position)
	}
}

// weigh judges one statement by its wording and its place.
func (w *walker) weigh(n *node, text, id string, s scope) evidence {
	strength, words, isItem := forceOf(text), lexicon.Fold(text), n.kind == itemNode
	known := id != "" && slices.Contains(requirementPrefixes, idPrefix(id))
	switch {
	case s.mode == closedClass:
		return none
	case s.mode == criteriaClass && (isItem || id != ""):
		return explicit
	case id != "" && (strength == binding || s.mode != asideClass && (strength == modal || known && isStatement(text)) ||
		!s.excluded() && (known || s.mode == requirementsClass)):
		return explicit
	case words == "" || isQuestion(text) || words.Has(lexicon.Boilerplate) || s.mode != criteriaClass && strength < binding && opening(text).Has(lexicon.AboutDocument) || looksLikeCode(text):
		return none
	case s.excluded():
		if s.underRequirements && !w.current.firm && (strength == binding || strength == modal && s.mode == backgroundClass) {
			return worded
		}
		return none
	case s.preamble && !isItem && strength < binding && !s.identified && w.current.Story == nil:
		if strength == modal {
			return hinted
		}
		return none
	case s.identified && (words.Count() > 1 || len(n.children) > 0), s.mode == criteriaClass && (isStatement(text) || len(n.children) > 0):
		return explicit
	case s.mode == requirementsClass && !w.current.firm && (isItem || strength >= modal), s.mode == requirementsClass && isItem && s.caption != w.current.Title:
		return placed
	case strength == modal && !isItem && !w.current.firm && len(n.children) == 0:
		return hinted
	case strength >= modal && (!n.checkbox || s.mode == requirementsClass):
		return worded
	case (w.current.Story != nil || w.current.firm && isItem) && (isStatement(text) || isItem && words.Count() > 1):
		return worded
	case s.mode == requirementsClass && isStatement(text) && (strength == weak || s.caption != "" && classify(s.caption) == unknown):
		if w.current.firm {
			return worded
		}
		return placed
	case n.checkbox && strength == plain:
		return none
	case isItem && isStatement(text), strength == weak && words.Count() > 3 && !words.Has(lexicon.Narration):
		return loose
	}
	return none
}

func looksLikeCode(text string) bool {
	return strings.HasSuffix(text, ");") || strings.HasSuffix(text, "{") || strings.HasPrefix(text, `\`) ||
		!strings.Contains(text, " ") && strings.Contains(text, "://")
}
