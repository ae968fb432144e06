package pdf_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/canceltest"
	"github.com/qagen/qagen/internal/pdftest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/pdf"
)

const statement = "The kiosk shall print a ticket."

func ticket() *pdftest.File {
	var file pdftest.File
	file.AddPage().Lines(100, statement)
	return &file
}

func read(t *testing.T, parser pdf.Parser, content []byte) (parse.Document, []parse.Diagnostic, error) {
	t.Helper()
	return parser.Parse(t.Context(), parse.Source{Name: "spec.pdf", Content: content})
}

// criteria gives each as "page: text".
func criteria(document parse.Document) []string {
	var texts []string
	for _, requirement := range document.Requirements {
		for _, criterion := range requirement.Criteria {
			texts = append(texts, fmt.Sprintf("%d: %s", criterion.Position.Page, criterion.Text))
		}
	}
	return texts
}

func mustRead(t *testing.T, file *pdftest.File) parse.Document {
	t.Helper()
	document, diagnostics, err := read(t, pdf.Parser{}, file.Bytes())
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	return document
}

func TestAStoryAcrossPages(t *testing.T) {
	var file pdftest.File
	pages := []*pdftest.Page{file.AddPage(), file.AddPage()}
	for i, page := range pages {
		page.Text(72, 40, pdftest.Regular, 9, "Staff must not share this draft")
		page.Text(280, 810, pdftest.Regular, 9, fmt.Sprintf("Page %d of 2", i+1))
	}
	pages[0].Text(72, 600, pdftest.Bold, 16, "TIX-1 Buy a ticket")
	pages[0].Lines(630, "As a traveller, I want to buy a ticket so that I can ride.")
	pages[0].Text(72, 660, pdftest.Bold, 11, "Acceptance criteria")
	pages[0].Lines(690, "1. The kiosk asks for authentication when a “season ticket” is chosen – always.",
		"2. The kiosk returns the card to the traveller within 5 seconds after the bank refuses an authen-")
	pages[1].Lines(100, "tication request.", "3. A ticket costs at most 20 €.")

	document := mustRead(t, &file)
	require.Len(t, document.Requirements, 1)
	assert.Equal(t, "TIX-1", document.Requirements[0].ID)
	assert.Equal(t, "traveller", document.Requirements[0].Story.Role)
	assert.Equal(t, []string{
		"1: The kiosk asks for authentication when a “season ticket” is chosen – always.",
		"1: The kiosk returns the card to the traveller within 5 seconds after the bank refuses an authentication request.",
		"2: A ticket costs at most 20 €.",
	}, criteria(document))
	assert.Equal(t, "spec.pdf:page 2:2", document.Requirements[0].Criteria[2].Position.String())
}

func TestATableReadsTheSameHoweverThePageIsTurned(t *testing.T) {
	for _, matrix := range []string{"1 0 0 1 0 0", "0 0.7 -0.7 0 595 0", "-1 0 0 -1 595 842", "0 -0.7 0.7 0 0 842"} {
		var file pdftest.File
		page := file.AddPage()
		page.Grid([]float64{70, 120, 330, 400}, []float64{100, 120, 155, 175})
		// Drawn line by line, so that only the rules tell the rows.
		for y, cells := range [][]string{{"ID", "Requirement", "Priority"}, {"", "The gate shall open for a valid", ""}, {"FR-1", "ticket.", "High"}} {
			for x, left := range []float64{74, 124, 334} {
				page.Text(left, 114+17*float64(y), pdftest.Regular, 11, cells[x])
			}
		}
		page.Text(74, 169, pdftest.Regular, 11, "FR-2")
		page.Text(124, 169, pdftest.Regular, 11, "The gate shall close.")
		page.Transform(matrix)

		document := mustRead(t, &file)
		require.Equal(t, []string{"1: The gate shall open for a valid ticket.", "1: The gate shall close."}, criteria(document), matrix)
		first := document.Requirements[0].Criteria[0]
		assert.Equal(t, "FR-1", first.ID)
		assert.Equal(t, parse.High, first.Priority)
	}
}

func TestABookmarkMakesAPlainLineAHeading(t *testing.T) {
	var file pdftest.File
	page := file.AddPage()
	for i, title := range []string{"Paying is quick.", "Refunds are fair."} {
		page.Lines(100+100*float64(i), title, "", "The kiosk shall log step "+fmt.Sprint(i)+".")
	}
	require.Len(t, mustRead(t, &file).Requirements, 1)

	file.Bookmark("Paying is quick.")
	file.Bookmark("Refunds are fair.")
	requirements := mustRead(t, &file).Requirements
	require.Len(t, requirements, 2)
	assert.Contains(t, requirements[1].Title, "Refunds are fair")
}

func TestFonts(t *testing.T) {
	var file pdftest.File
	page := file.AddPage()
	page.Draw("BT /R 11 Tf 72 700 Td (The kiosk shall call \\() Tj /M 11 Tf (print) Tj /R 11 Tf (\\) once.) Tj ET")
	page = file.AddPage()
	for i, word := range strings.Fields("The kiosk shall con\x1crm each o\x1ber made.") {
		page.Text(72+[]float64{0, 21, 53, 85, 123, 150, 177}[i], 200, pdftest.Bitmap, 11, word)
	}
	assert.Equal(t, []string{"1: The kiosk shall call (`print`) once.", "2: The kiosk shall confirm each offer made."}, criteria(mustRead(t, &file)))
}

func TestPagesThatAreNotReadAreNamed(t *testing.T) {
	file := ticket()
	file.AddPage().Picture()
	file.AddPage().Picture()
	file.AddPage()
	file.AddPage().Picture()
	file.AddPage().Text(72, 200, pdftest.Bitmap, 11, "7KH#NLRVN#VKDOO#SULQW#D#WLFNHW")
	page := file.AddPage()
	page.Lines(100, "The kiosk shall stay upright through all of its long working days and nights.")
	page.Draw("BT /R 20 Tf 0.7 0.7 -0.7 0.7 100 300 Tm (The reader must not take this long watermark for a criterion) Tj ET")

	document, diagnostics, err := read(t, pdf.Parser{}, file.Bytes())
	require.NoError(t, err)
	assert.Len(t, criteria(document), 2)
	var findings []string
	for _, diagnostic := range diagnostics {
		finding, _, _ := strings.Cut(diagnostic.String(), "\n")
		findings = append(findings, finding)
	}
	assert.Equal(t, []string{
		"spec.pdf:page 2: warning: there are pictures and no text on pages 2-3, 5 [no-text]",
		"spec.pdf:page 4: note: there is no text on page 4 [blank-page]",
		"spec.pdf:page 6: warning: the fonts on page 6 do not say which letters they draw, so that text was left out [unreadable-font]",
		"spec.pdf:page 7: note: text that is turned or slanted was left out on page 7 [turned-text]",
	}, findings)
}

func TestAMissingPageIsAnErrorBesideTheRest(t *testing.T) {
	content := bytes.Replace(ticket().Bytes(), []byte("/Count 1 /Kids ["), []byte("/Count 2 /Kids [99 0 R "), 1)
	document, diagnostics, err := read(t, pdf.Parser{}, content)
	require.NoError(t, err)
	assert.Equal(t, []string{"2: " + statement}, criteria(document))
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].String(), "error: page 1 could not be read")
}

func TestPasswords(t *testing.T) {
	for _, bits := range []int{40, 128, 256} {
		locked, err := pdftest.Encrypt(t.Context(), ticket().Bytes(), "sesame", "keeper", bits)
		require.NoError(t, err)
		restricted, err := pdftest.Encrypt(t.Context(), ticket().Bytes(), "", "keeper", bits)
		require.NoError(t, err)
		for _, test := range []struct {
			content  []byte
			password string
			want     error
		}{
			{locked, "sesame", nil}, {locked, "keeper", nil}, {locked, "", pdf.ErrPasswordNeeded}, {locked, "barley", pdf.ErrWrongPassword},
			{restricted, "", nil}, {restricted, "barley", nil}, {ticket().Bytes(), "barley", nil},
		} {
			document, _, err := read(t, pdf.Parser{Password: test.password}, test.content)
			require.ErrorIs(t, err, test.want, "%d bits, %q", bits, test.password)
			if err == nil {
				assert.Equal(t, []string{"1: " + statement}, criteria(document))
			} else {
				assert.NotContains(t, err.Error(), "barley")
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	var scan, prose, crowded, long pdftest.File
	scan.AddPage().Picture()
	prose.AddPage().Lines(100, "Minutes of a meeting")
	for page, i := crowded.AddPage(), 0.0; i < 400; i++ {
		page.Text(10, 10+2*i, pdftest.Regular, 1, strings.Repeat("many ", 200))
	}
	for range 5001 {
		long.AddPage()
	}
	whole := ticket().Bytes()
	for name, test := range map[string]struct {
		content []byte
		want    error
		message string
	}{
		"empty":       {[]byte(" \n"), parse.ErrEmpty, "empty"},
		"text":        {[]byte("The kiosk shall print."), pdf.ErrDamaged, "does not start as one"},
		"pointer":     {[]byte("version https://git-lfs.github.com/spec/v1\n"), pdf.ErrDamaged, "git lfs pull"},
		"scan":        {scan.Bytes(), pdf.ErrNoText, "OCR"},
		"scrambled":   {bytes.ReplaceAll(whole, []byte(" Tj"), []byte(" ##")), pdf.ErrDamaged, "blank or damaged"},
		"truncated":   {whole[:len(whole)/2], pdf.ErrTruncated, "cut short"},
		"only header": {whole[:9], pdf.ErrTruncated, "cut short"},
		"damaged":     {[]byte("%PDF-1.7\nnonsense\n%%EOF\n"), pdf.ErrDamaged, "structure is damaged"},
		"no demands":  {prose.Bytes(), parse.ErrNoRequirements, "no requirements"},
		"crowded":     {crowded.Bytes(), parse.ErrTooLarge, "page 1: it has more than 300000 characters"},
		"long":        {long.Bytes(), parse.ErrTooLarge, "has 5001 pages, and the most is 5000"},
		"large":       {make([]byte, 256<<20+1), parse.ErrTooLarge, "larger than 256 MiB"},
	} {
		_, _, err := read(t, pdf.Parser{}, test.content)
		require.ErrorIs(t, err, test.want, name)
		assert.Regexp(t, "^spec.pdf: .*"+test.message, err.Error(), name)
	}
}

func TestMaxPages(t *testing.T) {
	file := ticket()
	file.AddPage().Lines(100, "The kiosk shall beep.")
	_, _, err := read(t, pdf.Parser{MaxPages: 2}, file.Bytes())
	require.NoError(t, err)
	_, _, err = read(t, pdf.Parser{MaxPages: 1}, file.Bytes())
	require.ErrorIs(t, err, parse.ErrTooLarge)
}

func TestFlawsThatViewersForgive(t *testing.T) {
	invalid := ticket()
	invalid.Catalog = "/PageMode 7 /Names (none)"
	whole := ticket().Bytes()
	for name, content := range map[string][]byte{
		"invalid catalog": invalid.Bytes(),
		"leading junk":    append([]byte("\r\n\r\n"), whole...),
		"trailing junk":   append(bytes.Clone(whole), "<html>Thank you</html>"...),
		"wrong offsets":   bytes.Replace(whole, []byte("1 0 obj"), []byte("% padding\n1 0 obj"), 1),
	} {
		assert.True(t, pdf.Sniff(content), name)
		document, diagnostics, err := read(t, pdf.Parser{}, content)
		require.NoError(t, err, name)
		assert.Empty(t, diagnostics, name)
		assert.Equal(t, []string{"1: " + statement}, criteria(document), name)
	}
	assert.False(t, pdf.Sniff([]byte("A PDF starts with %PDF-1.7.")))
}

func TestAFileThatOpensWithoutItsEndGetsAWarning(t *testing.T) {
	document, diagnostics, err := read(t, pdf.Parser{}, append(ticket().Bytes(), "20 0 obj\n<< /Length 900 >>\nstream\nBT"...))
	require.NoError(t, err)
	assert.Len(t, criteria(document), 1)
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "truncated", diagnostics[0].Code)
}

func TestConcurrentUse(t *testing.T) {
	var readers sync.WaitGroup
	for i := range 8 {
		readers.Go(func() {
			var file pdftest.File
			text := fmt.Sprintf("The kiosk shall print %d tickets.", i)
			file.AddPage().Lines(100, text)
			document, _, err := read(t, pdf.Parser{}, file.Bytes())
			assert.Equal(t, []string{"1: " + text}, criteria(document), err)
		})
	}
	readers.Wait()
}

func TestCancellationAtAnyPointLeavesTheEngineUsable(t *testing.T) {
	content := specification(10).Bytes()
	for _, patience := range []int64{0, 1, 10, 100, 1000, 2000, 3000, 4000} {
		_, _, err := pdf.Parser{}.Parse(canceltest.After(t, patience), parse.Source{Content: content})
		require.ErrorIs(t, err, context.Canceled, patience)
	}
	assert.Equal(t, 10*criteriaPerPage, count(mustRead(t, specification(10))))
}

func FuzzParse(f *testing.F) {
	f.Add(ticket().Bytes())
	f.Add(specification(1).Bytes())
	// The engine starts here, since the fuzzer takes an input that needs ten seconds for a hang.
	_, _, err := pdf.Parser{}.Parse(f.Context(), parse.Source{Content: ticket().Bytes()})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, content []byte) {
		document, _, err := read(t, pdf.Parser{MaxPages: 20}, content)
		if err != nil {
			require.NotContains(t, err.Error(), "crashed")
		} else {
			require.NotEmpty(t, document.Requirements)
		}
	})
}
