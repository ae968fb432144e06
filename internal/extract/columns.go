package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
)

// role is what a table's column holds.
type role uint8

const (
	otherColumn role = iota
	idColumn
	titleColumn
	// textColumn is called "Requirement" or the like; descriptionColumn might hold anything.
	textColumn
	descriptionColumn
	criteriaColumn
	priorityColumn
	groupColumn
	statusColumn
	// contextColumn explains a requirement, and demands nothing.
	contextColumn
	givenColumn
	whenColumn
	thenColumn
	roleColumn
	goalColumn
	benefitColumn
	roleCount
)

var (
	storyColumns = []role{roleColumn, goalColumn, benefitColumn}
	stepColumns  = []role{givenColumn, whenColumn, thenColumn}
)

// maxRowsAboveHeader allows for a title and a few notes above a sheet's header.
const maxRowsAboveHeader = 20

// camelHump finds where two words of a header such as "ReqID" meet.
var camelHump = lazy.Regexp(`(\p{Ll}{2})(\p{Lu})`)

// grid is a table without its empty rows, with the text of each cell.
type grid struct {
	rows  []blocks.Row
	texts [][]string
}

func newGrid(block *blocks.Block) grid {
	var g grid
	for _, row := range block.Rows {
		texts := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			texts[i] = blocksText(cell.Blocks)
		}
		if slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
			g.rows, g.texts = append(g.rows, row), append(g.texts, texts)
		}
	}
	return g
}

func blocksText(content []blocks.Block) string {
	var parts []string
	for _, block := range content {
		parts = append(parts, join(readLines(block.Lines)).text)
		for _, item := range block.Items {
			parts = append(parts, blocksText(item.Blocks))
		}
		for _, row := range block.Rows {
			for _, cell := range row.Cells {
				parts = append(parts, blocksText(cell.Blocks))
			}
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func (g grid) cell(row, column int) string {
	if column < len(g.texts[row]) {
		return g.texts[row][column]
	}
	return ""
}

// plainTable makes every row as wide as the first.
func plainTable(block *blocks.Block, caption string) Table {
	g := newGrid(block)
	table := Table{Caption: caption, Position: block.Position, Header: []string{}, Rows: [][]string{}}
	for i, texts := range g.texts {
		for k, text := range texts {
			texts[k] = strings.ReplaceAll(text, cellBreak, "\n")
		}
		if i == 0 {
			table.Header = texts
			continue
		}
		row := make([]string, len(table.Header))
		if copy(row, texts); len(texts) > len(row) {
			row[len(row)-1] = strings.TrimSpace(strings.Join(texts[len(row)-1:], " "))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// layout says which columns play each role.
type layout struct {
	header  int
	columns [roleCount][]int
	// chosen is true where the user named one of the columns.
	chosen bool
}

func (l *layout) has(r role) bool { return len(l.columns[r]) > 0 }

func (l *layout) known() int {
	count := 0
	for r := idColumn; r < roleCount; r++ {
		if l.has(r) {
			count++
		}
	}
	return count
}

// findLayout takes the header to be the early row that names the most roles.
func findLayout(g grid, overrides blocks.Columns) layout {
	var best layout
	for i, texts := range g.texts[:min(len(g.texts), maxRowsAboveHeader)] {
		candidate := readHeader(texts, overrides)
		candidate.header = i
		if i == 0 || candidate.known() > max(best.known(), 1) || candidate.chosen && !best.chosen {
			best = candidate
		}
		if best.known() >= 2 && (best.chosen || overrides == blocks.Columns{}) {
			break
		}
	}
	return best
}

func readHeader(texts []string, overrides blocks.Columns) layout {
	var l layout
	chosen := [roleCount]string{
		idColumn: overrides.ID, titleColumn: overrides.Title, textColumn: overrides.Description,
		criteriaColumn: overrides.Criteria, priorityColumn: overrides.Priority,
	}
	for i, text := range texts {
		if r := slices.IndexFunc(chosen[:], func(name string) bool {
			return name != "" && strings.EqualFold(strings.TrimSpace(name), text)
		}); r >= 0 {
			l.columns[r], l.chosen = append(l.columns[r], i), true
		} else if r := roleOf(text); r != otherColumn && chosen[r] == "" && (r != descriptionColumn || overrides.Description == "") {
			l.columns[r] = append(l.columns[r], i)
		}
	}
	l.findStoryFields(texts)
	return l
}

func roleOf(header string) role {
	if len(header) > 80 {
		return otherColumn
	}
	// Jira wraps the names of added fields.
	if inner, found := strings.CutPrefix(header, "Custom field ("); found {
		header = strings.TrimSuffix(inner, ")")
	}
	words := lexicon.Fold(camelHump.ReplaceAllString(withoutBrackets(header), "$1 $2"))
	switch {
	case header == "#" || header == "№" || words.Is(lexicon.IDColumn) || strings.HasSuffix(string(words), " id") && words.Has(lexicon.TextColumn) && !words.Has(lexicon.Reference):
		return idColumn
	case words.Has(lexicon.CriteriaIn) || words.Is(lexicon.Criteria):
		return criteriaColumn
	case words.Is(lexicon.TextColumn):
		return textColumn
	case words.Is(lexicon.DescriptionColumn):
		return descriptionColumn
	case words.Is(lexicon.TitleColumn):
		return titleColumn
	case qualifies(words, lexicon.IDColumn):
		return idColumn
	case qualifies(words, lexicon.TitleColumn):
		return titleColumn
	case qualifies(words, lexicon.DescriptionColumn) && words.Starts(lexicon.TextColumn):
		return textColumn
	case qualifies(words, lexicon.DescriptionColumn):
		return descriptionColumn
	case words.Is(lexicon.Priority) || words.Count() <= 3 && words.Has(lexicon.Priority):
		return priorityColumn
	case words.Is(lexicon.GroupColumn):
		return groupColumn
	case words.Is(lexicon.StatusColumn):
		return statusColumn
	case words == "context":
		return contextColumn
	case words.Is(lexicon.Given):
		return givenColumn
	case words.Is(lexicon.When):
		return whenColumn
	case words.Is(lexicon.Then):
		return thenColumn
	case words.Count() <= 4 && words.Starts(lexicon.StoryStart) && !strings.HasPrefix(string(words), "in order"):
		return roleColumn
	case words.Count() <= 5 && words.Starts(lexicon.StoryContinues):
		if _, isGoal := lexicon.ReadStory("As a user " + header + " this"); isGoal {
			return goalColumn
		}
		return benefitColumn
	}
	return otherColumn
}

// qualifies is true for a header such as "User story title": a name of the whole,
// and then one word for the part.
func qualifies(header lexicon.Words, part lexicon.List) bool {
	space := strings.LastIndex(string(header), " ")
	if space < 0 || !header[space+1:].Is(part) {
		return false
	}
	whole := header[:space]
	return whole.Is(lexicon.TextColumn) || whole.Is(lexicon.OwnerLabel)
}

// share is the part of a column's filled cells that pass a test.
func (g grid) share(from, column int, test func(string) bool) float64 {
	const sample = 200
	filled, passed := 0, 0
	for row := from; row < min(len(g.texts), from+sample); row++ {
		if text := g.cell(row, column); text != "" {
			if filled++; test(text) {
				passed++
			}
		}
	}
	return float64(passed) / float64(max(filled, 1))
}

// repeats is true for a column that sorts rows into groups.
func (g grid) repeats(from, column int) bool {
	values := map[string]bool{}
	for row := from; row < len(g.texts); row++ {
		values[g.cell(row, column)] = true
	}
	return len(values)*3 <= (len(g.texts)-from)*2
}

func demands(text string) bool {
	_, isStory := lexicon.ReadStory(text)
	return isStory || forceOf(text) >= modal || stepKeyword(line{text: text}).List == lexicon.Given
}

// inferColumns corrects the header by the cells: a "Requirement" column may hold
// IDs or names, and a column with any name may hold "shall" statements.
func (l *layout) inferColumns(g grid) {
	if l.known() == 0 && slices.ContainsFunc(g.texts[0], func(text string) bool { return idOnly(text) || forceOf(text) == binding }) {
		l.header = -1
	}
	from := l.header + 1
	for column := range g.texts[max(l.header, 0)] {
		isText := slices.Contains(l.columns[textColumn], column)
		taken := slices.ContainsFunc(l.columns[:], func(columns []int) bool { return slices.Contains(columns, column) })
		name := lexicon.Fold(g.cell(max(l.header, 0), column))
		switch {
		case !taken && l.header >= 0 && name.Starts(lexicon.Reference) && name.Count() > 1:
			// "Source ID" and "Parent text" repeat a row of another table.
		case g.share(from, column, idOnly) > 0.6 && (isText && !l.chosen || !taken && (column == 0 || strings.HasSuffix(string(name), " id"))):
			l.columns[textColumn] = slices.DeleteFunc(l.columns[textColumn], func(c int) bool { return c == column })
			if !l.has(idColumn) {
				l.columns[idColumn] = []int{column}
			}
		case isText && !l.chosen && l.has(descriptionColumn) && g.share(from, column, demands) < 0.3 &&
			g.share(from, column, isStatement) <= g.share(from, l.columns[descriptionColumn][0], isStatement):
			l.columns[textColumn], l.columns[titleColumn] = l.columns[descriptionColumn], []int{column}
			l.columns[descriptionColumn] = nil
		case !taken && !l.has(textColumn) && !l.has(descriptionColumn) && g.share(from, column, demands) > 0.6:
			l.columns[descriptionColumn] = []int{column}
		}
	}
	// A header such as "Features" may span the names and their details.
	if l.has(titleColumn) && !l.has(textColumn) && !l.has(descriptionColumn) {
		if next := l.columns[titleColumn][0] + 1; g.cell(l.header, next) == "" && g.share(from, next, isStatement) > 0.3 {
			l.columns[descriptionColumn] = []int{next}
		}
	}
	l.preferOwnIDs(g)
}

// preferOwnIDs puts a column of IDs such as "HK-7" before one that only counts the rows.
func (l *layout) preferOwnIDs(g grid) {
	ids, from := l.columns[idColumn], l.header+1
	isCounter := func(text string) bool { return strings.Trim(text, "0123456789#.") == "" }
	if len(ids) < 2 || g.share(from, ids[0], isCounter) < 0.6 {
		return
	}
	if own := slices.IndexFunc(ids, func(column int) bool { return g.share(from, column, idOnly) > 0.6 }); own > 0 {
		ids[0], ids[own] = ids[own], ids[0]
	}
}
