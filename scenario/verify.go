package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// Verdict is what [Verify] found.
type Verdict struct {
	// Met and Unmet hold the IDs of the plan's obligations, in its order.
	Met   []string `json:"met"`
	Unmet []string `json:"unmet"`
	// Matches and Faults are in the order of the scenarios.
	Matches []Match `json:"matches"`
	Faults  []Fault `json:"faults"`
}

// Match is a scenario, or one row of an outline, with the obligations that it meets.
type Match struct {
	Scenario    string         `json:"scenario"`
	Source      parse.Position `json:"source"`
	Obligations []string       `json:"obligations"`
}

// Fault is something wrong with a scenario, or with one row of an outline.
type Fault struct {
	// Scenario is its name, with a row's values filled in.
	Scenario string         `json:"scenario"`
	Source   parse.Position `json:"source"`
	// Obligation is set where the scenario names one and does not meet it.
	Obligation string    `json:"obligation,omitempty"`
	Code       FaultCode `json:"code"`
	// Message says what to mend.
	Message string `json:"message"`
}

// FaultCode is the kind of a [Fault].
type FaultCode string

// The faults that keep a scenario from meeting an obligation.
const (
	// Malformed is a scenario with no name or no Then, or with an empty step or filler.
	Malformed FaultCode = "malformed"
	// UnknownID names an obligation, a criterion or a requirement that the plan lacks.
	UnknownID FaultCode = "unknown-id"
	// MissingValue does not try the obligation's value, or only compares with it.
	MissingValue FaultCode = "missing-value"
	// MissingCondition leaves out a state or an action, or sets up its opposite.
	MissingCondition FaultCode = "missing-condition"
	// MissingOutcome does not check all that must follow.
	MissingOutcome FaultCode = "missing-outcome"
	// Reversed expects the opposite of what must follow.
	Reversed FaultCode = "reversed"
)

// The faults of a scenario that may still meet its obligation. A person may know
// more than the document says; a model does not, so [ModelGenerator] refuses them.
const (
	// InventedNumber has a number that neither the requirement nor its obligations have.
	InventedNumber FaultCode = "invented-number"
	// InventedMessage quotes a message or a label that the requirement does not have.
	InventedMessage FaultCode = "invented-message"
	// InventedOutcome checks something of which the requirement does not speak.
	InventedOutcome FaultCode = "invented-outcome"
	// Duplicate says what an earlier scenario of the feature says.
	Duplicate FaultCode = "duplicate"
)

// Verify checks scenarios from any source against a plan. It believes no label: an
// obligation is met only where the steps set up its values and conditions, and
// check its outcome.
//
// A scenario that names obligations is held to those. Any other is tried on the
// obligations of the criterion or the requirement that it names or is tagged with,
// or else on all but those of an API operation that its steps do not name.
// The comparison is by words, with no model, so it can fail to see
// a free paraphrase. A scenario whose Criterion is set has said what it is about,
// and need not name the thing that a probe counts.
//
// Verify is safe for concurrent use, and fails only when the context ends.
func Verify(ctx context.Context, plan coverage.Plan, features ...Feature) (Verdict, error) {
	type trial struct {
		Case
		feature int
	}
	var trials []trial
	for i, feature := range features {
		for _, c := range feature.Cases() {
			trials = append(trials, trial{c, i})
		}
	}
	index := sync.OnceValue(func() *planIndex { return indexPlan(plan) })
	judgements, err := parallel.Map(ctx, len(trials), func(i int) (judgement, error) {
		return index().judge(trials[i].Case, features[trials[i].feature].Language), nil
	})
	if err != nil {
		return Verdict{}, err
	}
	var verdict Verdict
	var seen map[string]string
	met := map[string]bool{}
	for i, c := range trials {
		if i == 0 || c.feature != trials[i-1].feature {
			seen = map[string]string{}
		}
		ids, faults := judgements[i].among(seen, c.Case)
		for _, id := range ids {
			met[id] = true
		}
		if len(ids) > 0 {
			verdict.Matches = append(verdict.Matches, Match{Scenario: c.Title, Source: c.Source, Obligations: ids})
		}
		verdict.Faults = append(verdict.Faults, faults...)
	}
	for i := range plan.Obligations {
		if id := plan.Obligations[i].ID; met[id] {
			verdict.Met = append(verdict.Met, id)
		} else {
			verdict.Unmet = append(verdict.Unmet, id)
		}
	}
	return verdict, nil
}

// verifyCase adds the case to seen, which holds the feature's names by their gist.
func (x *planIndex) verifyCase(c Case, language string, seen map[string]string) (met []string, faults []Fault) {
	return x.judge(c, language).among(seen, c)
}

// judgement is what can be said of a case on its own.
type judgement struct {
	met    []string
	faults []Fault
	gist   string
	// sketched is true where the case has the very steps of an obligation that it names.
	sketched bool
}

func (x *planIndex) judge(c Case, language string) judgement {
	placed, criteria, named, unknown := x.place(c)
	scopes := placed
	if len(scopes) == 0 {
		scopes = x.scopes
	}
	if len(scopes) == 1 {
		language = cmp.Or(language, scopes[0].language)
	}
	read := readCase(c, language)
	j := judgement{gist: read.gist(), sketched: slices.ContainsFunc(named, func(d *demand) bool { return d.isSketchedBy(read) })}
	for _, id := range unknown {
		j.faults = append(j.faults, Fault{Code: UnknownID, Message: fmt.Sprintf("the plan has no %q", id)})
	}
	malformed := read.shapeFaults(scopes)
	j.faults = append(j.faults, malformed...)
	candidates := named
	if len(c.Obligations) == 0 {
		candidates = x.candidates(placed, criteria, read)
	}
	var reached []*scope
	for _, d := range candidates {
		switch fault := d.unmetBy(read); {
		case fault == nil && len(malformed) == 0:
			j.met, reached = append(j.met, d.ID), append(reached, d.scope)
		case fault != nil && len(c.Obligations) > 0:
			j.faults = append(j.faults, *fault)
		}
	}
	if len(scopes) > 1 && len(scopes) == len(x.scopes) { // It is about the requirements that it meets, or about none of the plan's.
		scopes = reached
	}
	j.faults = append(j.faults, read.inventions(scopes, named, !slices.Contains(c.Tags, TagSuggested))...)
	return j
}

// among completes the judgement of c by the earlier cases of its feature, and adds c to them.
func (j judgement) among(seen map[string]string, c Case) (met []string, faults []Fault) {
	faults = j.faults
	if twin, found := seen[j.gist]; !found {
		seen[j.gist] = c.Title
	} else if !j.sketched {
		faults = append(faults, Fault{Code: Duplicate, Message: fmt.Sprintf("it says the same as %q", twin)})
	}
	for i := range faults {
		faults[i].Scenario, faults[i].Source = c.Title, c.Source
	}
	return j.met, faults
}
