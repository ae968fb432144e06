package inputs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

const module = "github.com/qagen/qagen"

// otherInput is a format that the root package knows of, and does not read.
type otherInput struct {
	label string
	// subpackage of parse reads it. Where none does, advice says what to do.
	subpackage, advice string
	extensions         []string
	// shared extensions mostly hold other things, so a folder's are not worth a warning.
	shared bool
	sniff  func(content []byte) bool
}

var otherInputs = []otherInput{
	{label: "a PDF file", subpackage: "pdf", extensions: []string{".pdf"}, sniff: func(content []byte) bool {
		return bytes.HasPrefix(content, []byte("%PDF-"))
	}},
	{label: "a Word file", subpackage: "docx", extensions: []string{".docx"}, sniff: zipWith("word/document")},
	{label: "an Excel workbook", subpackage: "sheet", extensions: []string{".xlsx"}, sniff: zipWith("xl/workbook")},
	{label: "a spreadsheet", subpackage: "sheet", extensions: []string{".csv", ".tsv"}},
	{label: "an HTML page", subpackage: "html", extensions: []string{".html", ".htm"}, sniff: isHTML},
	{label: "JSON", subpackage: "story", extensions: []string{".json"}, shared: true, sniff: isJSONObject},
	{label: "YAML", subpackage: "story", extensions: []string{".yaml", ".yml"}, shared: true},
	{label: "an old Word file", advice: "save it as .docx or as text", extensions: []string{".doc"}},
	{label: "an old Excel file", advice: "save it as .xlsx or .csv", extensions: []string{".xls"}},
	{label: "an OpenDocument or RTF text", advice: "save it as .docx or as text", extensions: []string{".odt", ".rtf"}},
	{label: "an OpenDocument spreadsheet", advice: "save it as .xlsx or .csv", extensions: []string{".ods"}},
}

// Unregistered gives an error if the source is in a known format that none of
// the parsers is for. The error names the package that reads it.
func Unregistered(source parse.Source, parsers []plugin.Parser) error {
	other, known := formatByName(source.Name)
	if i := slices.IndexFunc(otherInputs, func(o otherInput) bool { return o.sniff != nil && o.sniff(source.Content) }); i >= 0 {
		other, known = otherInputs[i], true
	}
	switch {
	case !known || len(source.Content) == 0:
		return nil
	case slices.ContainsFunc(other.extensions, func(extension string) bool { return claimed(parsers, extension) }):
		return nil
	case other.subpackage == "":
		return fmt.Errorf("it is %s, which cannot be read; %s", other.label, other.advice)
	}
	return fmt.Errorf("it is %s, and no parser for that is registered; add the one in %s/parse/%s to Config.Plugins, or all with %[2]s/plugin/builtin",
		other.label, module, other.subpackage)
}

func formatByName(name string) (otherInput, bool) {
	for _, other := range otherInputs {
		if slices.Contains(other.extensions, strings.ToLower(path.Ext(name))) {
			return other, true
		}
	}
	return otherInput{}, false
}

// zipWith relies on a ZIP archive storing the names of its members uncompressed.
func zipWith(member string) func([]byte) bool {
	return func(content []byte) bool {
		return bytes.HasPrefix(content, []byte("PK\x03\x04")) && bytes.Contains(content, []byte(member))
	}
}

func trimmed(content []byte) []byte {
	return bytes.TrimLeft(content, "\uFEFF \t\r\n")
}

func isHTML(content []byte) bool {
	content = trimmed(content)
	start := bytes.ToLower(content[:min(len(content), 16)])
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

func isJSONObject(content []byte) bool {
	content = trimmed(content)
	return bytes.HasPrefix(content, []byte("{")) && json.Valid(content)
}
