package parse_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

func read(t *testing.T, text string) parse.Document {
	t.Helper()
	document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "doc.md", Content: []byte(text)})
	require.NoError(t, err)
	return document
}

func fixtures(tb testing.TB) map[string][]byte {
	tb.Helper()
	paths, err := filepath.Glob("testdata/documents/*")
	require.NoError(tb, err)
	contents := map[string][]byte{}
	for _, path := range paths {
		if filepath.Ext(path) != ".golden" {
			contents[path], err = os.ReadFile(path)
			require.NoError(tb, err)
		}
	}
	require.NotEmpty(tb, contents)
	return contents
}

// describe shows everything that was found, in a form that is easy to review.
func describe(document parse.Document, diagnostics []parse.Diagnostic) string {
	var out strings.Builder
	field := func(indent, name, value string) {
		if value != "" && value != "[]" {
			fmt.Fprintf(&out, "%s%s: %s\n", indent, name, strings.ReplaceAll(value, "\n", `\n`))
		}
	}
	fmt.Fprintf(&out, "%s (%s, %s)\n", document.Title, document.Key, document.Language)
	for _, r := range document.Requirements {
		fmt.Fprintf(&out, "\n%d %s %s\n", r.Position.Line, r.ID, r.Title)
		field("  ", "priority", string(r.Priority))
		if r.Story != nil {
			field("  ", "story", r.Story.Role+" / "+r.Story.Goal+" / "+r.Story.Benefit+".")
		}
		field("  ", "description", r.Description)
		for _, table := range r.Tables {
			field("  ", "table", fmt.Sprintf("%q %q", table.Header, table.Rows))
		}
		for _, c := range r.Criteria {
			field("  ", fmt.Sprintf("%d:%d %s", c.Position.Line, c.Position.Column, c.ID), c.Text)
			field("    ", "title", c.Title)
			field("    ", "priority", string(c.Priority))
			field("    ", "items", fmt.Sprintf("%q", c.Items))
			field("    ", "diagram", c.Diagram)
			for _, step := range c.Steps {
				field("    ", strings.TrimSuffix(fmt.Sprint(step.Keyword, " but=", step.But), " but=false"), step.Text)
				field("      ", "table", fmt.Sprintf("%q", step.Table))
				if step.DocString != nil {
					field("      ", "doc string "+step.DocString.MediaType, step.DocString.Content)
				}
			}
			if c.Table != nil {
				field("    ", "table", fmt.Sprintf("%q %q", c.Table.Header, c.Table.Rows))
			}
		}
	}
	for _, diagnostic := range diagnostics {
		fmt.Fprintf(&out, "\n%s\n", diagnostic)
	}
	return out.String()
}

func TestDocuments(t *testing.T) {
	for path, content := range fixtures(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			document, diagnostics, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: filepath.Base(path), Content: content})
			require.NoError(t, err)
			got := describe(document, diagnostics)
			if *update {
				require.NoError(t, os.WriteFile(path+".golden", []byte(got), 0o644))
			}
			want, err := os.ReadFile(path + ".golden")
			require.NoError(t, err)
			assert.Equal(t, string(want), got)
		})
	}
}

func TestAnAcceptanceItemIsOneCriterionWithItsText(t *testing.T) {
	items := []string{
		`Paths like C:\temp\*.txt, \\server\share and a | b are kept`,
		`<script>alert(1)</script> is shown as <b>text</b> to <name>`,
		`@all, #1, """, $5, 2*3*4, __init__, 5~10 and 20~30 &amp; more`,
		`The code matches ^\d+\.\d+$`, "The flag `--out *x*` is read",
		"# of retries is 3", "> 5 items are paged", "* marks a required field", "+ adds a row",
		"3 attempts lock the account", "1. place gets gold", "2.5 seconds is the limit",
		"UTF-8 names are kept", "A4 paper is the default", "B2 - the cell is locked", "P1 tickets come first",
		"Note: the total is rounded", "Priority: high tickets come first", "Status", "Scenario: a user logs in",
		"What happens on error?", "As a guest, I can see prices", "Given names have at most 30 letters", "And so on",
		"The list shows:", "It is saved. It is sent.", "This document is printed",
		"WHEN the door opens THEN the system SHALL switch on the light", "When it rains, then the roof closes",
	}
	heading := "# Shop\n\n## Requirement 1\n\n### Acceptance Criteria\n\n"
	for _, item := range items {
		criteria := parsetest.Criteria(read(t, heading+"- "+item+"\n"))
		require.Len(t, criteria, 1, item)
		assert.Equal(t, item, criteria[0].Text)
		assert.Equal(t, 7, criteria[0].Position.Line, item)
		assert.Empty(t, criteria[0].Steps, item)
	}
	assert.Equal(t, items, parsetest.Texts(read(t, heading+"- "+strings.Join(items, "\n- "))))
}

func TestMarkupIsRemoved(t *testing.T) {
	for written, want := range map[string]string{
		"A **bold** and _slanted_ [link](http://example.com/a_(b))": "A bold and slanted link",
		`An escaped \* and \<tag\>`:                                 "An escaped * and <tag>",
		"The limit is ~~10~~ 20 items":                              "The limit is 20 items",
		"An <u>underlined</u> word <!-- ask Jo -->":                 "An underlined word",
		"[x] A ticked box":                                          "A ticked box",
		"**AC-2:** A labelled line\n  that wraps":                   "A labelled line that wraps",
		"The dock SHALL beep\n  WHEN a bike is returned":            "The dock SHALL beep WHEN a bike is returned",
	} {
		assert.Equal(t, []string{want}, parsetest.Texts(read(t, "## Acceptance criteria\n- "+written)))
	}
}

func TestLanguages(t *testing.T) {
	for _, test := range []struct{ language, story, role, heading, scenario, then string }{
		{"en", "As a reader, I want to renew a loan.", "reader", "Acceptance criteria", "Given a loan, when it is renewed, then the date moves.", "the date moves"},
		{"de", "Als Leser möchte ich verlängern, damit ich Zeit habe.", "Leser", "Akzeptanzkriterien", "Angenommen ein Buch ist geliehen, wenn ich verlängere, dann gilt die neue Frist.", "gilt die neue Frist"},
		{"es", "Como lector quiero renovar para tener tiempo.", "lector", "Criterios de aceptación", "Dado un préstamo, cuando el lector renueva, entonces cambia la fecha.", "cambia la fecha"},
		{"pt", "Como leitor, quero renovar para ter tempo.", "leitor", "Critérios de Aceite", "Dado um empréstimo, quando o leitor renova, então o prazo muda.", "o prazo muda"},
		{"fr", "En tant qu’abonné, je veux prolonger afin de finir.", "abonné", "Critères d’acceptation", "Étant donné un prêt, quand je le prolonge, alors le délai est repoussé.", "le délai est repoussé"},
		{"ru", "Как читатель, я хочу продлить книгу, чтобы дочитать.", "читатель", "Критерии приёмки", "Допустим книга выдана, когда я её продлеваю, тогда срок меняется.", "срок меняется"},
		{"ja", "利用者として、貸出を延長したい。", "利用者", "受け入れ基準", "前提 本を借りている、もし 延長する、ならば 期限が変わる。", "期限が変わる"},
		{"zh-CN", "作为读者，我希望续借图书，以便读完。", "读者", "验收标准", "假如图书已借出，当读者续借，那么期限延长。", "期限延长"},
	} {
		t.Run(test.language, func(t *testing.T) {
			document := read(t, "## LIB-1\n"+test.story+"\n\n### "+test.heading+"\n- "+test.scenario)
			assert.Equal(t, test.language, document.Language)
			require.Len(t, document.Requirements, 1)
			requirement := document.Requirements[0]
			require.NotNil(t, requirement.Story)
			assert.Equal(t, test.role, requirement.Story.Role)
			require.Len(t, requirement.Criteria, 1)
			require.Len(t, requirement.Criteria[0].Steps, 3)
			assert.Equal(t, parse.Step{Keyword: parse.Then, Text: test.then}, requirement.Criteria[0].Steps[2])
		})
	}
}

func TestEnglishKeywordsDoNotSetTheLanguage(t *testing.T) {
	assert.Equal(t, "fr", read(t, "## Acceptance Criteria\n- WHEN le prêt est échu THEN THE SYSTEM SHALL envoyer un rappel").Language)
}

func TestWhereCriteriaAreFound(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"unmarked list":                   {"# Lift\nWe built it in May.\n\n- The doors stay open for five seconds\n", []string{"The doors stay open for five seconds"}},
		"prose":                           {"The lift must stop level, e.g. at 0 mm. Doors should not trap people.", []string{"The lift must stop level, e.g. at 0 mm.", "Doors should not trap people."}},
		"feature that sounds like a note": {"# App\n## Share notes\n- A note must have an owner.\n## Notes\n- We must hurry.", []string{"A note must have an owner."}},
		"numbered groups":                 {"## Requirements\n1. Door control\n\n- Doors shall close.\n\n2. Alarm\n\n- The bell shall ring.", []string{"Doors shall close.", "The bell shall ring."}},
		"boilerplate":                     {"MUST is used as in RFC 2119.\n\nA car MUST have a light.", []string{"A car MUST have a light."}},
		"rule under text":                 {"The car shall wait.\n---\nThe door shall open.", []string{"The car shall wait.", "The door shall open."}},
		"comment":                         {"<!--\nThe template shall be filled in.\n-->\nThe car shall wait.", []string{"The car shall wait."}},
		"code":                            {"```go\n// It must not block.\n```\nThe car shall wait.", []string{"The car shall wait."}},
		"attributes":                      {"## FR-1 Cars\nEach car shall be registered.\n\n**Fields:**\n- Name\n- Load", []string{"Each car shall be registered.", "Fields:"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, parsetest.Texts(read(t, test.text))) })
	}
}

func TestTheWayAFileIsSavedDoesNotMatter(t *testing.T) {
	const clean = "## Café orders\n\nAcceptance criteria:\n- The menu shows “sold out”.\n- A cup costs 3 €.\n"
	encode := func(to encoding.Encoding) string {
		encoded, err := to.NewEncoder().String(clean)
		require.NoError(t, err)
		return encoded
	}
	want := read(t, clean)
	require.Len(t, parsetest.Criteria(want), 2)
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE, no BOM": encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Windows-1252":     encode(charmap.Windows1252),
		"decomposed":       strings.ReplaceAll(clean, "é", "e\u0301"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"bullets":          strings.ReplaceAll(clean, "- ", "• "),
		"dashes and tabs":  strings.ReplaceAll(clean, "- ", "–\t"),
		"capitals":         strings.ReplaceAll(clean, "Acceptance criteria:", "ACCEPTANCE CRITERIA"),
		"colour codes":     strings.ReplaceAll(clean, "## Café orders", "\x1b[32m## Café orders\x1b[0m"),
	} {
		assert.Equal(t, want, read(t, saved), name)
	}
}

func TestBadInput(t *testing.T) {
	var nested strings.Builder
	for depth := range 60 {
		nested.WriteString(strings.Repeat("  ", depth) + "- deeper\n")
	}
	for name, test := range map[string]struct {
		content string
		want    error
	}{
		"empty":       {"", parse.ErrEmpty},
		"blank":       {"\ufeff \r\n\t", parse.ErrEmpty},
		"image":       {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00", parse.ErrBinary},
		"PDF":         {"%PDF-1.7\nThe car shall wait.", parse.ErrBinary},
		"no demands":  {"# Holiday\nWe went to the coast.", parse.ErrNoRequirements},
		"many bytes":  {strings.Repeat("a", 17<<20), parse.ErrTooLarge},
		"many lines":  {strings.Repeat("a\n", 200_001), parse.ErrTooLarge},
		"deep list":   {nested.String(), parse.ErrTooLarge},
		"deep quotes": {strings.Repeat(">", 100_000) + " a", parse.ErrTooLarge},
		"wide table":  {strings.Repeat("|a", 6000) + "\n" + strings.Repeat("|-", 6000), parse.ErrTooLarge},
	} {
		_, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "in.md", Content: []byte(test.content)})
		require.ErrorIs(t, err, test.want, name)
		assert.ErrorContains(t, err, "in.md: ", name)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := parse.Markdown{}.Parse(ctx, parse.Source{Content: []byte("The car shall wait.")})
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzMarkdown(f *testing.F) {
	for _, content := range fixtures(f) {
		for section := range strings.SplitSeq(string(content), "\n## ") {
			f.Add([]byte("## " + section))
		}
	}
	f.Add([]byte("---\ntitle: Shop\n---\nShop\n====\n1. The system shall lock.\n"))
	usableID := regexp.MustCompile(`^[\pL\pN\pM._-]+$`)
	f.Fuzz(func(t *testing.T, content []byte) {
		document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "doc.md", Content: content})
		if err != nil {
			return
		}
		seen := map[string]bool{}
		checkID := func(id string) {
			require.Regexp(t, usableID, id)
			require.False(t, seen[id], "%s is used twice", id)
			seen[id] = true
		}
		for _, requirement := range document.Requirements {
			checkID(requirement.ID)
			require.NotEmpty(t, requirement.Title)
			for _, criterion := range requirement.Criteria {
				checkID(criterion.ID)
				require.NotEmpty(t, criterion.Text)
				require.True(t, utf8.ValidString(criterion.Text))
				require.Positive(t, criterion.Position.Line)
				for _, step := range criterion.Steps {
					require.Contains(t, []parse.Keyword{parse.Given, parse.When, parse.Then}, step.Keyword)
				}
				if criterion.Table != nil {
					for _, row := range criterion.Table.Rows {
						require.Len(t, row, len(criterion.Table.Header))
					}
				}
			}
		}
	})
}

func BenchmarkMarkdown(b *testing.B) {
	page := fixtures(b)[filepath.Join("testdata", "documents", "specification.md")]
	for _, copies := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(copies), func(b *testing.B) {
			source := parse.Source{Name: "doc.md", Content: []byte(strings.Repeat(string(page)+"\n", copies))}
			b.SetBytes(int64(len(source.Content)))
			for b.Loop() {
				_, _, err := parse.Markdown{}.Parse(b.Context(), source)
				require.NoError(b, err)
			}
		})
	}
}
