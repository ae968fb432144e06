package pdflayout_test

import "testing"

var (
	edges   = []float64{45, 85, 205, 255}
	columns = []float64{50, 90, 210}
)

const gates = `
|ID|Requirement|Level|
|FR-1|The gate opens for a valid card.|High|
|FR-2|It closes.|Low|
---`

func TestRuledTable(t *testing.T) {
	expect(t, gates, newPage().grid(edges, 188, 205, 235, 255).
		row(200, columns, "ID", "Requirement", "Level").
		row(217, columns, "FR-\n1", "The gate opens for a\nvalid card.", "High").
		row(247, columns, "FR-2", "It closes.", "Low"))
}

func TestRulesOnlyBetweenColumns(t *testing.T) {
	expect(t, gates, newPage().grid(edges, 188, 205, 255).
		row(200, columns, "ID", "Requirement", "Level").
		row(217, columns, "FR-1", "The gate opens for a\nvalid card.", "High").
		row(241, columns, "FR-2", "It closes.", "Low"))
}

func TestUnruledTable(t *testing.T) {
	header := func() *page { return newPage().row(200, columns, "*ID*", "*Requirement*", "*Level*") }
	const after = "A paragraph that runs across the columns"
	for name, p := range map[string]*page{
		"by cell": header().row(217, columns, "FR-1", "The gate opens for a\nvalid card.", "High"),
		"by line": header().row(217, columns, "FR-1", "The gate opens for a", "High").text(90, 229, "valid card."),
		"centred": header().text(50, 223, "FR-1").text(90, 217, "The gate opens for a", "valid card.").text(210, 223, "High"),
		"by column": newPage().text(50, 200, "ID").text(50, 217, "FR-1").text(50, 247, "FR-2").
			text(90, 200, "Requirement").text(90, 217, "The gate opens for a", "valid card.").text(90, 247, "It closes.").
			text(210, 200, "Level").text(210, 217, "High").text(210, 247, "Low"),
	} {
		t.Run(name, func(t *testing.T) {
			if name != "by column" {
				p.row(247, columns, "FR-2", "It closes.", "Low")
			}
			expect(t, gates+"\n"+after, p.text(50, 270, after))
		})
	}
}

func TestCellsThatNearlyTouch(t *testing.T) {
	expect(t, "|FR-1|The gate opens for a valid card of any kind.|\n|FR-2|It closes after one person has passed.|\n---",
		newPage().text(50, 212, "FR-1").text(72, 200, "The gate opens", "for a valid card", "of any kind.").
			text(50, 256, "FR-2").text(72, 250, "It closes after one", "person has passed."))
}

func TestTabsThatMakeNoTable(t *testing.T) {
	expect(t, "Req 1.1 The gate opens.\nReq 1.2 The gate closes.\nOwner: Gates team \\ Status: Draft",
		newPage().row(200, columns, "Req", "1.1 The gate opens.").row(220, columns, "Req", "1.2 The gate closes.").
			row(300, []float64{50, 120}, "Owner:", "Gates team").row(312, []float64{50, 120}, "Status:", "Draft"))
}

func TestATableAndARowCrossPages(t *testing.T) {
	for _, ruled := range []bool{true, false} {
		for _, repeatsHeader := range []bool{true, false} {
			first := newPage().row(600, columns, "*ID*", "*Requirement*", "*Level*").row(617, columns, "FR-1", "The gate opens for a", "High")
			second, top := newPage().row(217, columns, "", "valid card.").row(247, columns, "FR-2", "It closes.", "Low"), []float64{205, 235, 255}
			if repeatsHeader {
				second.Glyphs = append(newPage().row(200, columns, "*ID*", "*Requirement*", "*Level*").Glyphs, second.Glyphs...)
				top = append([]float64{188}, top...)
			}
			if ruled {
				first.grid(edges, 588, 605, 622)
				second.grid(edges, top...)
			}
			expect(t, gates, first, second)
		}
	}
}

func TestFormsOnSuccessivePagesStayApart(t *testing.T) {
	form := func(id, text string) *page {
		return newPage().grid([]float64{45, 85, 255}, 188, 205, 222).row(200, columns, "ID", id).row(217, columns, "Text", text)
	}
	expect(t, "|ID|FR-1|\n|Text|It opens.|\n---\n|ID|FR-2|\n|Text|It closes.|\n---", form("FR-1", "It opens."), form("FR-2", "It closes."))
}

func TestASpanningCellOfACardBecomesFields(t *testing.T) {
	expect(t, "|ID|US-1|\n|Story:|As a guest I want in.|\n|Acceptance criteria|<> It opens. / <> It closes.|\n---",
		newPage().grid([]float64{45, 255}, 188, 205, 270).shape(85, 188, 85, 205).row(200, columns, "ID", "US-1").
			text(50, 217, "*Story:* As a guest I want in.", "*Acceptance criteria*", "• It opens.", "• It closes."))
}

func TestAHeadingInsideATableLeavesIt(t *testing.T) {
	expect(t, "|ID|Requirement|Level|\n|FR-1|It opens.|High|\n---\n# 5.2 Exit\n|ID|Requirement|Level|\n|FR-2|It closes.|Low|\n---",
		newPage().grid(edges, 188, 205, 222, 239, 256).row(200, columns, "ID", "Requirement", "Level").
			row(217, columns, "FR-1", "It opens.", "High").row(234, columns, "", "*5.2 Exit*").row(251, columns, "FR-2", "It closes.", "Low"))
}

func TestMergedCellsAndHiddenOverflow(t *testing.T) {
	p := newPage().grid([]float64{45, 205, 255}, 188, 205, 222, 239).shape(85, 188, 85, 222).
		row(200, columns, "ID", "Requirement", "Level").
		row(217, columns, "FR-1", "The gate opens automatically at", "High").
		text(50, 234, "All the rest").text(210, 234, "Low")
	expect(t, "|ID|Requirement|Level|\n|FR-1|The gate opens automatically at|High|\n|All the rest||Low|\n---", p)
}

func TestAFrameIsNoTable(t *testing.T) {
	expect(t, "Boxed text.", newPage().grid([]float64{20, 280}, 20, 780).text(50, 200, "Boxed text."))
}
