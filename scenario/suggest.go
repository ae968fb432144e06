package scenario

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
)

// askForIdeas shows the rules' scenarios and not the model's, so it need not wait for them.
func (r *rewrite) askForIdeas(ctx context.Context) error {
	g := r.generator
	data := suggestData{requirementData: r.scope.promptData(), Most: g.options.Suggestions}
	route := g.client.Route(llm.Write)
	for _, c := range r.feature.Cases() {
		at := slices.IndexFunc(data.Criteria, func(listed criterionData) bool { return listed.ID == c.Criterion })
		if at < 0 {
			at = len(data.Criteria)
			data.Criteria = append(data.Criteria, criterionData{ID: c.Criterion, Text: r.scope.criterionText(c.Criterion), Table: r.scope.tableLines(c.Criterion)})
		}
		if len(data.Criteria[at].Scenarios) < rowsShown {
			data.Criteria[at].Scenarios = append(data.Criteria[at].Scenarios, c.Title)
		}
	}
	for len(data.Criteria) > 1 && g.suggest.tokens(data) > route.ContextTokens-route.MaxTokens {
		data.Criteria = data.Criteria[:len(data.Criteria)*3/4]
	}
	prompt, err := g.suggest.fill(data)
	if err != nil {
		return err
	}
	answer, err := llm.Ask[suggestReply](ctx, g.client, prompt)
	if endsRun(ctx, err) {
		return err
	}
	r.ideas, r.ideasFailure = answer.Value.Suggestions, err
	return nil
}

// addIdeas keeps those that pass the checks and try something new.
func (r *rewrite) addIdeas(taken map[string]string) {
	kept := 0
	for _, idea := range r.ideas {
		if kept == r.generator.options.Suggestions {
			break
		}
		s, sound := r.suggestion(idea, taken)
		if !sound {
			r.droppedIdeas++
			continue
		}
		kept++
		if at := slices.IndexFunc(r.feature.Rules, func(rule Rule) bool { return rule.Criterion == s.Criterion }); at >= 0 {
			r.feature.Rules[at].Scenarios = append(r.feature.Rules[at].Scenarios, s)
		} else {
			r.feature.Scenarios = append(r.feature.Scenarios, s)
		}
	}
}

func (r *rewrite) suggestion(idea suggestionReply, taken map[string]string) (Scenario, bool) {
	all := r.feature.scenarios()
	at := slices.IndexFunc(all, func(s *Scenario) bool { return s.Criterion == strings.TrimSpace(idea.Criterion) })
	if at < 0 {
		return Scenario{}, false
	}
	s, faults := idea.applyTo(Scenario{
		Criterion: all[at].Criterion, Kind: coverage.EdgeCase, Priority: parse.Low, Source: all[at].Source, Origin: Suggested,
		Tags: []string{string(coverage.EdgeCase), TagSuggested},
	}, r.scope.source().Contains)
	read := readCase(r.casesOf(s)[0], r.feature.Language)
	if len(faults) > 0 || !hasWhen(s) || !r.isNewGround(read) || !r.isWellNamed(s) {
		return Scenario{}, false
	}
	s.ID = fmt.Sprintf("S-%.5x", sha256.Sum256([]byte(r.feature.Document+"\n"+r.scope.Title+"\n"+r.scope.criterionText(s.Criterion)+"\n"+read.gist())))
	return s, len(r.verify(s, taken)) == 0
}

// isNewGround tells whether an idea is about the requirement, and sets up more than
// any obligation does. With just an obligation's set-up, it repeats or contradicts that.
func (r *rewrite) isNewGround(idea caseReading) bool {
	related := slices.ContainsFunc(idea.says, func(says claim.Statement) bool {
		known, _ := r.scope.source().Words(says)
		return len(known) > 0
	})
	return related && !slices.ContainsFunc(r.scope.demands, func(d *demand) bool { return d.hasSetupOf(idea) || d.isContradictedBy(idea) })
}

// isContradictedBy tells whether an idea has all of an obligation's set-up, and
// the opposite outcome. What is done a second time may well end otherwise.
func (d *demand) isContradictedBy(idea caseReading) bool {
	conditional := slices.ContainsFunc(d.facts(), func(f fact) bool { return f.Keyword != parse.Then && !f.optional })
	if !conditional || d.unmetSetup(idea.whole) != nil || slices.ContainsFunc(idea.whole.setup, claim.Statement.Repeats) {
		return false
	}
	fault := d.unmetOutcome(idea.whole)
	return fault != nil && fault.Code == Reversed
}

func (d *demand) hasSetupOf(idea caseReading) bool {
	own := d.scope.sourceOf(append(d.scope.storyTexts(), d.stepTexts()...))
	setup := slices.Concat(d.says(parse.Given), d.says(parse.When))
	adds := func(says claim.Statement) bool { return says.Repeats() || own.LacksThing(says) }
	if len(idea.whole.setup) > len(setup)+1 || slices.ContainsFunc(idea.whole.setup, adds) {
		return false
	}
	return d.unmetSetup(idea.whole) == nil
}

// keepSuggestions removes all but the first so many.
func keepSuggestions(features []Feature, room int) {
	isExcess := func(s Scenario) bool {
		if s.Origin != Suggested {
			return false
		}
		room--
		return room < 0
	}
	for i := range features {
		feature := &features[i]
		feature.Scenarios = slices.DeleteFunc(feature.Scenarios, isExcess)
		for k, rule := range feature.Rules {
			feature.Rules[k].Scenarios = slices.DeleteFunc(rule.Scenarios, isExcess)
		}
	}
}
