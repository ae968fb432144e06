package format

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"
	messages "github.com/cucumber/messages/go/v21"

	"github.com/qagen/qagen/internal/gherkinparse"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// SyntaxError is a feature file that the official parser refuses.
type SyntaxError struct {
	Position parse.Position
	Message  string
}

// Error gives the place and what is wrong there.
func (e *SyntaxError) Error() string { return e.Position.String() + ": " + e.Message }

// ReadGherkin reads a feature file, whoever wrote it. Each Source is a place in
// that file, under the name given. Tags stay tags: nothing is taken for an ID. A
// rule's Background opens each of its scenarios, and all cells are text. A file with
// no feature gives an empty one. The error is a [*SyntaxError].
func ReadGherkin(name string, content []byte) (scenario.Feature, error) {
	decoded, isText := textenc.Decode(content)
	if !isText {
		return scenario.Feature{}, &SyntaxError{parse.Position{File: name}, "the file is not text"}
	}
	if line := overlongLine(decoded.Text); line > 0 { // No runner could read it.
		return scenario.Feature{}, &SyntaxError{parse.Position{File: name, Line: line}, fmt.Sprintf("the line has more than %d bytes", maxLine)}
	}
	document, err := gherkinparse.Document(decoded.Text)
	if err != nil {
		return scenario.Feature{}, syntaxError(name, decoded.Text, err)
	}
	if document.Feature == nil {
		return scenario.Feature{Source: parse.Position{File: name}}, nil
	}
	return featureFile(name).feature(document.Feature), nil
}

func overlongLine(text string) (number int) {
	for line := range strings.Lines(text) {
		if number++; len(line) > maxLine {
			return number
		}
	}
	return 0
}

var parserComplaint = lazy.Regexp(`\((\d+):\d+\): (.*)`)

// syntaxError says what is wrong without the parser's list of grammar tokens.
func syntaxError(name, text string, err error) *SyntaxError {
	found := parserComplaint.FindStringSubmatch(err.Error())
	if found == nil {
		return &SyntaxError{parse.Position{File: name}, cmp.Or(errors.Unwrap(err), err).Error()}
	}
	number, _ := strconv.Atoi(found[1]) // The pattern has only digits there.
	message := found[2]
	lines := strings.Split(text, "\n")
	switch {
	case strings.Contains(message, "end of file") || number < 1 || number > len(lines):
		message = "the file ends too early; a doc string may be open, or a tag may have nothing below it"
	case strings.HasPrefix(lines[number-1], "<<<<<<<"):
		message = "it has the marks of an unfinished merge"
	case strings.Contains(message, "expected:"):
		message = fmt.Sprintf("%q is no Gherkin that can stand here", excerptOf(strings.TrimSpace(lines[number-1])))
	}
	return &SyntaxError{parse.Position{File: name, Line: number}, message}
}

func excerptOf(line string) string {
	if len(line) > excerptLength {
		return excerpt(line)
	}
	return line
}

// featureFile converts the parser's tree, which knows no file name.
type featureFile string

func (f featureFile) position(at *messages.Location) parse.Position {
	return parse.Position{File: string(f), Line: int(at.Line), Column: int(at.Column)}
}

func (f featureFile) feature(parsed *messages.Feature) scenario.Feature {
	feature := scenario.Feature{Name: parsed.Name, Description: dedented(parsed.Description), Source: f.position(parsed.Location), Tags: tagNames(parsed.Tags)}
	if parsed.Language != gherkin.DefaultDialect {
		feature.Language = parsed.Language
	}
	for _, child := range parsed.Children {
		switch {
		case child.Background != nil:
			feature.Background = stepsRead(child.Background.Steps)
		case child.Scenario != nil:
			feature.Scenarios = append(feature.Scenarios, f.scenario(child.Scenario, nil))
		case child.Rule != nil:
			feature.Rules = append(feature.Rules, f.rule(child.Rule))
		}
	}
	return feature
}

func (f featureFile) rule(parsed *messages.Rule) scenario.Rule {
	rule := scenario.Rule{Name: parsed.Name, Description: dedented(parsed.Description), Tags: tagNames(parsed.Tags)}
	var background []*messages.Step
	for _, child := range parsed.Children {
		if child.Background != nil {
			background = child.Background.Steps
		} else if child.Scenario != nil {
			rule.Scenarios = append(rule.Scenarios, f.scenario(child.Scenario, background))
		}
	}
	return rule
}

// scenario lines up Examples blocks whose columns differ. A cell that a block lacks
// keeps its placeholder, as it does in Cucumber.
func (f featureFile) scenario(parsed *messages.Scenario, background []*messages.Step) scenario.Scenario {
	s := scenario.Scenario{
		Name: parsed.Name, Description: dedented(parsed.Description), Source: f.position(parsed.Location), Tags: tagNames(parsed.Tags),
		Steps: append(stepsRead(background), stepsRead(parsed.Steps)...),
	}
	if len(parsed.Examples) == 0 {
		return s
	}
	s.Examples = &scenario.Examples{}
	places := map[string]int{}
	for _, block := range parsed.Examples {
		for _, column := range cellsRead(block.TableHeader) {
			if _, found := places[column]; !found {
				places[column], s.Examples.Columns = len(places), append(s.Examples.Columns, column)
			}
		}
	}
	for _, block := range parsed.Examples {
		header := cellsRead(block.TableHeader)
		for _, parsedRow := range block.TableBody {
			row := scenario.Row{Tags: tagNames(block.Tags), Line: int(parsedRow.Location.Line)}
			row.Values = lists.Map(s.Examples.Columns, func(column string) parse.Value { return parse.Text("<" + column + ">") })
			for i := len(header) - 1; i >= 0; i-- {
				row.Values[places[header[i]]] = parse.Text(parsedRow.Cells[i].Value)
			}
			s.Examples.Rows = append(s.Examples.Rows, row)
		}
	}
	return s
}

// stepsRead gives "And", "But" and "*" the phase of the step before. A list of only
// those has no phases, so its last step is taken for the check.
func stepsRead(parsed []*messages.Step) []scenario.Step {
	phases := map[messages.StepKeywordType]parse.Keyword{
		messages.StepKeywordType_CONTEXT: parse.Given, messages.StepKeywordType_ACTION: parse.When, messages.StepKeywordType_OUTCOME: parse.Then,
	}
	var steps []scenario.Step
	phase, phased := parse.Given, false
	for i, one := range parsed {
		if own, found := phases[one.KeywordType]; found {
			phase, phased = own, true
		} else if !phased && i > 0 && i == len(parsed)-1 {
			phase = parse.Then
		}
		step := scenario.Step{Keyword: phase, But: strings.TrimSpace(one.Keyword) == "But", Text: one.Text}
		if one.DocString != nil {
			step.DocString = &parse.DocString{MediaType: one.DocString.MediaType, Content: one.DocString.Content}
		}
		if one.DataTable != nil {
			step.Table = lists.Map(one.DataTable.Rows, cellsRead)
		}
		steps = append(steps, step)
	}
	return steps
}

func cellsRead(row *messages.TableRow) []string {
	if row == nil {
		return nil
	}
	return lists.Map(row.Cells, func(cell *messages.TableCell) string { return cell.Value })
}

func tagNames(tags []*messages.Tag) []string {
	return lists.Map(tags, func(tag *messages.Tag) string { return strings.TrimPrefix(tag.Name, "@") })
}

func dedented(description string) string {
	return strings.Join(lists.Map(strings.Split(description, "\n"), strings.TrimSpace), "\n")
}
