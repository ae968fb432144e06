package plugin

import (
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
)

// CoreOptions hold the settings of the core plug-ins. The zero value is ready to use.
type CoreOptions struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	Gherkin format.Gherkin
}

// Core gives the plug-ins that every pipeline has: the Markdown and text parser,
// and the formatters "gherkin", "markdown" and "json".
func Core(options CoreOptions) Registry {
	return Registry{
		Parsers: []Parser{{
			Name: "markdown", Doc: "Markdown and plain text",
			Extensions: []string{".md", ".markdown", ".mdx", ".txt"}, Parser: parse.Markdown{},
		}},
		Formatters: []Formatter{
			{Name: "gherkin", Doc: "feature files for Cucumber and godog", Formatter: options.Gherkin},
			{Name: "markdown", Doc: "test cases with step tables, for testing by hand", Formatter: format.Markdown{}},
			{Name: "json", Doc: "features and test cases for other programs", Formatter: format.JSON{}},
		},
	}
}
