package pdflayout_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/pdflayout"
)

func TestParagraphsAndForcedBreaks(t *testing.T) {
	expect(t, `
The gate opens when the traveller holds Oyster or another card to the reader.
Given a card \ When it is read
FR-1: The gate closes behind each person
FR-2: The gate counts them.`,
		newPage().
			text(50, 200, "The gate opens when the traveller holds", "Oyster or another card to the reader.").
			text(50, 240, "Given a card", "When it is read").
			text(50, 280, "FR-1: The gate closes behind each person", "FR-2: The gate counts them."))
}

func TestDoubleSpacing(t *testing.T) {
	expect(t, "The gate opens when the traveller holds a card to the reader of the gate at Bank Station.\nIt closes.",
		newPage().text(50, 200, "The gate opens when the traveller holds").text(50, 224, "a card to the reader of the gate at Bank").
			text(50, 248, "Station.").text(50, 280, "It closes."))
}

func TestSpelling(t *testing.T) {
	expect(t, "confirm the offer, café, Grüße, it´s", newPage().text(50, 200, "conﬁrm the oﬀer, caf´e, Gr¨uße, it´s\u200b"))
	expect(t, "システムはメッセージを受信する。", newPage().sized(40, 50, 200, "システムはメッセージ", "を受信する。"))
}

func TestHyphens(t *testing.T) {
	for _, test := range []struct{ above, below, elsewhere, want string }{
		{"pass-", "word", "password", "password"},
		{"check-", "in", "check-in checkin", "check-in"},
		{"authentica-", "tion", "", "authentication"},
		{"byte-", "equivalent", "", "byte-equivalent"},
		{"non-", "ly", "", "non-ly"},
		{"anti-", "Virus", "", "anti-Virus"},
		{"16-", "bit", "", "16-bit"},
		{"Ein-", "und Ausgang", "", "Ein- und Ausgang"},
		{"kilo\u00ad", "gram", "", "kilogram"},
		{"input/", "output", "", "input/output"},
		{"--", "json", "", "--json"},
		{"-", "then", "", "- then"},
	} {
		filler := strings.Repeat("x", 38-len([]rune(test.above))) + " "
		document := analyse(t, nil, newPage().text(50, 200, filler+test.above, test.below+".").text(50, 300, test.elsewhere))
		assert.Equal(t, filler+test.want+".", sketch(document.Blocks)[0])
	}
}

func TestADocumentThatHyphenatesOftenMendsUnknownWords(t *testing.T) {
	expect(t, "Der Verteiler soll sich dann um die weiteren Adressen der Kunden und ihrer Familien erweitern.",
		newPage().text(50, 200, "Der Verteiler soll sich dann um die wei-", "teren Adressen der Kunden und ihrer Fa-", "milien erweitern."))
}

func TestLists(t *testing.T) {
	p := newPage().
		text(50, 200, "1.  A password has a length of at least").text(70, 212, "8. Spaces count.").
		text(50, 224, "2.  It holds:").text(70, 236, "a)  a letter").text(90, 248, "\uf0b7  in any case").text(70, 260, "b)  a digit").
		text(70, 280, "Both are checked.").
		text(50, 300, "3.Nothing else counts.").
		text(50, 330, "The end.").
		text(70, 360, "Drawn dot").shape(60, 355, 64, 359).
		text(70, 372, "Drawn box").shape(58, 364, 66, 372).
		text(50, 400, "FR-7").text(90, 400, "A label before a tab.")
	expect(t, `
<1.> A password has a length of at least 8. Spaces count.
<2.> It holds:
  <a)> a letter
    <> in any case
  <b)> a digit
  Both are checked.
<3.> Nothing else counts.
The end.
<> Drawn dot
[ ] Drawn box
<FR-7> A label before a tab.`, p)
}

func TestHeadingLevels(t *testing.T) {
	const prose = "Some words that fill the body."
	p := newPage().sized(20, 50, 150, "Gates").sized(14, 50, 190, "*1 Entry*").text(50, 210, prose).
		text(50, 240, "*1.1 Cards*").text(50, 260, prose).
		sized(16, 50, 290, "*1.2 Coins*").text(50, 310, prose).
		text(50, 340, "*Notes*").text(50, 360, prose).
		sized(14, 50, 390, "*2 Exit*").text(50, 420, "Plain title")
	want := "# Gates|## 1 Entry|_|### 1.1 Cards|_|### 1.2 Coins|_|Notes|_|## 2 Exit|### Plain title"
	document := analyse(t, []pdflayout.Bookmark{{Title: "Plain Title", Page: 1, Level: 2}, {Title: "Notes", Page: 2, Level: 2}}, p)
	assert.Equal(t, strings.ReplaceAll(want, "_", prose), strings.Join(sketch(document.Blocks), "|"))
}

func TestABoldNumberedLineIsAChapterOnlyAmongChapters(t *testing.T) {
	expect(t, "# 1. Entry\n## 1.1 Cards\n<1.> Tap\n# 2. Exit", newPage().text(50, 200, "*1. Entry*").text(50, 230, "*1.1 Cards*").
		text(70, 260, "*1. Tap*").text(50, 275, "____________").text(50, 290, "*2. Exit*"))
}

func TestLongWordsAndAddressesAreMended(t *testing.T) {
	expect(t, "https://example.com/gates/manual/chapters/one.html", newPage().text(50, 200, "https://example.com/gates/manual/chapter", "s/one.html"))
	expect(t, "|Doorkeeper|The Doorkeeper|\n---", newPage().grid(edges[:3], 188, 220).row(200, []float64{47, 90}, "Doorkee\nper", "The Doorkeeper"))
}

func TestACoverHasOneHeading(t *testing.T) {
	expect(t, "Requirements for\n# Gates\nVersion 2\n## Entry\nThe gate opens for a card.\nThe gate closes after it.",
		newPage().sized(14, 50, 200, "Requirements for").sized(24, 50, 260, "Gates").sized(16, 50, 320, "Version 2"),
		newPage().sized(14, 50, 200, "Entry").text(50, 230, "The gate opens for a card."),
		newPage().text(50, 200, "The gate closes after it."))
}

func TestADateIsNoTitle(t *testing.T) {
	for _, date := range []string{"MAY 31, 2024", "31 May 2024"} {
		document := analyse(t, nil, newPage().sized(24, 50, 200, date).sized(18, 50, 260, "Gates"),
			newPage().text(50, 230, "The gate opens for a card."), newPage().text(50, 200, "The gate closes after it."))
		assert.Equal(t, []string{date, "# Gates"}, sketch(document.Blocks)[:2])
	}
}

func TestAClauseThatStartsUnderTheTextOfAFullLine(t *testing.T) {
	document := analyse(t, nil, newPage().text(50, 200, "4.1 The gate must open for a valid card.").text(70, 212, "4.1.1 The gate must then close again"))
	require.Len(t, document.Blocks, 1)
	assert.Len(t, document.Blocks[0].Items, 2)
}

func TestCodeKeepsItsIndents(t *testing.T) {
	expect(t, "Try this on the gate at once:\n"+`code ["Feature: Gate" "" "  Scenario: Open"]`,
		newPage().text(50, 200, "Try this on the gate at once:").text(50, 220, "`Feature: Gate`").text(62, 244, "`Scenario: Open`"))
	expect(t, "All is typed.", newPage().text(50, 200, "`All is typed.`"))
}

func TestStruckTextAndUnderlines(t *testing.T) {
	expect(t, "Keep ~drop this~ link", newPage().text(50, 200, "Keep drop this link").shape(75, 197, 120, 197.5).shape(125, 201, 145, 201.5))
}

func TestASentenceCrossesAPageAndItsFootnote(t *testing.T) {
	first := newPage().text(50, 600, "The limit is 64").sized(6, 125, 596, "1").text(133, 600, "cards, and when it is hit").
		sized(5, 50, 647, "1").sized(8, 53, 650, "Per day.")
	document := analyse(t, nil, first, newPage().text(50, 200, "the gate stops. Then it calls for staff.").text(50, 240, "It is 2 m").sized(6, 95, 236, "2"))
	assert.Equal(t, []string{"The limit is 64 cards, and when it is hit the gate stops. Then it calls for staff.", "1Per day.", "It is 2 m²"}, sketch(document.Blocks))
	lines := document.Blocks[0].Lines
	require.Len(t, lines, 2)
	assert.Equal(t, blocks.Position{Page: 1, Line: 1}, lines[0].Position)
	assert.Equal(t, blocks.Position{Page: 2, Line: 1}, lines[1].Position)
}

func TestCancellation(t *testing.T) {
	var layout pdflayout.Layout
	layout.Add(newPage().text(50, 200, "Text").Page)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := layout.Document(ctx, nil)
	require.ErrorIs(t, err, context.Canceled)
}
