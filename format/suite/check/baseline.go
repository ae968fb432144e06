package check

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

const baselineVersion = 1

// Baseline is the gaps that a team knows of, so that only new ones fail a check.
// The zero value is empty.
type Baseline struct {
	// gaps holds a few words on each, for the people who read the file.
	gaps map[string]string
}

type baselineFile struct {
	Version int `yaml:"version"`
	// Gaps stays a node, since decoding a map takes time with the square of its size.
	Gaps yaml.Node `yaml:"gaps"`
}

// BaselineOf lists every gap of a report, known or new.
func BaselineOf(report Report) Baseline {
	about := map[string]string{}
	for _, criterion := range report.Criteria {
		for _, obligation := range criterion.Obligations {
			about[obligation.ID] = obligation.Summary
		}
	}
	b := Baseline{gaps: map[string]string{}}
	for _, finding := range report.Findings {
		for _, gap := range finding.Gaps {
			if b.gaps[gap] = about[gap]; about[gap] == "" {
				b.gaps[gap] = finding.Code
			}
		}
	}
	return b
}

// ReadBaseline reads what [Baseline.Bytes] wrote.
func ReadBaseline(content []byte) (Baseline, error) {
	decoded, isText := textenc.Decode(content)
	if err := bounded.DataYAML(decoded.Text); err != nil {
		if written, isAsWritten := readAsWritten(decoded.Text); isAsWritten {
			return written, nil
		}
		return Baseline{}, err
	}
	var file baselineFile
	err := yaml.Unmarshal([]byte(decoded.Text), &file)
	switch {
	case file.Version > baselineVersion:
		return Baseline{}, fmt.Errorf("the baseline has version %d, which needs a newer qagen", file.Version)
	case strings.Contains("\n"+decoded.Text, "\n<<<<<<<"):
		return Baseline{}, errors.New("the baseline has the marks of an unfinished merge; keep the lines of both sides")
	case err != nil:
		return Baseline{}, fmt.Errorf("the baseline is not valid YAML: %w", err)
	case !isText || file.Version != baselineVersion || file.Gaps.Kind != yaml.MappingNode && file.Gaps.Tag != "!!null":
		return Baseline{}, errors.New(`it is no baseline of gaps: that has "version: 1" and "gaps"`)
	}
	gaps := map[string]string{}
	for pair := range slices.Chunk(file.Gaps.Content, 2) {
		gaps[pair[0].Value] = pair[1].Value
	}
	return Baseline{gaps: gaps}, nil
}

// readAsWritten reads a baseline that is too large for a YAML parser, if its lines have the form that [Baseline.Bytes] gives them.
func readAsWritten(text string) (b Baseline, isAsWritten bool) {
	b.gaps = map[string]string{}
	opening := []string{fmt.Sprint("version: ", baselineVersion), "gaps:"}
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case len(opening) > 0 && line == opening[0]:
			opening = opening[1:]
		default:
			quoted, _ := strconv.QuotedPrefix(line) // Unquote fails for what it then gives.
			gap, badGap := strconv.Unquote(quoted)
			about, badAbout := strconv.Unquote(strings.TrimPrefix(line, quoted+": "))
			if len(opening) > 0 || badGap != nil || badAbout != nil {
				return Baseline{}, false
			}
			b.gaps[gap] = about
		}
	}
	return b, len(opening) == 0
}

// Bytes gives the baseline as YAML, with one sorted line for each gap.
func (b Baseline) Bytes() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "# Gaps that do not fail \"qagen check\".\nversion: %d\ngaps:\n", baselineVersion)
	for _, gap := range slices.Sorted(maps.Keys(b.gaps)) {
		fmt.Fprintf(&text, "  %q: %q\n", gap, b.gaps[gap]) // YAML has all of Go's escapes.
	}
	return text.Bytes()
}

// Len counts the gaps.
func (b Baseline) Len() int { return len(b.gaps) }

// Apply gives a copy of a report in which the findings that the baseline lists
// in full are notes, with a note on the gaps that have closed since.
func (b Baseline) Apply(report Report) Report {
	const closedCode = "closed-gaps"
	report.Findings = slices.DeleteFunc(slices.Clone(report.Findings), func(f Finding) bool { return f.Code == closedCode })
	report.Summary.Known, report.Summary.Errors = 0, 0
	closed := maps.Clone(b.gaps)
	for i := range report.Findings {
		f, listed := &report.Findings[i], 0
		for _, gap := range f.Gaps {
			if _, found := b.gaps[gap]; found {
				listed++
				delete(closed, gap)
			}
		}
		switch {
		case listed > 0 && listed == len(f.Gaps):
			f.Known, f.Severity = true, parse.SeverityNote
			report.Summary.Known++
		case f.Severity == parse.SeverityError:
			report.Summary.Errors++
		}
	}
	if len(closed) > 0 {
		report.Findings = append(report.Findings, Finding{Diagnostic: parse.Diagnostic{
			Severity: parse.SeverityNote, Code: closedCode, Hint: "update the baseline, so that they fail if they come back",
			Message: fmt.Sprintf("the baseline lists %s that the features no longer have", words.Count(len(closed), "gap")),
		}})
	}
	return report
}
