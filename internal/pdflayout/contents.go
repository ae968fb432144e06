package pdflayout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

var (
	leaderAndPage  = lazy.Regexp(`(?:(?:[._·…‥・-] ?){4,}|…{2,}) ?(\d{1,4}|[ivx]{1,6})$`)
	bareLeader     = lazy.Regexp(`(?:\. ?){12}|^[. ]+$|^\d{1,4}$`)
	contentsTitles = strings.Fields("contents content tableofcontents tableofcontent index listoffigures listoftables tableoffigures " +
		"inhalt inhaltsverzeichnis sommaire tabledesmatières índice indice contenido contenidos tabladecontenido " +
		"tabladecontenidos sumário conteúdo содержание оглавление 目次 目录")
)

// removeContents takes away tables of contents, whose entries would be taken for
// headings and, where headings are statements, for criteria.
func removeContents(flow []element, pages int) []element {
	c := contents{flow: flow, pages: pages, lastSeen: map[string]int{}}
	for i, e := range flow {
		if e.line != nil {
			c.lastSeen[fold(e.line.text)] = i
		}
	}
	var result []element
	for i := 0; i < len(flow); {
		if l := flow[i].line; l != nil && len(l.text) < 40 && slices.Contains(contentsTitles, fold(l.text)) {
			if run := c.entriesFrom(i+1, true); run.count >= 2 {
				i += 1 + run.length
				continue
			}
		}
		run := c.entriesFrom(i, false)
		length := max(run.length, 1)
		if !run.isContents() {
			result = append(result, flow[i:i+length]...)
		}
		i += length
	}
	return result
}

type contents struct {
	flow  []element
	pages int
	// lastSeen gives the index of the last line that has a folded text.
	lastSeen map[string]int
}

// entries is a run of lines that each end in a page number or name a later line.
type entries struct {
	length, count int
	// recurring titles stand again further on, spread ones apart from that of the
	// entry before, and rising pages are in order.
	recurring, spread, rising int
	// nested is true where an entry has a number such as 2.1.
	nested bool
	page   int
}

// isContents judges a run that has no title.
func (e entries) isContents() bool {
	if e.page == 0 {
		return e.count >= 5 && e.nested && e.spread*2 >= e.count
	}
	return e.count >= 3 && e.recurring*2 >= e.count && e.rising*10 >= e.count*8
}

func (c contents) entriesFrom(start int, titled bool) entries {
	// A long title wraps, and only its last line has the page.
	const wrappedLines = 2
	var run entries
	seen, previous := map[string]bool{}, 0
	for i, e := range c.flow[start:] {
		if e.line == nil || i-run.length > wrappedLines || i > 0 && run.length == 0 && !titled {
			break
		}
		l := e.line
		title, page, paged := contentsEntry(l)
		kind, later := readMarker(l).kind, c.lastSeen[title]
		recurs := title != "" && later > start+i
		numbered, name := kind != noMarker && kind != bulletMarker, strings.TrimRight(strings.ToLower(l.text), ".: ")
		switch {
		case !paged && seen[name] && title != "" && (!recurs || !near(l.size, c.flow[start].line.size, 0.2)):
			return run // The first heading itself.
		case paged && page <= 2*c.pages+20:
		case titled && (bareLeader.MatchString(l.text) || kind != noMarker && run.page > 0 && i == run.length && unicode.IsDigit(runes.Last(l.text))):
			page = run.page
		case run.page == 0 && recurs && (numbered && titled || i == run.length && !runes.EndsSentence(l.text)) && e.page() <= c.flow[start].page()+1 &&
			(titled || sectionNumber.MatchString(l.text) && strings.EqualFold(c.flow[later].line.text, l.text)):
		case runes.EndsSentence(l.text) && kind != sectionMarker:
			return run
		default:
			continue
		}
		run.length, run.count, run.nested, seen[name] = i+1, run.count+1, run.nested || kind == sectionMarker, true
		if recurs {
			run.recurring++
		}
		if later > previous+1 {
			run.spread++
		}
		if page >= run.page {
			run.rising++
		}
		run.page, previous = page, later
	}
	return run
}

// contentsEntry gives a line's folded title, and its page if it ends in one. A
// Roman page number counts as 0.
func contentsEntry(l *line) (title string, page int, paged bool) {
	if !strings.ContainsRune("0123456789ivx", runes.Last(l.text)) {
		return fold(l.text), 0, false
	}
	if parts := leaderAndPage.FindStringSubmatch(l.text); parts != nil {
		page, _ = strconv.Atoi(parts[1])
		return fold(strings.TrimSuffix(l.text, parts[0])), page, true
	}
	last := len(l.words) - 1
	page, err := strconv.Atoi(l.words[last].text)
	if last == 0 || err != nil && strings.Trim(l.words[last].text, "ivx") != "" || l.gapBefore(last) < 1.5*l.size {
		return fold(l.text), 0, false
	}
	return fold(l.part(0, last).text), page, true
}
