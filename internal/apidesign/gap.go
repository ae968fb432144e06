package apidesign

import (
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// gap is a kind of thing that goes untested.
type gap struct {
	severity         parse.Severity
	code, what, hint string
}

const supplyHint = `give an example in the description, or a value under "operations" in fixtures.yaml`

var (
	gapRequest    = gap{parse.SeverityWarning, "no-valid-request", "no valid request could be built for", "check that the schema can be met, or give an example in the description"}
	gapSkipped    = gap{parse.SeverityWarning, "skipped-operation", "a run will skip", ""}
	gapResource   = gap{parse.SeverityWarning, "unknown-resource", "nothing creates or lists", "pin one in fixtures.yaml; until then a run skips what needs it"}
	gapPattern    = gap{parse.SeverityWarning, "unread-pattern", "Go cannot compile, and so nothing probes, the pattern of", supplyHint}
	gapUnread     = gap{parse.SeverityWarning, "unread-rule", "nothing probes", ""}
	gapValue      = gap{parse.SeverityWarning, "no-valid-value", "no valid value was found for", supplyHint}
	gapHuge       = gap{parse.SeverityNote, "huge-bound", "too large to be probed is", ""}
	gapRule       = gap{parse.SeverityNote, "unprobed-rule", "no request could be built that tries only", ""}
	gapReference  = gap{parse.SeverityNote, "unknown-reference", "no resource is known, and so no real ID is sent, for", supplyHint}
	gapCapped     = gap{parse.SeverityNote, "capped", "a cap leaves out", "the exhaustive level has higher caps"}
	gapShared     = gap{parse.SeverityNote, "shared-input", "many operations share, and only the first one probes,", "the exhaustive level probes them everywhere"}
	gapDestroying = gap{parse.SeverityNote, "destructive", "tagged @destructive, since they may change what a run did not create, are", "a run skips them unless --allow-destructive names them"}
)

func (d *designer) leave(kind gap, position parse.Position, what string) {
	if key := kind.code + " " + what; !d.probed[key] {
		if d.probed[key] = true; d.gaps[kind] == nil {
			d.firsts[kind] = position
		}
		d.gaps[kind] = append(d.gaps[kind], what)
	}
}

func (d *designer) diagnostics() []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	for _, kind := range []gap{gapRequest, gapSkipped, gapResource, gapPattern, gapUnread, gapValue, gapHuge, gapRule, gapReference, gapCapped, gapShared, gapRoute, gapDestroying} {
		if names := d.gaps[kind]; names != nil {
			most := 5
			if d.Exhaustive {
				most = len(names)
			}
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: d.firsts[kind], Severity: kind.severity, Code: kind.code, Hint: kind.hint,
				Message: strings.TrimSpace(fmt.Sprintf("%s %s", kind.what, words.Some(names, most))),
			})
		}
	}
	return diagnostics
}
