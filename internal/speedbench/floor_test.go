//go:build unix

package speedbench_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	gherkin "github.com/cucumber/gherkin/go/v26"
	messages "github.com/cucumber/messages/go/v21"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/speedbench"
)

const (
	document = "requirements.md"
	// inMemoryArgument makes the test binary the child of BenchmarkInMemory.
	inMemoryArgument = "in-memory"
	inMemoryResult   = "cost.json"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == inMemoryArgument {
		if err := measureInMemory(); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

type inMemory struct {
	Generate, Floor     cost
	Criteria, Scenarios int
}

// BenchmarkInMemory holds the way from Markdown to features against the floor: goldmark parsing the input, and the
// official parser reading the output. Each round is the first run of a new process.
func BenchmarkInMemory(b *testing.B) {
	size := largeSize(b)
	dir := folderWith(b, document, speedbench.Requirements(seed, size))
	self, err := os.Executable()
	require.NoError(b, err)
	// Under its own name, a test binary compiles the patterns of package lazy before the clock starts.
	program := filepath.Join(b.TempDir(), inMemoryArgument)
	require.NoError(b, os.Symlink(self, program))
	var generating, floors []cost
	var round inMemory
	for b.Loop() {
		execute(b, dir, program, inMemoryArgument)
		content, err := os.ReadFile(filepath.Join(dir, inMemoryResult))
		require.NoError(b, err)
		require.NoError(b, json.Unmarshal(content, &round))
		require.Equal(b, size, round.Criteria)
		generating, floors = append(generating, round.Generate), append(floors, round.Floor)
	}
	generate, floor := median(generating), median(floors)
	tell(fmt.Sprintf("%d criteria to %d scenarios, in memory", size, round.Scenarios), generate)
	tell("the floor", floor.Wall)
	fmt.Printf("      %-48s %7.1f times\n", "in memory: CPU time over the floor's", generate.CPU.Seconds()/floor.CPU.Seconds())
	hold(b, "in memory: time over the floor's", generate.Wall.Seconds()/floor.Wall.Seconds(), 3, "times")
	hold(b, "in memory: peak", generate.PeakMB, 300, "MB")
}

func measureInMemory() error {
	content, err := os.ReadFile(document)
	if err != nil {
		return err
	}
	var round inMemory
	var result *qagen.Result
	round.Generate, err = measure(func() (err error) {
		result, err = qagen.Generate(context.Background(), qagen.Reader(document, bytes.NewReader(content)))
		return err
	})
	if err != nil {
		return err
	}
	summary, files := result.Summary(), result.Files
	round.Criteria, round.Scenarios = summary.Criteria, summary.Scenarios
	result = nil // The floor must not pay for collecting around it.
	if round.Floor, err = measure(func() error { return readBoth(content, files) }); err != nil {
		return err
	}
	encoded, err := json.Marshal(round)
	return errors.Join(err, os.WriteFile(inMemoryResult, encoded, 0o644))
}

func readBoth(markdown []byte, files []format.File) error {
	goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(markdown))
	for _, file := range files {
		if _, err := gherkin.ParseGherkinDocument(bytes.NewReader(file.Content), (&messages.Incrementing{}).NewId); err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	return nil
}

func measure(work func() error) (cost, error) {
	var before, after syscall.Rusage
	runtime.GC()
	errBefore := syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	start := time.Now()
	err := work()
	wall := time.Since(start)
	errAfter := syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	spent := costOf(wall, &after)
	spent.CPU -= costOf(0, &before).CPU
	return spent, errors.Join(errBefore, err, errAfter)
}
