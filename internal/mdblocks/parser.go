package mdblocks

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/qagen/qagen/internal/blocks"
)

// limits records the limit that one parse ran into.
type limits struct {
	cells int
	err   error
}

// newParser has goldmark's block parsers, at their usual priorities, but for
// HTML: a line that starts with <name> is text.
func newParser(limits *limits) parser.Parser {
	guard := func(inner parser.BlockParser, priority int) util.PrioritizedValue {
		return util.Prioritized(guarded{inner, limits}, priority)
	}
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			guard(parser.NewThematicBreakParser(), 200),
			guard(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			guard(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			guard(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithParagraphTransformers(util.Prioritized(tables{limits}, 200)),
	)
}

// guarded refuses to nest too deeply, and to open a block on a list marker's own
// line, where "> 5 items" and "# of retries" are the item's words.
type guarded struct {
	parser.BlockParser
	limits *limits
}

// Open implements parser.BlockParser.
func (g guarded) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Kind() == ast.KindListItem && !parent.HasChildren() {
		if onLine(reader, parent.Pos()) {
			return nil, parser.NoChildren
		}
	}
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindListItem || node.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth > blocks.MaxDepth {
		g.limits.err = fmt.Errorf("lists or quotations nest more than %d deep; flatten them", blocks.MaxDepth)
		return nil, parser.NoChildren
	}
	return g.BlockParser.Open(parent, reader, pc)
}

// onLine tells whether the reader is still on the line that holds offset.
func onLine(reader text.Reader, offset int) bool {
	_, here := reader.Position()
	return offset >= 0 && offset <= here.Start && !bytes.Contains(reader.Source()[offset:here.Start], []byte("\n"))
}

// tables bounds the cells that goldmark makes, since it pads every row to the
// width of the header.
type tables struct {
	limits *limits
}

// Transform implements parser.ParagraphTransformer.
func (t tables) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	widest := 0
	for i := range node.Lines().Len() {
		line := node.Lines().At(i)
		widest = max(widest, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if t.limits.cells += widest * node.Lines().Len(); t.limits.cells > maxTableCells {
		t.limits.err = fmt.Errorf("its tables have more than %d cells; split it into smaller files", maxTableCells)
	} else if widest > 0 {
		extension.NewTableParagraphTransformer().Transform(node, reader, pc)
	}
}
