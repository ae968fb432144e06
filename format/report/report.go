// Package report shows a check of features against requirements as one HTML file.
//
// [Write] takes what [check.Run] gave. The file works offline, loads nothing, and says so in its Content-Security-Policy. The
// same input gives the same bytes. "#ID" after its address opens it at a requirement or
// a criterion.
package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/ownfile"
	"github.com/qagen/qagen/internal/theme"
	"github.com/qagen/qagen/internal/words"
)

// Input is what a report shows.
type Input struct {
	// Check is as [check.Run] gave it, with the results of a run if there are any.
	Check check.Report
	// Title defaults to that of a lone document.
	Title string
	// Results says where the results come from, such as "junit.xml".
	Results string
}

// Write writes the report, and gives its totals. It is safe for concurrent use.
func Write(ctx context.Context, w io.Writer, input Input) (Summary, error) {
	if len(input.Check.Criteria) > 0 && len(input.Check.Trace().Plan.Documents) == 0 {
		return Summary{}, errors.New("the check has no trace, as one read from JSON has none; pass what check.Run gave")
	}
	shown, err := pageOf(ctx, input)
	if err != nil {
		return Summary{}, err
	}
	data, err := jsontext.Line(shown.Data)
	if err != nil {
		return Summary{}, fmt.Errorf("encode the report: %w", err)
	}
	var escaped, html bytes.Buffer
	json.HTMLEscape(&escaped, data) // Without "<", no text can end the element that holds it.
	shown.JSON, shown.Assets = template.JS(escaped.String()), loadAssets()
	html.WriteString(ownfile.ReportOpening)
	if err := shown.Assets.template.Execute(&html, shown); err != nil {
		return Summary{}, fmt.Errorf("render the report: %w", err)
	}
	if err := ctx.Err(); err != nil {
		return Summary{}, err
	}
	if _, err := html.WriteTo(w); err != nil {
		return Summary{}, fmt.Errorf("write the report: %w", err)
	}
	return shown.Summary, nil
}

//go:embed page
var pageFiles embed.FS

// assets are the parts that every report has.
type assets struct {
	Style    template.CSS
	Script   template.JS
	Policy   string
	template *template.Template
}

var loadAssets = sync.OnceValue(func() assets {
	style, script := unixLines(theme.CSS)+joined("page/*.css"), joined("page/*.js")
	return assets{
		Style: template.CSS(style), Script: template.JS(script),
		Policy: fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
			hashOf(script), hashOf(style)),
		template: template.Must(template.New("").Funcs(template.FuncMap{"count": words.Count}).Parse(joined("page/*.html"))),
	}
})

// joined gives the files that match, in order of name.
func joined(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(pageFiles, pattern) // Neither call can fail on embedded files.
	for _, name := range names {
		content, _ := pageFiles.ReadFile(name)
		text.Write(content)
	}
	return unixLines(text.String())
}

// unixLines undoes a checkout with CRLF, since a browser hashes text after doing the same.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
