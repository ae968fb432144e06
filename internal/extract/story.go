package extract

import (
	"cmp"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// writtenStory is a story with what stands before and after it in its paragraph.
type writtenStory struct {
	label
	story *Story
	rest  []line
}

// storyReading spares a node from being read for a story by each pass. It holds while the node has these lines.
type storyReading struct {
	first line
	lines int
	found *writtenStory
}

func storyIn(n *node) (writtenStory, bool) {
	if !n.isText() {
		return writtenStory{}, false
	}
	if n.story != nil {
		return writtenStory{story: n.story}, true
	}
	if n.read.lines != len(n.lines) || n.read.first != n.lines[0] {
		n.read = storyReading{first: n.lines[0], lines: len(n.lines)}
		if found, isStory := findStory(n); isStory {
			n.read.found = new(found)
		}
	}
	if n.read.found == nil {
		return writtenStory{}, false
	}
	return *n.read.found, true
}

func findStory(n *node) (writtenStory, bool) {
	var found writtenStory
	first := n.lines[0]
	found.label, first = cutID(first)
	if name, rest, isNamed := cutName(first.text); isNamed && !opening(first.text).Starts(lexicon.StoryStart) {
		if !opening(rest).Starts(lexicon.StoryStart) && !strings.Contains(rest, "として") {
			return writtenStory{}, false
		}
		h := readHeading(name)
		if h.class == unknown {
			found.title = h.title
		}
		found.id, found.number = cmp.Or(found.id, h.id), cmp.Or(found.number, h.number)
		first = first.from(len(first.text) - len(rest))
	}
	if !opening(first.text).Starts(lexicon.StoryStart) && !strings.HasPrefix(first.text, "As ") && !strings.Contains(first.text, "として") && first.text != "" {
		return writtenStory{}, false
	}
	lines := n.withFirstLine(first).lines
	parts := sentences(lines)
	if len(parts) == 0 {
		return writtenStory{}, false
	}
	text := parts[0].text
	found.rest = parts[1:]
	// The benefit may be a sentence of its own.
	if len(parts) > 1 && (opening(parts[1].text).Starts(lexicon.StoryContinues) || strings.Contains(text, "として")) {
		text, found.rest = join(parts[:2]).text, parts[2:]
	}
	var h heading
	text = h.cutRemarks(strings.Trim(text, `"“”`))
	found.id, found.priority = cmp.Or(found.id, h.id), cmp.Or(found.priority, h.priority)
	story, isStory := lexicon.ReadStory(text)
	found.story = &Story{Role: story.Role, Goal: story.Goal, Benefit: story.Benefit, Text: text}
	return found, isStory && (!isPlaceholder(story.Role) || !isPlaceholder(strings.TrimPrefix(story.Goal, "to ")))
}

// readStory gives the story that a text spells out, if it does.
func readStory(text string) (*Story, bool) {
	story, found := lexicon.ReadStory(text)
	if !found {
		return nil, false
	}
	return &Story{Role: story.Role, Goal: story.Goal, Benefit: story.Benefit, Text: text}, true
}

// headingStory gives the story that a heading spells out, if it does.
func headingStory(section *node) (*Story, bool) { return readStory(section.heading.title) }

// isPlaceholder is true for a part of the template "As a <role>, I want [goal]".
func isPlaceholder(part string) bool {
	return strings.ContainsRune("<[{", runes.First(part))
}

// story gives a story to the current requirement, or starts one for it.
func (w *walker) story(n *node, found writtenStory, s scope) {
	if s.mode == closedClass {
		w.withdraw(n)
		return
	}
	if d := w.current; d.Story != nil || s.stories > 1 || d.marked && !d.firm {
		w.open(&draft{Requirement: Requirement{Position: n.at, Label: cmp.Or(found.id, found.number)}})
	}
	d := w.current
	d.Story, d.firm = found.story, true
	if found.id != "" && d.Label == "" {
		d.Label = found.id
	}
	d.Priority = cmp.Or(d.Priority, found.priority)
	if !d.named && found.title != "" {
		d.Title, d.named = found.title, true
	}
	if s.excluded() {
		s.mode = unknown
	}
	for _, sentence := range found.rest {
		strength := none
		if forceOf(sentence.text) >= modal {
			strength = worded
		}
		w.propose(Criterion{Text: sentence.text, Position: sentence.at}, strength)
	}
	w.sequence(n.children, s)
}
