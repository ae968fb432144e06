// Package sheet reads requirements from CSV, TSV and Excel (.xlsx) files, Jira's
// CSV export among them.
//
// In CSV a position's line is that of the file. In a workbook it is the row, and
// where several sheets are read, the page is the number of the sheet.
package sheet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/office"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// The limits are for a whole file. With [compose.MaxCells], they bound a small
// workbook that repeats one long text, or has cells in its far corners.
const (
	maxMebibytes = 64
	maxRows      = 200_000
)

// Parser is the [parse.Parser] for sheets. The zero value is ready to use.
type Parser struct {
	// Columns names unusual headers.
	Columns parse.Columns
}

// Sniff is true for the content of a workbook, and for delimited text whose
// header names the columns of requirements.
func (p Parser) Sniff(content []byte) bool {
	return office.IsExcel(content) || p.isDelimited(content)
}

// Parse finds the requirements in a workbook or in delimited text, whatever the
// source's name. Where one of the errors of package parse is the cause, the error
// wraps it.
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	var sheets []*table
	document, diagnostics, err := intake.Parse(ctx, source, func(reading *intake.Reading) (tree blocks.Document, err error) {
		if sheets, err = p.read(ctx, reading); err != nil {
			return tree, err
		}
		return p.tree(ctx, reading, sheets)
	})
	switch {
	case errors.Is(err, parse.ErrNoRequirements) && len(sheets) > 0:
		err = intake.Named(source, p.nothingFound(sheets))
	case err == nil && len(sheets) > 1:
		diagnostics = append(diagnostics, barrenSheets(document, sheets)...)
	}
	return document, diagnostics, err
}

func (p Parser) read(ctx context.Context, reading *intake.Reading) ([]*table, error) {
	if err := office.Unreadable(reading.Content); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(reading.Content, []byte("PK\x03")) || intake.IsLFSPointer(reading.Content) {
		return readWorkbook(ctx, reading)
	}
	text, err := reading.Text(reading.Content, maxMebibytes)
	if errors.Is(err, parse.ErrBinary) {
		return nil, fmt.Errorf("it is neither an Excel workbook nor CSV: %w", err)
	} else if err != nil {
		return nil, err
	}
	t, err := p.readDelimited(text)
	if err != nil {
		return nil, err
	}
	if len(t.rows) == 0 || strings.Trim(text, ",; \t\n") == "" {
		return nil, parse.ErrEmpty
	}
	return []*table{t}, nil
}

func (p Parser) tree(ctx context.Context, reading *intake.Reading, sheets []*table) (blocks.Document, error) {
	tree := blocks.Document{Columns: blocks.Columns(p.Columns)}
	for _, t := range sheets {
		t.header = p.findHeader(t.rows)
		p.joinHeaderRows(t)
		t.names = t.rows[max(t.header, 0)].filled()
		t.reportStrayCells(reading)
		p.adaptJira(reading, t)
		name := t.name
		if len(sheets) == 1 {
			name += " " + path.Base(reading.Name)
		}
		if p.holdsOtherData(t, name) {
			continue
		}
		p.reportUnreadColumns(reading, t)
		content, err := p.content(ctx, t)
		if err != nil {
			return tree, err
		}
		if len(sheets) > 1 {
			tree.Blocks = append(tree.Blocks, compose.Heading(t.name, sheetLevel, blocks.Position{Page: t.page, Line: 1}))
		}
		tree.Blocks = append(tree.Blocks, content...)
	}
	// Bare tables are taken for requirements. Anything more needs a title that says so.
	if slices.ContainsFunc(tree.Blocks, func(block blocks.Block) bool { return block.Kind != blocks.Table }) {
		tree.Blocks = slices.Insert(tree.Blocks, 0, compose.Heading("Requirements", 1, blocks.Position{Line: 1}))
	}
	for _, name := range p.missingColumns(sheets) {
		reading.Report(parse.SeverityWarning, 0, "unknown-column", name, "correct the setting, if it is meant for this file")
	}
	return tree, nil
}

// missingColumns words each named column that no sheet has.
func (p Parser) missingColumns(sheets []*table) []string {
	var names, messages []string
	for _, t := range sheets {
		names = append(names, t.names...)
	}
	for _, wanted := range p.named() {
		if wanted.header != "" && !slices.ContainsFunc(names, wanted.matches) {
			message := fmt.Sprintf("no column is called %q", wanted.header)
			if nearest := words.Nearest(wanted.header, names[:min(len(names), 200)]); nearest != "" {
				message += fmt.Sprintf(" (did you mean %q?)", nearest)
			}
			messages = append(messages, message)
		}
	}
	return messages
}

func (p Parser) nothingFound(sheets []*table) error {
	const shown, longest = 12, 40
	t := sheets[0]
	if t.skippedIssues > 0 {
		return intake.NothingFound(fmt.Sprintf("no requirements found in %s; they have no story, acceptance criteria or \"must\" statement",
			words.Count(t.skippedIssues, "Jira issue")))
	}
	if t.header == len(t.rows)-1 && len(sheets) == 1 {
		return intake.NothingFound("no requirements found: it has a header and no rows below it")
	}
	if t.header != noHeader {
		for column, name := range t.rows[t.header].cells {
			part, _ := p.partOf(name.text)
			if part == extract.TextPart && !slices.ContainsFunc(t.rows[t.header+1:], func(r row) bool { return r.text(column) != "" }) {
				return intake.NothingFound(fmt.Sprintf("no requirements found: the column %q is empty", name.text))
			}
		}
	}
	var names []string
	for _, name := range t.names {
		names = append(names, fmt.Sprintf("%.*q", longest, name))
	}
	causes := append(p.missingColumns(sheets), "no requirements found in the columns "+words.Some(names, shown))
	return intake.NothingFound(strings.Join(causes, "; ") +
		`; call one "Requirement" or "Acceptance criteria", or name it with the description-column or criteria-column setting`)
}

// barrenSheets names the sheets that gave nothing.
func barrenSheets(document parse.Document, sheets []*table) []parse.Diagnostic {
	fruitful := map[int]bool{}
	for _, requirement := range document.Requirements {
		fruitful[requirement.Position.Page] = true
		for _, criterion := range requirement.Criteria {
			fruitful[criterion.Position.Page] = true
		}
	}
	var names []string
	for _, t := range sheets {
		if !fruitful[t.page] {
			names = append(names, t.name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []parse.Diagnostic{{
		Position: parse.Position{File: document.Path}, Severity: parse.SeverityNote, Code: "skipped",
		Message: fmt.Sprintf("found no requirements in %s: %s", words.Count(len(names), "sheet"), words.Some(names, 10)),
		Hint:    "if one holds any, name their column with the description-column or criteria-column setting",
	}}
}
