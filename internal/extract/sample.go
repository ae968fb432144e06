package extract

import "strings"

// attachSample gives a statement the diagram, the code or the quoted text under it,
// and returns how many nodes that is.
func attachSample(lead *Criterion, children []*node, introduces bool) int {
	if first := children[0]; first.kind == codeNode {
		if isStateDiagram(first.block) {
			lead.Diagram = codeText(first.block)
		} else {
			lead.Sample = &DocString{MediaType: first.block.Language, Content: codeText(first.block)}
		}
		return 1
	}
	var lines []string
	for _, child := range children {
		quoted := child.kind == paragraphNode && len(child.children) == 0 && !startsStep(child.lines[0]) && !startsStory(child)
		if !introduces || !quoted || forceOf(child.text()) >= modal && len(lines) == 0 {
			return 0
		}
		for _, l := range child.lines {
			if l.text != tripleQuote {
				lines = append(lines, l.text)
			}
		}
	}
	if forceOf(lead.Text) < modal && !isStatement(lead.Text) {
		return 0
	}
	lead.Sample = &DocString{Content: strings.Join(lines, "\n")}
	return len(children)
}

const tripleQuote = `"""`
