package runner

import (
	"bytes"
	"slices"

	messages "github.com/cucumber/messages/go/v21"
)

// featureIndex finds the parts of a file by their IDs in its syntax tree.
type featureIndex struct {
	content []byte
	// offsets has the start of each line, and then the end of the file.
	offsets []int
	// places has each scenario, and each row of an outline.
	places map[string]place
	steps  map[string]*messages.Step
}

type place struct {
	line    int
	excerpt [][]byte
}

func indexFeature(content []byte, feature *messages.Feature) featureIndex {
	x := featureIndex{content: content, offsets: []int{0}, places: map[string]place{}, steps: map[string]*messages.Step{}}
	for line := range bytes.Lines(content) {
		x.offsets = append(x.offsets, x.offsets[len(x.offsets)-1]+len(line))
	}
	x.addChildren(nil, 1, len(x.offsets), feature.Children)
	return x
}

// with gives the parts and, after them, the lines from start up to end.
func (x featureIndex) with(parts [][]byte, start, end int) [][]byte {
	return append(slices.Clip(parts), x.content[x.offsets[start-1]:x.offsets[end-1]])
}

// addChildren takes a feature or a rule that has the lines from start up to end.
// Each child runs up to the next, and needs the heading and the Background above it.
func (x featureIndex) addChildren(above [][]byte, start, end int, children []*messages.FeatureChild) {
	starts := make([]int, 0, len(children)+1)
	for _, child := range children {
		switch {
		case child.Background != nil:
			starts = append(starts, x.firstLine(child.Background.Location))
		case child.Scenario != nil:
			starts = append(starts, x.firstLine(child.Scenario.Location))
		default:
			starts = append(starts, x.firstLine(child.Rule.Location))
		}
	}
	starts = append(starts, end)
	above = x.with(above, start, starts[0])
	for i, child := range children {
		switch {
		case child.Background != nil:
			above = x.with(above, starts[i], starts[i+1])
			x.addSteps(child.Background.Steps)
		case child.Scenario != nil:
			x.addScenario(above, starts[i], starts[i+1], child.Scenario)
		default:
			var inner []*messages.FeatureChild
			for _, child := range child.Rule.Children {
				inner = append(inner, &messages.FeatureChild{Background: child.Background, Scenario: child.Scenario})
			}
			x.addChildren(above, starts[i], starts[i+1], inner)
		}
	}
}

func (x featureIndex) addScenario(above [][]byte, start, end int, scenario *messages.Scenario) {
	x.addSteps(scenario.Steps)
	if len(scenario.Examples) > 0 {
		end = x.firstLine(scenario.Examples[0].Location)
	}
	own := x.with(above, start, end)
	x.places[scenario.Id] = place{int(scenario.Location.Line), own}
	for _, examples := range scenario.Examples {
		if examples.TableHeader == nil {
			continue
		}
		header := x.with(own, x.firstLine(examples.Location), int(examples.TableHeader.Location.Line)+1)
		for _, row := range examples.TableBody {
			line := int(row.Location.Line)
			x.places[row.Id] = place{line, x.with(header, line, line+1)}
		}
	}
}

func (x featureIndex) addSteps(steps []*messages.Step) {
	for _, step := range steps {
		x.steps[step.Id] = step
	}
}

// firstLine goes up from a keyword over its tags. It reads the text, because a
// tag line with only "@" is not in the syntax tree.
func (x featureIndex) firstLine(keyword *messages.Location) int {
	line := int(keyword.Line)
	for ; line > 1; line-- {
		above := bytes.TrimSpace(x.content[x.offsets[line-2]:x.offsets[line-1]])
		if len(above) > 0 && above[0] != '@' && above[0] != '#' {
			break
		}
	}
	return line
}
