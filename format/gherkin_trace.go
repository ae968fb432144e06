package format

import (
	"slices"

	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/scenario"
)

// tracesOf follows the order in which a fitted feature is written.
func tracesOf(feature scenario.Feature) []Trace {
	count := len(feature.Scenarios)
	for _, rule := range feature.Rules {
		count += len(rule.Scenarios)
	}
	traces := make([]Trace, 0, count)
	add := func(scenarios []scenario.Scenario) {
		for i := range scenarios {
			traces = append(traces, traceOf(&scenarios[i]))
		}
	}
	add(feature.Scenarios)
	for _, rule := range feature.Rules {
		add(rule.Scenarios)
	}
	return traces
}

func traceOf(s *scenario.Scenario) Trace {
	trace := Trace{ID: s.ID, Criterion: s.Criterion, Suggested: s.Origin == scenario.Suggested}
	if s.Examples == nil {
		trace.Obligations, trace.Data = [][]string{s.Obligations}, [][]scenario.Datum{s.Data}
		return trace
	}
	trace.Obligations = lists.Map(s.Examples.Rows, func(row scenario.Row) []string { return slices.Concat(s.Obligations, row.Obligations) })
	trace.Data = lists.Map(scenario.Scenario{Data: s.Data, Examples: s.Examples}.Expand(), func(row scenario.Scenario) []scenario.Datum { return row.Data })
	return trace
}
