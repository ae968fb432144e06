package pdflayout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	leaderAndPage  = regexp.MustCompile(`(?:(?:[._·…‥・-] ?){4,}|…{2,}) ?(\d{1,4}|[ivx]{1,6})$`)
	contentsTitles = strings.Fields("contents content tableofcontents tableofcontent index listoffigures listoftables tableoffigures " +
		"inhalt inhaltsverzeichnis sommaire tabledesmatières índice indice contenido contenidos tabladecontenido " +
		"tabladecontenidos sumário conteúdo содержание оглавление 目次 目录")
)

// removeContents takes away tables of contents, whose entries would be taken for
// headings and, where headings are statements, for criteria.
func removeContents(flow []element, pages int) []element {
	lastSeen := map[string]int{}
	for i, e := range flow {
		if e.line != nil {
			lastSeen[fold(e.line.text)] = i
		}
	}
	var result []element
	for i := 0; i < len(flow); i++ {
		titled := flow[i].line != nil && len(flow[i].line.text) < 40 && slices.Contains(contentsTitles, fold(flow[i].line.text))
		from := i
		if titled {
			from++
		}
		run := contentsRun(flow[from:], pages, func(title string, at int) bool { return title != "" && lastSeen[title] > from+at }, titled)
		switch {
		case run.isContents(titled):
			i = from + run.length - 1
		case titled || run.length == 0:
			result = append(result, flow[i])
		default:
			result, i = append(result, flow[i:i+run.length]...), i+run.length-1
		}
	}
	return result
}

// entries is a run of lines that each end in a page number or name a later line.
type entries struct {
	length, count int
	// recurring titles stand again further on, and rising pages are in order.
	recurring, rising int
}

func (e entries) isContents(titled bool) bool {
	if titled {
		return e.count >= 2
	}
	return e.count >= 3 && e.recurring*2 >= e.count && e.rising*10 >= e.count*8
}

func contentsRun(flow []element, pages int, recurs func(title string, at int) bool, titled bool) entries {
	// A long title wraps, and only its last line has the page.
	const wrappedLines = 2
	var run entries
	lastPage, seen := 0, map[string]bool{}
	for i, e := range flow {
		if e.line == nil || i-run.length > wrappedLines || i > 0 && run.length == 0 && !titled {
			break
		}
		title, page, paged := contentsEntry(e.line)
		if !paged && seen[title] {
			break // The first heading itself.
		}
		recurring := recurs(title, i)
		if paged && page <= 2*pages+20 || titled && lastPage == 0 && recurring && i == run.length && e.page() <= flow[0].page()+1 {
			run.length, run.count, seen[title] = i+1, run.count+1, true
			if recurring {
				run.recurring++
			}
			if page >= lastPage {
				run.rising++
			}
			lastPage = page
		} else if endsSentence(e.line.text) {
			break
		}
	}
	return run
}

// contentsEntry gives a line's folded title, and its page if it ends in one. A
// Roman page number counts as 0.
func contentsEntry(l *line) (title string, page int, paged bool) {
	if !strings.ContainsRune("0123456789ivx", lastRune(l.text)) {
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
