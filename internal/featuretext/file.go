// Package featuretext cuts a feature file into parts that can be moved, replaced
// and put together again, without changing a byte of the others.
package featuretext

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v21"

	"github.com/qagen/qagen/internal/gherkinparse"
)

const byteOrderMark = "\uFEFF"

// File is a feature file. The zero value is an empty one.
type File struct {
	Language string
	Parts    []*Part
	// Tail holds the comments and blank lines after the last part.
	Tail []Line

	marked, crlf, unterminated bool
}

// Parse locates the parts with the official parser, and fails where that does.
func Parse(content []byte) (*File, error) {
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	f := &File{marked: marked, crlf: 2*strings.Count(text, "\r\n") > strings.Count(text, "\n"), unterminated: text != "" && !strings.HasSuffix(text, "\n")}
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.Lines(text) {
		if len(raw) >= bufio.MaxScanTokenSize { // The official parser, and so a runner, cannot read it.
			return nil, errors.New("a line is too long")
		}
		line := Line{text: strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")}
		if end := raw[len(line.text):]; end != f.lineEnd() {
			line.end = end
		}
		lines = append(lines, line)
	}
	document, err := gherkinparse.Document(text)
	if err != nil {
		return nil, err
	}
	c := cutter{lines: lines}
	if document.Feature != nil {
		f.Language = document.Feature.Language
		c.feature(document.Feature)
	}
	f.Parts, f.Tail = c.cut()
	return f, nil
}

func (f *File) lineEnd() string {
	if f.crlf {
		return "\r\n"
	}
	return "\n"
}

// Bytes puts the file together. Lines from another file get this one's line ending.
func (f *File) Bytes() []byte {
	var text bytes.Buffer
	if f.marked {
		text.WriteString(byteOrderMark)
	}
	left, size := 0, 0
	for line := range f.lines {
		left, size = left+1, size+len(line.text)+len(f.lineEnd())
	}
	text.Grow(size)
	for line := range f.lines {
		text.WriteString(line.text)
		switch left--; {
		case left == 0 && f.unterminated && line.end != "\n" && line.end != "\r\n":
			text.WriteString(line.end)
		case line.end == "\r":
			text.WriteString("\r\n")
		default:
			text.WriteString(cmp.Or(line.end, f.lineEnd()))
		}
	}
	return text.Bytes()
}

// lines goes through all lines in order.
func (f *File) lines(yield func(Line) bool) {
	each := func(lines []Line) bool {
		return !slices.ContainsFunc(lines, func(line Line) bool { return !yield(line) })
	}
	for _, part := range f.Parts {
		if !each(part.lead) || !each(part.tags) || !each(part.body) || !each(part.trail) {
			return
		}
	}
	each(f.Tail)
}

// SplitCaptions makes parts of the comments that stand for a rule, before the first
// real one. Given some comment lines, length says how many at their start are one.
func (f *File) SplitCaptions(length func(comments []Line) int) {
	var parts []*Part
	split := func(lines []Line) []Line {
		for i := 0; i < len(lines); i++ {
			end := i
			for end < len(lines) && lines[end].isComment() {
				end++
			}
			if end == i {
				continue
			}
			if n := length(lines[i:end]); n > 0 {
				parts = append(parts, &Part{Role: Caption, lead: lines[:i:i], body: lines[i : i+n : i+n]})
				lines, i = lines[i+n:], -1
			}
		}
		return lines
	}
	inRule := false
	for _, part := range f.Parts {
		if !inRule && part.Role != Header {
			part.lead = split(part.lead)
		}
		parts, inRule = append(parts, part), inRule || part.Role == Rule
	}
	if !inRule && len(parts) > 0 {
		f.Tail = split(f.Tail)
	}
	f.Parts = parts
}

// cutter marks the lines of a file, and notes where each part starts.
type cutter struct {
	lines  []Line
	parts  []*Part
	starts []int
}

func (c *cutter) feature(feature *messages.Feature) {
	c.open(Header, feature.Name, feature.Location, feature.Tags)
	for _, child := range feature.Children {
		c.child(Background, child.Background, child.Scenario)
		if rule := child.Rule; rule != nil {
			c.open(Rule, rule.Name, rule.Location, rule.Tags)
			for _, inner := range rule.Children {
				c.child(RuleBackground, inner.Background, inner.Scenario)
			}
		}
	}
}

func (c *cutter) child(role Role, background *messages.Background, scenario *messages.Scenario) {
	if background != nil {
		c.open(role, background.Name, background.Location, nil)
		c.steps(background.Steps)
	}
	if scenario == nil {
		return
	}
	c.open(Scenario, scenario.Name, scenario.Location, scenario.Tags)
	c.steps(scenario.Steps)
	for i, examples := range scenario.Examples {
		start := c.markTags(examples.Location, examples.Tags)
		for start > 0 && c.lines[start-1].isBlank() {
			start--
		}
		end := int(examples.Location.Line)
		if examples.TableHeader != nil {
			end = int(examples.TableHeader.Location.Line)
			c.lines[end-1].kind = cellLine
		}
		for _, row := range examples.TableBody {
			end = int(row.Location.Line)
			c.lines[end-1].kind = exampleLine
		}
		for k := start; k < end; k++ {
			c.lines[k].table = i + 1
		}
	}
}

func (c *cutter) open(role Role, name string, at *messages.Location, tags []*messages.Tag) {
	c.parts = append(c.parts, &Part{Role: role, Name: name, Line: int(at.Line)})
	c.starts = append(c.starts, c.markTags(at, tags))
}

// markTags gives the index of the first line, be it the keyword's or a tag's.
func (c *cutter) markTags(keyword *messages.Location, tags []*messages.Tag) int {
	start := int(keyword.Line) - 1
	for _, tag := range tags {
		at := int(tag.Location.Line) - 1
		c.lines[at].kind, start = tagLine, min(start, at)
	}
	return start
}

func (c *cutter) steps(steps []*messages.Step) {
	for _, step := range steps {
		c.lines[step.Location.Line-1].kind = stepLine
		if step.DataTable != nil {
			for _, row := range step.DataTable.Rows {
				c.lines[row.Location.Line-1].kind = cellLine
			}
		}
		if doc := step.DocString; doc != nil {
			indent := int(doc.Location.Column) - 1
			for i := int(doc.Location.Line); i < len(c.lines) && !strings.HasPrefix(strings.TrimSpace(c.lines[i].text), doc.Delimiter); i++ {
				c.lines[i].kind, c.lines[i].indent = docLine, indent
			}
		}
	}
}

func (c *cutter) cut() (parts []*Part, tail []Line) {
	taken := 0
	for i, part := range c.parts {
		next := len(c.lines)
		if i+1 < len(c.parts) {
			next = c.starts[i+1]
		}
		end := next
		for c.lines[end-1].isBlank() || c.lines[end-1].isComment() {
			end--
		}
		// Comments that touch this part stay with it, unless they also touch the next.
		trailEnd := end
		for trailEnd < next && c.lines[trailEnd].isComment() {
			trailEnd++
		}
		if trailEnd == next && i+1 < len(c.parts) {
			trailEnd = end
		}
		part.lead, part.tags = slices.Clip(c.lines[taken:c.starts[i]]), slices.Clip(c.lines[c.starts[i]:part.Line-1])
		part.body, part.trail, taken = slices.Clip(c.lines[part.Line-1:end]), slices.Clip(c.lines[end:trailEnd]), trailEnd
	}
	return c.parts, c.lines[taken:]
}
