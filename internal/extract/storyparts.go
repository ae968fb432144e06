package extract

import (
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// mergeStories joins a story whose three parts are paragraphs or items.
func mergeStories(sequence []*node) []*node {
	merged := make([]*node, 0, len(sequence))
	parts := 0
	for _, n := range sequence {
		if parts > 0 && parts < 3 && n.isText() && opening(n.lines[0].text).Starts(lexicon.StoryContinues) &&
			!opening(n.lines[0].text).Starts(lexicon.StoryStart) {
			story := merged[len(merged)-1]
			story.lines = append(story.lines[:len(story.lines):len(story.lines)], n.lines...)
			story.children = append(story.children, n.children...)
			parts++
			continue
		}
		parts = 0
		if n.isText() && opening(n.lines[0].text).Starts(lexicon.StoryStart) && !runes.EndsSentence(n.text()) {
			parts = 1
		}
		merged = append(merged, n)
	}
	return merged
}

// spellOutStories makes a whole story of each goal in a list that shares one
// role: "As a guest," above "I want ..." items, or "As a guest, I want to:" above verbs.
func spellOutStories(sequence []*node) []*node {
	result := make([]*node, 0, len(sequence))
	for i, n := range sequence {
		if len(n.lines) == 0 || !opening(n.lines[0].text).Starts(lexicon.StoryStart) {
			result = append(result, n)
			continue
		}
		goals := n.children
		if len(goals) == 0 && n.kind != itemNode {
			goals = leadingItems(sequence[i+1:])
		}
		if prefixGoals(n.text(), goals) && n.kind != sectionNode {
			result = append(result, n.children...)
		} else {
			result = append(result, n)
		}
	}
	return result
}

func leadingItems(sequence []*node) []*node {
	count := 0
	for count < len(sequence) && sequence[count].kind == itemNode {
		count++
	}
	return sequence[:count]
}

// prefixGoals puts the shared start before each goal, if all then read as stories.
func prefixGoals(start string, goals []*node) bool {
	start = strings.TrimRight(start, " :,.…")
	words := lexicon.Fold(start)
	hasGoal := words.Has(lexicon.StoryGoal)
	if len(goals) < 2 || len(start) > maxLeadIn || hasGoal && !words.Ends(lexicon.OpenEnd) && !words.Ends(lexicon.StoryGoal) {
		return false
	}
	texts := make([]string, len(goals))
	for i, goal := range goals {
		if !goal.isText() {
			return false
		}
		found, rest := cutID(goal.lines[0])
		if !hasGoal && !opening(rest.text).Starts(lexicon.StoryGoal) {
			return false
		}
		separator := ", "
		if hasGoal {
			separator = " "
		}
		texts[i] = start + separator + lowerFirst(rest.text)
		if _, isStory := lexicon.ReadStory(texts[i]); !isStory {
			return false
		}
		if found.id != "" {
			texts[i] = found.id + ": " + texts[i]
		}
	}
	for i, goal := range goals {
		goal.lines[0].text, goal.lines[0].bold = texts[i], 0
	}
	return true
}
