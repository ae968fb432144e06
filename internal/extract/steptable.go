package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

// hasSteps is true for a form with Given, When and Then down its left side.
func (f form) hasSteps() bool {
	has := func(keyword lexicon.List) bool {
		return slices.ContainsFunc(f, func(field formField) bool { return field.keyword() == keyword })
	}
	return has(lexicon.Then) && (has(lexicon.Given) || has(lexicon.When))
}

// keyword gives the kind of step that a field is, if it is one. A conjunction may
// follow the keyword: "Étant donné que".
func (f formField) keyword() lexicon.List {
	keyword := stepKeyword(line{text: f.name})
	rest := lexicon.Fold(f.name[keyword.Length:])
	if f.text == "" || rest != "" && (keyword.List != lexicon.Given || rest.Count() > 1) {
		return ""
	}
	return keyword.List
}

// paragraph gives a field as an author would write it outside a table.
func (f formField) paragraph() blocks.Block {
	text := f.name + ": " + f.text
	switch {
	case f.keyword() != "":
		text = f.name + " " + lowerFirst(strings.TrimRight(f.text, "."))
	case f.text == "":
		text = f.name
	}
	return blocks.PlainParagraph(text, f.at)
}

// gatherSteps makes one field of criteria out of a form's steps.
func (f form) gatherSteps() form {
	if !f.hasSteps() {
		return f
	}
	var others form
	steps := formField{name: "Acceptance criteria"}
	for _, field := range f {
		if field.keyword() == "" {
			others = append(others, field)
		} else {
			steps.content = append(steps.content, field.paragraph())
		}
	}
	steps.text, steps.at = blocksText(steps.content), steps.content[0].Position
	return append(others, steps)
}

// stepTable reads a form that is a scenario and no requirement of its own, and
// reports whether it is one. lead is the line that introduces it, if there is one.
func (w *walker) stepTable(f form, s scope, lead *proposal) bool {
	isCard := slices.ContainsFunc(f, func(field formField) bool {
		_, isStory := lexicon.ReadStory(field.text)
		return isStory || roleOf(field.name) == idColumn || roleOf(field.name) == textColumn
	})
	if isCard || !f.hasSteps() {
		return false
	}
	var content []blocks.Block
	for _, field := range f {
		if roleOf(field.name) == titleColumn && !readHeading(field.name+": "+field.text).scenario {
			s.group = field.text
		} else {
			content = append(content, field.paragraph())
		}
	}
	if lead != nil && forceOf(lead.Text) < modal {
		s.group = trimColon(lead.Text)
	} else if lead != nil {
		w.offer(lead.Criterion, lead.evidence, s)
	}
	w.sequence(outline(content), s)
	return true
}
