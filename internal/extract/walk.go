package extract

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

// walker goes through the outline and proposes criteria to the current draft.
type walker struct {
	ctx          context.Context
	columns      blocks.Columns
	titleSection *node
	drafts       []*draft
	current      *draft
	skipped      map[string][]blocks.Position
}

// scope is what the enclosing headings and items say about a node.
type scope struct {
	mode class
	// title is the nearest heading that names something, and caption the nearest.
	title, caption string
	// group is the label or list item that heads this part of a list.
	group string
	// underRequirements stays true in the notes of a requirements section.
	underRequirements bool
	// identified is true under a heading that is one requirement's ID.
	identified bool
	// inScenario is true under a scenario's title.
	inScenario bool
	// stories is how many stories the enclosing section holds.
	stories int
}

func (s scope) excluded() bool {
	return s.mode == backgroundClass || s.mode == asideClass || s.mode == closedClass
}

// enter gives the scope under a heading or a label of the given class.
func (s scope) enter(c class) scope {
	switch {
	case s.mode == closedClass || c == unknown || c == storyClass:
	case c == fieldClass || c == priorityClass:
		s.mode = asideClass
	case c == requirementsClass && (s.mode == asideClass || s.mode == criteriaClass):
	case c == backgroundClass && s.mode == asideClass:
	default:
		s.mode = c
	}
	s.underRequirements = s.underRequirements || s.mode == requirementsClass
	s.identified = s.identified && !s.excluded()
	return s
}

func (w *walker) open(d *draft) {
	w.drafts, w.current = append(w.drafts, d), d
}

func (w *walker) skip(reason string, at blocks.Position) {
	w.skipped[reason] = append(w.skipped[reason], at)
}

func (w *walker) propose(criterion Criterion, strength evidence) {
	if criterion.Text != "" {
		w.current.proposals = append(w.current.proposals, proposal{criterion, strength})
	}
}

// withdraw counts what a struck-out node holds.
func (w *walker) withdraw(n *node) {
	if n.kind == itemNode || n.kind == paragraphNode || len(n.children) == 0 {
		w.skip(reasonWithdrawn, n.at)
	}
	for _, child := range n.children {
		w.withdraw(child)
	}
}

func (w *walker) sequence(sequence []*node, s scope) {
	for i := 0; i < len(sequence) && w.ctx.Err() == nil; i++ {
		switch n := sequence[i]; {
		case n.struck() && startsStory(n) && n.kind == paragraphNode:
			w.withdraw(n)
			for i+1 < len(sequence) && (sequence[i+1].kind == itemNode || sequence[i+1].heading.class == criteriaClass) {
				i++
				w.withdraw(sequence[i])
			}
		case n.struck() || n.heading.withdrawn:
			w.withdraw(n)
		case n.kind == sectionNode:
			w.section(n, s)
		case n.kind == tableNode:
			w.table(n, s, nil)
		case n.kind == codeNode:
			w.diagram(n, s)
		case n.verbatim && n.heading.owns:
			w.feature(n)
		case n.isText():
			if used := w.scenario(sequence[i:], s); used > 0 {
				i += used - 1
			} else if n.kind == itemNode && len(n.children) == 0 && s.mode != criteriaClass && isCriteriaLabel(n) {
				s = s.enter(criteriaClass)
			} else {
				w.passage(n, s)
			}
		}
	}
}

func isCriteriaLabel(n *node) bool {
	return len(n.lines) == 1 && standsAlone(n.lines[0]) && classify(n.lines[0].text) == criteriaClass
}

// feature reads the "Feature:" line of a Gherkin block.
func (w *walker) feature(n *node) {
	if w.current.firm && w.current.named {
		return
	}
	if w.current.has(explicit) {
		w.open(&draft{Requirement: Requirement{Position: n.at}})
	}
	w.current.Title, w.current.named = n.heading.title, true
}

// scenario proposes the steps that start a sequence, and returns the nodes used.
func (w *walker) scenario(sequence []*node, s scope) int {
	found, used := readScenario(sequence, s.inScenario)
	if !found.isComplete(s.inScenario) {
		// Reading the same run again from each of its nodes would take quadratic time.
		if used <= 1 {
			return 0
		}
		for _, n := range sequence[:used] {
			if n.isText() {
				w.passage(n, s)
			} else {
				w.sequence([]*node{n}, s)
			}
		}
		return used
	}
	for ; s.inScenario && used < len(sequence) && sequence[used].kind == itemNode; used++ {
		found.nested(sequence[used : used+1])
	}
	for _, criterion := range found.criteria(s.inScenario) {
		criterion.Title = cmp.Or(criterion.Title, s.group)
		switch {
		case s.mode == closedClass:
			w.skip(reasonWithdrawn, criterion.Position)
		case s.mode == asideClass && w.current.has(explicit) && !s.inScenario:
			w.skip(reasonAside, criterion.Position)
		default:
			w.propose(criterion, explicit)
		}
	}
	return used
}

func (w *walker) section(n *node, s scope) {
	h := n.heading
	stories := countStories(n)
	story, isStory := headingStory(n)
	owns := stories == 1 && h.class != storyClass && h.class != requirementsClass || isStory || h.owns ||
		h.class != criteriaClass && h.class != storyClass && !h.scenario && hasCriteriaSection(n)
	inner := s.enter(h.class)
	switch {
	case s.mode == closedClass || h.class == closedClass:
	case n == w.titleSection && inner.excluded(), owns && (h.class != asideClass || stories > 0):
		inner.mode = unknown
	case h.id != "" && s.mode == backgroundClass && slices.Contains(requirementPrefixes, idPrefix(h.id)):
		inner.mode = unknown
	}
	if h.class != storyClass {
		inner.stories = stories
	}
	inner.caption, inner.group, inner.inScenario = h.title, "", false
	if h.class == priorityClass && len(n.children) > 0 && n.children[0].isText() {
		w.current.Priority = cmp.Or(w.current.Priority, priorityOf(n.children[0].text()))
	}
	if h.class == storyClass && len(n.children) > 0 && stories > 1 {
		inner.stories = stories
	}
	if !owns && (h.scenario || h.id != "" && isSingle(n)) {
		w.titled(n, h, inner)
		return
	}
	owns = owns || h.id != "" && h.class == unknown
	inner.identified = h.id != "" && !inner.excluded() || s.identified && n.level >= labelLevel && !inner.excluded()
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
	} else if d.Label == "" {
		d.Title = cmp.Or(s.title, h.title)
	}
	w.open(d)
	w.sequence(n.children, inner)
	w.current = outer
}

// startsRequirement is true for a heading that groups criteria of its own.
func (w *walker) startsRequirement(n *node, s scope) bool {
	switch c := n.heading.class; {
	case n == w.titleSection:
		return true
	case c == criteriaClass:
		return n.level < labelLevel && !w.current.firm && len(w.current.proposals) == 0 && w.current == w.drafts[0]
	case c == storyClass || c >= fieldClass || n.level > ownerLevel || s.mode == criteriaClass && w.current.firm:
		return false
	case w.current.firm:
		// A document that is one story keeps its sections; one that holds stories does not.
		return w.current.Story == nil && !w.current.has(explicit) && n.level < labelLevel && w.titleSection != nil &&
			w.current.Position == w.titleSection.at && !hasCriteriaSection(w.titleSection) && countStories(w.titleSection) == 0
	}
	return true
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
	s.identified = !s.excluded() && (h.id != "" || s.mode == criteriaClass)
	s.group, s.caption = h.title, h.title
	if items, onlyValues := valuesOf(n.children); onlyValues && s.identified && h.title != "" {
		w.propose(Criterion{Text: h.title + ":", Items: items, Position: n.children[0].at}, explicit)
	} else {
		priority := d.Priority
		w.sequence(n.children, s)
		h.priority, d.Priority = cmp.Or(h.priority, changed(priority, d.Priority)), priority
	}
	added := d.proposals[before:]
	if slices.ContainsFunc(added, func(p proposal) bool { return len(p.Steps) > 0 }) {
		for i := range added {
			if len(added[i].Steps) == 0 {
				added[i].evidence = min(added[i].evidence, loose)
			}
		}
	}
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
				p.Label = subLabel(h.id, i)
			}
		}
		if len(kept) == 1 {
			p.Number = cmp.Or(h.number, n.number)
		}
	}
}

func changed(before, after string) string {
	if before == after {
		return ""
	}
	return after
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

func (w *walker) diagram(n *node, s scope) {
	if !isStateDiagram(n.block) {
		return
	}
	if s.excluded() {
		w.skip(reasonAside, n.at)
		return
	}
	w.propose(Criterion{Text: cmp.Or(s.caption, s.title, "State diagram"), Diagram: codeText(n.block), Position: n.at}, placed)
}

func subLabel(id string, index int) string { return id + "." + strconv.Itoa(index+1) }
