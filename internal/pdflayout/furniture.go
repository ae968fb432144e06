package pdflayout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

const (
	// edgeZone is the share of a page's height in which a header or footer lies.
	edgeZone = 0.16
	// marginZone is the share that the body seldom reaches.
	marginZone = 0.085
	// edgeLines is the most lines that one has.
	edgeLines = 6
)

var (
	digits     = lazy.Regexp(`\d+`)
	pageNumber = lazy.Regexp(`(?i)^[-–—\[( ]*(?:(?:p ?a ?g ?e|p\.|pg\.?|seite|p[áa]g(?:ina|\.)|стр\.?|страница|第) ?\|? ?)?` +
		`(\d{1,4}|[ivx]{1,6})(?: ?(?:/|of|von|de|sur|из) ?\d{1,4})?(?: ?(?:\| ?p ?a ?g ?e|页|ページ))?[-–—\]) ]*$`)
	// printStamp is the footer that a browser adds: an address and a page count.
	printStamp = lazy.Regexp(`^(?:file|https?)://\S+ \d+/\d+$`)
)

// edgeLine is a line near the top or the bottom of a page.
type edgeLine struct {
	*line
	sheet *sheet
	// depth is the distance from that edge.
	depth float64
	// apart is true where a gap parts it from the next line inward.
	apart bool
}

// removeFurniture takes away running headers, footers and page numbers.
func removeFurniture(sheets []*sheet, bodySize float64) {
	for _, top := range []bool{true, false} {
		var edges [][]edgeLine
		alike := map[string][]edgeLine{}
		for _, s := range sheets {
			edge := s.edge(top)
			edges = append(edges, edge)
			for _, l := range edge {
				alike[l.pattern()] = append(alike[l.pattern()], l)
			}
		}
		for i, edge := range edges {
			count := 0
			for k, l := range edge {
				if !l.isPageNumber() && !l.runs(alike[l.pattern()], len(sheets), bodySize) && (k > 0 || !l.isRunningTitle(edges, i, bodySize)) {
					break
				}
				if l.apart || l.isPageNumber() {
					count = k + 1
				}
			}
			sheets[i].remove(edge[:count])
		}
	}
	for _, s := range sheets {
		if foot := s.edge(false); len(foot) > 0 && printStamp.MatchString(foot[0].text) {
			var head []edgeLine
			if len(sheets) == 1 {
				head = s.edge(true)
			}
			s.remove(foot[:1])
			if len(head) > 0 && near(head[0].size, foot[0].size, 0.1) {
				s.remove(head[:1])
			}
		}
	}
}

// edge gives the lines at one edge, outermost first. It stops at a table that
// reaches into the body, whose header row repeats like a running header.
func (s *sheet) edge(top bool) []edgeLine {
	lines := makeLines(s.words, nil)
	depth := func(y float64) float64 { return y }
	if !top {
		slices.Reverse(lines)
		depth = func(y float64) float64 { return s.height - y }
	}
	inTable := func(l *line) bool {
		return slices.ContainsFunc(s.grids, func(g *grid) bool {
			return g.contains(l.words[0].centre()) && max(depth(g.Top), depth(g.Bottom)) > 1.2*edgeZone*s.height
		})
	}
	var edge []edgeLine
	for i, l := range lines[:min(len(lines), edgeLines)] {
		if inTable(l) || depth(l.baseline) > edgeZone*s.height {
			break
		}
		apart := true
		if i+1 < len(lines) {
			next := lines[i+1]
			gap := (depth(next.baseline) - depth(l.baseline)) / l.size
			unlike := !near(l.size, next.size, 0.3) || l.all(blocks.Bold) != next.all(blocks.Bold) || inTable(next)
			apart = gap > 2.2 || depth(l.baseline) < marginZone*s.height && (gap > 1.5 || gap > 1 && unlike)
			if top && gap < 3 && l.headsColumnsOf(next) && !inTable(next) {
				break
			}
		}
		edge = append(edge, edgeLine{line: l, sheet: s, depth: depth(l.baseline), apart: apart})
	}
	return edge
}

// headsColumnsOf is true for the header row of a table without rules.
func (l *line) headsColumnsOf(next *line) bool {
	gaps := l.gaps()
	return l.all(blocks.Bold) && near(l.size, next.size, 0.3) && !digits.MatchString(l.text) &&
		slices.ContainsFunc(gaps, func(g gutter) bool { return g.right-g.left > l.size }) && (band{lines: []*line{next}}).narrow(gaps) != nil
}

func (s *sheet) remove(lines []edgeLine) {
	for _, l := range lines {
		gone := map[word]bool{}
		for _, w := range l.words {
			gone[w] = true
		}
		s.words = slices.DeleteFunc(s.words, func(w word) bool { return gone[w] })
	}
}

// pattern is the text without its numbers, and without the order of its parts,
// which facing pages mirror.
func (l edgeLine) pattern() string {
	fields := strings.Fields(digits.ReplaceAllString(l.text, " "))
	fields = slices.DeleteFunc(fields, func(field string) bool { return strings.Trim(field, "ivx") == "" })
	slices.Sort(fields)
	return strings.Join(fields, " ")
}

func (l edgeLine) isPageNumber() bool {
	parts := pageNumber.FindStringSubmatch(l.text)
	if parts == nil {
		return false
	}
	// A bare number may be the end of a sentence, which stands close to it.
	number, _ := strconv.Atoi(parts[1])
	return l.apart || number == l.sheet.number || parts[1] != l.text
}

// runs is true for a line that nearby pages repeat at the same height, with the
// same numbers but for the page's.
func (l edgeLine) runs(alike []edgeLine, pages int, bodySize float64) bool {
	const reach = 4
	from, _ := slices.BinarySearchFunc(alike, l.sheet.number-reach, func(other edgeLine, page int) int { return other.sheet.number - page })
	repeats := 0
	for _, other := range alike[from:] {
		distance := other.sheet.number - l.sheet.number
		if distance > reach {
			break
		}
		if distance == 0 || !near(other.depth, l.depth, 3) {
			continue
		}
		// "Story 1" and "Story 2" may each head a page.
		isHeading := l.size > 1.15*bodySize || l.all(blocks.Bold) && l.size >= bodySize && len(l.cuts()) == 0 && l.depth > marginZone*l.sheet.height
		if other.text == l.text || !isHeading && differsByPage(l.text, other.text, distance) {
			repeats++
		}
	}
	if l.depth > marginZone*l.sheet.height {
		// Deep in the page, the header row of an unruled table repeats too.
		return repeats >= min(2, pages-1) && repeats > 0 && readMarker(l.line).kind != bulletMarker && (len(alike)*10 >= pages*7 || l.size < 0.95*bodySize && len(l.cuts()) < 2)
	}
	return repeats > 0
}

func differsByPage(a, b string, distance int) bool {
	others := digits.FindAllString(b, -1)
	for _, text := range digits.FindAllString(a, -1) {
		number, _ := strconv.Atoi(text)
		if !slices.Contains(others, text) && !slices.Contains(others, strconv.Itoa(number+distance)) {
			return false
		}
	}
	return true
}

// isRunningTitle is true for a header that names the current section beside
// something that runs: the page's number, or the same words on each page.
func (l edgeLine) isRunningTitle(edges [][]edgeLine, page int, bodySize float64) bool {
	number, numbered := l.folio()
	fixed := l.ends()
	matches := 0
	for other := max(0, page-2); other < min(len(edges), page+3); other++ {
		if other == page || len(edges[other]) == 0 || !near(edges[other][0].depth, l.depth, 1) {
			continue
		}
		theirs, found := edges[other][0].folio()
		ends := edges[other][0].ends()
		if numbered && found && theirs-number == other-page || fixed[0] != "" && (ends[0] == fixed[0] || ends[1] == fixed[1]) {
			matches++
		}
	}
	return matches >= 2 && l.size <= 1.15*bodySize
}

// ends gives the texts at the left and right of a line that lies in the margin
// and has one wide gap, or else none.
func (l edgeLine) ends() (texts [2]string) {
	for i := 1; i < len(l.words) && l.depth < marginZone*l.sheet.height; i++ {
		if l.gapBefore(i) > 8*l.size {
			return [2]string{l.part(0, i).text, l.part(i, len(l.words)).text}
		}
	}
	return texts
}

// folio gives a number that stands far from the rest of the line, at either end.
func (l edgeLine) folio() (int, bool) {
	last := len(l.words) - 1
	if last == 0 {
		return 0, false
	}
	if number, err := strconv.Atoi(l.words[last].text); err == nil && l.gapBefore(last) > 4*l.size {
		return number, true
	}
	number, err := strconv.Atoi(l.words[0].text)
	return number, err == nil && l.gapBefore(1) > 8*l.size
}
