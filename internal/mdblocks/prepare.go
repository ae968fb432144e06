package mdblocks

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	frontMatterKey = lazy.Regexp(`^([\w-]+)\s*[:=]\s*(.*)$`)
	fence          = lazy.Regexp("^[\\s>]*(```+|~~~+)([^`]*)$")
	// itemFence opens a code block on a list marker's line.
	itemFence      = lazy.Regexp("^\\s*(?:[-*+]|\\d+[.)])\\s+(```+|~~~+)(\\w+)\\s*$")
	typedBullet    = lazy.Regexp(`^([ \t>]*)[•◦▪▫●○■□‣⁃∙·–—−➢➤►▶✓✔](?:[ \t])`)
	linkDefinition = lazy.Regexp(`^ {0,3}\[[^\]]+\]:\s*(?:<?https?:|[#./]|<>)`)
	footnote       = lazy.Regexp(`^ {0,3}\[\^([^\]\s]+)\]:`)
	tagsOnly       = lazy.Regexp(`(?i)^\s*(?:</?(?:details|summary|div|p|br|hr|img|a|center|span|section|picture|source|figure)\b[^<>]*>\s*)+$`)
	htmlHeading    = lazy.Regexp(`(?i)^\s*<h([1-6])[^<>]*>(.*)</h[1-6]>\s*$`)
	summary        = lazy.Regexp(`(?i)^\s*(?:<details[^<>]*>\s*)?<summary[^<>]*>(.*)</summary>\s*$`)
	tightHeading   = lazy.Regexp(`^(#{2,6})(\pL)`)
	tableDelimiter = lazy.Regexp(`^[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*$`)
)

// prepared is text that is ready for goldmark. Every line has kept its number.
type prepared struct {
	text string
	// title is the front matter's.
	title string
	// tables holds the HTML tables by line. A rule stands in for each in text.
	tables map[int]blocks.Block
}

// prepare takes out front matter, comments and HTML tables, and respells what
// people type for Markdown's own marks.
func prepare(source string) prepared {
	lines := strings.Split(source, "\n")
	result := prepared{title: blankFrontMatter(lines), tables: map[int]blocks.Block{}}
	openFence, inComment := "", false
	lastCommentEnd := lastIndex(lines, func(line string) bool { return strings.Contains(line, "-->") })
	lastTableEnd := lastIndex(lines, closesHTMLTable)
	footnoteMarks := footnoteRemover(lines)
	for i, line := range lines {
		if mark := fenceMark(line); mark != nil && !inComment {
			if openFence == "" {
				openFence = mark[1]
			} else if strings.HasPrefix(mark[1], openFence) && strings.TrimSpace(mark[2]) == "" {
				openFence = ""
			}
			continue
		}
		if openFence != "" {
			continue
		}
		if i <= lastCommentEnd {
			line, inComment = withoutComment(line, inComment)
		}
		if i <= lastTableEnd && opensHTMLTable(line) {
			table, used := htmlTable(lines[i:], i+1)
			clear(lines[i : i+used])
			lines[i], result.tables[i+1] = "***", table
			continue
		}
		lines[i] = footnoteMarks.Replace(respell(line))
		if i > 0 && strings.Contains(line, "-|") || i > 0 && strings.Contains(line, "- |") {
			lines[i] = matchHeader(lines[i], lines[i-1])
		}
	}
	result.text = strings.Join(lines, "\n")
	return result
}

// footnoteRemover takes out only the marks of footnotes that are defined, since
// [^a-z] may be part of a pattern.
func footnoteRemover(lines []string) *strings.Replacer {
	var pairs []string
	for _, line := range lines {
		if !strings.Contains(line, "[^") {
			continue
		}
		if parts := footnote.FindStringSubmatch(line); parts != nil {
			pairs = append(pairs, "[^"+parts[1]+"]", "")
		}
	}
	return strings.NewReplacer(pairs...)
}

func lastIndex(lines []string, matches func(string) bool) int {
	for i, line := range slices.Backward(lines) {
		if matches(line) {
			return i
		}
	}
	return -1
}

func fenceMark(line string) []string {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return nil
	}
	if mark := itemFence.FindStringSubmatch(line); mark != nil {
		return mark
	}
	return fence.FindStringSubmatch(line)
}

func blankFrontMatter(lines []string) (title string) {
	start := 0
	for start < len(lines)-1 && strings.TrimSpace(lines[start]) == "" {
		start++
	}
	mark := strings.TrimSpace(lines[start])
	if mark != "---" && mark != "+++" || start+2 >= len(lines) || !frontMatterKey.MatchString(lines[start+1]) {
		return ""
	}
	for end := start + 1; end < len(lines); end++ {
		if strings.TrimSpace(lines[end]) == mark {
			clear(lines[:end+1])
			return title
		}
		if pair := frontMatterKey.FindStringSubmatch(lines[end]); pair != nil && pair[1] == "title" && strings.Trim(pair[2], "|>+- ") != "" {
			title = strings.Trim(pair[2], `"' `)
		}
	}
	return ""
}

// withoutComment removes a comment that starts or ends its line. One in the
// middle of a sentence is what the sentence is about.
func withoutComment(line string, inComment bool) (string, bool) {
	before, rest := "", line
	if !inComment {
		var found bool
		if before, rest, found = strings.Cut(line, "<!--"); !found {
			return line, false
		}
		if strings.TrimSpace(before) != "" && !strings.HasSuffix(strings.TrimSpace(rest), "-->") {
			return line, false
		}
	}
	_, after, closed := strings.Cut(rest, "-->")
	return strings.TrimRight(before, " ") + after, !closed
}

func respell(line string) string {
	switch trimmed := strings.TrimLeft(line, " \t>"); {
	case trimmed == "":
		return line
	case trimmed[0] == '[' && footnote.MatchString(line):
		return footnote.ReplaceAllString(line, "Note:")
	case trimmed[0] == '[' && linkDefinition.MatchString(line):
		return ""
	case trimmed[0] == '#' && !strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
		return tightHeading.ReplaceAllString(line, "$1 $2")
	case trimmed[0] == '<':
		if parts := htmlHeading.FindStringSubmatch(line); parts != nil {
			return strings.Repeat("#", int(parts[1][0]-'0')) + " " + parts[2]
		}
		if tagsOnly.MatchString(line) {
			return ""
		}
		return summary.ReplaceAllString(line, "**$1**")
	case trimmed[0] >= 0x80:
		return typedBullet.ReplaceAllString(line, "$1- ")
	}
	return line
}

// matchHeader mends a delimiter row that is not as wide as its header, which
// some renderers accept.
func matchHeader(line, header string) string {
	if !tableDelimiter.MatchString(line) || !strings.Contains(header, "|") {
		return line
	}
	cells := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(header), "|"), "|")
	width := strings.Count(cells, "|") - strings.Count(cells, `\|`) + 1
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))] + "|" + strings.Repeat("-|", width)
}
