package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
)

var comparison = lazy.Regexp(`(?i)^(?:[<>≤≥]=?|(?:up to|over|under|above|below|less than|more than) )\s*\D?\d|^\D?[\d.,]+\s*(?:[-–]|to)\s*\D?[\d.,]+[^-]{0,12}$|^\d+\+`)

// table reads a table of requirements row by row, and keeps any other whole.
// lead is the statement that introduces it, if there is one.
func (w *walker) table(n *node, s scope, lead *proposal) {
	g := newGrid(n.block)
	if len(g.rows) == 0 {
		if lead != nil {
			w.offer(lead.Criterion, lead.evidence, s)
		}
		return
	}
	fields := readForm(g).labelled()
	if w.useCase(fields, s) || w.stepTable(fields, s, lead) {
		return
	}
	asTable, isForm := fields.gatherSteps().asTable()
	if isForm {
		g = asTable
	}
	l := findLayout(g, w.columns)
	l.inferColumns(g)
	if holdsRequirements(g, &l, s, lead) {
		// What follows a form, such as a list of criteria, belongs to it.
		if last := w.rows(g, &l, s); last != nil && isForm {
			w.current = last
		}
		return
	}
	caption := cmp.Or(s.caption, s.title)
	if lead != nil {
		caption = trimColon(lead.Text)
	}
	table := plainTable(n.block, caption)
	decides := isDecision(table)
	switch {
	case s.excluded() && (lead == nil || lead.evidence == none):
		if decides && s.mode == backgroundClass {
			w.skip(reasonAside, n.at)
		}
	case lead != nil && (decides || lead.evidence > none):
		if lead.Table = &table; decides {
			lead.evidence = max(lead.evidence, placed)
		}
		w.propose(lead.Criterion, lead.evidence)
	case decides || s.mode == criteriaClass && len(table.Rows) > 0 && classify(s.caption) == criteriaClass && !w.pointsToTable():
		if classify(caption) == criteriaClass {
			caption = ""
		}
		w.propose(Criterion{Text: cmp.Or(caption, strings.Join(table.Header, ", ")), Table: &table, Position: n.at}, placed)
	default:
		w.current.Tables = append(w.current.Tables, table)
	}
	if !decides && (lead == nil || lead.evidence == none) && s.mode != closedClass {
		w.strayCells(newGrid(n.block), s)
	}
}

// pointsToTable tells whether an earlier criterion takes its values from a table.
func (w *walker) pointsToTable() bool {
	recent := w.current.proposals[max(len(w.current.proposals)-50, 0):]
	return slices.ContainsFunc(recent, func(p proposal) bool {
		return p.Table == nil && (strings.Contains(p.Text, "the table") || strings.Contains(p.Text, "following table") || strings.Contains(p.Text, "listed below"))
	})
}

// strayCells reads the stories and "shall" statements in a table of no known
// shape, as if they stood outside it. Other cells may hold prose.
func (w *walker) strayCells(g grid, s scope) {
	for i, texts := range g.texts {
		for column, text := range texts {
			cell := g.rows[i].Cells[column].Blocks
			if demands(strings.TrimLeft(text, "0123456789.)- ")) {
				if content := outline(cell); forceOf(text) == binding || slices.ContainsFunc(content, startsStory) {
					w.sequence(content, s)
					continue
				}
			}
			w.setCellAside(cell, text, g.rows[i].Position, s)
		}
	}
}

func holdsRequirements(g grid, l *layout, s scope, lead *proposal) bool {
	from := l.header + 1
	text := slices.Concat(l.columns[textColumn], l.columns[descriptionColumn])
	switch {
	case s.mode == closedClass || from >= len(g.rows):
		return false
	case l.chosen:
		return true
	case l.has(roleColumn) && l.has(goalColumn):
		// The stakeholders in the background have roles and goals too.
		return !s.excluded() || storyPart(g.cell(l.header, l.columns[roleColumn][0])) < 0
	case s.mode == asideClass:
		return len(text) > 0 && l.has(idColumn) && g.share(from, text[0], func(cell string) bool { return forceOf(cell) == binding }) > 0.5
	case l.has(criteriaColumn), l.has(thenColumn) && l.has(givenColumn):
		return true
	case len(text) == 0:
		return (l.has(idColumn) || l.has(priorityColumn)) && l.has(titleColumn) && (s.mode == requirementsClass || s.mode == criteriaClass)
	case g.share(from, text[0], demands) > 0.5:
		return true
	case s.mode == backgroundClass:
		return false
	case l.has(textColumn) || s.mode == criteriaClass:
		return true
	case l.has(idColumn) && g.share(from, l.columns[idColumn][0], func(id string) bool { return slices.Contains(requirementPrefixes, strings.ToUpper(idPrefix(id))) }) > 0.5:
		return true
	}
	describesFields := slices.ContainsFunc(g.texts[max(l.header, 0)], func(name string) bool {
		return roleOf(name) == otherColumn && lexicon.Fold(name).Is(lexicon.SchemaColumn)
	})
	return s.mode == requirementsClass && (l.has(idColumn) || l.has(priorityColumn) ||
		!describesFields && (lead == nil || lead.evidence == none) && (s.caption == "" || classify(s.caption) == requirementsClass))
}

// isDecision is true for a decision table or a table of state transitions.
func isDecision(table Table) bool {
	if len(table.Rows) < 2 || len(table.Header) < 2 {
		return false
	}
	if slices.ContainsFunc(table.Header[1:], func(name string) bool { return lexicon.Fold(name).Is(lexicon.OutcomeColumn) }) {
		return true
	}
	if slices.ContainsFunc(table.Header, func(name string) bool { return lexicon.Fold(name).Is(lexicon.SchemaColumn) }) {
		return false
	}
	g := grid{texts: table.Rows}
	for column := range len(table.Header) - 1 {
		if g.share(0, column, isCondition) > 0.7 {
			return true
		}
	}
	return false
}

func isCondition(cell string) bool {
	return len(cell) < 40 && (lexicon.Fold(cell).Is(lexicon.YesNo) || comparison.MatchString(cell) || strings.ContainsAny(cell, "✓✔✗✘✅❌"))
}
