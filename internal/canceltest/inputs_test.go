package canceltest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

// size is the number of requirements, operations or files in each input.
const size = 12

// repeat fills each number from 1 to size into the places of a text that are marked with "№".
func repeat(text string) string {
	var all strings.Builder
	for i := range size {
		all.WriteString(strings.ReplaceAll(text, "№", fmt.Sprint(i+1)))
	}
	return all.String()
}

const rule = "The name of shelf № must be 8 to 64 characters long."

var (
	markdown = repeat("## R-№ Shelf №\nAcceptance criteria:\n1. " + rule + "\n" +
		"2. IF the clerk opens shelf № and scans a book THEN the system SHALL record the loan.\n\n")
	description = "openapi: 3.0.3\ninfo: {title: Shelves, version: '1'}\npaths:\n" + repeat(`  /shelves№:
    get:
      parameters: [{name: page, in: query, schema: {type: integer, minimum: 1}}]
      responses: {'200': {description: Found}, '400': {description: Refused}}
`)
)

// sources has an input for each parser, by its name.
func sources(t *testing.T) map[string]parse.Source {
	t.Helper()
	file := func(name, content string) parse.Source { return parse.Source{Name: name, Content: []byte(content)} }
	return map[string]parse.Source{
		"markdown": file("a.md", markdown),
		"text":     file("a.txt", repeat("R-№: "+rule+"\n\n")),
		"html":     file("a.html", repeat("<h2>R-№ Shelf №</h2><ul><li>"+rule+"</li></ul>")),
		"sheet":    file("a.csv", "ID,Requirement\n"+repeat("R-№,"+rule+"\n")),
		"story":    file("a.yaml", "stories:\n"+repeat("- {id: R-№, title: Shelf №, acceptance_criteria: ["+rule+"]}\n")),
		"openapi":  file("api.yaml", description),
		"graphql":  file("a.graphql", "type Query {\n"+repeat("  shelf№(page: Int): String\n")+"}"),
		"docx": file("a.docx", string(parsetest.Zip(t, map[string]string{
			"word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>` +
				repeat("<w:p><w:r><w:t>R-№: "+rule+"</w:t></w:r></w:p>") + "</w:body></w:document>",
		}))),
	}
}

// files has so many copies of a file.
func files(name, content string) fstest.MapFS {
	folder := fstest.MapFS{}
	for i := range size {
		numbered := strings.NewReplacer("№", fmt.Sprint(i+1))
		folder[numbered.Replace(name)] = &fstest.MapFile{Data: []byte(numbered.Replace(content))}
	}
	return folder
}
