package compose

import (
	"math"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
)

// Flow gathers blocks, and nests list items that come one after another with a
// depth each. Depths are compared only, so they may be levels or indents. The
// zero value is empty.
type Flow struct {
	done []blocks.Block
	open []openItem
}

type openItem struct {
	blocks.Item
	depth int
}

// Add ends any list, and appends blocks.
func (f *Flow) Add(content ...blocks.Block) {
	if len(content) > 0 {
		f.closeFrom(math.MinInt)
		f.done = append(f.done, content...)
	}
}

// Item puts an item under the nearest one before it that is less deep.
func (f *Flow) Item(depth int, item blocks.Item) {
	f.closeFrom(depth)
	if len(item.Blocks) > 0 && len(item.Blocks[0].Lines) > 0 {
		line := &item.Blocks[0].Lines[0]
		if text := line.Spans[0].Text; strings.IndexAny(text, boxes) == 0 {
			item.Checkbox, line.Spans[0].Text = true, strings.TrimLeft(text, boxes+" ")
		}
	}
	f.open = append(f.open, openItem{item, depth})
}

// boxes are how a word processor shows a checkbox.
const boxes = "☐☑☒"

// Continue appends blocks to the open item of at most this depth, if there is one.
func (f *Flow) Continue(depth int, content ...blocks.Block) {
	f.closeFrom(depth + 1)
	target := f.target()
	*target = append(*target, content...)
}

// Blocks ends any list, and gives all that was added.
func (f *Flow) Blocks() []blocks.Block {
	f.closeFrom(math.MinInt)
	return f.done
}

func (f *Flow) target() *[]blocks.Block {
	if len(f.open) == 0 {
		return &f.done
	}
	return &f.open[len(f.open)-1].Blocks
}

func (f *Flow) closeFrom(depth int) {
	for len(f.open) > 0 && f.open[len(f.open)-1].depth >= depth {
		item := f.open[len(f.open)-1].Item
		f.open = f.open[:len(f.open)-1]
		target := f.target()
		if len(*target) == 0 || (*target)[len(*target)-1].Kind != blocks.List {
			*target = append(*target, blocks.Block{Kind: blocks.List, Position: item.Position})
		}
		list := &(*target)[len(*target)-1]
		list.Items = append(list.Items, item)
	}
}

// Walk calls visit for each block, before those inside it.
func Walk(content []blocks.Block, visit func(*blocks.Block)) {
	for i := range content {
		visit(&content[i])
		for _, item := range content[i].Items {
			Walk(item.Blocks, visit)
		}
		for _, row := range content[i].Rows {
			for _, cell := range row.Cells {
				Walk(cell.Blocks, visit)
			}
		}
	}
}
