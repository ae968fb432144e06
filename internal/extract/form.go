package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

// form is a table that describes one thing, with the names of its fields down
// the left side.
type form []formField

type formField struct {
	name, text string
	content    []blocks.Block
	at         blocks.Position
}

// readForm gives nil for a table whose rows are mostly not a name and a value.
// A row with no name goes on with the field above it.
func readForm(g grid) form {
	const longestName = 6
	if header := readHeader(g.texts[0], blocks.Columns{}); header.known() > 1 && !isPairs(g.texts[0]) {
		return nil
	}
	var f form
	wide := 0
	for i, texts := range g.texts {
		cells := g.rows[i].Cells
		var filled []int
		for column, text := range texts {
			if text != "" {
				filled = append(filled, column)
			}
		}
		switch named := texts[0] != ""; {
		case !named && len(f) > 0 && len(filled) <= 2:
			last := &f[len(f)-1]
			last.content = append(last.content, cells[filled[len(filled)-1]].Blocks...)
		case !named:
		case len(filled) == 1:
			f = append(f, formField{name: trimColon(texts[0]), at: g.rows[i].Position})
		case len(filled) == 2 || isPairs(texts):
			for j := 0; j+1 < len(filled); j += 2 {
				f = append(f, formField{name: trimColon(texts[filled[j]]), content: slices.Clone(cells[filled[j+1]].Blocks), at: g.rows[i].Position})
			}
			if lexicon.Fold(texts[0]).Count() > longestName && i > 0 {
				wide++
			}
		default:
			wide++
		}
	}
	if wide*3 > len(f) {
		return nil
	}
	for i := range f {
		f[i].text = blocksText(f[i].content)
	}
	return f
}

// isPairs is true for a row with two fields side by side: "ID | FR-1 | Priority | High".
func isPairs(texts []string) bool {
	return len(texts) == 4 && !slices.Contains(texts, "") && roleOf(texts[1]) == otherColumn && roleOf(texts[3]) == otherColumn &&
		(strings.HasSuffix(texts[2], ":") || roleOf(texts[0]) != otherColumn && strings.ContainsAny(texts[1], "0123456789"))
}

// labelled names the two cells of a first row such as "FR-1 | Log in".
func (f form) labelled() form {
	if len(f) == 0 || roleOf(f[0].name) != otherColumn {
		return f
	}
	id, title := f[0].name, f[0].text
	if !idOnly(id) {
		id, title = title, id
	}
	if !idOnly(id) {
		return f
	}
	field := func(name, text string) formField {
		return formField{name, text, []blocks.Block{blocks.PlainParagraph(text, f[0].at)}, f[0].at}
	}
	return append(form{field("ID", id), field("Title", title)}, f[1:]...)
}

// asTable gives a header and one row, where the form is that of a requirement.
func (f form) asTable() (grid, bool) {
	g := grid{rows: make([]blocks.Row, 2), texts: make([][]string, 2)}
	for _, field := range f {
		name := field.name
		if _, isStory := lexicon.ReadStory(field.text); isStory && roleOf(name) == otherColumn {
			name = "User story"
		}
		g.rows[0].Cells, g.texts[0] = append(g.rows[0].Cells, blocks.Cell{}), append(g.texts[0], name)
		g.rows[1].Cells, g.texts[1] = append(g.rows[1].Cells, blocks.Cell{Blocks: field.content}), append(g.texts[1], field.text)
	}
	header := readHeader(g.texts[0], blocks.Columns{})
	if header.known() < 2 || !header.has(textColumn) && !header.has(descriptionColumn) && !header.has(criteriaColumn) && !header.has(goalColumn) {
		return g, false
	}
	g.rows[1].Position = f[0].at
	return g, true
}

// entries gives the paragraphs and items of the fields that a list names, without
// those that only say "None" or "End". One item of several counts however short it is.
func (f form) entries(list lexicon.List) []*node {
	var entries []*node
	var collect func([]*node)
	collect = func(sequence []*node) {
		for _, n := range sequence {
			text, listed := lexicon.Fold(n.text()), n.kind == itemNode && len(sequence) > 1
			isFiller := text.Is(lexicon.FlowEnd) || text.Is(lexicon.Nothing)
			if length := text.Count(); !n.struck() && !isFiller && (length > 2 || length == 2 && !text.Starts(lexicon.Nothing) || length > 0 && listed) {
				entries = append(entries, n)
			}
			collect(n.children)
		}
	}
	for _, field := range f {
		if lexicon.Fold(field.name).Starts(list) {
			collect(nodes(field.content))
		}
	}
	return entries
}

// useCase reads the form of a use case as a requirement, and reports whether it is
// one. Its preconditions, main flow and postconditions make one scenario.
func (w *walker) useCase(f form, s scope) bool {
	flow := f.entries(lexicon.MainFlow)
	if len(flow) == 0 || s.mode == closedClass || s.mode == asideClass {
		return false
	}
	outcome := f.entries(lexicon.Postcondition)
	if len(outcome) == 0 {
		flow, outcome = flow[:len(flow)-1], flow[len(flow)-1:]
	}
	d := &draft{firm: true, named: true, Requirement: Requirement{Title: s.caption, Position: f[0].at}}
	for _, field := range f {
		switch role, name := roleOf(field.name), lexicon.Fold(field.name); {
		case field.text == "":
		case role == idColumn || name.Is(lexicon.UseCaseName) && idOnly(field.text):
			d.Label = field.text
		case role == titleColumn || name.Is(lexicon.UseCaseName):
			d.Title = field.text
		case role == priorityColumn:
			d.Priority = priorityOf(field.text)
		}
	}
	outer := w.current
	w.open(d)
	for _, field := range f {
		if role := roleOf(field.name); role == textColumn || role == descriptionColumn {
			w.sequence(outline(field.content), scope{title: d.Title, caption: d.Title, underRequirements: true})
		}
	}
	main := scenario{label: label{title: d.Title}}
	for i, entries := range [][]*node{f.entries(lexicon.Precondition), flow, outcome} {
		keyword := keywordLists[i]
		for _, n := range entries {
			text := strings.TrimRight(n.text(), " .,;")
			if written := stepKeyword(line{text: text}); written.Length > 0 {
				text = strings.TrimLeft(text[written.Length:], " ,")
			}
			text = lowerFirst(text)
			main.steps = append(main.steps, writtenStep{Step{Text: text}, keyword, string(keyword) + " " + text, n.at})
			keyword = lexicon.And
		}
	}
	for _, criterion := range main.criteria(true) {
		w.propose(criterion, explicit)
	}
	for _, field := range f {
		if name := lexicon.Fold(field.name); lexicon.Fold(field.text).Count() > 2 && (name.Starts(lexicon.OtherFlow) || roleOf(field.name) == criteriaColumn) {
			w.cellCriteria(outline(field.content), scope{title: d.Title, caption: field.name})
		}
	}
	// Each flow counts its own steps, so their numbers name no criterion.
	for i := range d.proposals {
		d.proposals[i].Number = ""
	}
	w.current = outer
	return true
}
