// Package blocks is the format-neutral shape of a document. Each reader builds
// a Document and hands it to intake.FromBlocks, so one extractor decides what a
// requirement is, whatever the format.
//
// A reader reports structure and need not interpret it. The extractor itself
// recognises typed list markers at the start of a line ("•", "a)", "3.1.2"),
// bold or upper-case lines that serve as headings, labels, IDs and header rows.
package blocks

// Document is one source, in reading order, without running headers and footers.
type Document struct {
	// Title comes from metadata. Empty lets the first heading serve.
	Title  string
	Blocks []Block
	// Columns overrides the usual column names in every table.
	Columns Columns
}

// Columns names the headers that hold each part of a requirement, whatever
// their case. An empty field leaves that part to the usual names. A header may
// occur more than once in a table.
type Columns struct {
	ID, Title, Description, Criteria, Priority string
}

// Position is where something starts. Each field counts from 1, and 0 means
// unknown. In a sheet, Line is the row.
type Position struct {
	Page, Line, Column int
}

// Kind says which fields of a Block are in use.
type Kind uint8

// The kinds of block.
const (
	// Paragraph uses Lines.
	Paragraph Kind = iota
	// Heading uses Lines and Level. Its text includes any section number.
	Heading
	// List uses Items.
	List
	// Table uses Rows. The header is the first row that reads like one, so a
	// title or empty rows may stand above it.
	Table
	// Code uses Lines, each one unstyled span with its indentation, and Language.
	Code
	// Rule is a horizontal line.
	Rule
)

// Block is one part of a document. A quotation has no kind: give its blocks.
type Block struct {
	Kind     Kind
	Position Position
	// Level is 1 for the highest heading.
	Level    int
	Lines    []Line
	Items    []Item
	Rows     []Row
	Language string
}

// Item is one entry of a list.
type Item struct {
	// Marker is the number as shown ("3.", "a)", "2.1.4", "FR-7"). It is empty
	// for a bullet.
	Marker string
	// Checkbox is true for an entry with a box to tick, ticked or not.
	Checkbox bool
	Position Position
	// Blocks are the entry's text, then whatever is nested under it.
	Blocks []Block
}

// Row is one row of a table. Rows may differ in width.
type Row struct {
	Position Position
	Cells    []Cell
}

// Cell is the content of a table cell, which is empty where there are no blocks.
type Cell struct {
	Blocks []Block
}
