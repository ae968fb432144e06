package docx

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/lazy"
)

// withoutTypedContents drops a table of contents that was typed: a run of lines
// that end in a tab and a page number. A list of values looks the same, so the
// numbers must never fall, and some of the names must come again as headings.
func withoutTypedContents(entries []entry) []entry {
	const fewest = 3
	for start := 0; start < len(entries); start++ {
		end, page := start, 0
		for ; end < len(entries) && entries[end].endsInTab && pageOf(entries[end]) >= max(page, 1); end++ {
			page = pageOf(entries[end])
		}
		if end-start >= fewest {
			if !slices.ContainsFunc(entries[start:min(end, start+10)], func(line entry) bool { return comesAgain(line, entries[end:]) }) {
				return entries
			}
			entries[start] = entry{level: notHeading, startsPage: true}
			return slices.Delete(entries, start+1, end)
		}
	}
	return entries
}

var pageNumber = lazy.Regexp(`\d{1,4}$`)

func pageOf(e entry) int {
	page, _ := strconv.Atoi(pageNumber.FindString(compose.Words(e.lines))) // No number gives 0.
	return page
}

func comesAgain(line entry, later []entry) bool {
	wanted := line.name()
	return slices.ContainsFunc(later, func(e entry) bool { return len(e.lines) == 1 && e.name() == wanted })
}

// name is the text without case, section number, leader and page number.
func (e entry) name() string {
	return strings.ToLower(strings.Trim(compose.Words(e.lines), "0123456789.:-_… "))
}

// withoutListedContents drops a table of contents that has no page numbers: the
// names from its heading to where the first of them comes again.
func withoutListedContents(entries []entry) []entry {
	start := slices.IndexFunc(entries, func(e entry) bool { return e.name() == "table of contents" || e.name() == "contents" })
	for end := start + 2; start >= 0 && end < len(entries); end++ {
		if name := entries[end].name(); name != "" && name == entries[start+1].name() {
			entries[start] = entry{level: notHeading, startsPage: true}
			return slices.Delete(entries, start+1, end)
		} else if name == "" || !isName([]blocks.Line{blocks.PlainLine(name, blocks.Position{})}) {
			break
		}
	}
	return entries
}

// withoutCover leaves only the title of a first page that holds a few names.
func withoutCover(entries []entry) []entry {
	const mostLines, mostWords = 40, 20
	end := slices.IndexFunc(entries[min(len(entries), 1):], func(e entry) bool { return e.startsPage }) + 1
	if end == 0 || end > mostLines {
		return entries
	}
	cover := entries[:end]
	var title entry
	var tables []entry
	for _, e := range cover {
		text := compose.Words(e.lines)
		isSentence := strings.HasSuffix(text, ".") && strings.Count(text, " ") > 3
		if e.marker != nil && !e.marker.blank || isSentence || strings.Count(text, " ") > mostWords*len(e.lines) || extract.Demands(text) || extract.MarksCriteria(text) {
			return entries
		}
		switch {
		case len(e.lines) == 0:
			tables = append(tables, e)
		case !strings.ContainsFunc(text, unicode.IsLetter):
		case title.lines == nil || e.level == compose.TitleLevel && title.level != compose.TitleLevel:
			title = e
		}
	}
	// A heading above a table is the start of the document itself.
	if title.lines == nil || slices.ContainsFunc(tables, func(e entry) bool { return len(e.ready) > 0 }) &&
		slices.ContainsFunc(cover, func(e entry) bool { return len(e.lines) > 0 && e.level > compose.TitleLevel }) {
		return entries
	}
	title.level, title.lines = compose.TitleLevel, []blocks.Line{title.lines[0]}
	return slices.Concat([]entry{title}, tables, entries[end:])
}
