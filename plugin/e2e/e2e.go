// Package e2e emits browser tests: Playwright Test in TypeScript, or pytest with Playwright.
//
// Each requirement gets a spec, which every run writes anew, and a page object, which belongs
// to people. A page object has one method for each step, under a comment with the step's
// pattern. Later runs find a method by that comment, and add only those that are missing.
// A spec calls only its own page object and those that people have named "shared". A test
// is skipped until all of its methods are written.
//
// These emitters start no browser. Those of package builtin can also walk through the running
// application, and write the methods from what they find there.
package e2e

import (
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/internal/playwright"
)

// TypeScript emits specs for Playwright Test, with page objects as their fixtures.
func TypeScript() plugin.Emitter { return playwright.TypeScript(nil) }

// Python emits tests for pytest and pytest-playwright, with page objects as their fixtures.
func Python() plugin.Emitter { return playwright.Python(nil) }
