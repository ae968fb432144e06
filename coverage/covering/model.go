package covering

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

const (
	minStrength = 2
	maxStrength = 4
)

func (m Model) validate() error {
	if len(m.Levels) == 0 {
		return errors.New("the model has no parameters: Levels is empty")
	}
	for parameter, level := range m.Levels {
		if level < 1 {
			return fmt.Errorf("the level at Levels[%d] is %d; a parameter needs at least 1 value", parameter, level)
		}
	}
	if m.Strength != 0 && (m.Strength < minStrength || m.Strength > maxStrength) {
		return fmt.Errorf("the Strength is %d; it must be %d to %d, or 0 for pairs", m.Strength, minStrength, maxStrength)
	}
	for i, exclusion := range m.Excluded {
		if err := exclusion.validate(m.Levels); err != nil {
			return fmt.Errorf("the exclusion at Excluded[%d] %w", i, err)
		}
	}
	return nil
}

func (e Exclusion) validate(levels []int) error {
	if len(e) == 0 {
		return errors.New("is empty; an exclusion needs at least 1 choice")
	}
	values := make(map[int]int, len(e))
	for _, c := range e {
		if c.Parameter < 0 || c.Parameter >= len(levels) {
			return fmt.Errorf("names parameter %d; the parameters are 0 to %d", c.Parameter, len(levels)-1)
		}
		if c.Value < 0 || c.Value >= levels[c.Parameter] {
			return fmt.Errorf("names value %d of parameter %d; its values are 0 to %d", c.Value, c.Parameter, levels[c.Parameter]-1)
		}
		if earlier, ok := values[c.Parameter]; ok && earlier != c.Value {
			return fmt.Errorf("gives parameter %d both value %d and value %d; write one exclusion for each", c.Parameter, earlier, c.Value)
		}
		values[c.Parameter] = c.Value
	}
	return nil
}

// columnOrder holds the model's parameter for each column of its shape.
type columnOrder []int

func (m Model) shape() (shape, columnOrder) {
	order := make(columnOrder, len(m.Levels))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(m.Levels[b], m.Levels[a]) })
	levels := make([]int, len(order))
	for column, parameter := range order {
		levels[column] = m.Levels[parameter]
	}
	return shape{levels: levels, strength: min(cmp.Or(m.Strength, minStrength), len(levels))}, order
}

// exclusions restates excluded by column, sorted and without repeats, so that
// the order in which they were written does not change the array.
func (o columnOrder) exclusions(excluded []Exclusion) []Exclusion {
	columns := make([]int, len(o))
	for column, parameter := range o {
		columns[parameter] = column
	}
	restated := make([]Exclusion, len(excluded))
	for i, exclusion := range excluded {
		choices := make(Exclusion, len(exclusion))
		for j, c := range exclusion {
			choices[j] = Choice{columns[c.Parameter], c.Value}
		}
		slices.SortFunc(choices, compareChoices)
		restated[i] = slices.Compact(choices)
	}
	slices.SortFunc(restated, func(a, b Exclusion) int { return slices.CompareFunc(a, b, compareChoices) })
	return slices.CompactFunc(restated, slices.Equal)
}

func compareChoices(a, b Choice) int {
	return cmp.Or(cmp.Compare(a.Parameter, b.Parameter), cmp.Compare(a.Value, b.Value))
}

// restore returns a sorted copy of rows in the model's parameter order.
func (o columnOrder) restore(rows [][]int) [][]int {
	restored := make([][]int, len(rows))
	for i, row := range rows {
		restored[i] = make([]int, len(o))
		for column, value := range row {
			restored[i][o[column]] = value
		}
	}
	slices.SortFunc(restored, slices.Compare)
	return slices.CompactFunc(restored, slices.Equal)
}
