package descriptions

import (
	"fmt"
	"regexp"
	"regexp/syntax"

	"github.com/qagen/qagen/parse"
)

var unicodeEscape = regexp.MustCompile(`\\u([0-9a-fA-F]{4})`)

// CheckPattern warns of a pattern that Go cannot compile, and reports whether it can.
func CheckPattern(pattern string, at parse.Position, findings *Findings) bool {
	// Go spells JavaScript's \u0041 as \x{0041}, which is no reason to warn.
	_, err := syntax.Parse(unicodeEscape.ReplaceAllString(pattern, `\x{$1}`), syntax.Perl)
	if err != nil {
		findings.Warn(at, "unsupported-pattern", fmt.Sprintf("Go cannot compile the pattern %#.80q", pattern),
			"it is not tested; give an example that matches, or write it without look-around, back references and counts above 1000")
	}
	return err == nil
}
