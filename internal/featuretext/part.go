package featuretext

import (
	"slices"
	"strings"
)

// Role says what a part is.
type Role int

// The roles.
const (
	// Header is the Feature line, with its tags and description.
	Header Role = iota
	Background
	// Rule is the Rule line, with its tags and description.
	Rule
	RuleBackground
	// Caption is the comment that stands for a rule, in a file without rules.
	Caption
	Scenario
	// Remark is the comments of a part that has gone.
	Remark
)

// Part is a block of lines, with the comments and blank lines around it. It is not safe for concurrent use.
type Part struct {
	Role Role
	Name string
	// Line is that of the keyword, in the file that was parsed.
	Line int

	lead, tags, body, trail []Line
	// digest is that of the body, or empty until it is asked for.
	digest string
}

// Tags lists the part's own tags, without "@".
func (p *Part) Tags() []string {
	var names []string
	for _, line := range p.tags {
		if line.kind == tagLine {
			for start, end := range line.tagNames() {
				names = append(names, line.text[start:end])
			}
		}
	}
	return names
}

// Digest identifies the part's text, from its keyword on.
func (p *Part) Digest() string {
	if p.digest == "" {
		p.digest = Digest(p.body)
	}
	return p.digest
}

// Seal is the Digest, and then what stands above the keyword, but for the tag id.
// It changes with every edit other than one of layout.
func (p *Part) Seal(id string) string {
	seal := p.Digest()
	for _, tag := range p.Tags() {
		if tag != id {
			seal += " @" + tag
		}
	}
	if slices.ContainsFunc(p.tags, func(line Line) bool { _, comment := line.splitTags(); return comment != "" || line.isComment() }) {
		seal += " #"
	}
	return seal
}

// DigestOf takes the Digest from a Seal.
func DigestOf(seal string) string {
	digest, _, _ := strings.Cut(seal, " ")
	return digest
}

// Length counts the lines from the keyword on.
func (p *Part) Length() int { return len(p.body) }

const (
	printDigits = 4
	mostPrints  = 16
)

// Prints has a few digits for each of the first steps and rows, by which an edited
// scenario is known again.
func (p *Part) Prints() string {
	var prints strings.Builder
	for _, line := range p.body {
		if (line.kind == stepLine || line.kind == exampleLine) && prints.Len() < printDigits*mostPrints {
			prints.WriteString(shortSum(line.plain(), printDigits))
		}
	}
	return prints.String()
}

// SplitPrints gives the digits of each step or row.
func SplitPrints(prints string) []string {
	var each []string
	for ; len(prints) >= printDigits; prints = prints[printDigits:] {
		each = append(each, prints[:printDigits])
	}
	return each
}

// Likeness is the share, from 0 to 1, of two scenarios' Prints that both have.
func Likeness(a, b string) float64 {
	var matched [mostPrints]bool
	shared := 0
	for rest := a; len(rest) >= printDigits; rest = rest[printDigits:] {
		for i := range min(len(b)/printDigits, mostPrints) {
			if !matched[i] && b[i*printDigits:][:printDigits] == rest[:printDigits] {
				matched[i], shared = true, shared+1
				break
			}
		}
	}
	return float64(2*shared*printDigits) / float64(max(len(a)+len(b), 1))
}

// Rows has a digest for each row of an outline. A plain scenario has one empty entry.
func (p *Part) Rows() []string {
	var rows []string
	for _, line := range p.body {
		if line.kind == exampleLine {
			rows = append(rows, shortSum(line.plain(), 6))
		}
	}
	if rows == nil && !slices.ContainsFunc(p.body, func(line Line) bool { return line.table > 0 }) {
		return []string{""}
	}
	return rows
}

// WithRows copies a scenario with only some of its Rows, and without Examples that have none left.
func (p *Part) WithRows(keep []bool) *Part {
	copied, filled, row := *p, map[int]bool{0: true}, 0
	copied.body, copied.digest = nil, ""
	for _, line := range p.body {
		if line.kind == exampleLine {
			if row++; !keep[row-1] {
				continue
			}
			filled[line.table] = true
		}
		copied.body = append(copied.body, line)
	}
	copied.body = slices.DeleteFunc(copied.body, func(line Line) bool { return !filled[line.table] })
	return &copied
}

// WithSuffix copies a part, and adds to its name.
func (p *Part) WithSuffix(suffix string) *Part {
	copied := *p
	copied.Name, copied.body, copied.digest = p.Name+suffix, slices.Clone(p.body), ""
	copied.body[0].text += suffix
	return &copied
}

// Retag replaces the tags for which rename gives another name.
func (p *Part) Retag(rename func(tag string) string) {
	for _, lines := range [][]Line{p.tags, p.body} {
		for i, line := range lines {
			if line.kind != tagLine {
				continue
			}
			renamed, taken := "", 0
			for start, end := range line.tagNames() {
				if name := rename(line.text[start:end]); name != line.text[start:end] {
					renamed, taken = renamed+line.text[taken:start]+name, end
				}
			}
			if taken > 0 {
				lines[i].text, p.digest = renamed+line.text[taken:], ""
			}
		}
	}
}

// AddTag puts a tag on a line of its own, unless the part has it.
func (p *Part) AddTag(tag string) {
	if !slices.Contains(p.Tags(), tag) {
		first := p.body[0].text
		indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
		p.tags = append([]Line{{text: indent + "@" + tag, kind: tagLine}}, p.tags...)
	}
}

// Replace takes the tags and the text of another part, and keeps the comments around this one.
func (p *Part) Replace(with *Part) {
	p.tags = slices.Clone(with.tags)
	p.ReplaceText(with)
}

// ReplaceText is Replace, but keeps the tags.
func (p *Part) ReplaceText(with *Part) {
	p.Role, p.Name, p.body, p.digest = with.Role, with.Name, slices.Clone(with.body), with.digest
}

// Remarks gives what must stay when the part goes, or nil if it has no comment around it.
func (p *Part) Remarks() *Part {
	if !p.HasRemarks() {
		return nil
	}
	return &Part{Role: Remark, lead: p.lead, trail: p.trail}
}

// HasRemarks tells whether there are comments around the part, other than the one that names the language.
func (p *Part) HasRemarks() bool {
	return len(p.trail) > 0 || slices.ContainsFunc(p.lead, func(line Line) bool {
		return line.isComment() && (p.Role != Header || !strings.HasPrefix(line.plain(), "# language:"))
	})
}
