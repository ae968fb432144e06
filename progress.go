package qagen

// Progress says how far a run is.
type Progress struct {
	Stage Stage
	// Done and Total count the stage's units of work. Total is 0 where that is unknown.
	Done, Total int
}

// Stage is a part of a run.
type Stage string

// The stages, in their order. [Pipeline.Check] goes from planning to checking.
const (
	StageParse    Stage = "parse"
	StagePlan     Stage = "plan"
	StageGenerate Stage = "generate"
	StageFormat   Stage = "format"
	StageCheck    Stage = "check"
)
