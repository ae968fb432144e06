package rpc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lists"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

// caseMessage copies lists of text, since [mendText] may change them.
func caseMessage(c scenario.Case) *qagenv1.TestCase {
	return &qagenv1.TestCase{
		Id: c.ID, Requirement: c.Requirement, Criterion: c.Criterion, Title: c.Title, Description: c.Description,
		Kind: enumOf[qagenv1.Kind](c.Kind), Priority: enumOf[qagenv1.Priority](c.Priority), Source: positionMessage(c.Source),
		Preconditions: lists.Map(c.Preconditions, stepMessage), Steps: lists.Map(c.Steps, caseStepMessage), Postconditions: slices.Clone(c.Postconditions),
		Data: lists.Map(c.Data, datumMessage), Tags: slices.Clone(c.Tags), Obligations: slices.Clone(c.Obligations),
	}
}

func caseOf(c *qagenv1.TestCase) scenario.Case {
	return scenario.Case{
		ID: c.GetId(), Requirement: c.GetRequirement(), Criterion: c.GetCriterion(), Title: c.GetTitle(), Description: c.GetDescription(),
		Kind: wordOf[coverage.Kind](c.GetKind()), Priority: wordOf[parse.Priority](c.GetPriority()), Source: positionOf(c.GetSource()),
		Preconditions: lists.Map(c.GetPreconditions(), stepIn(parse.Given)), Steps: lists.Map(c.GetSteps(), caseStepOf), Postconditions: c.GetPostconditions(),
		Data: lists.Map(c.GetData(), datumOf), Tags: c.GetTags(), Obligations: c.GetObligations(),
	}
}

func storedMessage(c store.Case) *qagenv1.TestCase {
	message := caseMessage(c.Case)
	message.Storage = &qagenv1.Storage{Project: c.Project, File: c.File, Document: c.Document, Fate: enumOf[qagenv1.Fate](c.Fate), Caught: c.Caught}
	return message
}

func storedOf(c *qagenv1.TestCase) store.Case {
	s := c.GetStorage()
	return store.Case{
		Case: caseOf(c), Project: s.GetProject(), File: s.GetFile(), Document: s.GetDocument(), Fate: wordOf[store.Fate](s.GetFate()), Caught: s.GetCaught(),
	}
}

func caseStepMessage(s scenario.CaseStep) *qagenv1.CaseStep {
	message := &qagenv1.CaseStep{Expected: lists.Map(s.Expected, stepMessage)}
	if s.Action != nil {
		message.Action = stepMessage(*s.Action)
	}
	return message
}

func caseStepOf(s *qagenv1.CaseStep) scenario.CaseStep {
	step := scenario.CaseStep{Expected: lists.Map(s.GetExpected(), stepIn(parse.Then))}
	if s.GetAction() != nil {
		step.Action = new(stepIn(parse.When)(s.GetAction()))
	}
	return step
}

func stepMessage(s scenario.Step) *qagenv1.Step {
	message := &qagenv1.Step{
		Keyword: enumOf[qagenv1.Keyword](s.Keyword), But: s.But, Text: s.Text, Action: s.Action, Args: lists.Map(s.Args, datumMessage),
		Table: lists.Map(s.Table, func(cells []string) *qagenv1.TableRow { return &qagenv1.TableRow{Cells: slices.Clone(cells)} }),
	}
	if s.DocString != nil {
		message.DocString = &qagenv1.DocString{MediaType: s.DocString.MediaType, Content: s.DocString.Content}
	}
	return message
}

// stepIn gives a step without a keyword that of its place.
func stepIn(usual parse.Keyword) func(*qagenv1.Step) scenario.Step {
	keywords := []parse.Keyword{parse.Given, parse.When, parse.Then}
	return func(s *qagenv1.Step) scenario.Step {
		step := scenario.Step{
			Keyword: usual, But: s.GetBut(), Text: s.GetText(), Action: s.GetAction(), Args: lists.Map(s.GetArgs(), datumOf),
			Table: lists.Map(s.GetTable(), (*qagenv1.TableRow).GetCells),
		}
		if at := slices.IndexFunc(keywords, func(k parse.Keyword) bool { return enumOf[qagenv1.Keyword](k) == s.GetKeyword() }); at >= 0 {
			step.Keyword = keywords[at]
		}
		if text := s.GetDocString(); text != nil {
			step.DocString = &parse.DocString{MediaType: text.GetMediaType(), Content: text.GetContent()}
		}
		return step
	}
}

func datumMessage(d scenario.Datum) *qagenv1.Datum {
	message, shown := &qagenv1.Datum{Name: d.Name}, d.Value.String()
	switch d.Value.Type() {
	case parse.NullType:
	case parse.TextType:
		message.Value = &qagenv1.Datum_Text{Text: shown}
	case parse.BooleanType:
		message.Value = &qagenv1.Datum_Boolean{Boolean: d.Value == parse.Boolean(true)}
	default:
		if number, err := strconv.ParseFloat(shown, 64); err == nil && parse.Number(number) == d.Value {
			message.Value = &qagenv1.Datum_Number{Number: number}
		} else {
			message.Value = &qagenv1.Datum_Json{Json: withoutHTMLEscapes(shown)}
		}
	}
	return message
}

// withoutHTMLEscapes undoes what encoding/json does to a value on its way through the store.
func withoutHTMLEscapes(json string) string {
	if !strings.Contains(json, `\u`) {
		return json
	}
	return strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029").Replace(json)
}

func datumOf(d *qagenv1.Datum) scenario.Datum {
	datum := scenario.Datum{Name: d.GetName()}
	switch value := d.GetValue().(type) {
	case *qagenv1.Datum_Text:
		datum.Value = parse.Text(value.Text)
	case *qagenv1.Datum_Number:
		datum.Value = parse.Number(value.Number)
	case *qagenv1.Datum_Boolean:
		datum.Value = parse.Boolean(value.Boolean)
	case *qagenv1.Datum_Json:
		_ = datum.Value.UnmarshalJSON([]byte(value.Json)) // checkValues has refused what is not JSON.
	}
	return datum
}

func positionMessage(p parse.Position) *qagenv1.Position {
	if p == (parse.Position{}) {
		return nil
	}
	return &qagenv1.Position{File: p.File, Page: int32(p.Page), Line: int32(p.Line), Column: int32(p.Column)}
}

func positionOf(p *qagenv1.Position) parse.Position {
	return parse.Position{File: p.GetFile(), Page: int(p.GetPage()), Line: int(p.GetLine()), Column: int(p.GetColumn())}
}
