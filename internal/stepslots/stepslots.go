// Package stepslots gives steps that differ only in their values one wording.
package stepslots

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario"
)

var writtenValue = lazy.Regexp(`"[^"]*"|\B'[^']*'\B|<[^<>]+>|-?\b\d+(\.\d+)?\b`)

// Mark puts a slot in place of each quotation, placeholder and number of a step.
func Mark(text string) string {
	if !strings.ContainsAny(text, `"'<0123456789`) {
		return text
	}
	return writtenValue.ReplaceAllStringFunc(text, func(value string) string {
		switch mark := value[:1]; mark {
		case `"`, "'":
			return mark + scenario.TextSlot + mark
		case "<":
			return scenario.TextSlot
		}
		return scenario.NumberSlot
	})
}
