// Package htmlblocks reads HTML into a tree of blocks. It knows how Confluence,
// Google Docs and Word export lists, styles and page furniture.
package htmlblocks

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

// Page is what a browser would show of an HTML text.
type Page struct {
	// Title is that of the window.
	Title  string
	Blocks []blocks.Block
}

// Read takes decoded text. It fails only past a limit.
func Read(source string) (Page, error) {
	marked, err := markLines(source)
	if err != nil {
		return Page{}, err
	}
	root, err := html.Parse(strings.NewReader(marked))
	if err != nil {
		// Reading a string, the parser fails for nothing else.
		return Page{}, fmt.Errorf("its tags nest more than 512 deep; close or flatten them (%w)", err)
	}
	r := reader{sheet: stylesheet{}, counters: map[string]int{}, at: blocks.Position{Line: 1}}
	var page Page
	for n := range root.Descendants() {
		switch {
		case n.Type != html.ElementNode || n.Namespace != "":
		case n.Data == "style":
			r.sheet.add(textOf(n))
		case n.Data == "title" && page.Title == "":
			page.Title = words.OneLine(textOf(n))
		}
	}
	page.Blocks = compose.SettleTitle(r.content(root, look{}))
	if r.cells > compose.MaxCells {
		return Page{}, compose.ErrTooManyCells
	}
	return page, nil
}

var (
	formattingTags = set("a b big code em font i nobr s small strike strong tt u")
	blockTags      = set("address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure form header li main p section summary")
)

func set(names string) map[string]bool {
	members := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		members[name] = true
	}
	return members
}

type reader struct {
	sheet    stylesheet
	counters map[string]int
	at       blocks.Position
	cells    int
}

// container gathers the blocks of the body, an item or a cell.
type container struct {
	flow     compose.Flow
	text     compose.Text
	checkbox bool
}

func (c *container) endParagraph() {
	if lines := c.text.Take(); len(lines) > 0 {
		compose.PlainIfAllCode(lines)
		c.flow.Add(compose.Paragraph(lines))
	}
}

func (c *container) add(content ...blocks.Block) {
	c.endParagraph()
	c.flow.Add(content...)
}

func (r *reader) content(parent *html.Node, outer look) []blocks.Block {
	return r.gather(parent, outer).flow.Blocks()
}

func (r *reader) gather(parent *html.Node, outer look) *container {
	c := &container{}
	r.children(c, parent, outer)
	c.endParagraph()
	return c
}

func (r *reader) children(c *container, parent *html.Node, outer look) {
	for n := range parent.ChildNodes() {
		r.node(c, n, outer)
	}
}

// enter moves to an element, and reports false for one that shows no content.
func (r *reader) enter(n *html.Node, outer look) (look, bool) {
	if n.Type != html.ElementNode {
		return outer, false
	}
	if line, err := strconv.Atoi(attr(n, lineAttribute)); err == nil {
		r.at.Line = line
	}
	inner := r.sheet.look(n, outer)
	return inner, !inner.hidden && !isFurniture(n)
}

func (r *reader) node(c *container, n *html.Node, outer look) {
	if n.Type == html.TextNode {
		r.text(c, n.Data, outer)
		return
	}
	inner, shown := r.enter(n, outer)
	switch level, isHeading := headingLevel(n); {
	case !shown:
	case isHeading:
		c.add(r.heading(n, level, inner)...)
	case n.Data == "br":
		c.text.Break()
	case n.Data == "hr":
		c.add(blocks.Block{Kind: blocks.Rule, Position: r.at})
	case n.Data == "input":
		c.checkbox = c.checkbox || attr(n, "type") == "checkbox"
	case n.Data == "img" && hasClass(n, "emoticon"):
		r.text(c, emoticons[attr(n, "data-emoticon-name")], inner)
	case n.Data == "pre":
		c.add(r.code(n))
	case n.Data == "table":
		c.add(r.table(n, inner)...)
	case n.Data == "ul" || n.Data == "ol":
		c.endParagraph()
		r.list(c, n, inner, 0)
	case wordListLevel(n) > 0:
		c.endParagraph()
		r.wordItem(c, n, inner)
	case blockTags[n.Data]:
		c.endParagraph()
		r.children(c, n, inner)
		c.endParagraph()
	default:
		r.children(c, n, inner)
	}
}

// emoticons are the pictures that Confluence tables use for yes and no.
var emoticons = map[string]string{"tick": "✓", "cross": "✗"}

func (r *reader) text(c *container, text string, style look) {
	if style.raised {
		text = compose.Raised(text)
	}
	for line := range strings.Lines(text) {
		c.text.At = r.at
		c.text.Add(line, style.text)
		if strings.HasSuffix(line, "\n") {
			r.at.Line++
			if style.keepsLines {
				c.text.Break()
			}
		}
	}
}

func headingLevel(n *html.Node) (int, bool) {
	switch {
	case n.Type != html.ElementNode:
	case attr(n, "id") == "title-heading", (n.Data == "p" || n.Data == "h1") && (hasClass(n, "title") || hasClass(n, "MsoTitle")) && isNearTop(n):
		return compose.TitleLevel, true
	case len(n.Data) == 2 && n.Data[0] == 'h' && '1' <= n.Data[1] && n.Data[1] <= '6':
		return int(n.Data[1] - '0'), true
	}
	return 0, false
}

// isNearTop tells the title of a page from the title of some box in it.
func isNearTop(n *html.Node) bool {
	return n.Parent.Data == "body" || n.Parent.Data == "header" || hasClass(n.Parent, "WordSection1")
}

func (r *reader) heading(n *html.Node, level int, inner look) []blocks.Block {
	content := r.content(n, inner)
	if len(content) == 0 || content[0].Kind != blocks.Paragraph {
		return content
	}
	content[0].Kind, content[0].Level = blocks.Heading, level
	// Confluence puts the name of the space before that of the page.
	if _, name, found := strings.Cut(compose.Words(content[0].Lines), " : "); found && attr(n, "id") == "title-heading" {
		content[0] = compose.Heading(name, level, content[0].Position)
	}
	return content
}

func (r *reader) code(n *html.Node) blocks.Block {
	code := blocks.Block{Kind: blocks.Code, Position: r.at, Language: codeLanguage(n)}
	for line := range strings.SplitSeq(strings.TrimRight(textenc.Clean(textOf(n)), "\n"), "\n") {
		code.Lines = append(code.Lines, blocks.PlainLine(line, blocks.Position{Line: r.at.Line + len(code.Lines)}))
	}
	return code
}

func codeLanguage(pre *html.Node) string {
	if _, brush, found := strings.Cut(attr(pre, "data-syntaxhighlighter-params"), "brush: "); found {
		brush, _, _ = strings.Cut(brush, ";")
		if brush == "java" {
			return "" // Confluence says so where the author chose no language.
		}
		return brush
	}
	classes := attr(pre, "class")
	if pre.FirstChild != nil {
		classes += " " + attr(pre.FirstChild, "class")
	}
	for class := range strings.FieldsSeq(classes) {
		if name, found := strings.CutPrefix(class, "language-"); found || class == "gherkin" || class == "mermaid" {
			return name
		}
	}
	return ""
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasClass(n *html.Node, name string) bool {
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if class == name {
			return true
		}
	}
	return false
}

func textOf(parent *html.Node) string {
	var text strings.Builder
	for n := range parent.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if n.Data == "br" {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
