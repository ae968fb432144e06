// Package builtin registers every plug-in that ships with qagen, as the command
// does. It links all of their dependencies, so a host that needs only some
// lists those in a [plugin.Registry] of its own.
package builtin

import (
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse/pdf"
	"github.com/qagen/qagen/plugin"
)

// Options hold the plug-ins' settings. The zero value is ready to use.
type Options struct {
	Gherkin format.Gherkin
	PDF     pdf.Parser
}

// Registry gives a new registry, which the caller may change.
func Registry(options Options) plugin.Registry {
	registry := plugin.Core(options.Gherkin)
	registry.Parsers = append(registry.Parsers, plugin.Parser{
		Name: "pdf", Doc: "PDF with a text layer", Extensions: []string{".pdf"}, Sniff: pdf.Sniff, Parser: options.PDF,
	})
	return registry
}
