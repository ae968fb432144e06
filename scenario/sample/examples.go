package sample

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// longestShown is the most characters of a value in a step or a table.
const longestShown = 80

// Examples gives a copy of the suite in which a value follows each step that only
// describes one:
//
//	When the password is <length> characters long: "<password>"
//
// Rows whose value cannot be shown, as one of over 80 characters, stay in an outline
// of their own. So does a scenario that [scenario.Verify] would then fault. The copy's
// diagnostics count both. Only a cancelled context makes Examples fail.
func Examples(ctx context.Context, plan coverage.Plan, suite scenario.Suite, options Options) (scenario.Suite, error) {
	values, err := gather(ctx, plan, suite, options)
	if err != nil {
		return scenario.Suite{}, err
	}
	f := filler{supply: values}
	filled := f.features(suite.Features)
	if f.shown > 0 {
		faulted, err := newlyFaulted(ctx, plan, suite.Features, filled)
		if err != nil {
			return scenario.Suite{}, err
		}
		if len(faulted) > 0 {
			f = filler{supply: values, faulted: faulted}
			filled = f.features(suite.Features)
		}
	}
	f.report(parse.SeverityNote, "test-data-not-shown", "%s would not fit in a step: %s", f.unshown, "fixture files hold values of any length and form")
	suite.Features, suite.Diagnostics = filled, slices.Concat(suite.Diagnostics, f.diagnostics)
	return suite, nil
}

// filler writes values into copies of scenarios.
type filler struct {
	supply
	// faulted holds the obligations whose scenarios must stay as they are.
	faulted map[string]bool
	shown   int
	// unshown has the field of each value that was made and not used.
	unshown []string
}

func (f *filler) features(features []scenario.Feature) []scenario.Feature {
	features = slices.Clone(features)
	for i := range features {
		feature := &features[i]
		feature.Scenarios, feature.Rules = f.scenarios(feature.Scenarios), slices.Clone(feature.Rules)
		for k := range feature.Rules {
			feature.Rules[k].Scenarios = f.scenarios(feature.Rules[k].Scenarios)
		}
	}
	return features
}

func (f *filler) scenarios(scenarios []scenario.Scenario) []scenario.Scenario {
	filled := slices.Clip(scenarios[:0])
	for _, s := range scenarios {
		if s.Examples == nil {
			filled = append(filled, f.plain(s))
		} else {
			filled = append(filled, f.outline(s)...)
		}
	}
	return filled
}

// showing is a value, and the step that it follows.
type showing struct {
	scenario.Datum
	step int
	// made is false for a value that the obligation names itself.
	made bool
}

// find gives the value of a scenario or a row, where a step can show it.
func (f *filler) find(s scenario.Scenario, obligations []string) (showing, bool) {
	if len(obligations) != 1 {
		return showing{}, false
	}
	o := f.obligations[obligations[0]]
	value, found := f.values[o.ID]
	if !found {
		return showing{}, false
	}
	text := value.String()
	shown := showing{scenario.Datum{Name: o.Entry.Field, Value: value}, describingStep(s, o), o.Entry.Value == nil}
	// Gherkin trims cells and fills in "<…>" again, and a quotation mark would end the value.
	fits := utf8.RuneCountInString(text) <= longestShown && !strings.ContainsAny(text, `"<>\`) && shown.step >= 0 && !f.faulted[o.ID]
	if !fits && shown.made {
		f.unshown = append(f.unshown, o.Entry.Field)
	}
	return shown, fits && (shown.made || text == "")
}

// describingStep finds the Given or When step that holds the obligation's probe or class, or gives -1.
func describingStep(s scenario.Scenario, o coverage.Obligation) int {
	if o.Sketch == nil || len(o.Sketch.Blanks) == 0 {
		return -1
	}
	blank := o.Sketch.Blanks[0]
	wanted := " " + blank.Value.String()
	if s.Examples != nil {
		wanted = "<" + blank.Name + ">"
	}
	holds := func(step scenario.Step) bool {
		return step.Keyword != parse.Then && step.Table == nil && step.DocString == nil && step.Action == "" && strings.Contains(" "+step.Text, wanted)
	}
	at := slices.IndexFunc(s.Steps, holds)
	if at >= 0 && slices.ContainsFunc(s.Steps[at+1:], holds) { // Either may be meant.
		return -1
	}
	return at
}

func (f *filler) plain(s scenario.Scenario) scenario.Scenario {
	if shown, found := f.find(s, s.Obligations); found && shown.made {
		f.shown++
		s.Steps, s.Data = followedBy(s.Steps, shown.step, shown.Value.String()), append(slices.Clip(s.Data), shown.Datum)
	}
	return s
}

// outline gives the rows that have a value and the others as two outlines, or as one where it can.
func (f *filler) outline(s scenario.Scenario) []scenario.Scenario {
	var with, without []scenario.Row
	var made *showing
	firstWith := false
	for i, row := range s.Examples.Rows {
		shown, found := f.find(s, row.Obligations)
		if !found || len(row.Values) != len(s.Examples.Columns) || made != nil && shown.step != made.step {
			without = append(without, row)
			continue
		}
		if shown.made {
			made = &shown
		}
		row.Values, firstWith = append(slices.Clip(row.Values), shown.Value), firstWith || i == 0
		with = append(with, row)
	}
	if made == nil {
		return []scenario.Scenario{s}
	}
	f.shown++
	column, filled, rest := freeColumn(s, made.Name), s, s
	filled.Steps = followedBy(s.Steps, made.step, "<"+column+">")
	filled.Examples = &scenario.Examples{Columns: append(slices.Clip(s.Examples.Columns), column), Rows: with}
	if len(without) == 0 {
		return []scenario.Scenario{filled}
	}
	rest.Examples = &scenario.Examples{Columns: s.Examples.Columns, Rows: without}
	both := []scenario.Scenario{filled, rest}
	if !firstWith {
		slices.Reverse(both)
	}
	both[1].ID += "-2"
	return both
}

func followedBy(steps []scenario.Step, at int, value string) []scenario.Step {
	steps = slices.Clone(steps)
	steps[at].Text += `: "` + value + `"`
	return steps
}

// freeColumn gives a name that is no column yet, and that no text has in angle brackets.
func freeColumn(s scenario.Scenario, field string) string {
	name := strings.Join(strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune("<>|\\\"` \t\n", r) }), " ")
	taken := func() bool {
		holds := func(text string) bool { return strings.Contains(text, "<"+name+">") }
		return name == "" || slices.Contains(s.Examples.Columns, name) || holds(s.Name) || slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return holds(step.Text) })
	}
	for taken() {
		name = strings.TrimSpace("sample " + name)
	}
	return name
}

// newlyFaulted lists the obligations of the cases that have a fault only once they are filled.
func newlyFaulted(ctx context.Context, plan coverage.Plan, before, after []scenario.Feature) (map[string]bool, error) {
	is, err := scenario.Verify(ctx, plan, after...)
	if err != nil || len(is.Faults) == 0 {
		return nil, err
	}
	was, err := scenario.Verify(ctx, plan, before...)
	if err != nil {
		return nil, err
	}
	type place struct {
		title  string
		source parse.Position
	}
	earlier, places := map[scenario.Fault]bool{}, map[place]bool{}
	for _, fault := range was.Faults {
		earlier[fault] = true
	}
	for _, fault := range is.Faults {
		if !earlier[fault] {
			places[place{fault.Scenario, fault.Source}] = true
		}
	}
	faulted := map[string]bool{}
	for _, feature := range after {
		for _, c := range feature.Cases() {
			if places[place{c.Title, c.Source}] {
				for _, id := range c.Obligations {
					faulted[id] = true
				}
			}
		}
	}
	return faulted, nil
}
