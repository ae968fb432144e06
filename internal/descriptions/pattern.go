package descriptions

import (
	"fmt"
	"regexp/syntax"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/parse"
)

// CheckPattern warns of a pattern that Go cannot compile, and reports whether it can.
func CheckPattern(pattern string, at parse.Position, findings *Findings) bool {
	_, err := syntax.Parse(apischema.GoPattern(pattern), syntax.Perl)
	if err != nil {
		findings.Warn(at, "unsupported-pattern", fmt.Sprintf("Go cannot compile the pattern %#.80q", pattern),
			"it is not tested; give an example that matches, or write it without look-around, back references and counts above 1000")
	}
	return err == nil
}
