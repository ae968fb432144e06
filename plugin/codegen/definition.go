package codegen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// Definition is a step with its parameters.
type Definition struct {
	// Keywords is Then alone, or Given, When or both.
	Keywords []parse.Keyword
	// Text shows each parameter in braces: "the password is {length} characters long".
	Text string
	// Words is the text without its parameters, to make a name from.
	Words string
	// Pattern is an anchored regular expression with one group for each of Params.
	Pattern string
	Params  []Param
	// DocString and Table are true where every use of the step has one.
	DocString, Table bool
	// Varies is true where only some uses have one, or they differ in which.
	Varies bool
	// Feature is the index of the first feature that has the step.
	Feature int

	pieces  []piece
	names   []string
	choices []string
	uses    []use
}

// Param is a value within a step's text.
type Param struct {
	// Name is a few words, and no identifier yet. It need not be unique.
	Name string
	Type ParamType
	// Choices are all the values of a text, where an outline lists them.
	Choices []string
}

// ParamType is the narrowest type that holds all values of a parameter.
type ParamType string

// The types. A number that would lose something as one, such as 007 or 1,000, is a text.
const (
	Int   ParamType = "int"
	Float ParamType = "float"
	Text  ParamType = "text"
)

func newDefinition(u use, pieces []piece) *Definition {
	d := &Definition{pieces: pieces, names: make([]string, len(pieces))}
	for i, p := range pieces {
		if p.kind != wordsPiece {
			d.names[i] = u.nameOf(p)
		}
	}
	return d
}

// settle fills in the exported fields, once all uses are known. With onlyFractions, a
// number that always has a fraction must have one.
func (d *Definition) settle(onlyFractions bool) {
	d.Text, d.Words, d.Pattern, d.Params, d.DocString, d.Table = "", "", "", nil, true, true
	var numbers [][]string
	for _, u := range d.uses {
		if !slices.Contains(d.Keywords, u.Keyword) {
			d.Keywords = append(d.Keywords, u.Keyword)
		}
		d.DocString, d.Table = d.DocString && u.DocString != nil, d.Table && len(u.Table) > 0
		d.Varies = d.Varies || u.DocString != nil || len(u.Table) > 0
		for i, p := range slices.DeleteFunc(slices.Clone(u.pieces), func(p piece) bool { return p.kind != numberPiece }) {
			if i == len(numbers) {
				numbers = append(numbers, nil)
			}
			numbers[i] = append(numbers[i], p.text)
		}
	}
	slices.Sort(d.Keywords)
	d.Varies = d.Varies && !d.DocString && !d.Table
	for i, p := range d.pieces {
		param, group, quote := Param{Name: cmp.Or(d.names[i], "text"), Type: Text}, `([^"]*)`, ""
		switch {
		case p.kind == wordsPiece || p.kind == choicePiece && len(d.choices) == 1:
			d.Text, d.Words, d.Pattern = d.Text+p.text, d.Words+p.text, d.Pattern+regexp.QuoteMeta(p.text)
			continue
		case p.kind == quotedPiece:
			quote = `"`
		case p.kind == choicePiece:
			param.Choices, group = d.choices, anyOf(d.choices)
		default:
			param.Name = cmp.Or(d.names[i], "number")
			param.Type, group = numberType(numbers[0])
			if onlyFractions && !slices.ContainsFunc(numbers[0], plainInt.MatchString) {
				group = strings.Replace(group, `(?:\.\d+)?`, `\.\d+`, 1)
			}
			numbers = numbers[1:]
		}
		d.Params, d.Words = append(d.Params, param), d.Words+" "
		d.Text, d.Pattern = d.Text+quote+"{"+param.Name+"}"+quote, d.Pattern+quote+group+quote
	}
	d.Pattern, d.Words = "^"+d.Pattern+"$", strings.Join(strings.Fields(d.Words), " ")
}

func anyOf(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	return "(" + strings.Join(quoted, "|") + ")"
}

// Fifteen digits are exact in a float, and so in TypeScript.
var (
	plainInt   = lazy.Regexp(`^-?(0|[1-9]\d{0,14})$`)
	plainFloat = lazy.Regexp(`^-?(0|[1-9]\d*)\.\d+$`)
)

func numberType(values []string) (ParamType, string) {
	kind, sign := Int, ""
	for _, value := range values {
		if value[0] == '-' {
			sign = "-?"
		}
		switch {
		case plainInt.MatchString(value):
		case plainFloat.MatchString(value) && len(value) <= 16 && kind != Text:
			kind = Float
		default:
			kind = Text
		}
	}
	digits := map[ParamType]string{Int: `\d+`, Float: `\d+(?:\.\d+)?`, Text: `\d+(?:[.,]\d+)*`}
	return kind, "(" + sign + digits[kind] + ")"
}
