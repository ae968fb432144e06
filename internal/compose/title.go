package compose

import "github.com/qagen/qagen/internal/blocks"

// TitleLevel marks a heading as the title of its document, until [SettleTitle].
const TitleLevel = 0

// SettleTitle makes a title the one top heading, above all the others. The lines
// of a title that is split over several paragraphs are joined, and a later
// heading in the same style is a chapter.
func SettleTitle(content []blocks.Block) []blocks.Block {
	var settled []blocks.Block
	hasTitle, afterTitle := false, false
	for _, block := range content {
		isTitle := block.Kind == blocks.Heading && block.Level == TitleLevel
		if isTitle && hasTitle && !afterTitle {
			block.Level, isTitle = 1, false
		}
		if isTitle && afterTitle {
			last := &settled[len(settled)-1]
			last.Lines = append(last.Lines, block.Lines...)
			continue
		}
		settled, hasTitle, afterTitle = append(settled, block), hasTitle || isTitle, isTitle
	}
	if hasTitle {
		Walk(settled, func(block *blocks.Block) {
			if block.Kind == blocks.Heading {
				block.Level++
			}
		})
	}
	return settled
}
