package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

const (
	maxRowsAboveHeader = 30
	noHeader           = -1
)

// namedColumn is one setting of [parse.Columns].
type namedColumn struct {
	header string
	part   extract.Part
}

func (p Parser) named() []namedColumn {
	c := p.Columns
	return []namedColumn{
		{c.ID, extract.IDPart}, {c.Title, extract.TitlePart}, {c.Description, extract.TextPart},
		{c.Criteria, extract.CriteriaPart}, {c.Priority, extract.AttributePart},
	}
}

func (n namedColumn) matches(header string) bool {
	wanted := words.OneLine(n.header)
	return wanted != "" && (strings.EqualFold(wanted, header) || strings.EqualFold(wanted, fieldName(header)))
}

// partOf also tells whether the user named the column.
func (p Parser) partOf(header string) (part extract.Part, named bool) {
	const longest = 200
	if header == "" || len(header) > longest {
		return extract.NoPart, false
	}
	header = words.OneLine(header)
	for _, column := range p.named() {
		if column.matches(header) {
			return column.part, true
		}
	}
	return extract.PartOf(fieldName(header)), false
}

// weigh counts the parts of a requirement that a row names. One that the user
// named counts double, and so is enough for a header.
func (p Parser) weigh(r row) (weight int, namesText bool) {
	seen := map[extract.Part]bool{extract.NoPart: true}
	for _, c := range r.cells {
		part, named := p.partOf(c.text)
		if named {
			weight++
		}
		if !seen[part] {
			seen[part] = true
			weight++
		}
	}
	return weight, seen[extract.TextPart] || seen[extract.CriteriaPart]
}

// findHeader takes the early row that names the most parts. A row that names only
// the text will do where nothing but titles stands above it.
func (p Parser) findHeader(rows []row) int {
	header, best, onlyTitles := noHeader, 0, true
	for i, r := range rows[:min(len(rows), maxRowsAboveHeader)] {
		weight, namesText := p.weigh(r)
		wide := len(r.filled()) > 1
		switch {
		case weight >= 2 && namesText:
			return i
		case weight >= 2 && weight > best, onlyTitles && (namesText || wide && weight == 1 && len(r.filled()) > 2):
			header, best = i, weight
		case onlyTitles && wide:
			header = noHeader // What seemed to head one column is the title of a wider table.
		}
		onlyTitles = onlyTitles && !wide
	}
	return header
}

// joinHeaderRows reads a header of two rows, in which the lower one names the
// parts of a column that is merged above: "As a", "I want" and "So that".
func (p Parser) joinHeaderRows(t *table) {
	if t.header == noHeader || t.header+2 >= len(t.rows) {
		return
	}
	upper, lower := &t.rows[t.header], t.rows[t.header+1]
	if weight, namesText := p.weigh(lower); weight < 2 || !namesText || slices.ContainsFunc(lower.filled(), extract.Demands) {
		return
	}
	upper.cells = append(upper.cells, make([]cell, max(0, len(lower.cells)-len(upper.cells)))...)
	for column, c := range lower.cells {
		if c.text != "" {
			upper.cells[column] = c
		}
	}
	t.rows = slices.Delete(t.rows, t.header+1, t.header+2)
}

// reportUnreadColumns names a column of no known name that is full of demands,
// where another column gives the requirements.
func (p Parser) reportUnreadColumns(reading *intake.Reading, t *table) {
	const sample = 20
	if t.header == noHeader {
		return
	}
	if _, namesText := p.weigh(t.rows[t.header]); !namesText {
		return
	}
	rows := t.rows[t.header+1 : min(len(t.rows), t.header+1+sample)]
	for column, name := range t.rows[t.header].cells {
		if part, _ := p.partOf(name.text); part != extract.NoPart || name.text == "" {
			continue
		}
		demanding := 0
		for _, r := range rows {
			if extract.Demands(r.text(column)) {
				demanding++
			}
		}
		if demanding*2 > len(rows) {
			reading.Report(parse.SeverityNote, 0, "skipped", fmt.Sprintf("the column %.60q reads like requirements, and was not read", words.OneLine(name.text)),
				"to have it tested, name it with the criteria-column setting")
		}
	}
}

// reportStrayCells warns of rows that are wider than the header, the sign of a
// delimiter that lacks its quotes.
func (t *table) reportStrayCells(reading *intake.Reading) {
	if t.delimiter == 0 || t.header == noHeader {
		return
	}
	const shown = 5
	width := len(t.rows[t.header].cells)
	ragged := slices.DeleteFunc(slices.Clone(t.rows[t.header+1:]), func(r row) bool {
		return len(row{cells: r.cells[min(len(r.cells), width):]}.filled()) == 0
	})
	for i, r := range ragged[:min(len(ragged), shown)] {
		message := fmt.Sprintf("the row has %d cells and the header %d, so a text may be cut at a %q", len(r.cells), width, t.delimiter)
		if i == shown-1 && len(ragged) > shown {
			message += ", and likewise in " + words.Count(len(ragged)-shown, "more row")
		}
		reading.Report(parse.SeverityWarning, r.line, "ragged-row", message, "put each cell that holds one in double quotes")
	}
}

var requirementsName = lazy.Regexp(`(?i)req|stor(?:y|ies)|backlog|feature|function|spec|srs|jira|priorit|anforder|exigen`)

// holdsOtherData is true for a list of products, say, which has no more in common
// with requirements than a column called "Description", and for a sheet of notes.
func (p Parser) holdsOtherData(t *table, name string) bool {
	if t.header == noHeader {
		return t.isOneColumn() && !readsLikeRequirements(t.rows)
	}
	if t.jira || requirementsName.MatchString(name+" "+strings.Join(t.names, " ")) {
		return false
	}
	for _, name := range t.names {
		words := lexicon.Fold(name)
		if part, named := p.partOf(name); named || part == extract.CriteriaPart || words.Is(lexicon.TextColumn) || words.Is(lexicon.Priority) ||
			part == extract.TextPart && !words.Is(lexicon.DescriptionColumn) {
			return false
		}
	}
	return !readsLikeRequirements(t.rows[t.header+1:])
}

func readsLikeRequirements(rows []row) bool {
	const sample = 50
	rows = rows[:min(len(rows), sample)]
	demanding := 0
	for _, r := range rows {
		if slices.ContainsFunc(r.filled(), func(text string) bool {
			return requirementID.MatchString(text) || extract.Demands(text) || lexicon.Fold(text).Has(lexicon.WeakModal)
		}) {
			demanding++
		}
	}
	return demanding*3 >= len(rows)
}

var requirementID = lazy.Regexp(`^(?:N?FR|REQ|US|RN?F|AC|BR|SRS?|UC)[-_. ]?\d`)
