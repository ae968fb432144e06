package unit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// kind is the type of a column, by the name that an adapter's comment has for it.
type kind string

const (
	textKind   kind = "text"
	wholeKind  kind = "integer"
	numberKind kind = "number"
	truthKind  kind = "boolean"
)

func (k kind) isNumeric() bool { return k == wholeKind || k == numberKind }

type column struct {
	name string
	kind kind
	unit string
	// listed is true where the texts are names from the requirement, not samples; described
	// where they are not even names, but say what kind of value is meant.
	listed, described bool
	// onlyIfAccepted marks an output that a refused row has no value for.
	onlyIfAccepted bool
}

func (c *column) isAccepted() bool { return c.name == coverage.AcceptedOutput && c.kind == truthKind }

// value is one cell. A text is head, count times fill, and tail.
type value struct {
	head, fill, tail string
	count            int
	number           float64
	truth            bool
	// unlisted marks a text that stands for any value outside a list.
	unlisted bool
	// doubtful marks a made-up text that may break another rule of its field.
	doubtful bool
}

func (v value) text() string { return v.head + strings.Repeat(v.fill, v.count) + v.tail }

// literalOf gives the cell's own value, or a number made for it. Null stands for a text yet to be made.
func literalOf(cell coverage.Cell) parse.Value {
	if cell.Entry != nil {
		return amountFor(*cell.Entry)
	}
	return cell.Value
}

func numberOf(v parse.Value) float64 {
	number, _ := strconv.ParseFloat(v.String(), 64) // Only a "no" among amounts fails, and it means 0.
	return number
}

// kindOf makes a measure a float even where its rows are whole, so that its adapter outlives a new limit.
func kindOf(cells []coverage.Cell) kind {
	found, unit := truthKind, unitOf(cells)
	anyTrue := false
	for _, cell := range cells {
		v := literalOf(cell)
		_, convertible := factor(cmp.Or(cell.Unit, unit), unit)
		switch {
		case v.Type() == parse.BooleanType:
			anyTrue = anyTrue || v == parse.Boolean(true)
		case v.Type() != parse.NumberType || !convertible || math.IsInf(numberOf(v), 0):
			return textKind
		case unit != "" && unit != bytesUnit || unit == "" && !isWhole(numberOf(v)) || math.Abs(numberOf(v)) > 1<<53:
			found = numberKind
		case found == truthKind:
			found = wholeKind
		}
	}
	if anyTrue && found != truthKind {
		return textKind
	}
	return found
}

// unitOf gives sizes in bytes, since their edges are one byte apart.
func unitOf(cells []coverage.Cell) string {
	for _, cell := range cells {
		if _, isSize := factor(cell.Unit, bytesUnit); isSize {
			return bytesUnit
		} else if cell.Unit != "" {
			return cell.Unit
		}
	}
	return ""
}

// newColumn types some cells, and puts their values into the rows.
func newColumn(cells []coverage.Cell, rows []row) *column {
	c := &column{name: cells[0].Name, kind: kindOf(cells)}
	if c.kind.isNumeric() {
		c.unit = unitOf(cells)
	}
	if m, _ := measureOf(c.unit); m.dimension == "mass" && cells[0].Written == "" && termsOf(c.name).shared(termsOf("weight mass")) == 0 {
		c.name += " weight" // "A parcel of 30 kg" names only the thing.
	}
	c.listed = c.kind == textKind
	for i, cell := range cells {
		var v value
		switch literal := literalOf(cell); {
		case c.kind == truthKind:
			v.truth = literal == parse.Boolean(true)
		case c.kind.isNumeric():
			scale, _ := factor(cmp.Or(cell.Unit, c.unit), c.unit)
			if v.number = scaled(numberOf(literal), scale); c.kind == wholeKind {
				v.number = math.Round(v.number)
			}
		case cell.Outside != nil:
			v = value{head: outsider(cell.Outside), unlisted: true}
		case cell.Entry != nil && literal.Type() == parse.NullType:
			v, c.listed = textFor(*cell.Entry), false
		case cell.Written != "" || literal.Type() == parse.NullType:
			v.head = unquoted(cell.Written)
		default:
			v.head = unquoted(literal.String())
		}
		c.described = c.described || cell.Described
		rows[i].values[c] = v
	}
	return c
}

// unquoted takes a value out of its code span or its quotation marks.
func unquoted(text string) string {
	for _, marks := range [][2]string{{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if rest, opens := strings.CutPrefix(text, marks[0]); opens {
			if inner, after, closes := strings.Cut(rest, marks[1]); closes && after == "" {
				return inner
			}
		}
	}
	return text
}

func outsider(listed []string) string {
	text := "unlisted"
	for slices.ContainsFunc(listed, func(other string) bool { return strings.EqualFold(unquoted(other), text) }) {
		text += "x"
	}
	return text
}

// distinct gives the values of a text column, each once.
func (t *table) distinct(c *column) []value {
	var values []value
	seen := map[value]bool{}
	for _, r := range t.rows {
		if v := r.values[c]; !seen[v] {
			seen[v], values = true, append(values, v)
		}
	}
	return values
}
