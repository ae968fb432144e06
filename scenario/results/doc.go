// Package results holds the outcome of running scenarios, as plain data.
//
// A step ends its scenario with a [Failure], a [Skip] or an [Abort]. A [Run] has one [Scenario]
// for each scenario or outline row. Package plugin/runner makes runs, and [ReadReport] reads the
// scenarios in another runner's report.
//
// [WriteText], [WriteJUnit] and [WriteCucumber] render a run.
//
// A [Baseline] lists the failures that are known, so that only new ones fail a run. [LoadBaseline]
// reads one, [Baseline.Apply] marks a run with it, and [Baseline.Update] records a run in it.
package results
