// Package extract finds the requirements in a tree of blocks.
package extract

import (
	"context"

	"github.com/qagen/qagen/internal/blocks"
)

// Extract reads a document. It fails only when ctx ends.
func Extract(ctx context.Context, document blocks.Document) (Result, error) {
	result := Result{Title: document.Title, Language: "en"}
	current := &Requirement{Title: "Requirements"}
	for _, block := range document.Blocks {
		if block.Kind == blocks.Heading && block.Level < 3 && len(block.Lines) > 0 {
			current = &Requirement{Title: block.Lines[0].Text(), Position: block.Position}
		}
		for _, item := range block.Items {
			if len(item.Blocks) == 0 || len(item.Blocks[0].Lines) == 0 {
				continue
			}
			if len(current.Criteria) == 0 {
				result.Requirements = append(result.Requirements, current)
			}
			line := item.Blocks[0].Lines[0]
			current.Criteria = append(current.Criteria, Criterion{Text: line.Text(), Position: line.Position})
		}
	}
	return result, ctx.Err()
}
