// Package plugin describes what can be added to qagen: parsers, model providers,
// formatters and emitters.
//
// A plug-in is a plain value: a [Parser], a [Provider], a [Formatter] or an [Emitter]. A [Registry]
// lists them and belongs to its caller, who gives it to a pipeline as qagen.Config.Plugins.
// Importing a package registers nothing. [Core] has those of every pipeline, and package
// [github.com/qagen/qagen/plugin/builtin] all that ship with qagen.
//
// A plug-in returns data, names what it skipped in diagnostics, and writes no file. An emitter
// works from an [Input], and marks the files that people fill in with [Input.Editable].
package plugin

import (
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
)

// Parser is a kind of input.
type Parser struct {
	// Name is a short lower-case word: "markdown".
	Name string
	// Doc says in a few words what it reads.
	Doc string
	// Extensions are the file extensions, with their dot, in any case. A folder is
	// searched for files that have one of them.
	Extensions []string
	// Sniff recognises the format from a whole file's content. It outranks the
	// file's name, so it must say true only when it is sure. It may be nil.
	Sniff func(content []byte) bool
	// SharedExtensions is for extensions that mostly hold other things, as ".json"
	// does. In a folder, such a file is read only if Sniff recognises it.
	SharedExtensions bool
	Parser           parse.Parser
}

// Provider is a source of language models. It is not called, and its settings are
// not checked, unless a route names it.
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Name is what a route calls it: "anthropic". It has no colon.
	Name string
	// Doc says in a few words whose models it reaches.
	Doc string
	// DefaultModel serves where a route names the provider and no model. It may be empty.
	DefaultModel string
	Provider     llm.Provider
}

// Formatter is a kind of output.
type Formatter struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Name is what selects it: "gherkin".
	Name string
	// Doc says in a few words what it makes.
	Doc       string
	Formatter format.Formatter
}
