package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// setScene does some clauses in a fresh context.
func (t *trip) setScene(setup []intent.Clause) (*trip, error) {
	scene, err := t.newTrip(t.ctx, &readCase{Case: script.Case{Steps: []script.Step{{}}}, clauses: [][]intent.Clause{setup}})
	if err != nil {
		return nil, err
	}
	scene.isSetup, scene.isFresh, scene.legs = true, true, []*leg{{}}
	return scene, scene.byRules()
}

var opener = lazy.Regexp(`(?i)^\W*(?:new|add|create|write|edit|open|show)\b`)

func opensForm(n *node) bool {
	return isButton(n) && !n.Submits && opener.MatchString(n.Name) && !acting.MatchString(n.Name) && around(n, isRow) == nil
}

// scout finds, once, the pages behind the states that the documents speak of: being signed in, having
// something in the cart, and a form that a button opens.
func (t *trip) scout() error {
	if t.scouted || t.readOnly != "" || t.isSetup {
		return nil
	}
	t.scouted = true
	signIn, setups := intent.Clause{{Kind: intent.Goal, Name: "sign in"}}, [][]intent.Clause{}
	for _, goal := range t.givenGoals() {
		setups = append(setups, []intent.Clause{goal})
	}
	if t.facts.account.password != "" {
		for _, setup := range slices.Clone(setups) {
			setups = append(setups, append([]intent.Clause{signIn}, setup...))
		}
		setups = slices.Insert(setups, 0, []intent.Clause{signIn})
	}
	for _, setup := range setups {
		if err := t.prepare(setup, false); err != nil {
			return err
		}
	}
	for _, setup := range t.openers() {
		if err := t.prepare(setup, true); err != nil {
			return err
		}
	}
	return t.browser.Reset(t.ctx)
}

// givenGoals gives the first few of the states that Given steps name and that add something.
func (t *trip) givenGoals() []intent.Clause {
	const most = 2
	var goals []intent.Clause
	for _, c := range t.cases {
		for i, step := range c.Steps {
			for _, clause := range c.clauses[i] {
				in := clause[0]
				isNew := !slices.ContainsFunc(goals, func(goal intent.Clause) bool { return fitOf(goal[0].Name, in.Name) > noFit })
				if step.Keyword == parse.Given && in.Kind == intent.Goal && isNew && !destructive.MatchString(in.Name) && !strings.HasPrefix(in.Name, "sign") && !strings.HasPrefix(in.Name, "log") {
					goals = append(goals, clause)
				}
			}
		}
	}
	if !slices.ContainsFunc(goals, func(goal intent.Clause) bool { return slices.Contains(wordsOf(goal[0].Name), "cart") }) {
		goals = slices.Insert(goals, 0, intent.Clause{{Kind: intent.Goal, Name: "add a product to the cart"}})
	}
	return goals[:min(most, len(goals))]
}

// openers gives the ways to press the buttons that may show a form.
func (t *trip) openers() [][]intent.Clause {
	const most = 4
	var setups [][]intent.Clause
	var names []string
	for _, s := range slices.Concat([]*site{t.fresh}, t.prepared) {
		for _, page := range s.pages {
			for _, n := range nodesOf(page, opensForm) {
				if !slices.Contains(names, n.Name) {
					setups = append(setups, slices.Concat(s.setup, []intent.Clause{{{Kind: intent.Be, Name: address(page)}}, {{Kind: intent.Click, Name: n.Name, Quoted: true}}}))
					names = append(names, n.Name)
				}
			}
		}
	}
	return setups[:min(most, len(setups))]
}

func (t *trip) prepare(setup []intent.Clause, inPlace bool) error {
	scene, err := t.setScene(setup)
	if err != nil {
		return unlessStuck(err)
	}
	s := newSite(t.home)
	s.setup, s.inPlace = setup, inPlace
	t.prepared = append(t.prepared, s)
	if inPlace {
		s.pages = []*inspect.Outline{scene.page}
		return nil
	}
	s.note(scene.page)
	if path := scene.path(); !passing.MatchString(path) && !slices.Contains(s.paths, path) {
		s.paths = append(s.paths, path)
	}
	_, err = t.crawl(t.ctx, s, nil)
	return err
}
