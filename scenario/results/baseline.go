package results

import (
	"cmp"
	"slices"
	"strings"
)

// Deviation is a failure that a team knows of and accepts for now.
type Deviation struct {
	File     string `json:"file" yaml:"feature"`
	Scenario string `json:"scenario" yaml:"scenario"`
	Cause    string `json:"cause" yaml:"cause"`
	// Reason is a person's note. It may be empty.
	Reason string `json:"reason,omitempty" yaml:"reason,omitempty"`
}

// Baseline is a set of deviations. The zero value is empty. No method changes it,
// so it is safe for concurrent use.
type Baseline struct {
	// deviations are sorted, and no two have the same file, scenario and cause.
	deviations []Deviation
}

func compareDeviations(a, b Deviation) int {
	return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Scenario, b.Scenario), strings.Compare(a.Cause, b.Cause))
}

// newBaseline takes over the list. Of entries that are alike, one with a reason stays.
func newBaseline(deviations []Deviation) Baseline {
	slices.SortFunc(deviations, func(a, b Deviation) int {
		return cmp.Or(compareDeviations(a, b), strings.Compare(b.Reason, a.Reason))
	})
	return Baseline{slices.CompactFunc(deviations, func(a, b Deviation) bool { return compareDeviations(a, b) == 0 })}
}

// Deviations lists the entries by file, scenario and cause.
func (b Baseline) Deviations() []Deviation {
	return slices.Clone(b.deviations)
}

// find gives the entry for a scenario's failure, or what that entry would be.
func (b Baseline) find(scenario Scenario) (deviation Deviation, listed bool) {
	deviation = Deviation{File: scenario.File, Scenario: scenario.Name, Cause: scenario.Failure.Cause}
	if i, listed := slices.BinarySearchFunc(b.deviations, deviation, compareDeviations); listed {
		return b.deviations[i], true
	}
	return deviation, false
}

// Mark makes a scenario [Known] if its failure is listed, and takes that status
// away if it is not.
func (b Baseline) Mark(scenario Scenario) Scenario {
	if scenario.Failure == nil {
		return scenario
	}
	deviation, listed := b.find(scenario)
	scenario.Status, scenario.Reason = scenario.Failure.Status(), deviation.Reason
	if listed {
		scenario.Status = Known
	}
	return scenario
}

// Apply gives a copy of a run with each scenario marked, and with Fixed set.
func (b Baseline) Apply(run Run) Run {
	run.Scenarios, run.Fixed = slices.Clone(run.Scenarios), nil
	for i, scenario := range run.Scenarios {
		run.Scenarios[i] = b.Mark(scenario)
	}
	outcomes := outcomesOf(run)
	for _, deviation := range b.deviations {
		if outcomes[scenarioKey{deviation.File, deviation.Scenario}] == Passed {
			run.Fixed = append(run.Fixed, deviation)
		}
	}
	return run
}

// Update gives the baseline that lists each failure of a run, with the reasons
// that it had before.
//
// An entry goes when its scenario passed, or failed for another cause. It stays
// when the scenario was skipped or blocked, or may have been left out of the run.
func (b Baseline) Update(run Run) Baseline {
	var deviations []Deviation
	for _, scenario := range run.Scenarios {
		if scenario.Failure != nil {
			deviation, _ := b.find(scenario)
			deviations = append(deviations, deviation)
		}
	}
	outcomes := outcomesOf(run)
	for _, deviation := range b.deviations {
		outcome, selected := outcomes[scenarioKey{deviation.File, deviation.Scenario}]
		mayExist := run.Unselected > 0 || run.Stopped || slices.Contains(run.LeftOut, deviation.File)
		if outcome == Skipped || outcome == Blocked || !selected && mayExist {
			deviations = append(deviations, deviation)
		}
	}
	return newBaseline(deviations)
}

type scenarioKey struct{ file, name string }

// outcomesOf gives the statuses that the scenarios have without a baseline.
func outcomesOf(run Run) map[scenarioKey]Status {
	outcomes := make(map[scenarioKey]Status, len(run.Scenarios))
	for _, scenario := range run.Scenarios {
		outcomes[scenarioKey{scenario.File, scenario.Name}] = Baseline{}.Mark(scenario).Status
	}
	return outcomes
}
