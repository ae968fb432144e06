package inputs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/detect"
	"github.com/qagen/qagen/internal/office"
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
	{label: "a Word file", subpackage: "docx", extensions: []string{".docx"}, sniff: office.IsWord},
	{label: "an Excel workbook", subpackage: "sheet", extensions: []string{".xlsx"}, sniff: office.IsExcel},
	{label: "a spreadsheet", subpackage: "sheet", extensions: []string{".csv", ".tsv"}},
	{label: "an HTML page", subpackage: "html", extensions: []string{".html", ".htm"}, sniff: isHTML},
	{label: "an API description", subpackage: "openapi", sniff: func(content []byte) bool { return descriptions.KindOf(content) != descriptions.None }},
	{label: "a GraphQL schema", subpackage: "graphql", extensions: []string{".graphql", ".graphqls", ".gql"}, sniff: descriptions.IsGraphQL},
	{label: "JSON", subpackage: "story", extensions: []string{".json"}, shared: true, sniff: isJSON},
	{label: "YAML", subpackage: "story", extensions: []string{".yaml", ".yml"}, shared: true},
	{label: "an old Word file", advice: "save it as .docx or as text", extensions: []string{".doc"}},
	{label: "an old Excel file", advice: "save it as .xlsx or .csv", extensions: []string{".xls"}},
	{label: "an OpenDocument or RTF text", advice: "save it as .docx or as text", extensions: []string{".odt", ".rtf"}},
	{label: "an OpenDocument spreadsheet", advice: "save it as .xlsx or .csv", extensions: []string{".ods"}},
}

// ErrOtherData marks a file in a folder, such as package.json, that only shares
// its extension with documents.
var ErrOtherData = errors.New("not a document")

// Choose trusts content over names, and takes what nobody claims for text. For a
// known format that no parser is for, the error says what to do.
func Choose(source parse.Source, inFolder bool, plugins plugin.Registry) (parse.Parser, error) {
	chosen, match := detect.Parser(plugins.Parsers, source)
	switch {
	case match >= detect.ByContent:
		return chosen.Parser, nil
	case match == detect.BySharedName && inFolder:
		return nil, ErrOtherData
	}
	if err := office.Unreadable(source.Content); err != nil {
		return nil, err
	}
	other, known := formatByName(source.Name)
	if i := slices.IndexFunc(otherInputs, func(o otherInput) bool { return o.sniff != nil && o.sniff(source.Content) }); i >= 0 {
		other, known = otherInputs[i], true
	}
	if known && len(source.Content) > 0 {
		i := slices.IndexFunc(plugins.Parsers, func(p plugin.Parser) bool {
			return p.Name == other.subpackage || slices.ContainsFunc(other.extensions, func(extension string) bool { return detect.Claims(p, extension) })
		})
		switch {
		case i < 0:
			return nil, other.unregistered()
		case match == detect.NoMatch:
			return plugins.Parsers[i].Parser, nil
		}
	}
	if match == detect.NoMatch {
		chosen = plugins.Parsers[slices.IndexFunc(plugins.Parsers, func(p plugin.Parser) bool { return p.Name == "markdown" })]
	}
	return chosen.Parser, nil
}

func (o otherInput) unregistered() error {
	if o.subpackage == "" {
		return fmt.Errorf("it is %s, which cannot be read; %s", o.label, o.advice)
	}
	return fmt.Errorf("it is %s, and no parser for that is registered; add the one in %s/parse/%s to Config.Plugins, or all with %[2]s/plugin/builtin",
		o.label, module, o.subpackage)
}

func formatByName(name string) (otherInput, bool) {
	for _, other := range otherInputs {
		if slices.Contains(other.extensions, strings.ToLower(path.Ext(name))) {
			return other, true
		}
	}
	return otherInput{}, false
}

func trimmed(content []byte) []byte {
	return bytes.TrimLeft(content, "\uFEFF \t\r\n")
}

func isHTML(content []byte) bool {
	content = trimmed(content)
	start := bytes.ToLower(content[:min(len(content), 16)])
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

func isJSON(content []byte) bool {
	content = trimmed(content)
	return bytes.IndexAny(content, "{[") == 0 && json.Valid(content)
}
