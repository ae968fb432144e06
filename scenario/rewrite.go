package scenario

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/llm"
)

// tokensOfScenario is room for one scenario in a reply.
const tokensOfScenario = 200

// rewrite is a model's work on one feature that the rules have written. Batches
// run side by side, and each touches only its own drafts.
type rewrite struct {
	generator *ModelGenerator
	index     *planIndex
	scope     *scope
	feature   *Feature
	// ruled holds the names of the rules' cases by their gist.
	ruled  map[string]string
	drafts []*draft
	// precedents are by criterion.
	precedents map[string][]Precedent

	ideas []suggestionReply
	// ideasFailure says why there are none, and droppedIdeas counts those that failed the checks.
	ideasFailure error
	droppedIdeas int
}

func newRewrite(g *ModelGenerator, index *planIndex, feature *Feature) *rewrite {
	r := &rewrite{generator: g, index: index, scope: index.scopeOf[feature.Requirement], feature: feature, ruled: map[string]string{}}
	for _, s := range feature.scenarios() {
		if s.Origin = Kept; r.mayReword(*s) {
			s.Origin = Fallback
			r.drafts = append(r.drafts, &draft{target: s})
		}
	}
	if r.scope.Operation == nil {
		for _, c := range feature.Cases() {
			r.ruled[readCase(c, feature.Language).gist()] = c.Title
		}
	}
	return r
}

func (r *rewrite) mayReword(s Scenario) bool {
	bound := slices.ContainsFunc(s.Steps, func(step Step) bool {
		return step.Action != "" || step.Table != nil || step.DocString != nil || len(step.Text) > longestStep*2/3
	})
	return !r.scope.hasFixedWords(s.Criterion) && !bound && !slices.Contains(s.Tags, TagManual)
}

// batches keeps a criterion's drafts together where it can, so that they share their words.
func (r *rewrite) batches(drafts []*draft) [][]*draft {
	route := r.generator.client.Route(llm.Write)
	fits := func(batch []*draft) bool {
		return len(batch) <= r.generator.options.BatchSize && len(batch)*tokensOfScenario <= route.MaxTokens &&
			r.generator.write.tokens(r.promptData(batch)) <= route.ContextTokens-route.MaxTokens
	}
	var batches [][]*draft
	for len(drafts) > 0 {
		size := 1
		for size < len(drafts) && fits(drafts[:size+1]) {
			size++
		}
		if size < len(drafts) {
			if start := slices.IndexFunc(drafts, func(d *draft) bool { return d.target.Criterion == drafts[size].target.Criterion }); start > 0 {
				size = start
			}
		}
		batches, drafts = append(batches, drafts[:size]), drafts[size:]
	}
	return batches
}

func (r *rewrite) promptData(batch []*draft) writeData {
	data := writeData{requirementData: r.scope.promptData(), Focus: r.generator.options.Focus, Wordings: r.wordingsFor(batch), Precedents: r.precedentsFor(batch)}
	for i, d := range batch {
		data.Cases = append(data.Cases, d.promptData(strconv.Itoa(i+1), r.scope))
	}
	return data
}

// settle asks for a batch, and once more for what a second try can mend.
func (r *rewrite) settle(ctx context.Context, batch []*draft) error {
	if err := r.ask(ctx, batch, Written); err != nil {
		return err
	}
	again := slices.DeleteFunc(slices.Clone(batch), func(d *draft) bool { return d.accepted != nil || len(d.faults) == 0 })
	for _, smaller := range r.batches(again) {
		if err := r.ask(ctx, smaller, Repaired); err != nil {
			return err
		}
	}
	return nil
}

func (r *rewrite) ask(ctx context.Context, batch []*draft, origin Origin) error {
	prompt, err := r.generator.write.fill(r.promptData(batch))
	if err != nil {
		return err
	}
	prompt.After = batch[0].author // The next model of a chain makes the repair.
	replies, author, err := askForScenarios(ctx, r.generator.client, prompt, len(batch))
	switch {
	case endsRun(ctx, err):
		return err
	case llm.IsTooBig(err) && len(batch) > 1:
		half := len(batch) / 2
		if err := r.ask(ctx, batch[:half], Repaired); err != nil {
			return err
		}
		return r.ask(ctx, batch[half:], Repaired)
	}
	for i, d := range batch {
		if d.failure, d.faults, d.author = err, nil, author; err == nil {
			r.judge(d, replies, strconv.Itoa(i+1), origin, batch)
		} else if errors.Is(err, llm.ErrMalformed) || errors.Is(err, llm.ErrCutOff) || errors.Is(err, llm.ErrRefused) {
			d.faults = []Fault{{Code: Malformed, Message: "your last reply was not one short JSON object that fits the schema"}}
		}
	}
	return nil
}

func askForScenarios(ctx context.Context, client *llm.Client, prompt llm.Prompt, count int) ([]caseReply, llm.Model, error) {
	if count == 1 {
		answer, err := llm.Ask[singleReply](ctx, client, prompt)
		return answer.Value.Scenarios, answer.Model, err
	}
	answer, err := llm.Ask[writeReply](ctx, client, prompt)
	return answer.Value.Scenarios, answer.Model, err
}

// judge takes the first scenario for a draft that has no fault.
func (r *rewrite) judge(d *draft, replies []caseReply, id string, origin Origin, batch []*draft) {
	d.earlier, d.faults = nil, []Fault{{Code: UnknownID, Message: "your last reply had no scenario with this case's id"}}
	for _, reply := range replies {
		if strings.TrimSpace(reply.ID) != id {
			continue
		}
		s, faults := reply.applyTo(*d.target, r.scope.source().Contains)
		if !r.isWellNamed(s) { // The rules' name is true, and costs no repair.
			s.Name = d.target.Name
		}
		faults = append(faults, d.lapses(s)...)
		if len(faults) == 0 {
			faults = r.verify(s, r.takenBesides(d, batch))
		}
		if len(faults) == 0 {
			s.Origin = origin
			d.accepted, d.faults = &s, nil
			return
		}
		if d.earlier == nil {
			d.earlier, d.faults = &reply.wording, faults
		}
	}
}

// takenBesides gives the gists that a draft must not repeat: those of the rules'
// other cases, and those accepted in its batch.
func (r *rewrite) takenBesides(d *draft, batch []*draft) map[string]string {
	taken := maps.Clone(r.ruled)
	for gist := range r.gists(*d.target) {
		delete(taken, gist)
	}
	for _, other := range batch {
		if other.accepted != nil {
			maps.Copy(taken, r.gists(*other.accepted))
		}
	}
	return taken
}

func (r *rewrite) casesOf(s Scenario) []Case {
	return Feature{Requirement: r.feature.Requirement, Background: r.feature.Background, Scenarios: []Scenario{s}}.Cases()
}

func (r *rewrite) gists(s Scenario) map[string]string {
	gists := map[string]string{}
	for _, c := range r.casesOf(s) {
		gists[readCase(c, r.feature.Language).gist()] = c.Title
	}
	return gists
}

func (r *rewrite) verify(s Scenario, taken map[string]string) []Fault {
	var faults []Fault
	for _, c := range r.casesOf(s) {
		_, found := r.index.verifyCase(c, r.feature.Language, taken)
		faults = slices.Concat(faults, found, readCase(c, r.feature.Language).styleFaults(r.scope))
	}
	return faults
}

func (r *rewrite) isWellNamed(s Scenario) bool {
	return s.Name != "" && !strings.EqualFold(s.Name, r.scope.Title) && !slices.ContainsFunc(r.casesOf(s), func(c Case) bool {
		return readCase(c, r.feature.Language).isMisnamed(r.scope)
	})
}

// finish puts the accepted scenarios in place, in the feature's order, so that the
// order in which replies came decides nothing.
func (r *rewrite) finish() {
	taken := maps.Clone(r.ruled)
	for _, d := range r.drafts {
		if d.accepted == nil {
			continue
		}
		own, gists := r.gists(*d.target), r.gists(*d.accepted)
		for gist := range gists {
			if taken[gist] != "" && own[gist] == "" {
				d.accepted, d.faults = nil, []Fault{{Code: Duplicate}}
			}
		}
		if d.accepted != nil {
			*d.target = *d.accepted
			maps.Copy(taken, gists)
		}
	}
	r.addIdeas(taken)
	// The rules' names are settled, and stay as they are in a run without a model.
	names := scenarioNames{}
	for _, byModel := range []bool{false, true} {
		for _, s := range r.feature.scenarios() {
			if s.Origin.byModel() != byModel {
				continue
			}
			if byModel {
				names.settle(s)
			}
			for _, name := range namesOf(*s) {
				names[name] = true
			}
		}
	}
}
