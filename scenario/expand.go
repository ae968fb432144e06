package scenario

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/parse"
)

// Expand gives one plain scenario for each row of an outline, or the scenario
// itself where it has no Examples. A value is put in once, so one that looks
// like a placeholder stays text. An argument that is exactly "<column>" takes
// the row's value with its type. A value that a row lacks is null.
func (s Scenario) Expand() []Scenario {
	if s.Examples == nil {
		return []Scenario{s}
	}
	scenarios := make([]Scenario, len(s.Examples.Rows))
	seen := map[string]int{}
	for i, row := range s.Examples.Rows {
		binding := bindRow(s.Examples.Columns, row)
		scenarios[i] = binding.scenario(s, row)
		id := s.ID + "-" + binding.digest()
		if seen[id]++; seen[id] > 1 {
			id = fmt.Sprintf("%s-%d", id, seen[id])
		}
		scenarios[i].ID = id
	}
	return scenarios
}

// rowBinding holds the value of each column in one row.
type rowBinding []Datum

func bindRow(columns []string, row Row) rowBinding {
	binding := make(rowBinding, len(columns))
	for i, column := range columns {
		binding[i].Name = column
		if i < len(row.Values) {
			binding[i].Value = row.Values[i]
		}
	}
	return binding
}

func (b rowBinding) digest() string {
	values := make([]byte, 0, 128)
	for _, datum := range b {
		values = append(append(values, datum.Value.Type()...), ' ')
		values = append(strconv.AppendQuote(values, datum.Value.String()), '\n')
	}
	sum := sha256.Sum256(values)
	return hex.EncodeToString(sum[:3])
}

func (b rowBinding) scenario(outline Scenario, row Row) Scenario {
	s := outline
	s.Examples = nil
	s.Name = b.text(outline.Name)
	s.Postconditions = b.texts(outline.Postconditions)
	s.Data = append(b.data(outline.Data), b...)
	s.Tags = slices.Concat(outline.Tags, row.Tags)
	s.Obligations = slices.Concat(outline.Obligations, row.Obligations)
	if row.Line > 0 {
		s.Source.Line = row.Line
	}
	if row.Kind != "" {
		s.Kind = row.Kind
	}
	if row.Priority != "" {
		s.Priority = row.Priority
	}
	s.Steps = make([]Step, len(outline.Steps))
	for i, step := range outline.Steps {
		s.Steps[i] = b.step(step)
	}
	return s
}

func (b rowBinding) step(step Step) Step {
	step.Text = b.text(step.Text)
	step.Args = b.data(step.Args)
	if doc := step.DocString; doc != nil {
		step.DocString = &parse.DocString{MediaType: b.text(doc.MediaType), Content: b.text(doc.Content)}
	}
	step.Table = slices.Clone(step.Table)
	for i, cells := range step.Table {
		step.Table[i] = b.texts(cells)
	}
	return step
}

func (b rowBinding) data(data []Datum) []Datum {
	data = slices.Clone(data)
	for i, datum := range data {
		if datum.Value.Type() != parse.TextType {
			continue
		}
		text := datum.Value.String()
		if value, length := b.placeholder(text); length > 0 && length == len(text) {
			data[i].Value = value
		} else {
			data[i].Value = parse.Text(b.text(text))
		}
	}
	return data
}

func (b rowBinding) texts(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = b.text(text)
	}
	return texts
}

func (b rowBinding) text(text string) string {
	start := strings.IndexByte(text, '<')
	if start < 0 {
		return text
	}
	filled := make([]byte, 0, 128)
	for ; start >= 0; start = strings.IndexByte(text, '<') {
		if value, length := b.placeholder(text[start:]); length > 0 {
			filled, text = append(append(filled, text[:start]...), value.String()...), text[start+length:]
		} else {
			filled, text = append(filled, text[:start+1]...), text[start+1:]
		}
	}
	return string(append(filled, text...))
}

// placeholder gives the value and the length of the placeholder that opens the
// text. The length is 0 where there is none.
func (b rowBinding) placeholder(text string) (parse.Value, int) {
	for _, datum := range b {
		if end := 1 + len(datum.Name); end < len(text) && text[0] == '<' && text[end] == '>' && text[1:end] == datum.Name {
			return datum.Value, end + 1
		}
	}
	return parse.Value{}, 0
}
