package blocks

import "fmt"

// MaxDepth is how deeply lists and tables may nest.
const MaxDepth = 40

const (
	maxColumns = 5000
	// maxCells counts every row of a table as wide as its widest.
	maxCells = 20_000_000
)

// CheckLimits fails for a tree that would take unreasonable time or memory.
func (d Document) CheckLimits() error {
	cells := 0
	return checkLimits(d.Blocks, 0, &cells)
}

func checkLimits(content []Block, depth int, cells *int) error {
	if depth > MaxDepth {
		return fmt.Errorf("lists or tables nest more than %d deep; flatten them", MaxDepth)
	}
	for _, block := range content {
		for _, item := range block.Items {
			if err := checkLimits(item.Blocks, depth+1, cells); err != nil {
				return err
			}
		}
		widest := 0
		for _, row := range block.Rows {
			widest = max(widest, len(row.Cells))
			for _, cell := range row.Cells {
				if err := checkLimits(cell.Blocks, depth+1, cells); err != nil {
					return err
				}
			}
		}
		if widest > maxColumns {
			return fmt.Errorf("a table has more than %d columns; remove those that hold no requirements", maxColumns)
		}
		if *cells += widest * len(block.Rows); *cells > maxCells {
			return fmt.Errorf("its tables have more than %d cells; split it into smaller files", maxCells)
		}
	}
	return nil
}
