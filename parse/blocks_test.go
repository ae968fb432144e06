package parse_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

// sheet makes a table from rows whose cells are separated by semicolons.
func sheet(rows ...string) blocks.Document {
	table := blocks.Block{Kind: blocks.Table}
	for i, texts := range rows {
		row := blocks.Row{Position: blocks.Position{Line: i + 1}}
		for text := range strings.SplitSeq(texts, ";") {
			row.Cells = append(row.Cells, blocks.Cell{Blocks: []blocks.Block{blocks.PlainParagraph(text, row.Position)}})
		}
		table.Rows = append(table.Rows, row)
	}
	return blocks.Document{Blocks: []blocks.Block{table}}
}

func TestASheetWithATitleAndSeveralCriteriaInACell(t *testing.T) {
	document, _, err := intake.FromBlocks(t.Context(), "backlog.csv", sheet(
		"Backlog for May", ";;", "Key;Summary;Priority;Acceptance Criteria",
		"GYM-1;Book a class;Highest;A place is held\nA full class is refused",
		";;;1) The coach is told",
	))
	require.NoError(t, err)
	require.Len(t, document.Requirements, 1)
	requirement := document.Requirements[0]
	assert.Equal(t, "GYM-1", requirement.ID)
	assert.Equal(t, "Book a class", requirement.Title)
	assert.Equal(t, parse.Critical, requirement.Priority)
	assert.Equal(t, 4, requirement.Position.Line)
	assert.Equal(t, []string{"A place is held", "A full class is refused", "The coach is told"}, parsetest.Texts(document))
}

func TestColumnOverrides(t *testing.T) {
	tree := sheet("Ticket;Need;Description;Rank", "GYM-2;Lockers open by card;Asked for by Sam;Low")
	tree.Columns = blocks.Columns{ID: "ticket", Description: "NEED", Priority: "Rank"}
	document, _, err := intake.FromBlocks(t.Context(), "backlog.csv", tree)
	require.NoError(t, err)
	assert.Equal(t, []parse.Criterion{{
		ID: "GYM-2", Text: "Lockers open by card", Priority: parse.Low, Position: parse.Position{File: "backlog.csv", Line: 2},
	}}, parsetest.Criteria(document))
}

func TestColumnsOfSteps(t *testing.T) {
	document, _, err := intake.FromBlocks(t.Context(), "cases.csv", sheet("ID;Given;When;Then", "AC-1;a full class;Sam books;Sam is queued"))
	require.NoError(t, err)
	criteria := parsetest.Criteria(document)
	require.Len(t, criteria, 1)
	assert.Equal(t, []parse.Step{
		{Keyword: parse.Given, Text: "a full class"}, {Keyword: parse.When, Text: "Sam books"}, {Keyword: parse.Then, Text: "Sam is queued"},
	}, criteria[0].Steps)
}

func TestPositionsNameThePage(t *testing.T) {
	at := blocks.Position{Page: 3, Line: 12}
	tree := blocks.Document{Blocks: []blocks.Block{blocks.PlainParagraph("R-1: The gym shall open at six.", at)}}
	document, _, err := intake.FromBlocks(t.Context(), "gym.pdf", tree)
	require.NoError(t, err)
	assert.Equal(t, "gym.pdf:page 3:12", parsetest.Criteria(document)[0].Position.String())
}
