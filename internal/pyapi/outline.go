package pyapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// parameterTypes has the slots that a column can fill.
var parameterTypes = map[string]string{"value": "Json", "changes": "dict[str, Json]", "flaw": "Flaw", "count": "int", "names": "list[str]"}

// parameter is a column that a step uses.
type parameter struct {
	name   string
	column int
	slot   apistep.Slot
}

// outline gathers the parameters of a test. A plain scenario has no columns, and so gets none.
type outline struct {
	scenario.Examples
	names      *codegen.Names
	parameters []parameter
}

func outlineOf(s scenario.Scenario) *outline {
	return &outline{Examples: *cmp.Or(s.Examples, &scenario.Examples{}), names: python.Names("api", "pytest", "pytestmark", "valid_request")}
}

// bind is a [binder]. A name in quotes is never a column, even if it looks like one.
func (o *outline) bind(slot apistep.Slot, written string) (string, bool) {
	column := slices.IndexFunc(o.Columns, func(name string) bool { return written == "<"+name+">" })
	if column < 0 || parameterTypes[slot.Name] == "" {
		return "", false
	}
	if o.parameterOf(column) == nil {
		o.parameters = append(o.parameters, parameter{o.names.New(codegen.Snake, o.Columns[column]), column, slot})
	}
	return o.parameterOf(column).name, true
}

func (o *outline) parameterOf(column int) *parameter {
	if at := slices.IndexFunc(o.parameters, func(p parameter) bool { return p.column == column }); at >= 0 {
		return &o.parameters[at]
	}
	return nil
}

// title gives the scenario's name without its columns. "A request with credentials is refused" would mislead.
func (o *outline) title(name string) string {
	name = strings.Replace(name, "<flaw>", "flawed", 1)
	for _, column := range o.Columns {
		name = strings.ReplaceAll(name, "<"+column+">", "")
	}
	return escape.ReplaceAllString(name, " ")
}

// escape stands for a character in a quoted name. Its letters are no word.
var escape = lazy.Regexp(`\\(u[0-9a-f]{4}|.)`)

func (o *outline) decorator() (expression, error) {
	var names []string
	for _, p := range o.parameters {
		names = append(names, p.name)
	}
	rows := list()
	for i, row := range o.Rows {
		if slices.Contains(row.Tags, scenario.TagManual) {
			continue
		}
		param := call("pytest.param")
		for _, p := range o.parameters {
			value, err := valueOf(p.slot, cell(row, p.column))
			if err != nil {
				return expression{}, err
			}
			param.parts = append(param.parts, value)
		}
		param.parts = append(param.parts, text(cmp.Or(o.label(row), strconv.Itoa(i+1))).after("id="))
		switch marks := marksOf(row.Tags); {
		case len(marks) == 1:
			param.parts = append(param.parts, marks[0].after("marks="))
		case len(marks) > 1:
			param.parts = append(param.parts, list(marks...).after("marks="))
		}
		rows.parts = append(rows.parts, param)
	}
	declared := text(strings.Join(names, ""))
	if len(names) > 1 {
		declared = call("")
		for _, name := range names {
			declared.parts = append(declared.parts, text(name))
		}
	}
	return call("pytest.mark.parametrize", declared, rows), nil
}

// label names a row by the columns that only describe it, or else by its values.
func (o *outline) label(row scenario.Row) string {
	var words []string
	for column := range o.Columns {
		if o.parameterOf(column) == nil || len(o.parameters) == len(o.Columns) {
			words = append(words, cell(row, column))
		}
	}
	// pytest puts the label into a variable of the environment, which has a limit.
	const longest = 100
	label := []rune(strings.Join(words, " "))
	return string(label[:min(len(label), longest)])
}

func cell(row scenario.Row, column int) string {
	if column >= len(row.Values) {
		return "null"
	}
	return row.Values[column].String()
}
