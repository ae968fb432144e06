package docx_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/docx"
)

const (
	lock  = "The system shall lock the door."
	alarm = "The system shall sound an alarm."
	story = "As a guest, I want to book a room so that I can sleep."
	tab   = "<w:r><w:tab/></w:r>"
)

var structures = map[string]struct{ body, want []string }{
	"headings by name, language, inheritance and outline level": {
		[]string{
			styled("H1", "Hotel"), styled("H2", "Doors"), para(lock), styled("berschrift2", "Alarms"), para(alarm), styled("House", "Gates"), para(lock),
			styled("Outlined", "Fire"), styled("Loop", alarm), tag("p", tag("pPr", `<w:outlineLvl w:val="1"/>`), run("Safes")), para(lock),
		},
		[]string{
			"# doors Doors", "doors.1 " + lock, "# alarms Alarms", "alarms.1 " + alarm, "# gates Gates", "gates.1 " + lock,
			"# fire Fire", "fire.1 " + alarm, "# safes Safes", "safes.1 " + lock,
		},
	},
	"headings by size": {
		[]string{tag("p", run("Doors", `<w:sz w:val="32"/>`)), para(lock), tag("p", run("Alarms", `<w:sz w:val="32"/>`)), para(alarm)},
		[]string{"# doors Doors", "doors.1 " + lock, "# alarms Alarms", "alarms.1 " + alarm},
	},
	"a sentence in a heading's style": {
		[]string{styled("H1", "Doors"), styled("H2", lock)},
		[]string{"# doors Doors", "doors.1 " + lock},
	},
	"lists go on or restart": {
		[]string{
			styled("H2", "A-1 Doors"), para("Acceptance criteria:"), item(numbered, 0, lock), styled("H2", "A-2 Alarms"), para("Acceptance criteria:"),
			item(continued, 0, alarm), styled("H2", "A-3 Gates"), para("Acceptance criteria:"), item(restarted, 0, lock), item(restarted, 0, alarm),
		},
		[]string{"# A-1 Doors", "A-1.1 " + lock, "# A-2 Alarms", "A-2.2 " + alarm, "# A-3 Gates", "A-3.1 " + lock, "A-3.2 " + alarm},
	},
	"automatic IDs": {
		[]string{styled("H1", "Doors"), styled("Req", lock), item(identified, 1, alarm), styled("Req", alarm), item(identified, 1, lock)},
		[]string{"# doors Doors", "FR-09 " + lock, "FR-09.1 " + alarm, "FR-10 " + alarm, "FR-10.1 " + lock},
	},
	"lists nest by level and by indent": {
		[]string{
			styled("H1", "Pay"), item(numbered, 0, "The till shall accept:"), item(numbered, 1, "cash"), item(numbered, 1, "cards"),
			item(numbered, 0, "The receipt shall show:"), item(bulleted, 0, "date"), item(bulleted, 0, "total"),
		},
		[]string{"# pay Pay", "pay.1 The till shall accept: cash; cards", "pay.2 The receipt shall show: date; total"},
	},
	"merged cells": {
		[]string{tag("tbl",
			row("ID", "User story", "Acceptance criteria"), row(merging("US-1"), merging(story), "The room is free."), row(merged, merged, "The price is shown."),
		), tag("tbl",
			row("ID", twoWide(para("Requirement")), "Priority"), row(twoWide(para("FR-1")), lock, merging("High")), row("FR-2", twoWide(para(alarm)), merged),
		)},
		[]string{
			"# requirements Requirements", "FR-1 " + lock + " (high)", "FR-2 " + alarm + " (high)",
			"# US-1 Book a room", "US-1.1 The room is free.", "US-1.2 The price is shown.",
		},
	},
	"a form that is headed by its name and ID": {
		[]string{styled("H1", "Safe"), tag("tbl", row("Timing", "Req_SAFE_4"), row("Description", "The safe stays shut for 2 minutes."), row("Type", "Functional"))},
		[]string{"# safe Safe", "Req_SAFE_4 The safe stays shut for 2 minutes."},
	},
	"a story card": {
		[]string{styled("H1", "US-3 Booking"), tag("tbl",
			row("Estimate: 3", "Priority: High"), row(twoWide(para(story))), row(twoWide(para("Acceptance criteria:"), item(bulleted, 0, "The room is free."))),
		)},
		[]string{"# US-3 Booking (high)", "US-3.1 The room is free."},
	},
	"a use case": {
		[]string{tag("tbl",
			row("Use case ID:", "UC-2"), row("Use case name:", "Check in"), row("Created by:", "Front desk", "Updated by:", "Night desk"),
			row("Preconditions:", "The guest has a booking."), row("Normal flow:", para("1.The guest shows a passport.")+para("2.The clerk confirms the booking.")),
			row("Postconditions:", "The room is occupied."), row("Alternative flow:", "None"), row("Exceptions:", "An expired passport is refused."),
		)},
		[]string{
			"# UC-2 Check in",
			"UC-2.1 Given the guest has a booking / When the guest shows a passport / And the clerk confirms the booking / Then the room is occupied",
			"UC-2.2 An expired passport is refused.",
		},
	},
	"statements in a table of no known shape": {
		[]string{styled("H1", "Doors"), tag("tbl", row("Day", "Night", "Guard"), row("Open", lock, "Two"), row("Open", "Shut", "One"))},
		[]string{"# doors Doors", "doors.1 " + lock},
	},
	"a cover and a typed table of contents": {
		[]string{
			para("Software Requirements Specification"), para("Prepared by the front desk"), para("Version 2 was released in May"),
			tag("p", run("1 Doors"), tab, run("2")), tag("p", run("2 Functional requirements"), tab, run("2")), tag("p", run("2.1 Guests can book"), tab, run("3")),
			styled("H1", "Doors"), para(lock),
		},
		[]string{"# doors Doors", "doors.1 " + lock},
	},
	"a table of contents with no page numbers": {
		[]string{
			para("Contents"), para("1. Doors ------"), para("2. Functional requirements"), para("2.1 Guests can book"), para("2.2 Guests can pay"),
			styled("H1", "Doors"), para(lock),
		},
		[]string{"# doors Doors", "doors.1 " + lock},
	},
	"the title's style on a later section": {
		[]string{styled("Title", "Hotel"), para("Draft"), styled("Title", "Revision history"), para("None yet."), styled("h1", "Doors"), para(lock)},
		[]string{"# doors Doors", "doors.1 " + lock},
	},
	"numbered stories above their criteria": {
		[]string{
			item(numbered, 0, story), para("Acceptance criteria:"), para("1- The room is free."),
			item(numbered, 0, "As a clerk, I want to see arrivals so that I can plan."), para("Acceptance criteria:"), para("1-Arrivals are sorted."),
		},
		[]string{"# book-room Book a room", "book-room.1 The room is free.", "# see-arrivals See arrivals", "see-arrivals.1 Arrivals are sorted."},
	},
}

func TestStructure(t *testing.T) {
	for name, test := range structures {
		t.Run(name, func(t *testing.T) {
			document, _ := parsetest.Read(t, docx.Parser{}, word(t, test.body...))
			assert.Equal(t, test.want, parsetest.Outline(document))
		})
	}
}

func TestText(t *testing.T) {
	box := tag("txbxContent", para(alarm))
	for name, test := range map[string]struct {
		body        string
		want, notes []string
	}{
		"tracked changes": {
			tag("p", run("The door shall shut in "), tag("del", tag("r", tag("delText", "9"))), tag("ins", run("5")), tag("moveFrom", run(" long")), run(" seconds.")),
			[]string{"The door shall shut in 5 seconds."}, []string{"read 3 tracked changes as accepted"},
		},
		"a deleted paragraph mark": {
			tag("p", tag("pPr", tag("rPr", "<w:del/>")), run("The system shall ")) + para("lock the door."), []string{lock}, nil,
		},
		"a deleted row": {
			tag("tbl", row("ID", "Requirement"), row("R-1", lock), strings.Replace(row("R-2", alarm), "<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>", 1)),
			[]string{lock}, []string{"read 1 tracked change as accepted"},
		},
		"content controls": {
			tag("sdt", tag("sdtContent", tag("p", run("The system shall lock "), tag("sdt", tag("sdtContent", run("the door.")))))) +
				tag("sdt", tag("sdtPr", "<w:showingPlcHdr/>"), tag("sdtContent", para("The author shall type here."))),
			[]string{lock}, nil,
		},
		"fields": {
			tag("p", run("The system shall lock "), fieldStart(" REF x "), run("the "), fieldMark("end"), `<w:fldSimple w:instr="REF y">`+run("door.")+`</w:fldSimple>`),
			[]string{lock}, nil,
		},
		"tables of contents": {
			para(lock) + tag("p", fieldStart(` TOC \o `), run(alarm), fieldStart("PAGEREF a"), run("1"), fieldMark("end")) + tag("p", run(alarm), fieldMark("end")) +
				styled("TOC2", alarm) + para("The system shall open ........ 4") +
				tag("sdt", tag("sdtPr", tag("docPartObj", `<w:docPartGallery w:val="Table of Contents"/>`)), tag("sdtContent", para(alarm))),
			[]string{lock}, nil,
		},
		"a field that never ends": {tag("p", fieldStart("TOC")) + para(lock), []string{lock}, nil},
		"a text box and its fallback": {
			tag("p", run(lock), tag("r", "<mc:AlternateContent><mc:Choice>"+tag("drawing", box)+"</mc:Choice><mc:Fallback>"+tag("pict", box)+"</mc:Fallback></mc:AlternateContent>")),
			[]string{lock, alarm}, nil,
		},
		"signs, powers and code": {
			tag("p", run("The"), tab, run("max", `<w:rStyle w:val="Verbatim"/>`), run("\u00a0shall be "), tag("r", `<w:sym w:font="Symbol" w:char="F0A3"/>`),
				run(" 10"), run("6", `<w:vertAlign w:val="superscript"/>`), run(" "), run("old ", "<w:strike/>"), run("bytes.")),
			[]string{"The `max` shall be ≤ 10⁶ bytes."}, nil,
		},
		"what is not read is named": {
			tag("p", run(lock), run(alarm, "<w:vanish/>"), tag("r", "<w:footnoteReference/>")) + "<w:altChunk/>",
			[]string{lock}, []string{"skipped 1 run of hidden text", "skipped 1 footnote", "skipped 1 part embedded in another format"},
		},
		"Gherkin as code": {
			styled("Code", "Scenario: Night") + styled("Code", "  Given it is night") + styled("Code", "  Then the door is locked"),
			[]string{"Given it is night\nThen the door is locked"}, nil,
		},
		"a checkbox": {para("Acceptance criteria:") + item(bulleted, 0, "☐ The room is free."), []string{"The room is free."}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			document, diagnostics := parsetest.Read(t, docx.Parser{}, word(t, test.body))
			assert.Equal(t, test.want, parsetest.Texts(document))
			assert.Equal(t, test.notes, parsetest.Messages(diagnostics))
		})
	}
}

func TestNamedColumnsAndPositions(t *testing.T) {
	content := word(t, styled("H1", "Rooms"), "<w:p/>", tag("tbl", row("Ticket", "Wish"), row("W-1", "Rooms have a view.")))
	document, _ := parsetest.Read(t, docx.Parser{Columns: parse.Columns{ID: "ticket", Description: "wish"}}, content)
	assert.Equal(t, []string{"# rooms Rooms", "W-1 Rooms have a view."}, parsetest.Outline(document))
	assert.Equal(t, parse.Position{File: "shop", Line: 6}, parsetest.Criteria(document)[0].Position)
}

func TestPartsAreFoundByTheirLinks(t *testing.T) {
	content := parsetest.Zip(t, map[string]string{
		"_rels/.rels":        `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`,
		`word\Document2.xml`: string(parsetest.UTF16("\ufeff" + `<?xml version="1.0" encoding="UTF-16"?><w:document><w:body>` + para(lock) + "</w:body></w:document>")),
	})
	document, _ := parsetest.Read(t, docx.Parser{}, content)
	assert.Equal(t, []string{lock}, parsetest.Texts(document))
	assert.True(t, docx.Sniff(content))
}

func TestBadFiles(t *testing.T) {
	whole := word(t, para(lock))
	for message, test := range map[string]struct {
		content []byte
		is      error
	}{
		"cut short":               {content: whole[:len(whole)/2]},
		"protected by a password": {content: parsetest.CompoundFile("EncryptedPackage")},
		"an old Word file":        {content: parsetest.CompoundFile("WordDocument")},
		"RTF":                     {content: []byte(`{\rtf1 text}`)},
		"not a Word file":         {content: []byte(lock)},
		"Git LFS":                 {content: []byte("version https://git-lfs.example/spec")},
		"no Word file":            {content: parsetest.Zip(t, map[string]string{"notes.txt": lock})},
		"word/document.xml: XML":  {content: word(t, "<w:p>")},
		"empty":                   {word(t, "<w:p/>"), parse.ErrEmpty},
		"OCR":                     {word(t, tag("p", tag("r", "<w:drawing/>"))), parse.ErrNoRequirements},
		"128 MiB of XML":          {parsetest.ZipClaiming(t, "word/document.xml", 200<<20), parse.ErrTooLarge},
		"512 MiB":                 {parsetest.ZipClaiming(t, "word/media/a.png", 1<<40), parse.ErrTooLarge},
		"16 MiB of text":          {word(t, para(strings.Repeat("a", 17<<20))), parse.ErrTooLarge},
		"256 deep":                {word(t, strings.Repeat("<w:tbl>", 300)), parse.ErrTooLarge},
	} {
		t.Run(message, func(t *testing.T) {
			err := parsetest.Refusal(t, docx.Parser{}, test.content)
			require.ErrorContains(t, err, message)
			if test.is != nil {
				assert.ErrorIs(t, err, test.is)
			}
		})
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := docx.Parser{}.Parse(ctx, parse.Source{Content: word(t, para(lock))})
	assert.ErrorIs(t, err, context.Canceled)
}

// FuzzParse takes the body for a whole file where there are no styles, since few mutations of an archive reach its XML.
func FuzzParse(f *testing.F) {
	for _, test := range structures {
		f.Add(strings.Join(test.body, ""), styles, numbering)
	}
	f.Add(string(word(f, para(lock))), "", "")
	f.Add(string(parsetest.CompoundFile("WordDocument")), "", "")
	f.Fuzz(func(t *testing.T, body, styles, numbering string) {
		content := []byte(body)
		if styles != "" {
			content = wordWith(t, body, styles, numbering)
		}
		parsetest.Survives(t, docx.Parser{}, content)
	})
}

func BenchmarkTenThousandCriteria(b *testing.B) {
	content := word(b, strings.Repeat(styled("H2", "Doors")+strings.Repeat(styled("Req", lock), 10), 1000))
	for b.Loop() {
		parsetest.Read(b, docx.Parser{}, content)
	}
}
