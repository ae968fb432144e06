package runner

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"
	messages "github.com/cucumber/messages/go/v21"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario/results"
)

const stoppedReason = "the run stopped before its end"

// testCase is one scenario, or one row of an outline.
type testCase struct {
	// excerpt is the parts of the file that together are a feature with only this
	// scenario. Text is all that godog gets from this file's parser, so the host's
	// godog may be built on another version of it.
	excerpt [][]byte
	// result is that of a skipped scenario until the case has run.
	result results.Scenario
}

// readFeature gives a file's cases. Its errors call the file by the shown name.
func readFeature(features fs.FS, file, shown string) (cases []*testCase, err error) {
	content, err := bounded.Records.ReadFS(features, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if line := overlongLine(content); line > 0 {
		return nil, fmt.Errorf("%s:%d: the line is longer than the 64 KiB that Gherkin's parser reads", shown, line)
	}
	defer func() {
		if value := recover(); value != nil {
			cases, err = nil, fmt.Errorf("%s: not valid Gherkin: %v", shown, value)
		}
	}()
	newID := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(bytes.NewReader(content), newID)
	if err != nil {
		return nil, syntaxError(shown, err)
	}
	if document.Feature == nil {
		return nil, nil
	}
	index := indexFeature(content, document.Feature)
	names := map[string]int{}
	for _, pickle := range gherkin.Pickles(*document, file, newID) {
		place := index.places[pickle.AstNodeIds[len(pickle.AstNodeIds)-1]]
		result := results.Scenario{
			File: file, Line: place.line, Feature: document.Feature.Name, FeatureLine: int(document.Feature.Location.Line),
			Name: uniqueName(pickle.Name, names), Status: results.Skipped, Reason: stoppedReason,
			Steps: make([]results.Step, len(pickle.Steps)),
		}
		for _, tag := range pickle.Tags {
			if !slices.Contains(result.Tags, tag.Name) {
				result.Tags = append(result.Tags, tag.Name)
			}
		}
		for i, step := range pickle.Steps {
			written := index.steps[step.AstNodeIds[0]]
			result.Steps[i] = results.Step{Keyword: written.Keyword, Text: step.Text, Line: int(written.Location.Line), Status: results.Skipped}
		}
		cases = append(cases, &testCase{excerpt: place.excerpt, result: result})
	}
	return cases, nil
}

// uniqueName numbers a repeated name. The map counts the uses of each.
func uniqueName(name string, uses map[string]int) string {
	unique := name
	for uses[unique] > 0 {
		uses[name]++
		unique = fmt.Sprintf("%s #%d", name, uses[name])
	}
	uses[unique] = 1
	return unique
}

func overlongLine(content []byte) int {
	number := 0
	for line := range bytes.Lines(content) {
		if number++; len(line) >= bufio.MaxScanTokenSize {
			return number
		}
	}
	return 0
}

var parserMessage = lazy.Regexp(`(?m)^\((\d+):\d+\): (.*)$`)

// syntaxError gives the parser's first complaint, without its list of grammar tokens.
func syntaxError(file string, err error) error {
	match := parserMessage.FindStringSubmatch(err.Error())
	if match == nil {
		return fmt.Errorf("%s: not valid Gherkin: %w", file, err)
	}
	problem, _, _ := strings.Cut(match[2], ", expected: #")
	if _, line, found := strings.Cut(match[2], ", got '"); found {
		problem = fmt.Sprintf("%q cannot stand here", strings.TrimSpace(strings.TrimSuffix(line, "'")))
	}
	return errors.New(file + ":" + match[1] + ": not valid Gherkin: " + problem)
}
