// Package locator describes how Playwright finds an element, apart from any language.
package locator

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// By is a way of finding elements.
type By string

// The ways. Each but CSS, Nth and HasText is one of Playwright's getBy methods.
const (
	Role        By = "role"
	Label       By = "label"
	TestID      By = "testId"
	Text        By = "text"
	Placeholder By = "placeholder"
	AltText     By = "altText"
	Title       By = "title"
	CSS         By = "css"
	// Nth keeps one of the elements found so far; -1 is the last.
	Nth By = "nth"
	// HasText keeps those of the elements found so far that hold a text.
	HasText By = "hasText"
)

// Step is one call of a chain.
type Step struct {
	By By `json:"by"`
	// Role is set only for [Role], whose Value is the accessible name or empty.
	Role  string `json:"role,omitempty"`
	Value string `json:"value,omitempty"`
	// Exact asks for the whole text in the same case.
	Exact bool `json:"exact,omitempty"`
	Index int  `json:"index,omitempty"`
}

// Locator is a chain of steps, each within what the one before it found.
type Locator []Step

// Code gives the calls without their receiver: "getByRole('button', { name: 'Save' })".
// All of its texts are quoted. The language is Python or TypeScript.
func (l Locator) Code(language codegen.Language) string {
	calls := make([]string, len(l))
	for i, step := range l {
		calls[i] = step.code(language)
	}
	return strings.Join(calls, ".")
}

// String gives the TypeScript form, for messages.
func (l Locator) String() string { return l.Code(codegen.TypeScript) }

var methods = map[By]struct{ typeScript, python string }{
	Role: {"getByRole", "get_by_role"}, Label: {"getByLabel", "get_by_label"}, TestID: {"getByTestId", "get_by_test_id"},
	Text: {"getByText", "get_by_text"}, Placeholder: {"getByPlaceholder", "get_by_placeholder"},
	AltText: {"getByAltText", "get_by_alt_text"}, Title: {"getByTitle", "get_by_title"},
	CSS: {"locator", "locator"}, Nth: {"nth", "nth"}, HasText: {"filter", "filter"},
}

func (s Step) code(language codegen.Language) string {
	method, joiner, hasText, yes := methods[s.By].typeScript, ": ", "hasText", "true"
	if language == codegen.Python {
		method, joiner, hasText, yes = methods[s.By].python, "=", "has_text", "True"
	}
	var arguments, options []string
	value := language.Quote(s.Value)
	switch s.By {
	case Nth:
		arguments = append(arguments, strconv.Itoa(s.Index))
	case HasText:
		options = append(options, hasText+joiner+value)
	case Role:
		arguments = append(arguments, language.Quote(s.Role))
		if s.Value != "" {
			options = append(options, "name"+joiner+value)
		}
	default:
		arguments = append(arguments, value)
	}
	if s.Exact && s.Value != "" && s.By != TestID && s.By != CSS && s.By != HasText {
		options = append(options, "exact"+joiner+yes)
	}
	if language != codegen.Python && len(options) > 0 {
		options = []string{"{ " + strings.Join(options, ", ") + " }"}
	}
	return method + "(" + strings.Join(append(arguments, options...), ", ") + ")"
}
