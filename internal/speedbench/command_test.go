//go:build unix

package speedbench_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/speedbench"
)

// BenchmarkCommand times the whole command, with its writes to disk.
func BenchmarkCommand(b *testing.B) {
	command, size := qagenCommand(b), largeSize(b)
	content := speedbench.Requirements(seed, size)
	var costs []cost
	for b.Loop() {
		costs = append(costs, execute(b, folderWith(b, document, content), command, "generate", document))
	}
	tell(fmt.Sprintf("qagen generate, %d criteria, to disk", size), median(costs))
}

func BenchmarkStart(b *testing.B) {
	const startsPerRound = 7
	command, dir := qagenCommand(b), b.TempDir()
	var costs []cost
	for b.Loop() {
		for range startsPerRound {
			costs = append(costs, execute(b, dir, command, "version"))
		}
	}
	start := median(costs)
	tell("qagen version", start)
	hold(b, "qagen version", start.Wall.Seconds()*1000, 50, "ms")
}

// A shape is one way in which an input can be large.
type shape struct {
	name, file string
	make       func(seed uint64, criteria int) []byte
	// An edit replaces the first few of old with edited.
	old, edited string
}

var shapes = []shape{
	{"many", document, speedbench.Requirements, " must not exceed ", " must not exceed 1"},
	{"huge", document, speedbench.HugeRequirement, " must not exceed ", " must not exceed 1"},
	{"line", document, speedbench.LongLine, " must not exceed ", " must not exceed 1"},
	{"sentence", document, speedbench.LongSentence, " with the ", " without the "},
	{"api", "openapi.yaml", func(seed uint64, criteria int) []byte { return speedbench.API(seed, max(1, criteria/100)) }, "maxLength: 80", "maxLength: 90"},
	{"wide", "openapi.yaml", func(seed uint64, criteria int) []byte { return speedbench.WideAPI(seed, criteria/5) }, "maxLength: 80", "maxLength: 90"},
}

// A job is a command that is timed, in a folder where prepare has run.
type job struct {
	name    string
	prepare func(b *testing.B, p project)
	args    func(file string) []string
}

// project is a folder with an input.
type project struct {
	shape
	dir, command string
	content      []byte
}

func generateArgs(file string) []string { return []string{"generate", file} }

func checkArgs(file string) []string { return []string{"check", file, "--features", "features"} }

var jobs = []job{
	{"generate", func(*testing.B, project) {}, generateArgs},
	{"again", generateOnce, generateArgs},
	{"edited", generateAndEdit, generateArgs},
	{"reworded", generateAndReplace(" the ", " the said "), generateArgs},
	{"renumbered", generateAndReplace("REQ-", "REQ-1"), generateArgs},
	{"check", generateOnce, checkArgs},
	{"unlocked", generateAndUnlock, checkArgs},
	{"duplicates", storeAndCopy, func(file string) []string {
		return []string{"generate", "copy-" + file, "--store", "store.db", "--out", "copies"}
	}},
	{"report", generateOnce, func(file string) []string { return []string{"report", file, "--features", "features"} }},
}

func generateOnce(b *testing.B, p project) {
	b.Helper()
	execute(b, p.dir, p.command, generateArgs(p.file)...)
}

// generateAndUnlock leaves features as a person would have written them, so that check must read their steps.
func generateAndUnlock(b *testing.B, p project) {
	b.Helper()
	generateOnce(b, p)
	require.NoError(b, os.RemoveAll(filepath.Join(p.dir, "features", ".qagen")))
}

func generateAndEdit(b *testing.B, p project) {
	b.Helper()
	generateOnce(b, p)
	const edits = 5
	require.NoError(b, os.WriteFile(filepath.Join(p.dir, p.file), bytes.Replace(p.content, []byte(p.old), []byte(p.edited), edits), 0o644))
}

// generateAndReplace changes the input throughout.
func generateAndReplace(old, with string) func(*testing.B, project) {
	return func(b *testing.B, p project) {
		b.Helper()
		if !bytes.Contains(p.content, []byte(old)) {
			b.Skipf("the input has no %q", old)
		}
		generateOnce(b, p)
		require.NoError(b, os.WriteFile(filepath.Join(p.dir, p.file), bytes.ReplaceAll(p.content, []byte(old), []byte(with)), 0o644))
	}
}

// storeAndCopy leaves a store that has a twin for each case of the copy.
func storeAndCopy(b *testing.B, p project) {
	b.Helper()
	generateOnce(b, p)
	execute(b, p.dir, p.command, "store", "import", "features", "--store", "store.db")
	require.NoError(b, os.WriteFile(filepath.Join(p.dir, "copy-"+p.file), p.content, 0o644))
}

// BenchmarkGrowth holds each job on a large input against the same job on a tenth of it.
//
// A process's start flatters the ratios, so they are also shown without the cost of "qagen version". Those are not
// held to the target: where little is left, they are mostly noise.
func BenchmarkGrowth(b *testing.B) {
	command, size := qagenCommand(b), largeSize(b)
	for _, shape := range shapes {
		for _, job := range jobs {
			b.Run(shape.name+"/"+job.name, func(b *testing.B) {
				run := func(criteria int) cost {
					p := project{shape: shape, command: command, content: shape.make(seed, criteria)}
					p.dir = folderWith(b, shape.file, p.content)
					job.prepare(b, p)
					return execute(b, p.dir, command, job.args(shape.file)...)
				}
				var starts, usuals, larges []cost
				for b.Loop() {
					starts = append(starts, execute(b, b.TempDir(), command, "version"))
					usuals, larges = append(usuals, run(size/10)), append(larges, run(size))
				}
				holdGrowth(b, shape.name+", "+job.name, median(starts), median(usuals), median(larges))
			})
		}
	}
}

func holdGrowth(b *testing.B, what string, start, usual, large cost) {
	b.Helper()
	tell(what+": usual", usual)
	tell(what+": ten times", large)
	fmt.Printf("      %-48s %.1f times the CPU time, %.1f times the memory\n", what+": less the start",
		float64(large.CPU-start.CPU)/float64(usual.CPU-start.CPU), (large.PeakMB-start.PeakMB)/(usual.PeakMB-start.PeakMB))
	hold(b, what+": time", large.Wall.Seconds()/usual.Wall.Seconds(), 12, "times")
	hold(b, what+": memory", large.PeakMB/usual.PeakMB, 12, "times")
}
