package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

var comparison = regexp.MustCompile(`(?i)^(?:[<>≤≥]=?|(?:up to|over|under|above|below|less than|more than) )\s*\D?\d|^\D?[\d.,]+\s*(?:[-–]|to)\s*\D?[\d.,]+[^-]{0,12}$|^\d+\+`)

// table reads a table of requirements row by row, and keeps any other whole.
// lead is the statement that introduces it, if there is one.
func (w *walker) table(n *node, s scope, lead *proposal) {
	g := newGrid(n.block)
	if len(g.rows) == 0 {
		return
	}
	g, isForm := g.transposed()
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
	case decides || s.mode == criteriaClass && len(table.Rows) > 0 && classify(s.caption) == criteriaClass:
		w.propose(Criterion{Text: cmp.Or(caption, strings.Join(table.Header, ", ")), Table: &table, Position: n.at}, placed)
	default:
		w.current.Tables = append(w.current.Tables, table)
	}
}

func holdsRequirements(g grid, l *layout, s scope, lead *proposal) bool {
	from := l.header + 1
	text := slices.Concat(l.columns[textColumn], l.columns[descriptionColumn])
	switch {
	case s.mode == closedClass || from >= len(g.rows):
		return false
	case l.chosen, l.has(roleColumn) && l.has(goalColumn):
		return true
	case s.mode == asideClass:
		return len(text) > 0 && l.has(idColumn) && g.share(from, text[0], func(cell string) bool { return forceOf(cell) == binding }) > 0.5
	case l.has(criteriaColumn), l.has(thenColumn) && l.has(givenColumn):
		return true
	case len(text) == 0:
		return l.has(idColumn) && l.has(titleColumn) && (s.mode == requirementsClass || s.mode == criteriaClass)
	case g.share(from, text[0], demands) > 0.5:
		return true
	case s.mode == backgroundClass:
		return false
	case l.has(textColumn) || s.mode == criteriaClass:
		return true
	case l.has(idColumn) && g.share(from, l.columns[idColumn][0], func(id string) bool { return slices.Contains(requirementPrefixes, idPrefix(id)) }) > 0.5:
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

// tableRow is one row of a table of requirements.
type tableRow struct {
	grid
	*layout
	index int
}

// text gives the first filled cell of a role.
func (r tableRow) text(of role) string {
	for _, column := range r.columns[of] {
		if text := r.cell(r.index, column); text != "" {
			return text
		}
	}
	return ""
}

// content gives the cells of a role, taken apart like a document.
func (r tableRow) content(of role) []*node {
	var content []*node
	for _, column := range r.columns[of] {
		if cells := r.rows[r.index].Cells; column < len(cells) && lexicon.Fold(r.cell(r.index, column)) != "" {
			content = append(content, outline(cells[column].Blocks)...)
		}
	}
	return content
}

// divider gives the name in a row that only heads the rows below it.
func (r tableRow) divider() string {
	cells := r.texts[r.index]
	alone := !slices.ContainsFunc(cells[1:], func(text string) bool { return text != "" })
	if !alone || !slices.Contains(r.columns[idColumn], 0) || idOnly(cells[0]) || bareNumber.MatchString(cells[0]) || !isTitle(cells[0]) {
		return ""
	}
	return readHeading(cells[0]).title
}

func (r tableRow) at() blocks.Position { return r.rows[r.index].Position }

// rows returns the last row that was a requirement of its own, if any was.
func (w *walker) rows(g grid, l *layout, s scope) *draft {
	outer := w.current
	groups := map[string]*draft{"": outer}
	group := ""
	grouped := !outer.firm && l.has(groupColumn) && g.repeats(l.header+1, l.columns[groupColumn][0])
	var previous *draft
	for i := l.header + 1; i < len(g.rows) && w.ctx.Err() == nil; i++ {
		row := tableRow{g, l, i}
		if l.header >= 0 && slices.Equal(g.texts[i], g.texts[l.header]) {
			continue
		}
		if name := row.divider(); name != "" && !outer.firm {
			group = name
			continue
		}
		body := row.content(textColumn)
		if len(body) == 0 {
			body = row.content(descriptionColumn)
		}
		if lexicon.Fold(row.text(statusColumn)).Is(lexicon.Withdrawn) || lexicon.Fold(row.text(priorityColumn)).Is(lexicon.Withdrawn) ||
			len(body) == 1 && body[0].struck() {
			w.skip(reasonWithdrawn, row.at())
			continue
		}
		if grouped {
			group = cmp.Or(row.text(groupColumn), group)
		}
		inner := scope{mode: requirementsClass, title: s.title, caption: s.caption}
		criteria := row.content(criteriaColumn)
		holder := &node{kind: sectionNode, children: body}
		switch story := row.story(); {
		case len(criteria) > 0 && len(body) == 0 && row.text(idColumn)+row.text(titleColumn) == "" && previous != nil:
			w.current = previous
			w.cellCriteria(criteria, inner)
		case story != nil || countStories(holder) > 0 || hasCriteriaSection(holder) ||
			len(criteria) > 0 && (len(body) > 0 || !isCriterionID(row.text(idColumn)) && l.has(titleColumn) && !outer.firm):
			previous = w.rowRequirement(row, body, criteria, story, inner)
		default:
			if groups[group] == nil {
				w.open(&draft{named: true, Requirement: Requirement{Title: group, Position: row.at()}})
				groups[group] = w.current
			}
			w.current = groups[group]
			w.rowCriterion(row, append(body, criteria...), inner)
		}
	}
	w.current = outer
	return previous
}

// story puts together "As a", "I want" and "So that" columns.
func (r tableRow) story() *Story {
	if r.text(roleColumn) == "" || r.text(goalColumn) == "" {
		return nil
	}
	var parts []string
	for _, of := range []role{roleColumn, goalColumn, benefitColumn} {
		if text := r.text(of); text != "" {
			parts = append(parts, strings.TrimRight(r.cell(r.header, r.columns[of][0]), " .…:"), text)
		}
	}
	story := &Story{Role: r.text(roleColumn), Goal: r.text(goalColumn), Benefit: r.text(benefitColumn), Text: strings.Join(parts, " ")}
	if read, found := lexicon.ReadStory(story.Text); found {
		story.Goal = read.Goal
	}
	return story
}

func (r tableRow) label() label {
	found := label{title: readHeading(r.text(titleColumn)).title, priority: priorityOf(r.text(priorityColumn))}
	id := strings.Trim(r.text(idColumn), "`[]. ")
	switch {
	case lexicon.Fold(id).Count() > 8 || !strings.ContainsAny(id, "0123456789"):
	case strings.Trim(id, "0123456789.") == "":
		found.number = id
	default:
		found.id = id
	}
	if r.text(titleColumn) == id {
		found.title = ""
	}
	return found
}

func (w *walker) rowRequirement(row tableRow, body, criteria []*node, story *Story, s scope) *draft {
	found := row.label()
	d := &draft{firm: true, named: found.title != "", Requirement: Requirement{
		Label: cmp.Or(found.id, found.number), Title: found.title, Priority: found.priority, Story: story, Position: row.at(),
	}}
	if read, isStory := lexicon.ReadStory(found.title); isStory && story == nil {
		d.Story, d.named = &Story{Role: read.Role, Goal: read.Goal, Benefit: read.Benefit, Text: found.title}, false
	}
	w.open(d)
	s.mode = unknown
	w.sequence(body, s)
	if len(d.proposals) > 0 && d.Story == nil {
		if first := &d.proposals[0]; forceOf(first.Text) >= modal && row.has(textColumn) {
			first.evidence = max(first.evidence, placed)
		}
		d.Title = cmp.Or(d.Title, strings.TrimRight(shorten(d.proposals[0].Text, 12), ".:"))
	}
	w.current = d
	w.cellCriteria(criteria, s)
	return d
}

// cellCriteria takes each line of a cell for a criterion, however short.
func (w *walker) cellCriteria(content []*node, s scope) {
	for _, n := range content {
		if n.kind == sectionNode && len(n.children) == 0 || n.kind == paragraphNode && len(n.children) == 0 && len(sentences(n.lines)) == 1 {
			n.kind = itemNode
		}
	}
	s.mode = criteriaClass
	if len(content) == 1 {
		content = splitRunTogether(content[0])
	}
	w.sequence(content, s)
}

// splitRunTogether takes apart a list that is typed on one line: "1. ... 2. ...".
func splitRunTogether(item *node) []*node {
	if item.kind != itemNode || len(item.children) > 0 {
		return []*node{item}
	}
	var items []*node
	for rest, more := item.text(), true; more; {
		part := &node{kind: itemNode, at: item.at}
		separator := " • "
		if item.number == "1" {
			part.number, separator = strconv.Itoa(len(items)+1), " "+strconv.Itoa(len(items)+2)+". "
		}
		var text string
		text, rest, more = strings.Cut(rest, separator)
		part.lines = []line{{text: text, at: item.at}}
		items = append(items, part)
	}
	if len(items) == 1 {
		return []*node{item}
	}
	return items
}

func (w *walker) rowCriterion(row tableRow, body []*node, s scope) {
	found := row.label()
	if row.text(thenColumn) != "" {
		var steps scenario
		for i, of := range []role{givenColumn, whenColumn, thenColumn} {
			if text := row.text(of); text != "" {
				written := row.cell(row.header, row.columns[of][0]) + " " + text
				steps.steps = append(steps.steps, writtenStep{Step{Text: strings.TrimRight(text, ".,")}, keywordLists[i], written, row.at()})
			}
		}
		steps.label = found
		for _, criterion := range steps.criteria(true) {
			w.propose(criterion, explicit)
		}
		return
	}
	if len(body) == 0 && found.title != "" && (found.id+found.number != "" || isStatement(found.title)) {
		body, found.title = []*node{{lines: []line{{text: row.text(titleColumn), at: row.at()}}, at: row.at()}}, ""
	}
	for _, n := range body {
		if n.kind == paragraphNode || n.kind == sectionNode && len(n.children) == 0 {
			n.kind = itemNode
		}
	}
	s.mode = criteriaClass
	if len(body) > 1 {
		s.mode = requirementsClass
	}
	w.titled(&node{kind: sectionNode, at: row.at(), children: body}, heading{label: found}, s)
}
