// Package cycle runs stages in order over a folder of tests, and notes each as it ends, so that
// an interrupted cycle goes on where it stopped.
package cycle

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Stage is one step of a cycle. It must be safe to run again after an interruption.
type Stage struct {
	Name string
	// Run gets the outcomes of the stages before it. An error stops the cycle, and leaves the stage to be done.
	Run func(ctx context.Context, before Outcomes) (Outcome, error)
}

// Outcome is all that later stages, and a later process, know of a stage.
type Outcome struct {
	Stage string `json:"stage"`
	// Summary is one line, and Detail is plain text for the report.
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	// Failed is true for findings that fail the cycle. The later stages still run.
	Failed bool `json:"failed,omitempty"`
	// Run is the ID of the run of tests that the stage made or used.
	Run string `json:"run,omitempty"`
	// Files are those within the folder that the stage wrote, kept or removed.
	Files []string `json:"files,omitempty"`
	// Resumed is true where an earlier process did the stage.
	Resumed bool `json:"resumed,omitempty"`
}

// Outcomes are in the order of their stages.
type Outcomes []Outcome

// Of gives a stage's outcome, or the zero value.
func (o Outcomes) Of(stage string) Outcome {
	if at := slices.IndexFunc(o, func(outcome Outcome) bool { return outcome.Stage == stage }); at >= 0 {
		return o[at]
	}
	return Outcome{}
}

// Config describes a cycle.
type Config struct {
	Dir string
	// Basis is a digest of all that the stages depend on outside Dir. A cycle resumes only on the same basis.
	Basis string
	// Restart passes over an interrupted cycle.
	Restart bool
	Stages  []Stage
	// Note is told when a cycle resumes, or why it does not.
	Note func(message string)
	// Now defaults to [time.Now].
	Now func() time.Time
}

// Run does the stages that are not done yet. It gives the outcomes so far, also beside an error.
func Run(ctx context.Context, config Config) (Outcomes, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	state, err := resume(config)
	if err != nil {
		return nil, err
	}
	for _, stage := range config.Stages[len(state.Done):] {
		outcome, err := stage.Run(ctx, state.Done)
		if err == nil {
			err = ctx.Err() // What was cut short may look like a result.
		}
		if err != nil {
			return state.Done, fmt.Errorf("%s: %w", stage.Name, err)
		}
		outcome.Stage = stage.Name
		state.Done = append(state.Done, outcome)
		if err := state.save(config.Dir); err != nil {
			return state.Done, fmt.Errorf("note the cycle's progress: %w", err)
		}
	}
	return state.Done, forget(config.Dir)
}
