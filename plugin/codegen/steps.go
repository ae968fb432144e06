package codegen

import (
	"slices"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// StepSet has one definition for each distinct step of some features. Steps that differ only
// in numbers, in quoted text or in one column of an outline share one. No step matches two.
type StepSet struct {
	// Definitions are in the order of their first use.
	Definitions []*Definition
	byText      map[string]*Definition
}

// NewStepSet leaves out manual checks, and the steps for which defined, which may be nil,
// says true. No new definition matches one of those.
func NewStepSet(features []scenario.Feature, defined func(keyword parse.Keyword, text string) bool) *StepSet {
	var missing []use
	partlyDefined, known := map[string]bool{}, map[string]bool{}
	for _, u := range usesOf(features) {
		isDefined, asked := known[string(u.Keyword)+u.Text]
		if !asked {
			isDefined = defined != nil && defined(u.Keyword, u.Text)
			known[string(u.Keyword)+u.Text] = isDefined
		}
		if isDefined {
			partlyDefined[key(u.Keyword, shapeOf(u.pieces))] = true
		} else {
			missing = append(missing, u)
		}
	}
	owners := choices(missing, partlyDefined)
	set := &StepSet{byText: map[string]*Definition{}}
	for _, u := range missing {
		shape, pieces := key(u.Keyword, shapeOf(u.pieces)), u.pieces
		if partlyDefined[shape] {
			shape, pieces = "="+key(u.Keyword, u.Text), []piece{{wordsPiece, u.Text, 0}}
		}
		if owners[shape] == nil {
			owners[shape] = newDefinition(u, pieces)
		}
		d := owners[shape]
		if len(d.uses) == 0 {
			set.Definitions, d.Feature = append(set.Definitions, d), u.feature
		}
		d.uses, set.byText[key(u.Keyword, u.Text)] = append(d.uses, u), d
	}
	for _, d := range set.Definitions {
		d.settle()
	}
	return set
}

// choices gives each shape that a column of words produces to the definition for that column.
func choices(uses []use, partlyDefined map[string]bool) map[string]*Definition {
	owners, byColumn := map[string]*Definition{}, map[string]*Definition{}
	for _, u := range uses {
		shape := key(u.Keyword, shapeOf(u.pieces))
		pieces, found := withChoice(u.pieces, u.fillings)
		if !found || partlyDefined[shape] || owners[shape] != nil {
			continue
		}
		choice := pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.kind == choicePiece })]
		column := key(u.Keyword, u.nameOf(choice)+"\x00\xff"+shapeOf(pieces))
		if byColumn[column] == nil {
			byColumn[column] = newDefinition(u, pieces)
		}
		d := byColumn[column]
		owners[shape], d.choices = d, append(d.choices, choice.text)
	}
	return owners
}

// Of gives the definition of one of the features' steps, with its row filled in. It is nil
// for a step that was left out.
func (s *StepSet) Of(step scenario.Step) *Definition {
	if d := s.byText[key(step.Keyword, step.Text)]; d != nil && slices.Contains(d.Keywords, step.Keyword) {
		return d
	}
	return nil
}
