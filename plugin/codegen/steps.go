package codegen

import (
	"regexp"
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
// says true. No new definition matches one of those. Defined is also asked about the
// steps with other values, so that the steps of later runs do not match two either.
func NewStepSet(features []scenario.Feature, defined func(keyword parse.Keyword, text string) bool) *StepSet {
	var missing []use
	earlier := &earlierSteps{defines: defined, answers: map[string]bool{}, byShape: map[string][]string{}}
	for _, u := range usesOf(features) {
		if !earlier.note(u) {
			missing = append(missing, u)
		}
	}
	set := &StepSet{byText: map[string]*Definition{}}
	for _, d := range group(missing) {
		for _, narrow := range earlier.apart(d) {
			for _, u := range narrow.uses {
				set.byText[key(u.Keyword, u.Text)] = narrow
			}
			narrow.pieces, narrow.names, narrow.choices, narrow.uses = nil, nil, nil, nil
			set.Definitions = append(set.Definitions, narrow)
		}
	}
	return set
}

// group gives each shape to one definition. Those that a column of words produces go to one for that column.
func group(uses []use) []*Definition {
	owners, byColumn := map[string]*Definition{}, map[string]*Definition{}
	for _, u := range uses {
		pieces, found := withChoice(u.pieces, u.fillings)
		if !found || owners[u.shape()] != nil {
			continue
		}
		choice := pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.kind == choicePiece })]
		column := key(u.Keyword, u.nameOf(choice)+"\x00\xff"+shapeOf(pieces))
		if byColumn[column] == nil {
			byColumn[column] = newDefinition(u, pieces)
		}
		d := byColumn[column]
		owners[u.shape()], d.choices = d, append(d.choices, choice.text)
	}
	return collect(uses, owners, func(u use) (string, []piece) { return u.shape(), u.pieces })
}

// collect gives each use to the owner of its key, which is made where there is none.
func collect(uses []use, owners map[string]*Definition, keyOf func(use) (string, []piece)) []*Definition {
	var definitions []*Definition
	for _, u := range uses {
		k, pieces := keyOf(u)
		if owners[k] == nil {
			owners[k] = newDefinition(u, pieces)
		}
		if d := owners[k]; len(d.uses) == 0 {
			definitions, d.Feature = append(definitions, d), u.feature
		}
		owners[k].uses = append(owners[k].uses, u)
	}
	return definitions
}

// earlierSteps is what is known of the definitions that exist.
type earlierSteps struct {
	defines func(parse.Keyword, string) bool
	answers map[string]bool
	// byShape has the texts that they define, by keyword and shape.
	byShape map[string][]string
}

// note tells whether a step is defined, and remembers it if so.
func (e *earlierSteps) note(u use) bool {
	defined, asked := e.answers[string(u.Keyword)+u.Text]
	if !asked && e.defines != nil {
		defined = e.defines(u.Keyword, u.Text)
		if e.answers[string(u.Keyword)+u.Text] = defined; defined {
			shape := string(u.Keyword) + u.shape()
			e.byShape[shape] = append(e.byShape[shape], u.Text)
		}
	}
	return defined
}

// apart settles a definition so that it shares no step with an earlier one: as it is, for
// fractions alone, or at worst as one exact pattern for each text.
func (e *earlierSteps) apart(d *Definition) []*Definition {
	d.settle(false)
	taken := e.near(d)
	isClear := func() bool {
		return len(taken) == 0 || !slices.ContainsFunc(taken, regexp.MustCompile(d.Pattern).MatchString)
	}
	if !isClear() {
		d.settle(true)
	}
	if isClear() {
		return []*Definition{d}
	}
	exact := collect(d.uses, map[string]*Definition{}, func(u use) (string, []piece) { return u.Text, []piece{{wordsPiece, u.Text, 0}} })
	for _, one := range exact {
		one.settle(false)
	}
	return exact
}

// near gives the defined texts that have one of a definition's keywords and shapes.
func (e *earlierSteps) near(d *Definition) []string {
	if e.defines == nil {
		return nil
	}
	var texts []string
	seen := map[string]bool{}
	for _, u := range d.uses {
		for _, u.Keyword = range d.Keywords {
			if shape := string(u.Keyword) + u.shape(); !seen[shape] {
				for _, probe := range u.probes() {
					e.note(probe)
				}
				seen[shape], texts = true, append(texts, e.byShape[shape]...)
			}
		}
	}
	return texts
}

// Of gives the definition of one of the features' steps, with its row filled in. It is nil
// for a step that was left out.
func (s *StepSet) Of(step scenario.Step) *Definition {
	if d := s.byText[key(step.Keyword, step.Text)]; d != nil && slices.Contains(d.Keywords, step.Keyword) {
		return d
	}
	return nil
}
