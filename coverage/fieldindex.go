package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

// fieldIndex finds the fields that a criterion may speak of. To ask each field about each
// criterion would take the square of a requirement's size.
type fieldIndex struct {
	byKey           map[string]*fieldLimits
	byName, byStems nameIndex
}

func indexFields(fields map[string]*fieldLimits) fieldIndex {
	index := fieldIndex{fields, nameIndex{}, nameIndex{}}
	for _, f := range fields {
		index.byName.add(english.Key(f.Field), f)
		index.byStems.add(strings.TrimSpace(string(sentence.Stems(f.Field))), f)
	}
	return index
}

// spokenOfBy gives each field of which [fieldLimits.learnUnprobed] could learn something from a task.
func (index fieldIndex) spokenOfBy(t *task) []*fieldLimits {
	if t.language != nil {
		return nil
	}
	var fields []*fieldLimits
	found := func(f *fieldLimits) {
		if f != nil && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	if len(t.statements) == 0 {
		index.byStems.search(string(t.stems()), found)
	}
	for _, s := range t.statements {
		if field, cases := s.forbiddenCases(); cases != nil {
			found(index.byKey[field])
		}
		for _, part := range s.demands() {
			index.byName.search(english.Key(part), found)
			if english.Split(part).Is(0, "it") {
				index.byName.search(english.Key(t.before+" "+t.criterion.Text), found)
			}
		}
		for _, condition := range s.Conditions {
			if s.restricts() {
				index.byName.search(english.Key(condition.Text), found)
			}
		}
	}
	return fields
}

// nameIndex finds the fields whose names a text holds, in time that does not grow with their
// number. Names and texts are words with one space between them.
type nameIndex map[string][]*fieldLimits

func (index nameIndex) add(name string, f *fieldLimits) {
	index[name] = append(index[name], f)
	for at := range len(name) { // A name's openings tell a search to read on.
		if _, known := index[name[:at]]; name[at] == ' ' && !known {
			index[name[:at]] = nil
		}
	}
}

// search calls found for each place where a name stands in the text.
func (index nameIndex) search(text string, found func(*fieldLimits)) {
	for more := true; more; _, text, more = strings.Cut(text, " ") {
		for end := 0; end <= len(text); end++ {
			if end < len(text) && text[end] != ' ' {
				continue
			}
			fields, known := index[text[:end]]
			if !known {
				break
			}
			for _, f := range fields {
				found(f)
			}
		}
	}
}
