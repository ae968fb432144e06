package extract

import (
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/blocks"
)

// The levels of lines that serve as headings, all below those of real ones.
const (
	// typedLevel is a heading in capitals, and one more for each part of its number.
	typedLevel = 10
	// ownerLevel names a story or a requirement.
	ownerLevel = 20
	// labelLevel is a label such as "Acceptance criteria:".
	labelLevel = 21
	// groupLevel divides what stands under a label.
	groupLevel    = 22
	scenarioLevel = 23
)

// outline nests blocks under their headings, real or typed.
func outline(content []blocks.Block) []*node {
	sequence := nodes(content)
	plainText := !slices.ContainsFunc(sequence, func(n *node) bool { return n.kind == sectionNode && n.level > 1 && n.level < typedLevel })
	var flat []*node
	chapter := 0
	for i, n := range sequence {
		// A numbered story whose criteria are not indented under it heads them all the same.
		if next := sequence[min(i+1, len(sequence)-1)]; n.kind == itemNode && next.kind == paragraphNode && next.isText() && isCriteriaLabel(next) && startsStory(n) {
			n.kind = paragraphNode
		}
		promoted := promote(sequence, i, plainText, chapter)
		if number, err := strconv.Atoi(n.number); err == nil {
			if chapter = 0; promoted[0].numbered && n.lines[0].allBold() {
				chapter = number
			}
		}
		flat = append(flat, promoted...)
	}
	root := &node{kind: sectionNode}
	open := []*node{root}
	closeFrom := func(level int) {
		for len(open) > 1 && open[len(open)-1].level >= level {
			open = open[:len(open)-1]
		}
	}
	for _, n := range attachLists(flat) {
		top := open[len(open)-1]
		switch {
		case n.kind == ruleNode:
			if n.verbatim {
				closeFrom(scenarioLevel)
			} else {
				closeFrom(ownerLevel)
			}
			continue
		case n.kind == sectionNode:
			n.level = settleLevel(n, open)
			closeFrom(n.level)
		case top.level >= labelLevel && len(top.children) > 0 && endsLabel(top, n):
			closeFrom(labelLevel)
		}
		top = open[len(open)-1]
		top.children = append(top.children, n)
		if n.kind == sectionNode {
			open = append(open, n)
		}
	}
	return root.children
}

// endsLabel is true for a paragraph that is no longer about the label above it.
func endsLabel(section, n *node) bool {
	if n.kind != paragraphNode {
		return false
	}
	if _, isStory := storyIn(n); isStory {
		return true
	}
	if found, _ := cutID(n.lines[0]); found.id != "" {
		return section.heading.class != criteriaClass && section.heading.class != requirementsClass && section.heading.class != unknown
	}
	return section.level == labelLevel && section.children[len(section.children)-1].kind == itemNode &&
		!startsStep(n.lines[0]) && len(n.children) == 0
}

// settleLevel puts criteria under the story before them, and a bold line under a
// label, or a heading in capitals under "REQUIREMENTS", only where such lines
// divide the content from the start.
func settleLevel(n *node, open []*node) int {
	for _, section := range slices.Backward(open[1:]) {
		switch {
		case n.level == groupLevel && section.level == labelLevel:
			if len(section.children) > 0 && section.children[0].kind != sectionNode {
				return labelLevel
			}
		case n.level == typedLevel && section.level == typedLevel && !n.numbered && n.heading.class == unknown:
			listsRequirements := section.heading.class == requirementsClass || section.heading.class == criteriaClass
			if listsRequirements && (len(section.children) == 0 || section.children[0].kind == sectionNode) {
				return typedLevel + 1
			}
		case n.heading.class == criteriaClass && n.level == section.level && n.level < labelLevel:
			if section.heading.class == unknown && !hasCriteriaSection(section) && (section.heading.owns || countStories(section) == 1) {
				return n.level + 1
			}
		}
	}
	return n.level
}

func startsStory(n *node) bool {
	_, found := storyIn(n)
	return found
}

func hasCriteriaSection(section *node) bool {
	return slices.ContainsFunc(section.children, func(n *node) bool {
		return n.kind == sectionNode && n.heading.class == criteriaClass
	})
}

// countStories counts those directly in a section, or under a "Story" heading.
func countStories(section *node) int {
	count := 0
	for _, n := range section.children {
		if n.kind == sectionNode && n.heading.class == storyClass || n.kind == paragraphNode && len(n.children) > 0 && !startsStory(n) {
			count += countStories(n)
		} else if startsStory(n) && (section.heading.class != criteriaClass || n.kind != itemNode || len(n.children) > 0) {
			count++
		}
	}
	return count
}
