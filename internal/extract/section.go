package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
)

func (w *walker) section(n *node, s scope) {
	if w.namesFeature(n, s) {
		n.heading.class = unknown
	}
	h := n.heading
	stories := countStories(n)
	if h.class == backgroundClass && stories == 0 && n != w.titleSection {
		demoteScenarios(n)
	}
	story, isStory := headingStory(n)
	owns := isStory || w.owns(n, stories)
	inner := w.scopeOf(n, s, owns, stories)
	if h.class == priorityClass && len(n.children) > 0 && n.children[0].isText() {
		w.prioritise(priorityOf(n.children[0].text()), s)
	}
	if !owns && (h.scenario || h.id != "" && isSingle(n)) {
		d, before := w.current, len(w.current.proposals)
		w.titled(n, h, inner)
		for i := before; i < len(d.proposals); i++ {
			d.proposals[i].Tags = n.tags
		}
		return
	}
	if s.identified && !inner.excluded() && inner.mode != criteriaClass && n.level >= labelLevel {
		if items, onlyValues := valuesOf(n.children); onlyValues {
			w.propose(Criterion{Text: h.title + ":", Items: items, Position: n.at}, explicit)
			return
		}
	}
	owns = owns || h.id != "" && h.class == unknown && n != w.titleSection
	inner.identified = !inner.excluded() && (h.id != "" && stories == 0 && !hasCriteriaSection(n) && n != w.titleSection || s.identified && n.level >= labelLevel)
	inner.preamble = !owns && stories == 0 && slices.ContainsFunc(n.children, isSubsection)
	if !owns && !w.startsRequirement(n, s) {
		if h.class == unknown {
			inner.group = h.title
		}
		w.sequence(n.children, inner)
		return
	}
	outer := w.current
	d := &draft{firm: owns && stories <= 1, Requirement: Requirement{
		Label: cmp.Or(h.id, h.number), Title: h.title, Priority: h.priority, Position: n.at, Story: story,
	}}
	d.named = h.title != "" && !isStory && !lexicon.Fold(h.title).Is(lexicon.Generic)
	if d.named {
		inner.title = h.title
		switch h.class {
		case unknown:
			inner.topic = h.title
		case requirementsClass:
			d.Topic = w.topicOf(h.title, s)
		}
	} else if d.Label == "" {
		d.Title = cmp.Or(s.title, h.title)
	}
	w.open(d)
	if n == w.titleSection {
		w.underTitle(n, inner)
	} else {
		w.sequence(n.children, inner)
	}
	w.current = outer
}

// topicOf gives what a heading such as "Edge cases" is about. The document's title
// serves only if it is a short name, and the heading says nothing of its own.
func (w *walker) topicOf(heading string, s scope) string {
	const longestName = 6
	if w.titleSection == nil || s.topic != w.titleSection.heading.title {
		return s.topic
	}
	words, title := lexicon.Fold(heading), lexicon.Fold(s.topic)
	if !words.Starts(lexicon.RequirementsIn) || !words.Ends(lexicon.RequirementsIn) ||
		title.Count() > longestName || title.Has(lexicon.RequirementsIn) || title.Has(lexicon.Generic) {
		return ""
	}
	return s.topic
}

// namesFeature is true for a heading such as "Comments" among the requirements,
// unless it heads a list of things to do.
func (w *walker) namesFeature(n *node, s scope) bool {
	return s.mode == requirementsClass && !w.current.firm && n.level < ownerLevel && !s.underTitle &&
		lexicon.Fold(n.heading.title).Is(lexicon.FeatureName) &&
		!slices.ContainsFunc(n.children, func(child *node) bool { return child.checkbox })
}

// demoteScenarios makes background of a heading such as "Scenarios" under "Design".
func demoteScenarios(background *node) {
	for _, n := range background.children {
		if n.heading.class == criteriaClass && lexicon.Fold(n.heading.title).Is(lexicon.Examples) {
			n.heading.class = backgroundClass
		}
	}
}

func isSubsection(n *node) bool { return n.kind == sectionNode && n.level < labelLevel }

// owns is true for a section that is one story or requirement, with all its parts.
func (w *walker) owns(n *node, stories int) bool {
	h := n.heading
	switch {
	case h.class == storyClass || h.scenario || h.class == criteriaClass && n != w.titleSection:
		return false
	case n == w.titleSection && stories != 1:
		return (h.owns || h.id != "") && hasCriteriaSection(n)
	}
	return h.owns || stories == 1 && h.class != requirementsClass || hasCriteriaSection(n)
}

func (w *walker) scopeOf(n *node, outer scope, owns bool, stories int) scope {
	h := n.heading
	s := outer.enter(h.class)
	switch {
	case s.mode == closedClass:
	case owns && h.class != criteriaClass && (h.class != asideClass || stories > 0):
		s.mode = unknown
	case h.id != "" && outer.mode == backgroundClass && slices.Contains(requirementPrefixes, idPrefix(h.id)):
		s.mode = unknown
	}
	if h.class != storyClass || stories > 1 {
		s.stories = stories
	}
	s.caption, s.group, s.inScenario = h.title, "", false
	s.underTitle = n == w.titleSection
	s.onlyProse = !s.underTitle && !slices.ContainsFunc(n.children, func(child *node) bool {
		return child.kind != paragraphNode || len(child.children) > 0 || forceOf(child.text()) == binding
	})
	s.constraints = s.mode == backgroundClass && lexicon.Fold(h.title).Has(lexicon.Constraints)
	return s
}

// underTitle reads a whole document. Its title speaks for its sections only where
// it says "Requirements" or the like and none of them does.
func (w *walker) underTitle(title *node, s scope) {
	first := slices.IndexFunc(title.children, isSubsection)
	if first < 0 {
		first = len(title.children)
	}
	sections := title.children[first:]
	neutral := s
	if s.excluded() || slices.ContainsFunc(sections, marksRequirements) {
		neutral.mode, neutral.underRequirements = unknown, false
	}
	if !s.excluded() || len(sections) == 0 {
		s = neutral
	}
	w.sequence(title.children[:first], s)
	w.sequence(sections, neutral)
}

func marksRequirements(n *node) bool {
	return n.kind == sectionNode && (n.heading.class == requirementsClass || n.heading.class == criteriaClass ||
		slices.ContainsFunc(n.children, marksRequirements))
}

// startsRequirement is true for a heading that groups criteria of its own.
func (w *walker) startsRequirement(n *node, s scope) bool {
	switch c := n.heading.class; {
	case n == w.titleSection:
		return true
	case c == criteriaClass || c == storyClass || c >= fieldClass || n.level > ownerLevel:
		return false
	case w.current.firm && s.stories > 1:
		return true
	}
	return !w.current.firm
}

// isSingle is true where a heading's ID names one statement, not a group of them.
func isSingle(section *node) bool {
	items := 0
	for _, n := range section.children {
		if n.kind == sectionNode && (n.level < labelLevel && n.heading.class == unknown || n.heading.id != "" || n.heading.scenario) || n.kind == tableNode {
			return false
		}
		if n.isText() {
			if found, _ := cutID(n.lines[0]); found.id != "" {
				return false
			}
			if n.kind == itemNode && !startsStep(n.lines[0]) && isStatement(n.text()) {
				items++
			}
		}
	}
	return items < 2 || isCriterionID(section.heading.id)
}

// titled reads a section or an item that is the title of one criterion.
func (w *walker) titled(n *node, h heading, s scope) {
	d := w.current
	before := len(d.proposals)
	s.inScenario = h.scenario || isCriterionID(h.id) && !hasSeveralScenarios(n)
	inRequirement := d.firm || w.titleSection != nil && w.titleSection.heading.owns
	s.identified = !s.excluded() && (h.id != "" || s.mode == criteriaClass || h.scenario && inRequirement)
	s.group, s.caption = h.title, h.title
	content := n.children
	listed := len(leadingItems(content))
	if items, onlyValues := valuesOf(content[:listed]); onlyValues && s.identified && h.title != "" && averageWords(items) <= 2 {
		w.propose(Criterion{Text: h.title + ":", Items: items, Position: content[0].at}, explicit)
		content = content[listed:]
	}
	// A priority that is stated under the title is this criterion's.
	priority := d.Priority
	w.sequence(content, s)
	if d.Priority != priority {
		h.priority, d.Priority = cmp.Or(h.priority, d.Priority), priority
	}
	added := d.proposals[before:]
	demoteDetails(added)
	var kept []*proposal
	for i := range added {
		if added[i].evidence > loose {
			kept = append(kept, &added[i])
		}
	}
	if len(kept) == 0 && s.identified && isStatement(h.title) {
		w.propose(Criterion{Label: h.id, Text: h.title, Priority: h.priority, Position: n.at}, explicit)
	}
	for i, p := range kept {
		p.Title, p.Priority = cmp.Or(p.Title, h.title), cmp.Or(p.Priority, h.priority)
		if p.Label == "" && h.id != "" {
			if p.Label = h.id; len(kept) > 1 {
				p.Label, p.labelledUnder = subLabel(h.id, i), h.id
			}
		}
		if len(kept) == 1 {
			p.Number = cmp.Or(h.number, n.number)
		}
	}
}

// demoteDetails makes description of what accompanies one criterion: any prose
// beside its steps, and facts such as "Output: a token" beside its statement.
func demoteDetails(proposals []proposal) {
	hasSteps := slices.ContainsFunc(proposals, func(p proposal) bool { return len(p.Steps) > 0 })
	hasDemand := slices.ContainsFunc(proposals, func(p proposal) bool { return forceOf(p.Text) >= modal })
	for i, p := range proposals {
		if hasSteps && len(p.Steps) == 0 || !hasSteps && hasDemand && forceOf(p.Text) == plain && isNamedValue(p.Text) {
			proposals[i].evidence = min(p.evidence, loose)
		}
	}
}

func hasSeveralScenarios(section *node) bool {
	count := 0
	for _, n := range section.children {
		if n.isText() {
			if _, rest := cutID(n.lines[0]); stepKeyword(rest).List == lexicon.Given || n.kind == itemNode && n.number != "" && len(rest.text) > 0 && startsStep(rest) && len(splitSteps(n.withFirstLine(rest))) > 1 {
				count++
			}
		}
	}
	return count > 1
}

func subLabel(id string, index int) string { return id + "." + strconv.Itoa(index+1) }

// yieldLabels gives the parts of FR-3 the labels FR-3-1, FR-3-2 where the author
// has a use of their own for FR-3.1.
func yieldLabels(requirements []*Requirement) {
	subdivided := map[string]bool{}
	for _, requirement := range requirements {
		for _, c := range requirement.Criteria {
			own := cmp.Or(c.labelledUnder, c.Label)
			subdivided[own[:max(0, strings.LastIndex(own, "."))]] = true
		}
	}
	for _, requirement := range requirements {
		for i, c := range requirement.Criteria {
			if c.labelledUnder != "" && subdivided[c.labelledUnder] {
				requirement.Criteria[i].Label = c.labelledUnder + "-" + strings.TrimPrefix(c.Label, c.labelledUnder+".")
			}
		}
	}
}
