package heal

import (
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/words"
)

const mostTestsShown = 5

// WriteText writes each finding with its evidence and patches, and then the [Report.Summary].
func (r Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, finding := range r.Findings {
		finding.write(&text, r.Dir)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "note: %s\n", words.OneLine(note))
	}
	for _, file := range slices.Sorted(maps.Keys(r.Backups)) {
		fmt.Fprintf(&text, "backup of %s: %s\n", file, path.Join(r.Dir, r.Backups[file]))
	}
	_, err := io.WriteString(w, strings.Map(printable, text.String()+r.Summary()+"\n"))
	return err
}

// printable keeps a page's text from steering the terminal.
func printable(r rune) rune {
	if r == '\r' {
		return -1
	}
	if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
		return unicode.ReplacementChar
	}
	return r
}

var outcomeLabels = map[Outcome]string{
	Healed: "healed", Proposed: "patch proposed", Restored: "patch taken back", Rejected: "patch rejected", Left: "no patch",
}

func (f Finding) write(text *strings.Builder, dir string) {
	fmt.Fprintf(text, "%s (confidence %.2f), %s: %s\n", f.Class.label(), f.Confidence, outcomeLabels[f.Outcome], words.OneLine(f.Cause))
	for _, test := range f.Tests[:min(len(f.Tests), mostTestsShown)] {
		fmt.Fprintf(text, "  %s:%d: %s\n", path.Join(dir, test.File), test.Line, words.OneLine(test.Name))
	}
	if more := len(f.Tests) - mostTestsShown; more > 0 {
		fmt.Fprintf(text, "  and %s\n", words.Count(more, "more test"))
	}
	for _, evidence := range f.Evidence {
		fmt.Fprintf(text, "  - %s\n", words.OneLine(evidence))
	}
	for _, patch := range f.Patches {
		if patch.Author != byRules {
			fmt.Fprintf(text, "  from %s:\n", patch.Author)
		}
		for line := range strings.Lines(patch.Diff) {
			text.WriteString("    " + line)
		}
	}
	if f.Advice != "" {
		fmt.Fprintf(text, "  %s\n", words.OneLine(f.Advice))
	}
	text.WriteString("\n")
}

func (c Class) label() string { return strings.ReplaceAll(string(c), "-", " ") }

// Summary gives a line such as "12 tests, 3 failed: 2 healed, 1 not healed (1 product bug); changed 1 file".
func (r Report) Summary() string {
	line := words.Count(r.Counts.Total, "test")
	if r.Counts.Skipped > 0 {
		line += fmt.Sprintf(", %d skipped", r.Counts.Skipped)
	}
	if len(r.Findings) == 0 {
		return line + ", none fails; nothing to heal"
	}
	healed, proposed, others := r.Tests(Healed), r.Tests(Proposed), r.Tests(Restored, Rejected, Left)
	var parts []string
	if healed > 0 {
		parts = append(parts, fmt.Sprintf("%d healed", healed))
	}
	if proposed > 0 {
		parts = append(parts, fmt.Sprintf("%d with a proposed patch", proposed))
	}
	if others > 0 {
		parts = append(parts, fmt.Sprintf("%d not healed (%s)", others, r.unhealedByClass()))
	}
	line += fmt.Sprintf(", %d failed: %s; ", healed+proposed+others, strings.Join(parts, ", "))
	switch {
	case len(r.Changed) > 0:
		return line + "changed " + words.Some(r.Changed, 3)
	case proposed > 0:
		return line + "no file changed, add --apply to try"
	}
	return line + "no file changed"
}

func (r Report) unhealedByClass() string {
	var parts []string
	for _, class := range []Class{ProductBug, Environment, Data, Flaky, Locator, Timing, Unknown} {
		ofClass := Report{Findings: slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Class != class })}
		if count := ofClass.Tests(Restored, Rejected, Left); count > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", class.label(), count))
		}
	}
	return strings.Join(parts, ", ")
}
