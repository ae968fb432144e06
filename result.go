package qagen

import (
	"iter"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Result is what a run found and made. It belongs to the caller.
type Result struct {
	// Plan holds the documents, obligations and questions.
	Plan     coverage.Plan
	Features []scenario.Feature
	// Files are the formatted features, not yet written.
	Files []format.File
	// Diagnostics are the findings of all stages, stage by stage.
	Diagnostics []parse.Diagnostic
	// Usage counts the run's calls and tokens for each model that it asked.
	Usage []llm.Usage

	generated bool
	unplanned int
	// producers are the labels of the formatter and of any emitter, and producerOf
	// gives each path's place among them. A file that the host adds is the formatter's.
	producers  []string
	producerOf map[string]int
	// tests is the emitter's label, if there is one.
	tests   string
	refresh bool
	// caseIDs is the record of an export's IDs.
	caseIDs []byte
	// skipped is true where a producer may have left out a file.
	skipped bool
	// onDisk are the paths of the documents that came from a [Path].
	onDisk []string
	// within gives, for a document of a confined folder, its path there.
	within map[string]string
}

// Summary counts what a result holds.
type Summary struct {
	Requirements int `json:"requirements"`
	// Operations counts those of the requirements that are API operations.
	Operations  int `json:"operations"`
	Criteria    int `json:"criteria"`
	Obligations int `json:"obligations"`
	// Scenarios counts each row of an outline as one.
	Scenarios int `json:"scenarios"`
	Questions int `json:"questions"`
	// Omitted counts the obligations that a cap, a filter by kind or the type of test left out.
	Omitted int `json:"omitted"`
	// Unplanned counts the criteria that have neither an obligation nor a question.
	Unplanned int `json:"unplanned"`
	// Unmet counts the obligations for which the generator wrote no scenario.
	Unmet int `json:"unmet"`
	// Errors counts the diagnostics that fail the run, such as unreadable inputs.
	Errors int `json:"errors"`
	// Origins is zero in a run without a model.
	Origins Origins `json:"origins,omitzero"`
}

// Summary counts the result.
func (r *Result) Summary() Summary {
	s := Summary{Obligations: len(r.Plan.Obligations), Questions: len(r.Plan.Questions), Omitted: len(r.Plan.Omitted), Unplanned: r.unplanned}
	for _, document := range r.Plan.Documents {
		s.Requirements += len(document.Requirements)
		for _, requirement := range document.Requirements {
			if s.Criteria += len(requirement.Criteria); requirement.Operation != nil {
				s.Operations++
			}
		}
	}
	for written := range scenariosOf(r.Features...) {
		count := 1
		if written.Examples != nil {
			count = len(written.Examples.Rows)
		}
		s.Scenarios += count
		s.Origins.add(written.Origin, count)
	}
	if r.generated {
		s.Unmet = len(r.unmet())
	}
	for _, diagnostic := range r.Diagnostics {
		if isError(diagnostic) {
			s.Errors++
		}
	}
	return s
}

// Failed tells whether a diagnostic is an error. The result is then usable, but partial.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Diagnostics, isError)
}

func isError(diagnostic parse.Diagnostic) bool {
	return diagnostic.Severity == parse.SeverityError
}

func (r *Result) addOutput(producer string, output format.Output) {
	if r.producerOf == nil {
		r.producerOf = map[string]int{}
	}
	for _, file := range output.Files {
		r.producerOf[file.Path] = len(r.producers)
	}
	r.producers = append(r.producers, producer)
	r.Files = append(r.Files, output.Files...)
	r.Diagnostics = append(r.Diagnostics, output.Diagnostics...)
	r.skipped = r.skipped || slices.ContainsFunc(output.Diagnostics, func(d parse.Diagnostic) bool { return d.Severity != parse.SeverityNote })
}

// scenariosOf gives the places of all scenarios, in order.
func scenariosOf(features ...scenario.Feature) iter.Seq[*scenario.Scenario] {
	return func(yield func(*scenario.Scenario) bool) {
		each := func(scenarios []scenario.Scenario) bool {
			for i := range scenarios {
				if !yield(&scenarios[i]) {
					return false
				}
			}
			return true
		}
		for _, feature := range features {
			if !each(feature.Scenarios) || slices.ContainsFunc(feature.Rules, func(rule scenario.Rule) bool { return !each(rule.Scenarios) }) {
				return
			}
		}
	}
}

func (r *Result) unmet() []coverage.Obligation {
	met := make(map[string]bool, len(r.Plan.Obligations))
	meet := func(ids []string) {
		for _, id := range ids {
			met[id] = true
		}
	}
	for written := range scenariosOf(r.Features...) {
		if written.Examples == nil {
			meet(written.Obligations)
			continue
		}
		for _, row := range written.Examples.Rows {
			meet(written.Obligations)
			meet(row.Obligations)
		}
	}
	var unmet []coverage.Obligation
	for i := range r.Plan.Obligations {
		if obligation := &r.Plan.Obligations[i]; !met[obligation.ID] {
			unmet = append(unmet, *obligation)
		}
	}
	return unmet
}
