package mdblocks

import (
	"regexp"
	"strings"
)

var (
	frontMatterKey = regexp.MustCompile(`^([\w-]+)\s*[:=]\s*(.*)$`)
	fence          = regexp.MustCompile("^[\\s>]*(```+|~~~+)([^`]*)$")
	typedBullet    = regexp.MustCompile(`^([ \t>]*)[•◦▪▫●○■□‣⁃∙·–—−➢➤►▶✓✔](?:[ \t])`)
	linkDefinition = regexp.MustCompile(`^ {0,3}\[[^\]]+\]:\s*(?:<?https?:|[#./]|<>)`)
	tagsOnly       = regexp.MustCompile(`(?i)^\s*(?:</?(?:details|summary|div|p|br|hr|img|a|center|span|section|picture|source|figure)\b[^<>]*>\s*)+$`)
	htmlHeading    = regexp.MustCompile(`(?i)^\s*<h([1-6])[^<>]*>(.*)</h[1-6]>\s*$`)
	summary        = regexp.MustCompile(`(?i)^\s*(?:<details[^<>]*>\s*)?<summary[^<>]*>(.*)</summary>\s*$`)
	tightHeading   = regexp.MustCompile(`^(#{2,6})(\pL)`)
	tableDelimiter = regexp.MustCompile(`^[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*$`)
)

// prepare blanks front matter and comments, and respells what people type for
// Markdown's own marks. Every line keeps its number. The title is the front
// matter's.
func prepare(source string) (prepared, title string) {
	lines := strings.Split(source, "\n")
	title = blankFrontMatter(lines)
	openFence, inComment := "", false
	lastCommentEnd := -1
	for i, line := range lines {
		if strings.Contains(line, "-->") {
			lastCommentEnd = i
		}
	}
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
		lines[i] = respell(line)
		if i > 0 && strings.Contains(line, "-|") || i > 0 && strings.Contains(line, "- |") {
			lines[i] = matchHeader(lines[i], lines[i-1])
		}
	}
	return strings.Join(lines, "\n"), title
}

func fenceMark(line string) []string {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return nil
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
		if pair := frontMatterKey.FindStringSubmatch(lines[end]); pair != nil && pair[1] == "title" {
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
	case trimmed[0] == '[' && linkDefinition.MatchString(line):
		return ""
	case trimmed[0] == '#':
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
