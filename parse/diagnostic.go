package parse

import (
	"fmt"
	"strings"
)

// Position is a place in a source. Pages, lines and columns count from 1, and 0
// means unknown. Columns count characters.
type Position struct {
	File   string `json:"file,omitempty"`
	Page   int    `json:"page,omitempty"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
}

// String gives "file:line:column", without the parts that are unknown.
func (p Position) String() string {
	parts := []string{p.File}
	if p.Page > 0 {
		parts = append(parts, fmt.Sprintf("page %d", p.Page))
	}
	if p.Line > 0 {
		parts = append(parts, fmt.Sprint(p.Line))
		if p.Column > 0 {
			parts = append(parts, fmt.Sprint(p.Column))
		}
	}
	return strings.TrimPrefix(strings.Join(parts, ":"), ":")
}

// Severity says whether a diagnostic fails the run.
type Severity string

// The severities. Only an error fails a run.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Diagnostic is a finding about the input.
type Diagnostic struct {
	Position Position `json:"position"`
	Severity Severity `json:"severity"`
	// Code is stable, so that a program can match on it: "duplicate-id".
	Code    string `json:"code"`
	Message string `json:"message"`
	// Hint says what to do next.
	Hint string `json:"hint,omitempty"`
}

// String gives the diagnostic as a compiler would, with the hint on a second line.
func (d Diagnostic) String() string {
	text := fmt.Sprintf("%s: %s [%s]", d.Severity, d.Message, d.Code)
	if place := d.Position.String(); place != "" {
		text = place + ": " + text
	}
	if d.Hint != "" {
		text += "\n  " + d.Hint
	}
	return text
}
