package service

import (
	"path/filepath"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// HideFolder gives a copy of diagnostics, with their paths relative to a scratch folder, and no advice to run a command there.
func HideFolder(diagnostics []parse.Diagnostic, dir string) (shown []parse.Diagnostic) {
	hide := strings.NewReplacer(dir+string(filepath.Separator), "", dir, ".").Replace
	for _, d := range diagnostics {
		d.Position.File, d.Message, d.Hint = hide(d.Position.File), hide(d.Message), withoutCommands(hide(d.Hint))
		shown = append(shown, d)
	}
	return shown
}

var commandInHint = lazy.Regexp(`(?:: |")qagen |--refresh`)

// withoutCommands ends a hint before the first clause that names a command, since a caller has no folder to run it in.
func withoutCommands(hint string) string {
	found := commandInHint.FindStringIndex(hint)
	if found == nil {
		return hint
	}
	before := hint[:found[0]]
	return before[:max(0, strings.LastIndex(before, "; "), strings.LastIndex(before, ", or run"))]
}
