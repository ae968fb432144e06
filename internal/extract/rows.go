package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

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

// name gives the header of a role that the table has.
func (r tableRow) name(of role) string {
	return strings.TrimRight(r.cell(r.header, r.columns[of][0]), " .…:")
}

// content gives the cells of a role, taken apart like a document.
func (r tableRow) content(of role) []*node {
	var content []*node
	for _, column := range r.columns[of] {
		if cells := r.rows[r.index].Cells; column < len(cells) && lexicon.Fold(r.cell(r.index, column)) != "" {
			content = append(content, joinRemarks(outline(cells[column].Blocks))...)
		}
	}
	return content
}

// joinRemarks keeps a line in brackets with the statement above it.
func joinRemarks(content []*node) []*node {
	var result []*node
	isPlain := func(n *node) bool {
		return n.kind == paragraphNode && n.isText() && len(n.children) == 0 && !n.struck()
	}
	for i, n := range content {
		if i > 0 && isPlain(n) && isPlain(content[i-1]) && brackets.FindString(n.text()) == n.text() {
			above := result[len(result)-1]
			above.lines = slices.Concat(above.lines, n.lines)
		} else {
			result = append(result, n)
		}
	}
	return result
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
	var owner tableRow // The row that previous comes from.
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
		if previous != nil && owner.text(thenColumn) != "" && row.text(thenColumn) != "" && row.text(criteriaColumn) == "" && row.belongsTo(owner) {
			w.current = previous
			w.rowScenario(row, label{})
			continue
		}
		criteria := row.content(criteriaColumn)
		if len(body)+len(criteria) == 0 && row.story() == nil && row.text(titleColumn)+row.text(thenColumn) == "" {
			w.strayCells(grid{g.rows[i : i+1], g.texts[i : i+1]}, inner)
			continue
		}
		// A story's criteria, even the steps of one scenario, may have a row each.
		for owns := len(body) > 0 || row.story() != nil || row.text(titleColumn) != ""; owns && i+1 < len(g.rows) && (tableRow{g, l, i + 1}).continues(row); {
			i++
			criteria = append(criteria, tableRow{g, l, i}.content(criteriaColumn)...)
		}
		holder := &node{kind: sectionNode, children: body}
		switch story := row.story(); {
		case len(criteria) > 0 && len(body) == 0 && row.text(idColumn)+row.text(titleColumn) == "" && previous != nil:
			w.current = previous
			w.cellCriteria(criteria, inner)
		case story != nil || holdsStory(holder) || row.label().id != "" && slices.ContainsFunc(body, hasSubsection) ||
			len(criteria) > 0 && (len(body) > 0 || !isCriterionID(row.text(idColumn)) && l.has(titleColumn) && !outer.firm):
			previous, owner = w.rowRequirement(row, body, criteria, story, inner), row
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

// continues is true for a row that only adds criteria to first.
func (r tableRow) continues(first tableRow) bool {
	return r.belongsTo(first) && r.text(criteriaColumn) != ""
}

// belongsTo is true for a row that leaves the requirement's cells empty, or has those of first.
func (r tableRow) belongsTo(first tableRow) bool {
	for _, of := range []role{titleColumn, textColumn, descriptionColumn, goalColumn, statusColumn} {
		if text := r.text(of); text != "" && text != first.text(of) {
			return false
		}
	}
	if r.has(idColumn) {
		id := r.cell(r.index, r.columns[idColumn][0])
		if id != "" && id != first.cell(first.index, r.columns[idColumn][0]) {
			return false
		}
	}
	return true
}

func hasSubsection(n *node) bool {
	return n.kind == sectionNode && n.level < labelLevel && len(n.children) > 0
}

// holdsStory is true where a story or marked criteria stand anywhere in a section.
func holdsStory(section *node) bool {
	return countStories(section) > 0 || hasCriteriaSection(section) ||
		slices.ContainsFunc(section.children, func(n *node) bool { return n.kind == sectionNode && holdsStory(n) })
}

// story puts together "As a", "I want" and "So that" columns.
func (r tableRow) story() *Story {
	if r.text(roleColumn) == "" || r.text(goalColumn) == "" {
		return nil
	}
	labelled := storyPart(r.name(roleColumn)) >= 0
	separator := " "
	if labelled {
		separator = ": "
	}
	var parts []string
	for _, of := range storyColumns {
		if text := r.text(of); text != "" {
			parts = append(parts, r.name(of)+separator+text)
		}
	}
	if labelled {
		return storyOfFields(parts)
	}
	story := &Story{Role: r.text(roleColumn), Goal: r.text(goalColumn), Benefit: r.text(benefitColumn), Text: strings.Join(parts, " ")}
	if read, found := lexicon.ReadStory(story.Text); found {
		story.Goal = read.Goal
	}
	return story
}

func (r tableRow) label() label {
	found := label{title: readHeading(r.text(titleColumn)).title, priority: priorityOf(r.text(priorityColumn))}
	// Beside a column of IDs, "404 page" starts with no section number.
	if first, _, _ := strings.Cut(r.text(titleColumn), " "); strings.Trim(first, "0123456789") == "" {
		found.title = r.text(titleColumn)
	}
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
	if read, isStory := readStory(found.title); isStory && story == nil {
		d.Story, d.named = read, false
	}
	w.open(d)
	if d.Story != nil || len(criteria) > 0 || holdsStory(&node{children: body}) {
		s.mode = unknown
	}
	w.sequence(body, s)
	if len(d.proposals) > 0 && d.Story == nil {
		if first := &d.proposals[0]; forceOf(first.Text) >= modal && row.has(textColumn) {
			first.evidence = max(first.evidence, placed)
		}
		d.Title = cmp.Or(d.Title, strings.TrimRight(shorten(d.proposals[0].Text, 12), ".:"))
	}
	w.current = d
	if details := row.content(descriptionColumn); row.text(textColumn) != "" && hasCriteriaSection(&node{children: details}) {
		w.sequence(details, s)
		w.current = d
	} else if row.text(textColumn) != "" {
		w.propose(Criterion{Text: row.text(descriptionColumn), Position: row.at()}, none)
	}
	w.propose(Criterion{Text: row.text(contextColumn), Position: row.at()}, none)
	w.cellCriteria(criteria, s)
	w.rowScenario(row, label{})
	return d
}

// cellCriteria takes each line of a cell for a criterion, however short.
func (w *walker) cellCriteria(content []*node, s scope) {
	addsStep := func(n *node) bool { return n.isText() && stepKeyword(n.lines[0]).List == lexicon.And }
	for i, n := range content {
		if addsStep(n) || i+1 < len(content) && addsStep(content[i+1]) {
			continue
		}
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

// rowScenario puts together the Given, When and Then columns, where they are filled.
func (w *walker) rowScenario(row tableRow, found label) {
	if row.text(thenColumn) == "" {
		return
	}
	steps := scenario{label: found}
	for i, of := range stepColumns {
		if text := row.text(of); text != "" {
			steps.steps = append(steps.steps, writtenStep{Step{Text: strings.TrimRight(text, ".,")}, keywordLists[i], row.name(of) + " " + text, row.at()})
		}
	}
	for _, criterion := range steps.criteria(true) {
		w.propose(criterion, explicit)
	}
}

func (w *walker) rowCriterion(row tableRow, body []*node, s scope) {
	found := row.label()
	if row.text(thenColumn) != "" {
		w.rowScenario(row, found)
		return
	}
	if len(body) == 0 && found.title != "" && (found.id+found.number+found.priority != "" || isStatement(found.title)) {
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
