package builtin

import (
	"github.com/qagen/qagen/internal/browser/ground"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/coder"
	"github.com/qagen/qagen/plugin/e2e"
	"github.com/qagen/qagen/plugin/internal/playwright"
)

// Browser names a running application, through which the e2e emitters walk each case to write the
// bodies of its steps. That needs Node.js, Playwright MCP and Chromium, and it sends the application's forms.
type Browser struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// BaseURL is the application's first page. Where it is empty, no browser starts.
	BaseURL string
	// Chromium is the browser's path. The default is the one on PATH.
	Chromium string
	// Dir is where the search for Playwright MCP starts. The default is the working folder.
	Dir string
	// MCPConfig is a file whose "playwright" server to use. The default is mcp.config.json, if it exists.
	MCPConfig string
	// AllowWrites lets the walk press buttons on a server that is not on loopback. ReadOnly forbids that on any.
	AllowWrites, ReadOnly bool
}

func e2eEmitters(options Options) []plugin.Emitter {
	b := options.Browser
	if b.BaseURL == "" {
		return []plugin.Emitter{coder.Wrap(e2e.TypeScript(), options.Code), coder.Wrap(e2e.Python(), options.Code)}
	}
	// Package coder is left out: it has seen no page, and would make up locators for what the walk could not bind.
	walk := ground.Walk(ground.Options{
		Browser:     inspect.Options{BaseURL: b.BaseURL, Dir: b.Dir, Chromium: b.Chromium, MCPConfig: b.MCPConfig},
		AllowWrites: b.AllowWrites, ReadOnly: b.ReadOnly,
		Rounds: options.Code.Rounds, NoFallback: options.Code.NoFallback, Prompts: options.Code.Prompts,
	})
	return []plugin.Emitter{playwright.TypeScript(walk), playwright.Python(walk)}
}
