package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

type nodeKind uint8

const (
	paragraphNode nodeKind = iota
	itemNode
	sectionNode
	tableNode
	codeNode
	ruleNode
)

// node is a part of the outline. Its children are a section's content, an item's
// nested blocks, or the list or table that a paragraph introduces.
type node struct {
	kind     nodeKind
	lines    []line
	at       blocks.Position
	children []*node
	// number and checkbox belong to an item.
	number   string
	checkbox bool
	// level, heading and numbered belong to a section.
	numbered bool
	level    int
	heading  heading
	// block is the source of a table or of code.
	block *blocks.Block
	// verbatim is true for a line of Gherkin, which is one step whatever it holds.
	verbatim bool
	// story is set where the lines are the fields of one.
	story *Story
	// tags belong to a scenario of a Gherkin block.
	tags []string
}

func (n *node) text() string { return join(n.lines).text }

func (n *node) isText() bool {
	return (n.kind == paragraphNode || n.kind == itemNode) && len(n.lines) > 0
}

func (n *node) struck() bool { return len(n.lines) > 0 && n.lines[0].struck }

// withFirstLine gives a copy that starts with first, or without it if it is empty.
func (n *node) withFirstLine(first line) *node {
	changed := *n
	changed.lines = n.lines[1:]
	if first.text != "" {
		changed.lines = append([]line{first}, changed.lines...)
	}
	return &changed
}

var (
	typedMarker = lazy.Regexp(`^(?:[•◦▪▫●○■□‣⁃∙·・➢➤►▶✓✔☐☑✅❌]\x{fe0f}?\s*|[-*+–—]\s+(?:\[[ xX]\]\s+)?|\[[ xX]\]\s+|` +
		`(\d{1,3}(?:\.\d{1,3})+)[.)]?\s+|\(?(\d{1,3}|[a-z]|[ivx]{2,4})\)\s+|(\d{1,3}|[a-z])\.\s+|[（]?(\d{1,3})[、．）]\s*)`)
	// hastyMarker is "1- The", "1.The" or "-The", and not "2-factor" or "-v".
	hastyMarker = lazy.Regexp(`^((\d{1,2}) ?[-–] +)\pL|^((?:(\d{1,2})[.)-]|[-–])) ?\p{Lu}(?:\p{Ll}| )`)
	listNumber  = lazy.Regexp(`^\(?(\d+(?:\.\d+)*|[a-z]+)[.)]?$`)
)

// nodes flattens blocks into a sequence; sections get their content later.
func nodes(content []blocks.Block) []*node {
	var result []*node
	for i := range content {
		block := &content[i]
		switch block.Kind {
		case blocks.Heading:
			if lines := readLines(block.Lines); len(lines) > 0 {
				result = append(result, newSection(lines, min(max(block.Level, 1), typedLevel-1)))
			}
		case blocks.Paragraph:
			result = append(result, pieces(readLines(block.Lines))...)
		case blocks.List:
			for _, item := range block.Items {
				result = append(result, listItem(item)...)
			}
		case blocks.Table:
			result = append(result, &node{kind: tableNode, at: block.Position, block: block})
		case blocks.Code:
			result = append(result, codeNodes(block)...)
		case blocks.Rule:
			result = append(result, &node{kind: ruleNode})
		}
	}
	return mergeStories(spellOutStories(joinStoryFields(result)))
}

func newSection(lines []line, level int) *node {
	return &node{kind: sectionNode, lines: lines, at: lines[0].at, level: level, heading: readHeading(join(lines).text)}
}

func readLines(source []blocks.Line) []line {
	var lines []line
	for _, l := range source {
		if read := readLine(l); read.text != "" {
			lines = append(lines, read)
		}
	}
	return lines
}

// listItem gives the item, then any lines that only ran on from it by accident,
// such as a label with no blank line above it.
func listItem(source blocks.Item) []*node {
	item := &node{kind: itemNode, at: source.Position, checkbox: source.Checkbox}
	content := source.Blocks
	var after []*node
	if len(content) > 0 && (content[0].Kind == blocks.Paragraph || content[0].Kind == blocks.Heading) {
		if lines := readLines(content[0].Lines); len(lines) > 0 {
			end := pieceEnd(lines, true)
			item.lines, item.at = lines[:end], lines[0].at
			rest := pieces(lines[end:])
			if len(rest) > 0 && rest[0].at.Column == 1 && item.at.Column > 1 && !startsStep(rest[0].lines[0]) {
				after = rest
			} else {
				item.children = rest
			}
		}
		content = content[1:]
	}
	if parts := listNumber.FindStringSubmatch(source.Marker); parts != nil {
		item.number = parts[1]
	} else if idOnly(source.Marker) && len(item.lines) > 0 {
		item.lines[0].text, item.lines[0].bold = trimColon(source.Marker)+": "+item.lines[0].text, 0
	}
	if len(item.lines) > 0 && (runes.EndsWithColon(item.text()) || len(item.children) > 0 && item.children[0].text() == tripleQuote) {
		content = withoutHeadings(content)
	}
	item.children = attachLists(append(item.children, nodes(content)...))
	if len(item.lines) == 0 {
		return item.children
	}
	return append([]*node{item}, after...)
}

// withoutHeadings gives back its "#" to a line that continues a list item.
func withoutHeadings(content []blocks.Block) []blocks.Block {
	content = slices.Clone(content)
	for i, block := range content {
		if block.Kind == blocks.Heading && block.Level == 1 && len(block.Lines) == 1 {
			content[i] = blocks.PlainParagraph("# "+block.Lines[0].Text(), block.Position)
		}
	}
	return content
}

// pieces splits a paragraph where a line starts something new: a typed list
// marker, an ID, a label or a story.
func pieces(lines []line) []*node {
	var result, open []*node
	for len(lines) > 0 {
		piece := &node{at: lines[0].at}
		number, rest, isItem := cutMarker(lines[0])
		end := pieceEnd(lines, isItem)
		piece.lines, lines = lines[:end:end], lines[end:]
		if !isItem {
			result, open = append(result, piece), nil
			continue
		}
		piece.kind, piece.number, piece.lines[0] = itemNode, number, rest
		for len(open) > 0 && (len(open) >= blocks.MaxDepth || !nestsUnder(piece, open[len(open)-1])) {
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			result = append(result, piece)
		} else {
			parent := open[len(open)-1]
			parent.children = append(parent.children, piece)
		}
		open = append(open, piece)
	}
	return result
}

func nestsUnder(item, parent *node) bool {
	lettered := func(n *node) bool { return n.number != "" && unicode.IsLetter(runes.First(n.number)) }
	return item.at.Line != parent.at.Line && item.at.Column > parent.at.Column+1 ||
		runes.EndsWithColon(parent.lines[len(parent.lines)-1].text) && parent.number != "" && !lettered(parent) && (lettered(item) || item.number == "")
}

func cutMarker(l line) (number string, rest line, found bool) {
	if first := runes.First(l.text); len(l.text) > 4 && unicode.IsLetter(first) && first < 0x80 && !strings.ContainsAny(l.text[:5], ".)") {
		return "", l, false
	}
	head := l.text[:min(len(l.text), 40)]
	parts := typedMarker.FindStringSubmatch(head)
	if parts == nil {
		if parts := hastyMarker.FindStringSubmatch(head); parts != nil {
			return parts[2] + parts[4], l.from(len(parts[1]) + len(parts[3])), true
		}
		return "", l, false
	}
	rest = l.from(len(parts[0]))
	// "2.5 seconds" and "1.5 GB" are quantities.
	if word, _, _ := strings.Cut(rest.text, " "); rest.text == "" || strings.Count(parts[1], ".") == 1 &&
		(unicode.IsLower(runes.First(word)) || len(word) <= 3 && strings.HasSuffix(strings.TrimRight(word, ".,"), "B")) {
		return "", l, false
	}
	return strings.Join(parts[1:], ""), rest, true
}

func pieceEnd(lines []line, isItem bool) int {
	inStory := opening(lines[0].text).Starts(lexicon.StoryStart)
	if _, value, found := cutField(lines[0]); found {
		inStory = inStory || opening(value.text).Starts(lexicon.StoryStart)
	}
	_, first := cutID(lines[0])
	inSteps := startsStep(first)
	for i := 1; i < len(lines); i++ {
		previous, current := lines[i-1], lines[i]
		words := opening(current.text)
		switch {
		case current.text == tripleQuote && runes.EndsWithColon(previous.text) && !inSteps:
			return i
		case inStory && words.Starts(lexicon.StoryContinues) && (!words.Starts(lexicon.StoryStart) || i == 1 && !runes.EndsSentence(previous.text)):
		case inSteps && startsStep(current):
		case isItem && runsOn(previous, current):
		case i == 1 && isItem && isNumberedName(previous) && unicode.IsUpper(runes.First(current.text)):
			return i
		case previous.struck != current.struck, startsPiece(previous, current),
			i == 1 && standsAlone(previous) && !inSteps && !unicode.IsLower(runes.First(current.text)),
			inStory && (runes.EndsSentence(previous.text) || previous.forced),
			!isItem && !inSteps && (previous.forced || runes.EndsWithColon(previous.text)) && !unicode.IsLower(runes.First(current.text)):
			return i
		}
	}
	return len(lines)
}

// runsOn is true where a statement wraps just before a word such as WHEN.
func runsOn(previous, current line) bool {
	return current.bold == 0 && !previous.forced && !runes.EndsSentence(previous.text) && !runes.EndsWithColon(previous.text) &&
		startsStep(current) && stepKeyword(current).List != lexicon.Given && forceOf(previous.text) >= modal
}

// opening folds enough of a text to see how it starts.
func opening(text string) lexicon.Words { return lexicon.Fold(text[:min(len(text), 48)]) }

func startsPiece(previous, current line) bool {
	if _, _, found := cutMarker(current); found {
		return true
	}
	if unicode.IsLower(runes.First(current.text)) && current.bold == 0 {
		return false
	}
	if found, _ := cutID(current); found.id != "" && (!idOnly(current.text) || runes.EndsSentence(previous.text) || current.bold > 0) {
		return true
	}
	if _, _, found := cutField(current); found {
		return true
	}
	if part, _ := cutStoryField(current.text); part >= 0 {
		return true
	}
	keyword := stepKeyword(current)
	if keyword.List == lexicon.Given || keyword.List == lexicon.When && (current.bold > 0 || strings.HasPrefix(current.text, "WHEN")) {
		return true
	}
	return standsAlone(current) && (!isUpper(current.text) || runes.EndsSentence(previous.text) || previous.forced) ||
		opening(current.text).Starts(lexicon.StoryStart) && (runes.EndsSentence(previous.text) || len(previous.text) < 60)
}

// standsAlone is true for a line that reads like a heading or a bare label.
func standsAlone(l line) bool {
	if len(l.text) > 160 || opening(l.text).Starts(lexicon.StoryStart) && lexicon.Fold(l.text).Count() > 1 {
		return false
	}
	if l.allBold() && !runes.EndsSentence(l.text) || isUpper(l.text) && !runes.EndsSentence(l.text) {
		return true
	}
	if lexicon.CutPrefix(l.text, lexicon.OwnerLabel, lexicon.ScenarioLabel).Length > 0 {
		if h := readHeading(l.text); h.scenario || h.owns && !runes.EndsSentence(l.text) {
			return true
		}
	}
	words := lexicon.Fold(l.text)
	return words.Count() <= 4 && !runes.EndsSentence(l.text) && !unicode.IsLower(runes.First(l.text)) && classify(l.text) != unknown &&
		!strings.ContainsAny(trimColon(l.text), ":：")
}

func isUpper(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			letters++
		} else if unicode.IsLetter(r) || r == '`' || r == '_' {
			return false
		}
	}
	return letters >= 4
}

// attachLists makes the list or table after a lead-in its children.
func attachLists(sequence []*node) []*node {
	var result []*node
	var lead *node
	for i, n := range sequence {
		// Word cannot put a table in a list item, and authors forget to indent one.
		if i > 0 && (n.kind == tableNode || n.kind == codeNode) && sequence[i-1].kind == itemNode {
			if item := innermostLast(sequence[i-1]); item.isText() && runes.EndsWithColon(item.text()) && (n.kind == tableNode || !startsStep(item.lines[0]) || forceOf(item.text()) >= modal) {
				item.children = []*node{n}
				continue
			}
		}
		if lead != nil && (n.kind == itemNode || len(lead.children) == 0 && (n.kind == tableNode || n.kind == codeNode && leadsToCode(lead, n))) {
			if len(lead.children) == 0 || continuesList(lead.children[len(lead.children)-1], n) {
				lead.children = append(lead.children, n)
				continue
			}
		}
		lead = nil
		if n.kind == paragraphNode && len(n.lines) > 0 && len(n.children) == 0 {
			if text := n.text(); runes.EndsWithColon(text) || !runes.EndsSentence(text) && (lexicon.Fold(text).Ends(lexicon.OpenEnd) || announcesList(text)) {
				lead = n
			}
		}
		result = append(result, n)
	}
	return result
}

// leadsToCode tells a demand before a code block from a label such as "Usage:".
func leadsToCode(lead, code *node) bool {
	return !lead.verbatim && !startsStep(lead.lines[0]) && (isStateDiagram(code.block) || forceOf(lead.text()) == binding)
}

// announcesList is true for "shall reset the following counters", with no colon.
func announcesList(text string) bool {
	return forceOf(text) == binding && strings.Contains(strings.ToLower(text), "the following")
}

func innermostLast(n *node) *node {
	for len(n.children) > 0 {
		n = n.children[len(n.children)-1]
	}
	return n
}

func continuesList(previous, next *node) bool {
	return previous.kind == itemNode && (strings.Contains(previous.number, ".") || !strings.Contains(next.number, "."))
}
