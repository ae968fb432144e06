package scenario

import (
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// Reuse gives a suite whose steps have the project's wording wherever that says the
// same, with a note that counts them. It leaves its arguments unchanged, and gives
// the suite as it is for a nil vocabulary. It fails only when the context ends.
//
// A step changes in all its places or in none, and only where each of its test cases
// still meets its obligations under [Verify], with no new fault. These never change:
// a step that a definition matches, the author's own steps, a Background, an API
// step, and a step with a table or a doc string.
func Reuse(ctx context.Context, plan coverage.Plan, suite Suite, vocabulary Vocabulary) (Suite, error) {
	if vocabulary == nil {
		return suite, nil
	}
	r := reuser{plan: indexPlan(plan), vocabulary: vocabulary, wordings: indexWordings(vocabulary.Wordings()), before: map[*placedScenario][]caseStanding{}}
	steps := sharedSteps(r.plan, suite.Features)
	for {
		r.chosen = map[stepKey]string{}
		for _, step := range steps {
			if err := ctx.Err(); err != nil {
				return Suite{}, err
			}
			r.choose(step)
		}
		if features := r.features(suite.Features); !r.fixDuplicates(steps, suite.Features, features) {
			suite.Features, suite.Diagnostics = features, append(slices.Clone(suite.Diagnostics), r.note(steps))
			return suite, nil
		}
	}
}

type reuser struct {
	plan       *planIndex
	vocabulary Vocabulary
	wordings   wordingIndex
	chosen     map[stepKey]string
	before     map[*placedScenario][]caseStanding
}

// mostTrials is how many wordings of one step the verifier is asked about.
const mostTrials = 4

func (r *reuser) choose(step *sharedStep) {
	if step.fixed || len(step.rows) == 0 || step.isDefined(step.text, r.vocabulary) {
		return
	}
	var tried []string
	for _, candidate := range r.wordings.rewordings(step.rows[0]) {
		text, fits := step.rows[0].withPlaceholders(candidate.text)
		if !fits || slices.Contains(tried, text) || !step.isSaidBy(text) || candidate.Defined && !step.isDefined(text, r.vocabulary) {
			continue
		}
		if text == step.text || len(tried) == mostTrials {
			return
		}
		r.chosen[step.stepKey], tried = text, append(tried, text)
		if !slices.ContainsFunc(step.places, r.isWorse) {
			return
		}
		delete(r.chosen, step.stepKey)
	}
}

// caseStanding is what the verifier says of one test case on its own.
type caseStanding struct {
	met    []string
	faults []Fault
	// sound is true where it meets the obligations that it names, with no fault.
	sound bool
}

func (r *reuser) standings(place *placedScenario, s Scenario) []caseStanding {
	var all []caseStanding
	for _, row := range s.Expand() {
		met, faults := r.plan.verifyCase(place.feature.caseOf(place.rule, row), place.feature.Language, map[string]string{})
		all = append(all, caseStanding{met, faults, len(faults) == 0 && len(row.Obligations) > 0})
	}
	return all
}

// isWorse tells whether the wordings chosen so far cost a scenario an obligation, or give it a fault.
func (r *reuser) isWorse(place *placedScenario) bool {
	standings := r.standings(place, r.reworded(*place.Scenario))
	if !slices.ContainsFunc(standings, func(s caseStanding) bool { return !s.sound }) {
		return false
	}
	if r.before[place] == nil {
		r.before[place] = r.standings(place, *place.Scenario)
	}
	return !slices.EqualFunc(r.before[place], standings, func(before, after caseStanding) bool {
		isNew := func(fault Fault) bool { return !slices.Contains(before.faults, fault) }
		isLost := func(id string) bool { return !slices.Contains(after.met, id) }
		return !slices.ContainsFunc(after.faults, isNew) && !slices.ContainsFunc(before.met, isLost)
	})
}

func (r *reuser) reworded(s Scenario) Scenario {
	if slices.Contains(s.Tags, TagManual) {
		return s
	}
	s.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if text, found := r.chosen[stepKey{step.Keyword, step.Text}]; found && step.Action == "" {
			s.Steps[i].Text = text
		}
	}
	return s
}

func (r *reuser) features(originals []Feature) []Feature {
	features := slices.Clone(originals)
	for i := range features {
		f := &features[i]
		f.Scenarios, f.Rules = slices.Clone(f.Scenarios), slices.Clone(f.Rules)
		for k := range f.Rules {
			f.Rules[k].Scenarios = slices.Clone(f.Rules[k].Scenarios)
		}
		for _, s := range f.scenarios() {
			*s = r.reworded(*s)
		}
	}
	return features
}

// fixDuplicates fixes the reworded steps of each feature in which two cases have come
// to say the same, and tells whether there was one.
func (r *reuser) fixDuplicates(steps []*sharedStep, before, after []Feature) (found bool) {
	changed := map[*Feature][]*sharedStep{}
	for _, step := range steps {
		if _, reworded := r.chosen[step.stepKey]; reworded {
			for _, place := range step.places {
				changed[place.feature] = append(changed[place.feature], step)
			}
		}
	}
	for i := range before {
		if own := changed[&before[i]]; len(own) > 0 && distinctCases(after[i]) < distinctCases(before[i]) {
			for _, step := range own {
				step.fixed, found = true, true
			}
		}
	}
	return found
}

func distinctCases(f Feature) int {
	gists := map[string]bool{}
	for _, c := range f.Cases() {
		gists[readCase(c, f.Language).gist()] = true
	}
	return len(gists)
}

func (r *reuser) note(steps []*sharedStep) parse.Diagnostic {
	undefined := map[stepKey]bool{}
	for _, step := range steps {
		text, reworded := r.chosen[step.stepKey]
		if !reworded {
			text = step.text
		}
		if !step.isDefined(text, r.vocabulary) {
			undefined[stepKey{step.keyword, text}] = true
		}
	}
	have := "have"
	if len(undefined) == 1 {
		have = "has"
	}
	return parse.Diagnostic{
		Severity: parse.SeverityNote, Code: "step-reuse",
		Message: fmt.Sprintf("%d of %d distinct steps can take the project's wording; with it, %d %s no definition", len(r.chosen), len(steps), len(undefined), have),
	}
}
