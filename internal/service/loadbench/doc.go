// Package loadbench measures the real "qagen serve" on loopback, beside the bare library call.
// It has only benchmarks; docs/figures.md has the command.
package loadbench
