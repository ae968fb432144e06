package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// scenario is a run of steps.
type scenario struct {
	label
	steps    []writtenStep
	examples *Table
	// parts is how many paragraphs or items it was written in.
	parts int
}

func (s *scenario) has(keyword lexicon.List) bool {
	return slices.ContainsFunc(s.steps, func(step writtenStep) bool { return step.keyword == keyword })
}

// isComplete tells the author's own Given/When/Then from a sentence that happens
// to start with "When". One sentence of EARS is not a scenario.
func (s *scenario) isComplete(titled bool) bool {
	switch {
	case len(s.steps) < 2 || phaseNames[s.steps[0].keyword] == "":
		return false
	case titled:
		return true
	case !s.has(lexicon.Then):
		return false
	}
	inLines := s.steps[0].at.Line != s.steps[1].at.Line && !unicode.IsLower(runes.First(s.steps[1].written)) &&
		!slices.ContainsFunc(s.steps, func(step writtenStep) bool { return strings.Contains(step.Text, "SHALL") })
	return s.has(lexicon.Given) || s.steps[0].keyword == lexicon.When && (s.parts > 1 || inLines)
}

// readScenario reads the steps that start at sequence[0], and returns how many
// nodes they take. In a titled scenario, every later step belongs to it.
func readScenario(sequence []*node, titled bool) (scenario, int) {
	var s scenario
	concluded, used := false, 0
	for ; used < len(sequence); used++ {
		n := sequence[used]
		if used > 0 && s.attach(n, sequence[used+1:], &used) {
			continue
		}
		if !n.isText() || n.struck() {
			break
		}
		found, rest := cutID(n.lines[0])
		if name, value, isField := cutField(rest); used == 0 && isField && !startsStep(rest) && startsStep(value) {
			found.title, rest = name, value
		}
		keyword := stepKeyword(rest).List
		if keyword == "" || used > 0 && !titled && (found.id != "" || !continues(keyword, concluded, n, sequence[used-1])) {
			break
		}
		if used == 0 {
			s.label = found
			if s.number == "" {
				s.number = n.number
			}
		}
		steps := splitSteps(n.withFirstLine(rest))
		// An item that is a whole scenario takes no steps from its neighbours, and gives none.
		whole := n.kind == itemNode && !titled && keyword != lexicon.Then && keyword != lexicon.And &&
			slices.ContainsFunc(steps, func(step writtenStep) bool { return step.keyword == lexicon.Then })
		if used > 0 && whole && (keyword == lexicon.Given || n.number != "") {
			break
		}
		before := len(s.steps)
		s.steps, s.parts = append(s.steps, steps...), s.parts+1
		s.nested(n.children)
		concluded = concluded || slices.ContainsFunc(s.steps[before:], func(step writtenStep) bool { return step.keyword == lexicon.Then })
		if whole && (used+1 == len(sequence) || !isBoldContinuation(sequence[used+1])) {
			return s, used + 1
		}
	}
	return s, used
}

// isBoldContinuation is true for an item that is marked as a step: "**And** ...".
func isBoldContinuation(n *node) bool {
	if !n.isText() {
		return false
	}
	keyword := stepKeyword(n.lines[0])
	return (keyword.List == lexicon.And || keyword.List == lexicon.But) && n.number == "" &&
		(n.lines[0].bold > 0 || strings.HasPrefix(n.lines[0].text, "AND "))
}

func continues(keyword lexicon.List, concluded bool, n, previous *node) bool {
	switch keyword {
	case lexicon.Given:
		return !concluded && previous.isText() && stepKeyword(previous.lines[0]).List == lexicon.Given && !runes.EndsSentence(previous.text())
	case lexicon.When:
		return !concluded && (!previous.isText() || stepKeyword(previous.lines[0]).List != lexicon.When)
	}
	return !unicode.IsLower(runes.First(n.lines[0].text)) || n.kind == itemNode || n.lines[0].bold > 0 || !concluded || n.verbatim
}

// attach gives the last step its doc string or table, or the scenario its Examples.
func (s *scenario) attach(n *node, following []*node, used *int) bool {
	last := &s.steps[len(s.steps)-1]
	switch {
	case n.kind == codeNode && last.DocString == nil && last.Table == nil && !isStateDiagram(n.block):
		last.DocString = &DocString{MediaType: n.block.Language, Content: codeText(n.block)}
	case n.kind == tableNode && last.DocString == nil && last.Table == nil:
		table := plainTable(n.block, "")
		if len(table.Header) > 0 && s.mentions("<"+table.Header[0]+">") {
			s.addExamples(table)
		} else if len(table.Header) > 0 {
			last.Table = append([][]string{table.Header}, table.Rows...)
		}
	case n.isText() && len(n.lines) == 1 && lexicon.Fold(n.lines[0].text).Is(lexicon.Examples):
		switch {
		case len(n.children) == 1 && n.children[0].kind == tableNode:
			s.addExamples(plainTable(n.children[0].block, ""))
		case len(following) > 0 && following[0].kind == tableNode:
			s.addExamples(plainTable(following[0].block, ""))
			*used++
		default:
			return false
		}
	default:
		return false
	}
	return true
}

// mentions looks at the last steps only, so that each of many tables costs little.
func (s *scenario) mentions(placeholder string) bool {
	const recent = 50
	return slices.ContainsFunc(s.steps[max(0, len(s.steps)-recent):], func(step writtenStep) bool {
		return strings.Contains(step.Text, placeholder)
	})
}

// addExamples merges several Examples tables, matching their columns by name.
func (s *scenario) addExamples(table Table) {
	if s.examples == nil {
		s.examples = &table
		return
	}
	columns := map[string]int{}
	for i, name := range table.Header {
		columns[name] = i
	}
	for _, row := range table.Rows {
		ordered := make([]string, len(s.examples.Header))
		for i, name := range s.examples.Header {
			if column, found := columns[name]; found {
				ordered[i] = row[column]
			}
		}
		s.examples.Rows = append(s.examples.Rows, ordered)
	}
}

// nested reads what stands under a step: more steps, or the values that it lists.
func (s *scenario) nested(children []*node) {
	for i := 0; i < len(children); i++ {
		n := children[i]
		switch last := &s.steps[len(s.steps)-1]; {
		case s.attach(n, children[i+1:], &i), !n.isText(), n.struck():
			continue
		case startsStep(n.lines[0]):
			s.steps, s.parts = append(s.steps, splitSteps(n)...), s.parts+1
		case last.Text == "":
			last.Text = strings.TrimRight(n.text(), ",.;")
			last.written += " " + n.text()
		case last.DocString == nil && (last.Table == nil || len(last.Table[0]) == 1):
			last.Table = append(last.Table, []string{n.text()})
		default:
			s.steps = append(s.steps, writtenStep{Step: Step{Text: n.text()}, keyword: lexicon.And, written: n.text(), at: n.at})
		}
		s.nested(n.children)
	}
}

// criteria gives one criterion for each Given that follows a Then.
func (s *scenario) criteria(titled bool) []Criterion {
	var result []Criterion
	var texts [][]string
	phase := ""
	for _, step := range s.steps {
		if len(result) == 0 || step.keyword == lexicon.Given && phase == "Then" && !titled {
			result = append(result, Criterion{Title: s.title, Priority: s.priority, Position: step.at, Table: s.examples})
			texts = append(texts, nil)
		}
		if name := phaseNames[step.keyword]; name != "" {
			phase = name
		}
		if step.Phase = phase; step.Text != "" {
			last := len(result) - 1
			result[last].Steps = append(result[last].Steps, step.Step)
			texts[last] = append(texts[last], capitalise(strings.TrimRight(step.written, ",，、")))
		}
	}
	for i := range result {
		result[i].Text = strings.Join(texts[i], "\n")
	}
	result[0].Label, result[0].Number = s.id, s.number
	return slices.DeleteFunc(result, func(c Criterion) bool { return c.Text == "" })
}
