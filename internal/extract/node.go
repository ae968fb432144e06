package extract

import (
	"slices"
	"strings"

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
	read  storyReading
	// tags belong to a scenario of a Gherkin block.
	tags []string
}

func (n *node) text() string {
	if len(n.lines) == 1 {
		return n.lines[0].text
	}
	return join(n.lines).text
}

func (n *node) isText() bool {
	return (n.kind == paragraphNode || n.kind == itemNode) && len(n.lines) > 0
}

func (n *node) struck() bool { return len(n.lines) > 0 && n.lines[0].struck }

// withFirstLine gives a node that starts with first, or without it if it is empty. It may be n itself.
func (n *node) withFirstLine(first line) *node {
	if first == n.lines[0] && first.text != "" {
		return n
	}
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
	if number, found := numberIn(source.Marker); found {
		item.number = number
	} else if idOnly(source.Marker) && len(item.lines) > 0 {
		item.lines[0].text, item.lines[0].bold = trimColon(source.Marker)+": "+item.lines[0].text, 0
	}
	if len(item.lines) > 0 && (runes.EndsWithColon(item.text()) || len(item.children) > 0 && item.children[0].text() == tripleQuote) {
		content = withoutHeadings(content)
	}
	if len(content)+len(item.children) > 0 {
		item.children = attachLists(append(item.children, nodes(content)...))
	}
	if len(item.lines) == 0 {
		return item.children
	}
	return append([]*node{item}, after...)
}

// numberIn gives "3" for the marker "3." and "a" for "(a)".
func numberIn(marker string) (number string, found bool) {
	if digits := strings.TrimSuffix(marker, "."); strings.Trim(digits, "0123456789") == "" {
		return digits, digits != ""
	}
	if parts := listNumber.FindStringSubmatch(marker); parts != nil {
		return parts[1], true
	}
	return "", false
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
