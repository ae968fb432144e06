package html_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/html"
)

const confluence = `<!DOCTYPE html>
<html><head><title>Hotel : Booking</title><script>let a = "The page shall not count."</script></head><body>
<div id="breadcrumb-section"><ol><li>The crumbs shall not count.</li></ol></div>
<h1 id="title-heading"><span> Hotel : Booking </span></h1>
<div class="page-metadata">The author shall not count.</div>
<div class="toc-macro"><ul><li>The contents shall not count.</li></ul></div>
<h1>US-1 Book a room</h1>
<p>As a guest, I want to book a room so that I can sleep.</p>
<p><strong>Acceptance criteria</strong></p>
<ul class="inline-task-list"><li class="checked">A stay lasts at most
  30&nbsp;nights.</li>
<li>The <code>price</code> is <s>hidden</s> shown.</li></ul>
<div class="expand-content" style="display: none"><pre data-syntaxhighlighter-params="brush: java; gutter: false">Given a full hotel
When I book
Then I am refused</pre></div>
<h1>Requirements</h1>
<table class="confluenceTable"><tr><th>#</th><th>Requirement</th><th>Importance</th></tr>
<tr><td>FR-1</td><td><p>The desk shall print a key.</p></td><td rowspan="2"><span class="status-macro">HIGH</span></td></tr>
<tr><td>FR-2</td><td>The key shall expire.</td></tr></table>
<div class="pageSection group"><div class="pageSectionHeader"><h2 class="pageSectionTitle">Kommentare:</h2></div><p>The comment shall not count.</p></div>
<div id="footer"><p>The footer shall not count.</p></div></body></html>`

const googleDocs = `<html><head><meta content="text/html; charset=UTF-8" http-equiv="content-type"><style type="text/css">@import url(fonts.css);` +
	`.c1{font-weight:700}.c2{font-weight:400;font-family:"Arial"}.c3{text-decoration:line-through}@media print{.c2{display:none}}` +
	`.lst-kix_b-0>li:before{content:"FR-" counter(lst-ctn-kix_b-0,decimal) " "}</style></head><body>` +
	`<p class="c2 title"><span>Till</span></p><p><a href="#h.abc">The till shall not count</a>&nbsp;&nbsp;<a href="#h.abc">2</a></p>` +
	`<h1>PAY-1 Pay</h1><p><span class="c1">Acceptance criteria</span></p>` +
	`<ol class="lst-kix_a-0 start" start="1"><li><span class="c1">Tender:</span><span class="c2"> The till must accept:</span></li></ol>` +
	`<ul class="lst-kix_a-1 start"><li>cash</li><li>cards</li></ul>` +
	`<ol class="lst-kix_a-0" start="2"><li><span class="c2">Change is exact.</span><sup><a href="#cmnt1">[a]</a></sup></li><li><span class="c3">Tips are kept.</span></li></ol>` +
	`<h1>Receipts</h1><ol class="lst-kix_b-0" start="7"><li>A receipt is printed.</li></ol>` +
	`<div><p><a href="#cmnt_ref1">[a]</a><span>The comment shall not count.</span></p></div></body></html>`

const savedByWord = `<html xmlns:o="urn:o"><head><style><!-- p.MsoNormal {font-family:"Calibri";} --></style></head><body><div class=WordSection1>
<p class=MsoToc1>The contents shall not count.</p><ol start=4><li><h1>Doors</h1></ol>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>2.<span>&nbsp;</span></span><![endif]>The door shall take:<o:p></o:p></p>
<p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>o<span>&nbsp;</span></span><![endif]>keys</p>
<p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>o</span><![endif]>cards</p>
<table><tr><td><p>The door shall last 10<sup>5</sup> uses.</p></td></tr></table></div></body></html>`

const archive = "Date: Fri, 2 Jan 2026 10:00:00 +0000\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"part\"\r\n\r\n" +
	"--part\r\nContent-Type: text/html; charset=ISO-8859-15\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
	"<html><body><h1>Fees</h1><p class=3D\"a\">The fee shall be 5=\r\n =A4.</p></body></html>\r\n--part--\r\n"

func TestExports(t *testing.T) {
	for page, want := range map[string][]string{
		confluence: {
			"# US-1 Book a room", "US-1.1 A stay lasts at most 30 nights.", "US-1.2 The `price` is shown.", "US-1.3 Given a full hotel / When I book / Then I am refused",
			"# booking Booking", "FR-1 The desk shall print a key. (high)", "FR-2 The key shall expire. (high)",
		},
		googleDocs:  {"# PAY-1 Pay", "PAY-1.1 The till must accept: cash; cards", "PAY-1.2 Change is exact.", "# receipts Receipts", "FR-7 A receipt is printed."},
		savedByWord: {"# doors Doors", "doors.2 The door shall take: keys; cards", "doors.1 The door shall last 10⁵ uses."},
		archive:     {"# fees Fees", "fees.1 The fee shall be 5 €."},
	} {
		document, _ := parsetest.Read(t, html.Parser{}, []byte(page))
		assert.Equal(t, want, parsetest.Outline(document))
		assert.True(t, html.Sniff([]byte(page)))
	}
}

func TestPositionsAreLinesOfTheFile(t *testing.T) {
	document, diagnostics := parsetest.Read(t, html.Parser{}, []byte(confluence))
	var lines []int
	for _, criterion := range parsetest.Criteria(document) {
		lines = append(lines, criterion.Position.Line)
	}
	assert.Equal(t, []int{10, 12, 13, 18, 19}, lines)
	assert.Equal(t, "Booking", document.Title)
	assert.Empty(t, diagnostics)
}

func TestEncodings(t *testing.T) {
	const text = "Система должна печатать чек."
	page := `<html><meta charset="windows-1251"><p>` + text + `</p></html>`
	declared, err := charmap.Windows1251.NewEncoder().Bytes([]byte(page))
	require.NoError(t, err)
	for _, content := range [][]byte{declared, []byte(page), parsetest.UTF16("\ufeff" + page)} {
		document, _ := parsetest.Read(t, html.Parser{}, content)
		assert.Equal(t, []string{text}, parsetest.Texts(document))
	}
}

func TestMarkdownWithTagsIsNoPage(t *testing.T) {
	assert.False(t, html.Sniff([]byte("<!-- draft -->\n<p align=center>Shop</p>\n\n# Shop\n<html> is a tag.")))
}

func TestAPageThatIsCutShortGetsAWarning(t *testing.T) {
	start, _, _ := strings.Cut(confluence, "<table")
	_, diagnostics := parsetest.Read(t, html.Parser{}, []byte(start))
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "truncated", diagnostics[0].Code)
}

func TestBadPages(t *testing.T) {
	for page, want := range map[string]error{
		"<html><body><div id=app></div></body></html>": parse.ErrNoRequirements,
		" \n":                         parse.ErrEmpty,
		"\x89PNG\x01\x02\x03\x04\x05": parse.ErrBinary,
		strings.Repeat("<div>", 600):  parse.ErrTooLarge,
		"<table>" + strings.Repeat("<tr><td colspan=1000>", 5001): parse.ErrTooLarge,
	} {
		require.ErrorIs(t, parsetest.Refusal(t, html.Parser{}, []byte(page)), want)
	}
	unclosed := "<p>"
	for i := range 400 {
		unclosed += fmt.Sprintf("<b id=%d>", i)
	}
	require.ErrorContains(t, parsetest.Refusal(t, html.Parser{}, []byte(unclosed+strings.Repeat("<p>a", 10_000))), "unclosed")
	assert.ErrorContains(t, parsetest.Refusal(t, html.Parser{}, []byte(archive[:len(archive)-30])), "cut short")
}

func FuzzParse(f *testing.F) {
	for _, page := range []string{confluence, googleDocs, savedByWord, archive} {
		f.Add([]byte(page))
	}
	f.Fuzz(func(t *testing.T, content []byte) { parsetest.Survives(t, html.Parser{}, content) })
}

func BenchmarkTenThousandCriteria(b *testing.B) {
	content := []byte(strings.Repeat("<h2>Doors</h2><ol>"+strings.Repeat("<li>The system shall lock the door.</li>\n", 10)+"</ol>", 1000))
	for b.Loop() {
		parsetest.Read(b, html.Parser{}, content)
	}
}
