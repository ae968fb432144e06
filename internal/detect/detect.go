// Package detect chooses the parser for a file, by its content and its name.
package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// Match says on what evidence a parser was chosen. A greater one is surer.
type Match int

// The kinds of evidence.
const (
	NoMatch Match = iota
	// BySharedName is an extension that other formats use too.
	BySharedName
	ByName
	ByContent
	ByNameAndContent
)

// Parser chooses the parser with the surest match, and of equals the first.
func Parser(parsers []plugin.Parser, source parse.Source) (plugin.Parser, Match) {
	var chosen plugin.Parser
	best := NoMatch
	for _, p := range parsers {
		if match := matchOf(p, source); match > best {
			chosen, best = p, match
		}
	}
	return chosen, best
}

func matchOf(p plugin.Parser, source parse.Source) Match {
	named, sniffed := Claims(p, source.Name), p.Sniff != nil && p.Sniff(source.Content)
	switch {
	case named && sniffed:
		return ByNameAndContent
	case sniffed:
		return ByContent
	case named && p.SharedExtensions:
		return BySharedName
	case named:
		return ByName
	}
	return NoMatch
}

// Claims tells whether a file's name ends in one of the parser's extensions.
func Claims(p plugin.Parser, name string) bool {
	return slices.ContainsFunc(p.Extensions, func(extension string) bool { return strings.EqualFold(extension, path.Ext(name)) })
}
