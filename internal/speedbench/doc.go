// Package speedbench makes large inputs from a seed. Its benchmarks hold qagen
// against its targets for speed and memory, and .ci/bench runs them.
//
// These variables change a run:
//
//	BENCH_SIZE    criteria in the large input; the default is 10000, and the usual input has a tenth
//	BENCH_QAGEN   a command that is already built, in place of one from this checkout
//	BENCH_KEEP    a folder in which the inputs and outputs stay
package speedbench
