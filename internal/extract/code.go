package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

// maxSharedSteps bounds what a Background may add to each of its scenarios.
const maxSharedSteps = 50

var textLanguages = []string{"", "text", "txt", "plain", "plaintext", "markdown", "md", "gherkin", "feature", "cucumber", "bdd"}

// codeNodes opens a code block that holds Gherkin, a story or "shall" statements.
func codeNodes(block *blocks.Block) []*node {
	whole := []*node{{kind: codeNode, at: block.Position, block: block}}
	if !slices.Contains(textLanguages, strings.ToLower(block.Language)) {
		return whole
	}
	lines := readLines(block.Lines)
	var opens, concludes, labelled int
	for _, l := range lines {
		found, rest := cutID(l)
		switch stepKeyword(rest).List {
		case lexicon.Given, lexicon.When:
			opens++
		case lexicon.Then:
			concludes++
		}
		if found.id != "" && (startsStep(rest) || forceOf(rest.text) >= modal) || strings.Contains(l.text, "SHALL") {
			labelled++
		}
	}
	switch {
	case opens > 0 && concludes > 0:
		return gherkinNodes(block.Lines)
	case labelled > 0, opens > 0 && opens == len(lines):
		return pieces(lines)
	}
	if parts := pieces(lines); slices.ContainsFunc(parts, startsStory) {
		return parts
	}
	return whole
}

// gherkinReader is lenient, since Gherkin in a document is often a fragment that
// the official parser would refuse.
type gherkinReader struct {
	result []*node
	// shared are the nodes of the Background, which every scenario starts with.
	shared       []*node
	inBackground bool
	// description gathers free text until the next keyword.
	description []line
	// tags wait for the next keyword, and featureTags go to each scenario.
	tags, featureTags []string
}

func gherkinNodes(source []blocks.Line) []*node {
	var g gherkinReader
	for i := 0; i < len(source); i++ {
		l := readLine(source[i])
		switch {
		case l.text == "" || l.text[0] == '#':
		case l.text[0] == '@':
			tags, _, _ := strings.Cut(l.text, " #")
			g.tags = append(g.tags, strings.Fields(strings.ReplaceAll(tags, "@", " "))...)
		case strings.HasPrefix(l.text, `"""`) || strings.HasPrefix(l.text, "```"):
			i += g.docString(source[i:], l)
		case l.text[0] == '|':
			i += g.table(source[i:])
		default:
			g.line(l)
		}
	}
	g.flush()
	if slices.ContainsFunc(g.result, func(n *node) bool { return n.kind == sectionNode }) {
		// The last scenario ends with the block.
		return append(g.result, &node{kind: ruleNode, verbatim: true})
	}
	return g.result
}

func (g *gherkinReader) flush() {
	g.result = append(g.result, pieces(g.description)...)
	g.description = nil
}

func (g *gherkinReader) add(n *node) {
	g.flush()
	if g.inBackground && len(g.shared) < maxSharedSteps {
		g.shared = append(g.shared, n)
	} else {
		g.result = append(g.result, n)
	}
}

func (g *gherkinReader) line(l line) {
	name, _, hasColon := strings.Cut(strings.ReplaceAll(l.text, "：", ":"), ":")
	words := lexicon.Fold(name)
	_, unlabelled := cutID(l)
	var h heading
	if hasColon {
		h = readHeading(l.text[:min(len(l.text), 400)])
	}
	switch {
	case hasColon && words.Is(lexicon.SharedSteps):
		g.flush()
		g.shared, g.inBackground = nil, true
	case hasColon && (h.scenario || words == "example"):
		g.inBackground = false
		section := newSection([]line{l}, scenarioLevel)
		if section.heading = h; !h.scenario {
			section.heading = heading{scenario: true, label: label{title: strings.TrimLeft(l.text[len(name):], ": ")}}
		}
		section.tags, g.tags = slices.Concat(g.featureTags, g.tags), nil
		g.add(section)
		for _, step := range g.shared {
			repeated := *step
			repeated.at = l.at
			g.result = append(g.result, &repeated)
		}
	case hasColon && words.Is(lexicon.Examples):
		l.text, g.tags = name, nil
		g.add(&node{lines: []line{l}, at: l.at, verbatim: true})
	case hasColon && (h.owns || words == "rule"):
		if g.inBackground = false; h.owns {
			g.featureTags = g.tags
		}
		g.tags = nil
		g.add(&node{lines: []line{l}, at: l.at, verbatim: true, heading: h})
	case startsStep(unlabelled) || strings.HasPrefix(l.text, "* "):
		if strings.HasPrefix(l.text, "* ") {
			l.text = "And" + l.text[1:]
		}
		g.add(&node{lines: []line{l}, at: l.at, verbatim: true})
	case len(g.description) == 0 && len(g.result) > 0 && l.text != capitalise(l.text) && g.result[len(g.result)-1].isText():
		wrapped := g.result[len(g.result)-1]
		wrapped.lines = append(wrapped.lines, l)
	default:
		g.description = append(g.description, l)
	}
}

// docString returns how many lines it read after the first.
func (g *gherkinReader) docString(source []blocks.Line, first line) int {
	indent := strings.Index(source[0].Text(), first.text[:3])
	block := &blocks.Block{Kind: blocks.Code, Language: strings.TrimSpace(first.text[3:])}
	read := 1
	for ; read < len(source) && strings.TrimSpace(source[read].Text()) != first.text[:3]; read++ {
		text := source[read].Text()
		margin := min(indent, len(text)-len(strings.TrimLeft(text, " \t")))
		block.Lines = append(block.Lines, blocks.PlainLine(text[max(margin, 0):], source[read].Position))
	}
	g.add(&node{kind: codeNode, at: first.at, block: block})
	return read
}

// cellBreak stands for "\n" in a Gherkin cell, whose lines would otherwise be joined.
const cellBreak = "\uE000"

var cellEscapes = strings.NewReplacer(`\\`, "\x01", `\|`, "\x02", `\n`, cellBreak)
var cellUnescapes = strings.NewReplacer("\x01", `\`, "\x02", "|")

// table returns how many lines it read after the first.
func (g *gherkinReader) table(source []blocks.Line) int {
	block := &blocks.Block{Kind: blocks.Table, Position: source[0].Position}
	for _, l := range source {
		text, isRow := strings.CutPrefix(strings.TrimSpace(l.Text()), "|")
		if !isRow {
			break
		}
		row := blocks.Row{Position: l.Position}
		for cell := range strings.SplitSeq(strings.TrimSuffix(cellEscapes.Replace(text), "|"), "|") {
			row.Cells = append(row.Cells, blocks.Cell{Blocks: []blocks.Block{blocks.PlainParagraph(cellUnescapes.Replace(cell), l.Position)}})
		}
		block.Rows = append(block.Rows, row)
	}
	g.add(&node{kind: tableNode, at: block.Position, block: block})
	return max(len(block.Rows)-1, 0)
}

func codeText(block *blocks.Block) string {
	lines := make([]string, len(block.Lines))
	for i, l := range block.Lines {
		lines[i] = l.Text()
	}
	return strings.Join(lines, "\n")
}

// isStateDiagram looks past Mermaid's comments and front matter.
func isStateDiagram(block *blocks.Block) bool {
	return strings.EqualFold(block.Language, "mermaid") && slices.ContainsFunc(block.Lines, func(l blocks.Line) bool {
		return strings.HasPrefix(strings.TrimSpace(l.Text()), "stateDiagram")
	})
}
