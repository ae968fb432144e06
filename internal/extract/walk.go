package extract

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen/internal/blocks"
)

// walker goes through the outline and proposes criteria to the current draft.
type walker struct {
	ctx          context.Context
	columns      blocks.Columns
	titleSection *node
	drafts       []*draft
	current      *draft
	skipped      map[string][]Skipped
	// origin is that of the statement being read.
	origin origin
}

// scope is what the enclosing headings and items say about a node.
type scope struct {
	mode class
	// title is the nearest heading that names something, and caption the nearest.
	title, caption string
	// topic is the nearest heading that names a part of the product.
	topic string
	// group is the label or list item that heads this part of a list.
	group string
	// underRequirements stays true in the notes of a requirements section.
	underRequirements bool
	// identified is true under a heading that is one requirement's ID.
	identified bool
	// constraints is true in a section of that name.
	constraints bool
	// underTitle is true where the nearest heading is the document's title.
	underTitle bool
	// onlyProse is true in a section with no list, table or subsection.
	onlyProse bool
	// inScenario is true under a scenario's title.
	inScenario bool
	// preamble is true for what comes before a section's subsections.
	preamble bool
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
	w.skipped[reason] = append(w.skipped[reason], Skipped{Position: at})
}

func (w *walker) skipStatement(reason string, statement Criterion) {
	w.skipped[reason] = append(w.skipped[reason], Skipped{statement.Position, statement.Text})
}

func (w *walker) propose(criterion Criterion, strength evidence) {
	if criterion.Text != "" {
		w.current.proposals = append(w.current.proposals, proposal{Criterion: criterion, evidence: strength, origin: w.origin})
		w.current.marked = w.current.marked || strength == explicit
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
	if s.mode == criteriaClass {
		w.current.proposals = slices.Grow(w.current.proposals, len(sequence))
	}
	for i := 0; i < len(sequence) && w.ctx.Err() == nil; i++ {
		w.origin = origin{heading: s.caption}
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
	if w.current.marked {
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
		case s.mode == asideClass && w.current.marked:
			w.skip(reasonAside, criterion.Position)
		default:
			w.propose(criterion, explicit)
		}
	}
	return used
}

func (w *walker) diagram(n *node, s scope) {
	if !isStateDiagram(n.block) {
		return
	}
	if s.excluded() {
		w.skip(reasonAside, n.at)
		return
	}
	if classify(s.caption) == criteriaClass {
		s.caption = ""
	}
	w.propose(Criterion{Text: cmp.Or(s.caption, s.title, "State diagram"), Diagram: codeText(n.block), Position: n.at}, placed)
}
