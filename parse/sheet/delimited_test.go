package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/sheet"
)

const (
	lock  = "The system shall lock the door."
	alarm = "The system shall sound an alarm."

	// backlog has "|" for its delimiter.
	backlog = `ID|User Story Title|User story|Acceptance criteria|Priority
US-1|404 page|"As a guest, I want to find my way so that I can book."|"1. The café charges 2,5 EUR; no more.
2. The page says ""Sorry""."|High
`
)

var wantBacklog = []string{"# US-1 404 page (high)", "US-1.1 The café charges 2,5 EUR; no more.", `US-1.2 The page says "Sorry".`}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	with := func(delimiter string) string { return strings.ReplaceAll(backlog, "|", delimiter) }
	for name, content := range map[string]string{
		"commas":           with(","),
		"semicolons":       with(";"),
		"tabs":             with("\t"),
		"bars":             backlog,
		"padded":           with(" , "),
		"sep line":         "sep=;\n" + with(";"),
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(with(","), "\n", "\r\n"),
		"UTF-16":           string(parsetest.UTF16("\ufeff" + with("\t"))),
		"Windows-1252":     strings.ReplaceAll(with(";"), "é", "\xe9"),
		"title and blanks": "Requirements\nSprint 4, draft;;;;\n;;;;\n\n" + strings.Replace(with(";"), "\n", "\n;;;;\n", 1),
		"upper-case":       strings.Replace(with(","), "Acceptance criteria", "ACCEPTANCE\u00a0CRITERIA", 1),
		"bullets":          strings.NewReplacer("1. ", "• ", "2. ", "– ").Replace(with(",")),
		"tight numbers":    strings.NewReplacer("1. ", "1.", "2. ", "2-").Replace(with(",")),
		"one line":         strings.Replace(with(","), "\n2.", " 2.", 1),
		"line-break tags":  strings.Replace(with(","), "\n2.", "<br>2.", 1),
		"HTML":             strings.NewReplacer("1. ", "<ol><li>", "\n2. ", "</li><li>").Replace(with(",")),
		"Markdown":         strings.Replace(with(","), "café", "**café**", 1),
	} {
		t.Run(name, func(t *testing.T) {
			document, _ := parsetest.Read(t, sheet.Parser{}, []byte(content))
			assert.Equal(t, wantBacklog, parsetest.Outline(document))
			assert.Equal(t, name != "bars", sheet.Parser{}.Sniff([]byte(content)))
		})
	}
}

var shapes = map[string][]string{
	"Parent requirement ID,ID,Requirement\nR-1,R-2," + lock:                        {"# requirements Requirements", "R-2 " + lock},
	"ID,User story,,\n,As a,I want to,So that\nUS-1,guest,book a room,I can sleep": {"# US-1 Book a room"},
	"No;Requirement\n1,1;" + lock + "\n1,2;" + alarm:                               {"# requirements Requirements", "shop-1.1 " + lock, "shop-1.2 " + alarm},
	"Requirement\nAt night, the door shall lock.\nBy day, it shall open.": {
		"# requirements Requirements", "requirements.1 At night, the door shall lock.", "requirements.2 By day, it shall open.",
	},
	"FR-1," + lock + "\nFR-2," + alarm: {"# requirements Requirements", "FR-1 " + lock, "FR-2 " + alarm},
	"ID,Requirement\nR-1,\"Save\" shall be shown.\nR-2,\"It shall say \"Hi\", twice.\"": {
		"# requirements Requirements", `R-1 "Save" shall be shown.`, `R-2 It shall say "Hi", twice.`,
	},
	"ID,Requirement\nDoors,\nR-1," + lock + "\nAlarms,\nR-2," + alarm: {"# doors Doors", "R-1 " + lock, "# alarms Alarms", "R-2 " + alarm},
	"ID,Title,AC ID,Criteria\nUS-1,Lock,AC-1,Given it is night\n,,AC-2,Then the door is shut\n,,AC-3,And the light is off\nUS-1,Lock,AC-4,A key opens it.": {
		"# US-1 Lock", "US-1.1 Given it is night / Then the door is shut / And the light is off", "US-1.2 A key opens it.",
	},
	"Title,Lock\nPurpose,\"As a guest, I want to lock up so that I am safe.\"\nAcceptance criteria,The door shuts.\n,A key opens it.": {
		"# lock Lock", "lock.1 The door shuts.", "lock.2 A key opens it.",
	},
	"ID,Requirement\nR1,\"The pump shall stop if:\na) the tank is full\nb) the lid is open\"\nR2,\"The pump shall:\na) start\nb) report its state\"\nR2.1," + alarm: {
		"# requirements Requirements", "R1 The pump shall stop if: the tank is full; the lid is open",
		"R2-1 The pump shall start", "R2-2 The pump shall report its state", "R2.1 " + alarm,
	},
}

func TestShapes(t *testing.T) {
	for content, want := range shapes {
		document, _ := parsetest.Read(t, sheet.Parser{}, []byte(content))
		assert.Equal(t, want, parsetest.Outline(document), content)
	}
}

const jira = `Summary,Issue key,Issue id,Issue Type,Status,Priority,Labels,Labels,Description,Custom field (Acceptance Criteria),Custom field (Acceptance Criteria),Comment
Log in,HOT-1,10001,Story,To Do,Highest,a,b,"As a guest, I want to *log in* so that I see my stays.

h3. Acceptance Criteria
# A wrong password is refused.
# The {{token}} lasts -60- 30 minutes.",,,The comment shall not count.
Pay,HOT-2,10002,Story,Done,Low,,,,* A declined card shows an error.,* A receipt is sent.,
Update the servers,HOT-3,10003,Task,To Do,Low,,,Move to the new rack.,,,
Fax,HOT-4,10004,Story,Won't Do,Low,,,The desk shall fax.,,,
`

func TestJira(t *testing.T) {
	spanish := strings.NewReplacer("Summary", "Resumen", "Issue key", "Clave de incidencia", "Issue Type", "Tipo de Incidencia", "Custom field", "Campo personalizado")
	for _, content := range []string{jira, spanish.Replace(jira)} {
		document, diagnostics := parsetest.Read(t, sheet.Parser{}, []byte(content))
		assert.Equal(t, []string{
			"# HOT-1 Log in (critical)", "HOT-1.1 A wrong password is refused.", "HOT-1.2 The `token` lasts 30 minutes.",
			"# HOT-2 Pay (low)", "HOT-2.1 A declined card shows an error.", "HOT-2.2 A receipt is sent.",
		}, parsetest.Outline(document))
		assert.Equal(t, 6, parsetest.Criteria(document)[1].Position.Line)
		require.Len(t, diagnostics, 2)
		assert.Contains(t, diagnostics[0].Message, "HOT-3")
		assert.Contains(t, diagnostics[1].Message, "withdrawn")
	}
}

func TestNamedColumns(t *testing.T) {
	content := []byte("Summary,Issue key,Custom field (Ticket),Custom field (Checks)\nPay,HOT-2,PAY-7,A receipt is sent.\n")
	document, diagnostics := parsetest.Read(t, sheet.Parser{Columns: parse.Columns{ID: "ticket", Criteria: "Checks", Priority: "Sumary"}}, content)
	assert.Equal(t, []string{"# PAY-7 Pay", "PAY-7.1 A receipt is sent."}, parsetest.Outline(document))
	assert.Equal(t, []string{`no column is called "Sumary" (did you mean "Summary"?)`}, parsetest.Messages(diagnostics))
}

func TestADelimiterWithoutQuotesGetsAWarning(t *testing.T) {
	_, diagnostics := parsetest.Read(t, sheet.Parser{}, []byte("ID,Requirement\nR-1,"+lock+"\nR-2,The fee shall be 2,5 EUR.\n"))
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "ragged-row", diagnostics[0].Code)
	assert.Equal(t, 3, diagnostics[0].Position.Line)
}

func TestFurtherRaggedRowsAreCounted(t *testing.T) {
	content := "ID,Requirement\n"
	for _, id := range "1234567" {
		content += "R-" + string(id) + ",The fee shall be " + string(id) + ",5 EUR.\n"
	}
	_, diagnostics := parsetest.Read(t, sheet.Parser{}, []byte(content))
	require.Len(t, diagnostics, 5)
	assert.Contains(t, diagnostics[4].Message, "and likewise in 2 more rows")
}

func TestAnUnreadColumnOfDemandsIsNamed(t *testing.T) {
	_, diagnostics := parsetest.Read(t, sheet.Parser{}, []byte("ID,Requirement,Measure\nR-1,"+lock+",It must take 1 second.\n"))
	assert.Equal(t, []string{`the column "Measure" reads like requirements, and was not read`}, parsetest.Messages(diagnostics))
}

func TestBadText(t *testing.T) {
	for message, content := range map[string]string{
		"line 2: a quoted cell is never closed":   "ID,Requirement\nR-1,\"" + lock + "\nR-2,\"" + alarm + "\"\n",
		"line 3: a quoted cell is never closed":   "ID,Requirement\nR-1," + lock + "\nR-2,\"The sys",
		`the columns "Ticket", "Wish"`:            "Ticket,Wish\na,Rooms with a view\n",
		`the columns "id", "name", "description"`: "id,name,description\n1,Soap,Smells of lemons.\n",
		`the column "Requirement" is empty`:       "ID,Requirement\nR-1,\n",
		"a header and no rows":                    "ID,Requirement\n",
		"the file is empty":                       ",,\n,,\n",
		"more than 200000 rows":                   strings.Repeat("a,b\n", 200_001),
		"more than 16384 columns":                 "ID,Requirement\n" + strings.Repeat(",", 20_000),
	} {
		assert.ErrorContains(t, parsetest.Refusal(t, sheet.Parser{}, []byte(content)), message)
	}
}

func TestTextIsNoSheet(t *testing.T) {
	for _, text := range []string{
		"# Shop\n\nID,Requirement\nR-1," + lock, "| ID | Requirement |\n| - | - |\n| R-1 | " + lock + " |", "Title, description\nThe system shall lock.\nIt shall ring.",
	} {
		assert.False(t, sheet.Parser{}.Sniff([]byte(text)), text)
	}
}

func FuzzDelimited(f *testing.F) {
	f.Add([]byte(jira))
	f.Add([]byte("sep=|\n" + backlog))
	for content := range shapes {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		sheet.Parser{}.Sniff(content)
		parsetest.Survives(t, sheet.Parser{}, content)
	})
}

func BenchmarkTenThousandCriteria(b *testing.B) {
	content := []byte("ID,Requirement,Priority\n")
	for i := range 10_000 {
		content = fmt.Appendf(content, "R-%d,%s,High\n", i, lock)
	}
	for b.Loop() {
		parsetest.Read(b, sheet.Parser{}, content)
	}
}
